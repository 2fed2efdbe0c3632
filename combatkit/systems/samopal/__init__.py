"""A d100 home-brew: three actions a turn, spent on blows, dodges, miracles and cover."""

from collections.abc import Mapping
from pathlib import Path

from combatkit.engine import Grant, System, Track, Verb
from combatkit.systems.samopal.rulebook import OUT, RULEBOOK
from combatkit.systems.samopal.rules.blows import ACTIONS, Table, Tracks
from combatkit.systems.samopal.rules.turn import DIFFICULTY, POINT_BLANK, Begin
from combatkit.systems.samopal.sheet import BUNDLED, STATS, HouseRules, Sheet
from combatkit.systems.samopal.tactics import Sensible
from combatkit.systems.samopal.teacher import SamopalTeacher
from combatkit.systems.samopal.ui.panel import TurnPanel
from combatkit.systems.samopal.ui.tables import Actions, Damage, Tests

_OWN_TURN = "That is an action, for a fighter's own turn."
_WHEN_HIT = "That answers a hit by an attack or an aimed miracle, if the target has an action to dodge with."
_HARDER = (Grant(DIFFICULTY, numbered=True),)


class Samopal(System):
    name = "samopal"
    title = "Three actions and a d100"
    credit = "Samopal (самопал), a game master's d100 home-brew (Russian)"
    summary = (
        "A turn is three actions. Anything that matters is d100 plus a stat, and 20 more with a skill, to "
        "beat 40. A dodge uses up an action, and a miracle takes two: one to prepare it, one to cast it."
    )
    tactics = "Attack with every action, using the first weapon on the sheet, or fists. Always dodge."
    sensible = Sensible()
    rulebook = RULEBOOK

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "Cleric: cleric\nGhoul: ghoul\n---\n"
        "# Play in the form below, or write lines here: Cleric prepare with Spear of Light [13]\n"
    )

    verbs = (
        Verb("attack", "M4", _OWN_TURN, "удар", target="needed", thing=True, grants=_HARDER),
        Verb("prepare", "M7", _OWN_TURN, "заготовка", thing=True, grants=_HARDER),
        Verb(
            "cast",
            "M7",
            _OWN_TURN,
            "каст",
            target="optional",
            thing=True,
            grants=(Grant(POINT_BLANK), *_HARDER),
        ),
        Verb("hide", "M8", _OWN_TURN, "укрытие", grants=_HARDER),
        Verb("move", "M3", _OWN_TURN, "отойти"),
        Verb("end", "M3", "A fighter can end only their own turn, while it has an action left."),
        Verb(
            "test",
            "M2",
            _OWN_TURN,
            "бросок",
            thing=True,
            grants=_HARDER,
            topics={spelling: stat for stat, original in STATS.items() for spelling in (stat, original)},
        ),
        Verb("dodge", "M5", _WHEN_HIT, "уворот", grants=_HARDER),
        Verb("take", "M5", _WHEN_HIT),
    )
    rolls = ("attack", "dodge", "prepare", "aim", "hide", "test", "damage", "heal")

    life = Track("health", "здоровье", most=lambda sheet: sheet.full_health)
    tracks = (
        Track("actions", "действия", most=ACTIONS),
        Track("prepared", "заготовка", quiet=True, choices=lambda sheet: sheet.miracles),
        Track("hidden", "укрытие", quiet=True),
    )

    tables = (Actions, Tests, Damage)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = TurnPanel
    teacher = SamopalTeacher

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks(prepared=sheet.proper(sheet.prepared or ""))

    def things(self, sheet: Sheet) -> Mapping[str, str]:
        return sheet.things

    def round(self, t: Table) -> None:
        # What the fallen were left holding would make equal positions look different.
        t.tracks = tuple(Tracks(0) if who in t.out else tracks for who, tracks in enumerate(t.tracks))
        t.then(*(Begin(who) for who in t.standing))

    def fell(self, t: Table, who: int, by: int | None) -> None:
        t.add(f"{t.names[who]} is out.", *(() if by is None else (OUT,)))

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        return {"max_health": t.sheets[who].full_health, "prepared": t.tracks[who].prepared or None}


SYSTEM = Samopal()
