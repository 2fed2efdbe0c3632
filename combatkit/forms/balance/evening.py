"""The report on an evening of several fights."""

from collections.abc import Callable

import pandas as pd

from combatkit.forms.balance.rehearsals import Playable
from combatkit.forms.balance.wording import (
    Tile,
    cautions,
    chance_text,
    footnotes,
    setting,
    tenths,
    timing_and_dice,
    verdict,
    whose,
)
from combatkit.messages import Message, msg, term, tr, tr_n
from combatkit.prep.balance.evenings import EveningOdds, Stage
from combatkit.view.cells import Rows
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar, frame, note
from combatkit.view.static import static_bar, static_frame, static_muted, static_table, text_table
from combatkit.words import give_or_take, listed, per_cent, percent

_TITLE = msg("Evening")
_THROUGH = msg("through so far")
_UNKNOWN_FROM = 0.15
"""A chance with a wider error than this is not worth printing."""


class EveningReport(Playable):
    def __init__(self, found: EveningOdds) -> None:
        super().__init__(found.plan)
        self.found, self.odds = found, found.odds
        self.win = found.odds[found.plan.first.side]

    @property
    def table(self) -> pd.DataFrame:
        """By fight: its chance once reached, the chance to be through it, and what a win leaves."""
        rows = [
            {
                "foes": _foes(stage, ", ".join),
                "reached": stage.reached / stage.trials,
                "win": stage.win,
                "error": stage.error,
                "through": stage.through,
                "ends here": stage.ends_here,
                "rounds": stage.rounds / stage.reached if stage.reached else None,
                "standing": (left := stage.left) and left.standing,
                **{f"{track} left": left and left.tracks[track] for track in self.found.start.tracks},
            }
            for stage in self.found.stages
        ]
        table = pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="fight"))
        return table.astype(dict.fromkeys(table.columns[1:], float))

    def html(self) -> Html:
        worst = self.found.likeliest_ends
        stages = [
            h(
                "li.ck-evening-fight",
                h("span.ck-evening-fight-number", place + 1, aria_hidden="true"),
                h("div.ck-evening-fight-foes", h("b", _foes(stage)), _flag() if [place] == worst else None),
                h("div.ck-evening-fight-through", chance_bar(stage.through, _THROUGH)),
                h(
                    "dl",
                    [h("div", h("dt", label), h("dd", text)) for label, text in self._figures(stage).items()],
                ),
                data_worst=[place] == worst,
            )
            for place, stage in enumerate(self.found.stages)
        ]
        return frame(
            _TITLE,
            self.fight_on_show(),
            [note(each, tone="warn") for each in cautions(self.found.plan)],
            h("div.ck-tiles", [tile.live() for tile in self._tiles()]),
            h("ol.ck-evening", stages),
            footnotes(self._notes()),
            subtitle=self._subtitle,
            tools=self.play_button(),
        )

    def static_html(self) -> Html:
        return static_frame(
            _TITLE,
            *(h("b", each) for each in cautions(self.found.plan)),
            [tile.static() for tile in self._tiles()],
            static_table(self._rows(static_bar)),
            static_muted(" ".join(self._notes())),
            subtitle=self._subtitle,
        )

    def text(self) -> str:
        opening = [self._subtitle, *cautions(self.found.plan), *(tile.text() for tile in self._tiles())]
        return "\n".join([*opening, "", text_table(self._rows(percent)), "", *self._notes()])

    @property
    def _subtitle(self) -> str:
        plan, count = self.found.plan, len(self.found.stages)
        if plan.rest:
            fights = tr_n(
                "{n} fight, with a rest between: {rest}.",
                "{n} fights, with a rest between: {rest}.",
                count,
                rest=str(plan.rest),
            )
        else:
            fights = tr_n("{n} fight, with no rest.", "{n} fights, with no rest.", count)
        return f"{fights} {setting(plan.first.cast.system, plan.first.cast.rules.plain())}"

    def _tiles(self) -> list[Tile]:
        found, first = self.found, self.found.plan.first
        label = tr("Chance for {names} to come through", names=whose(first))
        tiles = [
            Tile(label, chance_text(self.odds, self.win), verdict(self.odds, first.side)),
            self._danger(),
        ]
        if left := found.stages[-1].left:
            remark = tr("of {whole}, if they come through", whole=int(found.start.standing))
            tiles.append(Tile(tr("Standing at the end"), "≈" + tenths(left.standing), remark))
        return tiles

    def _danger(self) -> Tile:
        label, places = tr("Likeliest to go wrong"), self.found.likeliest_ends
        if not places:
            return Tile(label, "–", tr("no simulated evening was lost"))
        figure = tr("Fight {number}", number=listed((place + 1 for place in places), "or"))
        if len(places) > 1:
            return Tile(label, figure, tr("too close to tell apart"))
        ends_here = self.found.stages[places[0]].ends_here
        share = per_cent(ends_here, 0 if ends_here >= 0.01 else 1)
        return Tile(label, figure, tr("≈{share} of evenings end there", share=share))

    def _figures(self, stage: Stage) -> dict[Message, str]:
        start, left = self.found.start, stage.left
        if stage.win is None or stage.error is None:
            win = tr("never reached")
        elif stage.error > _UNKNOWN_FROM:
            win = tr("seldom reached")
        else:
            win = f"≈{per_cent(stage.win)} ({give_or_take(stage.error)})"

        def part(mean: float | None, whole: float) -> str:
            return "–" if mean is None else tr("{left} of {most}", left=tenths(mean), most=int(whole))

        return {
            msg("won, once reached"): win,
            msg("standing"): part(left.standing if left else None, start.standing),
            **{
                msg("{track} left", track=term(track)): part(left.tracks[track] if left else None, whole)
                for track, whole in start.tracks.items()
            },
        }

    def _rows(self, draw: Callable[[float], Child]) -> Rows:
        return [
            {
                msg("fight"): number,
                msg("foes"): _foes(stage),
                _THROUGH: draw(stage.through),
                **self._figures(stage),
            }
            for number, stage in enumerate(self.found.stages, 1)
        ]

    def _notes(self) -> list[str]:
        entries = (entry for lineup in self.found.plan.fights for entry in lineup.cast.entries.items())
        return [
            tr_n(
                "By {tactics}, from {n:,} simulated evening.",
                "By {tactics}, from {n:,} simulated evenings.",
                self.odds.fights or 0,
                tactics=self.odds.tactics.words,
            ),
            tr("What is left is the whole party's, on average after a win and before the rest."),
            tr("The fallen stay out, and nobody saves anything for a later fight."),
            *timing_and_dice(entries),
        ]


def _flag() -> Html:
    return h("span.ck-chip", tr("likeliest to go wrong"), data_tone="warn")


def _foes(stage: Stage, join: Callable[[list[str]], str] = listed) -> str:
    counts = {
        name: sheet.unthrown.get("count") or sheet.count
        for name, sheet in stage.lineup.entries(party=False).items()
    }
    return join([name if count in (None, 1) else f"{name} ×{count}" for name, count in counts.items()])
