"""The d10, and what each kind of roll adds to it (S1 to S3, S10, S11)."""

from dataclasses import dataclass

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll, Term, sum_text, terms
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.ranks import RANKS, HouseRules
from combatkit.systems.shinobi.sheet import Sheet, Technique

D10 = formula("d10")
ESCAPE_TARGET = 10
TRIES_A_POST = 2

_RESULTS = {
    "guard": ("the guard holds", "the guard fails"),
    "dodge": ("the dodge works", "the dodge fails"),
    "resist": ("the genjutsu is resisted", "the genjutsu is not resisted"),
}


def _limited(number: int) -> int:
    return max(1, min(number, 10))


@dataclass(frozen=True, kw_only=True)
class ForumRoll(Roll):
    clamps_total: bool
    loose: bool = True

    def total(self, natural: int) -> int:
        if self.clamps_total:
            return _limited(super().total(natural))
        return super().total(_limited(natural))

    def arithmetic(self, natural: int, working: str) -> str:
        if not self.clamps_total:
            counted = _limited(natural)
            text = super().arithmetic(natural, working if counted == natural else str(counted))
            return text if counted == natural else f"the die's {natural} counts as {counted}, so {text}"
        raw = super().total(natural)
        if raw == self.total(natural):
            return super().arithmetic(natural, working)
        text = f"{sum_text(self.terms, working)} = {raw}" if self.terms else working
        return f"{text}, which counts as {self.total(natural)}"

    def verdict(self, natural: int, reading: Reading) -> str:
        if self.name not in _RESULTS:
            reaches = "reaches" if reading.passed else "falls short of"
            return f"That {reaches} {self.target}." if self.goal else ""
        tied = self.total(natural) == self.target
        relation = "ties with" if tied else "beats" if reading.passed else "is below"
        return f"That {relation} the attack's {self.target}: {_RESULTS[self.name][not reading.passed]}."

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
        about=thing and f"with {thing}",
        dice=D10,
        terms=bonuses,
        goal=() if against is None else (Term(against),),
        cites=cites,
        unprompted=name == "escape",
        clamps_total=rules.clamp == "total",
    )


def _bonuses(sheet: Sheet, technique: Technique) -> tuple[Term, ...]:
    return (Term(RANKS[technique.rank].bonus, f"rank {technique.rank}"), *sheet.skill_bonus(technique))


def attack_roll(
    rules: HouseRules, who: int, sheet: Sheet, thing: str, partner: Technique | None = None
) -> ForumRoll:
    """`thing` is a technique, a weapon, or nothing."""
    technique = sheet.by_name.get(thing)
    if technique is None:
        level = (sheet.weapons[thing], thing) if thing else (sheet.taijutsu, "taijutsu")
        return _roll(rules, who, "attack", terms(level), ("S7",), thing)
    if partner is None:
        return _roll(rules, who, "attack", _bonuses(sheet, technique), ("S2",), thing)
    shared = Term(RANKS[partner.rank].bonus, f"partner's rank {partner.rank}")
    return _roll(rules, who, "attack", (*_bonuses(sheet, technique), shared), ("S2", "S8"), thing)


def defence_roll(rules: HouseRules, who: int, sheet: Sheet, word: str, thing: str, against: int) -> ForumRoll:
    """`word` is guard, dodge or resist."""
    if word == "resist":
        return _roll(rules, who, word, terms((sheet.intellect, "intellect")), ("S3", "S10"), against=against)
    if not thing:
        return _roll(rules, who, word, (), ("S3",), against=against)
    return _roll(rules, who, word, _bonuses(sheet, sheet.by_name[thing]), ("S2", "S3"), thing, against)


def escape_roll(rules: HouseRules, who: int, intellect: int, tries: int, penalty: int) -> ForumRoll:
    earlier = "earlier try" if tries == 1 else "earlier tries"
    bonuses = terms((intellect, "intellect"), (tries, earlier), (penalty, "genjutsu's rank"))
    return _roll(rules, who, "escape", bonuses, ("S11",), against=ESCAPE_TARGET)
