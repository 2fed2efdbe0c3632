"""The contract that every system keeps, for its author's tests: `check_system(MyGame())`."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from math import inf, sqrt
from random import Random

from combatkit import systems
from combatkit.analysis.jobs import finish
from combatkit.analysis.limits import TooBig
from combatkit.analysis.odds import exact_odds, simulated_odds
from combatkit.analysis.tactics.choosing import chooser, moves_at
from combatkit.analysis.tactics.names import SENSIBLE
from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.system import System
from combatkit.engine.history.gm import gm_lines
from combatkit.engine.history.history import History
from combatkit.engine.history.party import survivors_at
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.script.header import make_cast, read_header, read_sheet, split_cell
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm

_GM_LINES_IN = 6
_REWRITES_IN = 25
_PAINTS_IN = 6
# Standard errors. A system that is right fails so seldom that a failure can be believed.
_TOLERANCE = 4.5


def check_system(
    system: str | System,
    headers: Iterable[str] = (),
    *,
    fights: int = 5,
    lines: int = 60,
    played: int = 100,
    seed: int = 0,
) -> None:
    """Play seeded random legal lines from the starter cell and from each header.

    Each is also played out `played` times, and the wins are held against the exact and simulated odds.
    Raises `AssertionError`, with the script so far, at the first promise that the system breaks.
    """
    system = systems.find(system)
    _check_definition(system)
    rng = Random(seed)
    for text in (system.starter, *headers):
        cast = read_header(system, split_cell(text)[0])
        for _ in range(fights):
            _check_play(History(cast, rng.randrange(10**6)), rng, lines)
        if played:
            _check_odds(cast, rng, played)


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
            over = isinstance(history.now.question, Over)
            if not over:
                _check_moves(history)
            if not rng.randrange(_REWRITES_IN):
                _try_rewrite(history, rng)
            elif over or not rng.randrange(_GM_LINES_IN):
                _try_gm_line(history, rng)
            else:
                history.play(rng.choice(history.now.moves))
            _check_snapshot(history.now)
            if over and isinstance(history.now.question, Over) and rng.randrange(2):
                break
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
        # The game's policy alone, since every new cast would need a rehearsal.
        by_policy = moves_at(before, replace(SENSIBLE, plans=()))
        _require(set(by_policy) <= set(choice.moves), "sensible tactics are not legal")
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
    before, names = history.now, sorted(history.cast.names, key=len, reverse=True)
    by_verb: dict[str, list[str]] = {}
    for line in gm_lines(before):
        words = line.removeprefix(next(name for name in names if line.startswith(f"{name} "))).split()
        by_verb.setdefault(" ".join(words[:2]) if words[0] == "set" else words[0], []).append(line)
    line = rng.choice(rng.choice(list(by_verb.values())))
    try:
        history.play(line)
    except InputError:
        _require(history.now is before, "a refusal changed the fight")
        return
    history.undo()
    _require(history.now is before, f"undo does not take back {line}")
    history.redo()


def _try_rewrite(history: History, rng: Random) -> None:
    """Bring in a fighter whom the header did not foresee, or take a line out of the past."""
    before, script, cast = history.now, history.script, history.cast
    try:
        if history.lines and rng.randrange(2):
            history.amend(rng.randint(1, len(history.lines)), "> Something else happened.")
        else:
            history.add(
                {f"Latecomer {len(cast.names)}": rng.choice(cast.sheets).model_copy(update={"count": None})}
            )
    except InputError:
        _require(history.now is before, "a refusal changed the fight")
        return
    history.undo()
    _require(history.script == script, "one undo does not take back a change to the past")
    history.redo()


def _check_odds(cast: Cast, rng: Random, played: int) -> None:
    """The solver, the simulation and the referee must all be playing the same game."""
    start, winners = History(cast, 0).now, []
    for _ in range(played):
        history = History(cast, rng.randrange(10**6))
        history.play_out(chooser(SENSIBLE, history.seed))
        winners.append(history.now.question.winner if isinstance(history.now.question, Over) else None)
    (simulated,) = finish(simulated_odds([start], error=0.03))
    samples: dict[str, tuple[Mapping[str, float], float]] = {
        "real play": ({side: winners.count(side) / played for side in cast.side_names}, played),
        "simulation": (simulated.wins, simulated.fights or inf),
    }
    with suppress(TooBig):
        samples["the exact odds"] = finish(exact_odds([start], SENSIBLE))[0].wins, inf
    for (one, (ours, count)), (other, (theirs, their_count)) in combinations(samples.items(), 2):
        spread = 1 / count + 1 / their_count
        for side in cast.side_names:
            chance = (ours[side] + theirs[side]) / 2
            allowed = _TOLERANCE * (sqrt(chance * (1 - chance) * spread) + spread) + 1e-6
            _require(
                abs(ours[side] - theirs[side]) <= allowed,
                f"{side} wins {ours[side]:.0%} by {one}, but {theirs[side]:.0%} by {other}:\n{cast.header}",
            )


def _check_snapshot(now: Snapshot) -> None:
    cast, t = now.cast, now.table
    hash(now.stop)
    for who, sheet in enumerate(cast.sheets):
        _require(cast.least_life <= now.life[who] <= cast.most_life[who], "life is out of its limits")
        _require(t.bands[who] == cast.band(who, now.life[who]), "a band does not follow from life")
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
    standing = survivors_at(history.now)
    for sheet in standing.values():
        read_sheet(system, sheet)
    if len(history.now.table.sides_fighting) > 1 and history.now.table.sides == history.cast.sides:
        make_cast(system, standing)
