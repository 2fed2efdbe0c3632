"""What a fighter's printed card says beyond the sheet as it was typed."""

from collections.abc import Mapping, Sequence

from combatkit.engine.sheet_panel import SheetPanel
from combatkit.messages import term as tr_term
from combatkit.systems.kobushi.sheet import Sheet, weapon_name


class KobushiCard(SheetPanel):
    @staticmethod
    def card_lines(sheet: Sheet) -> Mapping[str, Sequence[str]]:
        arms = sheet.arms.items()
        return {"weapons": [f"{weapon_name(name)}: {arm.damage}, {tr_term(arm.kind)}" for name, arm in arms]}
