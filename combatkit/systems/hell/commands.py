"""The game at an online table: BCDice's JD command, and a chat palette of it."""

from combatkit.dice import Command, CommandRoll
from combatkit.messages import Text, msg
from combatkit.systems.hell.rules.check import BASE_TARGET, TWO_DICE, check_roll
from combatkit.systems.hell.sheet import HouseRules, Sheet

_LOWEST, _CRITICAL = min(TWO_DICE.chances()), max(TWO_DICE.chances())


def _judged(target: int, risk: int | None) -> CommandRoll:
    return CommandRoll(
        dice=str(TWO_DICE),
        target=min(max(target, BASE_TARGET), _CRITICAL),
        fumble=min(max(risk or _LOWEST, _LOWEST), _CRITICAL - 1),
        critical=_CRITICAL,
    )


JUDGE = Command("JD", _judged)


def chat_palette(sheet: Sheet) -> list[Text]:
    """`{チャージ}` is the character's own status of that name."""
    lines: list[Text] = [msg("{roll} initiative", roll=str(TWO_DICE).upper())]
    for ability in sheet.ladder.values():
        roll = check_roll(0, sheet, ability, HouseRules(), charge=0, pressure=None)
        modifier = f"{roll.total(0):+d}" if roll.total(0) else ""
        name = ability.entry.original or ability.title
        lines.append(f"{JUDGE.word}{roll.target}+{{チャージ}}{modifier},{roll.risk} {name}")
    return [
        *lines,
        msg("For a counter, add the distance to the 5. Add each block to the risk after the comma."),
        msg(
            "BCDice judges a fumble on the dice, before any modifier, as the house rule fumble_on: dice does."
        ),
    ]
