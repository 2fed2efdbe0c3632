"""The report on one encounter."""

from collections.abc import Callable
from math import hypot
from typing import NamedTuple

import pandas as pd

from combatkit.analysis.odds import Odds
from combatkit.analysis.sampling.estimates import margin
from combatkit.analysis.tactics.plan_words import plan_words, sensible_words
from combatkit.engine.history.records import track_titles
from combatkit.forms.balance.rehearsals import Playable
from combatkit.forms.balance.wording import (
    Tile,
    cautions,
    chance_text,
    footnotes,
    tenths,
    timing_and_dice,
    verdict,
    versus,
    whose,
)
from combatkit.messages import msg, term, tr, tr_n
from combatkit.prep.balance.encounters import Assessment
from combatkit.prep.balance.lineups import FOES, PARTY, Plan
from combatkit.prep.balance.sweeps import NO_CHANGE
from combatkit.prep.balance.usage import Loss
from combatkit.view.cells import Rows
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import chance_bar, data_table, frame, note, section
from combatkit.view.static import static_bar, static_frame, static_muted, static_table, text_table
from combatkit.words import fold, give_or_take, listed, percent

_TITLE = msg("Encounter")
_MOST_UNUSED = 8


class _Shift(NamedTuple):
    """What to say of the chance under other tactics, by how it differs."""

    same: str
    unclear: str
    more: str
    less: str


class EncounterReport(Playable):
    def __init__(self, assessment: Assessment) -> None:
        super().__init__(Plan((assessment.lineup,)))
        self.assessment = assessment
        self.odds = assessment.odds
        self.win = self.odds[assessment.lineup.side]
        self.rounds = assessment.rounds
        self._cast, self._side = assessment.lineup.cast, assessment.lineup.side

    @property
    def table(self) -> pd.DataFrame:
        """By fighter: side, the chance that they fall, and what they start with and lose on average."""
        cast = self._cast
        columns: dict[str, object] = {"side": cast.sides, "falls": self.assessment.falls}
        for track, losses in self._losses.items():
            columns |= {
                track: [each.start for each in losses],
                f"{track} lost": [each.lost for each in losses],
            }
        return pd.DataFrame(columns, index=pd.Index(cast.names, name="fighter"))

    def html(self) -> Html:
        sides = [
            section(
                [side, h("span.ck-side-odds", tr("{chance} to win", chance=self._chance(side)))],
                data_table(self._rows(side, lambda chance, colour: chance_bar(chance, side=colour))),
                class_="ck-forecast-side",
                data_side=self._cast.side_colour(side),
            )
            for side in self._sides
        ]
        findings = self._findings()
        return frame(
            _TITLE,
            self.fight_on_show(),
            [note(each, tone="warn") for each in cautions(self.rehearsals.plan)],
            h("div.ck-tiles", [tile.live() for tile in self._tiles()]),
            h("ul.ck-findings", [h("li", each) for each in findings]) if findings else None,
            sides,
            footnotes(self._notes()),
            h("details.ck-balance-notes", h("summary", tr("How they play")), map(_paragraph, self._styles())),
            subtitle=self._subtitle,
            tools=self.play_button(),
        )

    def static_html(self) -> Html:
        def bar(chance: float, colour: int) -> Html:
            return static_bar(chance, side=colour)

        return static_frame(
            _TITLE,
            *(h("b", each) for each in cautions(self.rehearsals.plan)),
            [tile.static() for tile in self._tiles()],
            [h("div", each) for each in self._findings()],
            *([h("b", side), static_table(self._rows(side, bar))] for side in self._sides),
            static_muted(" ".join([*self._notes(), *self._styles()])),
            subtitle=self._subtitle,
        )

    def text(self) -> str:
        rows = {side: self._rows(side, lambda chance, colour: percent(chance)) for side in self._sides}
        table = text_table([{msg("side"): side, **row} for side in rows for row in rows[side]])
        opening = [self._subtitle, *cautions(self.rehearsals.plan), *(tile.text() for tile in self._tiles())]
        return "\n".join([*opening, *self._findings(), "", table, "", *self._notes(), *self._styles()])

    @property
    def _subtitle(self) -> str:
        return versus(self.assessment.lineup)

    @property
    def _losses(self) -> dict[str, list[Loss]]:
        return {self._cast.system.life.name: self.assessment.life, **self.assessment.spent}

    @property
    def _sides(self) -> list[str]:
        return sorted(self._cast.side_names, key=lambda side: side != self._side)

    def _chance(self, side: str) -> str:
        return chance_text(self.odds, self.odds[side])

    def _tiles(self) -> list[Tile]:
        found, life = self.assessment, term(self._cast.system.life.name)
        party = [who for who, side in enumerate(self._cast.sides) if side == self._side]
        start, lost = (sum(found.life[who][part] for who in party) for part in range(2))
        about = "≈" if found.fights else ""
        label = tr("Chance for {names} to win", names=whose(found.lineup))
        lost_label = tr("{track} lost", track=life)
        return [
            Tile(label, self._chance(self._side), verdict(self.odds, self._side)),
            Tile(tr("Rounds"), about + tenths(self.rounds), tr("on average")),
            Tile(
                lost_label[:1].upper() + lost_label[1:],
                about + tenths(lost),
                tr("of {whole}, on average", whole=round(start)),
            ),
            Tile(
                tr("Fighters down"),
                about + tenths(sum(found.falls[who] for who in party)),
                tr("of {whole}, on average", whole=len(party)),
            ),
        ]

    def _findings(self) -> list[str]:
        found, findings = self.assessment, []
        for other, sentences in (
            (found.if_foes_spread, _if_foes_spread),
            (found.if_party_plain, _if_party_plain),
        ):
            if other:
                findings.append(self._shift(other, sentences))
        unused = [
            tr("{things} ({name})", things=listed(map(term, things)), name=name)
            for name, things in found.unused.items()
        ]
        if unused:
            findings.append(
                tr_n(
                    "Never used in {n:,} simulated fight, so as they stand they make no difference: "
                    "{things}.",
                    "Never used in {n:,} simulated fights, so as they stand they make no difference: "
                    "{things}.",
                    found.watched,
                    things=listed(unused, most=_MOST_UNUSED),
                )
            )
        return findings

    def _shift(self, other: Odds, sentences: Callable[..., _Shift]) -> str:
        gap = other[self._side] - self.win
        said = sentences(chance=chance_text(other, other[self._side]), points=abs(gap) * 100)
        if abs(gap) < NO_CHANGE and other.exact and self.odds.exact:
            return said.same
        if abs(gap) <= hypot(other.error, self.odds.error):
            return said.unclear
        return said.more if gap > 0 else said.less

    def _rows(self, side: str, draw: Callable[[float, int], Child]) -> Rows:
        cast, own = self._cast, [who for who, each in enumerate(self._cast.sides) if each == side]
        own.sort(key=lambda who: fold(cast.names[who].rstrip("0123456789")))
        headings = {track: msg("{track} lost", track=title) for track, title in track_titles(cast).items()}
        return [
            {
                msg("fighter"): cast.names[who],
                msg("chance to fall"): draw(self.assessment.falls[who], cast.colour(who)),
                **{headings[track]: _loss(losses[who]) for track, losses in self._losses.items()},
            }
            for who in own
        ]

    def _notes(self) -> list[str]:
        found, life = self.assessment, term(self._cast.system.life.name)
        notes = [tr("The chance to win: {basis}.", basis=self.odds.basis)]
        if found.fights:
            notes.append(
                tr_n(
                    "Falls, length and {track}: from {n:,} simulated fight, chances good to {error}.",
                    "Falls, length and {track}: from {n:,} simulated fights, chances good to {error}.",
                    found.fights,
                    track=life,
                    error=give_or_take(max(margin(share, found.fights) for share in found.falls)),
                )
            )
        else:
            notes.append(tr("Falls, length and {track}: exact.", track=life))
        if found.spent:
            notes.append(
                tr_n(
                    "Other losses: from {n:,} simulated fight.",
                    "Other losses: from {n:,} simulated fights.",
                    found.watched,
                )
            )
            notes += [tr("In those, sensible tactics stand in for best play.")] * found.tactics.has_best
        plans = plan_words(self._cast, found.lineup.by_side(found.tactics))
        return [*notes, *map(str, plans), *timing_and_dice(self._cast.entries.items())]

    def _styles(self) -> list[str]:
        system, used = self._cast.system, set(map(self.assessment.tactics.of, (PARTY, FOES)))
        sensible = tr("Sensible tactics: {description}", description=sensible_words(system))
        plain = tr("Plain tactics: {description}", description=system.tactics)
        return [sensible] * ("sensible" in used) + [plain]


def _if_foes_spread(**figures: object) -> _Shift:
    return _Shift(
        tr("If the foes spread their blows: {chance}, the same.", **figures),
        tr("If the foes spread their blows: {chance}, no clear change.", **figures),
        tr("If the foes spread their blows: {chance}, {points:.1f} points more.", **figures),
        tr("If the foes spread their blows: {chance}, {points:.1f} points less.", **figures),
    )


def _if_party_plain(**figures: object) -> _Shift:
    return _Shift(
        tr("If the party plays plainly: {chance}, the same.", **figures),
        tr("If the party plays plainly: {chance}, no clear change.", **figures),
        tr("If the party plays plainly: {chance}, {points:.1f} points more.", **figures),
        tr("If the party plays plainly: {chance}, {points:.1f} points less.", **figures),
    )


def _paragraph(text: str) -> Html:
    return h("p", text)


def _loss(loss: Loss) -> str:
    if not (loss.start or loss.lost):
        return "–"
    text = tr("{left} of {most}", left=tenths(loss.lost), most=round(loss.start))
    return f"{text} (±{tenths(max(loss.error, 0.1))})" if loss.error else text
