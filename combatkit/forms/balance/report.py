"""The report on one encounter."""

from bisect import bisect
from collections.abc import Callable

import pandas as pd

from combatkit.engine.history.history import History
from combatkit.forms.balance.common import chance_text, setting
from combatkit.forms.fight.form import FightForm
from combatkit.prep.balance.forecasts import Cost, Forecast
from combatkit.view.cells import Rows
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, chance_bar, data_table, frame, note, section
from combatkit.view.screen import Fields, Screen
from combatkit.view.static import static_bar, static_frame, static_muted, static_table, text_table
from combatkit.words import give_or_take, listed, percent, plural

_VERDICTS = ("all but hopeless", "the odds are against it", "an even fight", "favoured", "all but certain")
_VERDICT_BOUNDS = (0.1, 0.4, 0.6, 0.9)


class EncounterReport(Screen):
    def __init__(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self.odds = forecast.odds
        self.win = self.odds[forecast.lineup.side]
        self.rounds = forecast.outlook.rounds
        self._cast = forecast.lineup.cast
        self._caution = forecast.lineup.caution
        self._fight: FightForm | None = None
        self._playing = False

    @property
    def table(self) -> pd.DataFrame:
        """By fighter: side, the chance that they fall, and what they start with and lose on average."""
        forecast, cast = self.forecast, self._cast
        columns: dict[str, object] = {"side": cast.sides, "falls": list(forecast.outlook.falls.values())}
        for track, costs in self._costs.items():
            columns |= {track: [cost.start for cost in costs], f"{track} lost": [cost.lost for cost in costs]}
        return pd.DataFrame(columns, index=pd.Index(cast.names, name="fighter"))

    def do_play(self, value: str, fields: Fields) -> None:
        self._fight = self._fight or FightForm(History(self._cast))
        self._playing = bool(value)

    def html(self) -> Html:
        tiles = [
            h("div.ck-card.ck-tile", h("div.ck-label", label), h("b", figure), h("div.ck-muted", remark))
            for label, figure, remark in self._headlines()
        ]
        sides = [
            section(
                [side, h("span.ck-side-odds", f"{self._chance(side)} to win")],
                data_table(self._rows(side, lambda chance, colour: chance_bar(chance, side=colour))),
                class_="ck-forecast-side",
                data_side=self._cast.colour(self._cast.sides.index(side)),
            )
            for side in self._sides
        ]
        label, value = ("Hide the fight", "") if self._playing else ("Play this fight", "open")
        return frame(
            "Encounter",
            self.embed("fight", self._fight) if self._fight and self._playing else None,
            note(self._caution, tone="warn") if self._caution else None,
            h("div.ck-tiles", tiles),
            sides,
            h("div.ck-balance-notes", " ".join(self._notes())),
            subtitle=self._subtitle,
            tools=button(label, "play", value, kind="plain" if self._playing else "primary"),
        )

    def static_html(self) -> Html:
        tiles = [
            h(
                "div",
                h("div", static_muted(label)),
                h("div", h("b", figure), style="font-size:1.7em;line-height:1.3"),
                h("div", static_muted(remark)),
                style="display:inline-block;vertical-align:top;margin:4px 28px 8px 0",
            )
            for label, figure, remark in self._headlines()
        ]
        table = static_table(self._all_rows(lambda chance, colour: static_bar(chance, side=colour)))
        notes = static_muted(" ".join(self._notes()))
        caution = self._caution and h("b", self._caution)
        return static_frame("Encounter", caution, tiles, table, notes, subtitle=self._subtitle)

    def text(self) -> str:
        headlines = [f"{label}: {figure} ({remark})" for label, figure, remark in self._headlines()]
        table = text_table(self._all_rows(lambda chance, colour: percent(chance)))
        opening = filter(None, (self._subtitle, self._caution))
        return "\n".join([*opening, *headlines, "", table, "", *self._notes()])

    @property
    def _subtitle(self) -> str:
        return f"{setting(self._cast.system, self._cast.rules.plain())}: {self.forecast.lineup.title}."

    @property
    def _costs(self) -> dict[str, list[Cost]]:
        return {self._cast.system.life.name: self.forecast.life, **self.forecast.spent}

    @property
    def _sides(self) -> list[str]:
        return sorted(self._cast.side_names, key=lambda side: side != self.forecast.lineup.side)

    def _chance(self, side: str) -> str:
        return chance_text(self.odds, self.odds[side])

    def _headlines(self) -> list[tuple[str, str, str]]:
        forecast, cast, side = self.forecast, self._cast, self.forecast.lineup.side
        party = [who for who, own in enumerate(cast.sides) if own == side]
        start, lost = (sum(forecast.life[who][part] for who in party) for part in range(2))
        fallen = sum(forecast.outlook.falls[cast.names[who]] for who in party)
        about = "≈" if forecast.outlook.fights else ""
        whose = listed(forecast.lineup.entries(party=True), most=3)
        verdict = _VERDICTS[bisect(_VERDICT_BOUNDS, self.win)]
        draw = f"; a draw {percent(self.odds.draw)}" if self.odds.draw >= 0.0005 else ""
        return [
            (f"Chance for {whose} to win", self._chance(side), verdict + draw),
            ("Rounds", f"{about}{self.rounds:.1f}", "on average"),
            (f"{cast.system.life.name.capitalize()} lost", f"{about}{lost:.1f}", f"of {start}, on average"),
            ("Fighters down", f"{about}{fallen:.1f}", f"of {len(party)}, on average"),
        ]

    def _rows(self, side: str, draw: Callable[[float, int], Child]) -> Rows:
        cast = self._cast
        return [
            {
                "fighter": name,
                "chance to fall": draw(self.forecast.outlook.falls[name], cast.colour(who)),
                **{f"{track} lost": _cost(costs[who]) for track, costs in self._costs.items()},
            }
            for who, name in enumerate(cast.names)
            if cast.sides[who] == side
        ]

    def _all_rows(self, draw: Callable[[float, int], Child]) -> Rows:
        return [{"side": side, **row} for side in self._sides for row in self._rows(side, draw)]

    def _notes(self) -> list[str]:
        forecast, fights = self.forecast, self.forecast.outlook.fights
        error = give_or_take(forecast.falls_error)
        rest = f"from {plural(fights or 0, 'simulated fight')}, chances good to {error}"
        notes = [
            f"The chance to win: {self.odds.basis}.",
            f"Falls, length and {self._cast.system.life.name}: plain tactics, {rest if fights else 'exact'}.",
        ]
        sample = plural(forecast.spent_fights, "simulated fight")
        notes += [f"{track.capitalize()}: from {sample}." for track in forecast.spent]
        return [*notes, f"Plain tactics: {self._cast.system.tactics}"]


def _cost(cost: Cost) -> str:
    error = f" (±{max(cost.error, 0.1):.1f})" if cost.error else ""
    return f"{cost.lost:.1f} of {cost.start}{error}" if cost.start or cost.lost else "–"
