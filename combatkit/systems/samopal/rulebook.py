"""The rules in words. Statements with a name are the ones that the log cites."""

from combatkit.engine import Rule, Rulebook, ruling, stand_in, written
from combatkit.messages import msg

PALADIN_WEAPON = ruling(msg("The paladin's weapon is whichever comes first on the sheet."))

LATECOMERS = ruling(
    msg(
        "Someone who arrives or comes back during a round first acts in the next one, at their place in the "
        "order listed. They have all three actions, and one who comes back holds no miracle."
    )
)
UNTRAINED = stand_in(
    msg(
        "Without the miracles skill, the difficulty of preparing one goes up by 30, even if the GM "
        "has set it."
    ),
    switch="untrained_miracle",
)
ANY_WEAPON = ruling(msg("Weapons hit by agility, just as fists do."))
DODGE_COST = ruling(
    msg(
        "The first dodge takes one action out of your next turn, and further dodges before that turn "
        "are free."
    ),
    switch="dodge_cost",
    replace=msg(
        "With dodge_cost: each under rules, every dodge takes an action, you cannot dodge once they "
        "are gone, and you lose a turn that has none left."
    ),
)
BOTH_BONUSES = ruling(
    msg("In melee, the strength bonus and the agility bonus are added together."),
    switch="melee_bonus",
    replace=msg("With melee_bonus: best under rules, only the larger counts."),
)
SKILL_DAMAGE = stand_in(msg("Skill with a weapon, or with fists, is worth 3 damage."), switch="skill_damage")
BARE_FISTS = stand_in(
    msg("As a weapon, fists have a damage of 0."),
    replace=msg("To change that, put them on the sheet, as in weapons: {{fists: 2}}."),
)
HEALTH = stand_in(
    msg("A fighter has 20 health, and cannot be healed past it."),
    replace=msg("To change that, put a figure on the sheet, as in health: 30."),
)
OUT = ruling(msg("A fighter whose health reaches 0 is out of the fight."))
MIRACLE_SKILL = ruling(msg("The miracles skill gives its +20 to preparing and to aiming alike."))
ONE_HELD = ruling(
    msg(
        "You can hold one miracle. Preparing another replaces it only if the test passes. Casting "
        "uses it up, even when you miss."
    )
)
NO_DODGE = ruling(msg("A miracle that needed no aim cannot be dodged."))
AREA = ruling(msg("An area miracle has no target: one damage roll counts against every enemy."))
HEALING = ruling(
    msg("Healing needs no aim. It goes to you, unless you name an ally, who must still be in the fight.")
)
MIRACLE_DICE = stand_in(
    msg("A miracle harms or heals by d6 plus the figure on the sheet. Stats and skills add nothing."),
    switch="miracle_dice",
)
COVER = stand_in(
    msg(
        "Cover raises the difficulty of ranged attacks and aimed miracles against you by 20, even if "
        "the GM has set it. It lasts to the start of your next turn, and nothing that you do gives "
        "it away."
    ),
    switch="cover",
)

RULEBOOK = Rulebook(
    Rule(
        "M1",
        msg("The test"),
        (
            written(
                msg(
                    "For anything that matters, throw d100 and add one of the five stats: strength, "
                    "endurance, agility, intellect or charisma. A fitting skill adds 20."
                )
            ),
            written(
                msg(
                    "The total has to beat the difficulty; a tie fails. The usual difficulty is 40, "
                    "so you need 41. The GM can choose another for one move."
                ),
                switch="difficulty",
                replace=msg(
                    "Add, say, difficulty 60 to that move's line, or change the usual one with "
                    "difficulty under rules."
                ),
            ),
        ),
        original="бросок",
        terms=(
            *("d100", "check", "difficulty", "stat", "сложность", "характеристика"),
            *("сила", "выносливость", "ловкость", "интеллект", "харизма"),
        ),
        tables=("test",),
    ),
    Rule(
        "M2",
        msg("Skills and classes"),
        (
            written(
                msg(
                    "Each hero picks three skills, of any kind. A class brings one more: a weapon "
                    "for the paladin, miracles for the cleric, and fists for the monk."
                )
            ),
            PALADIN_WEAPON,
            written(
                msg(
                    "Lacking a skill forbids nothing: you only go without its bonus. A miracle, "
                    "though, seldom works for the untrained."
                )
            ),
            UNTRAINED,
            ruling(
                msg(
                    "A skill applies by itself if it has the name of one of your weapons, or is "
                    "called fists, miracles, dodge or hide. Any other has to be named for the test."
                ),
                replace=msg("Write, say: test charisma with persuasion."),
            ),
        ),
        original="навыки",
        terms=(
            "class",
            "paladin",
            "cleric",
            "monk",
            "untrained",
            "класс",
            "паладин",
            "клирик",
            "монах",
            "боевой монах",
            "skill",
            "навык",
        ),
        tables=("test",),
    ),
    Rule(
        "M3",
        msg("Three actions"),
        (
            written(
                msg(
                    "A turn holds three actions. Something as easy as a step back takes one, but no "
                    "roll. You may end your turn early, and lose what is left."
                )
            ),
            ruling(msg("The heroes' enemies play by these same rules.")),
            ruling(msg("There is no roll for initiative: every round follows the order listed.")),
            LATECOMERS,
        ),
        original="ход",
        terms=("turn", "action", "move", "end", "order", "initiative", "действие", "действия", "отойти"),
        tables=("actions",),
    ),
    Rule(
        "M4",
        msg("Attacking"),
        (
            written(
                msg(
                    "A punch is a test of agility. If it passes, the target can try to dodge, and a "
                    "hit that is not dodged goes on to damage."
                )
            ),
            ANY_WEAPON,
        ),
        original="удар",
        terms=(
            "attack",
            "hit",
            "fists",
            "weapon",
            "атака",
            "попадание",
            "точность",
            "кулаки",
            "кулачный бой",
            "оружие",
        ),
        tables=("test", "damage"),
    ),
    Rule(
        "M5",
        msg("Dodging"),
        (
            written(
                msg(
                    "Pass a test of agility, and a hit does nothing. A dodge counts among your three "
                    "actions, and each attacker has to be dodged separately."
                )
            ),
            ruling(msg("Each hit is dodged with a roll of its own, straight after the attack.")),
            DODGE_COST,
            ruling(msg("You get all three actions back when your turn ends.")),
        ),
        original="уворот",
        terms=("dodge", "take", "defence", "уклонение", "уклониться"),
        tables=("actions",),
    ),
    Rule(
        "M6",
        msg("Damage"),
        (
            written(
                msg(
                    "Throw d6, and add the weapon's damage and your own. In melee, your own is 1 for "
                    "every whole 3 of strength, and 1 for every whole 6 of agility. With a ranged or "
                    "thrown weapon it is 1 for every whole 3 of agility, and strength is no help."
                )
            ),
            BOTH_BONUSES,
            written(msg("Skill with the weapon makes it hit harder, as well as more often.")),
            SKILL_DAMAGE,
            BARE_FISTS,
            HEALTH,
            OUT,
        ),
        original="урон",
        terms=("health", "melee", "ranged", "thrown", "здоровье", "дальнобойное", "метательное"),
        tables=("damage",),
    ),
    Rule(
        "M7",
        msg("Miracles"),
        (
            written(
                msg(
                    "A miracle costs two actions. First you prepare it, with a test of intellect; "
                    "one that you prepared at leisure before the fight needs no test."
                )
            ),
            written(
                msg(
                    "Then you cast it. One that has to be aimed takes a test of agility. There is no "
                    "test if it covers an area, or if the GM agrees that you have a hand on the "
                    "target (point-blank)."
                )
            ),
            MIRACLE_SKILL,
            ONE_HELD,
            NO_DODGE,
            AREA,
            HEALING,
            MIRACLE_DICE,
        ),
        original="чудеса",
        terms=(
            "prepare",
            "cast",
            "aim",
            "heal",
            "area",
            "point-blank",
            "spell",
            "чудо",
            "заготовка",
            "каст",
            "лечение",
            "по площади",
            "площадь",
            "в упор",
            "прицеливание",
        ),
        tables=("actions",),
    ),
    Rule(
        "M8",
        msg("Cover"),
        (written(msg("Getting behind cover, out of the archers' sight, is a test of agility.")), COVER),
        original="укрытие",
        terms=("hide", "hidden", "спрятаться"),
        tables=("test",),
    ),
)
