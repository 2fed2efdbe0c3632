"""Lists the ways that dice can fall, by reading faces with the ordinary roller."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

from combatkit.dice.probability.work import WorkBudget
from combatkit.dice.rolling.hands import GivenHand, RolledDie, TooFewFaces
from combatkit.dice.rolling.roller import Rolled, rolled
from combatkit.dice.syntax import tree


def completions(
    node: tree.Node, starts: Iterable[tuple[int, ...]], work: WorkBudget, most: float = math.inf
) -> Iterator[tuple[Rolled, list[RolledDie]]]:
    """Each finished throw that begins with one of `starts`, and whose faces add up to at most `most`."""
    for start in starts:
        waiting = [start]
        while waiting:
            faces = waiting.pop()
            if sum(faces) > most:
                continue
            work.spend(60 + 15 * len(faces))
            hand = GivenHand(faces, "")
            try:
                result = rolled(node, hand)
            except TooFewFaces as short:
                work.spend(len(short.faces) * (6 + len(faces)))
                waiting.extend((*faces, face) for face in reversed(short.faces))
            else:
                yield result, hand.thrown


def values_for_sum(root: tree.Node, total: int, work: WorkBudget) -> frozenset[int]:
    """What the tree can come to when all its faces add up to `total`."""
    fate = [
        node
        for node in tree.descendants(root)
        if isinstance(node, tree.Pool) and node.faces == tree.FATE_FACES
    ]
    # A Fate die can take from the sum, so a sum that is too high already may yet come right.
    most = math.inf if fate else total
    return frozenset(value for faces, value in _sums_and_values(root, most, work) if faces == total)


def _sums_and_values(node: tree.Node, most: float, work: WorkBudget) -> set[tuple[int, int]]:
    match node:
        case tree.Constant():
            return {(0, node.value)}
        case tree.Pool():
            return _pool_pairs(node, most, work)
        case tree.Negated():
            return {(faces, -value) for faces, value in _sums_and_values(node.inner, most, work)}
        case tree.Bracketed() | tree.Labelled():
            return _sums_and_values(node.inner, most, work)
        case tree.Chain():
            pairs = _sums_and_values(node.terms[0], most, work)
            for sign, term in zip(node.signs, node.terms[1:], strict=True):
                right, operation = _sums_and_values(term, most, work), tree.ARITHMETIC[sign]
                work.spend(len(pairs) * len(right) * 8)
                pairs = {
                    (faces + more, operation(value, other))
                    for faces, value in pairs
                    for more, other in right
                    if faces + more <= most and (other or sign not in tree.DIVISIONS)
                }
            return pairs
    return _read_pairs(node, [()], most, work)


def _pool_pairs(pool: tree.Pool, most: float, work: WorkBudget) -> set[tuple[int, int]]:
    assert isinstance(pool.count, tree.Constant), "a formula's counts are worked out when it is made"
    count, low, high = pool.count.value, pool.faces[0], pool.faces[-1]
    if not pool.counting and not pool.modifiers:
        return _same(range(count * low, int(min(count * high, most)) + 1), work)
    if not pool.counting and pool.modifiers == (tree.Explode(tree.Condition("=", high)),) and most < math.inf:
        # Beyond the least sum, each explosion adds `high`, and the dice that stop add up to `spread`.
        spread = count * (high - 1 - low)
        sums = _same(range(count, int(most) + 1 if count else 1), work)
        return {pair for pair in sums if (pair[0] - count) % high <= spread}
    work.spend(math.comb(len(pool.faces) + count - 1, count) * (2 + count // 8))
    return _read_pairs(pool, combinations_with_replacement(pool.faces, count), most, work)


def _same(sums: range, work: WorkBudget) -> set[tuple[int, int]]:
    work.spend(max(sums.stop - sums.start, 0) * 20)
    return {(total, total) for total in sums}


def _read_pairs(
    node: tree.Node, starts: Iterable[tuple[int, ...]], most: float, work: WorkBudget
) -> set[tuple[int, int]]:
    return {
        (sum(die.face for die in dice), result.value)
        for result, dice in completions(node, starts, work, most)
    }
