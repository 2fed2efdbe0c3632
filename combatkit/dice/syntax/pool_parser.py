"""Reads the part of a roll that starts at the `d`: the kind of die, then its modifiers."""

from collections.abc import Callable
from typing import TypeAlias

from combatkit.dice.roll_limits import MOST_SIDES
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.cursor import Cursor
from combatkit.dice.syntax.notation import die_name, written, written_dice
from combatkit.errors import InputError
from combatkit.messages import msg, tr
from combatkit.words import quoted

DIE_LETTER = "[dwкд]"

Figure: TypeAlias = Callable[[bool], int | None]
"""Reads a number, or one that is worked out in brackets. The argument says whether it may have a sign."""

# Spellings that other tools take, but not all in the same sense.
_DISPUTED = {
    r"![!p]?[<>=≥≤]": msg(
        "Dice tools disagree on what this means. To explode on other faces write 2d6e>=5; "
        "to test the total leave a space, as in 2d6! > 4."
    ),
    r"![!p]?\d": msg("To explode on another face, write 2d6e5."),
    r"r(?![or])": msg(
        "Dice tools disagree on r. Write ro to roll again once, or rr until it no longer matches."
    ),
    r"x": msg("Dice tools disagree on x. To multiply, write *. To make dice explode, write !."),
    r"d\d": msg("Write dl1 to drop the lowest die, or dh1 the highest. To add dice, put + between them."),
    r"adv|dis": msg("For advantage write 2d20kh1, and for disadvantage 2d20kl1."),
}


def read_pool(cursor: Cursor, count: tree.Node, figure: Figure) -> tree.Pool:
    faces = read_faces(cursor, figure)
    modifiers: list[tree.Modifier] = []
    while modifier := _modifier(cursor, faces, figure):
        modifiers.append(modifier)
    counting = _condition(cursor, faces, figure, "5d10cs>=7", counts=True) if cursor.take("cs") else None
    pool = tree.Pool(count, faces, tuple(modifiers), counting)
    if pool.counts_one_die:
        cause = tr(
            "Dice tools disagree on cs for a single die: some mark a critical, and some count. "
            "For the die's own value write {plain}; to count it as 1 or 0 write {counted}.",
            plain=written(tree.Pool(count, faces, pool.modifiers)),
            counted=f"({written(count)}){written_dice(pool)}",
        )
        raise InputError(cause)
    if cursor.sees(r"[^\W\d]|!") and not cursor.sees(r"vs\b"):
        raise cursor.refusal(
            tr("Put cs last, after the other modifiers.")
            if counting
            else tr(
                "Dice can be followed by kh, kl, dh, dl, !, !!, !p, e, ro, rr, mi, ma or cs. "
                "Put a space before a comment."
            )
        )
    _check_ending(pool)
    return pool


def read_faces(cursor: Cursor, figure: Figure) -> range:
    if cursor.take("%"):
        return range(1, 101)
    if cursor.take("f"):
        return tree.FATE_FACES
    if cursor.sees(r"\s+\d"):
        raise cursor.refusal(tr("Write the number of sides straight after the d, as in 2d6."))
    sides = figure(False)
    if sides is None:
        return tree.D6_FACES
    if not 1 <= sides <= MOST_SIDES:
        raise InputError(
            tr(
                "A die has from 1 to {most:,} sides, not {sides:,}. Choose another die.",
                most=MOST_SIDES,
                sides=sides,
            )
        )
    return range(1, sides + 1)


def read_keep(cursor: Cursor, figure: Figure) -> tree.Keep | None:
    if not (match := cursor.take("k[hl]?|d[hl]")):
        return None
    word, count = match[0].lower(), figure(False)
    if count is not None and count < 0:
        raise InputError(
            tr("The number of dice to keep or drop must be 0 or more, not {count}.", count=count)
        )
    return tree.Keep(word[0] == "d", word[-1] != "l", 1 if count is None else count)


def _modifier(cursor: Cursor, faces: range, figure: Figure) -> tree.Modifier | None:
    for spelling, advice in _DISPUTED.items():
        if cursor.sees(spelling):
            raise cursor.refusal(advice)
    if keep := read_keep(cursor, figure):
        return keep
    if match := cursor.take("![!p]?"):
        return tree.Explode(tree.Condition("=", faces[-1]), match[0] == "!!", match[0].lower() == "!p")
    if cursor.take("e"):
        return tree.Explode(_condition(cursor, faces, figure, "2d6e>=5"))
    if match := cursor.take("r[or]"):
        return tree.Reroll(_condition(cursor, faces, figure, "2d6ro1"), once=match[0].lower() == "ro")
    if match := cursor.take("(min?)|max?"):
        limit = figure(faces == tree.FATE_FACES)
        if limit is not None:
            return tree.Clamp(floor=bool(match[1]), limit=limit)
        if len(match[0]) == len("max"):
            return tree.Keep(drops=False, highest=not match[1], count=1)
        raise cursor.refusal(tr("Give the floor or the ceiling of each die, as in 2d6mi2 or 2d6ma5."))
    return None


def _condition(
    cursor: Cursor, faces: range, figure: Figure, example: str, counts: bool = False
) -> tree.Condition:
    sign = cursor.comparison() or "="
    number = figure(faces == tree.FATE_FACES)
    if number is None or (sign == "<>" and not counts):
        raise cursor.refusal(
            tr("Say which faces, with a number and no spaces, as in {example}.", example=example)
        )
    return tree.Condition(sign, number)


def _check_ending(pool: tree.Pool) -> None:
    dice, die = quoted(written(pool)), die_name(pool.faces)
    if sum(isinstance(modifier, tree.Explode) for modifier in pool.modifiers) > 1:
        raise InputError(tr("{dice} explodes twice. Give one explosion, such as 2d6e>=5.", dice=dice))
    for modifier in pool.modifiers:
        match modifier:
            case tree.Explode(when) if when.holds(pool.faces[0]) and when.holds(pool.faces[-1]):
                cause = msg(
                    "{dice} would explode for ever, since every face of a {die} matches. "
                    "Leave a face on which it stops.",
                    dice=dice,
                    die=die,
                )
            case tree.Reroll(when, once=False) if when.holds(pool.faces[0]) and when.holds(pool.faces[-1]):
                cause = msg(
                    "{dice} would roll again for ever, since every face of a {die} matches. "
                    "Leave a face on which it stops.",
                    dice=dice,
                    die=die,
                )
            case _:
                continue
        raise InputError(str(cause))
