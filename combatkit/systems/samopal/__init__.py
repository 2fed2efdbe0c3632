"""A d100 home-brew: three actions a turn, spent on blows, dodges, miracles and cover."""

from pathlib import Path

from combatkit.systems.samopal.rules.game import SamopalRules
from combatkit.systems.samopal.tactics import Sensible
from combatkit.systems.samopal.teacher import SamopalTeacher
from combatkit.systems.samopal.ui.card import SamopalCard
from combatkit.systems.samopal.ui.panel import TurnPanel
from combatkit.systems.samopal.ui.tables import Actions, DamageTable, Tests


class Samopal(SamopalRules):
    sensible = Sensible()
    tables = (Actions, Tests, DamageTable)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    sheet_panel = SamopalCard
    panel = TurnPanel
    teacher = SamopalTeacher


SYSTEM = Samopal()
