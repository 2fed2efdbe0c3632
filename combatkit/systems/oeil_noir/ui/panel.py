"""The fight's panel: the assault's turns, the two who face each other, a charge's progress, and the d20s."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from combatkit.engine import Move, Panel, Step, pass_chance
from combatkit.engine.core import machine
from combatkit.engine.core.table import Table as WorkingTable
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import Snapshot, Threw
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.blows import Attack, Defend, Fumble, defences, no_defence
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
from combatkit.systems.oeil_noir.ui.exchange import Exchange, strip, strip_key, strips
from combatkit.systems.oeil_noir.ui.figure import draw_figure
from combatkit.systems.oeil_noir.ui.fumble_view import draw_fumbles
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import badge, chip, section, term
from combatkit.words import listed, percent, plural

_MOST_LINKS = 12
_REMARKS = {
    "take": "No roll: the blow lands, and no defence is spent.",
    "stop": "No roll: the charge ends, and the defender has this turn.",
    "stand": "No roll: it takes this turn's attack.",
    "pickup": "No roll: it takes this turn's attack.",
}
_BETWEEN_TWO = (Attack, Defend, Damage, Bonus, Fumble)


def _waiting(snapshot: Snapshot) -> Step | None:
    return next(iter(snapshot.stop.position.agenda), None)


def _exchange(t: Table, step: Attack, attack: D20Test) -> Exchange:
    blow = step.full_blow(t)
    if blow.edge or no_defence(t, step.target, blow):
        return Exchange(attack, None)
    return Exchange(
        attack, Defend(step.target, step.who, blow).roll(t, defences(t, step.target, step.who)[0])
    )


class DuelPanel(Panel):
    t: Table

    def draw(self) -> Child:
        left, right = self._pair
        arena = h("div.oeil-arena", self._corner(left, False), self._corner(right, True))
        charges = [self._charge(charge) for charge in sorted(self.t.board.charges)]
        return self._turns(), arena, charges, self._dice()

    def rows(self) -> list[dict[str, object]]:
        t = self.t
        return [
            {
                "fighter": t.names[who],
                "fights with": self._arms(who),
                "condition": ", ".join(self._state(who)),
            }
            for who in dict.fromkeys((*t.order, *range(len(t.names))))
        ]

    def _past(self) -> Iterator[tuple[Snapshot, Snapshot]]:
        """Each snapshot with the one that followed it, latest first."""
        return ((earlier, later) for later, earlier in pairwise(reversed(self.history)))

    @cached_property
    def _pair(self) -> tuple[int, int]:
        t, step = self.t, _waiting(self.now)
        if step is None:
            step = next((s for m, _ in self._past() if isinstance(s := _waiting(m), _BETWEEN_TWO)), None)
        if isinstance(step, _BETWEEN_TWO):
            one, other = step.who, step.target
        else:
            one = getattr(self.now.question, "who", 0)
            targets = (move.target for move in self.offers if move.target is not None)
            rivals = (who for who, side in enumerate(t.cast.sides) if side != t.cast.sides[one])
            other = [*targets, *t.enemies(one), *rivals][0]
        return min(one, other), max(one, other)

    def _turns(self) -> Child:
        t = self.t
        if not t.agenda or not t.order:
            return None
        turns = []
        for place, owner in enumerate(t.order, 1):
            charge = charge_of(t, owner) if place >= t.taken else None
            who = charge.who if charge else owner
            words = t.names[who], h("small", f" for {t.names[owner]}") if who != owner else None
            if owner not in t.out:
                current = "step" if place == t.taken else None
                done = place < t.taken
                turns.append(h("li", words, data_side=self.side(who), aria_current=current, data_done=done))
        title = h("span.ck-muted", term(f"Assault {self.now.round}", "assaut"))
        return h("div.oeil-turns", title, h("ol", turns, aria_label="Turns in this assault"))

    def _arms(self, who: int) -> str:
        sheet, weapon = self.t.sheets[who], weapon_of(self.t, who)
        held = (
            "fists"
            if weapon is None
            else f"{'spare' if condition_of(self.t, who).pickups else 'weapon'} {weapon}"
        )
        return held + " and shield" * sheet.shield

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
            return ["out"]
        words = ["prone" * tracks.prone, "dazed" * tracks.dazed]
        if tracks.pickups:
            words.append(f"weapon {plural(tracks.pickups, 'pickup')} away")
        if charge and charge.who == who:
            words.append(f"charging: attack {charge.made} of {t.sheets[who].charge_length}")
        elif charge:
            words.append(f"charged by {t.names[charge.who]}")
        elif t.agenda and self._has_defended(who):
            words.append("defence spent")
        if tracks.openings:
            words.append(f"opening +{OPENING} on {listed(t.names[each] for each in sorted(tracks.openings))}")
        if t.agenda and (impact := impact_taken(t, who)):
            words.append(f"{impact} PI this assault")
        return [word for word in words if word]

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
            h("span", h("abbr", short, title=name), " ", h("b", value))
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
        title = h("b", f"{names[charge.who]} charges {names[charge.target]}")
        count = h("span.oeil-remark", f"{charge.made} of {plural(sheet.charge_length, 'attack')} made")
        chain = h("ol", links, aria_label="Attacks of the charge")
        return h("div.oeil-charge", title, chain, count, ours, data_side=self.side(charge.who))

    def _dice(self) -> Child:
        step, question = _waiting(self.now), self.now.question
        if isinstance(question, FumbleRoll):
            return section("A fumbled parry", draw_fumbles(question, None))
        if isinstance(question, D20Test):
            free = "free " if isinstance(step, Attack) and step.blow.free else ""
            shown = strips(_exchange(self.t, step, question)) if isinstance(step, Attack) else strip(question)
            title = f"{self.t.names[question.who]}'s {free}{question.name}"
            coming = [h("div.oeil-card", h("b", title), h("span.oeil-pair", shown))]
        else:
            coming = [self._offer(move) for move in self.offers]
        brawling = not any(is_armed(self.t, who) for who in self._pair)
        key = strip_key("quick result" if brawling else "good parry", fumble=not brawling)
        thrown = self._thrown()
        return coming, thrown, key if coming or thrown else None

    def _offer(self, move: Move) -> Html:
        preview = self.offers[move].preview
        heading = h("b", term(move.word.capitalize(), self.t.cast.system.verb[move.word].original))
        if preview is None or not isinstance(roll := preview.roll, D20Test):
            effect = h("span.oeil-remark", _REMARKS[move.word])
            return self.button(move, h("span.oeil-card-head", heading, effect), class_="oeil-card")
        after = machine.answer(self.now.cast, self.now.stop.position, move).position
        step = after.agenda[0]
        if not isinstance(step, Attack):
            return self.button(move, heading, strip(roll, "Passes on"), class_="oeil-card")
        exchange = _exchange(WorkingTable(self.now.cast, after), step, roll)
        title, remark = self._words(move, step, roll)
        lands = h("span", "lands ", h("b", percent(float(exchange.lands))))
        head = h("span.oeil-card-head", h("b", title), h("span.oeil-remark", remark), lands)
        return self.button(move, head, h("span.oeil-pair", strips(exchange)), class_="oeil-card")

    def _words(self, move: Move, step: Attack, roll: D20Test) -> tuple[str, str]:
        name = self.t.names[step.target]
        if move.word == "charge":
            length = plural(self.t.sheets[step.who].charge_length, "attack")
            return f"Charge {name}", f"up to {length} in a row, with no defence of your own"
        if step.blow.moving:
            miss = percent(float(1 - pass_chance(roll)))
            return f"Attack {name} moving", f"+½d6 PI; an opening, and a {miss} risk of a free attack"
        return f"Attack {name}", "the charge goes on" * step.blow.charging

    def _thrown(self) -> Child:
        """The d20s of the turn under way, or of the last one until the next has thrown any."""
        throws: list[Throw] = []
        for earlier, later in self._past():
            if isinstance(later.action, Threw) and isinstance(later.action.throw.roll, D20Test | FumbleRoll):
                throws.insert(0, later.action.throw)
            if isinstance(_waiting(earlier), Act):
                break
        tests = [
            strip(each.roll, f"{self.t.names[each.roll.who]}'s {each.roll.name}", each.natural)
            for each in throws
            if isinstance(each.roll, D20Test)
        ]
        fumbles = [
            draw_fumbles(each.roll, each.natural, whole=each is throws[-1])
            for each in throws
            if isinstance(each.roll, FumbleRoll)
        ]
        return section("Just thrown", h("div.oeil-pair", tests), fumbles[-1:]) if throws else None
