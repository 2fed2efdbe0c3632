"""A fighter's sheet, and the house rules."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from combatkit import engine
from combatkit.engine import (
    About,
    Amount,
    Dice,
    FieldError,
    Flag,
    Positive,
    Statement,
    bundled_sheets,
    synonyms_of,
)
from combatkit.messages import msg, term, tr
from combatkit.systems.oeil_noir import rulebook

BUNDLED = bundled_sheets(Path(__file__).with_name("sheets.yaml"))

Face = Annotated[Positive, Field(ge=2, le=21)]


class Sheet(engine.Sheet):
    # With the short forms of later French editions, and of the German ones.
    own_synonyms: ClassVar = {
        "courage": ("COU", "MU", "Mut"),
        "dexterity": ("GE", "Geschicklichkeit"),
        "strength": ("KK", "Körperkraft"),
        "life": ("LE", "LeP", "Lebensenergie"),
        "parry": ("PA",),
        "protection": ("RS", "Rüstungsschutz"),
        "damage": (*synonyms_of("weapons"), "impact", "impact points", "TP", "Trefferpunkte"),
        "spare": ("second weapon", "spare weapon", "seconde arme", "arme de rechange"),
    }

    courage: Annotated[Amount, About(msg("The highest acts first."), ("CO",))]
    dexterity: Annotated[
        Amount,
        About(
            msg("Tested to punch, to brawl and to recover."), ("AD", "Adresse"), default=rulebook.DEXTERITY
        ),
    ] = 10
    strength: Annotated[
        Amount,
        About(
            msg("Sets the wounds of a fist."), ("FO", "Force", "Force physique"), default=rulebook.STRENGTH
        ),
    ] = 10
    life: Annotated[Positive, About(msg("Wounds come off it."), ("EV", "Énergie vitale"))]

    max_life: Annotated[Positive | None, About(msg("Life when unhurt, if that is more."), ("EV max",))] = None
    endurance: Annotated[Amount | None, About(msg("Shown only; no rule here uses it."), ("EN",))] = None
    attack: Annotated[
        Amount, About(msg("Tested to hit with a weapon."), ("AT", "Attaque"), default=rulebook.ATTACK_VALUE)
    ] = 10
    parry: Annotated[
        Amount, About(msg("Tested to turn a blow aside."), ("PRD", "Parade"), default=rulebook.PARRY_VALUE)
    ] = 8
    damage: Annotated[
        Dice | None, About(msg("The weapon's impact points, such as 1d6+4."), ("PI", "Points d'impact"))
    ] = None
    spare: Annotated[Dice | None, About(msg("The PI of a second weapon, for when the first is lost."))] = None
    protection: Annotated[Amount, About(msg("Taken off the PI of each blow."), ("PR",))] = 0
    shield: Annotated[Flag, About(msg("Lets an unarmed fighter parry a weapon."), ("bouclier",))] = False
    dodge: Annotated[
        Amount | None,
        About(
            msg("Tested, unarmed, against a weapon; by default, parry."), ("Esquive",), default=rulebook.DODGE
        ),
    ] = None
    charge_attacks: Annotated[
        Positive | None,
        About(msg("The most attacks in a charge; by default, courage ÷ 3."), default=rulebook.CHARGE_LENGTH),
    ] = None

    @property
    def most_life(self) -> int:
        return self.max_life or self.life

    @property
    def dodge_value(self) -> int:
        return self.parry if self.dodge is None else self.dodge

    @property
    def charge_length(self) -> int:
        return self.charge_attacks or max(2, self.courage // 3)

    @property
    def dodge_rests_on(self) -> tuple[Statement, ...]:
        """A dodge that is left out follows the parry, and so rests on whatever that does."""
        return self.resting_on("dodge", "parry") if self.dodge is None else ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.spare is not None and self.damage is None:
            raise FieldError(tr("a spare is a second weapon, so give the first one's damage too"), ("spare",))
        if self.life > self.most_life:
            cause = tr(
                "must be at least the {field} of {now}, not {most}",
                field=term("life"),
                now=self.life,
                most=self.max_life,
            )
            raise FieldError(cause, ("max_life",))
        return self


class HouseRules(engine.HouseRules):
    out_at: Annotated[
        Amount, About(msg("A fighter with this much life, or less, is out (O2)."), default=rulebook.OUT)
    ] = 0
    quick_brawl: Annotated[
        Flag, About(msg("Attack rolls of 1 to 3 cut a brawl short (O8)."), ("combat accéléré",))
    ] = True
    fails_from: Annotated[
        Face, About(msg("The lowest d20 that always fails; 21 for none (O2)."), default=rulebook.TEST)
    ] = 20
    fumbles_from: Annotated[
        Face, About(msg("The lowest d20 that fumbles a parry; 21 for none (O6)."), default=rulebook.FUMBLE)
    ] = 20
    last_row: Annotated[
        Literal["again", "stumble", "fall", "daze", "drop", "throw"],
        About(msg("What 20 means on the fumble table (O6)."), default=rulebook.LAST_ROW),
    ] = "again"
