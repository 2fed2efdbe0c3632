"""Dice entry and the GM's tools. Each turns what was clicked or typed into a script line."""

import re
from collections.abc import Mapping

from combatkit.engine.core.rolls import Roll, outcome_chances
from combatkit.engine.core.steps import Choice
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.forms.fight.offers import roll_terms
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import (
    button,
    die,
    number_field,
    outcome_bar,
    row,
    select_field,
    text_field,
    toggle_field,
)
from combatkit.view.screen import Fields
from combatkit.words import fold, quoted

_MOST_DICE_DRAWN = 6


def dice_entry(now: Snapshot, roll: Roll, my_dice: bool) -> Child:
    sides, chances = roll.dice.sides, outcome_chances(roll)
    example = ", ".join(str(side // 2 + 1) for side in sides[:_MOST_DICE_DRAWN])
    box = h(
        "input.ck-input",
        name="dice",
        type="text",
        autocomplete="off",
        placeholder=f"e.g. {example}",
        aria_label="Your own dice",
        data_clear=True,
        data_autofocus=my_dice,
    )
    blank_dice = [die(side) for side in sides[:_MOST_DICE_DRAWN]]
    return (
        h("div.ck-prompt", roll_title(now.cast, roll), data_side=now.cast.colour(roll.who)),
        h("div.ck-awaited", h("span", blank_dice), h("span", roll_terms(roll))),
        outcome_bar(chances, named=True) if chances else None,
        h(
            "form.ck-dice-entry",
            None if my_dice else button("Roll", "roll", kind="primary", data_autofocus=True),
            box,
            button("Use my dice"),
            data_do="dice",
        ),
    )


def dice_in_brackets(typed: str) -> str:
    dice = fold(typed).strip("[]【】 ")
    if not re.fullmatch(r"=? ?-?[0-9][0-9 ,、-]*", dice):
        start = f"{quoted(typed)} is not dice. " if dice else ""
        raise InputError(f"{start}Type the faces (4, 4), their sum (8), or the total after modifiers (=10).")
    return f"[{dice}]"


def gm_tools(now: Snapshot, modifier: int, grants: Mapping[str, int]) -> Html:
    system, standing = now.cast.system, now.table.standing
    fighters = select_field("Fighter", "who", {who: now.cast.names[who] for who in standing}, standing[0])
    tracks = select_field("Track", "track", [track.name for track in (system.life, *system.tracks)], None)
    verbs = [
        button(word.capitalize(), "gm", word)
        for word, verb in system.verb.items()
        if verb.gm and word != "set"
    ]
    amount = text_field("To", "amount", placeholder="2, +1, -1")
    line = text_field("Any script line, or > narration", "line", data_clear=True)
    return h(
        "details.ck-gm",
        h("summary", "GM tools"),
        h(
            "div.ck-stack",
            row(_for_this_roll(now, modifier, grants)),
            h("form.ck-row", fighters, tracks, amount, button("Set"), verbs, data_do="gm", data_value="set"),
            h("form.ck-row", line, button("Play line"), data_do="line"),
        ),
        data_key="gm",
    )


def gm_line(now: Snapshot, word: str, fields: Fields) -> str:
    names = {str(who): name for who, name in enumerate(now.cast.names)}
    if fields.get("who") not in names:
        raise InputError("Choose a fighter first.")
    setting = f" {fields.get('track', '')} {fields.get('amount', '')}" if word == "set" else ""
    return " ".join(f"{names[fields['who']]} {word}{setting}".split())


def _for_this_roll(now: Snapshot, modifier: int, grants: Mapping[str, int]) -> Child:
    question = now.question
    if not isinstance(question, Choice):
        return number_field("Plus or minus on this roll", "modifier", modifier, -99, 99, do="modifier")
    offered = dict.fromkeys(g for move in question.moves for g in now.cast.system.verb[move.word].grants)
    return [
        number_field(grant.word.capitalize(), grant.word, grants.get(grant.word), 0, None, do="grant")
        if grant.numbered
        else toggle_field(grant.word.capitalize(), grant.word, grant.word in grants, do="grant")
        for grant in offered
    ]
