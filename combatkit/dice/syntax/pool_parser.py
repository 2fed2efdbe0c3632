"""Reads the part of a roll that starts at the `d`: the kind of die, then its modifiers."""

from combatkit.dice.limits import MOST_SIDES
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.cursor import Cursor
from combatkit.dice.syntax.notation import die_name, written
from combatkit.errors import InputError
from combatkit.words import quoted

DIE_LETTER = "[dwкд]"

# Spellings that other tools take, but not all in the same sense.
_DISPUTED = {
    r"!(?:[<>=≥≤])": (
        "Dice tools disagree on what this means. To explode on other faces write 2d6e>=5; "
        "to test the total leave a space, as in 2d6! > 4."
    ),
    r"!\d": "To explode on another face, write 2d6e5.",
    r"!(?:!|p)": "Compounding and penetrating dice are not supported. One ! makes dice explode.",
    r"r(?![or])": "Dice tools disagree on r. Write ro to roll again once, or rr until it no longer matches.",
    r"d\d": "Write dl1 to drop the lowest die, or dh1 the highest. To add dice, put + between them.",
}


def read_pool(cursor: Cursor, count: tree.Node) -> tree.Pool:
    faces = _faces(cursor)
    modifiers: list[tree.Modifier] = []
    while modifier := _modifier(cursor, faces):
        modifiers.append(modifier)
    counting = _condition(cursor, faces, "5d10cs>=7") if cursor.take("cs") else None
    if cursor.sees(r"[^\W\d]|!") and not cursor.sees(r"vs\b"):
        raise cursor.refusal(
            "Put cs last, after the other modifiers."
            if counting
            else "Dice can be followed by kh, kl, dh, dl, !, e, ro, rr, mi, ma or cs. To multiply, write *."
        )
    pool = tree.Pool(count, faces, tuple(modifiers), counting)
    _check_ending(pool)
    return pool


def _faces(cursor: Cursor) -> range:
    if cursor.take("%"):
        return range(1, 101)
    if cursor.take("f"):
        return tree.FATE_FACES
    if cursor.sees(r"\(|\s+\d"):
        raise cursor.refusal("Write the number of sides straight after the d, as in 2d6.")
    sides = cursor.number()
    if sides is None:
        return tree.D6_FACES
    if not 1 <= sides <= MOST_SIDES:
        raise InputError(f"A die has from 1 to {MOST_SIDES:,} sides, not {sides:,}. Choose another die.")
    return range(1, sides + 1)


def _modifier(cursor: Cursor, faces: range) -> tree.Modifier | None:
    for spelling, advice in _DISPUTED.items():
        if cursor.sees(spelling):
            raise cursor.refusal(advice)
    if match := cursor.take("k[hl]?|d[hl]"):
        word, count = match[0].lower(), cursor.number()
        return tree.Keep(word[0] == "d", word[-1] != "l", 1 if count is None else count)
    if cursor.take("!"):
        return tree.Explode(tree.Condition("=", faces[-1]))
    if cursor.take("e"):
        return tree.Explode(_condition(cursor, faces, "2d6e6 or 2d6e>=5"))
    if match := cursor.take("r[or]"):
        return tree.Reroll(_condition(cursor, faces, "2d6ro1 or 2d6rr<3"), once=match[0].lower() == "ro")
    if match := cursor.take("(min?)|max?"):
        limit = cursor.number(signed=faces == tree.FATE_FACES)
        if limit is None:
            raise cursor.refusal("Give the floor or the ceiling of each die, as in 2d6mi2 or 2d6ma5.")
        return tree.Clamp(floor=bool(match[1]), limit=limit)
    return None


def _condition(cursor: Cursor, faces: range, example: str) -> tree.Condition:
    sign = cursor.comparison() or "="
    number = cursor.number(signed=faces == tree.FATE_FACES)
    if number is None:
        raise cursor.refusal(f"Say which faces, with a number and no spaces, as in {example}.")
    return tree.Condition(sign, number)


def _check_ending(pool: tree.Pool) -> None:
    if sum(isinstance(modifier, tree.Explode) for modifier in pool.modifiers) > 1:
        raise InputError(f"{quoted(written(pool))} explodes twice. Give one explosion, such as 2d6e>=5.")
    for modifier in pool.modifiers:
        match modifier:
            case tree.Explode(when) | tree.Reroll(when, once=False):
                if when.holds(pool.faces[0]) and when.holds(pool.faces[-1]):
                    verb = "explode" if isinstance(modifier, tree.Explode) else "roll again"
                    raise InputError(
                        f"{quoted(written(pool))} would {verb} for ever, since every face of a "
                        f"{die_name(pool.faces)} matches. Leave a face on which it stops."
                    )
