"""A fighter's rolls as a chat palette, found by playing the rules, so that any game has one."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from combatkit.engine.core import machine
from combatkit.engine.core.cast import Cast
from combatkit.engine.core.events import Notes
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.core.system import System
from combatkit.engine.script.header import read_header, split_cell
from combatkit.engine.sheets.sheet import Sheet
from combatkit.errors import InputError
from combatkit.messages import Text, term, tr

_FOES = 4
_FIGHTS_A_FOE = 12
_STEPS_A_FIGHT = 80
_ALONE = {"count": None, "arrives": None}


def chat_palette(system: System, sheet: Sheet, rules: Mapping[str, Any]) -> Sequence[Text]:
    """Each kind of roll in its plainest form. It has a target if that is mostly the same."""
    if (own := system.palette(sheet)) is not None:
        return own
    seen: dict[str, list[Roll]] = defaultdict(list)
    for cast in sparring_casts(system, sheet, rules):
        for seed in range(_FIGHTS_A_FOE):
            for roll in _rolls(cast, random.Random(seed)):
                title = f"{term(roll.name)} {roll.about}".strip()
                if roll.goal and sheet.field_named(roll.goal[0].key):
                    # It tests one of the sheet's figures. The rest of its target depends on the foe.
                    tested, roll = str(roll.goal[0].label), replace(roll, goal=roll.goal[:1])
                    title += "" if tested in title else f" ({tested})"
                seen[title].append(roll)
    order = {name: place for place, name in enumerate(system.rolls)}
    titles = sorted(seen, key=lambda title: (order.get(seen[title][0].name, len(order)), title))
    return [_line(title, seen[title]) for title in titles]


def sparring_casts(system: System, sheet: Sheet, rules: Mapping[str, Any]) -> list[Cast]:
    """Duels of this fighter, who is the first in each, against those of the game's own whom they can meet."""
    starters = read_header(system, split_cell(system.starter)[0]).sheets
    foes = [*(system.sheet.read(each, system.life.name) for each in system.bundled.values()), *starters]
    casts = []
    for foe in foes:
        with suppress(InputError):
            pair = {
                "A": sheet.model_copy(update=_ALONE | {"side": None}),
                "B": foe.model_copy(update=_ALONE | {"side": None}),
            }
            casts.append(Cast(system, pair, system.house_rules.read(rules)))
    return casts[:_FOES]


def _rolls(cast: Cast, rng: random.Random) -> Iterator[Roll]:
    stop, lives = machine.start(cast), cast.life
    for _ in range(_STEPS_A_FIGHT):
        stop, lives = machine.suffer(cast, stop, lives, Notes())
        question = stop.question
        if isinstance(question, Over):
            return
        if isinstance(question, Choice):
            stop = machine.answer(cast, stop.position, rng.choice(question.moves))
            continue
        assert isinstance(question, Roll)
        if question.who == 0:
            yield question
        thrown = question.dice.throw(rng)
        stop = machine.answer(
            cast, stop.position, question.read(thrown.value, thrown.faces * question.by_faces)
        )


def _line(title: str, rolls: list[Roll]) -> str:
    def frills(roll: Roll) -> tuple[int, ...]:
        return len(roll.terms), len(str(roll.dice)), len(roll.goal)

    least = min(map(frills, rolls))
    rolls = [roll for roll in rolls if frills(roll) == least]
    ((dice, _),) = Counter(map(_thrown, rolls)).most_common(1)
    tests = Counter(_test(roll) for roll in rolls if _thrown(roll) == dice)
    ((test, times),) = tests.most_common(1)
    command = dice.replace("!", "") + (test if 2 * times > tests.total() else "")
    # The dice bot has no sum of exploding dice.
    return (
        tr("{roll} {title} (throw each top face again)", roll=command, title=title)
        if "!" in dice
        else f"{command} {title}"
    )


def _thrown(roll: Roll) -> str:
    modifier = sum(each.value for each in roll.terms)
    return re.sub(r"(?<=\d)d(?=\d)", "D", str(roll.dice)) + (f"{modifier:+d}" if modifier else "")


def _test(roll: Roll) -> str:
    return "" if roll.target is None else f"{'<=' if roll.under else '>='}{roll.target}"
