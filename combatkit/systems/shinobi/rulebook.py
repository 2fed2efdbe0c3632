"""The rules in words. Statements with a name are the ones that the log cites."""

from combatkit.engine import Rule, Rulebook, ruling, stand_in, written
from combatkit.messages import msg

DIE_LIMIT = ruling(
    msg("The limit binds the die alone, so bonuses can carry a total past 10."),
    switch="clamp",
    replace=msg("With clamp: total under rules, it binds the total in place of the die."),
)

LATECOMERS = ruling(
    msg(
        "Someone who arrives or comes back during a round first posts in the next one, at their place in the "
        "order listed. One who had lost by warnings comes back with two."
    )
)
NO_EVADING_AREA = ruling(
    msg(
        "An evasive technique is no use against an area technique either. In all else, an area "
        "technique is like any other."
    )
)
NO_GENJUTSU_GUARD = ruling(msg("Nobody guards with a genjutsu."))
FUTILE_GUARD = ruling(
    msg("You may put up a guard that has no hope of helping. You still pay, and still roll.")
)
STRONG_GUARD_FAILS = ruling(
    msg(
        "A guard of a higher rank, or of the dominant element, that fails also lets through the "
        "failed guard figure."
    )
)
WEAK_GUARD_FAILS = ruling(msg("A guard one rank too low that fails lets through the full damage."))
FAR_OUTRANKED = ruling(msg("A guard two or more ranks too low stops nothing, whatever it rolls."))
WHEEL = stand_in(
    msg(
        "The game never says which element dominates which, so the wheel is that of the Naruto "
        "series: fire over wind, wind over lightning, lightning over earth, earth over water, and "
        "water over fire."
    ),
    switch="dominance",
    replace=msg(
        "For a wheel of your own, list all of it: rules: {{dominance: {{water: fire, ice: [water, wind]}}}}."
    ),
)
COSTS = stand_in(
    msg("The game leaves every cost blank. Ours, from rank D up to S, are 1, 2, 3, 5 and 8."),
    switch="ranks",
    replace=msg(
        "Give a technique its own cost, or set a rank's with rules: {{ranks: {{B: {{cost: 4}}}}}}, "
        "or one kind's with rules: {{ranks: {{taijutsu: {{B: {{cost: 2}}}}}}}}."
    ),
)
DAMAGE = stand_in(
    msg(
        "The game gives no damage figures. Ours, from rank D up to S, are 2, 4, 6, 10 and 16 in "
        "full; 1, 2, 3, 5 and 8 through a failed guard; and 1, 1, 2, 3 and 5 through an outranked "
        "one."
    ),
    switch="ranks",
    replace=msg(
        "Give a technique its own damage, or set a rank's with rules: {{ranks: {{B: {{full: 7, "
        "failed_guard: 4, outranked: 2}}}}}}."
    ),
)
HEALTH = stand_in(
    msg("The game does not say how much health a fighter has. Ours is 20."),
    replace=msg("Put your own on the sheet, as in health: 30."),
)
CHAKRA = stand_in(
    msg("The game does not say how much chakra a fighter has. Ours is 20."),
    replace=msg("Put your own on the sheet, as in chakra: 30 or stamina: 30."),
)
PAYING = ruling(
    msg("You pay for a technique each time, whatever comes of it. If you cannot pay, you cannot use it.")
)
PARTIAL_CAP = ruling(
    msg(
        "What gets through a guard is at most the technique's own damage. Nor does a stand-in figure "
        "ever exceed a full figure that you have set."
    )
)
LIGHT_WOUND = stand_in(
    msg("The game puts no number on a light wound. Ours is 1."),
    switch="light_wound",
    replace=msg("Set yours with rules: {{light_wound: 2}}, or one fighter's with strike on their sheet."),
)
SIMPLE_GUARD = ruling(
    msg("Against a simple attack, a guard of any rank stops all if it holds, and none if not.")
)
JOINING = ruling(
    msg(
        "Once a ninjutsu or taijutsu is declared, each ally who has yet to post this round, and is "
        "not held, is asked in the order listed. The first to join adds a ninjutsu or taijutsu, and "
        "that is their action. Their post still comes up, for concentration and for escapes. The "
        "leader rolls first, and each keeps their own skill bonus."
    )
)
PAIR_RANKS = ruling(
    msg(
        "Two of rank D make a C, and two of rank S stay at S. Equal ranks that are neither the same "
        "technique nor reinforcing elements stay as they are."
    )
)
PAIR_DAMAGE = ruling(
    msg(
        "The pair's rank decides whether the damage is full or partial, and each technique then adds "
        "its own figure of that sort. The element is the leader's. If either technique covers an "
        "area, the pair does."
    )
)
GATHERING = ruling(
    msg(
        "The point arrives at the start of your next post, and cannot take you over your maximum. "
        "Until then, any damage loses it, and so does falling under a genjutsu."
    )
)
ONE_HOLD = ruling(msg("A genjutsu cannot be cast on somebody who is already in one."))
HELPLESS = ruling(msg("A held fighter has no defence, and takes every attack in full."))
FREED = ruling(
    msg(
        "If the post's first die frees you, you still get your action; if the second does, the post "
        "is over. Two failures use up one post of the hold."
    )
)
LASTING = ruling(
    msg(
        "Pay once for a technique that lasts N rounds, and it is free for the rest of the round and "
        "N rounds more. Using it for free does not make it last longer."
    ),
    replace=msg("Give the technique lasts: N on the sheet."),
)

RULEBOOK = Rulebook(
    Rule(
        "S1",
        msg("The roll"),
        (
            written(
                msg(
                    "Every roll is one d10 plus its modifiers. Should a forum's roller show more "
                    "than 10, read it as 10; should it show less than 1, read it as 1."
                )
            ),
            DIE_LIMIT,
            ruling(
                msg("The rolls quoted in the game's examples are totals."),
                replace=msg("A script writes those as [=8]."),
            ),
            ruling(
                msg("Fighters post in the order listed, and each attack is answered before the next post.")
            ),
            LATECOMERS,
        ),
        original="бросок кубика",
        terms=("d10", "die", "clamp", "order", "post", "кубик", "бросок", "пост", "ход"),
    ),
    Rule(
        "S2",
        msg("Modifiers"),
        (
            written(
                msg(
                    "A roll made with a technique gets the bonus of its rank. If several of your "
                    "skills would help, only the best of them does."
                )
            ),
        ),
        original="модификаторы",
        terms=("skill", "bonus", "навык", "навыки", "бонус"),
    ),
    Rule(
        "S3",
        msg("Attack against defence"),
        (
            written(
                msg(
                    "The attacker rolls first and the defender second. The attack needs the higher "
                    "total: a tie goes to the defender."
                )
            ),
        ),
        original="атака",
        terms=("opposed", "tie", "attack", "успешность атаки"),
        tables=("damage",),
    ),
    Rule(
        "S4",
        msg("One defence"),
        (
            written(
                msg(
                    "Answer an attack in one way only: guard with a technique, dodge, or take it. A "
                    "plain dodge has no bonus, and is no use against a technique that covers an area."
                )
            ),
            written(
                msg("An evasive technique, such as a clone, lends its bonus to a dodge, at its usual cost.")
            ),
            NO_EVADING_AREA,
            NO_GENJUTSU_GUARD,
            FUTILE_GUARD,
        ),
        original="защита",
        terms=(
            "guard",
            "dodge",
            "take",
            "area",
            "evasive",
            "clone",
            "уворот",
            "клон",
            "атака по площади",
            "массовая",
        ),
    ),
    Rule(
        "S5",
        msg("Damage"),
        (
            written(
                msg(
                    "With no defence, or after a failed dodge, you take the full damage. A dodge "
                    "that works avoids it all."
                )
            ),
            written(
                msg(
                    "A guard that holds stops everything if its rank is at least the attack's, or if "
                    "its element dominates the attack's. One rank short, it lets through the "
                    "outranked figure. A guard of the same rank that fails lets through the failed "
                    "guard figure."
                )
            ),
            STRONG_GUARD_FAILS,
            WEAK_GUARD_FAILS,
            FAR_OUTRANKED,
            WHEEL,
            HEALTH,
        ),
        original="урон",
        terms=(
            *("element", "wheel", "health", "outranked", "failed guard", "повреждения", "здоровье"),
            *("fire", "wind", "air", "lightning", "earth", "water", "проваленная защита", "успешная защита"),
            *("стихия", "стихии", "огонь", "воздух", "ветер", "молния", "земля", "вода"),
        ),
        tables=("damage",),
    ),
    Rule(
        "S6",
        msg("Ranks"),
        (
            written(
                msg(
                    "Techniques are ranked D, C, B, A and S, weakest first. D and C give +1, B and A "
                    "give +2, and S gives +3."
                )
            ),
            written(
                msg(
                    "Techniques are paid for in chakra. A fighter who uses nothing but taijutsu "
                    "calls it stamina."
                )
            ),
            COSTS,
            DAMAGE,
            CHAKRA,
            PAYING,
            PARTIAL_CAP,
            ruling(msg("A named weapon that can guard, such as Samehada, is a technique with a cost of 0.")),
        ),
        original="ранг",
        terms=(
            "cost",
            "chakra",
            "stamina",
            "чакра",
            "запас сил",
            "техника",
            "ниндзюцу",
            "тайдзюцу",
            "ninjutsu",
            "taijutsu",
            "ранги",
            "стоимость",
            "требует чакры",
        ),
        tables=("ranks",),
    ),
    Rule(
        "S7",
        msg("Simple attacks"),
        (
            written(
                msg(
                    "An attack without a technique costs nothing. Add your taijutsu level, or your "
                    "skill with the weapon. It deals a light wound, unless you are a creature like a "
                    "giant summons. A handful of weapons thrown at once is a single attack."
                )
            ),
            LIGHT_WOUND,
            SIMPLE_GUARD,
        ),
        original="простые атаки",
        terms=("weapon", "light wound", "strike", "оружие", "легкое ранение", "удар", "bare hands"),
    ),
    Rule(
        "S8",
        msg("Paired attacks"),
        (
            written(
                msg(
                    "Two allies can attack one enemy as a pair. Both roll, each with both rank "
                    "bonuses, and the better total is the attack. The damage of the two is added."
                )
            ),
            written(
                msg(
                    "Two techniques of equal rank count as one rank higher if they are the same "
                    "technique, or if one element feeds the other: wind feeds fire, and water feeds "
                    "lightning. Two of unequal rank count as the higher."
                )
            ),
            JOINING,
            PAIR_RANKS,
            PAIR_DAMAGE,
        ),
        original="парная техника",
        terms=("join", "pair", "combo", "reinforce", "усиление"),
        tables=("pair",),
    ),
    Rule(
        "S9",
        msg("Concentration"),
        (
            written(
                msg("Give your whole action to it, and you gain 1 chakra. An attack that lands spoils it.")
            ),
            GATHERING,
        ),
        original="концентрация",
        terms=("concentrate", "recover", "накопление чакры"),
    ),
    Rule(
        "S10",
        msg("Casting a genjutsu"),
        (
            written(
                msg(
                    "The caster rolls with the rank's bonus, and the target resists with their "
                    "intellect. The chakra is spent whoever wins, and no damage is done. Conditions "
                    "such as eye contact are for the GM to judge."
                )
            ),
            written(
                msg(
                    "A genjutsu marked dodgeable lets the target choose between resisting and "
                    "dodging. They get only the one roll."
                )
            ),
            ONE_HOLD,
        ),
        original="наложение гендзюцу",
        terms=("illusion", "resist", "intellect", "гендзюцу", "интеллект", "dodgeable", "можно увернуться"),
        tables=("genjutsu",),
    ),
    Rule(
        "S11",
        msg("Held in a genjutsu"),
        (
            written(
                msg(
                    "The victim loses 1 post to rank D, 2 to C or B, 3 to A and 5 to S. In each they "
                    "may roll up to twice to escape, and need 10 on d10 + intellect. Every try "
                    "already made adds 1."
                )
            ),
            written(msg("Escaping unaided is at −1 against rank B, −2 against A and −5 against S.")),
            HELPLESS,
            FREED,
            ruling(
                msg("The game has no rule for a friend's help. It is for the GM to grant."),
                replace=msg("Write the line: NAME set held 0."),
            ),
        ),
        original="сопротивление гендзюцу",
        terms=("escape", "held", "hold", "длительность", "выход из гендзюцу", "в гендзюцу"),
        tables=("genjutsu",),
    ),
    Rule(
        "S12",
        msg("Lasting techniques"),
        (written(msg("A technique does not outlive its post, unless it is described as lasting.")), LASTING),
        original="техника держится",
        terms=("lasts", "duration", "держится"),
    ),
    Rule(
        "S13",
        msg("Warnings"),
        (
            written(
                msg(
                    "You are warned for editing the message that holds a roll, and for rolling "
                    "without saying what for. The third warning of a fight loses it."
                )
            ),
        ),
        original="предупреждение",
        terms=("warning", "edit", "редактирование"),
    ),
    Rule(
        "S14",
        msg("Mistakes"),
        (
            written(
                msg(
                    "Play goes on past a slip found in mid-fight. Only the likes of miscounted "
                    "health or chakra, or an edited roll, are worth stopping for."
                )
            ),
            ruling(msg("The GM puts those right."), replace=msg("Write a line such as NAME set chakra 12.")),
        ),
        original="ошибка",
        terms=("set", "correction", "gm", "мастер"),
    ),
)
