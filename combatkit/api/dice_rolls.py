"""`ck.roll` and `ck.odds`: the dice, with every game's own commands."""

from collections.abc import Iterable

from combatkit import dice as notation
from combatkit.dice import Command, ComparedOdds, Distribution, Names, RollResult


def roll(
    text: str, names: Names | None = None, *, dice: Iterable[int] | None = None, seed: int | None = None
) -> RollResult:
    """Rolls `text`, such as `"2d6+charge >= 10"`.

    `names` gives each name's value. `dice` gives the faces of real dice, in the order thrown;
    otherwise `seed` makes the roll repeatable.
    """
    return notation.roll(text, names, dice=dice, seed=seed, commands=_command)


def odds(text: str, names: Names | None = None) -> Distribution | ComparedOdds:
    """The exact odds of `text`, such as `"2d6+1 >= 10"`, or of several rolls: `"2d6 vs 1d12"`."""
    return notation.odds(text, names, commands=_command)


def _command(word: str) -> Command | None:
    # Only a roll that starts like a command gets here, so plain dice never load a game.
    from combatkit import systems

    commands = (command for name in systems.names() for command in systems.find(name).commands)
    return next((command for command in commands if command.word == word), None)
