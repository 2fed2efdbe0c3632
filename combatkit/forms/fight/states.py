"""A fight's form as JSON data, and back."""

from typing import Any, NamedTuple

from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.messages import tr

# JavaScript rounds a larger number.
_LARGEST_IN_JSON = 2**53


class SavedFight(NamedTuple):
    opponent: Opponent
    odds: bool
    retry: Any
    following: "SavedFight | None"


def fight_state(opponent: Opponent, odds: bool, retry: Any, following: Any) -> dict[str, Any]:
    history = opponent.history
    return {
        "system": history.cast.system.name,
        "script": history.script,
        "drawn": [place for place, line in enumerate(history.played) if line.throw and line.throw.drawn],
        "seed": history.seed if abs(history.seed) < _LARGEST_IN_JSON else str(history.seed),
        "my_dice": history.my_dice,
        "odds": odds,
        "machine": opponent.named_sides,
        "retry": retry,
        "next": following,
    }


def read_state(system: System, state: object) -> SavedFight:
    """Replays every fight of the state, so that one which is damaged is refused before anything changes."""
    match state:
        case {"system": system.name, "script": str(script), "seed": int(seed) | str(seed), **rest}:
            drawn, machine = rest.get("drawn", []), rest.get("machine", {})
            is_a_seed = isinstance(seed, int) or (seed.removeprefix("-").isdecimal() and len(seed) <= 101)
            if is_a_seed and isinstance(drawn, list) and isinstance(machine, dict):
                places = {place for place in drawn if isinstance(place, int)}
                my_dice = rest.get("my_dice") is True
                history = History.from_text(system, script, seed=int(seed), my_dice=my_dice, drawn=places)
                opponent = Opponent(history)
                for side, tactics in machine.items():
                    opponent.hand_over(side, str(tactics))
                following = read_state(system, rest["next"]) if rest.get("next") else None
                return SavedFight(opponent, rest.get("odds") is not False, rest.get("retry"), following)
    raise InputError(tr("What was kept is not a fight in this game."))
