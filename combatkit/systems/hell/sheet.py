"""A fighter's sheet, and the house rules."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from combatkit import engine
from combatkit.engine import About, Amount, FieldError, Name, Positive, Record, Several, bundled_sheets
from combatkit.systems.hell.rules.catalogue import CATALOGUE_NAMES, NO_EFFECT, Effect, catalogued
from combatkit.systems.hell.rules.grid import GAPS, skill_name
from combatkit.words import fold, nearest, quoted, suggest

MOST_HELD = 3
OPENING_RUNGS = (1, 2)
KILLER_RUNG = 7
RUNGS = range(1, KILLER_RUNG + 1)
BUNDLED = bundled_sheets(Path(__file__).with_name("sheets.yaml"))


def _effect_name(typed: object) -> str:
    if effect := catalogued(typed):
        return effect.name
    raise ValueError(f"{quoted(typed)} is not in the catalogue (H13). {suggest(str(typed), CATALOGUE_NAMES)}")


def _gap(typed: object) -> str:
    if (gap := fold(str(typed)).upper()) not in list(GAPS):
        raise ValueError(f"a gap is one letter from A to E, not {quoted(typed)}")
    return gap


SkillName = Annotated[str, BeforeValidator(skill_name)]
Held = Annotated[Amount, Field(le=MOST_HELD)]


class Ability(Record):
    name: Annotated[Name, About("A catalogue name brings its risk and effect.", ("名前",))]
    level: Annotated[Positive, About("The L of its effect.", ("レベル",))] = 1
    skill: Annotated[SkillName | None, About("The skill that a counter is measured from.", ("指定特技",))] = (
        None
    )
    risk: Annotated[Positive | None, Field(le=KILLER_RUNG), About("Its rung, 1 to 7.", ("リスク",))] = None
    effect: Annotated[
        Annotated[str, BeforeValidator(_effect_name)] | None,
        About("The catalogue ability whose effect it borrows.", ("効果",)),
    ] = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data

    @cached_property
    def entry(self) -> Effect:
        """Its own line in the catalogue, if it has one."""
        return catalogued(self.name) or NO_EFFECT

    @cached_property
    def does(self) -> Effect:
        return catalogued(self.effect or self.name) or NO_EFFECT

    @property
    def title(self) -> str:
        return self.entry.name or self.name

    @property
    def rung(self) -> int:
        return self.risk or self.entry.risk

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.rung:
            match = nearest(self.name, CATALOGUE_NAMES)
            hint = f" Did you mean {match}?" if match else ""
            raise FieldError(f"{quoted(self.name)} is not in the catalogue (H13), so it needs a risk.{hint}")
        if self.skill is None and self.rung < KILLER_RUNG:
            raise FieldError(f"{self.title} needs a skill, from which a counter is measured (H10)")
        return self


class Sheet(engine.Sheet):
    own_synonyms: ClassVar = {
        "gaps": ("gap",),
    }

    life: Annotated[Positive, About("Each failure costs 1.", ("ライフ",))] = 1
    abilities: Annotated[Several[Ability], About("At most one a rung.", ("アビリティ",))]
    skills: Annotated[
        Several[SkillName], About("Learned; by default, those its abilities name.", ("特技",))
    ] = ()
    gaps: Annotated[
        Several[Annotated[str, BeforeValidator(_gap)]], About("Filled gaps, of A to E.", ("ギャップ",))
    ] = ()
    charge: Annotated[Held, About("Charge at the start.", ("チャージ",))] = 0
    block: Annotated[Held, About("Block at the start.", ("ブロック",))] = 0

    @cached_property
    def ladder(self) -> dict[int, Ability]:
        return {ability.rung: ability for ability in sorted(self.abilities, key=lambda each: each.rung)}

    @cached_property
    def by_title(self) -> dict[str, Ability]:
        return {ability.title: ability for ability in self.ladder.values()}

    @cached_property
    def learned(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.skills or (each.skill for each in self.abilities if each.skill)))

    @model_validator(mode="after")
    def _one_a_rung(self) -> Self:
        for place, ability in enumerate(self.abilities):
            for earlier in self.abilities[:place]:
                if earlier.rung == ability.rung:
                    cause = (
                        f"{earlier.title} and {ability.title} both have risk {ability.rung}; a rung holds one"
                    )
                    raise FieldError(cause, ("abilities", place))
                if fold(earlier.title) == fold(ability.title):
                    raise FieldError(f"{ability.title} is there twice", ("abilities", place))
        if not self.ladder.keys() & OPENING_RUNGS:
            raise FieldError("one of them must have risk 1 or 2, to open with (H7)", ("abilities",))
        return self


class HouseRules(engine.HouseRules):
    fumble_on: Annotated[Literal["total", "dice"], About("What is held against the risk (H8).")] = "total"
    ladder: Annotated[Literal["printed", "raised"], About("The risk that a counter climbs from (H9).")] = (
        "printed"
    )
    triggers_on: Annotated[Literal["total", "dice"], About("What must reach an effect's N+ (H13).")] = "total"
