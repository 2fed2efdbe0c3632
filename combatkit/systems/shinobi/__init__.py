"""Road of Shinobi: d10 against d10, with techniques ranked from D to S and paid for in chakra."""

from collections.abc import Mapping
from pathlib import Path

from combatkit.engine import Move, System, Track, Verb
from combatkit.systems.shinobi.rulebook import RULEBOOK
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
from combatkit.systems.shinobi.tactics import Sensible
from combatkit.systems.shinobi.teacher import ShinobiTeacher
from combatkit.systems.shinobi.ui.blanks import Ranks
from combatkit.systems.shinobi.ui.panel import ClashPanel
from combatkit.systems.shinobi.ui.tables import Damage, Genjutsu, Pair

_OWN_POST = "on their own post, in header order, unless they are held or have joined a paired attack."
_NO_DEFENCE = "A held fighter has no defence (S11), and most genjutsu allow only a resist (S10)."

_POOLS = {"chakra": "чакра", "stamina": "запас сил"}


class Shinobi(System):
    name = "shinobi"
    title = "Rank against rank"
    credit = "Road of Shinobi, a Naruto forum game (Russian)"
    summary = (
        "The attacker rolls a d10, and the defender answers with a guard or a dodge. Techniques cost chakra "
        "and add the bonus of their rank, and the two ranks decide how much damage gets through."
    )
    tactics = (
        "Attack the first enemy with the highest-ranked technique that you can pay for, genjutsu aside, or "
        "else bare-handed. Dodge a simple attack and resist a genjutsu. Meet a technique with the lowest "
        "guard that would stop all of it; failing that dodge, or else take it. Never join or concentrate."
    )
    sensible = Sensible()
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
        Verb("attack", "S3", f"A fighter attacks {_OWN_POST}", "атака", target="needed", thing=True),
        Verb(
            "join",
            "S8",
            "One ally may join, on the line after a ninjutsu or taijutsu is declared. They must be free, "
            "still to post this round, and able to pay for a ninjutsu or taijutsu of their own.",
            "парная атака",
            thing=True,
            optional=True,
            own_dice=True,
        ),
        Verb("concentrate", "S9", f"A fighter concentrates {_OWN_POST}", "концентрация"),
        Verb(
            "guard",
            "S4",
            f"The target of an attack may guard, with a technique that they can pay for. {_NO_DEFENCE}",
            "защита",
            thing=True,
        ),
        Verb("dodge", "S4", f"The target of an attack may dodge it. {_NO_DEFENCE}", "уворот", thing=True),
        Verb("resist", "S10", "The target of a genjutsu resists as it is cast.", "сопротивление"),
        Verb("take", "S4", f"The target of an attack may choose to take it. {_NO_DEFENCE}", "без защиты"),
        Verb("warning", "S13", "", "предупреждение", gm=True),
    )
    rolls = ("attack", "guard", "dodge", "resist", "escape")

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

    tables = (Damage, Ranks, Pair, Genjutsu)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = ClashPanel
    teacher = ShinobiTeacher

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
        t.notes.log("gm", f"{t.names[who]} is warned: {count} of {MOST_WARNINGS}.", "S13")
        set_warnings(t, who, count)

    def fell(self, t: Table, who: int, by: int | None) -> None:
        t.set(who, **Tracks(t.tracks[who].chakra, t.tracks[who].warnings)._asdict())
        super().fell(t, who, by)

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        sheet = t.sheets[who]
        return {
            "chakra": t.tracks[who].chakra,
            "max_health": sheet.most_health,
            "max_chakra": sheet.most_chakra,
        }


SYSTEM = Shinobi()
