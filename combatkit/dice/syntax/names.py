"""Puts what each name stands for into a parse tree."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import TypeAlias

from combatkit.dice.limits import MOST_NESTING, MOST_TERMS, too_deep, too_many_terms, within_digits
from combatkit.dice.rolling.hands import whole_number
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.parser import parse
from combatkit.errors import InputError
from combatkit.words import nearest, quoted

Names: TypeAlias = Mapping[str, object]

_UNSET = object()


@dataclass(frozen=True)
class Sourced:
    """A name's value, with a phrase for the display that says where it came from."""

    value: object
    source: str


def bound(expression: tree.Expression, names: Names | None) -> tree.Expression:
    """The expression with every name looked up, and its size checked."""
    if names is not None and not isinstance(names, Mapping):
        raise InputError('Give the names as a dictionary, such as {"charge": 2}.')
    if not expression.has_names and expression.repeats == 1:
        return expression
    return _Binder({} if names is None else names).expression(expression)


class _Binder:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.open_names: list[str] = []
        self.depth = 0
        self.terms = 0

    def expression(self, expression: tree.Expression) -> tree.Expression:
        if isinstance(expression.root, tree.Name):
            expression = self._whole_roll(expression.root.name, expression)
        else:
            expression = replace(expression, root=self._node(expression.root), test=self._test(expression))
        if self.terms * expression.repeats > MOST_TERMS:
            raise too_many_terms()
        return expression

    def _test(self, expression: tree.Expression) -> tree.Test | None:
        return expression.test and tree.Test(expression.test.sign, self._node(expression.test.target))

    def _whole_roll(self, name: str, outer: tree.Expression) -> tree.Expression:
        """A name that stands alone may bring its own comparison and repeats."""
        named, inner = self._named(name)
        if (inner.test and outer.test) or min(inner.repeats, outer.repeats) > 1:
            raise _not_a_term(name)
        repeats = max(inner.repeats, outer.repeats)
        test = inner.test or self._test(outer)
        return tree.Expression(named, test, repeats, outer.comment or inner.comment, has_names=True)

    def _node(self, node: tree.Node) -> tree.Node:
        self.terms += not isinstance(node, tree.Chain)
        if self.terms > MOST_TERMS:
            raise too_many_terms()
        if isinstance(node, tree.Name):
            named, inner = self._named(node.name)
            if inner.test or inner.repeats > 1:
                raise _not_a_term(node.name)
            return named
        nests = isinstance(node, tree.Group | tree.Negated)
        self.depth += nests
        self._check_depth()
        node = tree.with_children(node, self._node)
        self.depth -= nests
        return node

    def _check_depth(self) -> None:
        if self.depth + len(self.open_names) > MOST_NESTING:
            raise too_deep()

    def _named(self, name: str) -> tuple[tree.Named, tree.Expression]:
        if name in self.open_names:
            circle = " → ".join([*self.open_names[self.open_names.index(name) :], name])
            raise InputError(f"{name} refers to itself ({circle}). Give it a number or dice instead.")
        value, source = self.names.get(name, _UNSET), ""
        if isinstance(value, Sourced):
            source, value = value.source, value.value
        if isinstance(value, RollResult):
            value, source = value.total, ", ".join(filter(None, ["an earlier roll", source]))
        if isinstance(value, str):
            self.open_names.append(name)
            self._check_depth()
            inner = self.expression(_parsed(name, value))
            self.open_names.pop()
        else:
            inner = tree.Expression(tree.Number(self._number(name, value)))
        return tree.Named(name, source, inner.root), inner

    def _number(self, name: str, value: object) -> int:
        if value is _UNSET:
            raise self._unknown(name)
        if (number := whole_number(value)) is not None:
            return within_digits(number)
        plain = value is None or isinstance(value, bool | float)
        what = (
            str(value)
            if plain
            else "not whole"
            if isinstance(value, Real)
            else f"of type {type(value).__name__}"
        )
        raise InputError(
            f"{name} is {what}, so it cannot be rolled. "
            'Set it to a whole number, a roll, or dice such as "1d8+2".'
        )

    def _unknown(self, name: str) -> InputError:
        close = nearest(name, (key for key in self.names if isinstance(key, str)), cutoff=0.7)
        where = f" (in {self.open_names[-1]})" if self.open_names else ""
        guess = f" Did you mean {close}?" if close and close != name else ""
        how = (
            "A name with a dot is a fighter's figure: start a fight that has it, or write the number."
            if "." in name
            else f'Set it first: {name} = 2 in a notebook, or names={{"{name}": 2}} in Python.'
        )
        return InputError(f"{quoted(name)}{where} has no value.{guess} {how}")


def _parsed(name: str, text: str) -> tree.Expression:
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"In {name}: {error}") from None


def _not_a_term(name: str) -> InputError:
    return InputError(
        f"{name} has a comparison or a repeat of its own, so it cannot be part of another roll. "
        "Roll it alone, or leave only dice and numbers in it."
    )
