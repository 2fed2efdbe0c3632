"""A result tree as plain arithmetic, such as `6! + 4 + 3 (1 dropped)`."""

from collections.abc import Sequence

from combatkit.dice.rolling.hands import RolledDie
from combatkit.dice.rolling.roller import Attempt, Rolled
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import written, written_expression
from combatkit.words import listed

SYMBOLS = {"+": "+", "-": "−", "*": "×", "/": "/", ">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "="}
MOST_DICE_SHOWN = 100
MOST_ROLLS_SHOWN = 20
_MOST_CHARACTERS_SHOWN = 2_000
_MOST_NAMES_SHOWN = 30


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def roll_text(expression: tree.Expression, attempts: Sequence[Attempt]) -> str:
    lines = [heading(expression)]
    for attempt in attempts[:MOST_ROLLS_SHOWN]:
        line = _equation(attempt.result)
        if expression.test and attempt.target:
            verdict = "pass" if attempt.passed else "fail"
            line += f", needs {SYMBOLS[expression.test.sign]} {_equation(attempt.target)}: {verdict}"
        lines.append(line)
    return "\n  ".join(lines + tally(attempts) + sources(expression))


def heading(expression: tree.Expression) -> str:
    return written_expression(expression) + (f" # {expression.comment}" if expression.comment else "")


def tally(attempts: Sequence[Attempt]) -> list[str]:
    """The closing line of a repeated roll."""
    if len(attempts) == 1:
        return []
    unseen = f"{len(attempts) - MOST_ROLLS_SHOWN:,} more are in .rolls. " * (len(attempts) > MOST_ROLLS_SHOWN)
    if attempts[0].passed is None:
        return [f"{unseen}Together: {figure(sum(attempt.result.value for attempt in attempts))}"]
    return [f"{unseen}Passed: {sum(bool(attempt.passed) for attempt in attempts):,} of {len(attempts):,}"]


def sources(expression: tree.Expression) -> list[str]:
    """What each name stood for, and where that came from."""
    roots = [expression.root, expression.test.target] if expression.test else [expression.root]
    named = {node.name: node for root in roots for node in tree.walk(root) if isinstance(node, tree.Named)}
    return [
        f"{node.name} = {written(node.inner)}" + (f" ({node.source})" if node.source else "")
        for node in list(named.values())[:_MOST_NAMES_SHOWN]
    ]


def _equation(result: Rolled) -> str:
    text, total = working(result), figure(result.value)
    if len(text) > _MOST_CHARACTERS_SHOWN:
        text = text[:_MOST_CHARACTERS_SHOWN] + "…"
    return total if text == total else f"{text} = {total}"


def working(result: Rolled, tight: bool = False) -> str:
    """`tight` says that the operator beside it would misread a bare sum."""
    node = result.node
    match node:
        case tree.Pool():
            text = _pool(node, result.dice)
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
        case tree.Named():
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
        shown.append(f"{figure(sum(pool.score(die.value) for die in rest))} from {len(rest):,} more")
    if pool.counting and kept:
        passes = sum(pool.score(die.value) for die in kept)
        text = f"{passes} {_showing(pool.counting)} among {', '.join(shown)}"
    else:
        text = " + ".join(shown).replace("+ −", "− ") or "0"
    set_aside = {
        "re-rolled": [_die(die) for die in dice if die.rerolled],
        "dropped": [_die(die) for die in dice if not die.kept and not die.rerolled],
    }
    notes = "; ".join(f"{listed(faces)} {fate}" for fate, faces in set_aside.items() if faces)
    return f"{text} ({notes})" if notes else text


def _showing(condition: tree.Condition) -> str:
    return f"showing {SYMBOLS[condition.sign].lstrip('=')}{figure(condition.number)}"


def _die(die: RolledDie) -> str:
    moved = f"→{figure(die.value)}" if die.value != die.face else ""
    return figure(die.face) + moved + "!" * die.exploded
