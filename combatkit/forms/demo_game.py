"""All that a visitor to the demo page has under way in one game."""

from typing import Any
from urllib.parse import urlencode

from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.core.system import System
from combatkit.engine.history.history import History
from combatkit.errors import InputError
from combatkit.forms.demo_fighters import DemoFighters
from combatkit.forms.drill import DrillForm
from combatkit.forms.fight.form import FightForm
from combatkit.forms.rule_browser import RulebookForm
from combatkit.messages import tr
from combatkit.view.screen import Fields
from combatkit.words import quoted

_MOST_KEPT = 10


class DemoGame:
    """It is kept while they look at another game."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.lineup = DemoFighters(system)
        self.rules = RulebookForm(system, in_notebook=False)
        self.fight: FightForm | None = None
        self.fighting = False
        self.earlier_fights: list[Any] = []
        """The saved states of those that a new one replaced, the latest last."""
        self.drill: DrillForm | None = None
        self.assignment: Fields = {}
        """What a teacher's link set. Each assignment has a drill of its own."""
        self._other_drills: dict[str, Any] = {}

    def start(self) -> None:
        cast, machine = self.lineup.cast()
        opponent = Opponent(History(cast))
        if machine:
            opponent.hand_over(machine, "sensible")
            opponent.play()
        self.earlier_fights = [*self.earlier_fights, *self._begun()][-_MOST_KEPT:]
        self.fight, self.fighting = FightForm(opponent.history, opponent, in_notebook=False), True

    def bring_back_fight(self) -> None:
        """A new fight that has begun goes to the back of the queue, so this too loses nothing."""
        if self.earlier_fights:
            fight = FightForm.from_saved(self.earlier_fights[-1], in_notebook=False)
            self.earlier_fights = [*self._begun(), *self.earlier_fights[:-1]]
            self.fight, self.fighting = fight, True

    def open_drill(self, assignment: Fields) -> None:
        seed = assignment.get("seed")
        if seed is not None and not (seed.removeprefix("-").isdecimal() and len(seed) <= 30):
            raise InputError(tr("A drill's seed is a whole number, not {typed}.", typed=quoted(seed)))
        rules, questions = assignment.get("rules"), assignment.get("questions")
        drill = DrillForm(self.system, None if seed is None else int(seed), rules, questions)
        if (state := self._other_drills.get(urlencode(assignment))) is not None:
            drill.restore(state)
        self._other_drills = self._drills()
        self.drill, self.assignment = drill, assignment

    def saved(self) -> dict[str, Any]:
        return {
            "lineup": self.lineup.saved(),
            "fight": self.fight and self.fight.saved(),
            "fighting": self.fighting,
            "earlier": self.earlier_fights,
            "drills": self._drills(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.lineup.restore(state["lineup"])
        self.fight = state["fight"] and FightForm.from_saved(state["fight"], in_notebook=False)
        self.fighting, self.earlier_fights = bool(state["fighting"]), list(state["earlier"])
        self._other_drills = dict(state["drills"])

    def _drills(self) -> dict[str, Any]:
        drills = dict(self._other_drills)
        if self.drill:
            drills.pop(key := urlencode(self.assignment), None)
            drills[key] = self.drill.saved()
        return dict(list(drills.items())[-_MOST_KEPT:])

    def _begun(self) -> list[Any]:
        return [self.fight.saved()] if self.fight and self.fight.opponent.can_undo else []
