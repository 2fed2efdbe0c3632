"""Kobushi: only the players roll a d20, to attack and to dodge, and anyone may go all out."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from combatkit.engine import Grant, Move, System, Track, Verb
from combatkit.errors import InputError
from combatkit.systems.kobushi.rulebook import OUT, RULEBOOK
from combatkit.systems.kobushi.rules.ranges import RANGES
from combatkit.systems.kobushi.rules.steps import ALL_OUT, Act, Morale, Table, Tracks, TurnEnd
from combatkit.systems.kobushi.sheet import BUNDLED, UNARMED, HouseRules, Sheet
from combatkit.systems.kobushi.tactics import Sensible
from combatkit.systems.kobushi.teacher import KobushiTeacher
from combatkit.systems.kobushi.ui.panel import FieldPanel
from combatkit.systems.kobushi.ui.range_table import Ranges
from combatkit.systems.kobushi.ui.tables import D20Tests, HeroDamage, MoraleOdds, Wounds
from combatkit.words import fold

_STEP_WHEN = "A fighter takes one step at most, on their own turn and before attacking."


class Kobushi(System):
    name = "kobushi"
    title = "Attack and dodge"
    credit = "Kobushi (Spanish)"
    summary = (
        "Only the heroes roll: a d20 to attack, and a d20 to dodge. Armour breaks to stop a blow, and anyone "
        "may go all out, for more damage at a price."
    )
    tactics = (
        "Attack the first enemy standing, with the first weapon. If that is melee and out of reach, approach "
        "first, and wait if it still is. Never go all out. Break armour on every hit while there is any."
    )
    sensible = Sensible()
    rulebook = RULEBOOK

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "Kizuka: gunslinger\nNinja: ninja\nBeltzur: demon\n---\n"
        "# Play in the form below, or write lines here: Kizuka attack Beltzur with pistol [13]\n"
    )

    verbs = (
        Verb(
            "attack",
            "K3",
            "A fighter attacks on their own turn, in header order.",
            "atacar",
            target="needed",
            thing=True,
            flags=(ALL_OUT,),
            grants=(Grant("advantage"), Grant("disadvantage")),
        ),
        Verb("approach", "K1", _STEP_WHEN, "acercarse", target="needed"),
        Verb("retreat", "K1", _STEP_WHEN, "alejarse", target="needed"),
        Verb("wait", "K1", "A fighter waits on their own turn, in header order.", "esperar"),
        Verb(
            "break",
            "K7",
            "Only a hero who has armour left can break a point, on the line after a failed dodge.",
            "romper",
            optional=True,
        ),
        Verb("morale", "K13", "The GM tests the morale of an adversary.", "valentía", gm=True),
    )
    rolls = ("attack", "dodge", "damage", "resistance", "morale")

    life = Track("health", "Salud", most=lambda sheet: sheet.most_health)
    tracks = (
        Track("armour", "Blindaje", ("armor",), most=lambda sheet: sheet.most_armour),
        Track("range", "rango", ("distancia",), words=RANGES, on_card=False),
    )
    scene = (Track("collateral"),)
    board = False

    tables = (Ranges, D20Tests, HeroDamage, Wounds, MoraleOdds)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = FieldPanel
    teacher = KobushiTeacher

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks(sheet.armour, RANGES.index(sheet.range))

    def side(self, sheet: Sheet) -> str:
        return sheet.side or ("adversaries" if sheet.adversary else "heroes")

    def things(self, sheet: Sheet) -> Mapping[str, str]:
        names = {name: name for name in sheet.arms}
        return names | {"sin armas": UNARMED} if UNARMED in names else names

    def figures(self, sheet: Sheet) -> Mapping[str, int | str]:
        own = {name: n for name, n in super().figures(sheet).items() if name not in sheet.foreign_fields}
        return own if sheet.adversary else own | {"damage": str(sheet.arms[sheet.usual_weapon].damage)}

    def check(self, names: Sequence[str], sheets: Sequence[Sheet], rules: HouseRules) -> None:
        if len({sheet.adversary for sheet in sheets}) < 2:
            missing = "a hero, with no adversary field" if sheets[0].adversary else "one with adversary: true"
            raise InputError(
                f"A fight needs two sides, heroes and adversaries (K3). Among the fighters, put {missing}."
            )
        first: dict[bool, tuple[str, str]] = {}
        for name, sheet in zip(names, sheets, strict=True):
            other, side = first.setdefault(sheet.adversary, (name, self.side(sheet)))
            if fold(side) != fold(self.side(sheet)):
                kind = "adversaries" if sheet.adversary else "heroes"
                raise InputError(
                    f"{other} and {name} are on different sides, but {kind} cannot fight each other (K3). "
                    "Give them the same side, or none."
                )

    def round(self, t: Table) -> None:
        ending = (TurnEnd(),) if t.rules.morale == "auto" and not t.board else ()
        # Those who are out keep their places, so that a round looks the same whenever they fell.
        t.then(*(step for who in range(len(t.names)) for step in (Act(who), *ending)))

    def gm_line(self, t: Table, who: int, move: Move) -> None:
        name, sheet = t.names[who], t.sheets[who]
        if not sheet.adversary:
            raise InputError(f"{name} is a hero, and only adversaries roll for morale (K13).")
        if sheet.courage is None:
            raise InputError(
                f"{name} has no courage to roll against (K13). Put one on the sheet, or write “{name} leave”."
            )
        t.notes.log("gm", f"The GM tests {name}'s morale.", "K13")
        # A roll that was due anyway is brought forward, not made twice.
        t.cancel(lambda step: step == Morale(who))
        t.then(Morale(who))

    def fell(self, t: Table, who: int, by: int | None) -> None:
        t.add(f"{t.names[who]} is out.", *(() if by is None else (OUT,)))

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        sheet = t.sheets[who]
        armour = {"armour": t.tracks[who].armour, "max_armour": sheet.most_armour}
        return {"max_health": sheet.most_health, **(armour if sheet.most_armour else {})}


SYSTEM = Kobushi()
