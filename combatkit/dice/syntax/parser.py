"""Dice notation to a parse tree, by recursive descent."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from combatkit.dice.limits import MOST_COMPARED, MOST_DICE, MOST_NESTING, too_deep
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.cursor import Cursor
from combatkit.dice.syntax.pool_parser import DIE_LETTER, read_pool
from combatkit.errors import InputError
from combatkit.words import quoted

# In `x3 + 1` the x3 is a name; in `x3 -1d6` it is a repeat.
_REPEAT = r"[xх*](\d+)(?=\s+(?:[\w(]|-\S))(?!\s+vs\b)"
_MODIFIER = r"(?:k[hl]?|d[hl]|r[or]|min?|max?|e|cs)[\d<>=]"
# A word is a name unless it starts as a die does. With a dot, as in `W1.life`, it is always a name.
_DIE_WITH_NO_COUNT = rf"(?:{DIE_LETTER}[\d%]|df\b|df{_MODIFIER})(?!\w*\.[^\W\d])"


def parse(text: str) -> tree.Expression:
    first, *others = parse_compared(text)
    if others:
        raise InputError(f"Only odds can be compared with vs. Write one roll in place of {quoted(text)}.")
    return first


def parse_compared(text: str) -> tuple[tree.Expression, ...]:
    """One expression, or several with `vs` between them."""
    if not isinstance(text, str):
        raise InputError(f'Give the roll as text, such as "2d6+3", not as {type(text).__name__}.')
    return _parse(text)


@lru_cache(maxsize=512)
def _parse(text: str) -> tuple[tree.Expression, ...]:
    cursor = Cursor(text)
    if cursor.sees(r"\s*(?:#|$)"):
        raise InputError("There is nothing to roll. Write some dice, such as 2d6+3.")
    expressions = [_Parser(cursor).expression()]
    while cursor.take(r"vs\b"):
        expressions.append(_Parser(cursor).expression())
    if cursor.at < len(text):
        raise cursor.refusal(_advice_on_leftovers(cursor))
    if len(expressions) > MOST_COMPARED:
        raise InputError(f"At most {MOST_COMPARED} rolls can be compared at once. Leave some out.")
    return tuple(expressions)


def _advice_on_leftovers(cursor: Cursor) -> str:
    if cursor.sees(r"\)"):
        return "This bracket was never opened."
    if cursor.sees(r"\["):
        return "A term takes one label, as in 2d6[fire]."
    if cursor.sees("[<>=≥≤]"):
        return "A roll takes one comparison, as in 2d6 >= 7."
    if cursor.sees(rf"!|{_MODIFIER}|{DIE_LETTER}\d"):
        return "Write dice and their modifiers with no spaces, as in 4d6kh3, and put + between terms."
    return "Put +, -, * or / between terms, and # before a comment."


class _Parser:
    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.depth = 0
        self.has_names = False

    def expression(self) -> tree.Expression:
        cursor = self.cursor
        cursor.take(r"\s+")
        repeats = int(match[1]) if (match := cursor.take(_REPEAT)) else 1
        if not 1 <= repeats <= MOST_DICE:
            raise InputError(f"A roll can be repeated from 1 to {MOST_DICE:,} times, as in x3 2d6.")
        root = self._sum()
        sign = cursor.comparison()
        test = tree.Test(sign, self._sum()) if sign else None
        comment = cursor.as_typed(match) if (match := cursor.take("#(.*)")) else ""
        return tree.Expression(root, test, repeats, comment, self.has_names)

    def _sum(self) -> tree.Node:
        return self._chain("[-+]", self._product)

    def _product(self) -> tree.Node:
        return self._chain("[*/]", self._signed)

    def _chain(self, operators: str, read_term: Callable[[], tree.Node]) -> tree.Node:
        terms, signs = [read_term()], []
        while match := self.cursor.take(operators):
            signs.append(match[0])
            terms.append(read_term())
        return tree.Chain(tuple(terms), tuple(signs)) if signs else terms[0]

    def _nested(self, read: Callable[[], tree.Node]) -> tree.Node:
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
        if cursor.sees(r"\["):
            term = tree.Labelled(term, self._label())
        return term

    def _label(self) -> str:
        match = self.cursor.take(r"\[([^\[\]]*)\]\s*")
        if not match:
            raise self.cursor.refusal("Close the label with ], as in 2d6[fire].")
        return self.cursor.as_typed(match)

    def _term(self) -> tree.Node:
        cursor = self.cursor
        if cursor.take(r"d66(?![\w!.])"):
            return tree.Digits()
        if cursor.sees(r"d66(?:[^\W\d]\w*+(?!\.)|!)"):
            raise cursor.refusal("D66 takes no modifiers. For a die with 66 faces, write 1d66.")
        if cursor.sees(_DIE_WITH_NO_COUNT):
            return self._dice_if_any(tree.Number(1))
        if (number := cursor.number()) is not None:
            return self._dice_if_any(tree.Number(number))
        if cursor.take(r"\("):
            inner = self._nested(self._sum)
            if not cursor.take(r"\)"):
                raise cursor.refusal("Close the bracket with ). A comparison goes outside all brackets.")
            return self._dice_if_any(tree.Group(inner))
        return self._name()

    def _dice_if_any(self, count: tree.Node) -> tree.Node:
        return read_pool(self.cursor, count) if self.cursor.take(DIE_LETTER) else count

    def _name(self) -> tree.Name:
        cursor = self.cursor
        words = [self._word()]
        while cursor.take(r"\."):
            words.append(self._word())
        if cursor.sees(r"\("):
            raise cursor.refusal(
                "A roll has no functions. To multiply write *, and for the best die 2d20kh1."
            )
        self.has_names = True
        # Python stores its own variable names in this form.
        return tree.Name(unicodedata.normalize("NFKC", ".".join(words)))

    def _word(self) -> str:
        cursor = self.cursor
        start = cursor.at
        while cursor.at < len(cursor.text) and cursor.text[start : cursor.at + 1].isidentifier():
            cursor.at += 1
        if cursor.at == start:
            raise cursor.refusal("Dice, a number or a name should come here, as in 2d6+3.")
        return cursor.text[start : cursor.at]
