"""The fight's panel: the latest clash, the mover's cards, and whatever holds or lasts."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from combatkit.engine import PASS, Choice, Chose, Move, Panel, Snapshot, Step, Threw, Throw, pass_chance
from combatkit.messages import msg, msg_in, tr, tr_in, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.shinobi.rules.chances import Try, escape_tries
from combatkit.systems.shinobi.rules.exchange import Defence, Defend, Invite, Strike
from combatkit.systems.shinobi.rules.posts import Act, Escape
from combatkit.systems.shinobi.rules.rolls import TRIES_A_POST
from combatkit.systems.shinobi.rules.state import Table
from combatkit.systems.shinobi.ui.drawings import (
    escape_chart,
    heading,
    move_mark,
    roll_sum,
    technique_heading,
)
from combatkit.systems.shinobi.ui.move_cards import MoveCards
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_NAMES, Chance, badges, chip, die, outcome_tag, row, section
from combatkit.words import percent

_SUCCESSES = {"guard": msg_in("a defence", "holds"), "dodge": msg("dodged"), "resist": msg("resisted")}


class Part(NamedTuple):
    """What one fighter did in a clash. A defender who has not answered has no move."""

    who: int
    move: Move | None = None
    throw: Throw | None = None


def _step(snapshot: Snapshot) -> Step | None:
    return next(iter(snapshot.stop.position.agenda), None)


def _verdict(throw: Throw) -> Html:
    if throw.reading.passed:
        return outcome_tag("success", _SUCCESSES[throw.roll.name])
    return outcome_tag("failure", tr_in("a defence", "beaten"))


class ClashPanel(Panel):
    t: Table

    def draw(self) -> Child:
        return self._draw_clash(), self._draw_holds(), self._draw_hand(), self._draw_effects()

    def rows(self) -> list[dict[Any, object]]:
        rows: list[dict[Any, object]] = []
        for part in self._clash:
            technique = self.t.sheets[part.who].by_name.get(part.move.thing if part.move else "")
            rows.append(
                {
                    msg("latest clash"): self.t.names[part.who],
                    msg_in("noun", "move"): self._title(part),
                    "rank": technique and technique.rank,
                    msg("total"): part.throw and part.throw.total,
                    msg("result"): part.throw and OUTCOME_NAMES.get(part.throw.reading.outcome or ""),
                }
            )
        for who in self._held:
            first, *_ = self._tries(who)
            move = tr("next escape: {roll}", roll=roll_sum(first.roll))
            rows.append(
                {
                    msg("latest clash"): self.t.names[who],
                    msg_in("noun", "move"): move,
                    msg("chance"): Chance(pass_chance(first.roll)),
                }
            )
        return rows

    @cached_property
    def _clash(self) -> list[Part]:
        """The latest attack's attackers, and then its defender."""
        for start in range(len(self.history) - 1, 0, -1):
            opening = self.history[start].action
            if isinstance(opening, Chose) and opening.move.target is not None:
                break
        else:
            return []
        target = opening.move.target
        parts = {opening.who: Part(opening.who, opening.move), target: Part(target)}
        for place in range(start, len(self.history)):
            step, action = _step(self.history[place]), self.history[place].action
            if isinstance(action, Threw) and isinstance(_step(self.history[place - 1]), Strike | Defence):
                parts[action.throw.roll.who] = parts[action.throw.roll.who]._replace(throw=action.throw)
            elif isinstance(action, Chose) and action.move != PASS:
                parts[action.who] = Part(action.who, action.move)
            if isinstance(step, Defence):
                parts[target] = parts[target]._replace(move=step.move)
            elif not isinstance(step, Invite | Strike | Defend):
                break
        return sorted(parts.values(), key=lambda part: part.who == target)

    @property
    def _under_way(self) -> bool:
        return isinstance(_step(self.now), Invite | Strike | Defend | Defence)

    def _title(self, part: Part) -> str:
        if part.move is None:
            return tr("yet to answer") if self._under_way else tr("no defence")
        word, thing = tr_term(part.move.word), part.move.thing
        return tr("{move} with {thing}", move=word, thing=thing) if thing else word

    def _draw_clash(self) -> Child:
        if not self._clash:
            return None
        *attackers, defender = self._clash
        verdict = _verdict(defender.throw) if defender.throw else None
        return section(
            tr("The attack") if self._under_way else tr("The last attack"),
            h(
                "div.shinobi-clash",
                h("div.shinobi-corner", map(self._draw_part, attackers)),
                h("div.shinobi-versus", h("span.shinobi-thrust", aria_hidden="true"), verdict),
                h("div.shinobi-corner", self._draw_part(defender)),
            ),
        )

    def _draw_part(self, part: Part) -> Html:
        technique = self.t.sheets[part.who].by_name.get(part.move.thing if part.move else "")
        if part.move and technique:
            head = technique_heading(technique, tr_term(part.move.word))
        else:
            title = self._title(part)
            head = heading(move_mark(part.move.word if part.move else ""), title[:1].upper() + title[1:])
        if throw := part.throw:
            dice = [die(each.sides, each.face, drawn=throw.drawn) for each in throw.dice]
            sums = h("span.shinobi-small", throw.roll.arithmetic(throw.natural, str(throw.working)))
            score = h("div.shinobi-score", dice, sums, h("b.shinobi-total", throw.total))
        else:
            score = h(
                "div.shinobi-score", die(10) if self._under_way else h("span.shinobi-small", tr("no roll"))
            )
        name = h("div.shinobi-name", self.t.names[part.who])
        return h("div.shinobi-part", name, head, score, data_side=self.side(part.who))

    def _draw_hand(self) -> Child:
        step, choice = _step(self.now), self.now.question
        if not (self.offers and isinstance(step, Act | Invite | Defend) and isinstance(choice, Choice)):
            return None
        hand = MoveCards(self.t, step, choice.who)
        cards = {move: hand.card(move, offer.preview) for move, offer in self.offers.items() if move != PASS}
        target = next((move.target for move in cards if move.target is not None), None)
        buttons = [self.button(move, card.body, class_="shinobi-card") for move, card in cards.items()]
        barred = [
            h("div.shinobi-card", hand.heading(move), h("span.shinobi-small", why), data_barred=True)
            for move, why in hand.barred(target)
        ]
        name = self.t.names[choice.who]
        if isinstance(step, Defend):
            title = tr("{name}'s defences", name=name)
        elif target is None:
            title = tr("{name}'s ways to join", name=name)
        else:
            title = tr("{name}'s options against {target}", name=name, target=self.t.names[target])
        expected = tr("Each chance to hit is against the defence that plain tactics would choose.")
        return section(
            title,
            h("div.shinobi-hand", buttons, barred),
            None if isinstance(step, Defend) else h("div.shinobi-small", expected),
            tools=badges(cite for card in cards.values() for cite in card.cites),
        )

    @property
    def _held(self) -> list[int]:
        return [who for who in self.t.standing if self.t.tracks[who].held and self.t.agenda]

    def _escaping(self, who: int) -> Escape | None:
        step = _step(self.now)
        return step if isinstance(step, Escape) and step.who == who else None

    def _tries(self, who: int) -> Iterator[Try]:
        tracks, step = self.t.tracks[who], self._escaping(who)
        used = TRIES_A_POST - step.dice_left if step else 0
        intellect = self.t.sheets[who].intellect
        return escape_tries(self.t.rules, intellect, tracks.penalty, tracks.held, tracks.tries, used)

    def _draw_holds(self) -> Child:
        return [
            section(
                tr("{name}'s way out of the genjutsu", name=self.t.names[who]),
                escape_chart(self._tries(who), due=True),
            )
            for who in self._held
            if self._escaping(who)
        ]

    def _effects(self, who: int) -> Iterator[str]:
        name, tracks = self.t.names[who], self.t.tracks[who]
        if tracks.held and not self._escaping(who):
            first, *_ = self._tries(who)
            yield tr_n(
                "{name} is held for {n} post; next try {chance}",
                "{name} is held for {n} posts; next try {chance}",
                tracks.held,
                name=name,
                chance=percent(float(first.free)),
            )
        if tracks.concentrating:
            yield tr("{name} is concentrating", name=name)
        if tracks.joined:
            yield tr("{name} has spent this round's action", name=name)
        for thing, left in tracks.lasting:
            if left:
                yield tr(
                    "{name} has {thing} up: free this round and {rounds} more",
                    name=name,
                    thing=thing,
                    rounds=left,
                )
            else:
                yield tr("{name} has {thing} up: free this round", name=name, thing=thing)

    def _draw_effects(self) -> Child:
        chips = [
            chip(effect, side=self.side(who)) for who in self.t.standing for effect in self._effects(who)
        ]
        return row(chips) if chips and self.t.agenda else None
