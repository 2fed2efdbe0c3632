"""The exact odds of a parse tree."""

import operator
from collections.abc import Sequence

from combatkit.dice.limits import MOST_DICE, too_many_dice, within_digits
from combatkit.dice.probability.pool_odds import pool_weights
from combatkit.dice.probability.weights import Weights, added, combined, mapped, mixed
from combatkit.dice.probability.work import TAIL, TooMuchWork, Work
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import division_by_zero, negative_count, written
from combatkit.errors import InputError
from combatkit.words import quoted


def weights_of(roots: Sequence[tree.Node], work: Work, repeats: int = 1) -> list[Weights]:
    """The odds of the parts of one roll, which share the limit on dice and the tail that may be cut."""
    pools = [node for root in roots for node in tree.walk(root) if isinstance(node, tree.Pool)]
    work.tail = TAIL / max(sum(pool.explodes for pool in pools), 1)
    solver = _Solver(work, MOST_DICE // repeats)
    return [solver.weights(root) for root in roots]


class _Solver:
    def __init__(self, work: Work, dice_left: int) -> None:
        self.work = work
        self.dice_left = dice_left

    def weights(self, node: tree.Node) -> Weights:
        try:
            return self._weights(node)
        except TooMuchWork:
            raise too_big(written(node)) from None

    def _weights(self, node: tree.Node) -> Weights:
        match node:
            case tree.Number():
                return {node.value: 1}
            case tree.Name():
                raise tree.unbound(node)
            case tree.Digits():
                self._throw(2)
                return {node.read(tens, units): 1 for tens in tree.D6_FACES for units in tree.D6_FACES}
            case tree.Pool():
                return self._pool(node)
            case tree.Negated():
                return mapped(self.weights(node.inner), operator.neg, self.work)
            case tree.Chain():
                return self._chain(node)
        return self.weights(node.inner)

    def _throw(self, dice: int) -> None:
        self.dice_left -= dice
        if self.dice_left < 0:
            raise too_many_dice()

    def _pool(self, pool: tree.Pool) -> Weights:
        counts = self.weights(pool.count)
        if min(counts) < 0:
            raise negative_count(pool, min(counts))
        self._throw(max(counts))
        # The largest first, so that too large a pool is refused before the others are worked out.
        branches = [(counts[count], pool_weights(pool, count, self.work)) for count in sorted(counts)[::-1]]
        return branches[0][1] if len(branches) == 1 else mixed(branches, self.work)

    def _chain(self, chain: tree.Chain) -> Weights:
        total = self.weights(chain.terms[0])
        for sign, term in zip(chain.signs, chain.terms[1:], strict=True):
            right = self.weights(tree.Negated(term) if sign == "-" else term)
            if sign == "/" and 0 in right:
                raise division_by_zero(term)
            self.work.spend(60)
            if sign in "+-":
                total = added(total, right, self.work)
            else:
                total = combined(total, right, tree.ARITHMETIC[sign], self.work)
            within_digits(max(max(total), -min(total)))
        return total


def too_big(part: str) -> InputError:
    return InputError(
        f"The exact odds of {quoted(part)} would take too long to work out. "
        "Use fewer dice or fewer sides there. It can still be rolled."
    )
