"""The contract that every system keeps, for its author's tests: `check_system(MyGame())`."""

from collections.abc import Iterable
from random import Random

from combatkit import systems
from combatkit.engine.core import machine
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.history.records import survivors
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.header import make_cast, read_header, read_sheet, split_cell
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm

_GM_LINES_IN = 12
_PAINTS_IN = 6


def check_system(
    system: str | System, headers: Iterable[str] = (), *, fights: int = 5, lines: int = 60, seed: int = 0
) -> None:
    """Play seeded random legal lines from the starter cell and from each header.

    Raises `AssertionError`, with the script so far, at the first promise that the system breaks.
    """
    system = systems.find(system)
    _check_definition(system)
    rng = Random(seed)
    for text in (system.starter, *headers):
        cast = read_header(system, split_cell(text)[0])
        for _ in range(fights):
            _check_play(History(cast, rng.randrange(10**6)), rng, lines)


def _require(holds: object, promise: str) -> None:
    if not holds:
        raise AssertionError(promise)


def _check_definition(system: System) -> None:
    for verb in system.verbs:
        _require(verb.rule in system.rulebook, f"{verb.word} cites {verb.rule}, which is no rule")
    tables = {table.name: table for table in system.tables}
    for table in tables.values():
        _require(all(rule in system.rulebook for rule in table.rules), f"{table.name} cites an unknown rule")
        shown = table()
        _require(shown.rows() and shown.render() and shown.static_html(), f"{table.name} shows nothing")
    for rule in system.rulebook:
        _require(tables.keys() >= set(rule.tables), f"{rule.id} names an unknown table")
        for statement in rule.statements:
            known = not statement.switch or system.house_rules.field_named(statement.switch)
            _require(known, f"{rule.id} names {statement.switch}, which is no house rule")
    for sheet in system.bundled.values():
        read_sheet(system, sheet)
    History.from_text(system, system.starter, seed=0)


def _check_play(history: History, rng: Random, lines: int) -> None:
    try:
        for _ in range(lines):
            if isinstance(history.now.question, Over):
                break
            _check_moves(history)
            if rng.randrange(_GM_LINES_IN):
                history.play(rng.choice(history.now.moves))
            else:
                _try_gm_line(history, rng)
            _check_moment(history.now)
            if not rng.randrange(_PAINTS_IN):
                _check_paint(history)
        _check_paint(history)
        _check_record(history)
    except Exception as error:
        raise AssertionError(f"{error!r}, after:\n{history.script}") from error


def _check_moves(history: History) -> None:
    before, moves = history.now, history.now.moves
    _require(moves and len(set(moves)) == len(moves), "the legal moves are none, or one is listed twice")
    if isinstance(choice := before.question, Choice):
        _require(machine.plain_move(history.cast, before.stop) in choice.moves, "plain tactics are not legal")
    for line in moves:
        history.play(line)
        after = history.now
        _require(after.events, f"{line} says nothing in the log")
        history.undo()
        _require(history.now is before, f"undo does not take back {line}")
        history.play(line)
        same = (history.now.stop, history.now.life) == (after.stop, after.life)
        _require(same, f"{line} gives two different results")
        history.undo()


def _try_gm_line(history: History, rng: Random) -> None:
    system, before = history.cast.system, history.now
    word = rng.choice([word for word, verb in system.verb.items() if verb.gm])
    track = rng.choice((system.life, *system.tracks)).name
    setting = f"{track} {rng.choice(('0', '2', '+1', '-1', '+99'))}" if word == "set" else ""
    try:
        history.play(f"{history.cast.names[rng.choice(before.table.standing)]} {word} {setting}")
    except InputError:
        _require(history.now is before, "a refusal changed the fight")


def _check_moment(now: Snapshot) -> None:
    cast, t = now.cast, now.table
    hash(now.stop)
    for who, sheet in enumerate(cast.sheets):
        _require(0 <= now.life[who] <= cast.most_life[who], "life is out of its limits")
        for track in cast.system.tracks:
            value = track.value(t, who)
            within = not isinstance(value, int) or 0 <= value <= track.limit(sheet)
            _require(within or (track.tally and value >= 0), f"{track.name} is out of its limits: {value}")
    if not isinstance(now.question, Over):
        _require(now.question.who not in t.out, "the fight waits for a fighter who is out")


def _check_paint(history: History) -> None:
    form = FightForm(history.branch())
    _require(form.render() and form.static_html() and form.text(), "the form shows nothing")


def _check_record(history: History) -> None:
    system = history.cast.system
    for event in history.events:
        for rule_id in system.rulebook.ids(event.cites):
            _require(rule_id in system.rulebook, f"the log cites {rule_id}, which is no rule")
    again = History.from_text(system, history.script, my_dice=True)
    state, replayed = ((b.now.stop, b.now.question, b.now.life, b.now.tallies) for b in (history, again))
    _require(state == replayed and again.script == history.script, "the script replays to another fight")
    standing = survivors(history.now)
    for sheet in standing.values():
        read_sheet(system, sheet)
    if len({history.cast.sides[who] for who in history.now.table.standing}) > 1:
        make_cast(system, standing)
