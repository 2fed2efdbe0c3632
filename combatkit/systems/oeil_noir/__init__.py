"""L'Œil Noir: attack against parry on a d20, with charges, fumbles and brawls."""

from collections.abc import Mapping
from pathlib import Path

from combatkit.engine import Cite, System, Track, Verb, ranked
from combatkit.systems.oeil_noir import rulebook as statements
from combatkit.systems.oeil_noir.rules.conditions import TRACKS
from combatkit.systems.oeil_noir.rules.order import Initiative, end_charge
from combatkit.systems.oeil_noir.rules.state import Board, Table, Tracks, retire
from combatkit.systems.oeil_noir.rules.turns import MOVING, NextTurn
from combatkit.systems.oeil_noir.sheet import BUNDLED, HouseRules, Sheet
from combatkit.systems.oeil_noir.tactics import Sensible
from combatkit.systems.oeil_noir.teacher import OeilNoirTeacher
from combatkit.systems.oeil_noir.ui.panel import DuelPanel
from combatkit.systems.oeil_noir.ui.tables import Attacks, Brawl, Fumbles

_ON_A_TURN = "on their own turn, in order of courage"
_ON_A_BLOW = "answers an attack that has passed, and only if a defence is allowed"


class OeilNoir(System):
    name = "oeil_noir"
    title = "Attack and parry"
    credit = "L'Œil Noir, from excerpts of Le Livre des Règles II (French)"
    summary = (
        "The bolder fighter strikes first. Attack and parry are each a d20 at or under a value, and a blow "
        "that gets through does the weapon's dice, less protection. An attack can be made on the move or "
        "as a charge, a parry can be fumbled, and bare fists have rules of their own."
    )
    tactics = (
        "Get up if prone, and then fetch a lost weapon. Otherwise make a plain attack on the first enemy "
        "standing, or go on with a charge. Defend whenever that is allowed, with a parry if possible."
    )
    sensible = Sensible()
    rulebook = statements.RULEBOOK

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "Alric: duellist\nOrc: orc\n---\n"
        "# Play in the form below, or write lines here: Alric attack Orc [9]\n"
    )

    verbs = (
        Verb("attack", "O2", f"A fighter attacks {_ON_A_TURN}.", "attaque", target="needed", flags=MOVING),
        Verb("charge", "O4", f"A fighter charges {_ON_A_TURN}.", target="needed"),
        Verb("stop", "O4", "Only a charger can stop, between two attacks of the charge."),
        Verb("stand", "O6", f"Only a prone fighter stands up, {_ON_A_TURN}.", "se relever"),
        Verb("pickup", "O6", f"Only a fighter who has lost a weapon picks it up, {_ON_A_TURN}.", "ramasser"),
        Verb("parry", "O2", f"A parry {_ON_A_BLOW}.", "parade"),
        Verb("dodge", "O10", f"A dodge {_ON_A_BLOW}.", "esquive"),
        Verb("take", "O2", f"Taking a blow {_ON_A_BLOW}."),
    )
    rolls = ("initiative", "attack", "parry", "dodge", "damage", "bonus", "fumble", "square", "recover")
    any_order = ("initiative",)

    life = Track("life", "EV")
    tracks = TRACKS
    board = Board()

    tables = (Attacks, Fumbles, Brawl)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = DuelPanel
    teacher = OeilNoirTeacher

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks()

    def figures(self, sheet: Sheet) -> Mapping[str, int | str]:
        return {**super().figures(sheet), "dodge": sheet.dodge_value, "charge_attacks": sheet.charge_length}

    def out_at(self, rules: HouseRules) -> int:
        return rules.out_at

    def begin(self, t: Table) -> None:
        t.order = ()
        t.then(Initiative(ranked({who: sheet.courage for who, sheet in enumerate(t.sheets)})))

    def round(self, t: Table) -> None:
        t.then(NextTurn())

    def fell(self, t: Table, who: int, by: int | None) -> None:
        cites: tuple[Cite, ...] = () if by is None else ("O2", *t.rules.resting_on("out_at"))
        t.add(f"{t.names[who]} is out.", *cites)
        end_charge(t, who, f"{t.names[who]} is out", statements.CHARGE_BROKEN)
        retire(t, who)


SYSTEM = OeilNoir()
