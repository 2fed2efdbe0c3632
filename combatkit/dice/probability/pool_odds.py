"""The odds of one pool of dice, by the quickest method that fits its modifiers."""

from collections.abc import Iterable, Sequence
from functools import cache

from combatkit.dice.probability.explosions import compounded, exploded_sum, explosion_counts, extra_dice
from combatkit.dice.probability.handfuls import listed_sum
from combatkit.dice.probability.kept_dice import ranked_sum
from combatkit.dice.probability.weights import Weights, added, mapped, mixed, split, summed, uniform
from combatkit.dice.probability.work import WorkBudget
from combatkit.dice.syntax import tree


def pool_weights(pool: tree.Pool, count: int, work: WorkBudget) -> Weights:
    steps = pool.modifiers
    if len(steps) == 1 and isinstance(only := steps[0], tree.Explode) and not pool.counting:
        # To a plain sum compounding makes no difference, and penetrating takes 1 off for each explosion.
        going, stopping = split(uniform(pool.faces, work), only.when.holds, work)
        counts = explosion_counts(count, len(going), len(stopping), work)
        return exploded_sum(count, counts, {face - only.penetrates: 1 for face in going}, stopping, work)
    first = next((at for at, step in enumerate(steps) if not _on_each_die(step)), len(steps))
    die = _modified_die(uniform(pool.faces, work), pool.faces, steps[:first], count, work)
    match steps[first:]:
        case []:
            return summed(_scored(die, pool, work), count, work)
        case [tree.Explode() as how, *later] if all(map(_on_each_die, later)):
            return _exploding(pool, count, die if first or how.penetrates else None, how, later, work)
        case [tree.Explode(when, penetrates=False), *later] if (
            not first and _only_sorts(later) and _only_top(when, pool.faces)
        ):
            return _exploding_then_ranked(pool, count, later, work)
        case later if _only_sorts(later):
            window = _window(count, later)
            return ranked_sum(die, count, window, lambda value: _score(value, pool, later), work)
    return listed_sum(pool, count, work)


def _exploding(
    pool: tree.Pool,
    count: int,
    altered: Weights | None,
    how: tree.Explode,
    later: Sequence[tree.Modifier],
    work: WorkBudget,
) -> Weights:
    """`altered` is the first die, if it differs from the extra ones."""

    def finished(die: Weights) -> Weights:
        return _scored(_modified_die(die, pool.faces, later, count, work), pool, work) if die else {}

    going, stopping = extra_dice(pool.faces, how, work)
    if altered is None:
        counts = explosion_counts(count, len(going), len(stopping), work)
        return exploded_sum(count, counts, finished(going), finished(stopping), work)
    first_going, first_stopping = split(altered, how.when.holds, work)
    branches = [(sum(first_stopping.values()), finished(first_stopping))]
    if first_going and count:
        counts = explosion_counts(1, len(going), len(stopping), work, shared_by=count)
        extra = exploded_sum(1, counts, finished(going), finished(stopping), work)
        branches.append((sum(first_going.values()), added(finished(first_going), extra, work)))
    return summed(mixed(branches, work), count, work)


def _exploding_then_ranked(
    pool: tree.Pool, count: int, later: Sequence[tree.Modifier], work: WorkBudget
) -> Weights:
    """Dice that explode only on their top face sort above all those that stopped."""
    stopping, top_score = uniform(pool.faces[:-1], work), _score(pool.faces[-1], pool, later)

    @cache
    def stopped(start: int, stop: int) -> Weights:
        return ranked_sum(stopping, count, (start, stop), lambda value: _score(value, pool, later), work)

    branches = []
    for explosions, weight in explosion_counts(count, 1, len(stopping), work).items():
        start, stop = _window(count + explosions, later)
        tops = max(stop, count) - max(start, count)
        branches.append(
            (weight, added(stopped(min(start, count), min(stop, count)), {tops * top_score: 1}, work))
        )
    return mixed(branches, work)


def _on_each_die(modifier: tree.Modifier) -> bool:
    """Whether it changes each die by itself, and leaves their number as it is."""
    return modifier.compounds if isinstance(modifier, tree.Explode) else not isinstance(modifier, tree.Keep)


def _only_sorts(modifiers: Iterable[tree.Modifier]) -> bool:
    """Floors and ceilings leave the dice in order, so they do not change which are kept."""
    return all(isinstance(modifier, tree.Keep | tree.Clamp) for modifier in modifiers)


def _only_top(when: tree.Condition, faces: range) -> bool:
    return when.holds(faces[-1]) and not when.holds(faces[-2])


def _window(count: int, modifiers: Iterable[tree.Modifier]) -> tuple[int, int]:
    start, stop = 0, count
    for modifier in modifiers:
        if isinstance(modifier, tree.Keep):
            low, high = modifier.window(stop - start)
            start, stop = start + low, start + high
    return start, stop


def _score(value: int, pool: tree.Pool, modifiers: Iterable[tree.Modifier]) -> int:
    for modifier in modifiers:
        if isinstance(modifier, tree.Clamp):
            value = modifier.apply(value)
    return pool.score(value)


def _scored(die: Weights, pool: tree.Pool, work: WorkBudget) -> Weights:
    return mapped(die, pool.score, work) if pool.counting else die


def _modified_die(
    die: Weights, faces: range, modifiers: Iterable[tree.Modifier], dice: int, work: WorkBudget
) -> Weights:
    """One of so many dice, after modifiers that act on each by itself."""
    for modifier in modifiers:
        if isinstance(modifier, tree.Clamp):
            die = mapped(die, modifier.apply, work)
        elif isinstance(modifier, tree.Explode):
            die = compounded(die, faces, modifier, dice, work)
        elif isinstance(modifier, tree.Reroll):
            again, staying = split(die, modifier.when.holds, work)
            fresh = uniform(faces, work)
            if not modifier.once:
                _, fresh = split(fresh, modifier.when.holds, work)
            die = mixed([(sum(staying.values()), staying), (sum(again.values()), fresh)], work)
    return die
