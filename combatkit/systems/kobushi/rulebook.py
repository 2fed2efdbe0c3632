"""The rules in words. Statements with a name are the ones that the log cites."""

from combatkit.engine import Rule, Rulebook, ruling, stand_in, written
from combatkit.messages import msg

BOUNDARIES = ruling(msg("Exactly 2 m is adjacent and exactly 12 m is near. Anything past 36 m is distant."))
SPOTS = stand_in(
    msg(
        "The field is a line of four spots, each named for its range from the first: adjacent, near, "
        "far and distant. Fighters who share a spot are adjacent; one spot apart is near, two is "
        "far, three is distant."
    ),
    replace=msg("Give a fighter's starting spot as range on the sheet."),
)
ONE_STEP = stand_in(
    msg(
        "A turn may start with one step along the line, towards an enemy or away. Leaving an enemy's "
        "own spot goes towards distant. Nobody steps off the line, or towards an enemy whose spot "
        "they share."
    ),
    replace=msg("For any other move, write a line such as: Kizuka set range far."),
)
NATURALS = ruling(msg("Whatever the difficulty, a 20 on the die passes and a 1 fails."))
DIFFICULTY = stand_in(
    msg("A difficulty that a hero's sheet leaves out is 11+."),
    replace=msg("Give body, speed, mind and interaction on the sheet."),
)
TWO_D20 = stand_in(
    msg(
        "With advantage you throw two d20 and keep the higher, and with disadvantage the lower. If "
        "you have both, you throw one."
    ),
    replace=msg("The GM can cancel either with the opposite word, and put a figure such as -2 on the line."),
)
CLOSE_DODGE = ruling(msg("Adversaries do not roll, so their penalty becomes advantage on the hero's dodge."))

TURNCOATS = ruling(
    msg(
        "Someone who changes sides in mid-fight keeps their own way of fighting. A hero attacks a hero with "
        "the usual test, and the one who is hit may break armour. An adversary hits an adversary with no "
        "roll, for its damage less their armour."
    )
)
LATECOMERS = ruling(
    msg(
        "Someone who arrives or comes back during a round first acts in the next one, at their place in the "
        "order listed."
    )
)
OUT = ruling(msg("A fighter with no health left is out of the fight."))
CHAIN = ruling(msg("An added die can explode in its turn."))
RECOIL = ruling(
    msg("The half is taken after the doubling, so it comes to the figure on the sheet."),
    switch="recoil",
    replace=msg(
        "With recoil set to listed under rules, it is half of that figure, rounded down but never "
        "less than 1."
    ),
)
WHOLE_ROLL = ruling(
    msg("The whole roll doubles, with its added dice and any flat bonus. Armour comes off after.")
)
ARMOUR_DIE = stand_in(msg("The resistance die is a d6."), replace=msg("Give armour_die on the hero's sheet."))
RESISTANCE = stand_in(
    msg(
        "The resistance die needs 3 or more. If it falls short, the armour loses a point, and only "
        "then does the hero decide about breaking one."
    ),
    switch="resistance_target",
)
FLIGHT = ruling(msg("An adversary whose morale fails takes no more part in the fight."))
AUTO_MORALE = stand_in(
    msg(
        "The GM may let morale run by itself. Then, at the end of the first turn that leaves a "
        "leader out, or half the adversaries or more, the rest roll in the order listed. That "
        "happens once a fight, and passes over those with no courage figure. "
        "Those yet to arrive, and any who have changed sides, are not counted."
    ),
    switch="morale",
    replace=msg("With morale set to auto under rules, it does, and nobody waits for the GM."),
)

RULEBOOK = Rulebook(
    Rule(
        "K1",
        msg("Ranges and movement"),
        (
            written(
                msg(
                    "The game needs no map, only four ranges. For those who want figures: adjacent "
                    "reaches 2 m or 1 square, near 12 m or 6 squares, and far 36 m or 18 squares. "
                    "The rest is distant."
                )
            ),
            BOUNDARIES,
            SPOTS,
            ONE_STEP,
            ruling(msg("There is no initiative roll: turns follow the order listed, every round.")),
            LATECOMERS,
        ),
        original="Movimiento y distancia",
        terms=(
            *("range", "distance", "approach", "retreat", "wait", "metres", "squares", "turn order"),
            *("spot", "lejos", "cerca", "metros", "rango", "distancia"),
            *(
                "Adyacente",
                "Cercano",
                "Lejano",
                "Distante",
                "Casillas",
                "Tabla de Distancias",
            ),
        ),
        tables=("ranges",),
    ),
    Rule(
        "K2",
        msg("Tests"),
        (
            written(msg("Each of a hero's four characteristics has a difficulty, such as 11+.")),
            ruling(msg("To make a test, throw a d20 and try to reach the difficulty. So lower is better.")),
            NATURALS,
            written(msg("A 20 is a critical only on an attack, and a 1 is a fumble only on a dodge.")),
            DIFFICULTY,
            TWO_D20,
        ),
        original="Prueba",
        terms=(
            "difficulty",
            "advantage",
            "disadvantage",
            "d20",
            "Dificultad",
            "Ventaja",
            "Desventaja",
        ),
        tables=("test",),
    ),
    Rule(
        "K3",
        msg("Attacks and dodges"),
        (
            written(
                msg(
                    "The heroes throw all the d20s: one test to land their own attack, and one to "
                    "dodge an adversary's."
                )
            ),
            written(
                msg(
                    "The kind of attack picks the characteristic, both ways. Melee tests body and "
                    "ranged tests speed. Magic and psychic attacks test mind, and social ones, as in "
                    "a courtroom, interaction."
                )
            ),
            ruling(
                msg(
                    "No rule covers a fight among heroes or among adversaries, so the heroes must "
                    "make up one side and the adversaries the other."
                )
            ),
            TURNCOATS,
        ),
        original="Ataques y esquivas",
        terms=(
            *("attack", "dodge", "body", "speed", "mind", "interaction", "hero", "adversary", "PJ", "PNJ"),
            *("social", "magic", "psychic", "mágico", "psíquico", "héroe", "adversario", "tipo"),
            *(
                "Tirada de Ataque",
                "Tirada de Esquiva",
                "Cuerpo",
                "Rapidez",
                "Mente",
                "Interacción",
            ),
        ),
        tables=("test",),
    ),
    Rule(
        "K4",
        msg("Reach"),
        (
            written(
                msg(
                    "A melee attack reaches adjacent targets only. Shooting an adjacent target is "
                    "allowed, but with disadvantage, unless a trait lifts it."
                ),
                replace=msg("For that trait, put point_blank on the sheet."),
            ),
            CLOSE_DODGE,
            ruling(msg("Ranged, mind and social attacks have no longest range.")),
        ),
        original="Alcance del ataque",
        terms=("melee", "ranged", "point blank", "cuerpo a cuerpo", "a distancia", "a quemarropa"),
        tables=("ranges",),
    ),
    Rule(
        "K5",
        msg("Damage"),
        (
            written(
                msg(
                    "A hero who hits throws the dice of the weapon or power, or 1d3 with bare hands. "
                    "An adversary's damage is one fixed figure. Damage comes off health."
                )
            ),
            OUT,
        ),
        original="Causar daño",
        terms=("health", "weapon", "power", "unarmed", "Salud", "arma", "Poder", "sin armas"),
        tables=("damage", "wounds"),
    ),
    Rule(
        "K6",
        msg("Powerful opponents"),
        (
            written(
                msg(
                    "Each level that an opponent has over a hero adds 1 to the hero's difficulties "
                    "against them, in attack and in defence. Outranking an opponent brings no bonus."
                )
            ),
        ),
        original="Oponentes poderosos",
        terms=("level", "Nivel"),
        tables=("test",),
    ),
    Rule(
        "K7",
        msg("A hero's armour"),
        (
            written(
                msg(
                    "A hero who is hit has a choice: take the damage, or break one point of armour "
                    "and take none. A broken point is useless until it is repaired, and losing the "
                    "last one destroys the armour."
                )
            ),
            ruling(
                msg("It is for the GM to repair armour, or to replace a destroyed suit."),
                replace=msg("Write a line such as: Ninja set armour +1."),
            ),
        ),
        original="Blindaje",
        terms=("break", "armor", "repair", "romper", "coraza", "Sufrir daño"),
        tables=("wounds",),
    ),
    Rule(
        "K8",
        msg("An adversary's armour"),
        (
            written(
                msg(
                    "An adversary's armour never breaks. It comes off every hit, down to a least damage of 1."
                )
            ),
            ruling(msg("A damage roll of 0 or less does 1 as well, even against no armour.")),
        ),
        original="Blindaje de los adversarios",
        terms=("armor", "minimum damage"),
        tables=("damage",),
    ),
    Rule(
        "K9",
        msg("A hero goes all out"),
        (
            written(
                msg(
                    "A hero may hold back or go all out. All out, a damage die on its highest face "
                    "explodes: throw one more and add it."
                )
            ),
            CHAIN,
            written(msg("An all-out miss hits something else: the scenery, a bystander or a friend.")),
            ruling(msg("Each such miss adds 1 to the scene's collateral. The GM tells what it was.")),
        ),
        original="Dados explosivos",
        terms=("all-out", "explode", "collateral", "golpear con toda su fuerza", "contenerse", "hold back"),
        tables=("damage",),
    ),
    Rule(
        "K10",
        msg("An adversary goes all out"),
        (
            written(
                msg(
                    "An adversary's all-out attack does double damage. If it is dodged, the "
                    "adversary takes half of what it would have dealt, less its own armour (K8)."
                )
            ),
            RECOIL,
        ),
        original="Golpear con toda su fuerza",
        terms=("all-out", "recoil"),
        tables=("wounds",),
    ),
    Rule(
        "K11",
        msg("Criticals"),
        (written(msg("When an attack's d20 shows 20, the damage roll counts twice.")), WHOLE_ROLL),
        original="Daño crítico",
        terms=("critical", "crítico"),
        tables=("damage",),
    ),
    Rule(
        "K12",
        msg("Fumbles"),
        (
            written(
                msg(
                    "When a dodge's d20 shows 1, the hero takes double damage. If the attack was all "
                    "out, the hero takes three times the adversary's figure instead, and any armour "
                    "worn must throw its resistance die."
                )
            ),
            ARMOUR_DIE,
            RESISTANCE,
        ),
        original="Pifia",
        terms=("fumble", "resistance", "Dado de Resistencia"),
        tables=("wounds",),
    ),
    Rule(
        "K13",
        msg("Morale"),
        (
            written(
                msg(
                    "Once the adversaries have lost their leader or taken a heavy beating, the GM "
                    "may throw 2d6 for any of them. Up to its courage, it fights on. Any higher, and "
                    "it tries to run or yield."
                )
            ),
            FLIGHT,
            AUTO_MORALE,
        ),
        original="Valentía a prueba",
        terms=("courage", "leader", "flee", "surrender", "Valentía", "líder", "Meijin"),
        tables=("morale",),
    ),
)
