"""For exercises and drills: random fighters, the facts to show, and the classic mistakes."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random

from combatkit.engine import Choice, Cite, Move, Roll, Snapshot, Term, Turn
from combatkit.engine.teaching import Aid, Case, Facts, Misroll, Riddle, SheetData, Slip, Teacher
from combatkit.messages import Text, later, msg, msg_in, msg_n, term
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.damage import figure, pair_rank
from combatkit.systems.shinobi.rules.elements import element_text
from combatkit.systems.shinobi.rules.exchange import (
    Defence,
    Defend,
    Invite,
    attack_of,
    cover_of,
    described,
)
from combatkit.systems.shinobi.rules.posts import Act, Escape
from combatkit.systems.shinobi.rules.ranks import COLUMNS, HEIGHT, RANKS, Column
from combatkit.systems.shinobi.rules.rolls import ForumRoll
from combatkit.systems.shinobi.rules.state import MOST_WARNINGS, is_up
from combatkit.systems.shinobi.sheet import BUNDLED, Technique
from combatkit.words import listed, signed

_WHEN: dict[Column, Text] = {
    "full": msg("That is the full damage, for no defence, a failed dodge or a guard that is too weak."),
    "failed_guard": msg("That is the figure for a guard that was strong enough, but failed."),
    "outranked": msg("That is the figure for a guard that holds, but is one rank short."),
}
_YES, _NO = msg_in("term", "yes"), msg_in("term", "no")
_FIGHTS_ON, _LOSES = msg("fights on"), msg("loses the fight")
_MISTAKES = (
    (msg("A fighter's chakra turns out to have been miscounted. Is play stopped to put it right?"), _YES),
    (msg("A bonus turns out to have been left off an earlier roll. Is play stopped to put it right?"), _NO),
    (msg("An earlier roll turns out to have been edited. Is play stopped to put it right?"), _YES),
    (msg("A fighter's health turns out to have been miscounted. Is play stopped to put it right?"), _YES),
    (msg("Two fighters turn out to have posted out of order. Is play stopped to put it right?"), _NO),
)
_WORTH_A_STOP: dict[Text, Text] = {
    _YES: msg("Play goes on past most slips. Only a few kinds are worth stopping for."),
    _NO: msg("Play goes on past most slips, but not past one in the counts, or in a roll's own message."),
}
_EARLY = 12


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

    def twist(self, now: Snapshot, move: Move, rng: Random) -> tuple[int, Move] | None:
        assert isinstance(now.question, Choice)
        who = now.question.who
        # Whoever has one warning is likely to earn the next, or no drill would ever see a third.
        chance = 0.5 if now.table.tracks[who].warnings else 0.02
        return (
            (who, Move("warning"))
            if isinstance(now.stop.position.agenda[0], Turn) and rng.random() < chance
            else None
        )

    def facts(self, case: Case, who: int, named: Collection[str]) -> Facts:
        t, sheet = case.t, case.t.sheets[who]
        techniques = {
            name: later(_in_a_list, (described(each), *_traits(each, is_up(t, who, each))))
            for name, each in sheet.by_name.items()
            if name in named
        }
        return {
            sheet.pool: t.tracks[who].chakra,
            msg("at most"): sheet.most_chakra if t.tracks[who].concentrating else None,
            "intellect": sheet.intellect,
            "taijutsu": sheet.taijutsu,
            **sheet.skills,
            **{
                msg("{weapon} skill", weapon=name): level
                for name, level in sheet.weapons.items()
                if name in named
            },
            msg("simple attack damage"): sheet.strike,
            "held": bool(t.tracks[who].held),
            "warnings": t.tracks[who].warnings or None,
            **techniques,
        }

    def notes(self, case: Case, kind: str) -> Iterator[Text]:
        step, t = case.step, case.t
        if isinstance(step, Escape):
            tracks = t.tracks[step.who]
            ranks = later(
                listed, tuple(rank for rank, row in RANKS.items() if row.penalty == tracks.penalty), "or"
            )
            yield msg("{name} is held by a genjutsu of rank {ranks}.", name=t.names[step.who], ranks=ranks)
            if tracks.tries:
                yield msg_n("{n} try at escape has failed.", "{n} tries at escape have failed.", tracks.tries)
            else:
                yield msg("This is the first try at escape.")
        if isinstance(step, Defend | Defence) and kind == "damage":
            attack = attack_of(t, step.blows)
            if not attack.techniques and attack.strike is None:
                yield msg("A light wound is {damage} damage.", damage=t.rules.light_wound)
            elif attack.techniques and isinstance(step, Defence) and step.move.word == "guard":
                guard = t.sheets[step.who].by_name[step.move.thing]
                if guard.element and attack.element and guard.element != attack.element:
                    elements = {"one": element_text(guard.element), "other": element_text(attack.element)}
                    if t.rules.dominates(guard.element, attack.element):
                        yield msg("Of the elements, {one} dominates {other}.", **elements)
                    else:
                        yield msg("Of the elements, {one} does not dominate {other}.", **elements)

    def aid(self, case: Case, kind: str, solved: bool) -> Aid | None:
        if kind not in ("damage", "chakra", "legal", "best"):
            return None
        rows = [
            {"rank": rank, msg("bonus"): signed(row.bonus)}
            | {
                column: figure(case.t.rules, Technique(name=rank, rank=rank), column).value
                for column in (COLUMNS if kind in ("damage", "best") else COLUMNS[:1])
            }
            for rank, row in RANKS.items()
        ]
        return Aid(msg("Ranks"), rows)

    def rule_of(self, roll: Roll, term: Term) -> Cite | None:
        if roll.name == "escape":
            return "S11"
        return "S8" if term.key == "partner" else "S10" if roll.name == "resist" else None

    def prompt(self, case: Case, track: str, who: int) -> Text | None:
        if track != "chakra":
            return None
        return msg(
            "Before this, {name} had {n} {pool}. How much is left?",
            name=case.t.names[who],
            n=case.t.tracks[who].chakra,
            pool=later(term, case.t.sheets[who].pool),
        )

    def deciding_rule(self, case: Case, kind: str) -> Cite | None:
        step, chosen = case.step, case.chosen
        if kind == "chakra" and chosen and (used := case.t.sheets[chosen.who].by_name.get(chosen.move.thing)):
            return rulebook.LASTING if is_up(case.t, chosen.who, used) else "S6"
        if kind == "damage" and isinstance(step, Defend | Defence):
            return "S5" if attack_of(case.t, step.blows).techniques else "S7"
        return "S3" if kind in ("outcome", "target") and isinstance(step, Defence) else None

    def merits(self, case: Case, move: Move) -> Iterator[Text]:
        step, t = case.step, case.t
        if (
            isinstance(step, Defend)
            and move.word in ("guard", "dodge")
            and not (attack := attack_of(t, step.blows)).is_genjutsu
        ):
            cover = cover_of(t.cast, step.blows, step.who, move)
            holds, fails = (attack.damage(t.rules, column).value for column in (cover.holds, cover.fails))
            yield msg(
                "If it holds, {holds} damage gets through, and if it fails, {fails}.",
                holds=holds,
                fails=fails,
            )
        elif isinstance(step, Act) and move.word == "attack":
            technique = t.sheets[step.who].by_name.get(move.thing)
            if technique is None:
                yield msg("A simple attack costs nothing, but does little.")
            elif technique.is_genjutsu:
                yield msg_n(
                    "It does no damage, but can hold its target helpless for {n} post.",
                    "It does no damage, but can hold its target helpless for {n} posts.",
                    RANKS[technique.rank].posts,
                )
            else:
                yield msg("Its full damage is {damage}.", damage=figure(t.rules, technique, "full").value)
        elif move.word == "concentrate":
            yield msg("Concentrating gives up an attack for 1 point, and any damage spoils it.")

    def slips(self, case: Case) -> Iterator[Misroll | Slip]:
        step, roll, t = case.step, case.roll, case.t
        if roll and isinstance(step, Defence):
            yield Misroll(
                replace(roll, goal=(Term(step.total + 1),)), msg("A tie goes to the defender."), "S3"
            )
        if (
            roll
            and case.throw
            and roll.total(case.throw.natural) != (raw := Roll.total(roll, case.throw.natural))
        ):
            cause = msg("A die counts as 1 at the least and 10 at the most, whatever the roller shows.")
            yield Slip("total", raw, cause, "S1")
        if isinstance(roll, ForumRoll) and (technique := t.sheets[roll.who].by_name.get(roll.thing)):
            sheet = t.sheets[roll.who]
            every = sum(sheet.skills.get(skill, 0) for skill in technique.skills)
            extra = every - sum(part.value for part in sheet.skill_bonus(technique))
            yield Misroll(
                replace(roll, terms=(*roll.terms, Term(extra))), msg("Only the best skill helps."), "S2"
            )
        if isinstance(step, Defence) and case.throw and (attack := attack_of(t, step.blows)).techniques:
            for column, when in _WHEN.items() if step.move.word == "guard" else ():
                yield Slip("damage", attack.damage(t.rules, column).value, when, "S5", step.who)
            if case.throw.reading.passed and step.move.word == "guard":
                yield Slip("damage", 0, msg("A guard of a lower rank lets some through."), "S5", step.who)
        if isinstance(step, Defence) and (tracks := t.tracks[step.who]).concentrating:
            spoilt = msg("The point is lost to any damage or genjutsu, and cannot pass the maximum.")
            yield Slip("concentration", tracks.chakra + 1, spoilt, "S9")
            yield Slip("concentration", tracks.chakra, msg("Only an attack that lands spoils it."), "S9")
        if isinstance(step, Defence) and attack_of(t, step.blows).is_genjutsu:
            for posts in dict.fromkeys(row.posts for row in RANKS.values()):
                ranks = later(listed, tuple(rank for rank, row in RANKS.items() if row.posts == posts), "or")
                yield Slip(
                    "hold", posts, msg("That is the hold of a genjutsu of rank {ranks}.", ranks=ranks), "S11"
                )
        if case.chosen and (used := t.sheets[case.chosen.who].by_name.get(case.chosen.move.thing)):
            left = t.tracks[case.chosen.who].chakra - figure(t.rules, used, "cost").value
            yield Slip(
                "chakra", left, msg("A technique that is still up costs nothing."), "S12", case.chosen.who
            )

    def riddles(self, case: Case) -> Iterator[Riddle]:
        step, t, after = case.step, case.t, case.after
        if isinstance(step, Invite) and case.chosen and case.chosen.move.thing:
            partner = t.sheets[case.chosen.who].by_name[case.chosen.move.thing]
            yield _pair_riddle(t.sheets[step.who].by_name[step.thing], partner)
        if isinstance(step, Defence) and after and (posts := after.table.tracks[step.who].held):
            yield Riddle(
                "hold", msg("For how many posts is {name} held?", name=t.names[step.who]), posts, "S11"
            )
        if isinstance(step, Defence) and case.throw and t.tracks[step.who].concentrating:
            yield from _concentration_riddles(case, step.who)
        if (
            isinstance(step, Act)
            and after
            and after.table.tracks[step.who].warnings > t.tracks[step.who].warnings
        ):
            yield _warning_riddle(t.names[step.who], step.who in after.table.out)
        if isinstance(step, Act) and after is None and len(case.history) > 1:
            prompt, answer = _MISTAKES[len(case.history) % len(_MISTAKES)]
            working = self.system.rulebook["S14"].statements[0].wording
            yield Riddle("mistake", prompt, answer, "S14", (_YES, _NO), working, wrong=_WORTH_A_STOP)

    def worth_asking(self, case: Case, kind: str) -> bool:
        if kind == "chakra":
            return case.chosen is not None and case.chosen.move.word in ("attack", "guard") and _pays(case)
        if kind == "mistake":
            return len(case.history) < _EARLY
        return kind not in ("held", "target", "warnings")


def _pays(case: Case) -> bool:
    assert case.chosen is not None
    return case.chosen.move.thing in case.t.sheets[case.chosen.who].by_name


def _pair_riddle(leader: Technique, partner: Technique) -> Riddle:
    pair, higher = pair_rank(leader, partner), max(HEIGHT[leader.rank], HEIGHT[partner.rank])
    by_gain = {
        -1: msg("A pair never counts for less than the higher of its two techniques."),
        0: msg("These two are of equal rank, so look at their names and their elements."),
        1: msg("A pair goes up only if its ranks are equal, and one technique strengthens the other."),
        2: msg("A pair goes up by one rank at the most."),
    }
    wrong: dict[Text, Text] = {rank: by_gain[max(-1, min(HEIGHT[rank] - higher, 2))] for rank in RANKS}
    working = msg("Together they are rank {rank}: {why}.", rank=pair.rank, why=pair.why)
    return Riddle(
        "pair", msg("What rank does the pair count as?"), pair.rank, "S8", tuple(RANKS), working, wrong=wrong
    )


def _concentration_riddles(case: Case, who: int) -> Iterator[Riddle]:
    assert case.after is not None
    after, coming = case.after.table.tracks[who], case.after.question
    if isinstance(coming, Choice) and coming.who == who and not after.concentrating:
        prompt = msg(
            "{name} spent the last post concentrating. How much {pool} is there as the next one begins?",
            name=case.t.names[who],
            pool=later(term, case.t.sheets[who].pool),
        )
        yield Riddle("concentration", prompt, after.chakra, "S9")


def _warning_riddle(name: str, loses: bool) -> Riddle:
    prompt = msg(
        "{name} edits the message that holds a roll, and is warned. What becomes of them?", name=name
    )
    wrong: dict[Text, Text] = {
        _FIGHTS_ON: msg("Count the warnings on the card, and this one too."),
        _LOSES: msg("It takes {n} warnings to lose a fight. Count them again.", n=MOST_WARNINGS),
    }
    return Riddle("warning", prompt, _LOSES if loses else _FIGHTS_ON, "S13", tuple(wrong), wrong=wrong)


def _traits(technique: Technique, up: bool) -> Iterator[Text]:
    yield from (later(term, flag) for flag in ("evasive", "dodgeable") if getattr(technique, flag))
    if technique.skills:
        yield msg("helped by {skills}", skills=later(listed, technique.skills, "or"))
    if technique.cost is not None:
        yield msg("cost {figure}", figure=technique.cost)
    if technique.damage is not None:
        yield msg("damage {figure}", figure=technique.damage)
    if up:
        yield msg("still up")


def _in_a_list(traits: tuple[Text, ...]) -> str:
    return ", ".join(map(str, traits))


def _reranked(technique: SheetData, rng: Random) -> SheetData:
    return {**technique, "rank": rng.choice((technique["rank"], rng.choice(list(RANKS))))}
