"""The sides that each choose a game plan, and what they have to choose among."""

from collections import defaultdict

from combatkit.analysis.likeness import teams
from combatkit.analysis.tactics.changes import targets_of
from combatkit.analysis.tactics.habits import kind_of
from combatkit.analysis.tactics.names import Plans
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.moves import Move
from combatkit.engine.core.policy import GamePlan, View


class Planners:
    """Sides that nothing tells apart share a plan, so that their odds stay equal. One speaks for them."""

    def __init__(self, cast: Cast) -> None:
        self._kinds = {
            side: side if cast.system.goes_by_header else team for side, team in teams(cast).items()
        }
        self.sides = list({kind: side for side, kind in self._kinds.items()}.values())
        self.targets = {side: targets_of(cast, side) for side in cast.side_names}
        self.offered: dict[str, dict[Move, None]] = defaultdict(dict)
        """By side, the kinds of move that `note` has seen come up."""

    def note(self, view: View) -> None:
        kinds = (kind_of(move) for move in view.moves if not move.topic)
        self.offered[view.t.sides[view.who]] |= dict.fromkeys(kinds)

    def changed(self, plans: Plans, side: str, plan: GamePlan) -> Plans:
        return tuple((each, plan if self._kinds[each] == self._kinds[side] else own) for each, own in plans)
