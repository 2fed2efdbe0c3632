"""Reads the arithmetic of a roll, by recursive descent."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from combatkit.dice.roll_limits import MOST_NESTING, too_deep
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.cursor import Cursor
from combatkit.dice.syntax.notation import written
from combatkit.dice.syntax.pool_parser import DIE_LETTER, read_keep, read_pool
from combatkit.dice.syntax.scope import Scope
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import listed, quoted

MODIFIER = r"(?:k[hl]?|d[hl]|r[or]|min?|max?|e|cs)[\d<>=({]"
FACES = r"\[([-=+,;、\s]*\d[-=+,;.、\s\d]*)\]"

Read = TypeVar("Read")

# A word is a name unless it starts as a die does. With a dot, as in `W1.life`, it is always a name.
_DIE_WITH_NO_COUNT = rf"(?:{DIE_LETTER}[\d%({{]|df\b|df{MODIFIER})(?!\w*\.[^\W\d])"
_NAME_IN_BRACES = rf"\{{\s*(?!{_DIE_WITH_NO_COUNT})([^\W\d][^{{}},+*/()]*)\}}"
_BEST = {"max": tree.Keep(False, True, 1), "min": tree.Keep(False, False, 1)}
_ROUNDINGS = {"u": "/U", "c": "/U", "r": "/R", "f": "/F"}


class TermParser:
    def __init__(self, cursor: Cursor, scope: Scope) -> None:
        self.cursor = cursor
        self.scope = scope
        self.depth = 0
        self.has_names = False
        self.faces: tuple[int, ...] | None = None
        """Those that the text gives in square brackets."""

    def sum(self) -> tree.Node:
        terms, signs = [self.product()], []
        while match := self.cursor.take("[-+]"):
            signs.append(match[0])
            terms.append(self.product())
        return tree.chain(terms, signs)

    def product(self) -> tree.Node:
        cursor = self.cursor
        terms, signs = [self._signed()], []
        while match := cursor.take("[*/]"):
            terms.append(self._signed())
            rounding = match[0] == "/" and not cursor.after_a_space and cursor.take(r"([ucrf])(?!\w)\s*")
            signs.append(_ROUNDINGS[rounding[1].lower()] if rounding else match[0])
        return tree.chain(terms, signs)

    def figure(self, signed: bool = False) -> int | None:
        """A number, or else one that is worked out in brackets or named in braces."""
        if not self.cursor.sees(r"[({]"):
            return self.cursor.number(signed)
        return self.scope.figure(self._bracketed() if self.cursor.sees(r"\(") else self._braced())

    def count(self) -> tree.Node | None:
        """What may stand before the letter of a die."""
        if (number := self.cursor.number()) is not None:
            return tree.Constant(number)
        if self.cursor.sees(r"\("):
            return self._bracketed()
        return self._braced() if self.cursor.sees(r"\{") else None

    def take_faces(self) -> None:
        cursor = self.cursor
        while match := cursor.sees(FACES):
            faces = re.split(r"[,;、\s]+", match[1].strip())
            if self.faces is not None or not all(re.fullmatch(r"-?\d{1,9}", face) for face in faces):
                raise cursor.refusal(tr("Give the face of every die in one bracket, as in 2d6+1d4 [4,4,1]."))
            self.faces = tuple(map(int, faces))
            cursor.take(FACES + r"\s*")

    def _nested(self, read: Callable[[], Read]) -> Read:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise too_deep()
        node = read()
        self.depth -= 1
        return node

    def _signed(self) -> tree.Node:
        cursor = self.cursor
        cursor.take(r"\s+")
        if match := cursor.take("[-+]"):
            inner = self._nested(self._signed)
            return tree.Negated(inner) if match[0] == "-" else inner
        term = self._term()
        cursor.take(r"\s+")
        self.take_faces()
        if cursor.sees(r"\["):
            label = cursor.take(r"\[([^\[\]]*)\]\s*")
            if not label:
                raise cursor.refusal(tr("Close the label with ], as in 2d6[fire]."))
            term = tree.Labelled(term, cursor.as_typed(label))
            self.take_faces()
        return term

    def _term(self) -> tree.Node:
        cursor = self.cursor
        if cursor.sees(r"(?!1d)\d*d666(?![\d.])"):
            raise cursor.refusal(
                tr(
                    "Dice tools disagree on d666. For three dice read as digits write 1d6*100+1d6*10+1d6, "
                    "and for one die with 666 faces write 1d666."
                )
            )
        if cursor.text.startswith("1D66", cursor.at) and cursor.sees(r"1d66(?!\w)"):
            raise cursor.refusal(
                tr(
                    "Dice tools disagree on 1D66. For two dice read as tens and units write D66, "
                    "and for one die with 66 faces write 1d66."
                )
            )
        if cursor.take(r"1d(?=66(?![\dsan]|d\b))"):
            return read_pool(cursor, tree.Constant(1), self.figure)
        count = tree.Constant(1) if cursor.sees(_DIE_WITH_NO_COUNT) else self.count()
        if count is None:
            return self._name_or_function()
        if cursor.take(r"d66(?!\d)"):
            return self._digits(count)
        return read_pool(cursor, count, self.figure) if cursor.take(DIE_LETTER) else count

    def _digits(self, count: tree.Node) -> tree.Digits:
        order = self.cursor.take(r"[sadn](?!\w)")
        if self.cursor.sees(r"[^\W\d]|!") and not self.cursor.sees(r"vs\b"):
            raise self.cursor.refusal(tr("D66 takes no modifiers. For a die with 66 faces, write 1d66."))
        return tree.Digits(count, {"s": "S", "a": "S", "d": "D"}.get(order[0].lower(), "") if order else "")

    def _bracketed(self) -> tree.Node:
        self.cursor.take(r"\(")
        inner = self._nested(self.sum)
        if not self.cursor.take(r"\)"):
            raise self.cursor.refusal(tr("Close the bracket with ). A comparison goes outside all brackets."))
        return tree.Bracketed(inner)

    def _listed(self, closing: str) -> tuple[tree.Node, ...]:
        cursor = self.cursor
        outside, cursor.in_a_list = cursor.in_a_list, True
        terms = [self._nested(self.sum)]
        while cursor.take(","):
            terms.append(self._nested(self.sum))
        cursor.in_a_list = outside
        if not cursor.take(re.escape(closing)):
            raise cursor.refusal(
                tr("Put commas between the parts, and close with {bracket}.", bracket=closing)
            )
        return tuple(terms)

    def _braced(self) -> tree.Node:
        cursor = self.cursor
        if name := cursor.take(_NAME_IN_BRACES):
            return self._variable(cursor.as_typed(name), braced=True)
        cursor.take(r"\{")
        terms = self._listed("}")
        if cursor.sees("[<>=≥≤]" if len(terms) > 1 else "[<>=≥≤k]|d[hl]"):
            raise cursor.refusal(
                tr(
                    "Dice tools disagree on what this means. To keep or count dice write 4d6kh3 or 4d6cs>=5; "
                    "to test the total leave a space before the sign."
                )
            )
        keep = read_keep(cursor, self.figure)
        if cursor.sees(r"d\d"):
            raise cursor.refusal(tr("Write dl1 to drop the lowest, or dh1 the highest."))
        return tree.Selection(terms, keep or tree.Keep(False, True, len(terms)))

    def _name_or_function(self) -> tree.Node:
        cursor = self.cursor
        words = [self._word()]
        while cursor.take(r"\."):
            words.append(self._word())
        name = ".".join(words)
        if not cursor.take(r"\("):
            return self._variable(name)
        if (function := name.lower()) not in (*_BEST, *tree.FUNCTIONS):
            raise InputError(
                tr(
                    "A roll has no function called {name}. It has {functions}. To multiply, write *.",
                    name=quoted(name),
                    functions=listed([*_BEST, *tree.FUNCTIONS]),
                )
            )
        terms = self._listed(")")
        if function in _BEST and len(terms) == 1:
            raise InputError(
                tr(
                    "{function} chooses among two or more rolls, as in max(1d8, 1d6). "
                    "For the best or worst die of one roll, write 3d6kh1 or 3d6kl1.",
                    function=function,
                )
            )
        if function in _BEST:
            return tree.Selection(terms, _BEST[function], function)
        if len(terms) > 1:
            example = f"{function}({written(terms[0])})"
            raise InputError(
                tr("{function} takes one roll, as in {example}.", function=function, example=example)
            )
        return tree.Call(function, _unrounded(terms[0]) if function in tree.ROUNDING else terms[0])

    def _variable(self, name: str, braced: bool = False) -> tree.Variable:
        self.has_names = True
        # Python stores its own variable names in this form.
        return tree.Variable(unicodedata.normalize("NFKC", name), braced)

    def _word(self) -> str:
        cursor = self.cursor
        start = cursor.at
        while cursor.at < len(cursor.text) and cursor.text[start : cursor.at + 1].isidentifier():
            cursor.at += 1
        if cursor.at == start:
            raise cursor.refusal(tr("Dice, a number or a name should come here, as in 2d6+3."))
        return cursor.text[start : cursor.at]


def _unrounded(node: tree.Node) -> tree.Node:
    """Inside a function that rounds, a division keeps its remainder."""
    if isinstance(node, tree.Pool | tree.Digits) or (
        isinstance(node, tree.Call) and node.function in tree.ROUNDING
    ):
        return node
    if isinstance(node, tree.Chain):
        node = tree.Chain(node.terms, tuple(tree.EXACTLY if sign == "/" else sign for sign in node.signs))
    return tree.with_children(node, _unrounded)
