"""The prompt for a roll, and reading the dice that were typed."""

import re

from combatkit.engine.core.rolls import Roll, outcome_chances
from combatkit.engine.history.actions import roll_title
from combatkit.engine.history.snapshots import Snapshot
from combatkit.errors import InputError
from combatkit.forms.fight.offers import roll_terms
from combatkit.messages import tr, tr_in
from combatkit.view.markup import Child, h
from combatkit.view.parts import button, die, outcome_bar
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
        placeholder=tr("e.g. {example}", example=example),
        aria_label=tr("Your own dice"),
        data_clear=True,
        data_autofocus=my_dice,
    )
    blank_dice = [die(side) for side in sides[:_MOST_DICE_DRAWN]]
    return (
        h("div.ck-prompt", roll_title(now.cast, roll), data_side=now.colour(roll.who)),
        h("div.ck-awaited", h("span", blank_dice), h("span", roll_terms(roll))),
        outcome_bar(chances, named=True) if chances else None,
        h(
            "form.ck-dice-entry",
            None if my_dice else button(tr_in("verb", "Roll"), "roll", kind="primary", data_autofocus=True),
            box,
            button(tr("Use my dice")),
            data_do="dice",
        ),
    )


def dice_in_brackets(typed: str) -> str:
    dice = fold(typed).strip("[]【】 ")
    if not re.fullmatch(r"=? ?-?[0-9][0-9 ,、-]*", dice):
        start = tr("{text} is not dice.", text=quoted(typed)) + " " if dice else ""
        raise InputError(
            start + tr("Type the faces (4, 4), their sum (8), or the total after modifiers (=10).")
        )
    return f"[{dice}]"
