"""Each side's game plan in a group: rehearsed once, and kept for every fight between the same sheets."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import groupby
from math import log
from threading import RLock

from combatkit.analysis.jobs import Job, Task
from combatkit.analysis.likeness import life_fields, likeness, teams
from combatkit.analysis.tactics.names import Plans, Tactics
from combatkit.analysis.tactics.rehearsal import rehearse
from combatkit.engine.core.cast import Cast, members
from combatkit.engine.core.policy import GamePlan
from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError

# Past the first, life is rounded in steps of a quarter, and past the second in steps of a half.
_EXACT_LIFE, _GREAT_LIFE = 30, 50

_lock = RLock()


@dataclass(frozen=True)
class _StandIns:
    """A cast with none of its names, nor any order of typing that the rules ignore."""

    system: System
    key: str
    cast: Cast = field(compare=False)
    parts: tuple[int, ...] = field(compare=False)
    """For each stand-in, the fighter whom they play."""


def rehearsed(cast: Cast, tactics: Tactics) -> Job[Tactics]:
    """These tactics with their plans. A job that is abandoned leaves its work to the next."""
    are_wanted = any(tactics.of(side) not in ("plain", "best") for side in cast.side_names)
    is_a_group = sum(sheet.arrives != "later" for sheet in cast.sheets) > 2
    if tactics.plans is not None or not (is_a_group and are_wanted):
        return tactics
    stand_ins = _stand_ins(cast)
    task = _rehearsal(stand_ins)
    while task.result is None:
        yield None
        with _lock:
            task.want(stand_ins, partial(rehearse, stand_ins.cast))
            task.work()
    return replace(tactics, plans=_recast(cast, task.result))


@lru_cache(maxsize=512)
def _rehearsal(stand_ins: _StandIns) -> Task[Plans]:
    return Task()


@lru_cache(maxsize=64)
def _stand_ins(cast: Cast) -> _StandIns:
    """Those who wait for the GM are left out, as they are from the odds, unless the game needs them."""
    everyone = range(len(cast.names))
    with suppress(InputError):
        return _standing_in_for(cast, [who for who in everyone if cast.sheets[who].arrives != "later"])
    return _standing_in_for(cast, list(everyone))


def _standing_in_for(cast: Cast, parts: list[int]) -> _StandIns:
    system, sides = cast.system, cast.sides
    sheets = [_with_life_rounded(system, sheet) for sheet in cast.sheets]
    kinds = [likeness(system, sheet) for sheet in sheets]
    if not system.goes_by_header:
        team = teams(cast)
        parts.sort(key=lambda who: (team[sides[who]], sides[who], kinds[who]))
    numbers = {side: n for n, side in enumerate(dict.fromkeys(sides[who] for who in parts))}
    roles = [(numbers[sides[who]], kinds[who]) for who in parts]
    entries = {}
    for (side, _), run in groupby(range(len(parts)), roles.__getitem__):
        first, *others = run
        update = {"side": f"Side {side}", "count": 1 + len(others)}
        entries[f"Part {first}"] = sheets[parts[first]].model_copy(update=update)
    key = repr((cast.rules.plain(), roles))
    return _StandIns(system, key, Cast(system, entries, cast.rules), tuple(parts))


def _with_life_rounded(system: System, sheet: Sheet) -> Sheet:
    """A few points of a great life change no plan, and a GM tries many such values in a row."""
    rounded = {}
    for name in life_fields(system):
        if (life := getattr(sheet, name, None) or 0) > _EXACT_LIFE:
            step = 1.5 if life > _GREAT_LIFE else 1.25
            rounded[name] = round(_GREAT_LIFE * step ** round(log(life / _GREAT_LIFE, step)))
    return sheet.model_copy(update=rounded)


@lru_cache(maxsize=64)
def _recast(cast: Cast, plans: Plans) -> Plans:
    """From the stand-ins' names to the cast's own."""
    stand_ins, names = _stand_ins(cast), defaultdict(set)
    entries = [entry for entry, sheet in cast.entries.items() for _ in members(entry, sheet)]
    for name, who in zip(stand_ins.cast.names, stand_ins.parts, strict=True):
        names[name].add(cast.names[who])
        if "count" in cast.sheets[who].unthrown:
            # Once the dice are thrown, the first of them has one of these names.
            names[name] |= {entries[who], f"{entries[who]} 1"}
    sides = {side: cast.sides[who] for side, who in zip(stand_ins.cast.sides, stand_ins.parts, strict=True)}

    def recast(plan: GamePlan) -> GamePlan:
        first = (frozenset(name for each in kind for name in names[each]) for kind in plan.first)
        return plan._replace(first=tuple(first))

    return tuple((sides[side], recast(plan)) for side, plan in plans)
