"""The sheet that heroes and adversaries share, and the house rules."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from combatkit import engine
from combatkit.dice import Formula, formula
from combatkit.engine import (
    About,
    Amount,
    Dice,
    FieldError,
    Flag,
    Named,
    Positive,
    Record,
    bundled_sheets,
    playable,
    yes_or_no,
)
from combatkit.messages import Message, Text, msg, msg_in, term, tr
from combatkit.systems.kobushi.rulebook import ARMOUR_DIE, DIFFICULTY, RESISTANCE
from combatkit.systems.kobushi.rules.ranges import BANDS
from combatkit.words import fold, listed, quoted

BUNDLED = bundled_sheets(Path(__file__).with_name("sheets.yaml"))
UNARMED = "unarmed"
CHARACTERISTICS = {"melee": "body", "ranged": "speed", "mind": "mind", "social": "interaction"}

_KIND_SPELLINGS = {
    "cuerpo a cuerpo": "melee",
    **dict.fromkeys(("a distancia", "distancia"), "ranged"),
    **dict.fromkeys(("magic", "psychic", "mente", "mágico", "mágica", "psíquico", "psíquica"), "mind"),
}

_LONGEST_KIND = max(len(spelling.split()) for spelling in _KIND_SPELLINGS)
_HEROES_ONLY = (*CHARACTERISTICS.values(), "armour_die", "weapons")
_ADVERSARIES_ONLY = ("damage", "kind", "courage", "leader")
_NOT_FOR_A_HERO = msg(
    "only an adversary has this (K3). To mark an adversary, put yes in an Adversary column, or "
    "adversary: true in a header; a side does not make one. A hero's damage and kind go with each weapon"
)
_NOT_FOR_AN_ADVERSARY = msg(
    "only a hero has this. An adversary rolls nothing, and has a fixed damage and a kind (K3)"
)

Kind: TypeAlias = Annotated[
    Literal["melee", "ranged", "mind", "social"],
    About(msg("The kind of attack, which picks the hero's characteristic."), ("tipo",), _KIND_SPELLINGS),
]
Difficulty: TypeAlias = Annotated[Positive, BeforeValidator(lambda typed: fold(str(typed)).removesuffix("+"))]


def weapon_name(weapon: str) -> Text:
    """The user's own names stay as they were typed."""
    return msg_in("term", "unarmed") if weapon == UNARMED else weapon


def _difficulty(text: Message, original: str) -> About:
    return About(text, (original,), default=DIFFICULTY)


def _playable(dice: Formula) -> Formula:
    playable(dice.exploding())
    return dice


class Weapon(Record):
    damage: Annotated[Dice, AfterValidator(_playable), About(msg("The dice of a hit."), ("daño",))]
    kind: Kind = "melee"

    @classmethod
    def expand(cls, data: object) -> object:
        """`2d6`, or `1d8 ranged`."""
        if not isinstance(data, str | int):
            return data
        words, kinds = str(data).split(), set(map(fold, (*CHARACTERISTICS, *_KIND_SPELLINGS)))
        for place in range(max(1, len(words) - _LONGEST_KIND), len(words)):
            if fold(kind := " ".join(words[place:])) in kinds:
                return {"damage": " ".join(words[:place]), "kind": kind}
        return {"damage": data}


BARE_HANDS = Weapon(damage=formula("1d3"))


class Sheet(engine.Sheet):
    own_synonyms: ClassVar = {
        "adversary": ("enemy", "foe", "NPC", "enemigo"),
        "armour_die": ("resistance die", "resistencia", "dado de armadura"),
        "interaction": ("social",),
        "leader": ("boss", "jefe"),
        "weapons": ("powers", "power", "poder"),
    }

    adversary: Annotated[Flag, About(msg("One of the GM's fighters, not a hero."), ("adversario", "PNJ"))] = (
        False
    )
    level: Annotated[Amount, About(msg("A higher one raises a hero's difficulties."), ("Nivel",))] = 1
    health: Annotated[Positive, About(msg("At 0 the fighter is out."), ("Salud",))]
    max_health: Annotated[Positive | None, About(msg("Health when unhurt, if that is more."))] = None
    armour: Annotated[
        Amount,
        About(msg("A hero's points to break; an adversary's comes off each hit."), ("Blindaje", "armor")),
    ] = 0
    max_armour: Annotated[
        Amount | None, About(msg("Armour when whole, if that is more."), ("max_armor",))
    ] = None
    range: Annotated[
        Literal["adjacent", "near", "far", "distant"],
        About(
            msg("The spot to start on."), ("rango", "distancia"), {band.original: band.name for band in BANDS}
        ),
    ] = "adjacent"
    point_blank: Annotated[
        Flag, About(msg("Shoots an adjacent target with no penalty."), ("a quemarropa",))
    ] = False

    body: Annotated[Difficulty, _difficulty(msg("A hero's difficulty in melee: 11 or 11+."), "Cuerpo")] = 11
    speed: Annotated[
        Difficulty, _difficulty(msg("A hero's difficulty in ranged attacks: 11 or 11+."), "Rapidez")
    ] = 11
    mind: Annotated[
        Difficulty, _difficulty(msg("A hero's difficulty in magic and psychic attacks: 11 or 11+."), "Mente")
    ] = 11
    interaction: Annotated[
        Difficulty, _difficulty(msg("A hero's difficulty in social attacks: 11 or 11+."), "Interacción")
    ] = 11
    armour_die: Annotated[
        Dice,
        AfterValidator(_playable),
        About(msg("A hero's resistance die."), ("Dado de Resistencia", "armor_die"), default=ARMOUR_DIE),
    ] = formula("1d6")
    weapons: Annotated[
        Named[Weapon], About(msg("A hero's weapons and powers, the usual one first."), ("armas", "Poderes"))
    ] = Field(default_factory=dict)

    damage: Annotated[Amount | None, About(msg("An adversary's fixed damage."), ("daño",))] = None
    kind: Kind = "melee"
    courage: Annotated[Amount | None, About(msg("An adversary flees on 2d6 above it."), ("Valentía",))] = None
    leader: Annotated[Flag, About(msg("An adversary whose fall shakes the rest."), ("líder",))] = False

    @classmethod
    def expand(cls, data: object) -> object:
        """A sheet may list its weapons and its powers apart."""
        if not isinstance(data, Mapping) or cls.fields_named(data).count("weapons") < 2:
            return data
        lists = [key for key in data if cls.field_named(key) == "weapons" and isinstance(data[key], Mapping)]
        merged = {name: weapon for key in lists for name, weapon in data[key].items()}
        if len(lists) < 2 or len(merged) < sum(len(data[key]) for key in lists):
            return data
        return {key: value for key, value in data.items() if key not in lists} | {"weapons": merged}

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        """All that a hero can attack with. A weapon called unarmed takes the place of the 1d3."""
        if self.adversary:
            return {}
        own_fists = UNARMED in map(fold, self.weapons)
        return self.weapons if own_fists else self.weapons | {UNARMED: BARE_HANDS}

    @cached_property
    def attack_kinds(self) -> tuple[tuple[str, str], ...]:
        """Each weapon with its kind. An adversary's one attack has no name."""
        return tuple((weapon, self.kind_of(weapon)) for weapon in self.arms or ("",))

    @property
    def usual_weapon(self) -> str:
        return next(iter(self.arms), "")

    @property
    def most_health(self) -> int:
        return self.max_health or self.health

    @property
    def most_armour(self) -> int:
        return self.max_armour or self.armour

    @property
    def foreign_fields(self) -> tuple[str, ...]:
        return _HEROES_ONLY if self.adversary else _ADVERSARIES_ONLY

    def kind_of(self, weapon: str) -> str:
        return self.kind if self.adversary else self.arms[weapon].kind

    @model_validator(mode="before")
    @classmethod
    def _role_first(cls, data: object) -> object:
        if isinstance(data, Mapping):
            typed = zip(cls.fields_named(data), data.values(), strict=True)
            _check_role({field: value for field, value in typed if value})
        return data

    @model_validator(mode="after")
    def _one_kind_of_fighter(self) -> Self:
        given = self.model_fields_set
        for name in self.foreign_fields:
            # A spreadsheet's column of yes and no says no for the other kind of fighter too.
            if name in given and getattr(self, name):
                raise FieldError(str(_NOT_FOR_AN_ADVERSARY if self.adversary else _NOT_FOR_A_HERO), (name,))
        if self.adversary and self.damage is None:
            raise FieldError(tr("must be given for an adversary, as a fixed figure (K5)"), ("damage",))
        for name in ("health", "armour"):
            most, now = getattr(self, f"max_{name}"), getattr(self, name)
            if most is not None and most < now:
                cause = tr(
                    "must be at least the {field} of {now}, not {most}", field=term(name), now=now, most=most
                )
                raise FieldError(cause, (f"max_{name}",))
        return self


def _check_role(typed: Mapping[str | None, object]) -> None:
    """Mistaking what heroes and adversaries have is told as that, before any value is found at fault."""
    try:
        adversary = yes_or_no(typed.get("adversary") or False)
    except ValueError as error:
        raise FieldError(str(error), ("adversary",)) from None
    weapons, damage, kind = (typed.get(field) for field in ("weapons", "damage", "kind"))
    if adversary:
        if weapons:
            cause = tr(
                "only a hero has these. An adversary takes no weapons, just a fixed damage such as 3 (K5)"
            )
            raise FieldError(cause, ("weapons",))
        return
    kinds = list(map(term, CHARACTERISTICS))
    if kind and fold(str(kind)) not in map(fold, (*kinds, *CHARACTERISTICS, *_KIND_SPELLINGS)):
        cause = tr(
            "{typed} is no kind of attack: {kinds}. To mark an adversary, put yes in an Adversary column, "
            "or adversary: true in a header",
            typed=quoted(kind),
            kinds=listed(kinds, "or"),
        )
        raise FieldError(cause, ("kind",))
    if damage and "d" in fold(str(damage)):
        weapon = next(iter(weapons)) if weapons and isinstance(weapons, Mapping) else "katana"
        cause = tr(
            "a hero's dice go with the weapon (K5). Leave this out, and write {cell} in the Weapons column, "
            "or {header} in a header. An adversary's damage is a fixed figure",
            cell=quoted(f"{weapon} ({damage})"),
            header=quoted(f"weapons: {{{weapon}: {damage}}}"),
        )
        raise FieldError(cause, ("damage",))
    if damage and fold(str(damage)) != "0":
        raise FieldError(str(_NOT_FOR_A_HERO), ("damage",))


class HouseRules(engine.HouseRules):
    recoil: Annotated[
        Literal["doubled", "listed"],
        About(msg("The figure that a dodged all-out attacker takes half of (K10).")),
    ] = "doubled"
    morale: Annotated[Literal["gm", "auto"], About(msg("Who calls for morale rolls (K13)."))] = "gm"
    resistance_target: Annotated[
        Positive, About(msg("What the resistance die must reach (K12)."), default=RESISTANCE)
    ] = 3
