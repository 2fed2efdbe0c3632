"""The game with nothing that draws: its words, its tracks and its round."""

from collections.abc import Mapping

from combatkit.engine import Grant, System, Track, Verb
from combatkit.messages import msg
from combatkit.systems.samopal.rulebook import LATECOMERS, OUT, RULEBOOK
from combatkit.systems.samopal.rules.blows import ACTIONS, Table, Tracks
from combatkit.systems.samopal.rules.turn import DIFFICULTY, POINT_BLANK, Begin
from combatkit.systems.samopal.sheet import BUNDLED, STATS, HouseRules, Sheet

IN_COVER = "in cover"
"""How the track `hidden` is shown, since on any sheet that word means a secret."""

_OWN_TURN = msg("That is an action, for a fighter's own turn.")
_WHEN_HIT = msg(
    "That answers a hit by an attack or an aimed miracle, if the target has an action to dodge with."
)
_HARDER = (Grant(DIFFICULTY, numbered=True),)

_DECLINED = {
    "strength": ("силы", "силу"),
    "endurance": ("выносливости",),
    "agility": ("ловкости",),
    "intellect": ("интеллекта",),
    "charisma": ("харизмы", "харизму"),
}


class SamopalRules(System):
    name = "samopal"
    title = msg("Three actions and a d100")
    credit = msg("Samopal (самопал), a game master's d100 home-brew (Russian)")
    summary = msg(
        "A turn is three actions. Anything that matters is d100 plus a stat, and 20 more with a "
        "skill, to beat 40. A dodge uses up an action, and a miracle takes two: one to prepare it, "
        "one to cast it."
    )
    tactics = msg("Attack with every action, using the first weapon on the sheet, or fists. Always dodge.")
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
        Verb("prepare", "M7", _OWN_TURN, "заготовка", thing=True, grants=_HARDER, readies="cast"),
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
        Verb(
            "end",
            "M3",
            msg("A fighter can end only their own turn, while it has an action left."),
            "конец хода",
        ),
        Verb(
            "test",
            "M2",
            _OWN_TURN,
            "бросок",
            thing=True,
            grants=_HARDER,
            topics={spelling: stat for stat in STATS for spelling in (stat, STATS[stat], *_DECLINED[stat])},
        ),
        Verb("dodge", "M5", _WHEN_HIT, "уворот", grants=_HARDER),
        Verb("take", "M5", _WHEN_HIT, "принять удар"),
    )
    rolls = ("attack", "dodge", "prepare", "aim", "hide", "test", "damage", "heal")

    language = "ru"
    words: Mapping[str, tuple[str, ...]] = {
        "attack": ("атакует", "атака", "атаковать", "бьёт", "ударить", "стреляет"),
        "prepare": ("готовит", "заготавливает", "подготовка"),
        "cast": ("кастует", "использует", "применяет", "творит"),
        "hide": ("прячется", "спрятаться", "укрывается"),
        "move": ("отходит", "двигается", "движение"),
        "end": ("заканчивает ход", "завершает ход", "конец"),
        "test": ("проверка", "проверяет", "бросает"),
        "dodge": ("уклонение", "уклоняется", "уворачивается", "уклониться"),
        "take": ("принимает удар", "принимает", "терпит"),
        "aim": ("прицеливание", "целится"),
        "damage": ("урон",),
        "heal": ("лечение", "лечит"),
        DIFFICULTY: ("сложность",),
        POINT_BLANK: ("в упор",),
    }

    terms = (IN_COVER,)

    life = Track("health", "здоровье", most=lambda sheet: sheet.full_health)
    tracks = (
        Track("actions", "действия", most=ACTIONS),
        Track("prepared", "заготовка", quiet=True, choices=lambda sheet: sheet.miracles),
        Track("hidden", "укрытие", quiet=True, wording=lambda sheet: (IN_COVER, "укрытие")),
    )

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks(prepared=sheet.proper(sheet.prepared or ""))

    def things(self, sheet: Sheet) -> Mapping[str, str]:
        return sheet.things

    def round(self, t: Table) -> None:
        # What the fallen were left holding would make equal positions look different.
        if fallen := t.fallen:
            t.tracks = tuple(Tracks(0) if who in fallen else tracks for who, tracks in enumerate(t.tracks))
        t.then(*(Begin(who) for who in t.standing))

    def entered(self, t: Table, who: int) -> None:
        t.set(who, actions=ACTIONS, hidden=False, dodges_free=False)
        t.add(msg("The order of play stays as listed."), LATECOMERS)

    def fell(self, t: Table, who: int, by: int | None) -> None:
        t.set(who, prepared="")
        t.add(msg("{name} is out.", name=t.names[who]), *(() if by is None else (OUT,)))

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        return {"max_health": t.sheets[who].full_health, "prepared": t.tracks[who].prepared or None}
