"""A fighter's post: chakra gathered, tries at escape, and the action."""

from dataclasses import replace

from combatkit.engine import Choice, Move, Objection, Reading, Roll, Step, Turn
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.exchange import Blow, Invite, Strike, described
from combatkit.systems.shinobi.rules.ranks import HEIGHT
from combatkit.systems.shinobi.rules.rolls import TRIES_A_POST, escape_roll
from combatkit.systems.shinobi.rules.state import Table, pay, set_held, too_dear
from combatkit.words import plural

CONCENTRATE = Move("concentrate")


class Post(Step):
    who: int

    def run(self, t: Table) -> None:
        name, sheet, tracks = t.names[self.who], t.sheets[self.who], t.tracks[self.who]
        if tracks.concentrating:
            after = min(tracks.chakra + 1, sheet.most_chakra)
            t.set(self.who, chakra=after, concentrating=False)
            if after > tracks.chakra:
                t.say(f"{name}'s concentration gains 1 {sheet.pool}: {tracks.chakra} → {after}.", "S9")
            else:
                t.say(f"{name}'s {sheet.pool} is already full, and stays at {after}.", rulebook.GATHERING)
        if tracks.joined:
            t.set(self.who, joined=False)
            t.say(f"{name} has spent this post's action on the paired attack.", "S8")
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
        return escape_roll(t.rules, self.who, t.sheets[self.who].intellect, tracks.tries, tracks.penalty)

    def rolled(self, t: Table, reading: Reading) -> None:
        if reading.passed:
            set_held(t, self.who, 0)
            then = "and may still act" if self.may_act else "but the post is spent"
            t.add(f"{t.names[self.who]} breaks free, {then}.", rulebook.FREED)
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
            left = f"has {plural(held - 1, 'post')} left" if held > 1 else "wears off"
            t.add(f"The hold on {t.names[self.who]} {left}.", "S11")


class Act(Turn):
    def ask(self, t: Table) -> Choice | None:
        if t.tracks[self.who].held:
            return None
        sheet = t.sheets[self.who]
        things = ("", *sheet.weapons, *sheet.by_name)
        attacks = (Move("attack", target, thing) for target in t.enemies(self.who) for thing in things)
        return Choice(self.who, (*self.legal(t, attacks), CONCENTRATE), "Attack, or concentrate.")

    def objection(self, t: Table, move: Move) -> Objection | None:
        technique = t.sheets[self.who].by_name.get(move.thing)
        if move.word != "attack" or technique is None:
            return None
        if technique.is_genjutsu and move.target is not None and t.tracks[move.target].held:
            return Objection(f"{t.names[move.target]} is already held in a genjutsu.", rulebook.ONE_HOLD)
        return too_dear(t, self.who, technique)

    def plain(self, t: Table, choice: Choice) -> Move:
        techniques = t.sheets[self.who].techniques
        usable = [each for each in techniques if not each.is_genjutsu and not too_dear(t, self.who, each)]
        best = max(usable, key=lambda each: HEIGHT[each.rank], default=None)
        return Move("attack", t.enemies(self.who)[0], best.name if best else "")

    def chose(self, t: Table, move: Move) -> None:
        name, sheet = t.names[self.who], t.sheets[self.who]
        if move.target is None:
            t.say(f"{name} concentrates, to gain 1 {sheet.pool} by the next post.", "S9")
            t.set(self.who, concentrating=True)
            return
        target, technique = t.names[move.target], sheet.by_name.get(move.thing)
        if technique is None:
            t.say(f"{name} makes a simple attack on {target}{move.thing and ' with '}{move.thing}.", "S7")
        else:
            rule = "S10" if technique.is_genjutsu else "S3"
            t.say(f"{name} attacks {target} with {move.thing} ({described(technique)}).", rule)
            pay(t, self.who, technique)
        if technique and not technique.is_genjutsu:
            t.then(Invite(self.who, move.target, move.thing, asked=self.who))
        else:
            t.then(Strike(move.target, (Blow(self.who, move.thing),)))

    def run(self, t: Table) -> None:
        """The GM has put the fighter in a hold as they were about to act."""
        t.then(Escape(self.who, may_act=True))
