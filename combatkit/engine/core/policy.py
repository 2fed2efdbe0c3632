"""A way to play: what a fighter sees at a choice, and the move that follows from it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from combatkit.engine.core.by_life import ByLife, LifeAtMost
from combatkit.engine.core.moves import Move
from combatkit.engine.core.steps import Choice, Poll, Step, Takers
from combatkit.engine.core.table import AnyTable
from combatkit.messages import Text

if TYPE_CHECKING:
    from combatkit.engine.core.cast import Cast

Targets: TypeAlias = Literal["focus", "spread"]
Lead: TypeAlias = Callable[[AnyTable, Sequence[int]], float | None]

_ALIKE = 1 - 1e-9
_BADLY_HURT = 3
"""An enemy with one part in so many of their life left is worth finishing, whatever the plan."""


class GamePlan(NamedTuple):
    """What a side of a group has found to pay in this very fight."""

    first: tuple[frozenset[str], ...] = ()
    """The enemies to strike before any other, by name, the most urgent first."""
    habit: Move | None = None
    """A kind of move, with no target, to make whenever it is legal."""
    is_plain: bool = False
    """Its other moves are those of plain tactics, and not of the game's policy."""


NO_PLAN = GamePlan()


class View(NamedTuple):
    """All that a policy may look at."""

    t: AnyTable
    choice: Choice
    life_at_most: LifeAtMost
    """Has this fighter so much life, or less? Each new question splits the odds' work in two, so ask few."""
    targets: Targets = "focus"
    plan: GamePlan = NO_PLAN

    @property
    def who(self) -> int:
        return self.choice.who

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.choice.moves

    @property
    def step(self) -> Step:
        return self.t.agenda[0]

    def pick(self, enemies: Sequence[int], priority: Callable[[int], float]) -> Sequence[int]:
        """Whom to strike, all equally likely: the weakest of the highest priority, or anyone if spreading."""
        if self.targets == "spread" or len(enemies) < 2:
            return enemies
        if self.plan.first and len(enemies := self._in_the_plan(enemies)) == 1:
            return enemies
        priorities = list(map(priority, enemies))
        top = max(priorities)
        enough = min(top * _ALIKE, top / _ALIKE)
        return self.weakest([who for who, each in zip(enemies, priorities, strict=True) if each >= enough])

    def _in_the_plan(self, enemies: Sequence[int]) -> Sequence[int]:
        cast = self.t.cast
        for names in self.plan.first:
            if wanted := [who for who in enemies if cast.names[cast.like[who]] in names]:
                return [
                    who
                    for who in enemies
                    if who in wanted or self.life_at_most(who, cast.life[who] // _BADLY_HURT)
                ]
        return enemies

    def aim(self, priority: Callable[[int], float], move_at: Callable[[int], Move]) -> Sequence[Move]:
        """The move against each enemy that `pick` gives."""
        targets = self.pick(self.t.enemies(self.choice.who), priority)
        return (move_at(targets[0]),) if len(targets) == 1 else _Aimed(targets, move_at)

    def weakest(self, fighters: Sequence[int]) -> Sequence[int]:
        """Those with the least life. It mostly takes one question each, since mostly only one is hurt."""
        if len(fighters) < 2:
            return fighters
        low, high = 0, max(map(self.t.cast.life.__getitem__, fighters))
        mark = high - 1
        while len(fighters) > 1 and low < high:
            if below := [who for who in fighters if self.life_at_most(who, mark)]:
                fighters, high = below, mark
            else:
                low = mark + 1
            mark = (low + high) // 2
        return fighters

    def least_fatal(self, who: int, harms: Iterable[int]) -> int | None:
        """The smallest of these harms that would put the fighter out. One question, if none would."""
        fatal, out_at = None, self.t.cast.out_at
        for harm in sorted(set(harms), reverse=True):
            if not self.life_at_most(who, harm + out_at):
                break
            fatal = harm
        return fatal


class _Aimed(Sequence[Move]):
    """A simulation reads only one of them, so each is worked out when it is read."""

    def __init__(self, targets: Sequence[int], move_at: Callable[[int], Move]) -> None:
        self._targets, self._move_at = targets, move_at

    def __len__(self) -> int:
        return len(self._targets)

    def __getitem__(self, place: Any) -> Any:
        return self._move_at(self._targets[place])

    def __iter__(self) -> Iterator[Move]:
        return map(self._move_at, self._targets)


class Policy:
    """By default it plays plain tactics."""

    description: Text = ""
    """The policy in a few sentences, for the rulebook."""
    beats_simple_plans: bool = False
    """It is known to match plain tactics and every one-move strategy, so a rehearsal tries only targets."""

    def choose(self, view: View) -> Move | Sequence[Move] | ByLife:
        """A legal move, or several that are equally likely. The same view must get the same answer."""
        t, choice = view.t, view.choice
        move = view.step.plain(t, choice)
        is_aimed = view.targets == "spread" or view.plan.first
        if not is_aimed or move.target not in (enemies := t.enemies(choice.who)):
            return move
        targets = view.pick(enemies, lambda _: 1)
        if len(targets) == 1 and targets[0] == move.target:
            return move
        aimed = {move._replace(target=enemy) for enemy in targets}
        return [each for each in choice.moves if each in aimed] or move

    def takers(self, t: AnyTable, poll: Poll) -> Takers | None:
        """Those for whom `choose` would make the move, if all were asked in turn. None has them asked."""
        return None


class Solver(Policy, ABC):
    """A game's own way to best play, for duels with too many positions for the general solver."""

    @abstractmethod
    def solve(self, cast: "Cast", life: Sequence[int], rounds: int) -> Generator[None, None, Lead | None]:
        """Yields often as it works. Gives None unless a fight with that much life ends within those rounds.

        Its result takes a table at a choice, and each fighter's life. It gives the first side's chance less
        the second's, or None where the caller must look further ahead on the rules.
        """
