"""Questions that ask for a move: a legal one, or the best."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any

from combatkit.engine.core.events import Sentence
from combatkit.engine.core.machine import plain_move
from combatkit.engine.core.moves import PASS, Move, Objection, spell
from combatkit.engine.core.steps import Choice, Turn
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.legality import legal_move
from combatkit.engine.script.lines import LineReader
from combatkit.engine.teaching import Case, teacher_of
from combatkit.errors import InputError
from combatkit.learn.questions import Cause, Question
from combatkit.learn.scenes import scene_of

_WRONG_OPTIONS = 3


@dataclass(frozen=True, kw_only=True, repr=False)
class MoveQuestion(Question):
    """Takes any script line, with or without the mover's name, and not just the options."""

    now: Snapshot
    right: tuple[str, ...]

    def read(self, given: object) -> str:
        choice, typed = self.now.question, " ".join(str(given).split())
        assert isinstance(choice, Choice)
        cast = self.now.cast
        for text in (typed, f"{cast.names[choice.who]} {typed}"):
            try:
                lines = LineReader(cast).script(text, None)
            except InputError:
                continue
            move = lines[0].move if lines and lines[0].who == choice.who else None
            if move and move.word in cast.system.verb and not cast.system.verb[move.word].gm:
                move = self.now.stop.position.agenda[0].complete(self.now.table, move)
                return option_of(self.now, move._replace(grants=()))
        raise self.unreadable(given)

    def accepts(self, answer: Any) -> bool:
        return answer in self.right

    def cause(self, answer: Any) -> Cause | None:
        if answer in self.slips:
            return self.slips[answer]
        assert isinstance(self.now.question, Choice)
        cast = self.now.cast
        (line,) = LineReader(cast).script(f"{cast.names[self.now.question.who]} {answer}")
        assert line.move is not None
        try:
            legal_move(self.now, line.move)
        except InputError as refusal:
            # The rest of a refusal lists the legal moves.
            return Cause(str(refusal).partition("\n")[0].strip())
        return None


def option_of(now: Snapshot, move: Move) -> str:
    return spell(move, now.cast.names, now.cast.system.verb[move.word])


def legal_question(case: Case, rng: Random) -> MoveQuestion | None:
    """One legal move among near misses. None if no move comes close."""
    now, choice, cast = case.now, case.now.question, case.now.cast
    if not isinstance(choice, Choice):
        return None
    misses = _near_misses(case, choice, rng)
    if not misses:
        return None
    alike = [move for move in choice.moves if any(move.word == miss.word for miss in misses)]
    # Doing nothing is always allowed, and so makes a poor answer.
    active = [move for move in choice.moves if move.thing or move.target is not None]
    right = rng.choice(alike or active or [plain_move(cast, now.stop)])
    moves = rng.sample([right, *misses], len(misses) + 1)
    slips = {
        option_of(now, move): Cause(why.reason, cast.system.rulebook.ids([why.rule])[0])
        for move, why in misses.items()
    }
    return MoveQuestion(
        kind="legal",
        system=cast.system,
        scene=scene_of(case, "legal", options=moves),
        prompt=f"Which of these may {cast.names[choice.who]} do now?",
        answer=option_of(now, right),
        options=tuple(option_of(now, move) for move in moves),
        slips=slips,
        rules=tuple(dict.fromkeys(cause.rule for cause in slips.values())),
        working=tuple(Sentence(why.reason, (why.rule,)) for why in dict.fromkeys(misses.values())),
        now=now,
        right=tuple(option_of(now, move) for move in choice.moves),
    )


def _near_misses(case: Case, choice: Choice, rng: Random) -> dict[Move, Objection]:
    step, t, teacher = case.step, case.t, teacher_of(case.now.cast.system)
    # What a step says to a pass, it says to any move that is simply out of turn.
    out_of_turn = None if isinstance(step, Turn) else step.objection(t, PASS)
    refused = [
        (move, why)
        for move in _conceivable(case, choice.who)
        if move not in choice.moves
        and teacher.tempting(case, move)
        and (why := step.objection(t, move))
        and why != out_of_turn
    ]
    rng.shuffle(refused)
    words = {move.word for move in choice.moves}
    refused.sort(key=lambda each: each[0].word not in words)
    varied: dict[Objection, Move] = {}
    for move, why in refused:
        varied.setdefault(why, move)
    return {move: why for why, move in list(varied.items())[:_WRONG_OPTIONS]}


def _conceivable(case: Case, who: int) -> Iterator[Move]:
    system = case.now.cast.system
    things = list(dict.fromkeys(system.things(case.t.sheets[who]).values()))
    for verb in system.verbs:
        if verb.gm or verb.topics:
            continue
        targets: list[int | None] = [None] if verb.target == "none" else [*case.t.enemies(who)]
        flags = [(), *((flag,) for flag in verb.flags)]
        for target, thing, flag in product(targets, (verb.thing and things) or [""], flags):
            yield case.step.complete(case.t, Move(verb.word, target, thing, flag))
