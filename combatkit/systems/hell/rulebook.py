"""The rules in words. Statements with a name are the ones that the log cites."""

from combatkit.engine import Rule, Rulebook, ruling, written
from combatkit.messages import msg
from combatkit.systems.hell.rules.catalogue import CATALOGUE_NAMES

TIES = ruling(
    msg(
        "Fighters who tie throw again among themselves, in the order listed. The highest tie is "
        "settled completely before a lower one."
    )
)
LATECOMERS = ruling(msg("Whoever enters in the middle of a round waits for the next order of play."))
FULL_CHARGE = ruling(msg("A fighter who already has 3 may still charge, to no gain."))
SURE_CRITICAL = ruling(
    msg("A critical succeeds against any target and any risk, as it does in the published game.")
)
NO_ANSWER = ruling(msg("A fighter who has nothing on either rung takes the damage, with no roll."))
KILLER_DAMAGE = ruling(
    msg("The opponent takes the damage. A killer trick that is also a critical earns +20 in all.")
)
SPENT_BLOCK = ruling(msg("A block that an ability ignores is spent all the same."))
FURTHER_CHECKS = ruling(
    msg(
        "Chain Slash tries again only after a plain failure. It does so by itself, with the same "
        "target, modifiers and raised risk, and nobody may block anew."
    )
)

RULEBOOK = Rulebook(
    Rule(
        "H1",
        msg("The round"),
        (
            written(
                msg(
                    "A round has four parts: roll for the order of play, choose in that order, play "
                    "out the one attack, and see whether the fight is over."
                )
            ),
        ),
        original="ラウンド",
        terms=("turn", "sequence"),
    ),
    Rule(
        "H2",
        msg("Initiative"),
        (written(msg("Each round, everyone standing throws 2d6. The highest goes first.")), TIES, LATECOMERS),
        original="行動順",
        terms=("order", "tie", "行動順決定"),
    ),
    Rule(
        "H3",
        msg("Charging"),
        (
            written(
                msg(
                    "You may spend your turn to gain 1 charge, up to 3. Whoever is last in the order "
                    "may not, and so has to attack."
                )
            ),
            FULL_CHARGE,
        ),
        original="チャージ",
        terms=("charge",),
    ),
    Rule(
        "H4",
        msg("Attacking"),
        (
            written(
                msg(
                    "Or you name one enemy and attack. All who come after you in the order lose "
                    "their turn on the spot, and each gains 1 block, up to 3, whether or not they "
                    "are your target."
                )
            ),
        ),
        original="攻撃",
        terms=("attack",),
    ),
    Rule(
        "H5",
        msg("Charge always counts"),
        (
            written(
                msg("Your charge is added to each check that you make, counters too. It is never used up.")
            ),
        ),
        terms=("bonus", "modifier", "修正"),
        tables=("ladder",),
    ),
    Rule(
        "H6",
        msg("Blocking"),
        (
            written(
                msg(
                    "Between the naming of an ability and its dice, any other standing fighter may "
                    "spend 1 block, even one who has acted. Each block adds 1 to the ability's risk "
                    "for that check. Nobody blocks one check twice."
                )
            ),
            ruling(msg("Fighters are asked in the order of play.")),
        ),
        original="ブロック",
        terms=("block", "pass"),
        tables=("ladder",),
    ),
    Rule(
        "H7",
        msg("The opening"),
        (written(msg("An attack opens with an ability of risk 1 or 2, and its target is 5.")),),
        original="目標値",
        terms=("first check", "target"),
        tables=("ladder",),
    ),
    Rule(
        "H8",
        msg("The check"),
        (
            written(
                msg(
                    "The total is 2d6, plus charge, plus what abilities add. The raised risk is the "
                    "printed risk, plus blocks, plus what abilities add."
                )
            ),
            written(msg("Dice that show 12 are a critical: a success, and +10 to the rating.")),
            SURE_CRITICAL,
            written(
                msg(
                    "Otherwise, a total no higher than the raised risk is a fumble, even when it "
                    "meets the target. A fumble is a failure, and −20 to the rating."
                ),
                switch="fumble_on",
                replace=msg(
                    "With fumble_on set to dice under rules, it is the bare dice that fumble, on 2 "
                    "or at the raised risk or less, as BCDice judges the published game."
                ),
            ),
            written(msg("Any other total succeeds if it meets the target, and fails if it does not.")),
            written(msg("The rating is the show's audience share, counted here in points gained or lost.")),
        ),
        original="攻撃判定",
        terms=(
            "fumble",
            "ファンブル",
            "critical",
            "クリティカル",
            "risk",
            "リスク",
            "rating",
            "視聴率",
            "判定",
        ),
        tables=("ladder",),
    ),
    Rule(
        "H9",
        msg("Countering"),
        (
            written(
                msg(
                    "A success must be countered, with an ability 1 or 2 higher in risk. The two "
                    "fighters climb the ladder in this way until one of them takes damage."
                )
            ),
            ruling(
                msg("The climb goes by printed risk."),
                switch="ladder",
                replace=msg(
                    "With ladder set to raised under rules, it goes by raised risk, to which an "
                    "ignored block adds nothing."
                ),
            ),
            NO_ANSWER,
        ),
        original="反撃",
        terms=("counter", "ladder", "rung"),
        tables=("ladder",),
    ),
    Rule(
        "H10",
        msg("The target of a counter"),
        (
            written(
                msg(
                    "Start from the skill named by the ability that you are countering, and count "
                    "the squares to the nearest skill that you have learned. Your target is 5 plus "
                    "that distance."
                )
            ),
            written(
                msg(
                    "You count up, down or sideways, and the gap between two columns is a square "
                    "too. So a row costs 1 and a column 2. The bottom row does not join the top."
                )
            ),
            ruling(msg("Nor does the last column join the first, and a target has no upper limit.")),
            ruling(msg("A gap that your sheet has filled is not counted.")),
            ruling(
                msg("Unless your sheet lists others, your learned skills are those that your abilities name.")
            ),
        ),
        original="指定特技",
        terms=("skill", "特技", "grid", "distance", "距離", "gap", "ギャップ", "代用判定"),
        tables=("skills",),
    ),
    Rule(
        "H11",
        msg("The killer trick"),
        (
            written(
                msg(
                    "Nobody can counter a success with an ability of printed risk 7. It adds 10 to "
                    "the rating."
                )
            ),
            KILLER_DAMAGE,
        ),
        original="キラートリック",
        terms=("risk 7",),
    ),
    Rule(
        "H12",
        msg("Damage"),
        (
            written(msg("Whoever fails a check takes damage, and the round ends.")),
            ruling(msg("Damage is 1 life.")),
            written(
                msg(
                    "With no life left a fighter dies, is sent to the Hell ER, and lets go of a soul "
                    "for a survivor to collect."
                )
            ),
            ruling(
                msg(
                    "The soul goes to the other fighter of the exchange. One whom the GM removes "
                    "gives up none."
                ),
                replace=msg("The GM removes a fighter with leave or set."),
            ),
            written(msg("When the fight ends, everyone's charge and block go back to 0.")),
        ),
        original="ダメージ",
        terms=("life", "ライフ", "soul", "ソウル", "death", "ヘルER"),
    ),
    Rule(
        "H13",
        msg("Abilities"),
        (
            written(
                msg(
                    "Each ability has a risk, a level L and an effect. No effect takes charge or "
                    "block below 0 or above 3."
                )
            ),
            ruling(
                msg("An effect marked “on N+” needs a success with a total of N or more."),
                switch="triggers_on",
                replace=msg("With triggers_on set to dice under rules, the bare dice must reach N."),
            ),
            ruling(
                msg(
                    "A diagonal step of Flying Kick saves 1, and needs a square still to go in each "
                    "direction."
                )
            ),
            SPENT_BLOCK,
            FURTHER_CHECKS,
        ),
        original="アビリティ",
        terms=("ability", "level", "レベル", "effect", "効果", *CATALOGUE_NAMES),
        tables=("abilities",),
    ),
)
