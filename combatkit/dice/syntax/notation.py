"""A parse tree written back as tidy notation."""

from combatkit.dice.syntax import tree
from combatkit.errors import InputError
from combatkit.words import quoted


def written(node: tree.Node) -> str:
    match node:
        case tree.Number():
            return str(node.value)
        case tree.Name() | tree.Named():
            return node.name
        case tree.Pool():
            return written(node.count) + written_dice(node)
        case tree.Digits():
            return "D66"
        case tree.Negated():
            return "-" + written(node.inner)
        case tree.Group():
            return f"({written(node.inner)})"
        case tree.Labelled():
            return f"{written(node.inner)}[{node.label}]"
        case tree.Chain():
            return "".join(
                sign + written(term) for sign, term in zip(("", *node.signs), node.terms, strict=True)
            )


def written_expression(expression: tree.Expression) -> str:
    """The whole roll but for its comment."""
    repeats = f"x{expression.repeats} " if expression.repeats > 1 else ""
    test = f" {expression.test.sign} {written(expression.test.target)}" if expression.test else ""
    return repeats + written(expression.root) + test


def written_dice(pool: tree.Pool) -> str:
    """A pool without its count, such as `d6kh3`."""
    modifiers = "".join(_modifier(modifier, pool.faces) for modifier in pool.modifiers)
    counting = f"cs{_condition(pool.counting)}" if pool.counting else ""
    return die_name(pool.faces) + modifiers + counting


def die_name(faces: range) -> str:
    return "dF" if faces == tree.FATE_FACES else f"d{len(faces)}"


def division_by_zero(divisor: tree.Node) -> InputError:
    verb = "can come to" if tree.has_dice(divisor) else "is"
    return InputError(
        f"Cannot divide by zero: {quoted(written(divisor))} {verb} 0. Divide by something else."
    )


def negative_count(pool: tree.Pool, count: int) -> InputError:
    return InputError(f"{quoted(written(pool))} asks for {count} dice. The number of dice must be 0 or more.")


def _modifier(modifier: tree.Modifier, faces: range) -> str:
    match modifier:
        case tree.Keep():
            return f"{'d' if modifier.drops else 'k'}{'h' if modifier.highest else 'l'}{modifier.count}"
        case tree.Explode():
            return "!" if modifier.when == tree.Condition("=", faces[-1]) else f"e{_condition(modifier.when)}"
        case tree.Reroll():
            return ("ro" if modifier.once else "rr") + _condition(modifier.when)
        case tree.Clamp():
            return f"{'mi' if modifier.floor else 'ma'}{modifier.limit}"


def _condition(condition: tree.Condition) -> str:
    return f"{condition.sign.lstrip('=')}{condition.number}"
