"""Kill Death Business: every counter must be riskier than the blow that it answers."""

from pathlib import Path

from combatkit.systems.hell.commands import JUDGE, chat_palette
from combatkit.systems.hell.imports import read_helltv
from combatkit.systems.hell.rules.game import HellRules
from combatkit.systems.hell.tactics import Sensible
from combatkit.systems.hell.teacher import HellTeacher
from combatkit.systems.hell.ui.editor import LadderEditor
from combatkit.systems.hell.ui.panel import LadderPanel
from combatkit.systems.hell.ui.tables import Abilities, Ladder, Skills


class Hell(HellRules):
    sensible = Sensible()
    goes_by_header = False
    tables = (Ladder, Abilities, Skills)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = LadderPanel
    sheet_panel = LadderEditor
    teacher = HellTeacher
    commands = (JUDGE,)
    imported = staticmethod(read_helltv)
    palette = staticmethod(chat_palette)


SYSTEM = Hell()
