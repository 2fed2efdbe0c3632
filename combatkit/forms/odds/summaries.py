"""Odds as HTML and as plain text."""

from combatkit.analysis.odds import Odds
from combatkit.displays import html_of, text_of
from combatkit.messages import msg, tr
from combatkit.view.cells import Chance
from combatkit.view.markup import Html, h
from combatkit.view.static import static_bar, static_frame, static_muted, static_table, text_table
from combatkit.words import percent

_SIDE, _CHANCE = msg("side"), msg("chance to win")


def odds_bars(odds: Odds) -> Html:
    bars = [(side, static_bar(win, side=n)) for n, (side, win) in enumerate(odds.wins.items())]
    drawn = [(h("i", tr("a draw")), percent(odds.draw))] if odds.draw else []
    return static_table([{_SIDE: side, _CHANCE: bar} for side, bar in (*bars, *drawn)])


def odds_rows(odds: Odds) -> str:
    chances = [*odds.wins.items(), *([(tr("(a draw)"), odds.draw)] if odds.draw else [])]
    return text_table([{_SIDE: side, _CHANCE: Chance(chance)} for side, chance in chances])


@text_of.register
def _text(odds: Odds) -> str:
    rows = [odds_rows(odds)] if odds.known else []
    return "\n".join([*rows, _basis(odds), *map(str, odds.remarks)])


@html_of.register
def _html(odds: Odds) -> Html:
    bars = odds_bars(odds) if odds.known else None
    return static_frame(tr("The odds"), bars, *map(static_muted, odds.remarks), subtitle=_basis(odds))


def _basis(odds: Odds) -> str:
    if odds.known:
        return tr("By {basis}.", basis=odds.basis)
    return tr(
        "The odds are not known: this fight is too big to play often enough. "
        "A rough figure is in .wins, by {basis}.",
        basis=odds.basis,
    )
