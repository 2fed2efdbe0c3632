"""The fight's panel: the assault's turns, the two who face each other, a charge's progress, and the d20s."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from combatkit.engine import Move, Panel, Roll, Sandbox, Snapshot, Step, Threw, Throw, pass_chance, roll_title
from combatkit.messages import msg, tr, tr_in, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.blows import Attack, Defend, Fumble
from combatkit.systems.oeil_noir.rules.damage import Bonus, Damage, impact_taken
from combatkit.systems.oeil_noir.rules.fumbles import FumbleRoll
from combatkit.systems.oeil_noir.rules.rolls import OPENING, D20Test
from combatkit.systems.oeil_noir.rules.state import (
    Charge,
    Table,
    charge_of,
    condition_of,
    is_armed,
    weapon_of,
)
from combatkit.systems.oeil_noir.rules.turns import Act
from combatkit.systems.oeil_noir.rules.yields import contest_at
from combatkit.systems.oeil_noir.ui.fighter_figure import draw_figure
from combatkit.systems.oeil_noir.ui.fumble_view import draw_fumbles
from combatkit.systems.oeil_noir.ui.strips import strip, strip_key, strips
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badge, chip, section, term
from combatkit.words import listed, percent

_MOST_LINKS = 12
_REMARKS = {
    "take": msg("No roll: the blow lands, and no defence is spent."),
    "stop": msg("No roll: the charge ends, and the defender has this turn."),
    "stand": msg("No roll: it takes this turn's attack."),
    "pickup": msg("No roll: it takes this turn's attack."),
}
_BETWEEN_TWO = (Attack, Defend, Damage, Bonus, Fumble)


def _waiting(snapshot: Snapshot) -> Step | None:
    return next(iter(snapshot.stop.position.agenda), None)


class DuelPanel(Panel):
    t: Table

    def draw(self) -> Child:
        arena = h("div.oeil-arena", [self._corner(who, bool(place)) for place, who in enumerate(self._pair)])
        charges = [self._charge(charge) for charge in sorted(self.t.board.charges)]
        return self._turns(), arena, charges, self._dice()

    def rows(self) -> list[dict[Any, object]]:
        t = self.t
        return [
            {
                msg("fighter"): t.names[who],
                msg("fights with"): self._arms(who),
                msg("condition"): ", ".join(self._state(who)),
            }
            for who in dict.fromkeys((*t.order, *range(len(t.names))))
            if who not in t.waiting
        ]

    def _past(self) -> Iterator[tuple[Snapshot, Snapshot]]:
        """Each snapshot with the one that followed it, latest first."""
        return ((earlier, later) for later, earlier in pairwise(reversed(self.history)))

    @cached_property
    def _pair(self) -> list[int]:
        """The two who face each other, or just one while nobody else has come."""
        t, step = self.t, _waiting(self.now)
        if step is None:
            step = next((s for m, _ in self._past() if isinstance(s := _waiting(m), _BETWEEN_TWO)), None)
        if isinstance(step, _BETWEEN_TWO):
            return sorted((step.who, step.target))
        present = [who for who in range(len(t.names)) if who not in t.waiting]
        one = getattr(self.now.question, "who", present[0])
        targets = (move.target for move in self.offers if move.target is not None)
        rivals = (who for who in present if t.sides[who] != t.sides[one])
        return sorted((one, *[*targets, *t.enemies(one), *rivals][:1]))

    def _turns(self) -> Child:
        t = self.t
        if not t.agenda or not t.order:
            return None
        turns = []
        for place, owner in enumerate(t.order, 1):
            charge = charge_of(t, owner) if place >= t.taken else None
            who = charge.who if charge else owner
            words = (
                t.names[who],
                h("small", " ", tr("for {owner}", owner=t.names[owner])) if who != owner else None,
            )
            if owner not in t.out:
                current = "step" if place == t.taken else None
                done = place < t.taken
                turns.append(h("li", words, data_side=self.side(who), aria_current=current, data_done=done))
        title = h("span.ck-muted", term(tr("Assault {round}", round=self.now.round), "assaut"))
        return h("div.oeil-turns", title, h("ol", turns, aria_label=tr("Turns in this assault")))

    def _arms(self, who: int) -> str:
        weapon = weapon_of(self.t, who)
        if weapon is None:
            held = tr("fists")
        elif condition_of(self.t, who).pickups:
            held = tr("spare {dice}", dice=weapon)
        else:
            held = tr("weapon {dice}", dice=weapon)
        return listed((held, tr_term("shield"))) if self.t.sheets[who].shield else held

    def _has_defended(self, who: int) -> bool:
        """From the history, since the position forgets a spent defence once it cannot matter."""
        for earlier, later in self._past():
            if earlier.round != self.now.round:
                break
            step = _waiting(earlier)
            spends = isinstance(step, Defend) and step.who == who and not step.blow.free
            if spends and isinstance(later.action, Threw):
                return True
        return False

    def _state(self, who: int) -> list[str]:
        t, tracks, charge = self.t, self.t.tracks[who], charge_of(self.t, who)
        if who in t.out:
            return [tr_in("fighter", "out")]
        words = [tr_term(name) for name in ("prone", "dazed") if getattr(tracks, name)]
        if tracks.pickups:
            words.append(tr_n("weapon {n} pickup away", "weapon {n} pickups away", tracks.pickups))
        if charge and charge.who == who:
            words.append(
                tr("charging: attack {made} of {most}", made=charge.made, most=t.sheets[who].charge_length)
            )
        elif charge:
            words.append(tr("charged by {name}", name=t.names[charge.who]))
        elif t.agenda and self._has_defended(who):
            words.append(tr("defence spent"))
        if tracks.openings:
            names = listed(t.names[each] for each in sorted(tracks.openings))
            words.append(tr("opening +{size} on {names}", size=OPENING, names=names))
        if t.agenda and (impact := impact_taken(t, who)):
            words.append(tr("{impact} PI this assault", impact=impact))
        return words

    def _corner(self, who: int, faces_left: bool) -> Html:
        t, sheet = self.t, self.t.sheets[who]
        armed = is_armed(t, who)
        figures = {
            "CO": ("courage", sheet.courage),
            "AT": ("attack", sheet.attack if armed else None),
            "PRD": ("parry", sheet.parry if armed or sheet.shield else None),
            "AD": ("dexterity", sheet.dexterity),
            "FO": ("strength", None if armed else sheet.strength),
            "PR": ("protection", sheet.protection or None),
            "EN": ("endurance", sheet.endurance),
        }
        shown = [
            h("span", h("abbr", short, title=tr_term(name)), " ", h("b", value))
            for short, (name, value) in figures.items()
            if value is not None
        ]
        return h(
            "div.oeil-corner",
            draw_figure(t, who, faces_left=faces_left),
            h("div", h("b.oeil-name", t.names[who]), h("span.oeil-remark", f" {self._arms(who)}")),
            h("div.oeil-values", shown),
            h("div.oeil-states", [chip(words) for words in self._state(who)]),
            data_side=self.side(who),
        )

    def _charge(self, charge: Charge) -> Html:
        names, sheet = self.t.names, self.t.sheets[charge.who]
        first = max(1, min(charge.made - _MOST_LINKS // 2, sheet.charge_length - _MOST_LINKS + 1))
        under_way = charge.made + (_waiting(self.now) == Act(charge.who))
        links = [
            h("li", n, data_made=n <= charge.made, aria_current="step" if n == under_way else None)
            for n in range(first, min(first + _MOST_LINKS, sheet.charge_length + 1))
        ]
        ours = badge("stand-in", rulebook.CHARGE_LENGTH.explanation) if sheet.charge_attacks is None else None
        title = h("b", tr("{name} charges {target}", name=names[charge.who], target=names[charge.target]))
        made = tr_n(
            "{made} of {n} attack made", "{made} of {n} attacks made", sheet.charge_length, made=charge.made
        )
        count = h("span.oeil-remark", made)
        chain = h("ol", links, aria_label=tr("Attacks of the charge"))
        return h("div.oeil-charge", title, chain, count, ours, data_side=self.side(charge.who))

    def _dice(self) -> Child:
        question = self.now.question
        if isinstance(question, FumbleRoll):
            return section(tr("A fumbled parry"), draw_fumbles(question, None))
        coming = (
            [self._due(question)] if isinstance(question, D20Test) else list(map(self._offer, self.offers))
        )
        key = strip_key(brawling=not any(is_armed(self.t, who) for who in self._pair))
        thrown = self._thrown()
        return coming, thrown, key if coming or thrown else None

    def _due(self, roll: D20Test) -> Html:
        step, title = _waiting(self.now), roll_title(self.now.cast, roll)
        shown: Child = strip(roll)
        if isinstance(step, Attack):
            # The roll that is due has the GM's plus or minus, which the machine's has not.
            shown = strips(contest_at(Sandbox(self.now.cast, self.now.stop))._replace(attack=roll))
            title = tr("{name}'s free attack", name=self.t.names[roll.who]) if step.blow.free else title
        return h("div.oeil-card", h("b", title), h("span.oeil-pair", shown))

    def _offer(self, move: Move) -> Html:
        preview = self.offers[move].preview
        heading = h("b", term(tr_term(move.word).capitalize(), self.t.cast.system.verb[move.word].original))
        if move.word in _REMARKS or preview is None:
            effect = h("span.oeil-remark", _REMARKS.get(move.word))
            return self.button(move, h("span.oeil-card-head", heading, effect), class_="oeil-card")
        after = Sandbox(self.now.cast, self.now.stop).after(move)
        if not isinstance(step := after.step, Attack):
            return self.button(move, heading, strip(preview.roll, tr("Passes on")), class_="oeil-card")
        contest = contest_at(after)
        title, remark = self._words(move, step, contest.attack)
        lands = h("span", msg("lands {chance}", chance=h("b", percent(float(contest.lands)))))
        head = h("span.oeil-card-head", h("b", title), h("span.oeil-remark", remark), lands)
        return self.button(move, head, h("span.oeil-pair", strips(contest)), class_="oeil-card")

    def _words(self, move: Move, step: Attack, roll: Roll) -> tuple[str, str]:
        name = self.t.names[step.target]
        if move.word == "charge":
            remark = tr_n(
                "up to {n} attack in a row, with no defence of your own",
                "up to {n} attacks in a row, with no defence of your own",
                self.t.sheets[step.who].charge_length,
            )
            return tr("Charge {name}", name=name), remark
        if step.blow.moving:
            remark = tr(
                "+½d6 PI; an opening, and a {risk} risk of a free attack",
                risk=percent(float(1 - pass_chance(roll))),
            )
            return tr("Attack {name} moving", name=name), remark
        return tr("Attack {name}", name=name), tr("the charge goes on") if step.blow.charging else ""

    def _thrown(self) -> Child:
        """The d20s of the turn under way, or of the last one until the next has thrown any."""
        throws: list[Throw] = []
        for earlier, later in self._past():
            if isinstance(later.action, Threw) and isinstance(later.action.throw.roll, D20Test | FumbleRoll):
                throws.insert(0, later.action.throw)
            if isinstance(_waiting(earlier), Act):
                break
        tests = [
            strip(each.roll, roll_title(self.now.cast, each.roll), each.natural)
            for each in throws
            if isinstance(each.roll, D20Test)
        ]
        fumbles = [
            draw_fumbles(each.roll, each.natural, whole=each is throws[-1])
            for each in throws
            if isinstance(each.roll, FumbleRoll)
        ]
        return section(tr("Just thrown"), h("div.oeil-pair", tests), fumbles[-1:]) if throws else None
