"""A turn: three actions, and which of them are legal."""

from collections.abc import Iterator
from functools import lru_cache

from combatkit.engine import Choice, Move, Objection, Step, Turn
from combatkit.systems.samopal import rulebook
from combatkit.systems.samopal.rules.blows import (
    ACTIONS,
    Effect,
    Hide,
    Prepare,
    StatTest,
    Strike,
    Table,
    actions_text,
)
from combatkit.systems.samopal.sheet import STATS
from combatkit.words import listed

MOVE, HIDE, END = Move("move"), Move("hide"), Move("end")
POINT_BLANK, DIFFICULTY = "point-blank", "difficulty"


class Begin(Step):
    """The turn comes up, even if it is then skipped."""

    who: int

    def run(self, t: Table) -> None:
        if t.tracks[self.who].hidden:
            t.say(f"{t.names[self.who]}'s cover ends.", "M8")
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
        sheet, left = t.sheets[self.who], t.tracks[self.who].actions
        if not left:
            return None
        moves = (
            *(Move("attack", target, weapon) for target in t.enemies(self.who) for weapon in sheet.arms),
            *self._casts(t),
            *(Move("prepare", thing=miracle) for miracle in sheet.miracles),
            HIDE,
            MOVE,
            END,
            *_tests(sheet.all_skills),
        )
        return Choice(self.who, moves, f"{actions_text(left)} left.")

    def _casts(self, t: Table) -> Iterator[Move]:
        if held := t.tracks[self.who].prepared:
            yield from self.legal(t, (Move("cast", target, held) for target in (None, *t.standing)))

    def run(self, t: Table) -> None:
        t.say(f"{t.names[self.who]} has no actions left, so the turn passes.", "M3", "M5")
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
        name, sheet = t.names[self.who], t.sheets[self.who]
        if move.word == "attack" and move.thing not in sheet.arms:
            return Objection(f"{move.thing} is no weapon. {name} has {listed(sheet.arms)}.", "M4")
        if move.word == "test" and move.thing and move.thing not in sheet.all_skills:
            return Objection(f"{name} has no skill called {move.thing}; leave it out to try without.", "M2")
        if move.word not in ("prepare", "cast"):
            return None
        if not sheet.miracles:
            return Objection(f"{name} has no miracles on the sheet.", "M7")
        if move.thing and move.thing not in sheet.miracles:
            return Objection(f"{move.thing} is no miracle. {name} has {listed(sheet.miracles)}.", "M7")
        reason = self._cast_fault(t, move) if move.word == "cast" else ""
        return Objection(reason, "M7") if reason else None

    def _cast_fault(self, t: Table, move: Move) -> str:
        name, held = t.names[self.who], t.tracks[self.who].prepared
        if not held or move.thing != held:
            return f"{name} must first prepare {move.thing or 'a miracle'}, and holds {held or 'none'} now."
        miracle, point_blank = t.sheets[self.who].miracles[held], move.granted(POINT_BLANK)
        if point_blank and not miracle.aimed:
            return f"{held} needs no aim, so leave out point-blank."
        if move.granted(DIFFICULTY) is not None and (point_blank or not miracle.aimed):
            return "This cast has no d100, so it takes no difficulty."
        if miracle.area:
            return "" if move.target is None else f"{held} hits every enemy, so it names no target."
        if move.target is None:
            return f"Say at whom to cast {held}."
        if miracle.heals == (move.target in t.enemies(self.who)):
            return f"{held} heals only {name} or an ally." if miracle.heals else f"{held} is for an enemy."
        return ""

    def chose(self, t: Table, move: Move) -> None:
        who, name, left = self.who, t.names[self.who], t.tracks[self.who].actions
        if move == END:
            t.say(f"{name} ends the turn, with {actions_text(left)} unused.", "M3")
            _refresh(t, who)
            return
        t.set(who, actions=left - 1)
        difficulty = move.granted(DIFFICULTY)
        if move.word == "attack":
            assert move.target is not None
            t.say(f"{name} attacks {t.names[move.target]} with {move.thing}.", "M4")
            t.then(Strike(who, difficulty, move.target, move.thing))
        elif move.word == "cast":
            self._cast(t, move)
        elif move.word == "prepare":
            t.say(f"{name} tries to prepare {move.thing}.", "M7")
            t.then(Prepare(who, difficulty, move.thing))
        elif move.word == "hide":
            t.say(f"{name} looks for cover.", "M8")
            t.then(Hide(who, difficulty))
        elif move.word == "test":
            t.say(f"{name} tests {move.topic}{move.thing and ' with '}{move.thing}.", "M1")
            t.then(StatTest(who, difficulty, move.topic, move.thing))
        else:
            t.say(f"{name} moves, which needs no roll.", "M3")
        t.add(f"That leaves {actions_text(left - 1)}.")
        t.then(Resume(who))

    def _cast(self, t: Table, move: Move) -> None:
        casts = f"{t.names[self.who]} casts {move.thing}"
        t.set(self.who, prepared="")
        if move.target is None:
            t.say(f"{casts} on every enemy, with no aim and no dodge.", rulebook.AREA, rulebook.NO_DODGE)
        elif t.sheets[self.who].miracles[move.thing].heals:
            t.say(f"{casts} to heal {t.names[move.target]}.", rulebook.HEALING)
        elif move.granted(POINT_BLANK):
            t.say(f"{casts} with a hand on {t.names[move.target]}: no aim, no dodge.", rulebook.NO_DODGE)
        else:
            t.say(f"{casts} at {t.names[move.target]}.", "M7")
            t.then(Strike(self.who, move.granted(DIFFICULTY), move.target, move.thing))
            return
        t.then(Effect(self.who, move.target, move.thing))


def _refresh(t: Table, who: int) -> None:
    t.set(who, actions=ACTIONS)


@lru_cache(maxsize=256)
def _tests(skills: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move("test", thing=skill, topic=stat) for stat in STATS for skill in ("", *skills))
