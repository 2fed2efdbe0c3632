"""Reads a whole roll: its repeats, its terms or a game's command, its test and its comment."""

import re
from functools import lru_cache

from combatkit.dice.roll_limits import MOST_COMPARED, MOST_DICE
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.cursor import Cursor
from combatkit.dice.syntax.notation import written
from combatkit.dice.syntax.pool_parser import DIE_LETTER, read_faces
from combatkit.dice.syntax.scope import Command, Scope
from combatkit.dice.syntax.term_parser import FACES, MODIFIER, TermParser
from combatkit.errors import InputError
from combatkit.messages import Text, msg, tr

_DICE = rf"\d(?:{DIE_LETTER}(?![^\W\d])|b\d|df)|(?<![a-zа-я]){DIE_LETTER}[\d%]"
# In `x3 + 1` the x3 is a name; in `x3 -1d6` it is a repeat.
_REPEAT = (
    r"(?:[xх*]|rep|repeat)(\d+)(?=\s+(?:[\w({]|-\S))(?!\s+vs\b)\s+"
    rf"|(\d+)(?:#(?=\S)|\s*#\s*(?=\S*?(?:{_DICE})))"
)
_SECRET = r"s(?=\d+[db](?![^\W\d])|d66|[({].*[)}][db]|(?:x|rep|repeat)\d+\s)"
_COUNTED = r"(?:\d+|\([^()]*\)|\{[^{}]*\})b[\d({]"
_COMMAND = r"([a-z]{2,})(?=[\d({])"
_KNOWN_WORD = rf"(?:{'|'.join(('max', 'min', *tree.FUNCTIONS))})\(|df{MODIFIER}"
_LEAST_DICE_IN_A_POOL = 4

# Words after a roll are a comment, unless they start in one of these ways.
_NO_COMMENT: dict[str, Text] = {
    r"\)": msg("This bracket was never opened."),
    r"\[": msg("A term takes one label, as in 2d6[fire]."),
    "[<>=≥≤≠]": msg("A roll takes one comparison, as in 2d6 >= 7."),
    rf"!|{MODIFIER}|{DIE_LETTER}\d|(?:k[hl]?|d[hl]|max|min|[ucrf])\s*$": msg(
        "Write dice and their modifiers with no spaces, as in 4d6kh3, and put + between terms."
    ),
    r"(?:with\s+)?(?:adv|dis|(?:dis)?advantage)\b": msg(
        "For advantage write 2d20kh1, and for disadvantage 2d20kl1. Put # before a comment."
    ),
    r"b\d": msg("To count dice, write them alone with their target, as in 3B6>=4."),
}
_COMMENT = r"((?![\W_]*\d)[\W_]*[^\W\d_].*?)(?=\bvs\s+[\w({]*\d|$)"
_ARITHMETIC = re.compile(
    rf"{_DICE}|{FACES}|[+{{]|[-*/<>=≥≤]\s*[\d(]|\b(?:x|plus|minus|times|плюс|минус|más|menos|moins|fois)\s*\d"
    rf"",
    re.IGNORECASE,
)


class _ScopeNeeded(Exception):
    pass


class _NoScope:
    def fixed(self, node: tree.Node) -> int | None:
        raise _ScopeNeeded

    def figure(self, node: tree.Node) -> int:
        raise _ScopeNeeded

    def command(self, word: str) -> Command | None:
        raise _ScopeNeeded


@lru_cache(maxsize=512)
def parse_alone(text: str) -> tuple[tree.Expression, ...] | None:
    """What `parse` gives, if that is the same in every scope."""
    try:
        return parse(text, _NoScope())
    except _ScopeNeeded:
        return None


def parse(text: str, scope: Scope) -> tuple[tree.Expression, ...]:
    """One expression, or several with `vs` between them."""
    cursor = Cursor(text)
    if cursor.sees(r"\s*(?:#|$)"):
        raise InputError(tr("There is nothing to roll. Write some dice, such as 2d6+3."))
    if cursor.sees(r"\s*(?:[/!][a-z]+\s|\[\[)"):
        raise cursor.refusal(
            tr("Leave out the chat program's own marks, and write only the roll, as in 2d6+3.")
        )
    expressions = [_RollParser(cursor, scope).expression()]
    while cursor.take(r"vs\b"):
        expressions.append(_RollParser(cursor, scope).expression())
    if len(expressions) > MOST_COMPARED:
        raise InputError(
            tr("At most {most} rolls can be compared at once. Leave some out.", most=MOST_COMPARED)
        )
    return tuple(expressions)


class _RollParser(TermParser):
    def expression(self) -> tree.Expression:
        cursor = self.cursor
        cursor.take(r"\s+")
        cursor.take(_SECRET)
        repeats = int(match[1] or match[2]) if (match := cursor.take(_REPEAT)) else 1
        if not 1 <= repeats <= MOST_DICE:
            raise InputError(
                tr("A roll can be repeated from 1 to {most:,} times, as in x3 2d6.", most=MOST_DICE)
            )
        cursor.take(_SECRET)
        typed = ""
        if command := self._command():
            start = cursor.at - len(command.word)
            root, test = self._commanded(command)
            typed = cursor.text[start : cursor.at].strip()
            cursor.take(r"\s+")
            self.take_faces()
        elif cursor.sees(_COUNTED):
            root, test = self._counted(), None
        else:
            root = self.sum()
            test = self._test(root)
        comment, loose = self._comment()
        needs_names = self.has_names or loose
        return tree.Expression(root, test, repeats, comment, needs_names, loose, self.faces, typed)

    def _test(self, root: tree.Node) -> tree.TargetTest | None:
        spaced = self.cursor.after_a_space
        if not (sign := self.cursor.comparison()):
            return None
        target = self.sum()
        if not spaced and isinstance(root, tree.Pool) and self._may_be_counted(root, target):
            pool, goal = written(root), written(target)
            raise InputError(
                tr(
                    "Dice tools disagree on {typed}. To count the dice that pass write {counted}, "
                    "and to test their total write {added}.",
                    typed=pool + sign + goal,
                    counted=f"{pool}cs{sign}{goal if isinstance(target, tree.Constant) else f'({goal})'}",
                    added=f"{pool} {sign} {goal}",
                )
            )
        return tree.TargetTest(sign, target)

    def _may_be_counted(self, pool: tree.Pool, target: tree.Node) -> bool:
        """Many bare dice, against a target that one of them can show."""
        if pool.modifiers or pool.counting:
            return False
        count = self._fixed(pool.count)
        return count is not None and count >= _LEAST_DICE_IN_A_POOL and self._fixed(target) in pool.faces

    def _fixed(self, node: tree.Node) -> int | None:
        return node.value if isinstance(node, tree.Constant) else self.scope.fixed(node)

    def _counted(self) -> tree.Node:
        """`3B6>=4`, or `2B6+1B8>=4`: how many of the dice pass."""
        cursor, pools = self.cursor, []
        while (count := self.count()) is not None and cursor.take("b"):
            pools.append((count, read_faces(cursor, self.figure)))
            if not cursor.take(rf"\s*\+\s*(?={_COUNTED})"):
                break
        cursor.take(r"\s+")
        if not (sign := cursor.comparison()):
            raise cursor.refusal(tr("Say which dice count, as in 3B6>=4. To add them up, write 3D6."))
        passing = tree.Condition(sign, self.scope.figure(self.sum()))
        terms = [tree.Pool(count, faces, (), passing) for count, faces in pools]
        return tree.chain(terms, ["+"] * (len(terms) - 1))

    def _command(self) -> Command | None:
        match = self.cursor.sees(_COMMAND)
        if not match or self.cursor.sees(_KNOWN_WORD):
            return None
        word = match[1].upper()
        command = self.scope.command(word) or (self.scope.command(word[1:]) if word[0] == "S" else None)
        if command:
            self.cursor.take(_COMMAND)
        return command

    def _commanded(self, command: Command) -> tuple[tree.Node, tree.TargetTest]:
        cursor = self.cursor
        cursor.in_a_list = True
        target, figure = self.figure(), None
        assert target is not None
        signs: list[str] = []
        modifiers: list[tree.Node] = []
        while mark := cursor.take(r"\s*([-+])" if figure is not None else r"\s*([-+]|[,#](?=\s*[\d({]))\s*"):
            if mark[1] in "+-":
                signs.append(mark[1])
                modifiers.append(self.product())
            else:
                figure = self.figure()
        cursor.in_a_list = False
        roll = command.roll(target, figure)
        modifier = self.scope.figure(tree.chain([tree.Constant(0), *modifiers], signs))
        naturals = tree.Naturals(roll.fumble, roll.critical, modifier)
        dice = TermParser(Cursor(roll.dice), self.scope).product()
        return tree.chain([dice, *modifiers], signs), tree.TargetTest(
            ">=", tree.Constant(roll.target), naturals
        )

    def _comment(self) -> tuple[str, bool]:
        """The comment, and whether it stands with no # before it."""
        cursor = self.cursor
        if cursor.sees(r"#\d") and not cursor.after_a_space:
            raise cursor.refusal(
                tr("To repeat a roll write x3 2d6. Before a comment, put a space and then #.")
            )
        if match := cursor.take("#(.*)"):
            return cursor.as_typed(match), False
        if cursor.sees(r"vs\b|$"):
            return "", False
        for start, advice in _NO_COMMENT.items():
            if cursor.sees(start):
                raise cursor.refusal(advice)
        match = cursor.sees(_COMMENT)
        if not (match and cursor.after_a_space) or _ARITHMETIC.search(match[1]):
            raise cursor.refusal(tr("Put +, -, * or / between terms, and # before a comment."))
        cursor.take(_COMMENT)
        return cursor.as_typed(match), True
