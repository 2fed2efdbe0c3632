"""Playing script lines: matching each to what the fight waits for, and filling the gaps between."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from combatkit.engine.core import throws
from combatkit.engine.core.moves import PASS, Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history import actions, gm
from combatkit.engine.history.snapshots import PendingRoll, Snapshot, Threw
from combatkit.engine.script.legality import causes_roll, legal_move, out_of_place
from combatkit.engine.script.lines import Line, refusal
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.words import listed


class Referee:
    """Plays on from a snapshot, and gathers the new ones in `added`. The fight itself is not touched."""

    def __init__(self, now: Snapshot, seed: int, my_dice: bool) -> None:
        self.now = now
        self.added: list[Snapshot] = []
        self._seed = seed
        self._my_dice = my_dice
        self._promised: list[tuple[PendingRoll, Line]] = []
        """Dice written on moves, whose rolls have not come up yet."""
        self._narration: list[Line] = []
        self._line_is_new = False

    def play(self, lines: list[Line]) -> None:
        waiting = deque(lines)
        while waiting:
            line = self._next_line(waiting)
            if line.move is None:
                self._narration.append(line)
                continue
            self._line_is_new = True
            while not self._advance(line, line.move):
                pass
        self._line_is_new = False
        while self._promised:
            with self._blaming(self._promised[0][1]):
                kept = self._keep_promise()
            if not kept:
                self._fill_gap(self._promised[0][1])
        self._tell()

    def play_out(self, chooser: Callable[[Snapshot], Move | None]) -> None:
        """Play on, with dice from the seed, until the fight is over or `chooser` gives no move."""
        while not isinstance(question := self.now.question, Over):
            self._line_is_new = not self.now.pending_rolls or isinstance(question, Choice)
            if isinstance(question, Roll):
                self._throw(question, None)
            elif move := chooser(self.now):
                self._push(actions.choose(self.now, move))
            else:
                return

    def _next_line(self, waiting: deque[Line]) -> Line:
        """The next line, or the one of its any-order run that the fight needs first."""
        first = waiting[0]
        if first.move is None or first.move.word not in self.now.cast.system.any_order:
            return waiting.popleft()
        word = first.move.word
        self._line_is_new = True
        while True:
            with self._blaming(self._promised[0][1] if self._promised else first):
                if self._keep_promise():
                    continue
            question = self.now.question
            for place, line in enumerate(waiting):
                if line.move != first.move:
                    break
                if isinstance(question, Roll) and question.name == word and line.who == question.who:
                    del waiting[place]
                    return line
            if not self._fill_gap(first):
                return waiting.popleft()

    def _advance(self, line: Line, move: Move) -> bool:
        """Take one action, the line's own or one on the way to it. True once the line is played."""
        if self._promised:
            with self._blaming(self._promised[0][1]):
                if not self._answers_choice(line, move) and self._keep_promise():
                    return False
        if not self._promised:
            self._tell()
        if line.round not in (None, self.now.round):
            if self.now.round < (line.round or 0) and self._fill_gap(line):
                return False
            raise refusal(line.text, line.number, tr("it was played in another round."))
        question = self.now.question
        with self._blaming(line):
            if isinstance(question, Roll) and line.names_roll(question.name, question.who):
                self._throw(question, line)
                return True
            if self._answers_choice(line, move):
                self._choose(line, move)
                return True
            if not self._promised and gm.is_open(self.now, move.word):
                self._intervene(line, move)
                return True
        if not self._fill_gap(line):
            with self._blaming(line):
                raise out_of_place(self.now, line.who, move)
        return False

    def _answers_choice(self, line: Line, move: Move) -> bool:
        choice, verb = self.now.question, self.now.cast.system.verb.get(move.word)
        if not isinstance(choice, Choice) or choice.who != line.who or verb is None or verb.gm:
            return False
        binding = not choice.optional and not verb.optional
        return binding or any(offered.word == move.word for offered in choice.moves)

    def _keep_promise(self) -> bool:
        """Throw promised dice, or decline an optional move that stands before them."""
        question = self.now.question
        if not self._promised:
            return False
        if isinstance(question, Roll):
            for place, (pending, line) in enumerate(self._promised):
                if pending.fits(question):
                    self._throw(question, line._replace(modifier=0))
                    del self._promised[place]
                    return True
            return False
        if isinstance(question, Choice) and question.optional:
            self._push(actions.choose(self.now, PASS))
            return True
        raise InputError(tr("the roll that these dice are for never came up."))

    def _fill_gap(self, line: Line) -> bool:
        """Draw a roll, or decline an optional move, that no line speaks of."""
        question = self.now.question
        if isinstance(question, Roll):
            with self._blaming(line):
                self._throw(question, None)
        elif isinstance(question, Choice) and question.optional:
            self._push(actions.choose(self.now, PASS))
        else:
            return False
        return True

    def _choose(self, line: Line, move: Move) -> None:
        self._tell()
        move = legal_move(self.now, move)
        verb = self.now.cast.system.verb[move.word]
        after = actions.choose(self.now, move, line.modifier)
        if (line.dice or line.modifier) and not (verb.takes_dice and causes_roll(after)):
            raise _takes_no_dice(move)
        self._push(after)
        if line.dice:
            self._promised.append((after.pending_rolls[-1], line))

    def _intervene(self, line: Line, move: Move) -> None:
        rolls = move.word in self.now.cast.system.rolls
        if (line.dice or line.modifier) and not rolls:
            raise _takes_no_dice(move)
        self._push(gm.intervene(self.now, line.who, move, line.order))
        waits_for_dice = self._my_dice and not line.dice and not line.modifier
        if rolls and isinstance(roll := self.now.question, Roll) and not waits_for_dice:
            self._throw(roll, line)

    def _throw(self, roll: Roll, line: Line | None) -> None:
        modifier = line.modifier if line else 0
        roll = roll.helped(modifier)
        if line and line.dice:
            try:
                thrown = throws.take(roll, line.dice)
            except InputError as error:
                raise self._bad_dice(roll, str(error)) from None
            thrown = replace(thrown, drawn=True) if line.drawn else thrown
        elif self._my_dice:
            title = actions.roll_title(self.now.cast, roll)
            raise InputError(
                tr("{roll} needs your dice ({dice}), since --my-dice draws none.", roll=title, dice=roll.dice)
            )
        else:
            # A generator a roll, so that undo and refusals leave the dice to come as they were.
            thrown = throws.draw(roll, Random(f"{self._seed}/{self.now.throws}"))
        self._push(actions.throw(self.now, thrown, modifier))

    def _bad_dice(self, roll: Roll, cause: str) -> InputError:
        title, cause = actions.roll_title(self.now.cast, roll), cause[:1].lower() + cause[1:]
        if rules := ", ".join(self.now.cast.system.rulebook.ids(roll.cites)):
            title = f"{title} ({rules})"
        return InputError(tr("for {roll}, {cause}", roll=title, cause=cause))

    def _tell(self) -> None:
        for line in self._narration:
            self.now = replace(actions.narrate(self.now, line.narration), opens=True)
            self.added.append(self.now)
        self._narration = []

    def _push(self, snapshot: Snapshot) -> None:
        # Until a line's dice are thrown, what follows is undone with it, so that they cannot get lost.
        if self._line_is_new and not self._promised:
            snapshot, self._line_is_new = replace(snapshot, opens=True), False
        self.now = snapshot
        self.added.append(snapshot)

    @contextmanager
    def _blaming(self, line: Line) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            cause = str(error).replace(" \n", "\n") + self._drawn_note()
            raise refusal(line.text, line.number, cause) from None

    def _drawn_note(self) -> str:
        thrown = (snapshot.action.throw for snapshot in self.added if isinstance(snapshot.action, Threw))
        drawn = [f"{actions.roll_title(self.now.cast, t.roll)} {t.written}" for t in thrown if t.drawn]
        if not drawn:
            return ""
        return "\n" + tr(
            "This follows from dice that no line gave, drawn from seed {seed}: {rolls}.",
            seed=self._seed,
            rolls=listed(drawn[-3:]),
        )


def _takes_no_dice(move: Move) -> InputError:
    return InputError(
        tr("this {move} causes no roll, so it takes no dice and no plus or minus.", move=term(move.word))
    )
