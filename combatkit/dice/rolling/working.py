"""A result tree as plain arithmetic, such as `6! + 4 + 3 (1 dropped)`."""

from collections.abc import Sequence

from combatkit.dice.rolling.hands import RolledDie
from combatkit.dice.rolling.roller import Rolled, readings
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import selection
from combatkit.messages import tr
from combatkit.words import listed

SYMBOLS = {
    **{sign: sign for sign in (*tree.ARITHMETIC, *tree.COMPARISONS)},
    **dict.fromkeys(tree.DIVISIONS, "/"),
    "-": "−",
    "*": "×",
    ">=": "≥",
    "<=": "≤",
    "<>": "≠",
}
MOST_DICE_SHOWN = 100


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def rounding(sign: str) -> str:
    """What follows a division that does not round down."""
    return tr("rounded up") if sign == "/U" else tr("rounded to the nearest") if sign == "/R" else ""


def working(result: Rolled, tight: bool = False) -> str:
    """`tight` says that the operator beside it would misread a bare sum."""
    node = result.node
    match node:
        case tree.Pool():
            text = _pool(node, result.dice)
            several = node.counting or sum(die.kept for die in result.dice) > 1
            return f"({text})" if tight and several else text
        case tree.Chain():
            product = node.signs[0] not in "+-"
            text = working(result.parts[0], product)
            for sign, part in zip(node.signs, result.parts[1:], strict=True):
                text += f" {SYMBOLS[sign]} {working(part, sign != '+')}"
                text += f" ({rounding(sign)})" if rounding(sign) else ""
            return text
        case tree.Digits():
            values = readings(node, result.dice)
            text = " + ".join(map(str, values[:MOST_DICE_SHOWN])) + " + …" * (len(values) > MOST_DICE_SHOWN)
            return f"({text})" if tight and len(values) > 1 else text or "0"
        case tree.Selection():
            return selection(node, map(working, result.parts))
        case tree.Call():
            return f"{node.function}({working(result.parts[0])})"
        case tree.Negated():
            return "−" + working(result.parts[0], tight=True)
        case tree.Bracketed():
            return f"({working(result.parts[0])})"
        case tree.Binding():
            inner = working(result.parts[0], tight=True)
            return (
                f"({inner}) [{node.name}]" if isinstance(node.inner, tree.Chain) else f"{inner} [{node.name}]"
            )
        case tree.Labelled():
            return f"{working(result.parts[0], tight)} [{node.label}]"
    return figure(result.value)


def _pool(pool: tree.Pool, dice: Sequence[RolledDie]) -> str:
    kept = [die for die in dice if die.kept]
    shown = [_die(die) for die in kept[:MOST_DICE_SHOWN]]
    if rest := kept[MOST_DICE_SHOWN:]:
        total = figure(sum(pool.score(die.value) for die in rest))
        shown.append(tr("{total} from {count:,} more", total=total, count=len(rest)))
    if pool.counting and kept:
        text = tr(
            "{count} showing {faces} among {dice}",
            count=sum(pool.score(die.value) for die in kept),
            faces=SYMBOLS[pool.counting.sign].lstrip("=") + figure(pool.counting.number),
            dice=", ".join(shown),
        )
    else:
        text = " + ".join(shown).replace("+ −", "− ") or "0"
    notes = []
    if rerolled := [_die(die) for die in dice if die.rerolled]:
        notes.append(tr("{faces} re-rolled", faces=listed(rerolled)))
    if dropped := [_die(die) for die in dice if not die.kept and not die.rerolled]:
        notes.append(tr("{faces} dropped", faces=listed(dropped)))
    return f"{text} ({'; '.join(notes)})" if notes else text


def moved(die: RolledDie) -> str:
    """What a die counts for, where that is not what it and its extra dice show."""
    shows = die.face + sum(extra.face for extra in die.extras)
    return f"→{figure(die.value)}" if die.value != shows else ""


def _die(die: RolledDie) -> str:
    if die.extras:
        faces = [figure(each.face) + "!" * each.exploded for each in (die, *die.extras)]
        return f"({' + '.join(faces)}){moved(die)}"
    return figure(die.face) + moved(die) + "!" * die.exploded
