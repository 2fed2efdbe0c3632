"""The tracks that a fight shows, and what follows when the GM sets them."""

from combatkit.engine import Track
from combatkit.errors import InputError
from combatkit.messages import msg, tr
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.courage import end_charge
from combatkit.systems.oeil_noir.rules.state import Table, condition_of, is_armed, own_charge


def _break_charge(t: Table, who: int, condition: str) -> None:
    if own_charge(t, who):
        name = t.names[who]
        why = {
            "prone": msg("{name} is prone", name=name),
            "dazed": msg("{name} is dazed", name=name),
            "unarmed": msg("{name} is unarmed", name=name),
        }
        end_charge(t, who, why[condition], rulebook.CHARGE_BROKEN)


def _condition(name: str, original: str) -> Track:
    def write(t: Table, who: int, value: int) -> None:
        t.set(who, **{name: bool(value)})
        if value:
            _break_charge(t, who, name)

    return Track(
        name, original, quiet=True, read=lambda t, who: getattr(condition_of(t, who), name), write=write
    )


def _set_armed(t: Table, who: int, value: int) -> None:
    sheet = t.sheets[who]
    if sheet.damage is None:
        if value:
            raise InputError(
                tr("{name} owns no weapon. Put one on the sheet, such as damage: 1d6+4.", name=t.names[who])
            )
    elif value:
        t.set(who, pickups=0, spare_lost=False)
    else:
        t.set(who, pickups=t.tracks[who].pickups or 1, spare_lost=sheet.spare is not None)
        _break_charge(t, who, "unarmed")


TRACKS = (
    Track("pushed", "repoussé", tally=True, quiet=True),
    Track("armed", "armé", read=is_armed, write=_set_armed),
    _condition("prone", "couché"),
    _condition("dazed", "désorienté"),
)
