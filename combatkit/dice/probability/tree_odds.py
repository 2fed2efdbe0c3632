"""The exact odds of a parse tree."""

import operator
from collections import Counter
from collections.abc import Callable, Sequence

from combatkit.dice.probability.pool_odds import pool_weights
from combatkit.dice.probability.weights import Weights, added, bits, combined, mapped, mixed, summed
from combatkit.dice.probability.work import TAIL, TooMuchWork, WorkBudget, steps_to_multiply
from combatkit.dice.roll_limits import MOST_DICE, too_many_dice, within_digits
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import division_by_zero, negative_count, written
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted

_STEPS_FOR_A_FRACTION = 30


def weights_of(roots: Sequence[tree.Node], work: WorkBudget, repeats: int = 1) -> list[Weights]:
    """The odds of the parts of one roll, which share the limit on dice and the tail that may be cut."""
    pools = [node for root in roots for node in tree.descendants(root) if isinstance(node, tree.Pool)]
    work.tail = TAIL / max(sum(pool.explodes for pool in pools), 1)
    solver = _TreeOdds(work, MOST_DICE // repeats)
    return [solver.weights(root) for root in roots]


class _TreeOdds:
    def __init__(self, work: WorkBudget, dice_left: int) -> None:
        self.work = work
        self.dice_left = dice_left

    def weights(self, node: tree.Node) -> Weights:
        try:
            return self._weights(node)
        except TooMuchWork:
            raise too_big(written(node)) from None

    def _weights(self, node: tree.Node) -> Weights:
        match node:
            case tree.Constant():
                return {node.value: 1}
            case tree.Variable():
                raise tree.unbound(node)
            case tree.Digits():
                pair = Counter(
                    node.read(first, second) for first in tree.D6_FACES for second in tree.D6_FACES
                )
                return self._counted(node, 2, lambda count: summed(dict(pair), count, self.work))
            case tree.Pool():
                return self._counted(node, 1, lambda count: pool_weights(node, count, self.work))
            case tree.Selection():
                return self._selection(node)
            case tree.Call():
                return mapped(self.weights(node.inner), tree.FUNCTIONS[node.function], self.work)
            case tree.Negated():
                return mapped(self.weights(node.inner), operator.neg, self.work)
            case tree.Chain():
                return self._chain(node)
        return self.weights(node.inner)

    def _throw(self, dice: int) -> None:
        self.dice_left -= dice
        if self.dice_left < 0:
            raise too_many_dice()

    def _counted(
        self, dice: tree.Pool | tree.Digits, each: int, weights_for: Callable[[int], Weights]
    ) -> Weights:
        counts = self.weights(dice.count)
        if min(counts) < 0:
            raise negative_count(dice, min(counts))
        self._throw(max(counts) * each)
        # The largest first, so that too large a pool is refused before the others are worked out.
        branches = [(counts[count], weights_for(count)) for count in sorted(counts)[::-1]]
        return branches[0][1] if len(branches) == 1 else mixed(branches, self.work)

    def _selection(self, selection: tree.Selection) -> Weights:
        """Takes in one term after another, and holds only the values that may yet be kept."""
        start, stop = selection.keep.window(len(selection.terms))
        if stop - start == len(selection.terms):
            return self.weights(tree.chain(selection.terms, ["+"] * (stop - 1)))
        held: dict[tuple[int, ...], int] = {(): 1}
        for term in map(self.weights, selection.terms):
            each = 8 + stop - start + steps_to_multiply(bits(held), bits(term))
            self.work.spend(len(held) * len(term) * each)
            before, held = held, Counter()
            for values, weight in before.items():
                for value, ways in term.items():
                    held[tuple(sorted((*values, value), reverse=start > 0)[: stop - start])] += weight * ways
        totals = mapped(held, sum, self.work)
        within_digits(max(map(abs, totals)))
        return totals

    def _chain(self, chain: tree.Chain) -> Weights:
        total = self.weights(chain.terms[0])
        for sign, term in zip(chain.signs, chain.terms[1:], strict=True):
            right = self.weights(tree.Negated(term) if sign == "-" else term)
            if sign in tree.DIVISIONS and 0 in right:
                raise division_by_zero(term)
            self.work.spend(60)
            whole = sign != tree.EXACTLY and set(map(type, [*total, *right])) == {int}
            if whole and sign in "+-":
                total = added(total, right, self.work)
            else:
                self.work.spend(0 if whole else len(total) * len(right) * _STEPS_FOR_A_FRACTION)
                total = combined(total, right, tree.ARITHMETIC["+" if sign == "-" else sign], self.work)
            for value in (max(total), min(total)) if whole else total:
                within_digits(value)
        return total


def too_big(part: str) -> InputError:
    return InputError(
        tr(
            "The exact odds of {part} would take too long to work out. "
            "Use fewer dice or fewer sides there. It can still be rolled.",
            part=quoted(part),
        )
    )
