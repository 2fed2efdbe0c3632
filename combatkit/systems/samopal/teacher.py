"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Choice, Cite, Move, Roll, Term, terms
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.teaching import Case, Facts, Misroll, SheetData, Slip, Teacher
from combatkit.systems.samopal.rules.blows import Defend, Effect, Prepare, StatTest, Strike, roller
from combatkit.systems.samopal.rules.rolls import SKILL_BONUS, D100Roll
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
            name: f"damage {arm.damage}, {'ranged' if arm.ranged else 'melee'}"
            for name, arm in sheet.arms.items()
            if name in named
        }
        return {
            **{stat: getattr(sheet, stat) for stat in stats},
            "hidden": tracks.hidden,
            "skills": ", ".join(sheet.all_skills) or "none",
            **arms,
            **{name: _described(miracle) for name, miracle in sheet.miracles.items() if name in named},
            "prepared": tracks.prepared,
        }

    def notes(self, case: Case, kind: str) -> Iterator[str]:
        step, t = case.step, case.t
        if isinstance(step, Strike) and t.tracks[step.target].hidden and kind != "total":
            yield f"Where cover counts, it is worth {t.rules.cover}."
        if isinstance(step, Prepare) and kind != "total":
            yield f"Preparing is {t.rules.untrained_miracle} harder for the untrained."
        if isinstance(step, Effect) and step.thing in t.sheets[step.who].arms:
            yield f"Skill with a weapon is worth {t.rules.skill_damage} damage."
        if isinstance(step, Defend) and t.tracks[step.who].dodges_free:
            yield f"{t.names[step.who]} has already dodged once since their last turn."

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        if term.label.endswith(" skill") or term.label == "untrained":
            return "M2"
        by_roll = {"attack": "M4", "dodge": "M5", "prepare": "M7", "aim": "M7", "hide": "M8"}
        return "M8" if term.label == "cover" else by_roll.get(roll.name)

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll, t = case.step, case.roll, case.t
        if isinstance(roll, D100Roll):
            tie = replace(roll, goal=(*roll.goal, Term(-1)))
            yield Misroll(tie, "The total must beat the difficulty: a tie fails.", "M1")
            if not any(term.label.endswith(" skill") for term in roll.terms):
                skilled = replace(roll, terms=(*roll.terms, Term(SKILL_BONUS)))
                yield Misroll(skilled, "None of this fighter's skills fits this roll.", "M2")
            if isinstance(step, Strike) and t.tracks[step.target].hidden and len(roll.goal) == 1:
                covered = replace(roll, goal=(*roll.goal, Term(t.rules.cover)))
                yield Misroll(covered, "Cover is no help in melee.", "M8")
            if roll.name == "attack" and isinstance(step, Strike) and step.thing != FISTS:
                sheet = t.sheets[roll.who]
                by_strength = replace(roll, terms=roll.terms + terms((sheet.strength - sheet.agility, "")))
                yield Misroll(by_strength, "An attack tests agility, whatever the weapon.", "M4")
        if roll and isinstance(step, Effect) and (arm := t.sheets[step.who].arms.get(step.thing)):
            rest = tuple(term for term in roll.terms if not term.label.startswith("from "))
            swapped = replace(roll, terms=rest + roller(t, step.who).own_damage(not arm.ranged))
            yield Misroll(swapped, "Melee and ranged weapons draw on strength and agility differently.", "M6")
        if case.chosen and case.chosen.move.word == "cast":
            left, cause = (
                t.tracks[case.chosen.who].actions,
                "Preparing took one action, and casting takes one.",
            )
            yield Slip("actions", left - 2, cause, "M3", case.chosen.who)
        if isinstance(step, Defend) and case.chosen and case.chosen.move.word == "dodge":
            left = t.tracks[step.who].actions
            yield Slip("actions", left, "A dodge costs an action from the coming turn.", "M5", step.who)
            yield Slip("actions", left - 1, "One action pays for every dodge between turns.", "M5", step.who)

    def tempting(self, case: Case, move: Move) -> bool:
        return not move.thing or any(move.thing in sheet.miracles for sheet in case.t.sheets)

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


def _described(miracle: Miracle) -> str:
    effect = f"heals {miracle.heal}" if miracle.heals else f"damage {miracle.damage}"
    return f"miracle, {effect}" + ", area" * miracle.area
