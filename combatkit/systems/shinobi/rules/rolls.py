"""The d10, and what each kind of roll adds to it (S1 to S3, S10, S11)."""

from dataclasses import dataclass

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll, Term, sum_text, terms
from combatkit.messages import later, msg, msg_n, term, tr
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.ranks import RANKS, HouseRules
from combatkit.systems.shinobi.sheet import Sheet, Technique

D10 = formula("d10")
ESCAPE_TARGET = 10
TRIES_A_POST = 2

_RESULTS = {
    "guard": (msg("the guard holds"), msg("the guard fails")),
    "dodge": (msg("the dodge works"), msg("the dodge fails")),
    "resist": (msg("the genjutsu is resisted"), msg("the genjutsu is not resisted")),
}
_OWN_RANK = {rank: Term(row.bonus, msg("rank {rank}", rank=rank), "rank") for rank, row in RANKS.items()}
_PARTNERS_RANK = {
    rank: Term(row.bonus, msg("partner's rank {rank}", rank=rank), "partner") for rank, row in RANKS.items()
}
_TAIJUTSU, _INTELLECT = later(term, "taijutsu"), later(term, "intellect")


def _limited(number: int) -> int:
    return max(1, min(number, 10))


@dataclass(frozen=True, kw_only=True)
class ForumRoll(Roll):
    clamps_total: bool
    loose: bool = True
    thing: str = ""
    """The technique or weapon that it is made with."""

    def total(self, natural: int) -> int:
        if self.clamps_total:
            return _limited(super().total(natural))
        return super().total(_limited(natural))

    def arithmetic(self, natural: int, working: str) -> str:
        if not self.clamps_total:
            counted = _limited(natural)
            text = super().arithmetic(natural, working if counted == natural else str(counted))
            return (
                text
                if counted == natural
                else tr(
                    "the die's {die} counts as {counted}, so {sums}", die=natural, counted=counted, sums=text
                )
            )
        raw = super().total(natural)
        if raw == self.total(natural):
            return super().arithmetic(natural, working)
        text = f"{sum_text(self.terms, working)} = {raw}" if self.terms else working
        return tr("{sums}, which counts as {total}", sums=text, total=self.total(natural))

    def verdict(self, natural: int, reading: Reading) -> str:
        if not self.goal:
            return ""
        if self.name not in _RESULTS:
            if reading.passed:
                return tr("That reaches {target}.", target=self.target)
            return tr("That falls short of {target}.", target=self.target)
        parts = {"target": self.target, "result": _RESULTS[self.name][not reading.passed]}
        if self.total(natural) == self.target:
            return tr("That ties with the attack's {target}: {result}.", **parts)
        if reading.passed:
            return tr("That beats the attack's {target}: {result}.", **parts)
        return tr("That is below the attack's {target}: {result}.", **parts)

    def grounds(self, natural: int, reading: Reading) -> tuple[Cite, ...]:
        raw = super().total(natural)
        if natural != _limited(natural) and not self.clamps_total:
            return (rulebook.DIE_LIMIT, *self.cites)
        return ("S1", *self.cites) if raw != self.total(natural) or not self.goal else self.cites


def _roll(
    rules: HouseRules,
    who: int,
    name: str,
    bonuses: tuple[Term, ...],
    cites: tuple[Cite, ...],
    thing: str = "",
    against: int | None = None,
) -> ForumRoll:
    return ForumRoll(
        who=who,
        name=name,
        thing=thing,
        about=thing and msg("with {thing}", thing=thing),
        dice=D10,
        terms=bonuses,
        goal=() if against is None else (Term(against, key="target"),),
        cites=cites,
        unprompted=name == "escape",
        clamps_total=rules.clamp == "total",
    )


def _bonuses(sheet: Sheet, technique: Technique) -> tuple[Term, ...]:
    return (_OWN_RANK[technique.rank], *sheet.skill_bonus(technique))


def attack_roll(
    rules: HouseRules, who: int, sheet: Sheet, thing: str, partner: Technique | None = None
) -> ForumRoll:
    """`thing` is a technique, a weapon, or nothing."""
    technique = sheet.by_name.get(thing)
    if technique is None:
        level = (sheet.weapons[thing], thing, "weapon") if thing else (sheet.taijutsu, _TAIJUTSU, "taijutsu")
        return _roll(rules, who, "attack", terms(level), ("S7",), thing)
    if partner is None:
        return _roll(rules, who, "attack", _bonuses(sheet, technique), ("S2",), thing)
    shared = _PARTNERS_RANK[partner.rank]
    return _roll(rules, who, "attack", (*_bonuses(sheet, technique), shared), ("S2", "S8"), thing)


def defence_roll(rules: HouseRules, who: int, sheet: Sheet, word: str, thing: str, against: int) -> ForumRoll:
    """`word` is guard, dodge or resist."""
    if word == "resist":
        return _roll(
            rules,
            who,
            word,
            terms((sheet.intellect, _INTELLECT, "intellect")),
            ("S3", "S10"),
            against=against,
        )
    if not thing:
        return _roll(rules, who, word, (), ("S3",), against=against)
    return _roll(rules, who, word, _bonuses(sheet, sheet.by_name[thing]), ("S2", "S3"), thing, against)


def escape_roll(rules: HouseRules, who: int, intellect: int, tries: int, penalty: int) -> ForumRoll:
    bonuses = terms(
        (intellect, _INTELLECT, "intellect"),
        (tries, msg_n("earlier try", "earlier tries", tries), "tries"),
        (penalty, msg("genjutsu's rank"), "penalty"),
    )
    return _roll(rules, who, "escape", bonuses, ("S11",), against=ESCAPE_TARGET)
