"""A fighter's sheet, and the techniques on it."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, model_validator

from combatkit import engine
from combatkit.engine import (
    About,
    Amount,
    FieldError,
    Flag,
    Name,
    Named,
    Positive,
    Record,
    Several,
    Term,
    Whole,
    bundled_sheets,
    field_key,
)
from combatkit.messages import Message, later, msg, term, tr
from combatkit.systems.shinobi import rulebook
from combatkit.systems.shinobi.rules.elements import Element
from combatkit.systems.shinobi.rules.ranks import CYRILLIC_RANKS, KINDS, RANKS, Kind, Rank
from combatkit.words import fold, nearest, quoted, suggest

BUNDLED = bundled_sheets(Path(__file__).with_name("sheets.yaml"))

_STAMINA = ("stamina", "запас сил")
_RANK_WORDS = {fold(rank) for rank in (*RANKS, *CYRILLIC_RANKS)}
_FLAGS = ("area", "evasive", "dodgeable")

_KIND_WORDS = {fold(kind) for kind in (*KINDS, *KINDS.values())}
_NAME_AND_LEVEL = re.compile(r"(.*\S)[ :]([+-]?[0-9]+)")


def _levels(typed: object) -> object:
    """`kunai 2, sword`, or a list of the same, stands for `{kunai: 2, sword: 0}`."""
    if isinstance(typed, str):
        typed = typed.split(",")
    if not isinstance(typed, list | tuple) or not all(isinstance(each, str) for each in typed):
        return typed
    levels: dict[str, object] = {}
    for entry in filter(None, (" ".join(each.split()) for each in typed)):
        found = _NAME_AND_LEVEL.fullmatch(entry)
        name, level = (found[1].rstrip(":"), found[2]) if found else (entry, 0)
        if name in levels:
            raise ValueError(tr("names {name} twice", name=quoted(name)))
        levels[name] = level
    return levels


Levels = Annotated[Named[Whole], BeforeValidator(_levels)]


class Technique(Record):
    name: Annotated[Name, About(msg("What follows “with” in a move."), ("название",))]
    rank: Annotated[Rank, About(msg("From D, the weakest, up to S."), ("ранг",), CYRILLIC_RANKS)]
    kind: Annotated[
        Kind,
        About(
            msg("A genjutsu holds its target, and does no harm."), ("вид",), {v: k for k, v in KINDS.items()}
        ),
    ] = "ninjutsu"
    element: Annotated[
        Element | None, About(msg("Such as fire, wind, lightning, earth or water."), ("стихия",))
    ] = None
    area: Annotated[Flag, About(msg("It cannot be dodged."), ("по площади", "массовая"))] = False
    evasive: Annotated[Flag, About(msg("It can be used to dodge, as a clone can."), ("уворот",))] = False
    dodgeable: Annotated[Flag, About(msg("A genjutsu that may be dodged."), ("можно увернуться",))] = False
    skills: Annotated[Several[Name], About(msg("Skills on the sheet; the best one helps."), ("навыки",))] = ()
    lasts: Annotated[
        Amount, About(msg("Further rounds in which it is free, once paid for."), ("держится",))
    ] = 0
    cost: Annotated[Amount | None, About(msg("In place of its rank's cost."), ("стоимость",))] = None
    damage: Annotated[Amount | None, About(msg("In place of its rank's full damage."), ("урон",))] = None

    @classmethod
    def expand(cls, data: object) -> object:
        """`Sand Wave A earth area`: a name, a rank, and then any of a kind, an element and the flags."""
        if not isinstance(data, str):
            return data
        words = data.split()
        place = max((n for n, word in enumerate(words) if n and fold(word) in _RANK_WORDS), default=0)
        if not place:
            raise FieldError(
                tr("{typed} needs a rank after its name, as in “Fireball B fire”", typed=quoted(data))
            )
        fields: dict[str, object] = {"name": " ".join(words[:place]), "rank": words[place]}
        rest = words[place + 1 :]
        while rest:
            # A flag's Russian name may be two words.
            size = 2 if cls.field_named(" ".join(rest[:2])) in _FLAGS else 1
            word, rest = " ".join(rest[:size]), rest[size:]
            named = cls.field_named(word)
            field = named if named in _FLAGS else "kind" if fold(word) in _KIND_WORDS else "element"
            if field in fields or (field == "element" and nearest(word, (*_FLAGS, *KINDS), cutoff=0.75)):
                parts = {
                    "word": quoted(word),
                    "typed": quoted(data),
                    "hint": suggest(word, map(term, (*_FLAGS, *KINDS))),
                }
                raise FieldError(tr("{word} is not understood in {typed}. {hint}", **parts))
            fields[field] = field in _FLAGS or word
        return fields

    @property
    def is_genjutsu(self) -> bool:
        return self.kind == "genjutsu"

    @model_validator(mode="after")
    def _harmless_genjutsu(self) -> Self:
        if self.is_genjutsu and self.damage:
            raise FieldError(tr("a genjutsu does no damage (S10), so leave this out"), ("damage",))
        return self


class Sheet(engine.Sheet):
    own_synonyms: ClassVar = {
        "chakra": ("チャクラ",),
        "taijutsu": ("тайджутсу", "体術"),
        "techniques": ("jutsu", "дзюцу", "忍術"),
    }

    health: Annotated[Positive, About(msg("Out at 0."), ("здоровье",), default=rulebook.HEALTH)] = 20
    chakra: Annotated[
        Amount, About(msg("Pays for techniques."), ("чакра", *_STAMINA), default=rulebook.CHAKRA)
    ] = 20
    intellect: Annotated[Whole, About(msg("Helps to resist and escape a genjutsu."), ("интеллект",))] = 0
    taijutsu: Annotated[Whole, About(msg("Helps an unarmed simple attack."), ("тайдзюцу",))] = 0
    weapons: Annotated[Levels, About(msg("Each with the fighter's skill in it."), ("оружие",))] = {}  # noqa: RUF012
    skills: Annotated[Levels, About(msg("Each with its bonus, for techniques to name."), ("навыки",))] = {}  # noqa: RUF012
    techniques: Annotated[Several[Technique], About(msg("Each with a name and a rank."), ("техники",))] = ()
    strike: Annotated[Amount | None, About(msg("The damage of a giant's simple attack."), ("удар",))] = None
    pool: Annotated[
        Literal["chakra", "stamina"],
        About(
            msg("What this fighter calls their chakra."), values={"чакра": "chakra", "запас сил": "stamina"}
        ),
    ] = "chakra"
    max_health: Annotated[Positive | None, About(msg("For one who starts wounded."))] = None
    max_chakra: Annotated[Amount | None, About(msg("For one who starts tired."), ("max_stamina",))] = None

    @classmethod
    def expand(cls, data: object) -> object:
        if isinstance(data, Mapping):
            keys = {field_key(key) for key, value in data.items() if value not in (None, "")}
            if keys & set(_STAMINA) and "pool" not in map(field_key, data):
                return {**data, "pool": "stamina"}
        return data

    @property
    def pool_name(self) -> Message:
        return later(term, self.pool)

    @property
    def most_health(self) -> int:
        return self.max_health or self.health

    @property
    def most_chakra(self) -> int:
        return self.max_chakra or self.chakra

    @cached_property
    def by_name(self) -> dict[str, Technique]:
        return {technique.name: technique for technique in self.techniques}

    def skill_bonus(self, technique: Technique) -> tuple[Term, ...]:
        """The best of the skills that the technique names, if any (S2)."""
        if not technique.skills:
            return ()
        named = {fold(skill) for skill in technique.skills}
        best = max((skill for skill in self.skills if fold(skill) in named), key=self.skills.__getitem__)
        return engine.terms((self.skills[best], best, "skill"))

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for field, most in (("health", self.max_health), ("chakra", self.max_chakra)):
            if most is not None and most < getattr(self, field):
                cause = tr("must be at least the {field}, {now}", field=term(field), now=getattr(self, field))
                raise FieldError(cause, (f"max_{field}",))
        taken, skills = set(map(fold, self.weapons)), set(map(fold, self.skills))
        for place, technique in enumerate(self.techniques):
            if fold(technique.name) in taken:
                cause = tr(
                    "{name} is already the name of a weapon or a technique", name=quoted(technique.name)
                )
                raise FieldError(cause, ("techniques", place))
            taken.add(fold(technique.name))
            for skill in technique.skills:
                if fold(skill) not in skills:
                    hint = suggest(skill, self.skills) if skills else tr("List it there, with its bonus.")
                    cause = tr(
                        "{skill} is not among the sheet's skills (S2). {hint}", skill=quoted(skill), hint=hint
                    )
                    raise FieldError(cause, ("techniques", place, "skills"))
        return self
