"""A result tree as plain arithmetic, such as `6! + 4 + 3 (1 dropped)`."""

from collections.abc import Sequence

from combatkit.dice import tree
from combatkit.dice.hands import RolledDie
from combatkit.dice.rolling import Rolled
from combatkit.words import listed

SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "/", ">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "="}
MOST_DICE_SHOWN = 40


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def working(result: Rolled, tight: bool = False) -> str:
    """`tight` says that the operator beside it would misread a bare sum."""
    node = result.node
    match node:
        case tree.Pool():
            text = pool_working(node, result.dice)
            several = node.counting or sum(die.kept for die in result.dice) > 1
            return f"({text})" if tight and several else text
        case tree.Chain():
            product = node.signs[0] in "*/"
            text = working(result.parts[0], product)
            for sign, part in zip(node.signs, result.parts[1:], strict=True):
                text += f" {SYMBOLS[sign]} {working(part, sign != '+')}"
            return text
        case tree.Negated():
            return "−" + working(result.parts[0], tight=True)
        case tree.Group():
            return f"({working(result.parts[0])})"
        case tree.Labelled():
            return f"{working(result.parts[0], tight)} [{node.label}]"
    return figure(result.value)


def pool_working(pool: tree.Pool, dice: Sequence[RolledDie]) -> str:
    kept = [die for die in dice if die.kept]
    shown = [_die(die) for die in kept[:MOST_DICE_SHOWN]]
    if rest := kept[MOST_DICE_SHOWN:]:
        shown.append(f"{figure(sum(pool.score(die.value) for die in rest))} from {len(rest):,} more")
    if pool.counting and kept:
        passes = sum(pool.score(die.value) for die in kept)
        text = f"{passes} {counting_words(pool.counting)} among {', '.join(shown)}"
    else:
        text = " + ".join(shown).replace("+ −", "− ") or "0"
    set_aside = {
        "re-rolled": [_die(die) for die in dice if die.rerolled],
        "dropped": [_die(die) for die in dice if not die.kept and not die.rerolled],
    }
    notes = "; ".join(f"{listed(faces)} {fate}" for fate, faces in set_aside.items() if faces)
    return f"{text} ({notes})" if notes else text


def counting_words(condition: tree.Condition) -> str:
    return f"showing {SYMBOLS[condition.sign].lstrip('=')}{figure(condition.number)}"


def _die(die: RolledDie) -> str:
    moved = f"→{figure(die.value)}" if die.value != die.face else ""
    return figure(die.face) + moved + "!" * die.exploded
