"""What Tab offers in the body of a `%%fight` cell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import combatkit as ck
from combatkit import systems
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.engine.script.header import Sheets, read_header, split_cell
from combatkit.errors import InputError
from combatkit.notebook.continuations import continuations
from combatkit.notebook.options import FIGHT_SWITCHES, FIGHT_VALUES, roster_of, seed_of, split_options
from combatkit.words import fold

_STEPS_AHEAD = 20


def in_fight(magic_line: str, body: str, line: str, variables: dict[str, Any]) -> tuple[str, list[str]]:
    name, options = split_options(magic_line, FIGHT_VALUES, FIGHT_SWITCHES, variables)
    system, source = systems.find(name), roster_of(options, variables)
    roster = None if source is None else ck.roster(source, system)
    header, script = split_cell(body)
    if header == body:
        return _in_header(system, roster or {}, line)
    history = History(read_header(system, header, roster), seed_of(options) or 0)
    fragment, legal = continuations(line, _legal_lines(history, script))
    if not legal:
        return continuations(line, _any_lines(history.cast, line))
    return fragment, legal + ([] if " " in line.lstrip() else continuations(line, history.cast.names)[1])


def _in_header(system: System, roster: Sheets, line: str) -> tuple[str, list[str]]:
    typed = re.split(r"[:{,\[]", line)[-1].lstrip(" -")
    sheets = [*roster, *system.bundled]
    if re.fullmatch(r"\S[^:{]*:\s*[^:{]*|.*\bfrom:\s*[^:,]*", line):
        return continuations(typed, sheets)
    if re.fullmatch(r".*:[^:{,]*", line):
        bundled = (system.sheet.read(sheet) for sheet in system.bundled.values())
        return continuations(typed, [thing for sheet in bundled for thing in system.things(sheet)])
    record = system.house_rules if line.startswith("rules") else system.sheet
    return continuations(typed, record.abouts() if line[:1].isspace() or "{" in line else [*roster, "rules"])


def _legal_lines(history: History, script: str) -> Iterator[str]:
    """The moves now, and those that a script may reach by leaving out a roll or an optional move."""
    with suppress(InputError):
        history.play(script)
        for _ in range(_STEPS_AHEAD):
            question, moves = history.now.question, history.now.moves
            yield from moves
            if isinstance(question, Over) or (isinstance(question, Choice) and not question.optional):
                return
            history.play(
                f"{history.cast.names[question.who]} pass" if isinstance(question, Choice) else moves[0]
            )


def _any_lines(cast: Cast, typed: str) -> Iterator[str]:
    """Lines of the right shape, one word or name further than what is typed."""
    system, typed = cast.system, f"{fold(typed)} " if typed[-1:].isspace() else fold(typed)
    started = [who for who, name in enumerate(cast.names) if typed.startswith(f"{fold(name)} ")]
    yield from cast.names
    for who in started:
        name = cast.names[who]
        yield from (f"{name} {word}" for word in (*system.verb, *system.rolls))
        for word, verb in system.verb.items():
            if typed.startswith(fold(f"{name} {word}") + " "):
                topics = (
                    [track.name for track in (system.life, *system.tracks)] if word == "set" else verb.topics
                )
                objects = [*topics, *(cast.names if verb.target != "none" else ()), ""]
                yield from (f"{name} {word} {each}" for each in objects)
                things = system.things(cast.sheets[who]) if verb.thing else {}
                for start in (" ".join(f"{name} {word} {each}".split()) for each in objects):
                    if typed.startswith(fold(start) + " "):
                        yield from (f"{start} with {thing}" for thing in things)
