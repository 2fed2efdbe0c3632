"""Sensible tactics in words, and what the sides of a group learnt in rehearsal."""

from collections.abc import Iterator

from combatkit.analysis.jobs import finish
from combatkit.analysis.tactics.names import Tactics
from combatkit.analysis.tactics.plans import rehearsed
from combatkit.analysis.tactics.play import sensible_policy
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import spell
from combatkit.engine.core.policy import GamePlan
from combatkit.engine.core.system import System
from combatkit.messages import Text, later, msg, tr
from combatkit.words import in_turn, listed


def sensible_words(system: System) -> str:
    """Sensible tactics in a few sentences."""
    policy = sensible_policy(system)
    if policy.beats_simple_plans:
        return tr(
            "{policy} A side of a group also rehearses the fight, and takes up another first target if that "
            "wins more.",
            policy=policy.description,
        )
    return tr(
        "{policy} A side of a group also rehearses the fight, and takes up another first target or a simple "
        "strategy if that wins more.",
        policy=policy.description,
    )


def plan_words(cast: Cast, tactics: Tactics) -> Iterator[Text]:
    for side, plan in finish(rehearsed(cast, tactics)).plans or ():
        if tactics.of(side) != "sensible":
            continue
        played = plan if tactics.targets_of(side) == "focus" else plan._replace(first=())
        if orders := tuple(_orders(cast, side, played)):
            yield msg("Rehearsed plan for {side}: {orders}.", side=side, orders=later(_joined, orders))


def _orders(cast: Cast, side: str, plan: GamePlan) -> Iterator[Text]:
    enemies = [name for name, own in zip(cast.names, cast.sides, strict=True) if own != side]
    if order := [tuple(name for name in enemies if name in names) for names in plan.first]:
        whom = later(in_turn, tuple(later(listed, names) for names in order))
        yield msg("first strike {enemies}", enemies=whom)
    if plan.habit:
        move = spell(plan.habit, cast.names, cast.system.verb[plan.habit.word])
        yield msg("play “{move}” whenever it is legal", move=move)
    if plan.is_plain:
        yield msg("keep to plain tactics")


def _joined(orders: tuple[Text, ...]) -> str:
    return "; ".join(map(str, orders))
