"""The game with nothing that draws: its words, its tracks and its round."""

from collections.abc import Mapping

from combatkit.engine import Move, System, Track, Verb
from combatkit.messages import msg
from combatkit.systems.shinobi.rulebook import LATECOMERS, RULEBOOK
from combatkit.systems.shinobi.rules.posts import Post
from combatkit.systems.shinobi.rules.ranks import RANKS, HouseRules
from combatkit.systems.shinobi.rules.state import (
    MOST_WARNINGS,
    Table,
    Tracks,
    age_techniques,
    set_held,
    set_warnings,
)
from combatkit.systems.shinobi.sheet import BUNDLED, Sheet

_POOLS = {"chakra": "чакра", "stamina": "запас сил"}


class ShinobiRules(System):
    name = "shinobi"
    title = msg("Rank against rank")
    credit = msg("Road of Shinobi, a Naruto forum game (Russian)")
    summary = msg(
        "The attacker rolls a d10, and the defender answers with a guard or a dodge. Techniques cost "
        "chakra and add the bonus of their rank, and the two ranks decide how much damage gets "
        "through."
    )
    tactics = msg(
        "Attack the first enemy with the highest-ranked technique that you can pay for, genjutsu "
        "aside, or else bare-handed. Dodge a simple attack and resist a genjutsu. Meet a technique "
        "with the lowest guard that would stop all of it; failing that dodge, or else take it. Never "
        "join or concentrate."
    )
    rulebook = RULEBOOK
    set_rule = "S14"

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "Akane: fire-adept\nMizuo: water-warden\n---\n"
        "# Play in the form below, or write lines here: Akane attack Mizuo with Flame Lance [6]\n"
    )

    verbs = (
        Verb(
            "attack",
            "S3",
            msg(
                "A fighter attacks on their own post, in header order, unless they are held or have joined "
                "a paired attack."
            ),
            "атака",
            target="needed",
            thing=True,
        ),
        Verb(
            "join",
            "S8",
            msg(
                "One ally may join, on the line after a ninjutsu or taijutsu is declared. They must be free, "
                "still to post this round, and able to pay for a ninjutsu or taijutsu of their own."
            ),
            "парная атака",
            thing=True,
            optional=True,
            own_dice=True,
        ),
        Verb(
            "concentrate",
            "S9",
            msg(
                "A fighter concentrates on their own post, in header order, unless they are held or have "
                "joined a paired attack."
            ),
            "концентрация",
        ),
        Verb(
            "guard",
            "S4",
            msg(
                "The target of an attack may guard, with a technique that they can pay for. A held fighter "
                "has no defence (S11), and most genjutsu allow only a resist (S10)."
            ),
            "защита",
            thing=True,
        ),
        Verb(
            "dodge",
            "S4",
            msg(
                "The target of an attack may dodge it. A held fighter has no defence (S11), and most "
                "genjutsu allow only a resist (S10)."
            ),
            "уворот",
            thing=True,
        ),
        Verb("resist", "S10", msg("The target of a genjutsu resists as it is cast."), "сопротивление"),
        Verb(
            "take",
            "S4",
            msg(
                "The target of an attack may choose to take it. A held fighter has no defence (S11), and "
                "most genjutsu allow only a resist (S10)."
            ),
            "без защиты",
        ),
        Verb("warning", "S13", "", "предупреждение", gm=True),
    )
    rolls = ("attack", "guard", "dodge", "resist", "escape")

    language = "ru"
    words: Mapping[str, tuple[str, ...]] = {
        "attack": ("атакует", "атаковать", "бьёт", "нападает"),
        "join": ("присоединяется", "присоединиться", "поддерживает"),
        "concentrate": ("концентрируется", "копит чакру", "накопление чакры"),
        "guard": ("защищается", "защититься", "блокирует", "блок"),
        "dodge": ("уворачивается", "увернуться", "уклоняется", "уклонение"),
        "resist": ("сопротивляется",),
        "take": ("принимает удар", "принимает", "не защищается"),
        "warning": ("получает предупреждение",),
        "escape": ("выход", "выход из гендзюцу", "вырывается", "освобождение"),
    }

    life = Track("health", "здоровье", most=lambda sheet: sheet.most_health)
    tracks = (
        Track(
            "chakra",
            "чакра",
            ("stamina", "запас сил"),
            most=lambda sheet: sheet.most_chakra,
            wording=lambda sheet: (sheet.pool, _POOLS[sheet.pool]),
        ),
        Track("warnings", "предупреждения", most=MOST_WARNINGS, quiet=True, write=set_warnings),
        Track("held", "в гендзюцу", most=RANKS["S"].posts, quiet=True, write=set_held),
    )

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks(sheet.chakra)

    def things(self, sheet: Sheet) -> Mapping[str, str]:
        return {name: name for name in (*sheet.weapons, *sheet.by_name)}

    def round(self, t: Table) -> None:
        for who in t.standing:
            age_techniques(t, who)
            t.then(Post(who))

    def gm_line(self, t: Table, who: int, move: Move) -> None:
        count = t.tracks[who].warnings + 1
        t.notes.log(
            "gm",
            msg(
                "{name} is warned: {count} of {most}.",
                name=t.names[who],
                count=count,
                most=MOST_WARNINGS,
            ),
            "S13",
        )
        set_warnings(t, who, count)

    def fell(self, t: Table, who: int, by: int | None) -> None:
        t.set(who, **Tracks(t.tracks[who].chakra, t.tracks[who].warnings)._asdict())
        super().fell(t, who, by)

    def entered(self, t: Table, who: int) -> None:
        t.set(who, warnings=min(t.tracks[who].warnings, MOST_WARNINGS - 1))
        t.add(msg("The order of play stays as listed."), LATECOMERS)

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        sheet = t.sheets[who]
        return {
            "chakra": t.tracks[who].chakra,
            "max_health": sheet.most_health,
            "max_chakra": sheet.most_chakra,
        }
