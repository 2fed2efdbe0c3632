"""Every roll of the game, from a sheet and the house rules (M1, M2, M4 to M8)."""

from dataclasses import dataclass, replace

from combatkit.dice import formula
from combatkit.engine import Cite, Reading, Roll, Term, sum_text, terms
from combatkit.messages import Message, Text, later, msg, msg_in, term, tr
from combatkit.systems.samopal import rulebook
from combatkit.systems.samopal.sheet import D6, DODGE, FISTS, HIDE, MIRACLES, STATS, HouseRules, Sheet, shown

D100 = formula("d100")
SKILL_BONUS = 20
STRENGTH_STEP, MELEE_AGILITY_STEP, RANGED_AGILITY_STEP = 3, 6, 3

OWN_STRENGTH, OWN_AGILITY = "own strength", "own agility"

_LABELS = {
    **{stat: later(term, stat) for stat in STATS},
    OWN_STRENGTH: msg("from strength"),
    OWN_AGILITY: msg("from agility"),
    "skill": msg("skill"),
    "untrained": msg("untrained"),
    "cover": later(term, "cover"),
}


def _terms(*parts: tuple[int, str]) -> tuple[Term, ...]:
    return tuple([Term(value, _LABELS[key], key) for value, key in parts if value])


def _with(thing: str) -> Message:
    return msg("with {thing}", thing=shown(thing))


@dataclass(frozen=True, kw_only=True)
class D100Roll(Roll):
    """`goal` adds up to the difficulty, which the total must beat and not just meet."""

    @property
    def difficulty(self) -> int:
        return sum(term.value for term in self.goal)

    @property
    def target(self) -> int:
        return self.difficulty + 1

    @property
    def lowest_face(self) -> int:
        """The least that the die must show. It may lie outside 1 to 100."""
        return self.target - self.total(0)

    @property
    def difficulty_text(self) -> str:
        return f"{self.difficulty} ({sum_text(self.goal)})" if len(self.goal) > 1 else str(self.difficulty)

    @property
    def target_text(self) -> str:
        return tr(
            "{target}, to beat difficulty {difficulty}", target=self.target, difficulty=self.difficulty_text
        )

    def verdict(self, natural: int, reading: Reading) -> str:
        difficulty = self.difficulty_text
        if reading.passed:
            return tr("That beats the difficulty of {difficulty}: a success.", difficulty=difficulty)
        if self.total(natural) == self.difficulty:
            return tr("That only equals the difficulty of {difficulty}: a failure.", difficulty=difficulty)
        return tr("That is below the difficulty of {difficulty}: a failure.", difficulty=difficulty)


@dataclass(frozen=True)
class Roller:
    """One fighter's rolls. `difficulty` is the GM's, for a single move."""

    sheet: Sheet
    rules: HouseRules
    who: int = 0
    difficulty: int | None = None

    def test(self, stat: str, skill: str = "") -> D100Roll:
        return self._d100("test", msg("of {stat}", stat=_LABELS[stat]), stat, skill)

    def attack(self, weapon: str, hidden: bool = False) -> D100Roll:
        cites: tuple[Cite, ...] = ("M4",) if weapon == FISTS else (rulebook.ANY_WEAPON,)
        roll = self._d100("attack", _with(weapon), "agility", weapon, *cites)
        return self._at_cover(roll) if hidden and self.sheet.arms[weapon].ranged else roll

    def dodge(self) -> D100Roll:
        return self._d100("dodge", "", "agility", DODGE, "M5")

    def hide(self) -> D100Roll:
        return self._d100("hide", msg_in("after a roll's name", "roll"), "agility", HIDE, "M8")

    def prepare(self, miracle: str) -> D100Roll:
        roll = self._d100("prepare", msg("roll for {miracle}", miracle=miracle), "intellect", MIRACLES, "M7")
        if MIRACLES in self.sheet.all_skills:
            return roll
        return self._harder(roll, "untrained_miracle", "untrained", "M2")

    def aim(self, miracle: str, hidden: bool = False) -> D100Roll:
        cite = rulebook.MIRACLE_SKILL if MIRACLES in self.sheet.all_skills else "M7"
        roll = self._d100("aim", _with(miracle), "agility", MIRACLES, cite)
        return self._at_cover(roll) if hidden else roll

    def effect(self, thing: str) -> Roll:
        """The damage of a weapon, or the damage or healing of a miracle."""
        miracle = self.sheet.miracles.get(thing)
        if miracle is None:
            return self._weapon_damage(thing)
        return Roll(
            who=self.who,
            name="heal" if miracle.heals else "damage",
            about=_with(thing),
            dice=self.rules.miracle_dice,
            terms=terms((miracle.heal or miracle.damage or 0, thing, "miracle")),
            cites=("M7", *self.rules.resting_on("miracle_dice")),
        )

    def own_damage(self, ranged: bool) -> tuple[Term, ...]:
        strength, agility = max(0, self.sheet.strength), max(0, self.sheet.agility)
        if ranged:
            return _terms((agility // RANGED_AGILITY_STEP, OWN_AGILITY))
        both = _terms((strength // STRENGTH_STEP, OWN_STRENGTH), (agility // MELEE_AGILITY_STEP, OWN_AGILITY))
        return (
            (max(both, key=lambda each: each.value),) if both and self.rules.melee_bonus == "best" else both
        )

    def _weapon_damage(self, name: str) -> Roll:
        weapon, skilled = self.sheet.arms[name], name in self.sheet.all_skills
        own = self.own_damage(weapon.ranged)
        cites: tuple[Cite, ...] = (rulebook.BOTH_BONUSES if len(own) > 1 else "M6",)
        if skilled:
            cites += self.rules.resting_on("skill_damage")
        if name not in self.sheet.listed_arms:
            cites += (rulebook.BARE_FISTS,)
        return Roll(
            who=self.who,
            name="damage",
            about=_with(name),
            dice=D6,
            terms=terms((weapon.damage, shown(name), "weapon"))
            + own
            + _terms((self.rules.skill_damage * skilled, "skill")),
            cites=cites,
        )

    def _d100(self, name: str, about: Text, stat: str, skill: str, *cites: Cite) -> D100Roll:
        sheet = self.sheet
        skilled = skill in sheet.all_skills
        bonuses = _terms((getattr(sheet, stat), stat))
        if skilled:
            bonuses += (Term(SKILL_BONUS, msg("{skill} skill", skill=shown(skill)), "skill"),)
            by_place = sheet.class_ == "paladin" and len(sheet.arms) > 2 and skill not in sheet.chosen_skills
            cites += (rulebook.PALADIN_WEAPON if by_place else "M2",)
        return D100Roll(
            who=self.who,
            name=name,
            about=about,
            dice=D100,
            terms=bonuses,
            goal=(
                Term(self.rules.difficulty if self.difficulty is None else self.difficulty, key="difficulty"),
            ),
            cites=("M1", *cites),
        )

    def _at_cover(self, roll: D100Roll) -> D100Roll:
        return self._harder(roll, "cover", "cover", "M8")

    def _harder(self, roll: D100Roll, switch: str, key: str, rule: str) -> D100Roll:
        goal = roll.goal + _terms((getattr(self.rules, switch), key))
        return replace(roll, goal=goal, cites=(*roll.cites, rule, *self.rules.resting_on(switch)))
