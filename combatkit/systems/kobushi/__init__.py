"""Kobushi: only the players roll a d20, to attack and to dodge, and anyone may go all out."""

from pathlib import Path

from combatkit.systems.kobushi.rules.game import KobushiRules
from combatkit.systems.kobushi.tactics import Sensible
from combatkit.systems.kobushi.teacher import KobushiTeacher
from combatkit.systems.kobushi.ui.card import KobushiCard
from combatkit.systems.kobushi.ui.panel import FieldPanel
from combatkit.systems.kobushi.ui.range_table import Ranges
from combatkit.systems.kobushi.ui.tables import D20Tests, HeroDamage, MoraleOdds, Wounds


class Kobushi(KobushiRules):
    sensible = Sensible()
    tables = (Ranges, D20Tests, HeroDamage, Wounds, MoraleOdds)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    sheet_panel = KobushiCard
    panel = FieldPanel
    teacher = KobushiTeacher


SYSTEM = Kobushi()
