"""What an attack or a whole charge is likely to bring, found by playing it."""

from fractions import Fraction
from typing import NamedTuple

from combatkit.engine import Choice, Reading, Roll, Sandbox, Stop, outcome_chances, pass_chance, readings
from combatkit.systems.oeil_noir.rules.blows import Attack, Defend, Fumble
from combatkit.systems.oeil_noir.rules.state import own_charge
from combatkit.systems.oeil_noir.rules.turns import Act

_PASSED = Reading("success")


class Contest(NamedTuple):
    """An attack roll and the defence against it."""

    attack: Roll
    defence: Roll | None

    def answered(self, *outcomes: str) -> Fraction:
        """The chance that a defence is rolled, and comes out in one of these ways."""
        if self.defence is None:
            return Fraction()
        # A critical attack is one of the quick brawl's, which allow no defence.
        open_to_defence = outcome_chances(self.attack).get("success", Fraction())
        return open_to_defence * sum(outcome_chances(self.defence).get(each, 0) for each in outcomes)

    @property
    def lands(self) -> Fraction:
        return pass_chance(self.attack) - self.answered("success", "critical")

    def quick(self, face: int) -> Fraction:
        found = readings(self.attack).items()
        return sum((chance for reading, chance in found if reading.value == face), Fraction())


def contest_at(fight: Sandbox) -> Contest:
    """`fight` waits for an attack roll. The defender takes the first defence that they are offered."""
    attack, after = fight.step, fight.after(_PASSED)
    assert isinstance(attack, Attack)
    if isinstance(after.step, Defend) and isinstance(after.question, Choice):
        return Contest(fight.roll, after.after(after.question.moves[0]).roll)
    return Contest(fight.roll, None)


class Yield(NamedTuple):
    """Averages."""

    attacks: float = 0
    wounds: float = 0


def attack_yield(fight: Sandbox, *, whole_charge: bool = False) -> Yield:
    """From the attack roll that is due, to the end of that attack, or of the charge that it is part of.

    The defender always defends. Free attacks and the fumble table are left out.
    """
    first, known = fight.step, dict[Stop, Yield]()
    assert isinstance(first, Attack)

    def onward(now: Sandbox) -> Yield:
        if now.stop not in known:
            known[now.stop] = work_out(now)
        return known[now.stop]

    def work_out(now: Sandbox) -> Yield:
        step, question = now.step, now.question
        charging = whole_charge and own_charge(now.t, first.who)
        if isinstance(step, Fumble):
            # A stumble leaves the defender as they were, and its free attack is then made to miss.
            return onward(now.after(Reading(None, "stumble"), Reading("failure")))
        if (isinstance(step, Act) and not charging) or (isinstance(step, Attack) and step.blow.free):
            return Yield()
        if isinstance(question, Choice):
            return onward(now.after(question.moves[0]))
        attacks, wounds = float(isinstance(step, Attack)), 0.0
        for _, chance, after in now.branches():
            rest = onward(after)
            attacks += float(chance) * rest.attacks
            wounds += float(chance) * (after.lost(first.target) + rest.wounds)
        return Yield(attacks, wounds)

    return onward(fight)
