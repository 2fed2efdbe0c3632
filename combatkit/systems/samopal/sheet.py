"""A fighter's sheet, and the house rules."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from combatkit import engine
from combatkit.dice import formula
from combatkit.engine import (
    About,
    Amount,
    Dice,
    FieldError,
    Flag,
    Name,
    Named,
    Positive,
    Record,
    Several,
    Whole,
    bundled_sheets,
    spellings_of,
)
from combatkit.messages import Text, later, msg, msg_in, term, tr
from combatkit.systems.samopal import rulebook
from combatkit.words import fold, quoted, suggest

STATS = {
    "strength": "сила",
    "endurance": "выносливость",
    "agility": "ловкость",
    "intellect": "интеллект",
    "charisma": "харизма",
}
FISTS, MIRACLES, DODGE, HIDE = "fists", "miracles", "dodge", "hide"
CHOSEN_SKILLS = 3
D6 = formula("d6")
BUNDLED = bundled_sheets(Path(__file__).with_name("sheets.yaml"))

_SPELLINGS = {
    FISTS: (FISTS, "кулаки", "кулак", "кулачный бой"),
    MIRACLES: (MIRACLES, "чудеса", "использование чудес"),
    DODGE: (DODGE, "уворот", "уклонение"),
    HIDE: (HIDE, "укрытие"),
}
_IN_ENGLISH = {fold(spelling): name for name, spellings in _SPELLINGS.items() for spelling in spellings}

_SHOWN = {name: later(term, name) for name in (MIRACLES, DODGE, HIDE)} | {FISTS: msg_in("term", "fists")}
# How a Russian script line names these, and what the ready-made sheets carry.
_IN_A_LINE = {
    **_SPELLINGS,
    FISTS: (*_SPELLINGS[FISTS], "кулаком", "кулаками"),
    "sword": ("меч", "мечом"),
    "mace": ("булава", "булавой"),
    "bow": ("лук", "луком", "лука"),
    "knife": ("нож", "ножом"),
    "dagger": ("кинжал", "кинжалом"),
    "throwing knife": ("метательный нож", "метательным ножом"),
    "claws": ("когти", "когтями"),
    "club": ("дубина", "дубиной"),
    "Spear of Light": ("Копьё света", "Копьём света"),
    "Sunburst": ("Вспышка", "Вспышкой", "Вспышку"),
    "Mend Wounds": ("Залечивание ран", "Залечиванием ран"),
    "persuasion": ("убеждение", "убеждением"),
    "lockpicking": ("вскрытие замков", "вскрытием замков"),
}


def shown(thing: str) -> Text:
    """A weapon, a miracle or a skill. The user's own names stay as they were typed."""
    return _SHOWN.get(thing, thing)


def _spelt_out(data: object, record: type[Record]) -> object:
    """`3`, `2 ranged` and `heal 4` as the mappings that they stand for."""
    if not isinstance(data, str | int | float):
        return data
    words = str(data).replace(",", " ").split()
    figures = [word for word in words if word.lstrip("+-")[:1].isdigit()]
    if len(figures) > 1:
        raise FieldError(tr("{typed} may hold only one figure", typed=quoted(data)))
    flags = [word for word in words if word not in figures]
    kind = next((word for word in flags if record.field_named(word) in ("damage", "heal")), "damage")
    return dict.fromkeys(flags, True) | {kind: figures[0] if figures else None}


class Weapon(Record):
    damage: Annotated[Amount, About(msg("Added to the d6."), ("урон",))] = 0
    ranged: Annotated[Flag, About(msg("Shot or thrown."), ("дальнобойное", "метательное", "thrown"))] = False

    @classmethod
    def expand(cls, data: object) -> object:
        return _spelt_out(data, cls)


class Miracle(Record):
    damage: Annotated[Amount | None, About(msg("Added to the d6, if it harms."), ("урон",))] = None
    area: Annotated[Flag, About(msg("Hits every enemy, with no aim."), ("по площади", "площадь"))] = False
    heal: Annotated[Amount | None, About(msg("Added to the d6, if it heals."), ("лечение", "heals"))] = None

    @classmethod
    def expand(cls, data: object) -> object:
        return _spelt_out(data, cls)

    @property
    def heals(self) -> bool:
        return self.heal is not None

    @property
    def aimed(self) -> bool:
        return not self.heals and not self.area

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if self.heals == (self.damage is not None):
            raise FieldError(
                tr("a miracle has either damage or heal, as in {{damage: 5}} or {{heal: 4}} (M7)")
            )
        if self.heals and self.area:
            raise FieldError(tr("healing is for one fighter, so it cannot have an area (M7)"))
        return self


class Sheet(engine.Sheet):
    own_synonyms: ClassVar = {"miracles": ("miracle", "spells", "spell", "чудо", "заклинания")}

    health: Annotated[
        Positive, About(msg("At 0 the fighter is out."), ("здоровье",), default=rulebook.HEALTH)
    ] = 20
    max_health: Annotated[
        Positive | None, About(msg("The limit of healing, for one who starts wounded."))
    ] = None
    class_: Annotated[
        Literal["paladin", "cleric", "monk"] | None,
        About(
            msg("Brings a skill: the first weapon, miracles or fists."),
            ("класс",),
            {"паладин": "paladin", "клирик": "cleric", "монах": "monk", "боевой монах": "monk"},
        ),
    ] = None
    strength: Annotated[Whole, About(msg("Every 3 adds 1 to melee damage."), (STATS["strength"],))] = 0
    endurance: Annotated[Whole, About(msg("Only for tests."), (STATS["endurance"],))] = 0
    agility: Annotated[
        Whole, About(msg("For attacking, dodging, aiming and hiding."), (STATS["agility"],))
    ] = 0
    intellect: Annotated[Whole, About(msg("For preparing miracles."), (STATS["intellect"],))] = 0
    charisma: Annotated[Whole, About(msg("Only for tests."), (STATS["charisma"],))] = 0
    skills: Annotated[
        Several[Name], About(msg("At most three, of any name; each gives +20."), ("навыки",))
    ] = ()
    weapons: Annotated[Named[Weapon], About(msg("By name; the first is the usual one."), ("оружие",))] = (
        Field(default_factory=dict)
    )
    miracles: Annotated[Named[Miracle], About(msg("By name; each harms or heals."), ("чудеса",))] = Field(
        default_factory=dict
    )
    prepared: Annotated[Name | None, About(msg("A miracle prepared before the fight."), ("заготовка",))] = (
        None
    )

    @property
    def full_health(self) -> int:
        return self.max_health or self.health

    @cached_property
    def listed_arms(self) -> dict[str, Weapon]:
        return {FISTS if _is_fists(name) else name: weapon for name, weapon in self.weapons.items()}

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        """The usual weapon first; fists are always among them."""
        return self.listed_arms | {FISTS: self.listed_arms.get(FISTS, Weapon())}

    @property
    def usual_weapon(self) -> str:
        return next(iter(self.arms))

    def proper(self, name: str) -> str:
        """The one spelling that moves use for a weapon, a miracle or a skill."""
        own = {fold(known): known for known in (*self.arms, *self.miracles)}
        return own.get(fold(name)) or _IN_ENGLISH.get(fold(name), name)

    @cached_property
    def chosen_skills(self) -> tuple[str, ...]:
        return tuple({fold(skill): skill for skill in map(self.proper, self.skills)}.values())

    @cached_property
    def all_skills(self) -> tuple[str, ...]:
        """The class's skill, and then the chosen ones."""
        by_class = {"paladin": next(iter(self.listed_arms), ""), "cleric": MIRACLES, "monk": FISTS, None: ""}
        return tuple(dict.fromkeys(filter(None, (by_class[self.class_], *self.chosen_skills))))

    @cached_property
    def things(self) -> dict[str, str]:
        return spellings_of((*self.arms, *self.miracles, *self.all_skills), _IN_A_LINE)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(self.chosen_skills) > CHOSEN_SKILLS:
            raise FieldError(
                tr("a fighter may choose at most three, besides the class's own (M2)"), ("skills",)
            )
        if len(self.listed_arms) < len(self.weapons):
            raise FieldError(tr("fists are there twice"), ("weapons",))
        for name in self.miracles:
            if _is_fists(name) or fold(name) in map(fold, self.arms):
                raise FieldError(tr("a weapon has that name already. Choose another"), ("miracles", name))
        if self.prepared and self.proper(self.prepared) not in self.miracles:
            hint = suggest(self.prepared, self.miracles) if self.miracles else tr("List it under miracles.")
            raise FieldError(
                tr("{typed} is no miracle on this sheet. {hint}", typed=quoted(self.prepared), hint=hint),
                ("prepared",),
            )
        if self.health > self.full_health:
            raise FieldError(
                tr("must be at least the health, which is {health}", health=self.health), ("max_health",)
            )
        return self


def _is_fists(name: str) -> bool:
    return _IN_ENGLISH.get(fold(name)) == FISTS


class HouseRules(engine.HouseRules):
    difficulty: Annotated[Amount, About(msg("What a test must beat (M1)."), ("сложность",))] = 40
    untrained_miracle: Annotated[
        Amount,
        About(msg("How much harder it is to prepare without the skill (M2)."), default=rulebook.UNTRAINED),
    ] = 30
    dodge_cost: Annotated[
        Literal["once", "each"], About(msg("One action for all dodges between turns, or one for each (M5)."))
    ] = "once"
    melee_bonus: Annotated[
        Literal["sum", "best"], About(msg("Both the strength and the agility bonus, or the larger (M6)."))
    ] = "sum"
    skill_damage: Annotated[
        Amount, About(msg("The damage that a weapon skill adds (M6)."), default=rulebook.SKILL_DAMAGE)
    ] = 3
    miracle_dice: Annotated[
        Dice, About(msg("The dice of a miracle's damage or healing (M7)."), default=rulebook.MIRACLE_DICE)
    ] = D6
    cover: Annotated[
        Amount, About(msg("How much harder a hidden fighter is to shoot (M8)."), default=rulebook.COVER)
    ] = 20
