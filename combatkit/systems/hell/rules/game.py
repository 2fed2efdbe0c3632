"""The game with nothing that draws, so that its live tables can play it."""

from collections.abc import Mapping

from combatkit.engine import System, Track, Verb
from combatkit.messages import msg
from combatkit.systems.hell import rulebook as statements
from combatkit.systems.hell.rulebook import RULEBOOK
from combatkit.systems.hell.rules.catalogue import CATALOGUE
from combatkit.systems.hell.rules.exchange import Table, Tracks
from combatkit.systems.hell.rules.grid import COLUMNS, SKILLS
from combatkit.systems.hell.rules.turns import Act, Initiative
from combatkit.systems.hell.sheet import BUNDLED, MOST_HELD, HouseRules, Sheet


class HellRules(System):
    name = "hell"
    title = msg("The risk ladder")
    credit = msg("Kill Death Business, as the hell_hyogo wiki plays it (Japanese)")
    summary = msg(
        "One fighter attacks with a low-risk ability, and the other must counter with a riskier one. "
        "They take turns climbing, 2d6 a check, until one of them fails and takes the damage."
    )
    tactics = msg(
        "Charge while that is allowed and charge is below 3. Use the legal ability that is likeliest "
        "to pass if nobody blocks, further checks included, and the lower risk on a tie. Block every "
        "check of an enemy's, even where the block will be ignored."
    )
    rulebook = RULEBOOK

    sheet = Sheet
    house_rules = HouseRules
    bundled = BUNDLED
    starter = (
        "A: example-a\nB: example-b\n---\n# Play in the form below, or write lines here: A initiative [8]\n"
    )

    verbs = (
        Verb("charge", "H3", msg("A fighter charges on their own turn, in the order of play."), "チャージ"),
        Verb(
            "attack",
            "H4",
            msg("A fighter attacks on their own turn, in the order of play."),
            "攻撃",
            target="needed",
            thing=True,
        ),
        Verb("counter", "H9", msg("A counter answers the opponent's successful check."), "反撃", thing=True),
        Verb(
            "block",
            "H6",
            msg(
                "Only a fighter who has a block left can spend one, once a check and in the order of "
                "play, on the line after another fighter names an ability."
            ),
            "ブロック",
            optional=True,
        ),
    )
    rolls = ("initiative", "check")
    any_order = ("initiative",)
    language = "ja"
    words = {  # noqa: RUF012
        "charge": ("チャージする", "溜める"),
        "attack": ("攻撃する",),
        "counter": ("反撃する",),
        "block": ("ブロックする",),
        "initiative": ("行動順", "行動順決定"),
        "check": ("判定", "攻撃判定"),
    }
    terms = (*(effect.name for effect in CATALOGUE), *SKILLS, *COLUMNS)

    life = Track("life", "ライフ")
    tracks = (
        Track("charge", "チャージ", most=MOST_HELD),
        Track("block", "ブロック", most=MOST_HELD),
        Track("souls", "ソウル", tally=True, lasting=True, quiet=True),
    )
    scene = (Track("rating", "視聴率", unit="%", lasting=True),)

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
            if t.logging:
                names = {"name": t.names[who], "victor": t.names[by]}
                t.add(msg("{name} is off to the Hell ER, and {victor} collects the soul.", **names))

    def entered(self, t: Table, who: int) -> None:
        t.add(
            msg("{name} has a turn from the next order of play on.", name=t.names[who]), statements.LATECOMERS
        )
        if Act(who) not in t.agenda:
            t.order = tuple(other for other in t.order if other != who)

    def finish(self, t: Table) -> None:
        t.tracks = (Tracks(0, 0),) * len(t.names)

    def carried(self, t: Table, who: int) -> Mapping[str, object]:
        return {"charge": None, "block": None}
