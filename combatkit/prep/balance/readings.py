"""One fight under several readings of the rules."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.prep.balance import limits
from combatkit.prep.balance.groups import Rules, read_rules
from combatkit.prep.balance.lineups import Lineup
from combatkit.prep.balance.solving import Solver
from combatkit.prep.shapes import shapes_of
from combatkit.words import fold, nearest, quoted, suggest

_UNCHANGED = "as it stands"


class Reading(NamedTuple):
    label: str
    lineup: Lineup
    odds: Odds
    """Before the first roll."""
    history: History | None
    """The script, as far as this reading allows it."""
    refusal: str = ""


class Script(NamedTuple):
    text: str
    first_line: int
    seed: int


def rules_in_words(rules: Mapping[str, object]) -> str:
    def word(value: object) -> str:
        if isinstance(value, Mapping):
            return f"{{{rules_in_words(value)}}}"
        return str(value).lower() if isinstance(value, bool) else str(value)

    return ", ".join(f"{name}: {word(value)}" for name, value in rules.items())


def read_readings(system: System, typed: object) -> dict[str, Rules]:
    """From a rule's name, one set of house rules, a list of them, or a dict of them by label."""
    rules = system.house_rules
    if typed is None or (isinstance(typed, str) and ":" not in typed):
        typed = _every_way(system, typed)
    labelled = isinstance(typed, Mapping) and not any(map(rules.field_named, typed))
    if isinstance(typed, Mapping) and labelled and all(map(_is_a_reading, typed.values())):
        readings = {str(label): read_rules(system, each) for label, each in typed.items()}
    else:
        several = typed if isinstance(typed, list | tuple) else [typed]
        given = [read_rules(system, each) for each in several[: limits.READINGS + 1]]
        readings = {rules_in_words(each) or _UNCHANGED: each for each in given}
    if len(readings) == 1:
        readings = {_UNCHANGED: {}} | readings
    if not 2 <= len(readings) <= limits.READINGS:
        raise InputError(f"Compare from 2 to {limits.READINGS} different readings of the rules.")
    return readings


def compare(
    lineup: Lineup, readings: Mapping[str, Rules], script: Script | None, solver: Solver
) -> list[Reading]:
    cast = lineup.cast
    lineups = [
        Lineup.of(cast.system, cast.entries, cast.rules.plain() | rules, lineup.side)
        for rules in readings.values()
    ]
    compared = []
    for label, each, odds in zip(readings, lineups, solver.solve([e.cast for e in lineups]), strict=True):
        if isinstance(odds, str):
            raise InputError(odds)
        history, refusal = _played(each.cast, script) if script else (None, "")
        compared.append(Reading(label, each, odds, history, refusal))
    return compared


def _is_a_reading(value: object) -> bool:
    return value is None or isinstance(value, Mapping) or (isinstance(value, str) and ":" in value)


def _every_way(system: System, typed: str | None) -> list[Rules]:
    shapes = shapes_of(system.house_rules)
    name = system.house_rules.field_named(typed) or _switch_of(system, typed or "")
    values = (True, False) if shapes[name].kind == "flag" else shapes[name].words
    if not values:
        raise InputError(
            f'Say which {name} to compare with, as in readings="{name}: …", or use ck.sweep. '
            f"It means: {system.house_rules.abouts()[name].text}"
        )
    return [{name: value} for value in values]


def _switch_of(system: System, typed: str) -> str:
    """The one house rule that changes the rule with this id."""
    abouts = system.house_rules.abouts()
    rule = next((rule for rule in system.rulebook if fold(rule.id) == fold(typed)), None)
    switches = list(dict.fromkeys(each.switch for each in rule.statements if each.switch)) if rule else []
    if len(switches) == 1:
        return switches[0]
    if rule:
        fault = f"{rule.id} has several house rules." if switches else f"No house rule changes {rule.id}."
    else:
        fault = f"There is no house rule {quoted(typed)}." if typed else "Name a house rule, with readings=."
    if not abouts or (not rule and nearest(typed, abouts)):
        raise InputError(f"{fault} {suggest(typed, abouts)}")
    meanings = "".join(f"\n  {name}: {abouts[name].text}" for name in switches or abouts)
    raise InputError(f"{fault} Choose one of these:{meanings}")


def _played(cast: Cast, script: Script) -> tuple[History, str]:
    lines = script.text.split("\n")

    def attempt(length: int) -> tuple[History, str]:
        history = History(cast, script.seed)
        try:
            history.play("\n".join(lines[:length]), script.first_line)
        except InputError as refusal:
            return history, str(refusal)
        return history, ""

    history, refusal = attempt(len(lines))
    if refusal:
        refused_from = bisect_left(range(len(lines)), True, key=lambda length: bool(attempt(length)[1]))
        history = attempt(refused_from - 1)[0]
    return history, refusal
