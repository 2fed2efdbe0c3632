"""The fight's panel: the range track, the attacks on offer, and the roll of the snapshot."""

from functools import cached_property
from typing import Any

from combatkit.engine import (
    PASS,
    Move,
    Panel,
    Roll,
    Sandbox,
    Threw,
    Throw,
    outcome_chances,
    pass_chance,
    roll_title,
)
from combatkit.messages import later, msg, tr, tr_in, tr_n
from combatkit.messages import term as tr_term
from combatkit.systems.kobushi import rulebook
from combatkit.systems.kobushi.rules.blows import at_least, hit_chances, mean
from combatkit.systems.kobushi.rules.dodges import cost_of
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
    soak,
)
from combatkit.systems.kobushi.sheet import weapon_name
from combatkit.systems.kobushi.ui.drawings import damage_chart, field, heading, token
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import OUTCOME_NAMES, Chance, badges, face_strip, outcome_bar, outcome_tag, term
from combatkit.words import percent


class FieldPanel(Panel):
    t: Table

    def draw(self) -> Child:
        # Attacks are drawn first, so that the focus starts on one.
        decision, viewer = self._decision(), self._pair[0]
        return (
            heading(
                term(tr("Ranges"), "Movimiento y distancia"), badges((rulebook.SPOTS, rulebook.ONE_STEP))
            ),
            field(self._on_spot, self.t.names[viewer], self.t.tracks[viewer].range),
            decision,
            self._roll(),
        )

    def rows(self) -> list[dict[Any, object]]:
        """The attacks on offer. The status table already says where everyone stands."""
        return [
            {
                "attack": self.offers[move].line,
                msg("roll"): roll_title(self.now.cast, test),
                msg("needs"): f"{test.target}+",
                msg("passes"): Chance(pass_chance(test)),
                msg("at stake"): "; ".join(self._stakes(move)),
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
        here = (who for who, tracks in enumerate(self.t.tracks) if tracks.range == spot)
        return steps, [self._token(who) for who in here if who not in self.t.waiting]

    def _token(self, who: int) -> Html:
        sheet = self.t.sheets[who]
        roles = dict(zip(self._pair, ("acting", "opponent"), strict=True)) if self.t.agenda else {}
        state = "out" if who in self.t.out else roles.get(who, "")
        facts = tr("level {level}", level=sheet.level), *[tr_term("leader")] * sheet.leader
        detail = tr_in("fighter", "out") if state == "out" else " · ".join(facts)
        return token(self.t.names[who], self.side(who), sheet.adversary, state, detail)

    def _step_button(self, move: Move, spot: int) -> Html:
        assert move.target is not None
        onward, other = spot > self.t.tracks[self._pair[0]].range, self.t.names[move.target]
        arrow = h("span.kobushi-arrow", "→" if onward else "←", aria_hidden="true")
        if move.word == "approach":
            words = tr("Approach {other}", other=other)
        else:
            words = tr("Retreat from {other}", other=other)
        return self.button(move, h("b", arrow, " ", words), class_="kobushi-step")

    def _decision(self) -> Child:
        who, target = self._pair
        if BREAK in self.offers:
            return self._armour_choice()
        # An attack with no roll has no chances to show, and is left to the form's plain buttons.
        if (
            not self.offers
            or target is None
            or (self.t.sheets[who].adversary and self.t.sheets[target].adversary)
        ):
            return None
        title = tr("{name} against {target}", name=self.t.names[who], target=self.t.names[target])
        cites = (cite for test in self._attacks.values() for cite in test.cites)
        return (
            heading(title, h("span.ck-muted", tr_term(RANGES[gap(self.t, who, target)])), badges(cites)),
            [self._weapon(who, Move("attack", target, name)) for name in self.t.sheets[who].arms or ("",)],
        )

    def _weapon(self, who: int, move: Move) -> Html:
        sheet, test = self.t.sheets[who], self._attacks.get(move)
        damage = sheet.damage if sheet.adversary else sheet.arms[move.thing].damage
        facts = tr("{kind} · damage {damage}", kind=later(tr_term, sheet.kind_of(move.thing)), damage=damage)
        title = h("span", h("b", weapon_name(move.thing) or tr_term("attack")), " ", facts)
        if test is None:
            why = h("span.ck-muted", tr("Out of reach: melee needs an adjacent target (K4)"))
            return h("div.kobushi-weapon", h("div.kobushi-weapon-head", title, why), data_idle=True)
        needs = tr("{roll} needs {target}", roll=roll_title(self.now.cast, test), target=test.target_text)
        return h(
            "div.kobushi-weapon",
            h("div.kobushi-weapon-head", title, h("span.ck-muted", needs)),
            self._attack_button(move, term(tr("Hold back"), "contenerse")),
            self._attack_button(move._replace(flags=(ALL_OUT,)), term(tr("All out"), "con toda su fuerza")),
        )

    def _attack_button(self, move: Move, label: Html) -> Html:
        test = self._attacks[move]
        chance = percent(float(pass_chance(test)))
        passes = (
            tr("hits {chance}", chance=chance)
            if test.name == "attack"
            else tr("dodged {chance}", chance=chance)
        )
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
        if sheet.adversary:
            dodge = Sandbox(self.now.cast, self.now.stop).after(move)
            hit, fumble = (cost_of(dodge, outcome).to_hero for outcome in ("failure", "fumble"))
            stakes = [tr("{hit} damage, or {fumble} on a fumble", hit=hit, fumble=fumble)]
            if back := cost_of(dodge, "success").to_adversary:
                stakes.append(tr("{amount} recoil if dodged", amount=back))
            return stakes
        roll = damage_roll(who, move.thing, sheet.arms[move.thing].damage, all_out)
        average = mean(hit_chances(roll, False, soak(self.t, move.target)))
        stake = tr("{average:.1f} damage from an average hit", average=average)
        return [stake, tr("collateral on a miss")] if all_out else [stake]

    def _armour_choice(self) -> Child:
        hit = self.t.agenda[0]
        assert isinstance(hit, Hit)
        armour, health = self.t.tracks[hit.who].armour, self.now.life[hit.who]
        left = max(0, health - hit.amount)
        shields = [h("i", data_breaking=point == armour - 1) for point in range(max(0, armour - 10), armour)]
        kept = tr_n(
            "No damage, and {n} point of armour left", "No damage, and {n} points of armour left", armour - 1
        )
        taken = tr("Health falls, and the armour is kept") if left else tr("Out of the fight")
        choices = (
            self.button(
                BREAK,
                h("b", term(tr("Break a point"), "romper")),
                h("span.kobushi-shields", shields, aria_hidden="true"),
                h("span.kobushi-stake", kept),
                class_="kobushi-option",
            ),
            self.button(
                PASS,
                h("b", tr("Pass, and take it")),
                h("span.kobushi-loss", f"{health} → {left}"),
                h("span.kobushi-stake", taken),
                class_="kobushi-option",
            ),
        )
        title = tr("{name} is hit for {amount}", name=self.t.names[hit.who], amount=hit.amount)
        return heading(title), h("div.kobushi-weapon", choices)

    def _roll(self) -> Child:
        """The roll that is due, or else the latest one that had something to pass."""
        roll, step = self.now.question, self.t.agenda[0] if self.t.agenda else None
        if isinstance(roll, Roll):
            return self._damage(roll, step) if isinstance(step, Damage) else self._test(roll, None)
        throws = (each.action.throw for each in reversed(self.history) if isinstance(each.action, Threw))
        latest = next((throw for throw in throws if throw.roll.goal), None)
        return self._test(latest.roll, latest) if latest else None

    def _test(self, roll: Roll, throw: Throw | None) -> Child:
        title, result = roll_title(self.now.cast, roll), None
        if throw and (outcome := throw.reading.outcome):
            title = tr("Last roll: {roll}", roll=title)
            result = outcome_tag(outcome, f"{throw.total} · {OUTCOME_NAMES[outcome]}")
        target = roll.target_text
        needs = (
            tr("needs at most {target}", target=target) if roll.under else tr("needs {target}", target=target)
        )
        head = heading(title, h("span.ck-muted", needs), badges(roll.cites), result)
        return head, face_strip(roll, throw.natural if throw else None)

    def _damage(self, roll: Roll, step: Damage) -> Child:
        chances, health = (
            hit_chances(roll, step.critical, soak(self.t, step.target)),
            self.now.life[step.target],
        )
        words = tr(
            "{average:.1f} on average, and {chance} to put {target} out",
            average=mean(chances),
            chance=percent(float(at_least(chances, health))),
            target=self.t.names[step.target],
        )
        title = tr("Damage of this critical") if step.critical else tr("Damage of this hit")
        return heading(title, h("span.ck-muted", words)), damage_chart(chances, health)
