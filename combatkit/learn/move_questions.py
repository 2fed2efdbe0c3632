"""Questions that ask for a move: a legal one, or the best."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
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
from combatkit.learn.scenes import move_label, scene_of
from combatkit.learn.slips import deciding_rule
from combatkit.messages import later, msg, tr
from combatkit.words import fold

_WRONG_OPTIONS = 3


@dataclass(frozen=True, kw_only=True, repr=False)
class MoveQuestion(Question):
    """Takes any script line, with or without the mover's name, and not just the options."""

    now: Snapshot
    right: tuple[str, ...]

    def read(self, given: object) -> str | None:
        typed, choice, cast = " ".join(str(given).split()), self.now.question, self.now.cast
        assert isinstance(choice, Choice)
        shown = {fold(str(move_label(cast, move))): option_of(self.now, move) for move in choice.moves}
        shown |= {fold(str(label)): option for option, label in self.options.items()}
        if fold(typed) in shown:
            return shown[fold(typed)]
        move = _typed_move(self.now, typed) or _typed_move(self.now, f"{cast.names[choice.who]} {typed}")
        return option_of(self.now, move) if move else None

    def accepts(self, answer: Any) -> bool:
        return answer in self.right


def option_of(now: Snapshot, move: Move) -> str:
    return spell(move, now.cast.names, now.cast.system.verb[move.word])


def why_not(now: Snapshot, option: str) -> Cause:
    """For a move that was typed, and is not legal."""
    return Cause(later(_refusal, now, option))


def legal_questions(case: Case) -> Iterator[Question]:
    """One legal move among near misses, if any move comes close."""
    now, choice, cast = case.now, case.now.question, case.now.cast
    if not isinstance(choice, Choice):
        return
    # The options must come in the same order whenever it is set, and in no telling one.
    rng = Random(f"{cast.names}/{cast.life}/{now.actions}")
    misses = _near_misses(case, choice, rng)
    if not misses:
        return
    alike = [move for move in choice.moves if any(move.word == miss.word for miss in misses)]
    # Doing nothing is always allowed, and so makes a poor answer.
    active = [move for move in choice.moves if move.thing or move.target is not None]
    right = rng.choice(alike or active or [plain_move(cast, now.stop)])
    moves = rng.sample([right, *misses], len(misses) + 1)
    slips = {
        option_of(now, move): Cause(why.reason, cast.system.rulebook.ids([why.rule])[0])
        for move, why in misses.items()
    }
    yield MoveQuestion(
        kind="legal",
        case=case,
        scene=scene_of(case, "legal", options=moves),
        prompt=msg("Which of these may {name} do now?", name=cast.names[choice.who]),
        answer=option_of(now, right),
        options={option_of(now, move): move_label(cast, move) for move in moves},
        slips=slips,
        parting=partial(why_not, now),
        rules=tuple(dict.fromkeys(cause.rule for cause in slips.values() if cause.rule)),
        deciding=deciding_rule(case, "legal", (why.rule for why in misses.values())),
        working=tuple(Sentence(why.reason, (why.rule,)) for why in misses.values()),
        now=now,
        right=tuple(option_of(now, move) for move in choice.moves),
    )


def _typed_move(now: Snapshot, text: str) -> Move | None:
    choice, verbs = now.question, now.cast.system.verb
    assert isinstance(choice, Choice)
    try:
        lines = LineReader(now.cast).script(text, None)
    except InputError:
        return None
    move = lines[0].move if lines and lines[0].who == choice.who else None
    if move is None or move.word not in verbs or verbs[move.word].gm:
        return None
    return now.stop.position.agenda[0].complete(now.table, move)._replace(grants=())


def _refusal(now: Snapshot, option: str) -> str:
    assert isinstance(now.question, Choice)
    try:
        if move := _typed_move(now, f"{now.cast.names[now.question.who]} {option}"):
            legal_move(now, move)
    except InputError as refusal:
        # The rest of a refusal lists the legal moves.
        return str(refusal).partition("\n")[0].strip()
    return tr("That is not legal here.")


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
