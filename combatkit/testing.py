"""The contract that every system keeps, for its author's tests: `check_system(MyGame())`."""

from collections.abc import Iterable
from random import Random

from combatkit import systems
from combatkit.engine import machine
from combatkit.engine.bout import Bout
from combatkit.engine.header import make_cast, read_header, read_sheet, split_cell
from combatkit.engine.moments import Moment
from combatkit.engine.records import survivors
from combatkit.engine.steps import Choice, Over
from combatkit.engine.system import System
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
            _check_play(Bout(cast, rng.randrange(10**6)), rng, lines)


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
    Bout.from_text(system, system.starter, seed=0)


def _check_play(bout: Bout, rng: Random, lines: int) -> None:
    try:
        for _ in range(lines):
            if isinstance(bout.now.question, Over):
                break
            _check_moves(bout)
            if rng.randrange(_GM_LINES_IN):
                bout.play(rng.choice(bout.now.moves))
            else:
                _try_gm_line(bout, rng)
            _check_moment(bout.now)
            if not rng.randrange(_PAINTS_IN):
                _check_paint(bout)
        _check_paint(bout)
        _check_record(bout)
    except Exception as error:
        raise AssertionError(f"{error!r}, after:\n{bout.script}") from error


def _check_moves(bout: Bout) -> None:
    before, moves = bout.now, bout.now.moves
    _require(moves and len(set(moves)) == len(moves), "the legal moves are none, or one is listed twice")
    if isinstance(choice := before.question, Choice):
        _require(machine.plain_move(bout.cast, before.stop) in choice.moves, "plain tactics are not legal")
    for line in moves:
        bout.play(line)
        after = bout.now
        _require(after.events, f"{line} says nothing in the log")
        bout.undo()
        _require(bout.now is before, f"undo does not take back {line}")
        bout.play(line)
        same = (bout.now.stop, bout.now.life) == (after.stop, after.life)
        _require(same, f"{line} gives two different results")
        bout.undo()


def _try_gm_line(bout: Bout, rng: Random) -> None:
    system, before = bout.cast.system, bout.now
    word = rng.choice([word for word, verb in system.verb.items() if verb.gm])
    track = rng.choice((system.life, *system.tracks)).name
    setting = f"{track} {rng.choice(('0', '2', '+1', '-1', '+99'))}" if word == "set" else ""
    try:
        bout.play(f"{bout.cast.names[rng.choice(before.table.standing)]} {word} {setting}")
    except InputError:
        _require(bout.now is before, "a refusal changed the fight")


def _check_moment(now: Moment) -> None:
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


def _check_paint(bout: Bout) -> None:
    form = FightForm(bout.branch())
    _require(form.render() and form.static_html() and form.text(), "the form shows nothing")


def _check_record(bout: Bout) -> None:
    system = bout.cast.system
    for event in bout.events:
        for rule_id in system.rulebook.ids(event.cites):
            _require(rule_id in system.rulebook, f"the log cites {rule_id}, which is no rule")
    again = Bout.from_text(system, bout.script, my_dice=True)
    state, replayed = ((b.now.stop, b.now.question, b.now.life, b.now.tallies) for b in (bout, again))
    _require(state == replayed and again.script == bout.script, "the script replays to another fight")
    standing = survivors(bout.now)
    for sheet in standing.values():
        read_sheet(system, sheet)
    if len({bout.cast.sides[who] for who in bout.now.table.standing}) > 1:
        make_cast(system, standing)
