"""A result tree as static HTML: a row of terms, each with its caption beneath."""

from collections.abc import Sequence

from combatkit.dice.render.static_parts import GREEN, RED, card, small_print
from combatkit.dice.rolling import working
from combatkit.dice.rolling.hands import RolledDie
from combatkit.dice.rolling.roller import Attempt, Rolled
from combatkit.dice.rolling.working import SYMBOLS, figure
from combatkit.dice.syntax import tree
from combatkit.dice.syntax.notation import written_dice
from combatkit.view.markup import Child, Html, h
from combatkit.view.static_dice import static_die, static_fate_die

_MOST_PIECES = 300


def roll_html(expression: tree.Expression, attempts: Sequence[Attempt]) -> Html:
    painter = _Painter()
    rows = [
        h(
            "div",
            painter.attempt(attempt, expression.test),
            style="font-size:16px;line-height:34px;margin-bottom:4px",
        )
        for attempt in attempts[: working.MOST_ROLLS_SHOWN]
    ]
    return card(small_print([working.heading(expression)]), rows, small_print(working.tally(attempts)))


class _Painter:
    """Stops drawing once a roll has had its share of the notebook."""

    def __init__(self) -> None:
        self.pieces_left = _MOST_PIECES

    def attempt(self, attempt: Attempt, test: tree.Test | None) -> Child:
        figures = h("b", figure(attempt.result.value), style="font-size:24px;vertical-align:top")
        total = [" \u2009=\u00a0", figures]
        if not (test and attempt.target):
            return [self._part(attempt.result), total]
        target = self._part(attempt.target)
        if attempt.target.parts and not isinstance(attempt.target.node, tree.Named):
            target = [target, _sign("="), figure(attempt.target.value)]
        needs = h("small", f" needs {SYMBOLS[test.sign]} ", style="margin-left:8px;opacity:0.75")
        return [self._part(attempt.result), total, needs, target, " ", _verdict(attempt.passed)]

    def _part(self, result: Rolled, label: str = "") -> Child:
        node = result.node
        self.pieces_left -= 1
        if self.pieces_left < 0:
            return figure(result.value)
        match node:
            case tree.Labelled():
                return self._part(result.parts[0], node.label)
            case tree.Pool():
                return self._pool(node, result, label)
            case tree.Digits():
                return _term([_die(die) for die in result.dice], "D66", label)
            case tree.Named():
                if isinstance(node.inner, tree.Number):
                    return _term(figure(result.value), node.name, label, node.source)
                return _term(["( ", self._part(result.parts[0]), " )"], node.name, label, node.source)
            case tree.Negated():
                return ["−", self._part(result.parts[0])]
            case tree.Group():
                return _term(["( ", self._part(result.parts[0]), " )"], label)
            case tree.Chain():
                return self._chain(node, result.parts)
        return _term(figure(result.value), label)

    def _chain(self, chain: tree.Chain, parts: Sequence[Rolled]) -> Child:
        drawn = [self._part(parts[0])]
        for sign, part in zip(chain.signs, parts[1:], strict=True):
            if self.pieces_left <= 0:
                return [drawn, " …"]
            drawn += [_sign(SYMBOLS[sign]), self._part(part)]
        return drawn

    def _pool(self, pool: tree.Pool, result: Rolled, label: str) -> Child:
        shown = result.dice[: min(working.MOST_DICE_SHOWN, self.pieces_left)]
        self.pieces_left -= len(shown)
        dice: list[Child] = [[_die(die), _remark(die, pool)] for die in shown]
        if hidden := len(result.dice) - len(shown):
            dice.append(h("small", f" and {hidden:,} more"))
        count = result.parts[0]
        name = figure(count.value) + written_dice(pool)
        subtotal = f" = {figure(result.value)}" if len(result.dice) > 1 else ""
        term = _term(dice or "0", name + subtotal, label)
        if isinstance(pool.count, tree.Number):
            return term
        return [_term(self._part(count), "how many"), _sign("→"), term]


def _term(value: Child, *captions: str) -> Child:
    if not any(captions):
        return value
    lines = [h("div", caption) for caption in captions if caption]
    under = h("div", lines, style="font-size:11px;line-height:14px;opacity:0.75")
    return h("div", value, under, style="display:inline-block;vertical-align:top;text-align:center")


def _sign(symbol: str) -> str:
    return f" \u2009{symbol}\u2009 "


def _die(die: RolledDie) -> Html:
    if die.faces == tree.FATE_FACES:
        return static_fate_die(die.face, die.kept, die.exploded)
    return static_die(len(die.faces), die.face, die.kept, die.exploded)


def _remark(die: RolledDie, pool: tree.Pool) -> Html | None:
    remark = f"→{figure(die.value)}" if die.value != die.face else ""
    if die.rerolled:
        remark += "↻"
    elif die.kept and pool.counting and pool.score(die.value):
        remark += "✓"
    return h("small", remark, " ") if remark else None


def _verdict(passed: bool | None) -> Html:
    colour = (GREEN if passed else RED).format(0.25)
    style = f"margin-left:8px;padding:3px 10px;border-radius:12px;white-space:nowrap;background:{colour}"
    return h("b", "✓ pass" if passed else "✗ fail", style=style)
