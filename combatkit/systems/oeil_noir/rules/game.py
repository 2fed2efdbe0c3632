"""The game with nothing that draws: its words, its tracks and its round."""

from collections.abc import Mapping

from combatkit.engine import Cite, System, Track, Verb, ranked
from combatkit.messages import msg
from combatkit.systems.oeil_noir import rulebook as statements
from combatkit.systems.oeil_noir.rules.conditions import TRACKS
from combatkit.systems.oeil_noir.rules.courage import CourageTies, end_charge, take_place
from combatkit.systems.oeil_noir.rules.state import Board, Table, Tracks, charge_of, restore, retire
from combatkit.systems.oeil_noir.rules.turns import MOVING, NextTurn
from combatkit.systems.oeil_noir.sheet import BUNDLED, HouseRules, Sheet


class OeilNoirRules(System):
    name = "oeil_noir"
    title = msg("Attack and parry")
    credit = msg("L'Œil Noir, from excerpts of Le Livre des Règles II (French)")
    summary = msg(
        "The bolder fighter strikes first. Attack and parry are each a d20 at or under a value, and "
        "a blow that gets through does the weapon's dice, less protection. An attack can be made on "
        "the move or as a charge, a parry can be fumbled, and bare fists have rules of their own."
    )
    tactics = msg(
        "Get up if prone, and then fetch a lost weapon. Otherwise make a plain attack on the first "
        "enemy standing, or go on with a charge. Defend whenever that is allowed, with a parry if "
        "possible."
    )
    rulebook = statements.RULEBOOK

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "Alric: duellist\nOrc: orc\n---\n"
        "# Play in the form below, or write lines here: Alric attack Orc [9]\n"
    )

    verbs = (
        Verb(
            "attack",
            "O2",
            msg("A fighter attacks on their own turn, in order of courage."),
            "attaque",
            target="needed",
            flags=MOVING,
        ),
        Verb(
            "charge", "O4", msg("A fighter charges on their own turn, in order of courage."), target="needed"
        ),
        Verb("stop", "O4", msg("Only a charger can stop, between two attacks of the charge."), "arrêter"),
        Verb(
            "stand",
            "O6",
            msg("Only a prone fighter stands up, on their own turn, in order of courage."),
            "se relever",
        ),
        Verb(
            "pickup",
            "O6",
            msg("Only a fighter who has lost a weapon picks it up, on their own turn, in order of courage."),
            "ramasser",
        ),
        Verb(
            "parry",
            "O2",
            msg("A parry answers an attack that has passed, and only if a defence is allowed."),
            "parade",
        ),
        Verb(
            "dodge",
            "O10",
            msg("A dodge answers an attack that has passed, and only if a defence is allowed."),
            "esquive",
        ),
        Verb(
            "take",
            "O2",
            msg("Taking a blow answers an attack that has passed, and only if a defence is allowed."),
            "encaisser",
        ),
    )
    rolls = ("initiative", "attack", "parry", "dodge", "damage", "bonus", "fumble", "square", "recover")
    any_order = ("initiative",)

    language = "fr"
    words: Mapping[str, tuple[str, ...]] = {
        "attack": ("attaque", "attaquer", "frappe", "frapper"),
        "charge": ("charge", "charger"),
        "stop": ("arrête", "s'arrête", "s'arrêter"),
        "stand": ("se relève",),
        "pickup": ("ramasse", "ramasse son arme"),
        "parry": ("pare", "parer"),
        "dodge": ("esquiver",),
        "take": ("encaisse", "subit"),
        "moving": ("en mouvement", "mouvement"),
        "initiative": ("initiative",),
        "damage": ("dégâts", "impact", "PI", "points d'impact"),
        "bonus": ("bonus",),
        "fumble": ("maladresse",),
        "square": ("case",),
        "recover": ("orientation", "récupère", "récupérer"),
    }

    life = Track("life", "EV", ("énergie vitale",))
    tracks = TRACKS
    board = Board()

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks()

    def figures(self, sheet: Sheet) -> Mapping[str, int | str]:
        return {**super().figures(sheet), "dodge": sheet.dodge_value, "charge_attacks": sheet.charge_length}

    def out_at(self, rules: HouseRules) -> int:
        return rules.out_at

    def begin(self, t: Table) -> None:
        t.order = ()
        t.then(CourageTies(ranked({who: sheet.courage for who, sheet in enumerate(t.sheets)})))

    def round(self, t: Table) -> None:
        t.then(NextTurn())

    def fell(self, t: Table, who: int, by: int | None) -> None:
        cites: tuple[Cite, ...] = () if by is None else ("O2", *t.rules.resting_on("out_at"))
        t.add(msg("{name} is out.", name=t.names[who]), *cites)
        end_charge(t, who, msg("{name} is out", name=t.names[who]), statements.CHARGE_BROKEN)
        retire(t, who)

    def entered(self, t: Table, who: int) -> None:
        restore(t, who)
        take_place(t, who)

    def changed_side(self, t: Table, who: int) -> None:
        if (charge := charge_of(t, who)) and t.sides[charge.who] == t.sides[charge.target]:
            end_charge(t, who, msg("the two are now allies"), statements.CHARGE_BROKEN)
