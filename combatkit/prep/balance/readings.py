"""One fight under several readings of the rules."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.prep.balance.groups import Rules, read_rules
from combatkit.prep.balance.lineups import Lineup, Plan
from combatkit.prep.balance.solving import Workers
from combatkit.prep.shapes import shapes_of
from combatkit.words import fold, nearest, quoted, suggest

MOST_READINGS = 8
UNCHANGED = "as it stands"
"""A label in the table, and so the same in every language."""


class RulesReading(NamedTuple):
    label: str
    lineup: Lineup
    odds: Odds
    """Before the first roll."""
    history: History | None
    """The script, as far as this reading allows it."""
    refusal: str = ""


class GivenScript(NamedTuple):
    text: str
    first_line: int
    seed: int


def rules_in_words(rules: Mapping[str, object], name_of: Callable[[str], str] = str) -> str:
    def word(value: object) -> str:
        if isinstance(value, Mapping):
            return f"{{{rules_in_words(value, name_of)}}}"
        return str(value).lower() if isinstance(value, bool) else name_of(str(value))

    return ", ".join(f"{name_of(name)}: {word(value)}" for name, value in rules.items())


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
        given = [read_rules(system, each) for each in several[: MOST_READINGS + 1]]
        readings = {rules_in_words(each) or UNCHANGED: each for each in given}
    if len(readings) == 1:
        readings = {UNCHANGED: {}} | readings
    if not 2 <= len(readings) <= MOST_READINGS:
        raise InputError(tr("Compare from 2 to {most} different readings of the rules.", most=MOST_READINGS))
    return readings


def compare(
    lineup: Lineup, readings: Mapping[str, Rules], script: GivenScript | None, workers: Workers
) -> list[RulesReading]:
    cast = lineup.cast
    lineups = [
        Lineup.of(cast.system, cast.entries, cast.rules.plain() | rules, lineup.side)
        for rules in readings.values()
    ]
    compared = []
    for label, each, odds in zip(
        readings, lineups, workers.solve([Plan((e,)) for e in lineups]), strict=True
    ):
        if isinstance(odds, str):
            raise InputError(odds)
        history, refusal = _played(each, script) if script else (None, "")
        compared.append(RulesReading(label, each, odds, history, refusal))
    return compared


def _is_a_reading(value: object) -> bool:
    return value is None or isinstance(value, Mapping) or (isinstance(value, str) and ":" in value)


def _every_way(system: System, typed: str | None) -> list[Rules]:
    shapes = shapes_of(system.house_rules)
    name = system.house_rules.field_named(typed) or _switch_of(system, typed or "")
    values = (True, False) if shapes[name].kind == "flag" else shapes[name].words
    if not values:
        raise InputError(
            tr(
                'Say which {rule} to compare with, as in readings="{rule}: …", or use ck.sweep. '
                "It means: {meaning}",
                rule=term(name),
                meaning=system.house_rules.abouts()[name].text,
            )
        )
    return [{name: value} for value in values]


def _switch_of(system: System, typed: str) -> str:
    """The one house rule that changes the rule with this id."""
    abouts = system.house_rules.abouts()
    rule = next((rule for rule in system.rulebook if fold(rule.id) == fold(typed)), None)
    switches = list(dict.fromkeys(each.switch for each in rule.statements if each.switch)) if rule else []
    if len(switches) == 1:
        return switches[0]
    if rule and switches:
        fault = tr("{rule} has several house rules.", rule=rule.id)
    elif rule:
        fault = tr("No house rule changes {rule}.", rule=rule.id)
    elif typed:
        fault = tr("There is no house rule {typed}.", typed=quoted(typed))
    else:
        fault = tr("Name a house rule, with readings=.")
    names = list(map(term, abouts))
    if not abouts or (not rule and nearest(typed, names)):
        raise InputError(f"{fault} {suggest(typed, names)}")
    meanings = "".join(f"\n  {term(name)}: {abouts[name].text}" for name in switches or abouts)
    raise InputError(f"{fault} {tr('Choose one of these:')}{meanings}")


def _played(lineup: Lineup, script: GivenScript) -> tuple[History, str]:
    lines = script.text.split("\n")

    def attempt(length: int) -> tuple[History, str]:
        history = lineup.begin(script.seed)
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
