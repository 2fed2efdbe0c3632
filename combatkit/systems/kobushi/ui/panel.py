"""The fight's panel: the range track, the attacks on offer, and the roll of the snapshot."""

from functools import cached_property

from combatkit.engine import PASS, Move, Panel, Roll, outcome_chances, pass_chance
from combatkit.engine.core.throws import Throw
from combatkit.engine.history.snapshots import Threw
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.blows import adversary_blow, at_least, hit_chances, mean, recoil
from combatkit.systems.kobushi.rules.ranges import RANGES
from combatkit.systems.kobushi.rules.rolls import D20Test, damage_roll
from combatkit.systems.kobushi.rules.steps import (
    ALL_OUT,
    BREAK,
    STEPS,
    Act,
    Attack,
    Damage,
    Dodge,
    Hit,
    Table,
    destination,
    gap,
)
from combatkit.systems.kobushi.ui.drawings import badges, damage_chart, face_strip, field, heading, token
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import Chance, outcome_bar, outcome_tag, term
from combatkit.words import percent, plural


class FieldPanel(Panel):
    t: Table

    def draw(self) -> Child:
        # Attacks are drawn first, so that the focus starts on one.
        decision, viewer = self._decision(), self._pair[0]
        return (
            heading(term("Ranges", "Movimiento y distancia"), badges(rulebook.SPOTS, rulebook.ONE_STEP)),
            field(self._on_spot, self.t.names[viewer], self.t.tracks[viewer].range),
            decision,
            self._roll(),
        )

    def rows(self) -> list[dict[str, object]]:
        """The attacks on offer. The status table already says where everyone stands."""
        return [
            {
                "attack": self.offers[move].line,
                "roll": f"{self.t.names[test.who]}'s {test.name} {test.about}".strip(),
                "needs": f"{test.target}+",
                "passes": Chance(pass_chance(test)),
                "at stake": "; ".join(self._stakes(move)),
            }
            for move, test in self._attacks.items()
        ]

    @cached_property
    def _pair(self) -> tuple[int, int | None]:
        """Whose point of view the track takes, and the opponent."""
        match self.t.agenda[:1]:
            case (Act(who=who),):
                return who, next((move.target for move in self.offers if move.target is not None), None)
            case (Attack() | Damage() | Dodge() as step,):
                return step.who, step.target
            case (Hit(who=who, by=by),):
                return who, by
            case (step,):
                return vars(step)["who"], None
        return next(iter(self.t.standing), 0), None

    @cached_property
    def _attacks(self) -> dict[Move, D20Test]:
        previews = {move: offer.preview for move, offer in self.offers.items() if move.word == "attack"}
        return {move: p.roll for move, p in previews.items() if p and isinstance(p.roll, D20Test)}

    def _on_spot(self, spot: int) -> Child:
        steps = [
            self._step_button(move, spot)
            for move in self.offers
            if move.word in STEPS and destination(self.t, self._pair[0], move) == spot
        ]
        return steps, [self._token(who) for who, tracks in enumerate(self.t.tracks) if tracks.range == spot]

    def _token(self, who: int) -> Html:
        sheet = self.t.sheets[who]
        roles = dict(zip(self._pair, ("acting", "opponent"), strict=True)) if self.t.agenda else {}
        state = "out" if who in self.t.out else roles.get(who, "")
        detail = "out" if state == "out" else f"level {sheet.level}" + " · leader" * sheet.leader
        return token(self.t.names[who], self.side(who), sheet.adversary, state, detail)

    def _step_button(self, move: Move, spot: int) -> Html:
        assert move.target is not None
        arrow = h("span", "→" if spot > self.t.tracks[self._pair[0]].range else "←", aria_hidden="true")
        words = f"{move.word.capitalize()}{' from' * (move.word == 'retreat')} {self.t.names[move.target]}"
        return self.button(move, h("b", arrow, " ", words), class_="kobushi-step")

    def _decision(self) -> Child:
        who, target = self._pair
        if BREAK in self.offers:
            return self._armour_choice()
        if not self.offers or target is None:
            return None
        title = f"{self.t.names[who]} against {self.t.names[target]}"
        cites = (cite for test in self._attacks.values() for cite in test.cites)
        return (
            heading(title, h("span.ck-muted", RANGES[gap(self.t, who, target)]), badges(*cites)),
            [self._weapon(who, Move("attack", target, name)) for name in self.t.sheets[who].arms or ("",)],
        )

    def _weapon(self, who: int, move: Move) -> Html:
        sheet, test = self.t.sheets[who], self._attacks.get(move)
        damage = sheet.damage if sheet.adversary else sheet.arms[move.thing].damage
        title = h("b", move.thing or "attack"), f" {sheet.kind_of(move.thing)} · damage {damage}"
        if test is None:
            why = h("span.ck-muted", "Out of reach: melee needs an adjacent target (K4)")
            return h(
                "div.kobushi-weapon", h("div.kobushi-weapon-head", h("span", title), why), data_idle=True
            )
        needs = f"{self.t.names[test.who]}'s {test.name} needs {test.target_text} {test.about}"
        return h(
            "div.kobushi-weapon",
            h("div.kobushi-weapon-head", h("span", title), h("span.ck-muted", needs)),
            self._attack_button(move, term("Hold back", "contenerse")),
            self._attack_button(move._replace(flags=(ALL_OUT,)), term("All out", "con toda su fuerza")),
        )

    def _attack_button(self, move: Move, label: Html) -> Html:
        test = self._attacks[move]
        passes = f"{'hits' if test.name == 'attack' else 'dodged'} {percent(float(pass_chance(test)))}"
        return self.button(
            move,
            h("span.kobushi-option-head", h("b", label), h("span", passes)),
            outcome_bar(outcome_chances(test)),
            [h("span.kobushi-stake", stake) for stake in self._stakes(move)],
            class_="kobushi-option",
        )

    def _stakes(self, move: Move) -> list[str]:
        assert move.target is not None
        who, all_out = self._pair[0], ALL_OUT in move.flags
        sheet = self.t.sheets[who]
        if sheet.damage is not None:
            hit, fumble = (adversary_blow(sheet.damage, all_out, each).amount for each in (False, True))
            back = recoil(sheet.damage, self.t.tracks[who].armour, self.t.rules).amount
            return [f"{hit} damage, or {fumble} on a fumble", *[f"{back} recoil if dodged"] * all_out]
        roll = damage_roll(who, move.thing, sheet.arms[move.thing].damage, all_out)
        average = mean(hit_chances(roll, False, self.t.tracks[move.target].armour))
        return [f"{average:.1f} damage from an average hit", *["collateral on a miss"] * all_out]

    def _armour_choice(self) -> Child:
        hit = self.t.agenda[0]
        assert isinstance(hit, Hit)
        armour, health = self.t.tracks[hit.who].armour, self.now.life[hit.who]
        left = max(0, health - hit.amount)
        shields = [h("i", data_breaking=point == armour - 1) for point in range(max(0, armour - 10), armour)]
        choices = (
            self.button(
                BREAK,
                h("b", term("Break a point", "romper")),
                h("span.kobushi-shields", shields, aria_hidden="true"),
                h("span.kobushi-stake", f"No damage, and {plural(armour - 1, 'point')} of armour left"),
                class_="kobushi-option",
            ),
            self.button(
                PASS,
                h("b", "Pass, and take it"),
                h("span.kobushi-loss", f"{health} → {left}"),
                h(
                    "span.kobushi-stake",
                    "Health falls, and the armour is kept" if left else "Out of the fight",
                ),
                class_="kobushi-option",
            ),
        )
        return heading(f"{self.t.names[hit.who]} is hit for {hit.amount}"), h("div.kobushi-weapon", choices)

    def _roll(self) -> Child:
        """The roll that is due, or else the latest one that had something to pass."""
        roll, step = self.now.question, self.t.agenda[0] if self.t.agenda else None
        if isinstance(roll, Roll):
            return self._damage(roll, step) if isinstance(step, Damage) else self._test(roll, None)
        throws = (each.action.throw for each in reversed(self.history) if isinstance(each.action, Threw))
        latest = next((throw for throw in throws if throw.roll.goal), None)
        return self._test(latest.roll, latest) if latest else None

    def _test(self, roll: Roll, throw: Throw | None) -> Child:
        title = f"{'Last roll: ' if throw else ''}{self.t.names[roll.who]}'s {roll.name} {roll.about}"
        needs = h("span.ck-muted", f"needs {'at most ' * roll.under}{roll.target_text}")
        outcome = throw and throw.reading.outcome
        result = outcome_tag(outcome, f"{throw.total} · {outcome}") if throw and outcome else None
        strip = face_strip(roll, (throw.natural,) if throw else ())
        return heading(title, needs, badges(*roll.cites), result), strip

    def _damage(self, roll: Roll, step: Damage) -> Child:
        chances = hit_chances(roll, step.critical, self.t.tracks[step.target].armour)
        fells = percent(float(at_least(chances, self.now.life[step.target])))
        words = f"{mean(chances):.1f} on average, and {fells} to put {self.t.names[step.target]} out"
        title = f"Damage of this {'critical' if step.critical else 'hit'}"
        return heading(title, h("span.ck-muted", words)), damage_chart(chances, self.now.life[step.target])
