"""A turn: three actions, and which of them are legal."""

from functools import cache, lru_cache

from combatkit.engine import Cast, Choice, Move, Objection, Step, Turn
from combatkit.messages import Message, later, msg, msg_n, term
from combatkit.systems.samopal import rulebook
from combatkit.systems.samopal.rules.blows import ACTIONS, Effect, Hide, Prepare, StatTest, Strike, Table
from combatkit.systems.samopal.sheet import STATS, shown
from combatkit.words import listed

MOVE, HIDE, END = Move("move"), Move("hide"), Move("end")
POINT_BLANK, DIFFICULTY = "point-blank", "difficulty"


class Begin(Step):
    """The turn comes up, even if it is then skipped."""

    who: int

    def run(self, t: Table) -> None:
        if t.tracks[self.who].hidden:
            t.say(msg("{name}'s cover ends.", name=t.names[self.who]), "M8")
        t.set(self.who, hidden=False, dodges_free=False)
        t.then(Act(self.who))


class Resume(Step):
    """After an action. Not a `Turn`, so that a skip during the last action falls on the next turn."""

    who: int

    def run(self, t: Table) -> None:
        if t.tracks[self.who].actions:
            t.then(Act(self.who))
        else:
            _refresh(t, self.who)


class Act(Turn):
    def ask(self, t: Table) -> Choice | None:
        tracks = t.tracks[self.who]
        if not tracks.actions:
            return None
        attacks, others = _open_moves(t.cast, t.cast.like[self.who], *t.enemies(self.who))
        casts = self._casts(t, tracks.prepared) if tracks.prepared else ()
        return Choice(self.who, attacks + casts + others, _actions_left(tracks.actions))

    def _casts(self, t: Table, held: str) -> tuple[Move, ...]:
        return self.legal(t, (Move("cast", target, held) for target in (None, *t.standing)))

    def run(self, t: Table) -> None:
        t.say(msg("{name} has no actions left, so the turn passes.", name=t.names[self.who]), "M3", "M5")
        _refresh(t, self.who)

    def skipped(self, t: Table) -> None:
        _refresh(t, self.who)

    def complete(self, t: Table, move: Move) -> Move:
        sheet = t.sheets[self.who]
        only = next(iter(sheet.miracles)) if len(sheet.miracles) == 1 else ""
        usual = {"attack": sheet.usual_weapon, "prepare": only, "cast": t.tracks[self.who].prepared or only}
        move = move._replace(thing=move.thing or usual.get(move.word, ""))
        miracle = sheet.miracles.get(move.thing)
        if move.word == "cast" and move.target is None and miracle and miracle.heals:
            return move._replace(target=self.who)
        return move

    def objection(self, t: Table, move: Move) -> Objection | None:
        sheet, parts = t.sheets[self.who], {"name": t.names[self.who], "thing": shown(move.thing)}
        if move.word == "attack" and move.thing not in sheet.arms:
            arms = later(listed, tuple(map(shown, sheet.arms)))
            return Objection(msg("{thing} is no weapon. {name} has {arms}.", arms=arms, **parts), "M4")
        if move.word == "test" and move.thing and move.thing not in sheet.all_skills:
            return Objection(
                msg("{name} has no skill called {thing}; leave it out to try without.", **parts), "M2"
            )
        if move.word not in ("prepare", "cast"):
            return None
        if not sheet.miracles:
            return Objection(msg("{name} has no miracles on the sheet.", **parts), "M7")
        if move.thing and move.thing not in sheet.miracles:
            known = later(listed, tuple(sheet.miracles))
            return Objection(
                msg("{thing} is no miracle. {name} has {miracles}.", miracles=known, **parts), "M7"
            )
        reason = self._cast_fault(t, move) if move.word == "cast" else None
        return Objection(reason, "M7") if reason else None

    def _cast_fault(self, t: Table, move: Move) -> Message | None:
        held = t.tracks[self.who].prepared
        parts = {"name": t.names[self.who], "held": held, "miracle": move.thing}
        if not move.thing:
            return msg("{name} must first prepare a miracle, and holds none now.", **parts)
        if not held:
            return msg("{name} must first prepare {miracle}, and holds none now.", **parts)
        if move.thing != held:
            return msg("{name} must first prepare {miracle}, and holds {held} now.", **parts)
        miracle, point_blank = t.sheets[self.who].miracles[held], move.granted(POINT_BLANK)
        if point_blank and not miracle.aimed:
            return msg("{miracle} needs no aim, so leave out point-blank.", **parts)
        if move.granted(DIFFICULTY) is not None and (point_blank or not miracle.aimed):
            return msg("This cast has no d100, so it takes no difficulty.")
        if miracle.area:
            return (
                None
                if move.target is None
                else msg("{miracle} hits every enemy, so it names no target.", **parts)
            )
        if move.target is None:
            return msg("Say at whom to cast {miracle}.", **parts)
        if miracle.heals != (move.target in t.enemies(self.who)):
            return None
        if miracle.heals:
            return msg("{miracle} heals only {name} or an ally.", **parts)
        return msg("{miracle} is for an enemy.", **parts)

    def chose(self, t: Table, move: Move) -> None:
        who, name, left = self.who, t.names[self.who], t.tracks[self.who].actions
        if move == END:
            unused = msg_n(
                "{name} ends the turn, with {n} action unused.",
                "{name} ends the turn, with {n} actions unused.",
                left,
                name=name,
            )
            t.say(unused, "M3")
            _refresh(t, who)
            return
        t.set(who, actions=left - 1)
        difficulty, thing = move.granted(DIFFICULTY), shown(move.thing)
        if move.word == "attack":
            assert move.target is not None
            t.say(
                msg(
                    "{name} attacks {target} with {weapon}.",
                    name=name,
                    target=t.names[move.target],
                    weapon=thing,
                ),
                "M4",
            )
            t.then(Strike(who, difficulty, move.target, move.thing))
        elif move.word == "cast":
            self._cast(t, move)
        elif move.word == "prepare":
            t.say(msg("{name} tries to prepare {miracle}.", name=name, miracle=move.thing), "M7")
            t.then(Prepare(who, difficulty, move.thing))
        elif move.word == "hide":
            t.say(msg("{name} looks for cover.", name=name), "M8")
            t.then(Hide(who, difficulty))
        elif move.word == "test":
            parts = {"name": name, "stat": later(term, move.topic), "skill": thing}
            t.say(
                msg("{name} tests {stat} with {skill}.", **parts)
                if move.thing
                else msg("{name} tests {stat}.", **parts),
                "M1",
            )
            t.then(StatTest(who, difficulty, move.topic, move.thing))
        else:
            t.say(msg("{name} moves, which needs no roll.", name=name), "M3")
        if t.logging:
            t.add(
                msg_n("That leaves {n} action.", "That leaves {n} actions.", left - 1)
                if left > 1
                else msg("That leaves no actions.")
            )
        t.then(Resume(who))

    def _cast(self, t: Table, move: Move) -> None:
        parts = {"name": t.names[self.who], "miracle": move.thing}
        t.set(self.who, prepared="")
        if move.target is None:
            words = msg("{name} casts {miracle} on every enemy, with no aim and no dodge.", **parts)
            t.say(words, rulebook.AREA, rulebook.NO_DODGE)
            t.then(Effect(self.who, None, move.thing))
            return
        parts["target"] = t.names[move.target]
        if t.sheets[self.who].miracles[move.thing].heals:
            t.say(msg("{name} casts {miracle} to heal {target}.", **parts), rulebook.HEALING)
        elif move.granted(POINT_BLANK):
            t.say(
                msg("{name} casts {miracle} with a hand on {target}: no aim, no dodge.", **parts),
                rulebook.NO_DODGE,
            )
        else:
            t.say(msg("{name} casts {miracle} at {target}.", **parts), "M7")
            t.then(Strike(self.who, move.granted(DIFFICULTY), move.target, move.thing))
            return
        t.then(Effect(self.who, move.target, move.thing))


def _refresh(t: Table, who: int) -> None:
    t.set(who, actions=ACTIONS)


@lru_cache(maxsize=512)
def _open_moves(cast: Cast, who: int, *enemies: int) -> tuple[tuple[Move, ...], tuple[Move, ...]]:
    """The attacks, and all the other moves but casts."""
    sheet = cast.sheets[who]
    attacks = (Move("attack", target, weapon) for target in enemies for weapon in sheet.arms)
    preparations = (Move("prepare", thing=miracle) for miracle in sheet.miracles)
    return tuple(attacks), (*preparations, HIDE, MOVE, END, *_tests(sheet.all_skills))


@lru_cache(maxsize=256)
def _tests(skills: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move("test", thing=skill, topic=stat) for stat in STATS for skill in ("", *skills))


@cache
def _actions_left(count: int) -> Message:
    return msg_n("{n} action left.", "{n} actions left.", count)
