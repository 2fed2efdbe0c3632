"""The rules in words. Statements with a name are the ones that the log cites."""

from combatkit.engine import Rule, Rulebook, ruling, stand_in, written
from combatkit.messages import msg

TIES = ruling(
    msg(
        "Fighters of equal courage each throw 1d6 before the first assault, and throw again for as "
        "long as they tie. The higher goes first, and the order is not thrown for again."
    )
)

LATECOMERS = ruling(
    msg(
        "Someone who arrives goes ahead of the first fighter with less courage, with no throw for a tie. If "
        "that place has been passed, they first act in the next assault. Someone who is brought back keeps "
        "their place, and is on their feet with their weapon in hand."
    )
)
ONE_DEFENCE = ruling(
    msg(
        "Your defence is spent when you roll it, and not when you take a blow. Once it is spent, any "
        "other blow in that assault lands unopposed."
    )
)
TEST = stand_in(
    msg("To pass a test, throw your value or less on a d20. A 20 fails, however high the value."),
    switch="fails_from",
    replace=msg("Under rules, fails_from is the lowest face that always fails; 21 means none."),
)
ATTACK_VALUE = stand_in(
    msg("A sheet with no attack value has AT 10."), replace=msg("Put attack: N on the sheet.")
)
PARRY_VALUE = stand_in(
    msg("A sheet with no parry value has PRD 8."), replace=msg("Put parry: N on the sheet.")
)

DEXTERITY = stand_in(
    msg("A sheet with no dexterity, such as a monster's, has AD 10."),
    replace=msg("Put dexterity: N on the sheet."),
)
STRENGTH = stand_in(
    msg("A sheet with no strength, such as a monster's, has FO 10."),
    replace=msg("Put strength: N on the sheet."),
)
OUT = stand_in(msg("A fighter is out once their life is down to 0."), switch="out_at")
BONUS = ruling(
    msg("Only an armed fighter can do it. The bonus is thrown after the damage, and a half rounds up.")
)
OPENING = ruling(
    msg(
        "The text's AT +2 goes to that same attack. Both figures hold for one roll each, whatever "
        "the kind of attack or defence, and two moving attacks do not double them."
    )
)
FREE_ATTACK = ruling(
    msg(
        "A free attack is a plain one, made at once by anyone who is neither prone nor dazed. It can "
        "be defended even with the assault's defence spent, and it spends nobody's attack or defence."
    ),
    replace=msg("In a script it is a roll, such as: Orc attack [7]."),
)
CHARGE_LENGTH = stand_in(
    msg("A charge has one attack for every full 3 points of courage, and never fewer than 2."),
    replace=msg("Put charge_attacks: N on the sheet."),
)
TURN_AFTER = ruling(
    msg(
        "When a charge ends, the defender has the next turn that either of the two would have had; "
        "if the charger chose to stop, that is the turn in hand. If it was the charger's, they trade "
        "places in the order for the rest of the fight, even if one of them is out."
    )
)
CHARGE_TERMS = ruling(
    msg(
        "Anyone with a weapon in hand may charge, not just the bolder of the two, but not at "
        "somebody who is already in a charge. The push does not depend on the parry. A defence "
        "rolled against a charge is spent as far as other enemies are concerned."
    )
)
CHARGE_BROKEN = ruling(
    msg(
        "A charge is also over if one of the two goes out or joins the other's side, or if the charger is "
        "left unarmed, prone or dazed. It goes on through a skipped turn, and through a parry fumble, whose "
        "free attack does not count towards the series."
    )
)
ONE_PUSH = ruling(
    msg(
        "This happens once an assault at most, even on the blow that puts them out, and on top of a "
        "charge's push. Fists deal wounds and not PI, so they push nobody."
    )
)
FUMBLE = stand_in(
    msg("A parry is fumbled when its d20 shows 20."),
    switch="fumbles_from",
    replace=msg("Under rules, fumbles_from is the lowest face that fumbles; 21 means none."),
)
LAST_ROW = stand_in(
    msg("The table's row for 20 is lost, so a 20 is thrown again."),
    switch="last_row",
    replace=msg("Under rules, set last_row to stumble, fall, daze, drop or throw."),
)
RECOVERY = ruling(
    msg(
        "Both tests come on the dazed fighter's own turn, the second only after a failure, and take "
        "the place of that turn's attack. A turn that a charger has taken gives no test."
    )
)
PRONE = stand_in(
    msg("A prone fighter defends at no penalty, and their next attack must go on standing up."),
    replace=msg(
        "For a penalty, put -2 or the like on the defence's line; WHO set prone 0 stands them up "
        "free. The move is stand."
    ),
)
PICKUP = stand_in(
    msg(
        "Getting a weapon back costs one attack if it was dropped, and two if it was thrown. They "
        "need not be consecutive, and the fighter may prefer to fight on without it."
    ),
    replace=msg("WHO set armed 1 hands it back sooner, and WHO skip makes it cost more. The move is pickup."),
)
FIRST_WEAPON = ruling(
    msg("Only the first weapon can be lost. If that is not in hand, 15 to 19 have no effect.")
)
SQUARES = ruling(
    msg("A d8 picks the square: 1 is straight ahead, and the rest follow clockwise."),
    replace=msg("In a script, that roll is called square."),
)
QUICK_TERMS = ruling(
    msg("These results need both fighters to be unarmed, and the test to pass. They count as criticals.")
)
FIST_WOUNDS = ruling(
    msg(
        "A fist that gets through wounds as in a brawl, whatever the protection. If the parry is "
        "fumbled, the free attack is a dexterity test too, with the table's bonus."
    )
)
DODGE = stand_in(
    msg(
        "A dodge is a test of the dodge value, which is the parry value unless the sheet says "
        "otherwise. It cannot be a good parry or a fumble."
    ),
    replace=msg("Put dodge: N on the sheet."),
)
WHO_DODGES = ruling(
    msg(
        "With a weapon in hand you parry, and may not dodge. With a shield alone you may do either "
        "against a weapon, while against fists you are in a brawl."
    )
)

RULEBOOK = Rulebook(
    Rule(
        "O1",
        msg("The order of an assault"),
        (
            written(
                msg(
                    "A round is called an assault. Fighters act from the highest courage down, and "
                    "each has one attack and one defence in it."
                )
            ),
            TIES,
            LATECOMERS,
            ONE_DEFENCE,
            ruling(
                msg(
                    "Only excerpts of the book were to hand. They lack its movement rules, its "
                    "general rule for dodging and the first of its two fumble tables, so none of "
                    "those is played here. Endurance is kept on the sheet, though no excerpt uses it."
                )
            ),
        ),
        original="assaut",
        terms=("initiative", "courage", "CO", "round", "tie", "endurance", "EN", "movement"),
    ),
    Rule(
        "O2",
        msg("Attack and parry"),
        (
            written(
                msg(
                    "The attacker tests their attack value (AT). If that passes, an armed defender "
                    "may test their parry value (PRD) to turn the blow aside."
                )
            ),
            TEST,
            ATTACK_VALUE,
            PARRY_VALUE,
            written(
                msg(
                    "For a blow that is not turned aside, throw the weapon's impact points (PI) and "
                    "take off the defender's protection. What is left, if any, is wounds (BL), which "
                    "come off life (EV)."
                )
            ),
            OUT,
        ),
        original="attaque et parade",
        terms=(
            *("AT", "PRD", "PI", "BL", "EV", "PR", "damage", "take", "wounds", "protection"),
            *("épreuve", "blessure", "énergie vitale", "Points d'impact", "dégâts"),
        ),
        tables=("attack",),
    ),
    Rule(
        "O3",
        msg("The moving attack"),
        (
            written(
                msg(
                    "Attack on the move, and both your AT and the defender's parry are 2 lower; a "
                    "dodge is not. If the blow lands, half a d6 is added to its PI."
                )
            ),
            BONUS,
            written(
                msg(
                    "There is a price. Fail the attack roll, and the defender gets a free attack. "
                    "Pass or fail, you are 2 worse at defending the next attack that they make on "
                    "you."
                )
            ),
            OPENING,
            FREE_ATTACK,
        ),
        original="attaque en mouvement",
        terms=("moving", "bonus", "free attack", "attaque occasionnelle", "opening"),
        tables=("attack",),
    ),
    Rule(
        "O4",
        msg("The charge"),
        (
            written(
                msg(
                    "A charge is a run of plain attacks on one enemy. The charger takes that enemy's "
                    "turns as well as their own, and on each either attacks again or stops. The "
                    "enemy may defend every time; the charger defends against nobody until it is "
                    "over."
                )
            ),
            CHARGE_LENGTH,
            written(
                msg(
                    "If the first attack passes, the defender is driven back a square. The charge "
                    "ends with a failed attack roll, with its last attack, or with a good parry: one "
                    "whose d20 is at least 5 below the parry's value. The defender is then free to "
                    "charge in return."
                )
            ),
            TURN_AFTER,
            CHARGE_TERMS,
            CHARGE_BROKEN,
        ),
        original="la charge",
        terms=("good parry", "bonne parade", "stop", "series"),
        tables=("attack",),
    ),
    Rule(
        "O5",
        msg("Pushed back"),
        (
            written(
                msg(
                    "Take 4 PI or more within one assault, counted before protection, and you give "
                    "up a square to your rear. Your opponent chooses the square, and may step into "
                    "the one that you left."
                )
            ),
            ONE_PUSH,
            ruling(
                msg(
                    "There is no board here, so the squares lost are only counted, and a charger is "
                    "taken to step in each time."
                )
            ),
        ),
        original="repousser",
        terms=("push", "pushed", "square", "case", "repoussé"),
    ),
    Rule(
        "O6",
        msg("A fumbled parry"),
        (
            FUMBLE,
            ruling(msg("The blow is dealt first. The table is used only if the defender is not out.")),
            written(
                msg(
                    "Throw a d20. On 1 to 7 you stumble, into an extra attack, at AT +2, against "
                    "which you have no defence. On 8 to 11 you fall prone, and that attack is at +3. "
                    "On 12 to 14 you are dazed, and it is at +2. On 15 to 17 you drop your weapon. "
                    "On 18 or 19 it flies off to one of the 8 squares around you."
                )
            ),
            LAST_ROW,
            written(
                msg(
                    "A dazed fighter can neither act nor defend until they pass a dexterity test. "
                    "They may try twice an assault."
                ),
                replace=msg("In a script, that roll is called recover."),
            ),
            RECOVERY,
            PRONE,
            PICKUP,
            FIRST_WEAPON,
            SQUARES,
        ),
        original="maladresse de parade",
        terms=(
            *(
                "fumble",
                "prone",
                "dazed",
                "spare",
                "recover",
                "stumble",
                "fall",
                "lose bearings",
                "couché",
                "désorienté",
            ),
            *("trébucher", "chute", "perte de l'orientation", "laisser tomber l'arme", "jeter l'arme"),
            *("ramasser", "maladresses de parade"),
        ),
        tables=("fumble",),
    ),
    Rule(
        "O7",
        msg("The brawl"),
        (
            written(
                msg(
                    "When neither fighter has a weapon in hand, each attacks with a test of "
                    "dexterity (AD), and defends (dodge) with another."
                )
            ),
            written(
                msg(
                    "Protection is no help. Take the defender's strength (FO) from the attacker's: a "
                    "blow does 1 wound at −6 or less, 2 from −5 to −2, 3 from −1 to +1, 4 from +2 to "
                    "+5, and 5 from +6."
                )
            ),
            DEXTERITY,
            STRENGTH,
        ),
        original="combat à mains nues",
        terms=("bagarre", "fists", "adresse", "AD", "force", "FO", "strength", "dexterity", "Force physique"),
        tables=("brawl",),
    ),
    Rule(
        "O8",
        msg("The quick brawl"),
        (
            written(
                msg(
                    "A very low attack roll cuts a brawl short. A 3 cannot be dodged. A 2 deals 10 "
                    "wounds on the spot. A 1 knocks the defender senseless, with no loss of life."
                ),
                switch="quick_brawl",
            ),
            QUICK_TERMS,
        ),
        original="combat accéléré",
        terms=("knockout", "critical", "quick result"),
        tables=("brawl",),
    ),
    Rule(
        "O9",
        msg("Fists against a weapon"),
        (
            written(
                msg(
                    "The unarmed attacker tests dexterity. If the armed defender parries, the fist "
                    "meets the weapon: the attacker suffers its PI, less protection."
                )
            ),
            FIST_WOUNDS,
        ),
        original="attaque à mains nues",
        terms=("unarmed", "adversaire armé"),
    ),
    Rule(
        "O10",
        msg("Defending with no weapon"),
        (
            written(
                msg("It takes a weapon or a shield to parry a weapon. Someone with neither can still dodge.")
            ),
            DODGE,
            WHO_DODGES,
        ),
        original="défense à mains nues",
        terms=("dodge", "esquive", "shield", "bouclier"),
    ),
)
