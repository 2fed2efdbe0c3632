"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Choice, Cite, Move, Roll, Snapshot, Term, mean_total, terms
from combatkit.engine.teaching import Case, Facts, Misroll, SheetData, Slip, Teacher
from combatkit.messages import Text, later, msg, msg_n, term
from combatkit.systems.samopal import rulebook
from combatkit.systems.samopal.rules.blows import Defend, Effect, Prepare, StatTest, Strike, roller
from combatkit.systems.samopal.rules.game import IN_COVER
from combatkit.systems.samopal.rules.rolls import OWN_AGILITY, OWN_STRENGTH, SKILL_BONUS, D100Roll
from combatkit.systems.samopal.sheet import BUNDLED, FISTS, STATS, Miracle

_FIGHTING_STATS = ("strength", "agility", "intellect")


class SamopalTeacher(Teacher):
    def sheets(self, rng: Random) -> list[SheetData]:
        chosen = rng.sample(list(BUNDLED.values()), 2)
        return [{**self.shaken(rng, sheet, _FIGHTING_STATS), "health": 50} for sheet in chosen]

    def twist(self, now: Snapshot, move: Move, rng: Random) -> tuple[int, Move] | None:
        assert isinstance(now.question, Choice)
        if move.word in ("test", "hide") and rng.random() < 0.5:
            return now.question.who, move._replace(grants=(("difficulty", rng.randrange(25, 80, 5)),))
        return None

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        sheet, tracks, step = case.t.sheets[who], case.t.tracks[who], case.step
        stats = [s for s in STATS if s in _FIGHTING_STATS or (isinstance(step, StatTest) and s == step.stat)]
        arms = {
            name: msg("damage {damage}, ranged", damage=arm.damage)
            if arm.ranged
            else msg("damage {damage}, melee", damage=arm.damage)
            for name, arm in sheet.arms.items()
            if name in named
        }
        return {
            **{stat: getattr(sheet, stat) for stat in stats},
            IN_COVER: tracks.hidden,
            "skills": later(_skills, sheet.all_skills) if sheet.all_skills else msg("none"),
            **arms,
            **{name: _described(miracle) for name, miracle in sheet.miracles.items() if name in named},
            "prepared": tracks.prepared,
        }

    def notes(self, case: Case, kind: str) -> Iterator[Text]:
        step, t = case.step, case.t
        if isinstance(step, Strike) and t.tracks[step.target].hidden and kind != "total":
            yield msg("Where cover counts, it is worth {figure}.", figure=t.rules.cover)
        if isinstance(step, Prepare) and kind != "total":
            yield msg("Preparing is {figure} harder for the untrained.", figure=t.rules.untrained_miracle)
        if isinstance(step, Effect) and step.thing in t.sheets[step.who].arms:
            yield msg("Skill with a weapon is worth {figure} damage.", figure=t.rules.skill_damage)
        if isinstance(step, Defend) and t.tracks[step.who].dodges_free:
            yield msg("{name} has already dodged once since their last turn.", name=t.names[step.who])

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        if term.key == "untrained" or (term.key == "skill" and isinstance(roll, D100Roll)):
            return "M2"
        by_roll = {"attack": "M4", "dodge": "M5", "prepare": "M7", "aim": "M7", "hide": "M8"}
        return "M8" if term.key == "cover" else by_roll.get(roll.name)

    def prompt(self, case: Case, track: str, who: int) -> Text | None:
        if track != "actions":
            return None
        return msg_n(
            "Before this, {name} had {n} action. How many are left?",
            "Before this, {name} had {n} actions. How many are left?",
            case.t.tracks[who].actions,
            name=case.t.names[who],
        )

    def deciding_rule(self, case: Case, kind: str) -> Cite | None:
        if kind == "actions":
            return rulebook.DODGE_COST if isinstance(case.step, Defend) else "M3"
        if kind == "damage" and isinstance(step := case.step, Effect):
            return "M6" if step.thing in case.t.sheets[step.who].arms else "M7"
        return None

    def merits(self, case: Case, move: Move) -> Iterator[Text]:
        assert isinstance(case.now.question, Choice)
        who = case.now.question.who
        if move.word == "take":
            yield msg("The hit lands for certain, but no action is spent.")
        elif move.word == "hide":
            yield msg("Cover makes shots and aimed miracles harder, and is no help in melee.")
        elif move.word in ("move", "end", "test"):
            yield msg("That hurts no enemy, and an action that is not used is lost.")
        elif move.thing:
            effect, thing = roller(case.t, who).effect(move.thing), later(term, move.thing)
            figures = {"thing": thing, "mean": float(mean_total(effect))}
            if effect.name == "heal":
                yield msg("{thing} heals {mean:.1f} on average.", **figures)
            else:
                yield msg("{thing} does {mean:.1f} damage on average.", **figures)
            miracle = case.t.sheets[who].miracles.get(move.thing)
            if move.word == "prepare" and miracle and miracle.area:
                yield msg("It takes one more action to cast, and then needs no aim and cannot be dodged.")
            elif move.word == "prepare" and miracle and miracle.aimed:
                yield msg("It takes one more action to cast, and then must be aimed, and can be dodged.")
            elif move.word == "prepare":
                yield msg("It takes one more action to cast.")

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll, t = case.step, case.roll, case.t
        if isinstance(roll, D100Roll):
            tie = replace(roll, goal=(*roll.goal, Term(-1)))
            yield Misroll(tie, msg("The total must beat the difficulty: a tie fails."), "M1")
            if not any(part.key == "skill" for part in roll.terms):
                skilled = replace(roll, terms=(*roll.terms, Term(SKILL_BONUS)))
                yield Misroll(skilled, msg("None of this fighter's skills fits this roll."), "M2")
            if isinstance(step, Strike) and t.tracks[step.target].hidden and len(roll.goal) == 1:
                covered = replace(roll, goal=(*roll.goal, Term(t.rules.cover)))
                yield Misroll(covered, msg("Cover is no help in melee."), "M8")
            if roll.name == "attack" and isinstance(step, Strike) and step.thing != FISTS:
                sheet = t.sheets[roll.who]
                by_strength = replace(roll, terms=roll.terms + terms((sheet.strength - sheet.agility, "")))
                yield Misroll(by_strength, msg("An attack tests agility, whatever the weapon."), "M4")
        if roll and isinstance(step, Effect) and (arm := t.sheets[step.who].arms.get(step.thing)):
            rest = tuple(part for part in roll.terms if part.key not in (OWN_STRENGTH, OWN_AGILITY))
            swapped = replace(roll, terms=rest + roller(t, step.who).own_damage(not arm.ranged))
            yield Misroll(
                swapped, msg("Melee and ranged weapons draw on strength and agility differently."), "M6"
            )
        if case.chosen and case.chosen.move.word == "cast":
            left, cause = (
                t.tracks[case.chosen.who].actions,
                msg("Preparing took one action, and casting takes one."),
            )
            yield Slip("actions", left - 2, cause, "M3", case.chosen.who)
        if isinstance(step, Defend) and case.chosen and case.chosen.move.word == "dodge":
            left = t.tracks[step.who].actions
            yield Slip("actions", left, msg("A dodge costs an action from the coming turn."), "M5", step.who)
            yield Slip(
                "actions", left - 1, msg("One action pays for every dodge between turns."), "M5", step.who
            )

    def tempting(self, case: Case, move: Move) -> bool:
        if move.word == "test":
            return False
        if not move.thing or move.word == "attack":
            return True
        return any(move.thing in sheet.miracles for sheet in case.t.sheets)

    def worth_asking(self, case: Case, kind: str) -> bool:
        # Only the GM can say whether a skill fits a test.
        if isinstance(case.step, StatTest) and case.step.skill:
            return False
        if kind == "actions" and case.chosen:
            word, left = case.chosen.move.word, case.t.tracks[case.chosen.who].actions
            return word == "dodge" or (word == "cast" and left > 1)
        if kind == "actions":
            return False
        return kind != "total" or not isinstance(case.step, Effect)


def _skills(skills: tuple[str, ...]) -> str:
    return ", ".join(map(term, skills))


def _described(miracle: Miracle) -> Text:
    if miracle.heals:
        return msg("miracle, heals {figure}", figure=miracle.heal)
    if miracle.area:
        return msg("miracle, damage {figure}, area", figure=miracle.damage)
    return msg("miracle, damage {figure}", figure=miracle.damage)
