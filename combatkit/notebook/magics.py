"""The magics. Each reads its line and calls the Python API."""

from collections import ChainMap
from typing import TYPE_CHECKING, Any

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
from combatkit.messages import tr
from combatkit.notebook.options import (
    DRILL_VALUES,
    FIGHT_SWITCHES,
    FIGHT_VALUES,
    Variables,
    dice_of,
    roster_of,
    seed_of,
    split_options,
    variable_of,
    with_variables,
)
from combatkit.words import listed

if TYPE_CHECKING:
    from combatkit.api.fights import Fight


class Starter(str):
    """The text of a starter cell."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(tr("A starter cell is ready below. Run it to begin."))


@magics_class
class CombatMagics(Magics):
    """They expand variables themselves, since IPython would run whatever dice and comments have in braces."""

    shell: Any

    @no_var_expand
    @needs_local_scope
    @line_magic
    def roll(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%roll EXPR [--dice 4,4] [--seed N]: roll dice, and show every die and every term."""
        expression, options = split_options(line, ("dice", "seed"), (), self._variables(local_ns))
        return ck.roll(expression, self._names(local_ns), dice=dice_of(options), seed=seed_of(options))

    @no_var_expand
    @needs_local_scope
    @line_magic
    def odds(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%odds EXPR [vs EXPR ...]: exact chances, for each total or for passing."""
        return ck.odds(with_variables(line, self._variables(local_ns)), self._names(local_ns))

    @no_var_expand
    @needs_local_scope
    @line_magic
    def rules(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%rules [SYSTEM [ID or TABLE or any term]]: the rulebook, with its tables as live forms."""
        return ck.rules(with_variables(line, self._variables(local_ns)))

    @no_var_expand
    @needs_local_scope
    @line_magic
    def drill(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%drill SYSTEM [--seed N] [--rules H8,H10] [--questions N]: questions, with a score by rule."""
        name, options = split_options(line, DRILL_VALUES, (), self._variables(local_ns))
        chosen = {key: options[key] for key in ("rules", "questions") if key in options}
        return ck.drill(_system(name, "%drill"), seed=seed_of(options), **chosen)

    @no_var_expand
    @needs_local_scope
    @line_magic
    def language(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """%language [en | ja | ru | es | fr]: the language of all that is shown, open forms too."""
        chosen = with_variables(line, self._variables(local_ns)).strip()
        code = ck.language(chosen or None)
        return None if chosen else code

    @no_var_expand
    @needs_local_scope
    @line_cell_magic
    def fight(self, line: str, cell: str | None = None, local_ns: dict[str, Any] | None = None) -> Any:
        """%%fight SYSTEM [--seed N] [--auto] [--my-dice] [--no-odds] [--machine SIDE[:TACTICS]]
        [--roster FILE] [--as NAME]

        Plays the cell, and writes clicked moves into it. %fight SYSTEM puts a starter cell below.
        """
        variables = self._variables(local_ns)
        name, options = split_options(line, FIGHT_VALUES, FIGHT_SWITCHES, variables)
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
            roster=roster_of(options, variables),
            first_line=2,
        )
        fight.form.variable = variable
        if "no-odds" in options:
            fight.show_odds(False)
        _hand_over(fight, options.get("machine", "").splitlines())
        _write_clicks_into_cell(fight)
        if variable:
            self.shell.user_ns[variable] = fight
        return fight

    def _variables(self, local_ns: dict[str, Any] | None) -> Variables:
        return ChainMap(local_ns or {}, self.shell.user_ns)

    def _names(self, local_ns: dict[str, Any] | None) -> Any:
        from combatkit.notebook.dice_names import NotebookNames

        return NotebookNames(local_ns or {}, self.shell.user_ns)


def _hand_over(fight: "Fight", choices: list[str]) -> None:
    """Each is `SIDE` or `SIDE:TACTICS`. A side's own name may hold a colon."""
    opponent = fight.form.opponent
    for choice in choices:
        side, colon, tactics = choice.rpartition(":")
        if colon and choice not in fight.history.cast.side_names:
            opponent.hand_over(side, tactics)
        else:
            opponent.hand_over(choice)
    opponent.play()


def _write_clicks_into_cell(fight: "Fight") -> None:
    from combatkit.notebook.kernel import has_user, running_cell

    if has_user() and (running := running_cell()):
        from combatkit.notebook.fight_cell import FightCell
        from combatkit.notebook.widget import widget_of

        if cell := FightCell.of(running.source, fight.form):
            widget_of(fight.form, cell)


def _system(name: str, magic: str) -> Any:
    from combatkit import systems

    if not name:
        names = listed(systems.names(), "or")
        raise InputError(tr("Name a system after {magic}: {systems}.", magic=magic, systems=names))
    return systems.find(name)
