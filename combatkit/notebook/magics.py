"""The magics. Each reads its line and calls the Python API."""

from pathlib import Path
from typing import Any

from IPython.core.magic import (
    Magics,
    line_cell_magic,
    line_magic,
    magics_class,
    needs_local_scope,
    no_var_expand,
)

import combatkit as ck
from combatkit.errors import InputError
from combatkit.notebook.options import (
    FIGHT_SWITCHES,
    FIGHT_VALUES,
    dice_of,
    seed_of,
    split_options,
    variable_of,
)
from combatkit.words import listed


class Starter(str):
    """The text of a starter cell."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("A starter cell is ready below. Run it to begin.")


@magics_class
class CombatMagics(Magics):
    shell: Any

    @no_var_expand
    @needs_local_scope
    @line_magic
    def roll(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%roll EXPR [--dice 4,4] [--seed N]: roll dice, and show every die and every term."""
        expression, options = split_options(line, ("dice", "seed"))
        return ck.roll(expression, self._names(local_ns), dice=dice_of(options), seed=seed_of(options))

    @no_var_expand
    @needs_local_scope
    @line_magic
    def odds(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%odds EXPR [vs EXPR ...]: exact chances, for each total or for passing."""
        return ck.odds(line, self._names(local_ns))

    @no_var_expand
    @line_magic
    def rules(self, line: str) -> Any:
        """%rules [SYSTEM [ID or TABLE or any term]]: the rulebook, with its tables as live forms."""
        return ck.rules(line)

    @no_var_expand
    @line_magic
    def drill(self, line: str) -> Any:
        """%drill SYSTEM [--seed N]: endless questions, with a score by rule."""
        system, options = split_options(line, ("seed",))
        return ck.drill(_system(system, "%drill"), seed=seed_of(options))

    @no_var_expand
    @line_cell_magic
    def fight(self, line: str, cell: str | None = None) -> Any:
        """%%fight SYSTEM [--seed N] [--auto] [--my-dice] [--no-odds] [--roster FILE] [--as NAME]

        Plays the cell. %fight SYSTEM puts a starter cell below.
        """
        name, options = split_options(line, FIGHT_VALUES, FIGHT_SWITCHES)
        system = _system(name, "%%fight")
        if cell is None:
            starter = Starter(f"%%fight {line.strip()}\n{system.starter}".rstrip())
            self.shell.set_next_input(str(starter))
            return starter
        variable = variable_of(options)
        fight = ck.fight(
            system,
            cell,
            seed=seed_of(options),
            auto="auto" in options,
            my_dice="my-dice" in options,
            roster=roster_of(options, self.shell.user_ns),
            first_line=2,
        )
        if "no-odds" in options:
            fight.show_odds(False)
        if variable:
            self.shell.user_ns[variable] = fight
        return fight

    def _names(self, local_ns: dict[str, Any] | None) -> Any:
        from combatkit.notebook.names import NotebookNames

        return NotebookNames(local_ns or {}, self.shell.user_ns)


def roster_of(options: dict[str, str], variables: dict[str, Any]) -> Any:
    """A file's path, or the notebook variable of that name."""
    source = options.get("roster")
    return source and variables.get(source, Path(source))


def _system(name: str, magic: str) -> Any:
    from combatkit import systems

    if not name:
        raise InputError(f"Name a system after {magic}: {listed(systems.names(), 'or')}.")
    return systems.find(name)
