"""The ways to play that the game offers. `duels` is imported late: it needs numpy, unlike refereeing."""

from collections.abc import Generator, Sequence

from combatkit.engine import ByLife, Cast, Lead, Move, Policy, Solver, View
from combatkit.messages import msg
from combatkit.systems.shinobi.tactics.prices import priced_move


class Sensible(Policy):
    description = msg(
        "In a duel, plan your chakra against the enemy's: attack, wait, concentrate and defend in the way "
        "that a table of both fighters' health and chakra says is likeliest to win. "
        "In a group, strike the enemy who is most dangerous and easiest to fell, with whatever hurts them "
        "most: a technique, the best weapon, a genjutsu or a paired attack. Spend chakra freely on attacks, "
        "and on defences while you have plenty. Concentrate only when the point is worth much more than a "
        "blow."
    )

    def choose(self, view: View) -> Move | Sequence[Move] | ByLife:
        if len(view.t.sheets) != 2:
            return priced_move(view)
        from combatkit.systems.shinobi.tactics.duels import quick_plan

        plan = quick_plan(view.t.cast)
        return (plan and plan.moves(view)) or priced_move(view)


class BestPlay(Solver):
    def solve(self, cast: Cast, life: Sequence[int], rounds: int) -> Generator[None, None, Lead | None]:
        from combatkit.systems.shinobi.tactics.duels import solve

        return (yield from solve(cast, life, rounds))

    def choose(self, view: View) -> Move | Sequence[Move] | ByLife:
        from combatkit.systems.shinobi.tactics.duels import whole_plan

        plan = whole_plan(view.t.cast)
        return (plan and plan.moves(view)) or priced_move(view)
