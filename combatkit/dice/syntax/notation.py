"""A parse tree written back as tidy notation."""

from collections.abc import Iterable

from combatkit.dice.syntax import tree
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import quoted


def written(node: tree.Node) -> str:
    match node:
        case tree.Constant():
            return str(node.value)
        case tree.Variable() | tree.Binding():
            return f"{{{node.name}}}" if node.braced else node.name
        case tree.Pool():
            return (
                f"({written(node.count)})" if node.counts_one_die else written(node.count)
            ) + written_dice(node)
        case tree.Digits():
            return ("" if node.count == tree.Constant(1) else written(node.count)) + "D66" + node.order
        case tree.Selection():
            return selection(node, map(written, node.terms))
        case tree.Call():
            return f"{node.function}({written(node.inner)})"
        case tree.Negated():
            return "-" + written(node.inner)
        case tree.Bracketed():
            return f"({written(node.inner)})"
        case tree.Labelled():
            return f"{written(node.inner)}[{node.label}]"
        case tree.Chain():
            return "".join(map(_signed, ("", *node.signs), node.terms))


def selection(node: tree.Selection, terms: Iterable[str]) -> str:
    """The selection, with these in place of its terms."""
    inner = ", ".join(terms)
    if node.function:
        return f"{node.function}({inner})"
    return f"{{{inner}}}" + ("" if node.keep == tree.Keep(False, True, len(node.terms)) else _keep(node.keep))


def written_expression(expression: tree.Expression) -> str:
    """The whole roll but for its comment."""
    repeats = f"x{expression.repeats} " if expression.repeats > 1 else ""
    test = f" {expression.test.sign} {written(expression.test.target)}" if expression.test else ""
    faces = f" [{','.join(map(str, expression.faces))}]" if expression.faces else ""
    return repeats + written(expression.root) + test + faces


def written_dice(pool: tree.Pool) -> str:
    """A pool without its count, such as `d6kh3`."""
    modifiers = "".join(_modifier(modifier, pool.faces) for modifier in pool.modifiers)
    counting = f"cs{_condition(pool.counting)}" if pool.counting else ""
    # Only 1d66 is a die with 66 faces; 2d66 is two D66.
    mistaken = pool.faces == range(1, 67) and (pool.count != tree.Constant(1) or pool.counts_one_die)
    return ("d(66)" if mistaken else die_name(pool.faces)) + modifiers + counting


def die_name(faces: range) -> str:
    return "dF" if faces == tree.FATE_FACES else f"d{len(faces)}"


def division_by_zero(divisor: tree.Node) -> InputError:
    part = quoted(written(divisor))
    return InputError(
        tr("Cannot divide by zero: {part} can come to 0. Divide by something else.", part=part)
        if tree.has_dice(divisor)
        else tr("Cannot divide by zero: {part} is 0. Divide by something else.", part=part)
    )


def negative_count(dice: tree.Node, count: int) -> InputError:
    return InputError(
        tr(
            "{dice} asks for {count} dice. The number of dice must be 0 or more.",
            dice=quoted(written(dice)),
            count=count,
        )
    )


def _signed(sign: str, term: tree.Node) -> str:
    """The letter of a rounding follows the divisor."""
    return sign[:1].replace(tree.EXACTLY, "/") + written(term) + sign[1:]


def _keep(keep: tree.Keep) -> str:
    return f"{'d' if keep.drops else 'k'}{'h' if keep.highest else 'l'}{keep.count}"


def _modifier(modifier: tree.Modifier, faces: range) -> str:
    match modifier:
        case tree.Keep():
            return _keep(modifier)
        case tree.Explode() if modifier.compounds or modifier.penetrates:
            return "!!" if modifier.compounds else "!p"
        case tree.Explode():
            return "!" if modifier.when == tree.Condition("=", faces[-1]) else f"e{_condition(modifier.when)}"
        case tree.Reroll():
            return ("ro" if modifier.once else "rr") + _condition(modifier.when)
        case tree.Clamp():
            return f"{'mi' if modifier.floor else 'ma'}{_figure(modifier.limit)}"


def _condition(condition: tree.Condition) -> str:
    return f"{condition.sign.lstrip('=')}{_figure(condition.number)}"


def _figure(number: int) -> str:
    return f"({number})" if number < 0 else str(number)
