"""A blow that lands: impact, protection, wounds and the push (O2, O5, O7)."""

from combatkit.engine import Reading, Roll, Step, Wound
from combatkit.messages import msg, msg_n
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.rolls import (
    PUSHING_IMPACT,
    bonus_roll,
    damage_roll,
    fist_wounds,
    wounds_of,
)
from combatkit.systems.oeil_noir.rules.state import Table, is_armed, weapon_of


class Damage(Step):
    who: int
    target: int
    moving: bool = False

    def ask(self, t: Table) -> Roll | None:
        weapon = weapon_of(t, self.who)
        return None if weapon is None else damage_roll(self.who, weapon)

    def run(self, t: Table) -> None:
        t.say(
            msg("{name} no longer holds a weapon, so the blow comes to nothing.", name=t.names[self.who]),
            "O2",
        )

    def rolled(self, t: Table, reading: Reading) -> None:
        if self.moving:
            t.then(Bonus(self.who, self.target, reading.value))
        else:
            _strike(t, self.who, self.target, reading.value)


class Bonus(Step):
    who: int
    target: int
    impact: int

    def ask(self, t: Table) -> Roll:
        return bonus_roll(self.who)

    def rolled(self, t: Table, reading: Reading) -> None:
        t.add(
            msg(
                "With the weapon's {impact}, that makes {total} PI.",
                impact=self.impact,
                total=self.impact + reading.value,
            )
        )
        _strike(t, self.who, self.target, self.impact + reading.value)


def land(t: Table, who: int, target: int, moving: bool = False) -> None:
    if is_armed(t, who):
        t.then(Damage(who, target, moving))
        return
    own, other = t.sheets[who], t.sheets[target]
    wounds = fist_wounds(own.strength - other.strength)
    cites = ("O7", rulebook.FIST_WOUNDS) if is_armed(t, target) else ("O7",)
    words = msg_n(
        "{name}'s fist lands. Strength {own} against {other} does {n} wound.",
        "{name}'s fist lands. Strength {own} against {other} does {n} wounds.",
        wounds,
        name=t.names[who],
        own=own.strength,
        other=other.strength,
    )
    t.say(words, *cites, *own.resting_on("strength"), *other.resting_on("strength"))
    t.then(Wound(target, wounds, who))


def push(t: Table, who: int) -> None:
    t.tally("pushed", 1, who)


def _strike(t: Table, who: int, target: int, impact: int) -> None:
    impact = max(0, impact)
    wounds = wounds_of(impact, t.sheets[target].protection)
    if t.logging:
        _tell_impact(t, target, impact, wounds)
    if wounds:
        t.then(Wound(target, wounds, who))


def _tell_impact(t: Table, target: int, impact: int, wounds: int) -> None:
    """With no board, a push is only told and counted."""
    if protection := t.sheets[target].protection:
        sums = msg_n(
            "{impact} PI less {protection} protection leaves {n} wound.",
            "{impact} PI less {protection} protection leaves {n} wounds.",
            wounds,
            impact=impact,
            protection=protection,
        )
        t.add(sums)
    before = impact_taken(t, target)
    t.tally("impact", before + impact - t.tally("impact", who=target), target)
    t.tally("impact round", t.notes.round - t.tally("impact round", who=target), target)
    if before < PUSHING_IMPACT <= before + impact:
        push(t, target)
        total, name = before + impact, t.names[target]
        t.add(
            msg("With {impact} PI in this assault, {name} is pushed back a square.", impact=total, name=name),
            "O5",
        )


def impact_taken(t: Table, who: int) -> int:
    """In this assault. The tally is dated, so that a new assault has nothing to clear."""
    return t.tally("impact", who=who) if t.tally("impact round", who=who) == t.notes.round else 0
