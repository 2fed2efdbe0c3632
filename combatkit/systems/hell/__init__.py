"""Kill Death Business: every counter must be riskier than the blow that it answers."""

from collections.abc import Mapping
from pathlib import Path

from combatkit.engine import System, Track, Verb
from combatkit.systems.hell.rulebook import RULEBOOK
from combatkit.systems.hell.rules.steps import Initiative, Table, Tracks
from combatkit.systems.hell.sheet import BUNDLED, MOST_HELD, HouseRules, Sheet
from combatkit.systems.hell.tactics import Sensible
from combatkit.systems.hell.teacher import HellTeacher
from combatkit.systems.hell.ui.editor import LadderEditor
from combatkit.systems.hell.ui.panel import LadderPanel
from combatkit.systems.hell.ui.tables import Abilities, Ladder, Skills


class Hell(System):
    name = "hell"
    title = "The risk ladder"
    credit = "Kill Death Business, as the hell_hyogo wiki plays it (Japanese)"
    summary = (
        "One fighter attacks with a low-risk ability, and the other must counter with a riskier one. They "
        "take turns climbing, 2d6 a check, until one of them fails and takes the damage."
    )
    tactics = (
        "Charge while that is allowed and charge is below 3. Use the legal ability that is likeliest to "
        "pass if nobody blocks, further checks included, and the lower risk on a tie. Block every check of "
        "an enemy's, even where the block will be ignored."
    )
    sensible = Sensible()
    rulebook = RULEBOOK

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "A: example-a\nB: example-b\n---\n# Play in the form below, or write lines here: A initiative [8]\n"
    )

    verbs = (
        Verb("charge", "H3", "A fighter charges on their own turn, in the order of play.", "チャージ"),
        Verb(
            "attack",
            "H4",
            "A fighter attacks on their own turn, in the order of play.",
            "攻撃",
            target="needed",
            thing=True,
        ),
        Verb("counter", "H9", "A counter answers the opponent's successful check.", "反撃", thing=True),
        Verb(
            "block",
            "H6",
            "Only a fighter who has a block left can spend one, once a check and in the order of play, on "
            "the line after another fighter names an ability.",
            "ブロック",
            optional=True,
        ),
    )
    rolls = ("initiative", "check")
    any_order = ("initiative",)

    life = Track("life", "ライフ")
    tracks = (
        Track("charge", "チャージ", most=MOST_HELD),
        Track("block", "ブロック", most=MOST_HELD),
        Track("souls", "ソウル", tally=True, quiet=True),
    )
    scene = (Track("rating", "視聴率", unit="%"),)

    tables = (Ladder, Abilities, Skills)
    css = (Path(__file__).parent / "ui" / "style.css").read_text(encoding="utf-8")
    panel = LadderPanel
    sheet_panel = LadderEditor
    teacher = HellTeacher

    def start(self, sheet: Sheet) -> Tracks:
        return Tracks(sheet.charge, sheet.block)

    def things(self, sheet: Sheet) -> Mapping[str, str]:
        return {
            spelling: ability.title
            for ability in sheet.abilities
            for spelling in (ability.title, ability.entry.original)
            if spelling
        }

    def round(self, t: Table) -> None:
        t.order = ()
        t.then(Initiative((tuple(t.standing),)))

    def fell(self, t: Table, who: int, by: int | None) -> None:
        if by is None:
            super().fell(t, who, by)
        else:
            t.tally("souls", 1, by)
            t.add(f"{t.names[who]} is off to the Hell ER, and {t.names[by]} collects the soul.")

    def finish(self, t: Table) -> None:
        t.tracks = (Tracks(0, 0),) * len(t.names)

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        return {"charge": None, "block": None}


SYSTEM = Hell()
