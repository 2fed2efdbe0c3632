"""The table of fumbled parries (O6)."""

from dataclasses import dataclass
from typing import NamedTuple

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll
from combatkit.messages import Message, msg, msg_in, tr
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.rolls import D20, FACES
from combatkit.systems.oeil_noir.sheet import HouseRules


class Mishap(NamedTuple):
    faces: range
    title: Message
    original: str
    edge: int = 0
    """The bonus of the opponent's free attack, if there is one."""
    condition: str = ""
    pickups: int = 0

    @property
    def effect(self) -> str:
        if self.edge:
            attack = tr(
                "The opponent has a free attack at AT +{edge}, which cannot be defended.", edge=self.edge
            )
            first = {"prone": tr("The defender is prone."), "dazed": tr("The defender is dazed.")}
            return f"{first.get(self.condition, '')} {attack}".strip()
        if self.pickups == 1:
            return tr("The weapon lies at their feet, and takes one attack to pick up.")
        if self.pickups:
            return tr("The weapon lands on a square nearby, and takes two attacks to fetch.")
        return tr("This row is missing from the text.")


MISHAPS = {
    "stumble": Mishap(range(1, 8), msg_in("mishap", "stumble"), "trébucher", edge=2),
    "fall": Mishap(range(8, 12), msg_in("mishap", "fall"), "chute", edge=3, condition="prone"),
    "daze": Mishap(range(12, 15), msg("lose bearings"), "perte de l'orientation", edge=2, condition="dazed"),
    "drop": Mishap(range(15, 18), msg("drop the weapon"), "laisser tomber l'arme", pickups=1),
    "throw": Mishap(range(18, 20), msg("throw the weapon"), "jeter l'arme", pickups=2),
    "again": Mishap(range(20, 21), msg("roll again"), ""),
}
_ROWS = {face: key for key, mishap in MISHAPS.items() for face in mishap.faces}
_SQUARES = (
    msg("The weapon lands straight ahead."),
    msg("The weapon lands ahead and to the right."),
    msg("The weapon lands to the right."),
    msg("The weapon lands behind and to the right."),
    msg("The weapon lands straight behind."),
    msg("The weapon lands behind and to the left."),
    msg("The weapon lands to the left."),
    msg("The weapon lands ahead and to the left."),
)


@dataclass(frozen=True, kw_only=True)
class FumbleRoll(Roll):
    """The reading's value is the key of a mishap."""

    last_row: str
    last_row_is_ours: bool

    def row(self, natural: int) -> str:
        """The row as printed, whatever the house rules make of the last."""
        return _ROWS[max(FACES[0], min(self.total(natural), FACES[-1]))]

    def read(self, natural: int, faces: tuple[int, ...]) -> Reading:
        row = self.row(natural)
        return Reading(None, self.last_row if row == "again" else row)

    def verdict(self, natural: int, reading: Reading) -> str:
        return tr("The table says: {title}.", title=MISHAPS[reading.value].title)

    def grounds(self, natural: int, reading: Reading) -> tuple[Cite, ...]:
        ours = self.last_row_is_ours and self.row(natural) == "again"
        return (*self.cites, rulebook.LAST_ROW) if ours else self.cites


class SquareRoll(Roll):
    """With no board, every square comes to the same."""

    def read(self, natural: int, faces: tuple[int, ...]) -> Reading:
        return Reading(None)

    def verdict(self, natural: int, reading: Reading) -> str:
        return str(_SQUARES[(self.total(natural) - 1) % len(_SQUARES)])


def fumble_roll(who: int, rules: HouseRules) -> FumbleRoll:
    return FumbleRoll(
        who=who,
        name="fumble",
        dice=D20,
        cites=("O6",),
        last_row=rules.last_row,
        last_row_is_ours="last_row" in rules.stand_ins,
    )


def square_roll(who: int) -> SquareRoll:
    return SquareRoll(who=who, name="square", dice=formula(f"1d{len(_SQUARES)}"), cites=(rulebook.SQUARES,))
