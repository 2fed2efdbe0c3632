"""Keeping the order of play out of a position, as life is kept out of it.

A crowd has too many orders for its positions ever to recur. So a simulation shuffles each fight's order by
itself, and deals out the turns. It does that only for steps that behave just as the engine's own do.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeGuard

from combatkit.dice import Formula
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Notes
from combatkit.engine.core.machine import Pause
from combatkit.engine.core.order import Due, Initiative, InOrder
from combatkit.engine.core.steps import Step, Turn
from combatkit.engine.core.table import AnyTable, Position, Table

HIDDEN = (-1,)
"""What such a position has for its order."""

_HOOKS = {"cites", "announce", "settled", "deal", "admitting"}


class OrderNeeded(BaseException):
    """A rule has touched a hidden order, so its step is taken again with the order put back.

    It is no `Exception`, so that no rule can catch it by mistake.
    """


class _BlindTable(Table[Any, Any, Any, Any]):
    __slots__ = ("_blind",)

    def __init__(self, cast: Cast, position: Position, notes: Notes | None) -> None:
        self._blind = False
        super().__init__(cast, position, notes)
        self._blind = True

    def _touch(self, value: object = None) -> None:
        if self._blind:
            raise OrderNeeded

    order = property(lambda t: t._touch() or HIDDEN, _touch)
    taken = property(lambda t: t._touch() or 0, _touch)

    def position(self) -> Position:
        self._blind = False
        position = super().position()
        self._blind = True
        return position

    def must_deal(self, step: Step) -> bool:
        return isinstance(step, InOrder) and _deals_as_usual(type(step)) and not step.involves(self.out)


def table_at(cast: Cast, position: Position, notes: Notes | None = None) -> AnyTable:
    return (_BlindTable if position.order is HIDDEN else Table)(cast, position, notes)


def pause_for(t: AnyTable) -> Pause | None:
    """What the machine must stop at: a step that deals a turn from a hidden order."""
    return t.must_deal if isinstance(t, _BlindTable) else None


def is_a_shuffle(step: Step) -> TypeGuard[Initiative]:
    """All who tie throw alike, and none has thrown yet, so every order of them is as likely."""
    return isinstance(step, Initiative) and not step.scores and _throws_alike(type(step))


def settle_order(t: AnyTable) -> None:
    """Finish the initiative step in hand, whose result is `t.order`."""
    step, t.agenda = t.agenda[0], t.agenda[1:]
    assert isinstance(step, Initiative)
    if type(step).settled is not Initiative.settled:
        type(step)(tuple(zip(t.order)), again=True).settled(t)


def deal(due: Due | None, t: AnyTable) -> None:
    step, t.agenda = t.agenda[0], t.agenda[1:]
    assert isinstance(step, InOrder)
    step.deal(t, due)


def _alike_and_standard(kind: type) -> bool:
    dice = getattr(kind, "dice", None)
    return _is_standard(kind, Initiative) and isinstance(dice, Formula) and len(dice.chances()) > 1


def _is_standard(kind: type, base: type) -> bool:
    """It overrides no method but the hooks, which have no say in the order."""
    methods = (name for name in dir(base) if callable(getattr(base, name)) and not name.startswith("__"))
    changed = {name for name in methods if getattr(kind, name) is not getattr(base, name)}
    return changed <= _HOOKS and not issubclass(kind, Turn)


_throws_alike: Callable[[type], bool] = cache(_alike_and_standard)
_deals_as_usual: Callable[[type], bool] = cache(partial(_is_standard, base=InOrder))
