"""One attack, step by step: a partner, the attack's dice, the defence, and what lands."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from combatkit.engine import PASS, Cast, Choice, Cite, Move, Objection, Reading, Roll, Step, Wound
from combatkit.messages import Text, later, msg, msg_n, term, tr
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.damage import (
    COLUMN_WORDS,
    DODGE,
    Attack,
    Cover,
    Figure,
    guard_cover,
    pair_rank,
)
from combatkit.systems.shinobi.rules.elements import element_text
from combatkit.systems.shinobi.rules.ranks import HEIGHT, RANKS, Column
from combatkit.systems.shinobi.rules.rolls import attack_roll, defence_roll
from combatkit.systems.shinobi.rules.state import (
    Table,
    affordable,
    break_concentration,
    pay,
    set_held,
    too_dear,
)
from combatkit.systems.shinobi.sheet import Sheet, Technique

PLAIN_DODGE, RESIST, TAKE = Move("dodge"), Move("resist"), Move("take")
_NO_DAMAGE = msg("No damage.")


class Blow(NamedTuple):
    """One fighter's part in an attack."""

    who: int
    thing: str


Blows: TypeAlias = tuple[Blow, ...]


def attack_of(t: Table, blows: Blows) -> Attack:
    return joined_attack(t.cast, blows)


@lru_cache(maxsize=4096)
def joined_attack(cast: Cast, blows: Blows) -> Attack:
    sheet = cast.sheets[blows[0].who]
    if blows[0].thing not in sheet.by_name:
        return Attack(strike=sheet.strike)
    return Attack(tuple(cast.sheets[who].by_name[thing] for who, thing in blows))


@lru_cache(maxsize=4096)
def damage_of(cast: Cast, blows: Blows, column: Column | None) -> Figure:
    return joined_attack(cast, blows).damage(cast.rules, column)


@lru_cache(maxsize=4096)
def cover_of(cast: Cast, blows: Blows, defender: int, move: Move) -> Cover:
    if move.word == "guard":
        return guard_cover(cast.rules, joined_attack(cast, blows), cast.sheets[defender].by_name[move.thing])
    return DODGE


@lru_cache(maxsize=4096)
def blow_roll(cast: Cast, blows: Blows, place: int) -> Roll:
    """That of the attacker at this place among the blows."""
    who, thing = blows[place]
    partners = (cast.sheets[other].by_name[name] for other, name in blows[:place] + blows[place + 1 :])
    return attack_roll(cast.rules, who, cast.sheets[who], thing, next(partners, None))


@lru_cache(maxsize=4096)
def answering_roll(cast: Cast, who: int, move: Move, total: int) -> Roll:
    return defence_roll(cast.rules, who, cast.sheets[who], move.word, move.thing, total)


def described(technique: Technique) -> str:
    kind = technique.kind != "ninjutsu" and term(technique.kind)
    element = technique.element and element_text(technique.element)
    facts = (tr("rank {rank}", rank=technique.rank), kind, element, technique.area and term("area"))
    return ", ".join(str(fact) for fact in facts if fact)


class StillToPost(Step):
    """Waits on the agenda for each fighter who has a post to come in this round."""

    who: int


class Invite(Step):
    """Allies still to post are asked, one by one, whether they will join the attack."""

    who: int
    target: int
    thing: str
    asked: int
    """Nobody up to this place in the header is asked any more."""

    def _joins(self, t: Table, ally: int) -> tuple[Move, ...]:
        return _ways_to_join(t.cast, ally, affordable(t, ally))

    def ally(self, t: Table) -> int | None:
        for ally in t.allies(self.who):
            if ally <= self.asked or t.tracks[ally].held or t.tracks[ally].joined or ally in t.skips:
                continue
            if self._joins(t, ally) and _will_post(t, ally):
                return ally
        return None

    def ask(self, t: Table) -> Choice | None:
        if (ally := self.ally(t)) is None:
            return None
        return _invitation(ally, self._joins(t, ally), t.names[self.who], self.thing)

    def objection(self, t: Table, move: Move) -> Objection | None:
        ally = self.ally(t)
        if ally is None or not move.thing:
            return None
        sheet = t.sheets[ally]
        return _cannot_join(sheet, move.thing) or too_dear(t, ally, sheet.by_name[move.thing])

    def chose(self, t: Table, move: Move) -> None:
        ally = self.ally(t)
        assert ally is not None
        if move == PASS:
            t.then(Invite(self.who, self.target, self.thing, asked=ally))
            return
        technique = t.sheets[ally].by_name[move.thing]
        if t.logging:
            t.say(
                msg("{name} joins in with {thing} ({facts}).", **_using(t, ally, technique)), rulebook.JOINING
            )
        pay(t, ally, technique)
        t.set(ally, joined=True)
        if t.logging:
            pair = pair_rank(t.sheets[self.who].by_name[self.thing], technique)
            t.add(msg("Together they are rank {rank}: {why}.", rank=pair.rank, why=pair.why), pair.cite)
        t.then(Strike(self.target, (Blow(self.who, self.thing), Blow(ally, move.thing))))

    def run(self, t: Table) -> None:
        t.then(Strike(self.target, (Blow(self.who, self.thing),)))


class Strike(Step):
    """Each attacker rolls. One who leaves before rolling takes no part."""

    target: int
    blows: Blows
    totals: tuple[int, ...] = ()

    def _leavers(self, t: Table) -> list[Blow]:
        return [blow for blow in self.blows[len(self.totals) :] if blow.who in t.out] if t.out else []

    def ask(self, t: Table) -> Roll | None:
        if len(self.totals) == len(self.blows) or self._leavers(t):
            return None
        return blow_roll(t.cast, self.blows, len(self.totals))

    def rolled(self, t: Table, reading: Reading) -> None:
        t.then(Strike(self.target, self.blows, (*self.totals, reading.value)))

    def run(self, t: Table) -> None:
        if len(self.totals) < len(self.blows):
            leavers = self._leavers(t)
            staying = tuple(blow for blow in self.blows if blow not in leavers)
            if staying:
                t.say(msg("{name} attacks alone.", name=t.names[staying[0].who]), "S8")
                t.then(replace(self, blows=staying))
            return
        if t.logging and len(self.totals) > 1:
            t.add(msg("The pair's attack is the better of the two: {total}.", total=max(self.totals)), "S8")
        t.then(Defend(self.target, self.blows, max(self.totals)))


class Defend(Step):
    who: int
    blows: Blows
    total: int

    def ask(self, t: Table) -> Choice | None:
        if t.tracks[self.who].held:
            return None
        return _answer(t.cast, self.who, self.blows, self.total, affordable(t, self.who))

    def objection(self, t: Table, move: Move) -> Objection | None:
        if move.word in ("attack", "concentrate"):
            return Objection(msg("{name} must first answer the attack.", name=t.names[self.who]), "S4")
        sheet = t.sheets[self.who]
        if objection := _unfit(sheet, attack_of(t, self.blows), move):
            return objection
        return too_dear(t, self.who, sheet.by_name[move.thing]) if move.thing else None

    def plain(self, t: Table, choice: Choice) -> Move:
        return _plain_defence(t.cast, self.who, self.blows, choice.moves)

    def chose(self, t: Table, move: Move) -> None:
        if t.logging:
            self._tell(t, move)
        if move == TAKE:
            _land(t, self.who, self.blows, "full", "S5")
            return
        if move.thing:
            pay(t, self.who, t.sheets[self.who].by_name[move.thing])
            if cover_of(t.cast, self.blows, self.who, move).holds == "full":
                t.add(msg("It is too weak to help, but is rolled all the same."), rulebook.FUTILE_GUARD)
        t.then(Defence(self.who, self.blows, self.total, move))

    def _tell(self, t: Table, move: Move) -> None:
        name, technique = t.names[self.who], t.sheets[self.who].by_name.get(move.thing)
        if move == TAKE:
            t.say(msg("{name} takes the hit.", name=name), "S4")
        elif technique and move.word == "guard":
            t.say(msg("{name} guards with {thing} ({facts}).", **_using(t, self.who, technique)), "S4")
        elif technique:
            t.say(msg("{name} dodges with {thing} ({facts}).", **_using(t, self.who, technique)), "S4")
        elif move == RESIST:
            t.say(msg("{name} tries to resist.", name=name), "S10")
        else:
            cite = "S10" if attack_of(t, self.blows).is_genjutsu else "S4"
            t.say(msg("{name} tries to dodge.", name=name), cite)

    def run(self, t: Table) -> None:
        name, attack = t.names[self.who], attack_of(t, self.blows)
        if not t.tracks[self.who].held:
            t.then(Defence(self.who, self.blows, self.total, RESIST))
        elif attack.is_genjutsu:
            t.say(
                msg("{name} is already held, so {title} does nothing.", name=name, title=attack.title),
                rulebook.ONE_HOLD,
            )
        else:
            t.say(msg("{name} is held, and cannot defend.", name=name), rulebook.HELPLESS)
            _land(t, self.who, self.blows, "full", "S5")


@lru_cache(maxsize=4096)
def _plain_defence(cast: Cast, who: int, blows: Blows, moves: tuple[Move, ...]) -> Move:
    attack, techniques = joined_attack(cast, blows), cast.sheets[who].by_name
    if attack.is_genjutsu:
        return RESIST
    guards = [move for move in moves if move.word == "guard" and attack.techniques]
    whole = [
        move for move in guards if not damage_of(cast, blows, cover_of(cast, blows, who, move).holds).value
    ]
    if whole:
        return min(whole, key=lambda move: HEIGHT[techniques[move.thing].rank])
    return PLAIN_DODGE if PLAIN_DODGE in moves else TAKE


@lru_cache(maxsize=4096)
def _answer(cast: Cast, who: int, blows: Blows, total: int, paid_for: tuple[str, ...]) -> Choice | None:
    attack = joined_attack(cast, blows)
    if attack.only_resisted:
        return None
    prompt = msg("Answer {title}. It takes {total} or more to stop it.", title=attack.title, total=total)
    return Choice(who, defences(cast, who, blows, paid_for), prompt)


@lru_cache(maxsize=4096)
def defences(cast: Cast, who: int, blows: Blows, paid_for: tuple[str, ...]) -> tuple[Move, ...]:
    guards, evasions = ([Move(word, thing=name) for name in paid_for] for word in ("guard", "dodge"))
    moves, attack = (*guards, PLAIN_DODGE, *evasions, RESIST, TAKE), joined_attack(cast, blows)
    if attack.only_resisted:
        return (RESIST,)
    return tuple(move for move in moves if not _unfit(cast.sheets[who], attack, move))


def _unfit(sheet: Sheet, attack: Attack, move: Move) -> Objection | None:
    """Why this is no defence against that attack, at any price."""
    if attack.is_genjutsu and move.word in ("guard", "take"):
        return Objection(msg("{thing} is a genjutsu, to be resisted or dodged.", thing=attack.title), "S10")
    if move.word == "resist" and not attack.is_genjutsu:
        return Objection(msg("Only a genjutsu is resisted."), "S10")
    if move.word == "dodge" and attack.area:
        cite = rulebook.NO_EVADING_AREA if move.thing else "S4"
        return Objection(msg("An attack on an area cannot be dodged."), cite)
    if not (thing := move.thing):
        return None
    technique = sheet.by_name.get(thing)
    if technique is None and move.word == "guard":
        return Objection(msg("{thing} is a weapon, and it takes a technique to guard.", thing=thing), "S4")
    if technique is None:
        return Objection(msg("{thing} is a weapon, and it takes a technique to dodge.", thing=thing), "S4")
    if move.word == "guard" and technique.is_genjutsu:
        return Objection(
            msg("{thing} is a genjutsu, and cannot guard.", thing=thing), rulebook.NO_GENJUTSU_GUARD
        )
    if move.word == "dodge" and not technique.evasive:
        return Objection(msg("{thing} is not evasive, and cannot be used to dodge.", thing=thing), "S4")
    return None


class Defence(Step):
    """The defender's roll."""

    who: int
    blows: Blows
    total: int
    move: Move

    def ask(self, t: Table) -> Roll:
        return answering_roll(t.cast, self.who, self.move, self.total)

    def rolled(self, t: Table, reading: Reading) -> None:
        attack = attack_of(t, self.blows)
        if attack.is_genjutsu:
            if not reading.passed:
                _take_hold(t, self.who, attack.techniques[0])
            return
        cover = cover_of(t.cast, self.blows, self.who, self.move)
        if t.logging and cover.why:
            t.add(msg("{thing}: {why}.", thing=self.move.thing, why=cover.why), *cover.stand_ins)
        column, cite = (cover.holds, cover.holds_cite) if reading.passed else (cover.fails, cover.fails_cite)
        _land(t, self.who, self.blows, column, cite)


def _using(t: Table, who: int, technique: Technique) -> dict[str, Text]:
    return {"name": t.names[who], "thing": technique.name, "facts": later(described, technique)}


def _will_post(t: Table, who: int) -> bool:
    return any(isinstance(step, StillToPost) and step.who == who for step in t.agenda)


@lru_cache(maxsize=4096)
def _ways_to_join(cast: Cast, who: int, paid_for: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move("join", thing=name) for name in paid_for if not _cannot_join(cast.sheets[who], name))


@lru_cache(maxsize=4096)
def _invitation(ally: int, joins: tuple[Move, ...], name: str, thing: str) -> Choice:
    prompt = msg("Spend this round's action to join {name}'s {thing}?", name=name, thing=thing)
    return Choice(ally, (*joins, PASS), prompt)


def _cannot_join(sheet: Sheet, thing: str) -> Objection | None:
    if thing in sheet.by_name and not sheet.by_name[thing].is_genjutsu:
        return None
    reason = msg("It takes a ninjutsu or a taijutsu to join, and {thing} is neither.", thing=thing)
    return Objection(reason, "S8")


def _land(t: Table, who: int, blows: Blows, column: Column | None, cite: Cite) -> None:
    if column is None:
        t.add(_NO_DAMAGE, cite)
        return
    damage = damage_of(t.cast, blows, column)
    if t.logging:
        _tell_damage(t, attack_of(t, blows), column, cite)
    if damage.value:
        break_concentration(t, who)
        t.then(Wound(who, damage.value, cites=("S5", *damage.cites)))


def _tell_damage(t: Table, attack: Attack, column: Column, cite: Cite) -> None:
    damage, shares = attack.damage(t.rules, column), attack.shares(t.rules, column)
    parts = {"sort": COLUMN_WORDS[column], "damage": damage.value}
    if len(shares) > 1:
        working = " + ".join(str(share.value) for share in shares)
        words = msg("The pair deals {sort}: {sums} = {damage}.", sums=working, **parts)
        t.add(words, cite, rulebook.PAIR_DAMAGE, *damage.cites)
    elif attack.techniques:
        t.add(msg("{thing} deals {sort}: {damage}.", thing=attack.title, **parts), cite, *damage.cites)
    elif attack.strike is None:
        t.add(msg("The blow deals a light wound: {damage}.", **parts), cite, "S7", *damage.cites)
    else:
        t.add(msg("The blow deals its own damage: {damage}.", **parts), cite, "S7", *damage.cites)


def _take_hold(t: Table, who: int, genjutsu: Technique) -> None:
    rank, parts = RANKS[genjutsu.rank], {"thing": genjutsu.name, "name": t.names[who]}
    t.say(
        msg_n(
            "{thing} holds {name} for {n} post.", "{thing} holds {name} for {n} posts.", rank.posts, **parts
        ),
        "S11",
    )
    t.set(who, penalty=rank.penalty, tries=0)
    set_held(t, who, rank.posts)
