"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Cite, Roll, Term
from combatkit.engine.teaching import Aid, Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.systems.shinobi.rules.damage import figure, pair_rank
from combatkit.systems.shinobi.rules.exchange import Defence, Defend, Invite, attack_of, described
from combatkit.systems.shinobi.rules.posts import Escape
from combatkit.systems.shinobi.rules.ranks import COLUMNS, RANKS, Column
from combatkit.systems.shinobi.rules.state import is_up
from combatkit.systems.shinobi.sheet import BUNDLED, Technique
from combatkit.words import listed, plural, signed

_WHEN: dict[Column, str] = {
    "full": "That is the full damage, for no defence, a failed dodge or a guard that is too weak.",
    "failed_guard": "That is the figure for a guard that was strong enough, but failed.",
    "outranked": "That is the figure for a guard that holds, but is one rank short.",
}


class ShinobiTeacher(Teacher):
    def sheets(self, rng: Random) -> list[SheetData]:
        chosen = rng.sample(list(BUNDLED.values()), rng.choice((2, 2, 3)))
        return [
            {
                **self.shaken(rng, sheet, ("intellect", "taijutsu")),
                "health": 40,
                "chakra": rng.choice((7, 12, 20)),
                "max_chakra": 20,
                "side": "Hill" if place else "Lake",
                "techniques": [_reranked(each, rng) for each in sheet["techniques"]],
            }
            for place, sheet in enumerate(chosen)
        ]

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        t, sheet = case.t, case.t.sheets[who]
        techniques = {
            name: ", ".join(filter(None, (described(each), *_traits(each), "still up" * is_up(t, who, each))))
            for name, each in sheet.by_name.items()
            if name in named
        }
        return {
            sheet.pool: t.tracks[who].chakra,
            "intellect": sheet.intellect,
            "taijutsu": sheet.taijutsu,
            **sheet.skills,
            **{f"{name} skill": level for name, level in sheet.weapons.items() if name in named},
            "simple attack damage": sheet.strike,
            "held": bool(t.tracks[who].held),
            **techniques,
        }

    def notes(self, case: Case, kind: str) -> Iterator[str]:
        step, t = case.step, case.t
        if isinstance(step, Escape):
            tracks = t.tracks[step.who]
            ranks = listed((rank for rank, row in RANKS.items() if row.penalty == tracks.penalty), "or")
            tried = f"has failed {plural(tracks.tries, 'time')}" if tracks.tries else "has not yet tried"
            yield f"{t.names[step.who]} is held by a genjutsu of rank {ranks}, and {tried} to escape."
        if isinstance(step, Defend | Defence) and kind == "damage":
            attack = attack_of(t, step.blows)
            if not attack.techniques and attack.strike is None:
                yield f"A light wound is {t.rules.light_wound} damage."
            elif attack.techniques and isinstance(step, Defence) and step.move.word == "guard":
                guard = t.sheets[step.who].by_name[step.move.thing]
                if guard.element and attack.element and guard.element != attack.element:
                    does = (
                        "dominates"
                        if t.rules.dominates(guard.element, attack.element)
                        else "does not dominate"
                    )
                    yield f"{guard.element.capitalize()} {does} {attack.element}."

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        if kind not in ("damage", "chakra", "legal", "best"):
            return None
        rows = [
            {"rank": rank, "bonus": signed(row.bonus)}
            | {
                column.replace("_", " "): figure(case.t.rules, Technique(name=rank, rank=rank), column).value
                for column in (COLUMNS if kind in ("damage", "best") else COLUMNS[:1])
            }
            for rank, row in RANKS.items()
        ]
        return Aid("Ranks", rows)

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        if roll.name == "escape":
            return "S11"
        return "S8" if term.label.startswith("partner") else "S10" if roll.name == "resist" else None

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll, t = case.step, case.roll, case.t
        if roll and isinstance(step, Defence):
            yield Misroll(replace(roll, goal=(Term(step.total + 1),)), "A tie goes to the defender.", "S3")
        if roll and (technique := t.sheets[roll.who].by_name.get(roll.about.removeprefix("with "))):
            sheet = t.sheets[roll.who]
            every = sum(sheet.skills.get(skill, 0) for skill in technique.skills)
            extra = every - sum(term.value for term in sheet.skill_bonus(technique))
            yield Misroll(replace(roll, terms=(*roll.terms, Term(extra))), "Only the best skill helps.", "S2")
        if isinstance(step, Defence) and case.throw and (attack := attack_of(t, step.blows)).techniques:
            for column, cause in _WHEN.items() if step.move.word == "guard" else ():
                yield Slip("damage", attack.damage(t.rules, column).value, cause, "S5", step.who)
            if case.throw.reading.passed and step.move.word == "guard":
                yield Slip("damage", 0, "A guard of a lower rank lets some through.", "S5", step.who)
        if case.chosen and (used := t.sheets[case.chosen.who].by_name.get(case.chosen.move.thing)):
            left = t.tracks[case.chosen.who].chakra - figure(t.rules, used, "cost").value
            yield Slip("chakra", left, "A technique that is still up costs nothing.", "S12", case.chosen.who)

    def riddles(self, case: Case) -> Iterator[Riddle]:
        step, t, after = case.step, case.t, case.after
        if isinstance(step, Invite) and case.chosen and case.chosen.move.thing:
            partner = t.sheets[case.chosen.who].by_name[case.chosen.move.thing]
            pair = pair_rank(t.sheets[step.who].by_name[step.thing], partner)
            working = f"Together they are rank {pair.rank}: {pair.why}."
            yield Riddle("pair", "What rank does the pair count as?", pair.rank, "S8", tuple(RANKS), working)
        if isinstance(step, Defence) and after and (posts := after.table.tracks[step.who].held):
            yield Riddle("hold", f"For how many posts is {t.names[step.who]} held?", posts, "S11")

    def worth_asking(self, case: Case, kind: str) -> bool:
        if kind == "chakra":
            return case.chosen is not None and case.chosen.move.word in ("attack", "guard") and _pays(case)
        return kind not in ("held", "target")


def _pays(case: Case) -> bool:
    assert case.chosen is not None
    return case.chosen.move.thing in case.t.sheets[case.chosen.who].by_name


def _traits(technique: Technique) -> Iterator[str]:
    yield from (flag for flag in ("evasive", "dodgeable") if getattr(technique, flag))
    if technique.skills:
        yield f"helped by {listed(technique.skills, 'or')}"
    yield from (
        f"{field} {own}" for field in ("cost", "damage") if (own := getattr(technique, field)) is not None
    )


def _reranked(technique: SheetData, rng: Random) -> SheetData:
    return {**technique, "rank": rng.choice((technique["rank"], rng.choice(list(RANKS))))}
