"""A result tree as static HTML: a row of terms, each with its caption beneath."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from combatkit.dice.render.roll_text import MOST_ROLLS_SHOWN, VERDICTS, heading, naturals, tally
from combatkit.dice.rolling.hands import RolledDie
from combatkit.dice.rolling.results import RollResult
from combatkit.dice.rolling.roller import Rolled, SingleRoll
from combatkit.dice.rolling.working import MOST_DICE_SHOWN, SYMBOLS, figure, moved, rounding
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import selection, written_dice
from combatkit.messages import Text, tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.static_dice import static_die, static_fate_die

GREEN = "rgba(46,160,67,{})"
RED = "rgba(229,72,77,{})"

_MOST_PIECES = 300


def roll_html(result: RollResult) -> Html:
    painter, expression = _Painter(), result.expression
    rows = [
        h(
            "div",
            painter.single(each, expression.test),
            style="font-size:16px;line-height:34px;margin-bottom:4px",
        )
        for each in result.singles[:MOST_ROLLS_SHOWN]
    ]
    return card(
        small_print([heading(expression)]), rows, small_print(tally(result.singles) + naturals(expression))
    )


def card(*children: Child) -> Html:
    """Styles are inline, and greys suit either theme."""
    return h(
        "div.tex2jax_ignore.mathjax_ignore",
        children,
        style="padding:2px 12px;border-left:3px solid rgba(128,128,128,0.4);overflow-x:auto",
    )


def small_print(lines: Iterable[Child]) -> list[Html]:
    return [h("div", line, style="font-size:0.9em;opacity:0.75") for line in lines]


class _Painter:
    """Stops drawing once a roll has had its share of the notebook."""

    def __init__(self) -> None:
        self.pieces_left = _MOST_PIECES

    def single(self, roll: SingleRoll, test: tree.TargetTest | None) -> Child:
        figures = h("b", figure(roll.result.value), style="font-size:24px;vertical-align:top")
        total = [" \u2009=\u00a0", figures]
        if not (test and roll.target):
            return [self._part(roll.result), total]
        target = self._part(roll.target)
        if roll.target.parts and not isinstance(roll.target.node, tree.Binding):
            target = [target, _sign("="), figure(roll.target.value)]
        needs = h(
            "small",
            " ",
            tr("needs {sign}", sign=SYMBOLS[test.sign]),
            " ",
            style="margin-left:8px;opacity:0.75",
        )
        return [self._part(roll.result), total, needs, target, " ", _verdict(roll)]

    def _part(self, result: Rolled, label: str = "") -> Child:
        node = result.node
        self.pieces_left -= 1
        if self.pieces_left < 0:
            return figure(result.value)
        match node:
            case tree.Labelled():
                return self._part(result.parts[0], node.label)
            case tree.Pool():
                name = figure(result.parts[0].value) + written_dice(node)
                return self._dice(result, name, label, partial(_remark, node))
            case tree.Digits():
                name = f"{result.parts[0].value}D66".removeprefix("1" * (len(result.dice) == 2)) + node.order
                return self._dice(result, name, label, lambda die: None)
            case tree.Selection():
                opening, closing = selection(node, "\0").split("\0")
                parts = [[", " * bool(n), self._part(part)] for n, part in enumerate(result.parts)]
                return _term([opening, " ", parts, " ", closing], label)
            case tree.Call():
                return _term([f"{node.function}( ", self._part(result.parts[0]), " )"], label)
            case tree.Binding():
                if isinstance(node.inner, tree.Constant):
                    return _term(figure(result.value), node.name, label, node.source)
                return _term(["( ", self._part(result.parts[0]), " )"], node.name, label, node.source)
            case tree.Negated():
                return ["−", self._part(result.parts[0])]
            case tree.Bracketed():
                return _term(["( ", self._part(result.parts[0]), " )"], label)
            case tree.Chain():
                return self._chain(node, result.parts)
        return _term(figure(result.value), label)

    def _chain(self, chain: tree.Chain, parts: Sequence[Rolled]) -> Child:
        drawn = [self._part(parts[0])]
        for sign, part in zip(chain.signs, parts[1:], strict=True):
            if self.pieces_left <= 0:
                return [drawn, " …"]
            drawn += [_sign(SYMBOLS[sign]), _term(self._part(part), rounding(sign))]
        return drawn

    def _dice(self, result: Rolled, name: str, label: str, remark: Callable[[RolledDie], Child]) -> Child:
        shown = result.dice[: min(MOST_DICE_SHOWN, self.pieces_left)]
        self.pieces_left -= sum(1 + len(die.extras) for die in shown)
        dice: list[Child] = [[_die(die), remark(die)] for die in shown]
        if hidden := len(result.dice) - len(shown):
            dice.append(h("small", " ", tr("and {count:,} more", count=hidden)))
        count = result.parts[0]
        several = len(result.dice) > 1 or any(die.extras for die in shown)
        term = _term(dice or "0", name + (f" = {figure(result.value)}" if several else ""), label)
        if isinstance(count.node, tree.Constant):
            return term
        return [_term(self._part(count), tr("how many")), _sign("→"), term]


def _term(value: Child, *captions: Text) -> Child:
    if not any(captions):
        return value
    lines = [h("div", caption) for caption in captions if caption]
    under = h("div", lines, style="font-size:11px;line-height:14px;opacity:0.75")
    return h("div", value, under, style="display:inline-block;vertical-align:top;text-align:center")


def _sign(symbol: str) -> str:
    return f" \u2009{symbol}\u2009 "


def _die(die: RolledDie) -> Child:
    if die.extras:
        return ["(", [_one_die(each) for each in (die, *die.extras[:MOST_DICE_SHOWN])], ")"]
    return _one_die(die)


def _one_die(die: RolledDie) -> Html:
    if die.faces == tree.FATE_FACES:
        return static_fate_die(die.face, die.kept, die.exploded)
    return static_die(len(die.faces), die.face, die.kept, die.exploded)


def _remark(pool: tree.Pool, die: RolledDie) -> Html | None:
    remark = moved(die)
    if die.rerolled:
        remark += "↻"
    elif die.kept and pool.counting and pool.score(die.value):
        remark += "✓"
    return h("small", remark, " ") if remark else None


def _verdict(roll: SingleRoll) -> Html:
    colour = (GREEN if roll.passed else RED).format(0.25)
    style = f"margin-left:8px;padding:3px 10px;border-radius:12px;white-space:nowrap;background:{colour}"
    return h("b", "✓ " if roll.passed else "✗ ", VERDICTS[roll.outcome or "failure"], style=style)
