"""Best play by a game's own solver: the rules are followed from a snapshot to the choices that it knows."""

from collections.abc import Sequence

from combatkit.analysis import limits
from combatkit.analysis.jobs import Job
from combatkit.analysis.starts import promised
from combatkit.analysis.tactics.names import BEST, Custom, Tactics
from combatkit.engine import limits as engine_limits
from combatkit.engine.core import life as life_rules
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.policy import Lead
from combatkit.engine.core.rolls import Roll, readings
from combatkit.engine.core.steps import Choice, Harm, Over, Reply
from combatkit.engine.core.table import Position, Table
from combatkit.engine.history.snapshots import PendingRolls, Snapshot, outlasting, take_pending

_STEPS_A_PAUSE = 100
_BY_SOLVER = Tactics(Custom(lambda view: own.choose(view) if (own := view.t.cast.system.solver) else None))


def own_leads(snapshots: Sequence[Snapshot], tactics: Tactics) -> Job[list[float] | None]:
    """For each snapshot, the first side's chance less the second's. None if the game's solver cannot say."""
    cast = snapshots[0].cast
    if tactics != BEST or not (solver := cast.system.solver):
        return None
    life = [max(own) for own in zip(*(now.life for now in snapshots), strict=True)]
    lead = yield from solver.solve(cast, life, engine_limits.ROUNDS - max(now.round for now in snapshots))
    if lead is None:
        return None
    ahead, leads = _Lookahead(cast, lead), []
    try:
        for now in snapshots:
            ahead.steps = 0
            leads.append((yield from ahead.lead(now.stop, now.life, promised(now))))
    except limits.TooBig:
        return None
    return leads


def playable(now: Snapshot, tactics: Tactics) -> Job[Tactics]:
    """Best play as a policy, if the game's solver has it. Otherwise the same tactics."""
    return _BY_SOLVER if (yield from own_leads([now], tactics)) else tactics


class _Lookahead:
    def __init__(self, cast: Cast, lead: Lead) -> None:
        self._cast, self._lead = cast, lead
        self._known: dict[tuple[Position, tuple[int, ...], PendingRolls], float] = {}
        self.steps = 0

    def lead(self, stop: machine.Stop, life: tuple[int, ...], pending: PendingRolls) -> Job[float]:
        key = (stop.position, life, pending)
        if (found := self._known.get(key)) is None:
            found = self._known[key] = yield from self._work_out(stop, life, pending)
        return found

    def _work_out(self, stop: machine.Stop, life: tuple[int, ...], pending: PendingRolls) -> Job[float]:
        cast, (position, question) = self._cast, stop
        first = cast.side_names[0]
        if isinstance(question, Over):
            return 0 if question.winner is None else 1 if question.winner == first else -1
        if isinstance(question, Harm):
            who, left = question.who, life_rules.after(cast, question, life[question.who])
            reply = life_rules.reply(cast, question, left)
            return (yield from self._after(position, reply, (*life[:who], left, *life[who + 1 :]), pending))
        leads = []
        if isinstance(question, Roll):
            modifier, pending = take_pending(pending, question)
            for reading, chance in readings(question.helped(modifier)).items():
                leads.append(float(chance) * (yield from self._after(position, reading, life, pending)))
            return sum(leads)
        assert isinstance(question, Choice)
        if (known := self._lead(Table(cast, position), life)) is not None and not pending:
            return known
        for move in question.moves:
            left_over = outlasting(pending, cast.system.verb[move.word])
            leads.append((yield from self._after(position, move, life, left_over)))
        return max(leads) if position.sides[question.who] == first else min(leads)

    def _after(
        self, position: Position, reply: Reply, life: tuple[int, ...], pending: PendingRolls
    ) -> Job[float]:
        self.steps += 1
        if self.steps > limits.LOOKAHEAD_STEPS:
            raise limits.TooBig
        if self.steps % _STEPS_A_PAUSE == 0:
            yield None
        return (yield from self.lead(machine.answer(self._cast, position, reply), life, pending))
