"""An assault, turn by turn: who has each turn, and what they may do with it."""

from functools import lru_cache

from combatkit.engine import Choice, Due, InOrder, Move, Objection, Reading, Roll, Step, Turn
from combatkit.messages import msg
from combatkit.systems.oeil_noir import rulebook
from combatkit.systems.oeil_noir.rules.blows import Attack
from combatkit.systems.oeil_noir.rules.courage import end_charge
from combatkit.systems.oeil_noir.rules.rolls import OPENING, Blow, recover_roll
from combatkit.systems.oeil_noir.rules.state import Board, Charge, Table, charge_of, is_armed, own_charge

STAND, PICKUP, STOP = Move("stand"), Move("pickup"), Move("stop")
MOVING = ("moving",)
_PLAIN, _MOVING, _CHARGING = Blow(), Blow(moving=True), Blow(charging=True)


class NextTurn(InOrder):
    """Deals one turn at a time, since a charge can change whose the next one is."""

    def deal(self, t: Table, due: Due | None) -> None:
        defended, charges = t.board
        if due is None:
            t.board = Board(charges=charges)
            return
        if defended and not charges and not due.opposed and not t.arrivals:
            # A spent defence is forgotten once no enemy has a turn left, which keeps the positions few.
            t.board = Board(defended.intersection(t.enemies(due.who)))
        charge = charge_of(t, due.who)
        t.then(Act(charge.who if charge else due.who), self)


@lru_cache(maxsize=1024)
def _attacks(target: int, armed: bool, is_busy: bool) -> tuple[Move, ...]:
    moves = (Move("attack", target), Move("attack", target, flags=MOVING), Move("charge", target))
    return moves[: 2 if is_busy else 3] if armed else moves[:1]


@lru_cache(maxsize=1024)
def _pressing(who: int, target: int) -> Choice:
    return Choice(who, (Move("attack", target), STOP), msg("Press the charge, or give it up."))


class Act(Turn):
    def ask(self, t: Table) -> Choice | Roll:
        who, tracks = self.who, t.tracks[self.who]
        if tracks.dazed:
            return recover_roll(who, t.sheets[who], t.rules)
        if tracks.prone:
            return Choice(who, (STAND,), msg("A prone fighter must get up."))
        if charge := own_charge(t, who):
            return _pressing(who, charge.target)
        armed, busy = is_armed(t, who), [each for charge in t.board.charges for each in charge[:2]]
        attacks: tuple[Move, ...] = ()
        for target in t.enemies(who):
            attacks += _attacks(target, armed, target in busy)
        if tracks.pickups:
            return Choice(who, (PICKUP, *attacks), msg("Go for the lost weapon, or fight on without it."))
        return Choice(who, attacks, msg("Choose an attack."))

    def plain(self, t: Table, choice: Choice) -> Move:
        return choice.moves[0]

    def objection(self, t: Table, move: Move) -> Objection | None:
        name = t.names[self.who]
        if t.tracks[self.who].prone and move != STAND:
            return Objection(msg("{name} is prone, and must stand first.", name=name), "O6")
        if charge := own_charge(t, self.who):
            if move in (Move("attack", charge.target), STOP):
                return None
            defender = t.names[charge.target]
            return Objection(
                msg(
                    "{name} is charging, and may only attack {defender} plainly, or stop.",
                    name=name,
                    defender=defender,
                ),
                "O4",
            )
        if move.word == "charge" and not is_armed(t, self.who):
            return Objection(msg("{name} needs a weapon in hand to charge.", name=name), "O4")
        if move.flags and not is_armed(t, self.who):
            return Objection(msg("{name} needs a weapon in hand for a moving attack.", name=name), "O3")
        if move.word == "charge" and move.target is not None and charge_of(t, move.target):
            return Objection(msg("{target} is already in a charge.", target=t.names[move.target]), "O4")
        return None

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            _recover(t, self.who)
        else:
            t.add(msg("One more try is allowed."), rulebook.RECOVERY)
            t.then(SecondTry(self.who))

    def chose(self, t: Table, move: Move) -> None:
        who, name = self.who, t.names[self.who]
        if move.target is not None:
            self._attack(t, move, move.target)
        elif move == STAND:
            t.set(who, prone=False)
            t.say(msg("{name} spends the attack on standing up.", name=name), rulebook.PRONE)
        elif move == PICKUP:
            left = t.tracks[who].pickups - 1
            t.set(who, pickups=left)
            if left:
                t.say(
                    msg("{name} goes after the weapon, and needs one more attack.", name=name),
                    rulebook.PICKUP,
                )
            else:
                t.say(msg("{name} picks the weapon up.", name=name), rulebook.PICKUP)
        else:
            t.taken -= 1
            end_charge(t, who, msg("{name} gives it up", name=name))

    def _attack(self, t: Table, move: Move, target: int) -> None:
        who, charge = self.who, own_charge(t, self.who)
        made = charge.made + 1 if charge else int(move.word == "charge")
        if t.logging:
            _declare(t, who, target, made, bool(move.flags))
        if made:
            t.board = Board(t.board.defended, t.board.charges - {charge} | {Charge(who, target, made)})
            t.then(Attack(who, target, _CHARGING))
            if made == t.sheets[who].charge_length:
                t.then(ChargeSpent(who))
        elif move.flags:
            t.set(target, openings=t.tracks[target].openings | {who})
            t.then(Attack(who, target, _MOVING))
        else:
            t.then(Attack(who, target, _PLAIN))


def _declare(t: Table, who: int, target: int, made: int, moving: bool) -> None:
    """`made` counts the attacks of a charge, this one included."""
    sheet, pair = t.sheets[who], {"name": t.names[who], "defender": t.names[target]}
    if made:
        parts = {"made": made, "most": sheet.charge_length, **pair}
        if made > 1:
            words = msg("{name} presses the charge on {defender}: attack {made} of {most} at most.", **parts)
        else:
            words = msg("{name} charges {defender}: attack {made} of {most} at most.", **parts)
        t.say(words, "O4", *sheet.resting_on("charge_attacks"))
    elif moving:
        t.say(msg("{name} makes a moving attack on {defender}.", **pair), "O3")
        price = msg(
            "That leaves {defender} an opening: the next attack on {name} is at +{size}, and its defence "
            "at −{size}.",
            size=OPENING,
            **pair,
        )
        t.add(price, rulebook.OPENING)
    else:
        t.say(msg("{name} attacks {defender}.", **pair))


class ChargeSpent(Step):
    who: int

    def run(self, t: Table) -> None:
        end_charge(t, self.who, msg("its attacks are used up"))


class SecondTry(Step):
    who: int

    def ask(self, t: Table) -> Roll | None:
        return recover_roll(self.who, t.sheets[self.who], t.rules) if t.tracks[self.who].dazed else None

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            _recover(t, self.who)
        else:
            t.add(msg("{name} stays dazed.", name=t.names[self.who]))


def _recover(t: Table, who: int) -> None:
    t.set(who, dazed=False)
    t.add(msg("{name} is no longer dazed, but the turn is gone.", name=t.names[who]), rulebook.RECOVERY)
