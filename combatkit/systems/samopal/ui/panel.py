"""The fight's panel: the action slots, the moves that can fill the next one, and the latest rolls."""

from functools import cached_property
from typing import Any

from combatkit.engine import Chose, Move, Panel, Roll, Threw, Throw, pass_chance, roll_title
from combatkit.messages import msg, tr, tr_in
from combatkit.messages import term as tr_term
from combatkit.systems.samopal.rules.blows import (
    ACTIONS,
    DODGE,
    TAKE,
    Defend,
    Dodge,
    Effect,
    Strike,
    Table,
    roller,
)
from combatkit.systems.samopal.rules.rolls import D100Roll
from combatkit.systems.samopal.rules.turn import Act, Resume
from combatkit.systems.samopal.sheet import STATS, shown
from combatkit.systems.samopal.ui.roll_view import draw_roll, needs_text, span_text, stand_ins
from combatkit.systems.samopal.ui.slots import SLOT_STATES, draw_slots, icon, spent_by
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badges, chance_bar, die, section, term
from combatkit.words import percent

_MOST_DICE = 4


class TurnPanel(Panel):
    t: Table

    def draw(self) -> Child:
        return [self._slots(who) for who in self._pair], self._moves(), self._rolls()

    def rows(self) -> list[dict[Any, object]]:
        rows: list[dict[Any, object]] = []
        for who in self._pair:
            slots = [*map(str, spent_by(self.history, who)), *[SLOT_STATES["free"]] * ACTIONS][:ACTIONS]
            actions = {msg("action {number}", number=n): slot for n, slot in enumerate(slots, 1)}
            rows.append({msg("fighter"): self.t.names[who], **actions})
        return rows

    @cached_property
    def _mover(self) -> int | None:
        """Whose turn it is."""
        return next((step.who for step in self.t.agenda if isinstance(step, Act | Resume)), None)

    @cached_property
    def _pair(self) -> list[int]:
        """The fighter whose turn it is, and the one at whom it is aimed, in header order."""
        if self._mover is None:
            return []
        step = self.t.agenda[0]
        others = [move.target for move in self.offers if move.target is not None]
        if isinstance(step, Defend | Dodge):
            others = [step.who]
        elif isinstance(step, Strike | Effect) and step.target is not None:
            others = [step.target]
        others = [who for who in (*others, *self.t.enemies(self._mover)) if who != self._mover]
        return sorted((self._mover, *others[:1]))

    def _slots(self, who: int) -> Html:
        active = who == self._mover
        when = tr("this turn") if active else tr("coming turn")
        if self.t.tracks[who].dodges_free:
            when = tr("coming turn, further dodges free")
        return h(
            "div.samopal-turn",
            h("div.samopal-owner", h("b", self.t.names[who]), " ", h("span.ck-muted", when)),
            draw_slots(spent_by(self.history, who), active=active and isinstance(self.t.agenda[0], Act)),
            data_side=self.side(who),
        )

    def _moves(self) -> Child:
        if not self.offers:
            return None
        buttons = [self._move(move) for move in self.offers if move.word not in ("test", "move", "end")]
        plain = [self._move(move) for move in self.offers if move.word in ("move", "end")]
        title = tr("Answer the hit") if DODGE in self.offers else tr("Spend an action")
        moves = h("div.samopal-moves", buttons, h("div.samopal-plain", plain) if plain else None)
        return section(title, moves, self._tests() if plain else None)

    def _move(self, move: Move) -> Html:
        preview = self.offers[move].preview
        rolls = [preview.roll] if preview else []
        if move.word in ("attack", "prepare", "cast") and self._mover is not None:
            rolls.append(roller(self.t, self._mover).effect(move.thing))
        cites = [cite for roll in rolls for cite in roll.cites]
        if move.word == "hide":
            cites += self.t.rules.resting_on("cover")
        head = h(
            "span.samopal-move-head",
            icon(move.word),
            h("b", _title(move)),
            badges(stand_ins(cites), focusable=False),
        )
        if not preview:
            return self.button(move, head, class_="samopal-move")
        roll = preview.roll
        purpose = h("small", self._purpose(move, rolls[-1]))
        if not isinstance(roll, D100Roll):
            return self.button(move, head, purpose, h("small", roll.thrown_text), class_="samopal-move")
        bar = chance_bar(pass_chance(roll), needs_text(roll, brief=True))
        return self.button(move, head, purpose, bar, class_="samopal-move")

    def _purpose(self, move: Move, last: Roll) -> str:
        """What the move is for, given the last roll that it can lead to."""
        if move == DODGE:
            paid = self.t.tracks[last.who].dodges_free
            return tr("already paid for") if paid else tr("costs an action of the coming turn")
        if move.word == "hide":
            return tr("shots and aimed miracles get {cover} harder", cover=self.t.rules.cover)
        span, heals = span_text(last), last.name == "heal"
        if move.target is not None:
            name = self.t.names[move.target]
            if heals:
                return tr("heals {name} by {span}", name=name, span=span)
            return tr("{span} damage to {name}", name=name, span=span)
        if move != TAKE and self.t.sheets[last.who].miracles[move.thing].area:
            return tr("{span} damage to every enemy", span=span)
        return tr("heals by {span}", span=span) if heals else tr("{span} damage", span=span)

    def _tests(self) -> Html:
        tests = [move for move in self.offers if move.word == "test"]
        skills = dict.fromkeys(move.thing for move in tests)
        head = [
            h("th", heading, scope="col")
            for heading in (tr("stat"), *(shown(skill) or tr("no skill") for skill in skills))
        ]
        body = [
            h(
                "tr",
                h("th", term(stat, original), scope="row"),
                [h("td", self._test(move)) for move in tests if move.topic == stat],
            )
            for stat, original in STATS.items()
        ]
        return h(
            "details.samopal-tests",
            h("summary", tr("Test a stat, for anything else that the GM allows")),
            h("div.ck-scroll", h("table.ck-table", h("thead", h("tr", head)), h("tbody", body))),
            data_key="tests",
        )

    def _test(self, move: Move) -> Html:
        preview = self.offers[move].preview
        assert preview is not None
        name = h("span.ck-hidden", _title(move), ": ")
        return self.button(move, name, percent(float(pass_chance(preview.roll))), class_="samopal-test")

    def _latest(self) -> list[Throw]:
        """The throws since the last action was chosen."""
        throws = []
        for snapshot in reversed(self.history):
            if isinstance(snapshot.action, Chose) and snapshot.action.move.word not in (
                DODGE.word,
                TAKE.word,
            ):
                break
            if isinstance(snapshot.action, Threw):
                throws.append(snapshot.action.throw)
        return throws[::-1]

    def _rolls(self) -> Child:
        drawn = [
            self._titled(throw.roll, draw_roll(throw.roll, throw.natural, _dice(throw)))
            for throw in self._latest()
        ]
        if isinstance(awaited := self.now.question, Roll):
            drawn.append(self._titled(awaited, draw_roll(awaited)))
        under_way = self.t.agenda and not isinstance(self.t.agenda[0], Act)
        return section(tr("This action") if under_way else tr("The last action"), drawn) if drawn else None

    def _titled(self, roll: Roll, drawing: Html) -> Html:
        title = h("div.samopal-owner", h("b", roll_title(self.now.cast, roll)))
        return h("div.samopal-throw", title, drawing, data_side=self.side(roll.who))


def _title(move: Move) -> str:
    thing = shown(move.thing)
    if move.word == "test":
        stat = tr_term(move.topic)
        return (
            tr("Test {stat} with {skill}", stat=stat, skill=thing) if thing else tr("Test {stat}", stat=stat)
        )
    return {
        "attack": tr("Attack with {weapon}", weapon=thing),
        "prepare": tr("Prepare {miracle}", miracle=thing),
        "cast": tr("Cast {miracle}", miracle=thing),
        "hide": tr_in("take cover", "Hide"),
        "move": tr_in("verb", "Move"),
        "end": tr("End turn"),
        "dodge": tr_in("verb", "Dodge"),
        "take": tr("Take it"),
    }[move.word]


def _dice(throw: Throw) -> Child:
    if len(throw.dice) > _MOST_DICE:
        return None
    return [die(*each, drawn=throw.drawn) for each in throw.dice]
