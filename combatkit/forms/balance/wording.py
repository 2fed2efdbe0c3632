"""How GM prep puts a chance into words, and what it says beside one."""

from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from combatkit.analysis.odds import Odds
from combatkit.analysis.tactics.names import Tactics
from combatkit.engine.core.system import System
from combatkit.engine.sheets.sheet import Sheet
from combatkit.messages import msg, term, tr, tr_in, tr_n
from combatkit.prep.balance.lineups import FOES, PARTY, Lineup, Plan
from combatkit.prep.balance.readings import rules_in_words
from combatkit.view.markup import Child, Html, h
from combatkit.view.static import static_muted
from combatkit.words import give_or_take, listed, number, per_cent, percent

_VERDICTS = (
    msg("all but hopeless"),
    msg("the odds are against it"),
    msg("an even fight"),
    msg("favoured"),
    msg("all but certain"),
)
_BORDERLINE = (
    msg("a long shot or worse"),
    msg("even at best"),
    msg("even or better"),
    msg("favoured or better"),
)
_VERDICT_BOUNDS = (0.1, 0.4, 0.6, 0.9)
_MOST_REMARKS = 6


class Tile(NamedTuple):
    """A headline figure."""

    label: str
    figure: str
    remark: str

    def live(self) -> Html:
        parts = h("div.ck-label", self.label), h("b", self.figure), h("div.ck-muted", self.remark)
        return h("div.ck-card.ck-tile", parts, data_wordy=not any(map(str.isdigit, self.figure[:2])))

    def static(self) -> Html:
        return h(
            "div",
            h("div", static_muted(self.label)),
            h("div", h("b", self.figure), style="font-size:1.7em;line-height:1.3"),
            h("div", static_muted(self.remark)),
            style="display:inline-block;vertical-align:top;margin:4px 28px 8px 0",
        )

    def text(self) -> str:
        return tr("{label}: {figure} ({remark})", **self._asdict())


def verdict(odds: Odds, side: str) -> str:
    """Only what holds throughout the error, and that error."""
    low, high = (bisect(_VERDICT_BOUNDS, odds[side] + way * odds.error) for way in (-1, 1))
    words = _VERDICTS[low] if low == high else _BORDERLINE[low] if high == low + 1 else msg("not known")
    figures = {"verdict": words, "error": give_or_take(odds.error), "draw": percent(odds.draw)}
    if odds.draw < 0.0005:
        return str(words) if odds.exact else tr("{verdict}; {error}", **figures)
    if odds.exact:
        return tr("{verdict}; a draw {draw}", **figures)
    return tr("{verdict}; {error}; a draw {draw}", **figures)


def basis(figures: Sequence[Odds], tactics: Tactics) -> str:
    """Such as `By plain tactics, exact.`"""
    words = tactics.renamed(
        {PARTY: tr_in("after for", "the party"), FOES: tr_in("after for", "the foes")}
    ).words
    errors = [each.error for each in figures if not each.exact]
    if not errors:
        return tr("By {tactics}, exact.", tactics=words)
    simulated = tr(
        "By {tactics}. Figures marked ≈ are simulated, and good to {error}.",
        tactics=words,
        error=give_or_take(max(errors)),
    )
    return simulated if len(errors) == len(figures) else f"{simulated} {tr('The rest are exact.')}"


def roughly(odds: Odds) -> str:
    return "" if odds.exact else "≈"


def chance_text(odds: Odds, chance: float, written: Callable[[float], str] = percent) -> str:
    """With ≈ if it is simulated. That sign already says that 0% or 100% is no certainty."""
    text = written(chance)
    return text if odds.exact else "≈" + {"<": per_cent(0), ">": per_cent(1)}.get(text[0], text)


def tenths(figure: float) -> str:
    return number(figure, ",.1f").replace("-", "−")


def setting(system: System, rules: Mapping[str, object]) -> str:
    if not rules:
        return tr("In {system}.", system=system.name)
    return tr("In {system}, with {rules}.", system=system.name, rules=rules_in_words(rules, term))


def whose(lineup: Lineup) -> str:
    return listed(sorted(lineup.entries(party=True), key=str.casefold), most=4)


def versus(lineup: Lineup) -> str:
    cast, rules = lineup.cast, lineup.cast.rules.plain()
    others = [side for side in cast.side_names if side != lineup.side]
    other = others[0] if len(others) == 1 else tr_n("{n} other side", "{n} other sides", len(others))
    parts = {"system": cast.system.name, "side": lineup.side, "other": other}
    if not rules:
        return tr("In {system}: {side} against {other}.", **parts)
    return tr(
        "In {system}, with {rules}: {side} against {other}.", rules=rules_in_words(rules, term), **parts
    )


def cautions(plan: Plan) -> list[str]:
    """What might make the odds other than the GM expects."""
    entries = (entry for lineup in plan.fights for entry in lineup.cast.entries.items())
    return [*filter(None, [_free_for_all(plan.first)]), *left_out(entries)]


def left_out(entries: Iterable[tuple[str, Sheet]]) -> list[str]:
    """What is on the sheets and plays no part in the odds."""
    remarks: dict[str, None] = {}
    for name, sheet in entries:
        remarks |= dict.fromkeys(tr("{name}: {remark}", name=name, remark=each) for each in sheet.effectless)
        if sheet.arrives == "later":
            remarks[tr("{name} waits for the GM's word, and is left out of the odds.", name=name)] = None
    more = len(remarks) - _MOST_REMARKS
    rest = [tr_n("There is {n} more of the kind.", "There are {n} more of the kind.", more)] * (more > 0)
    return [*list(remarks)[:_MOST_REMARKS], *rest]


def timing_and_dice(entries: Iterable[tuple[str, Sheet]]) -> list[str]:
    """What the odds allow for that a GM might not expect them to."""
    remarks = []
    for name, sheet in entries:
        if isinstance(sheet.arrives, int) and sheet.arrives > 1:
            remarks.append(tr("{name} joins in round {round}.", name=name, round=sheet.arrives))
        remarks += [
            tr(
                "{name}: {field} is {dice}, thrown anew for each fight.",
                name=name,
                field=term(field),
                dice=dice,
            )
            for field, dice in sheet.unthrown.items()
        ]
    return list(dict.fromkeys(remarks))[:_MOST_REMARKS]


def footnotes(notes: Iterable[Child]) -> Html:
    return h("div.ck-balance-notes", [(each, " ") for each in notes])


def _free_for_all(lineup: Lineup) -> str:
    """Where fighters are each other's enemies only for want of a side."""
    cast = lineup.cast
    loners = [name for name, sheet in cast.entries.items() if not cast.system.side(sheet)]
    if not loners or len(cast.side_names) <= 2:
        return ""
    fault = (
        tr("No sides were given, so this is a free-for-all: everyone fights everyone else.")
        if len(loners) == len(cast.entries)
        else tr("No side was given for {names}, so they fight everyone else.", names=listed(loners, most=4))
    )
    return f"{fault} {tr('Add a side column, or give the party and the foes separately.')}"
