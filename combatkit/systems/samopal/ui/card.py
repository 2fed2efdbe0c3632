"""What a fighter's printed card says beyond the sheet as it was typed."""

from collections.abc import Mapping, Sequence

from combatkit.engine.sheet_panel import SheetPanel
from combatkit.messages import Text, tr
from combatkit.systems.samopal.sheet import Sheet, shown


class SamopalCard(SheetPanel):
    @staticmethod
    def card_lines(sheet: Sheet) -> Mapping[str, Sequence[Text]]:
        weapons = [
            tr("{name}: damage {damage}, ranged", name=shown(name), damage=arm.damage)
            if arm.ranged
            else tr("{name}: damage {damage}", name=shown(name), damage=arm.damage)
            for name, arm in sheet.arms.items()
        ]
        return {"skills": list(map(shown, sheet.all_skills)), "weapons": weapons}
