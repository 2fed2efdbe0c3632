"""A roll in plain text, and the wording that its other displays share."""

from collections.abc import Sequence

from combatkit.dice.rolling.results import RollResult
from combatkit.dice.rolling.roller import Rolled, SingleRoll
from combatkit.dice.rolling.working import SYMBOLS, figure, working
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import written, written_expression
from combatkit.messages import msg_in, tr

MOST_ROLLS_SHOWN = 20
VERDICTS = {
    "critical": msg_in("dice", "critical"),
    "success": msg_in("dice", "pass"),
    "failure": msg_in("dice", "fail"),
    "fumble": msg_in("dice", "fumble"),
}
_MOST_CHARACTERS_SHOWN = 2_000
_MOST_NAMES_SHOWN = 30


def roll_text(result: RollResult) -> str:
    expression = result.expression
    lines = [heading(expression)]
    for each in result.singles[:MOST_ROLLS_SHOWN]:
        line = _equation(each.result)
        if expression.test and each.target and each.outcome:
            line = tr(
                "{sum}, needs {sign} {target}: {verdict}",
                sum=line,
                sign=SYMBOLS[expression.test.sign],
                target=_equation(each.target),
                verdict=VERDICTS[each.outcome],
            )
        lines.append(line)
    return "\n  ".join(lines + tally(result.singles) + naturals(expression) + sources(expression))


def heading(expression: tree.Expression) -> str:
    command = f"{expression.command} → " if expression.command else ""
    return (
        command + written_expression(expression) + (f" # {expression.comment}" if expression.comment else "")
    )


def tally(rolls: Sequence[SingleRoll]) -> list[str]:
    """The closing lines of a repeated roll."""
    if len(rolls) == 1:
        return []
    unseen = len(rolls) - MOST_ROLLS_SHOWN
    lines = [tr("{count:,} more are in .rolls.", count=unseen)] if unseen > 0 else []
    if rolls[0].passed is None:
        return [*lines, tr("Together: {total}", total=figure(sum(each.result.value for each in rolls)))]
    passes = sum(bool(each.passed) for each in rolls)
    return [*lines, tr("Passed: {passes:,} of {rolls:,}", passes=passes, rolls=len(rolls))]


def naturals(expression: tree.Expression) -> list[str]:
    """How a command judges the bare dice."""
    if not (expression.test and (rule := expression.test.naturals)):
        return []
    return [
        tr(
            "Before any modifier, dice of {fumble} or less are a fumble, and {critical} is a critical.",
            fumble=rule.fumble,
            critical=rule.critical,
        )
    ]


def sources(expression: tree.Expression) -> list[str]:
    """What each name stood for, and where that came from."""
    roots = [expression.root, expression.test.target] if expression.test else [expression.root]
    nodes = (node for root in roots for node in tree.descendants(root))
    named = {node.name: node for node in nodes if isinstance(node, tree.Binding)}
    return [
        f"{node.name} = {written(node.inner)}" + (f" ({node.source})" if node.source else "")
        for node in list(named.values())[:_MOST_NAMES_SHOWN]
    ]


def _equation(result: Rolled) -> str:
    text, total = working(result), figure(result.value)
    if len(text) > _MOST_CHARACTERS_SHOWN:
        text = text[:_MOST_CHARACTERS_SHOWN] + "…"
    return total if text == total else f"{text} = {total}"
