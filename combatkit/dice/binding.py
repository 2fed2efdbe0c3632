"""From text to a parse tree in which each name has been looked up."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import TypeAlias

from combatkit.dice.roll_limits import MOST_NESTING, MOST_TERMS, too_deep, too_many_terms, within_digits
from combatkit.dice.rolling.hands import GivenHand, whole_number
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.rolling.roller import rolled
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import written
from combatkit.dice.syntax.parser import parse, parse_alone
from combatkit.dice.syntax.scope import Command
from combatkit.errors import InputError
from combatkit.messages import Text, msg, tr
from combatkit.words import nearest, quoted

Names: TypeAlias = Mapping[str, object]
Commands: TypeAlias = Callable[[str], Command | None]
"""Finds a game's command by its word, in capitals."""

_UNSET = object()
_DEPTH_OF_A_PARSE = MOST_NESTING // 2
_DROPS = {"L": "dl1", "H": "dh1"}


@dataclass(frozen=True)
class Sourced:
    """A name's value, with a phrase for the display that says where it came from."""

    value: object
    source: Text


def read_compared(text: str, names: Names | None, commands: Commands | None) -> tuple[tree.Expression, ...]:
    """The expressions of `text`, with every name looked up and their size checked."""
    if not isinstance(text, str):
        raise InputError(
            tr('Give the roll as text, such as "2d6+3", not as {kind}.', kind=type(text).__name__)
        )
    if names is not None and not isinstance(names, Mapping):
        raise InputError(tr("Give the names as a dictionary, such as {example}.", example='{"charge": 2}'))
    parsed = parse_alone(text) or parse(text, _Binder(names, commands))
    if len(parsed) == 1 and not parsed[0].needs_names and parsed[0].repeats == 1:
        return parsed
    return tuple([_Binder(names, commands).expression(each) for each in parsed])


def read(text: str, names: Names | None, commands: Commands | None) -> tree.Expression:
    return _only(read_compared(text, names, commands), text)


def read_unbound(text: str) -> tree.Expression:
    """One expression as it is written."""
    return _only(parse_alone(text) or parse(text, _Binder(None, None)), text)


def _only(expressions: tuple[tree.Expression, ...], text: str) -> tree.Expression:
    if len(expressions) > 1:
        raise InputError(
            tr(
                "Only odds can be compared with vs. "
                "Write one roll in place of {text}, with # before any comment.",
                text=quoted(text),
            )
        )
    return expressions[0]


class _Binder:
    def __init__(self, names: Names | None, commands: Commands | None) -> None:
        self.names = {} if names is None else names
        self.commands = commands
        self.open_names: list[str] = []
        self.parsed: dict[str, tree.Expression] = {}
        self.depth = 0
        self.terms = 0

    def command(self, word: str) -> Command | None:
        return self.commands(word) if self.commands else None

    def fixed(self, node: tree.Node) -> int | None:
        node = self._node(node)
        return None if tree.has_dice(node) else int(rolled(node, GivenHand((), "")).value)

    def figure(self, node: tree.Node) -> int:
        if (value := self.fixed(node)) is None:
            raise InputError(
                tr("{part} must be a number here, with no dice in it.", part=quoted(written(node)))
            )
        return value

    def expression(self, expression: tree.Expression) -> tree.Expression:
        if expression.loose_comment:
            self._check_comment(expression)
        if isinstance(expression.root, tree.Variable):
            expression = self._whole_roll(expression.root, expression)
        else:
            expression = replace(expression, root=self._node(expression.root), test=self._test(expression))
        if self.terms * expression.repeats > MOST_TERMS:
            raise too_many_terms()
        return expression

    def _check_comment(self, expression: tree.Expression) -> None:
        """`2d6 charge` is more likely to have lost its + than to be a remark."""
        for word in re.findall(r"\w+(?:\.\w+)*", unicodedata.normalize("NFKC", expression.comment)):
            try:
                value = self.names.get(word)
            except InputError:
                value = word
            value = value.value if isinstance(value, Sourced) else value
            if isinstance(value, str | RollResult) or whole_number(value) is not None:
                raise InputError(
                    tr(
                        "{name} is a known name. To add it write {added}, and to keep it as a comment "
                        "put # before it.",
                        name=quoted(word),
                        added=f"{written(expression.root)}+{word}",
                    )
                )

    def _test(self, expression: tree.Expression) -> tree.TargetTest | None:
        test = expression.test
        return test and tree.TargetTest(test.sign, self._node(test.target), test.naturals)

    def _whole_roll(self, name: tree.Variable, outer: tree.Expression) -> tree.Expression:
        """A name that stands alone may bring its own comparison, repeats and faces."""
        named, inner = self._named(name)
        if (
            (inner.test and outer.test)
            or min(inner.repeats, outer.repeats) > 1
            or (inner.faces and outer.faces)
        ):
            raise _not_a_term(name.name)
        return tree.Expression(
            named,
            inner.test or self._test(outer),
            max(inner.repeats, outer.repeats),
            outer.comment or inner.comment,
            faces=outer.faces or inner.faces,
            command=inner.command,
        )

    def _node(self, node: tree.Node) -> tree.Node:
        self.terms += not isinstance(node, tree.Chain)
        if self.terms > MOST_TERMS:
            raise too_many_terms()
        if isinstance(node, tree.Variable):
            named, inner = self._named(node)
            if inner.test or inner.repeats > 1 or inner.faces:
                raise _not_a_term(node.name)
            return named
        if isinstance(node, tree.Chain):
            self._check_dropping(node)
        nests = isinstance(node, tree.Bracketed | tree.Negated | tree.Call | tree.Selection)
        self.depth += nests
        self._check_depth()
        node = tree.with_children(node, self._node)
        self.depth -= nests
        return node

    def _check_dropping(self, chain: tree.Chain) -> None:
        """Some tools write `4d6-L` for dropping the lowest die."""
        for dice, sign, term in zip(chain.terms, chain.signs, chain.terms[1:], strict=False):
            drop = isinstance(term, tree.Variable) and sign == "-" and _DROPS.get(term.name.upper())
            if drop and isinstance(dice, tree.Pool) and written(term) not in self.names:
                typed = f"{written(dice)}-{written(term)}"
                raise InputError(
                    tr(
                        "To drop a die, write {right} in place of {typed}.",
                        right=written(dice) + drop,
                        typed=typed,
                    )
                )

    def _check_depth(self) -> None:
        if self.depth + len(self.open_names) > MOST_NESTING:
            raise too_deep()

    def _named(self, variable: tree.Variable) -> tuple[tree.Binding, tree.Expression]:
        name = variable.name
        if name in self.open_names:
            circle = " → ".join([*self.open_names[self.open_names.index(name) :], name])
            raise InputError(
                tr(
                    "{name} refers to itself ({circle}). Give it a number or dice instead.",
                    name=name,
                    circle=circle,
                )
            )
        value = self.names.get(name, _UNSET)
        source: Text = ""
        if isinstance(value, Sourced):
            source, value = value.source, value.value
        if isinstance(value, RollResult):
            value = value.total
            source = msg("an earlier roll, {source}", source=source) if source else msg("an earlier roll")
        if isinstance(value, str):
            self.open_names.append(name)
            self._check_depth()
            inner = self.expression(self._parsed(name, value))
            self.open_names.pop()
        else:
            inner = tree.Expression(tree.Constant(self._number(name, value)))
        return tree.Binding(name, source, inner.root, variable.braced), inner

    def _parsed(self, name: str, text: str) -> tree.Expression:
        if text not in self.parsed:
            # The parser's own calls wait on the stack while a name inside it is read.
            self.depth += _DEPTH_OF_A_PARSE
            try:
                self.parsed[text] = _only(parse_alone(text) or parse(text, self), text)
            except InputError as error:
                raise InputError(tr("In {name}: {error}", name=name, error=error)) from None
            self.depth -= _DEPTH_OF_A_PARSE
        return self.parsed[text]

    def _number(self, name: str, value: object) -> int:
        if value is _UNSET:
            raise self._unknown(name)
        if (number := whole_number(value)) is not None:
            return within_digits(number)
        if value is None or isinstance(value, bool | float):
            fault = tr("{name} is {value}, so it cannot be rolled.", name=name, value=str(value))
        elif isinstance(value, Real):
            fault = tr("{name} is not whole, so it cannot be rolled.", name=name)
        else:
            fault = tr(
                "{name} is of type {kind}, so it cannot be rolled.", name=name, kind=type(value).__name__
            )
        raise InputError(
            tr('{fault} Set it to a whole number, a roll, or dice such as "1d8+2".', fault=fault)
        )

    def _unknown(self, name: str) -> InputError:
        close = nearest(name, (key for key in self.names if isinstance(key, str)), cutoff=0.7)
        sentences = [
            tr("{name} (in {outer}) has no value.", name=quoted(name), outer=self.open_names[-1])
            if self.open_names
            else tr("{name} has no value.", name=quoted(name)),
            tr("Did you mean {word}?", word=close) if close and close != name else "",
            tr("A name with a dot is a fighter's figure: start a fight that has it, or write the number.")
            if "." in name
            else tr('Set it first: {name} = 2 in a notebook, or names={{"{name}": 2}} in Python.', name=name),
        ]
        return InputError(" ".join(filter(None, sentences)))


def _not_a_term(name: str) -> InputError:
    return InputError(
        tr(
            "{name} has faces, a comparison or a repeat of its own, so it cannot be part of another roll. "
            "Roll it alone, or leave only dice and numbers in it.",
            name=name,
        )
    )
