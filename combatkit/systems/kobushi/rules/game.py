"""The game with nothing that draws: its words, its tracks and its round."""

from collections.abc import Mapping, Sequence

from combatkit.engine import Grant, Move, System, Track, Verb, spellings_of
from combatkit.errors import InputError
from combatkit.messages import Keyword, msg, tr
from combatkit.systems.kobushi.rulebook import LATECOMERS, OUT, RULEBOOK, TURNCOATS
from combatkit.systems.kobushi.rules.ranges import RANGES
from combatkit.systems.kobushi.rules.steps import ALL_OUT, Act, Morale, Table, Tracks, TurnEnd
from combatkit.systems.kobushi.sheet import BUNDLED, UNARMED, HouseRules, Sheet
from combatkit.words import fold

_STEP_WHEN = msg("A fighter takes one step at most, on their own turn and before attacking.")

_HEROES, _ADVERSARIES = Keyword("heroes"), Keyword("adversaries")
_IN_SPANISH = {
    UNARMED: ("sin armas", "manos desnudas"),
    "pistol": ("pistola",),
    "exorcism": ("exorcismo",),
    "rebuke": ("reprimenda",),
}


class KobushiRules(System):
    name = "kobushi"
    title = msg("Attack and dodge")
    credit = msg("Kobushi (Spanish)")
    summary = msg(
        "Only the heroes roll: a d20 to attack, and a d20 to dodge. Armour breaks to stop a blow, "
        "and anyone may go all out, for more damage at a price."
    )
    tactics = msg(
        "Attack the first enemy standing, with the first weapon. If that is melee and out of reach, "
        "approach first, and wait if it still is. Never go all out. Break armour on every hit while "
        "there is any."
    )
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
            msg("A fighter attacks on their own turn, in header order."),
            "atacar",
            target="needed",
            thing=True,
            flags=(ALL_OUT,),
            grants=(Grant("advantage"), Grant("disadvantage")),
        ),
        Verb("approach", "K1", _STEP_WHEN, "acercarse", target="needed"),
        Verb("retreat", "K1", _STEP_WHEN, "alejarse", target="needed"),
        Verb("wait", "K1", msg("A fighter waits on their own turn, in header order."), "esperar"),
        Verb(
            "break",
            "K7",
            msg("Only a hero who has armour left can break a point, on the line after a failed dodge."),
            "romper",
            optional=True,
        ),
        Verb("morale", "K13", msg("The GM tests the morale of an adversary."), "valentía", gm=True),
    )
    rolls = ("attack", "dodge", "damage", "resistance", "morale")

    language = "es"
    terms = (_HEROES, _ADVERSARIES)
    words: Mapping[str, tuple[str, ...]] = {
        "attack": ("ataca a", "ataca", "ataque", "golpea", "golpear", "dispara", "disparar"),
        "approach": ("se acerca a", "se acerca", "acerca", "acercar", "avanza", "avanzar"),
        "retreat": ("se aleja de", "se aleja", "aleja", "alejar", "retrocede", "retroceder"),
        "wait": ("espera",),
        "break": ("rompe", "rompe blindaje", "romper blindaje"),
        "morale": ("moral",),
        "dodge": ("esquiva", "esquivar"),
        "damage": ("daño",),
        "resistance": ("resistencia",),
        ALL_OUT: ("con toda su fuerza", "dándolo todo", "a fondo"),
        "advantage": ("ventaja", "con ventaja"),
        "disadvantage": ("desventaja", "con desventaja"),
        "adjacent": ("adyacente",),
        "near": ("cercano", "cerca"),
        "far": ("lejano", "lejos"),
        "distant": ("distante",),
    }

    life = Track("health", "Salud", most=lambda sheet: sheet.most_health)
    tracks = (
        Track("armour", "Blindaje", ("armor",), most=lambda sheet: sheet.most_armour),
        Track("range", "rango", ("distancia", "spot"), words=RANGES, first=1, on_card=False),
    )
    scene = (Track("collateral", "daños alrededor"),)
    board = False

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks(sheet.armour, RANGES.index(sheet.range))

    def side(self, sheet: Sheet) -> str:
        return sheet.side or (_ADVERSARIES if sheet.adversary else _HEROES)

    def things(self, sheet: Sheet) -> Mapping[str, str]:
        return spellings_of(sheet.arms, _IN_SPANISH)

    def figures(self, sheet: Sheet) -> Mapping[str, int | str]:
        own = {name: n for name, n in super().figures(sheet).items() if name not in sheet.foreign_fields}
        return own if sheet.adversary else own | {"damage": str(sheet.arms[sheet.usual_weapon].damage)}

    def check(self, names: Sequence[str], sheets: Sequence[Sheet], rules: HouseRules) -> None:
        if all(sheet.adversary for sheet in sheets):
            raise InputError(
                tr(
                    "A fight needs two sides, heroes and adversaries (K3). Among the fighters, put a hero, "
                    "with no adversary field."
                )
            )
        if not any(sheet.adversary for sheet in sheets):
            raise InputError(
                tr(
                    "A fight needs two sides, heroes and adversaries (K3). Among the fighters, put one with "
                    "adversary: true."
                )
            )
        first: dict[bool, tuple[str, str]] = {}
        for name, sheet in zip(names, sheets, strict=True):
            other, side = first.setdefault(sheet.adversary, (name, self.side(sheet)))
            if fold(side) != fold(self.side(sheet)):
                raise InputError(_split_side(other, name, sheet.adversary))

    def round(self, t: Table) -> None:
        ending = (TurnEnd(),) if t.rules.morale == "auto" and not t.board else ()
        # Those who are out keep their places, so that a round looks the same whenever they fell.
        t.then(*(step for who in range(len(t.names)) for step in (Act(who), *ending)))

    def gm_line(self, t: Table, who: int, move: Move) -> None:
        name, sheet = t.names[who], t.sheets[who]
        if not sheet.adversary:
            raise InputError(tr("{name} is a hero, and only adversaries roll for morale (K13).", name=name))
        if sheet.courage is None:
            raise InputError(
                tr(
                    "{name} has no courage to roll against (K13). Put one on the sheet, or write "
                    "“{name} leave”.",
                    name=name,
                )
            )
        t.notes.log("gm", msg("The GM tests {name}'s morale.", name=name), "K13")
        # A roll that was due anyway is brought forward, not made twice.
        t.cancel(lambda step: step == Morale(who))
        t.then(Morale(who))

    def fell(self, t: Table, who: int, by: int | None) -> None:
        t.add(msg("{name} is out.", name=t.names[who]), *(() if by is None else (OUT,)))

    def entered(self, t: Table, who: int) -> None:
        t.add(msg("The order of play stays as listed."), LATECOMERS)

    def changed_side(self, t: Table, who: int) -> None:
        t.add(msg("The way of fighting stays the same."), TURNCOATS)

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        sheet = t.sheets[who]
        armour = {"armour": t.tracks[who].armour, "max_armour": sheet.most_armour}
        return {"max_health": sheet.most_health, **(armour if sheet.most_armour else {})}


def _split_side(one: str, other: str, adversaries: bool) -> str:
    if adversaries:
        return tr(
            "{one} and {other} are on different sides, but adversaries cannot fight each other (K3). "
            "Give them the same side, or none.",
            one=one,
            other=other,
        )
    return tr(
        "{one} and {other} are on different sides, but heroes cannot fight each other (K3). "
        "Give them the same side, or none.",
        one=one,
        other=other,
    )
