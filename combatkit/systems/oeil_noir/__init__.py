"""L'Œil Noir: attack against parry on a d20, with charges, fumbles and brawls."""

from pathlib import Path

from combatkit.systems.oeil_noir.rules.game import OeilNoirRules
from combatkit.systems.oeil_noir.tactics import Sensible
from combatkit.systems.oeil_noir.teacher import OeilNoirTeacher
from combatkit.systems.oeil_noir.ui.panel import DuelPanel
from combatkit.systems.oeil_noir.ui.tables import Attacks, Brawl, Fumbles


class OeilNoir(OeilNoirRules):
    sensible = Sensible()
    goes_by_header = False
    tables = (Attacks, Fumbles, Brawl)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = DuelPanel
    teacher = OeilNoirTeacher


SYSTEM = OeilNoir()
