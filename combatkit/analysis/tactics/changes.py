"""The game plans that a side may try in place of its own."""

from collections import defaultdict
from collections.abc import Iterable

from combatkit.analysis.likeness import likeness
from combatkit.analysis.tactics.names import Plans
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import NO_PLAN, GamePlan

Names = frozenset[str]


def targets_of(cast: Cast, side: str) -> tuple[Names, ...]:
    """Its enemies, with look-alikes together unless someone else has a turn between them."""
    alike, wanted = defaultdict(set), {}
    for who, sheet in enumerate(cast.sheets):
        kind = cast.like[who] if cast.system.goes_by_header else likeness(cast.system, sheet)
        alike[kind].add(cast.names[who])
        if cast.sides[who] != side and sheet.arrives != "later":
            wanted[kind] = alike[kind]
    return tuple(frozenset(names) for names in wanted.values())


def with_plan(plans: Plans, side: str, plan: GamePlan) -> Plans:
    return tuple((each, plan if each == side else own) for each, own in plans)


def other_targets(plan: GamePlan, targets: tuple[Names, ...]) -> list[GamePlan]:
    """The plan with each of them first."""
    orders = (tuple(dict.fromkeys((names, *plan.first))) for names in targets if len(targets) > 1)
    return [plan._replace(first=order) for order in orders]


def simple_plans(habits: Iterable[Move], targets: tuple[Names, ...]) -> list[GamePlan]:
    """Plain tactics, and each strategy that makes one move whenever it can and is otherwise plain."""
    return [GamePlan(targets, habit, is_plain=True) for habit in (None, *habits)]


def unplain(plan: GamePlan) -> GamePlan:
    """What to build on: a simple plan is no start for the game's policy."""
    return NO_PLAN if plan.is_plain else plan


def answers_to(rival: GamePlan, plan: GamePlan, targets: tuple[Names, ...]) -> list[GamePlan]:
    """What to try once a simple plan has beaten this one: the game's policy with some of its ways, or it."""
    plan = unplain(plan)
    orders = (plan.first, (), rival.first if len(targets) > 1 else ())
    mixed = [GamePlan(order, habit) for habit in (None, rival.habit) for order in orders]
    return [*mixed, *other_targets(plan, targets), rival]
