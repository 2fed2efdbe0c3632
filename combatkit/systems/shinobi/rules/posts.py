"""A fighter's post: chakra gathered, tries at escape, and the action."""

from dataclasses import replace
from functools import lru_cache

from combatkit.engine import Cast, Choice, Move, Objection, Reading, Roll, Turn
from combatkit.messages import later, msg, msg_n
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.exchange import Blow, Invite, StillToPost, Strike, described
from combatkit.systems.shinobi.rules.ranks import HEIGHT
from combatkit.systems.shinobi.rules.rolls import TRIES_A_POST, escape_roll
from combatkit.systems.shinobi.rules.state import Table, affordable, pay, set_held, too_dear

CONCENTRATE = Move("concentrate")
_PROMPT = msg("Attack, or concentrate.")


class Post(StillToPost):
    def run(self, t: Table) -> None:
        name, sheet, tracks = t.names[self.who], t.sheets[self.who], t.tracks[self.who]
        if tracks.concentrating:
            after = min(tracks.chakra + 1, sheet.most_chakra)
            t.set(self.who, chakra=after, concentrating=False)
            parts = {"name": name, "pool": sheet.pool_name, "before": tracks.chakra, "after": after}
            if after > tracks.chakra:
                t.say(msg("{name}'s concentration gains 1 {pool}: {before} → {after}.", **parts), "S9")
            else:
                t.say(
                    msg("{name}'s {pool} is already full, and stays at {after}.", **parts), rulebook.GATHERING
                )
        if tracks.joined:
            t.set(self.who, joined=False)
            t.say(msg("{name} has spent this post's action on the paired attack.", name=name), "S8")
        if tracks.held:
            t.then(Escape(self.who, may_act=not tracks.joined))
        elif not tracks.joined:
            t.then(Act(self.who))


class Escape(Turn):
    may_act: bool
    dice_left: int = TRIES_A_POST

    def ask(self, t: Table) -> Roll | None:
        tracks = t.tracks[self.who]
        if not tracks.held:
            return None
        return _escape(t.cast, self.who, tracks.tries, tracks.penalty)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            set_held(t, self.who, 0)
            if self.may_act:
                t.add(msg("{name} breaks free, and may still act.", name=t.names[self.who]), rulebook.FREED)
            else:
                t.add(
                    msg("{name} breaks free, but the post is spent.", name=t.names[self.who]), rulebook.FREED
                )
            self.run(t)
            return
        t.set(self.who, tries=t.tracks[self.who].tries + 1)
        if self.dice_left > 1:
            t.then(replace(self, may_act=False, dice_left=self.dice_left - 1))
        else:
            self.skipped(t)

    def run(self, t: Table) -> None:
        if self.may_act:
            t.then(Act(self.who))

    def skipped(self, t: Table) -> None:
        """The post passes, and the hold is one shorter."""
        if held := t.tracks[self.who].held:
            set_held(t, self.who, held - 1)
            name = t.names[self.who]
            left = msg_n(
                "The hold on {name} has {n} post left.",
                "The hold on {name} has {n} posts left.",
                held - 1,
                name=name,
            )
            t.add(left if held > 1 else msg("The hold on {name} wears off.", name=name), "S11")


@lru_cache(maxsize=4096)
def _attacks(things: tuple[str, ...], target: int) -> tuple[Move, ...]:
    return tuple(Move("attack", target, thing) for thing in things)


@lru_cache(maxsize=4096)
def _heaviest(cast: Cast, who: int, paid_for: tuple[str, ...]) -> str:
    usable = [each for each in cast.sheets[who].techniques if not each.is_genjutsu and each.name in paid_for]
    return max(usable, key=lambda each: HEIGHT[each.rank]).name if usable else ""


@lru_cache(maxsize=4096)
def _escape(cast: Cast, who: int, tries: int, penalty: int) -> Roll:
    return escape_roll(cast.rules, who, cast.sheets[who].intellect, tries, penalty)


class Act(Turn):
    def ask(self, t: Table) -> Choice | None:
        if t.tracks[self.who].held:
            return None
        things = ("", *t.sheets[self.who].weapons, *affordable(t, self.who))
        attacks: list[Move] = []
        for target in t.enemies(self.who):
            moves = _attacks(things, target)
            attacks += self.legal(t, moves) if t.tracks[target].held else moves
        return Choice(self.who, (*attacks, CONCENTRATE), _PROMPT)

    def objection(self, t: Table, move: Move) -> Objection | None:
        technique = t.sheets[self.who].by_name.get(move.thing)
        if move.word != "attack" or technique is None:
            return None
        if technique.is_genjutsu and move.target is not None and t.tracks[move.target].held:
            return Objection(
                msg("{target} is already held in a genjutsu.", target=t.names[move.target]), rulebook.ONE_HOLD
            )
        return too_dear(t, self.who, technique)

    def plain(self, t: Table, choice: Choice) -> Move:
        return Move("attack", t.enemies(self.who)[0], _heaviest(t.cast, self.who, affordable(t, self.who)))

    def chose(self, t: Table, move: Move) -> None:
        if t.logging:
            self._tell(t, move)
        if move.target is None:
            t.set(self.who, concentrating=True)
            return
        if technique := t.sheets[self.who].by_name.get(move.thing):
            pay(t, self.who, technique)
        if technique and not technique.is_genjutsu:
            t.then(Invite(self.who, move.target, move.thing, asked=self.who))
        else:
            t.then(Strike(move.target, (Blow(self.who, move.thing),)))

    def _tell(self, t: Table, move: Move) -> None:
        name, sheet = t.names[self.who], t.sheets[self.who]
        if move.target is None:
            words = msg(
                "{name} concentrates, to gain 1 {pool} by the next post.", name=name, pool=sheet.pool_name
            )
            t.say(words, "S9")
            return
        parts = {"name": name, "target": t.names[move.target], "thing": move.thing}
        if technique := sheet.by_name.get(move.thing):
            words = msg(
                "{name} attacks {target} with {thing} ({facts}).", facts=later(described, technique), **parts
            )
            t.say(words, "S10" if technique.is_genjutsu else "S3")
        elif move.thing:
            t.say(msg("{name} makes a simple attack on {target} with {thing}.", **parts), "S7")
        else:
            t.say(msg("{name} makes a simple attack on {target}.", **parts), "S7")

    def run(self, t: Table) -> None:
        """The GM has put the fighter in a hold as they were about to act."""
        t.then(Escape(self.who, may_act=True))
