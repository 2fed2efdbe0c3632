"""One attack, from its roll through the defence to any fumble."""

from functools import lru_cache

from combatkit.engine import Cast, Choice, Move, Objection, Reading, Roll, Step, Wound
from combatkit.messages import msg
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.courage import end_charge
from combatkit.systems.oeil_noir.rules.damage import Damage, land, push
from combatkit.systems.oeil_noir.rules.fumbles import MISHAPS, fumble_roll, square_roll
from combatkit.systems.oeil_noir.rules.rolls import (
    HAYMAKER,
    HAYMAKER_WOUNDS,
    KNOCKOUT,
    SURE_HIT,
    Blow,
    D20Test,
    attack_roll,
    dodge_roll,
    parry_roll,
)
from combatkit.systems.oeil_noir.rules.state import Board, Table, is_armed, own_charge

PARRY, DODGE, TAKE = Move("parry"), Move("dodge"), Move("take")


@lru_cache(maxsize=4096)
def _attack_test(cast: Cast, who: int, blow: Blow, armed: bool, against_armed: bool) -> D20Test:
    return attack_roll(who, cast.sheets[who], cast.rules, blow, armed=armed, against_armed=against_armed)


@lru_cache(maxsize=4096)
def defence_test(cast: Cast, who: int, move: Move, blow: Blow, against_armed: bool) -> D20Test:
    if move == PARRY:
        return parry_roll(who, cast.sheets[who], cast.rules, blow)
    return dodge_roll(who, cast.sheets[who], cast.rules, blow, brawling=not against_armed)


class Attack(Step):
    who: int
    target: int
    blow: Blow

    def full_blow(self, t: Table) -> Blow:
        return self.blow._replace(opening=True) if self.target in t.tracks[self.who].openings else self.blow

    def ask(self, t: Table) -> D20Test | None:
        who, tracks = self.who, t.tracks[self.who]
        if tracks.prone or tracks.dazed:
            return None
        return _attack_test(t.cast, who, self.full_blow(t), is_armed(t, who), is_armed(t, self.target))

    def run(self, t: Table) -> None:
        name, cite = t.names[self.who], rulebook.FREE_ATTACK if self.blow.free else "O6"
        if t.tracks[self.who].dazed:
            t.say(msg("{name} is dazed, and cannot make the attack.", name=name), cite)
        else:
            t.say(msg("{name} is prone, and cannot make the attack.", name=name), cite)

    def rolled(self, t: Table, reading: Reading) -> None:
        who, target, blow = self.who, self.target, self.full_blow(t)
        if blow.opening:
            t.set(who, openings=t.tracks[who].openings - {target})
        if not reading.passed:
            self._miss(t)
        elif reading.value == KNOCKOUT:
            t.knock_out(target)
        elif reading.value == HAYMAKER:
            t.then(Wound(target, HAYMAKER_WOUNDS, who))
        elif reading.value == SURE_HIT or blow.edge:
            land(t, who, target)
        else:
            if t.logging and blow.charging and (charge := own_charge(t, who)) and charge.made == 1:
                push(t, target)
                t.add(msg("The charge drives {target} back a square.", target=t.names[target]), "O4")
            t.then(Defend(target, who, blow))

    def _miss(self, t: Table) -> None:
        if self.blow.charging:
            end_charge(t, self.who, msg("the attack failed"))
        elif self.blow.moving:
            t.say(
                msg("The miss gives {target} a free attack.", target=t.names[self.target]),
                rulebook.FREE_ATTACK,
            )
            t.then(Attack(self.target, self.who, Blow(free=True)))


def no_defence(t: Table, who: int, blow: Blow) -> Objection | None:
    """Why this fighter may not defend at all."""
    if t.tracks[who].dazed:
        return Objection(msg("{name} is dazed, and cannot defend.", name=t.names[who]), "O6")
    if own_charge(t, who):
        return Objection(msg("{name} is charging, and cannot defend.", name=t.names[who]), "O4")
    if who in t.board.defended and not (blow.free or blow.charging):
        return Objection(
            msg("{name} has already defended in this assault.", name=t.names[who]), rulebook.ONE_DEFENCE
        )
    return None


def defences(t: Table, who: int, attacker: int) -> tuple[Move, ...]:
    """The defences that the two fighters' arms allow, that of plain tactics first."""
    if is_armed(t, who):
        return (PARRY,)
    return (PARRY, DODGE) if t.sheets[who].shield and is_armed(t, attacker) else (DODGE,)


@lru_cache(maxsize=4096)
def _defend_or_take(who: int, allowed: tuple[Move, ...], attacker: str) -> Choice:
    return Choice(who, (*allowed, TAKE), msg("{target}'s blow is on its way.", target=attacker))


class Defend(Step):
    """`who` is the defender, and `target` the attacker."""

    who: int
    target: int
    blow: Blow
    chosen: Move | None = None

    def roll(self, t: Table, move: Move) -> D20Test:
        return defence_test(t.cast, self.who, move, self.blow, is_armed(t, self.target))

    def ask(self, t: Table) -> Choice | D20Test | None:
        if no_defence(t, self.who, self.blow):
            return None
        allowed = defences(t, self.who, self.target)
        # The GM may have taken the weapon since the choice was made.
        if self.chosen is not None and self.chosen in allowed:
            return self.roll(t, self.chosen)
        return _defend_or_take(self.who, allowed, t.names[self.target])

    def objection(self, t: Table, move: Move) -> Objection | None:
        name = t.names[self.who]
        if move == TAKE or move in defences(t, self.who, self.target):
            return None
        if move == DODGE:
            return Objection(
                msg("{name} has a weapon in hand, and so parries instead.", name=name), rulebook.WHO_DODGES
            )
        if move != PARRY:
            return Objection(
                msg("{name} must first answer {target}'s blow.", name=name, target=t.names[self.target]), "O2"
            )
        if is_armed(t, self.target):
            return Objection(msg("{name} has neither a weapon nor a shield to parry with.", name=name), "O10")
        return Objection(msg("In a brawl the defence is a dodge, shield or no shield."), "O7")

    def run(self, t: Table) -> None:
        why = no_defence(t, self.who, self.blow)
        assert why is not None
        t.say(*why)
        land(t, self.target, self.who, self.blow.moving)

    def chose(self, t: Table, move: Move) -> None:
        name = t.names[self.who]
        if move == TAKE:
            t.say(msg("{name} takes the blow.", name=name), "O2")
            land(t, self.target, self.who, self.blow.moving)
        else:
            t.say(
                msg("{name} tries to parry.", name=name)
                if move == PARRY
                else msg("{name} tries to dodge.", name=name)
            )
            t.then(Defend(self.who, self.target, self.blow, move))

    def rolled(self, t: Table, reading: Reading) -> None:
        who, attacker = self.who, self.target
        if not self.blow.free:
            t.board = Board(t.board.defended | {who}, t.board.charges)
        if not reading.passed:
            if reading.outcome == "fumble":
                t.add(msg("The blow lands first."), *t.rules.resting_on("fumbles_from"))
            land(t, attacker, who, self.blow.moving)
            if reading.outcome == "fumble":
                t.then(Fumble(who, attacker))
        elif reading.outcome == "critical":
            end_charge(t, attacker, msg("{name} made a good parry", name=t.names[who]))
        elif self.chosen == PARRY and not is_armed(t, attacker):
            t.add(msg("{attacker}'s fist meets the weapon.", attacker=t.names[attacker]), "O9")
            t.then(Damage(who, attacker))


class Fumble(Step):
    needs = ("who",)

    who: int
    target: int

    def ask(self, t: Table) -> Roll:
        return fumble_roll(self.who, t.rules)

    def rolled(self, t: Table, reading: Reading) -> None:
        who, name, mishap = self.who, t.names[self.who], MISHAPS[reading.value]
        if mishap.condition:
            t.set(who, **{mishap.condition: True})
            t.add(
                msg("{name} is prone.", name=name)
                if mishap.condition == "prone"
                else msg("{name} is dazed.", name=name)
            )
        if mishap.edge:
            if self.target not in t.out:
                t.add(
                    msg(
                        "{target} has a free attack at +{edge}, with no defence allowed.",
                        target=t.names[self.target],
                        edge=mishap.edge,
                    )
                )
                t.then(Attack(self.target, who, Blow(free=True, edge=mishap.edge)))
        elif not mishap.pickups:
            t.then(self)
        elif t.sheets[who].damage is None or t.tracks[who].pickups:
            t.add(msg("{name} has no first weapon in hand to lose.", name=name), rulebook.FIRST_WEAPON)
        else:
            t.set(who, pickups=mishap.pickups)
            t.add(
                msg("{name} draws the spare.", name=name)
                if is_armed(t, who)
                else msg("{name} is unarmed.", name=name)
            )
            if reading.value == "throw":
                t.then(WeaponLands(who))


class WeaponLands(Step):
    who: int

    def ask(self, t: Table) -> Roll:
        return square_roll(self.who)

    def rolled(self, t: Table, reading: Reading) -> None:
        """The roll's own verdict says where the weapon is."""
