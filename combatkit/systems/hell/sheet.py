"""A fighter's sheet, and the house rules."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from combatkit import engine
from combatkit.engine import About, Amount, FieldError, Name, Positive, Record, Several, bundled_sheets
from combatkit.messages import Text, later, msg, msg_n, tr
from combatkit.systems.hell.rules.catalogue import CATALOGUE_NAMES, NO_EFFECT, Effect, catalogued, unbracketed
from combatkit.systems.hell.rules.grid import GAPS, skill_name
from combatkit.words import fold, listed, nearest, quoted, suggest

MOST_HELD = 3
MOST_TEXT = 2_000
OPENING_RUNGS = (1, 2)
KILLER_RUNG = 7
RUNGS = range(1, KILLER_RUNG + 1)
BUNDLED = bundled_sheets(Path(__file__).with_name("sheets.yaml"))

_BETWEEN_BRACKETS = re.compile(r"(?<=[》】])\s*(?=[《【])")


def _effect_name(typed: object) -> str:
    if effect := catalogued(typed):
        return effect.name
    raise ValueError(
        tr(
            "{name} is not in the catalogue (H13). {hint}",
            name=quoted(typed),
            hint=suggest(str(typed), CATALOGUE_NAMES),
        )
    )


def _gap(typed: object) -> str:
    if (gap := fold(str(typed)).upper()) not in list(GAPS):
        raise ValueError(tr("a gap is one letter from A to E, not {value}", value=quoted(typed)))
    return gap


def _skill(typed: object) -> str:
    """The game's books write a skill as 《学生》, or with its place on the grid as 《学生／職業6》."""
    return skill_name(unbracketed(typed).replace("／", "/").partition("/")[0])


def _parted(typed: object) -> object:
    """Skills in brackets stand side by side, with no comma: 《学生》《叫ぶ》."""
    if isinstance(typed, list):
        return [
            part
            for each in typed
            for part in (_BETWEEN_BRACKETS.split(each) if isinstance(each, str) else [each])
        ]
    return _BETWEEN_BRACKETS.sub(",", typed) if isinstance(typed, str) else typed


SkillName = Annotated[str, BeforeValidator(_skill)]
Held = Annotated[Amount, Field(le=MOST_HELD)]


class Ability(Record):
    name: Annotated[Name, About(msg("A catalogue name brings its risk and effect."), ("名前",))]
    level: Annotated[Positive, About(msg("The L of its effect."), ("レベル",))] = 1
    skill: Annotated[
        SkillName | None, About(msg("The skill that a counter is measured from."), ("指定特技",))
    ] = None
    risk: Annotated[Positive | None, Field(le=KILLER_RUNG), About(msg("Its rung, 1 to 7."), ("リスク",))] = (
        None
    )
    effect: Annotated[
        Annotated[str, BeforeValidator(_effect_name)] | None,
        About(msg("The catalogue ability whose effect it borrows."), ("効果",)),
    ] = None
    text: Annotated[
        str, Field(max_length=MOST_TEXT), About(msg("For the GM to read; no rule does."), ("説明",))
    ] = ""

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

    @cached_property
    def title(self) -> str:
        return self.entry.name or self.name

    @cached_property
    def rung(self) -> int:
        return self.risk or self.entry.risk

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.rung:
            match = nearest(self.name, CATALOGUE_NAMES)
            hint = tr("Did you mean {word}?", word=match) if match else ""
            cause = tr("{name} is not in the catalogue (H13), so it needs a risk.", name=quoted(self.name))
            raise FieldError(f"{cause} {hint}".strip())
        if self.skill is None and self.rung < KILLER_RUNG:
            raise FieldError(
                tr("{ability} needs a skill, from which a counter is measured (H10)", ability=self.title)
            )
        return self


class Sheet(engine.Sheet):
    own_synonyms: ClassVar = {
        "gaps": ("gap",),
    }

    life: Annotated[Positive, About(msg("Each failure costs 1."), ("ライフ",))] = 1
    max_life: Annotated[Positive | None, About(msg("Life when unhurt, if that is more."))] = None
    abilities: Annotated[Several[Ability], About(msg("At most one a rung."), ("アビリティ",))]
    skills: Annotated[
        Several[SkillName],
        BeforeValidator(_parted),
        About(msg("Learned; by default, those its abilities name."), ("特技",)),
    ] = ()
    gaps: Annotated[
        Several[Annotated[str, BeforeValidator(_gap)]], About(msg("Filled gaps, of A to E."), ("ギャップ",))
    ] = ()
    charge: Annotated[Held, About(msg("Charge at the start."), ("チャージ",))] = 0
    block: Annotated[Held, About(msg("Block at the start."), ("ブロック",))] = 0

    @property
    def most_life(self) -> int:
        return self.max_life or self.life

    @property
    def effectless(self) -> tuple[Text, ...]:
        if not (names := tuple(each.title for each in self.ladder.values() if each.does is NO_EFFECT)):
            return ()
        return (
            msg_n(
                "{abilities} is not in the catalogue (H13), and is played with no effect.",
                "{abilities} are not in the catalogue (H13), and are played with no effect.",
                len(names),
                abilities=later(listed, names),
            ),
        )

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
                    cause = tr(
                        "{first} and {second} both have risk {risk}; a rung holds one",
                        first=earlier.title,
                        second=ability.title,
                        risk=ability.rung,
                    )
                    raise FieldError(cause, ("abilities", place))
                if fold(earlier.title) == fold(ability.title):
                    raise FieldError(
                        tr("{ability} is there twice", ability=ability.title), ("abilities", place)
                    )
        if not self.ladder.keys() & OPENING_RUNGS:
            raise FieldError(tr("one of them must have risk 1 or 2, to open with (H7)"), ("abilities",))
        if self.life > self.most_life:
            raise FieldError(tr("must be at least the life, which is {life}", life=self.life), ("max_life",))
        return self


class HouseRules(engine.HouseRules):
    fumble_on: Annotated[Literal["total", "dice"], About(msg("What is held against the risk (H8)."))] = (
        "total"
    )
    ladder: Annotated[
        Literal["printed", "raised"], About(msg("The risk that a counter climbs from (H9)."))
    ] = "printed"
    triggers_on: Annotated[Literal["total", "dice"], About(msg("What must reach an effect's N+ (H13)."))] = (
        "total"
    )
