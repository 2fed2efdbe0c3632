"""The odds of exploding dice.

However they fall, `n` exploding dice end as `n` dice that stopped and some number that exploded,
so only that number has a tail to cut.
"""

from combatkit.dice.probability.weights import Weights, added, mixed, split, summed, uniform
from combatkit.dice.probability.work import WorkBudget, steps_to_keep
from combatkit.dice.syntax import tree


def explosion_counts(dice: int, go: int, stop: int, work: WorkBudget, shared_by: int = 1) -> Weights:
    """How many explosions fresh dice make, where `go` of their faces explode and `stop` do not.

    The chance of going further is given to the last count, so that the whole is still certain.
    """
    if not (dice and go):
        return {0: 1}
    if work.explosions is not None:
        return dict.fromkeys(range(work.explosions + 1), 1)
    sides = go + stop
    ways, whole = [stop**dice], sides**dice
    beyond = whole - ways[0]
    while beyond * shared_by * work.tail.denominator >= whole * work.tail.numerator:
        count = len(ways)
        work.spend(steps_to_keep(3, whole.bit_length()))
        work.afford(steps_to_keep(count, whole.bit_length()) * 4)
        ways.append(ways[-1] * go * (dice + count - 1) // count)
        whole *= sides
        beyond = beyond * sides - ways[-1]
    work.was_cut = True
    ways[-1] += beyond
    weights, scale = {}, 1
    for count in reversed(range(len(ways))):
        weights[count] = ways[count] * scale
        scale *= sides
    return weights


def extra_dice(faces: range, how: tree.Explode, work: WorkBudget) -> tuple[Weights, Weights]:
    """What an extra die counts for when it explodes in its turn, and when it stops."""
    going, stopping = split(uniform(faces, work), how.when.holds, work)
    if how.penetrates:
        return {face - 1: 1 for face in going}, {face - 1: 1 for face in stopping}
    return going, stopping


def compounded(die: Weights, faces: range, how: tree.Explode, dice: int, work: WorkBudget) -> Weights:
    """One of so many dice, with its extra dice added into it."""
    exploding, staying = split(die, how.when.holds, work)
    if not (exploding and dice):
        return die
    going, stopping = extra_dice(faces, how, work)
    counts = explosion_counts(1, len(going), len(stopping), work, shared_by=dice)
    grown = added(exploding, exploded_sum(1, counts, going, stopping, work), work)
    return mixed([(sum(staying.values()), staying), (sum(exploding.values()), grown)], work)


def exploded_sum(dice: int, counts: Weights, going: Weights, stopping: Weights, work: WorkBudget) -> Weights:
    """The total, given what a die scores when it explodes and when it stops."""
    runs = [{0: 1}]
    if len(going) > 1:
        work.afford(len(counts) ** 2 * len(going) * (4 + len(counts) // 100))
    for _ in range(max(counts)):
        runs.append(added(runs[-1], going, work))
    extra = mixed(((weight, runs[count]) for count, weight in counts.items()), work)
    return added(summed(stopping, dice, work), extra, work)
