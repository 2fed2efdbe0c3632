"""Road of Shinobi: d10 against d10, with techniques ranked from D to S and paid for in chakra."""

from pathlib import Path

from combatkit.systems.shinobi.rules.game import ShinobiRules
from combatkit.systems.shinobi.tactics.policy import BestPlay, Sensible
from combatkit.systems.shinobi.teacher import ShinobiTeacher
from combatkit.systems.shinobi.ui.blanks import Ranks
from combatkit.systems.shinobi.ui.panel import ClashPanel
from combatkit.systems.shinobi.ui.tables import DamageTable, Genjutsu, Pair


class Shinobi(ShinobiRules):
    sensible = Sensible()
    solver = BestPlay()
    tables = (DamageTable, Ranks, Pair, Genjutsu)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = ClashPanel
    teacher = ShinobiTeacher


SYSTEM = Shinobi()
