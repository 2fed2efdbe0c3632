"""The fights that were opened from a report, a map or a balance result. None is ever thrown away."""

from typing import Any, NamedTuple

from combatkit.engine.core.steps import Over
from combatkit.errors import InputError
from combatkit.forms.fight.form import FightForm
from combatkit.messages import tr
from combatkit.prep.balance.lineups import Plan
from combatkit.prep.next_fight import next_history
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, row, tabs
from combatkit.view.screen import Fields, Screen


class Rehearsal(NamedTuple):
    stage: int
    """Which of the plan's fights it is."""
    form: FightForm


class Rehearsals(Screen):
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.played: list[Rehearsal] = []
        self._place = 0
        self.elsewhere: FightForm | None = None

    @property
    def latest(self) -> FightForm | None:
        """The fight on show, once a move is made in it; else the one that Python began."""
        shown = self.played[self._place].form if self.played else None
        return shown if shown and shown.history.lines else self.elsewhere

    @property
    def revision(self) -> object:
        return len(self.played), self._place

    def open(self) -> None:
        """Begin the first fight, unless one is there."""
        if not self.played:
            self.add(FightForm(self.plan.first.begin()))

    def add(self, form: FightForm, stage: int = 0) -> None:
        self.played.append(Rehearsal(stage, form))
        self._place = len(self.played) - 1
        self.changed()

    def do_again(self, value: str, fields: Fields) -> None:
        self.add(FightForm(self.plan.first.begin()))

    def do_onward(self, value: str, fields: Fields) -> None:
        if self._can_go_on:
            stage, form = self.played[self._place]
            foes = {
                name: sheet.plain()
                for name, sheet in self.plan.fights[stage + 1].entries(party=False).items()
            }
            history = next_history(form.history, foes, self.plan.rest, self._party)
            self.add(FightForm(history), stage + 1)

    def do_look(self, value: str, fields: Fields) -> None:
        self._place = next((n for n in range(len(self.played)) if str(n) == value), self._place)

    def saved(self) -> Any:
        fights = [{"stage": stage, "fight": form.saved()} for stage, form in self.played]
        return {"fighters": self._fighters, "fights": fights, "shown": self._place}

    def restore(self, state: Any) -> None:
        match state:
            case {"fighters": fighters, "fights": list(fights), "shown": int(shown)} if (
                0 <= shown < max(len(fights), 1)
            ):
                if fighters != self._fighters:
                    raise InputError(tr("The saved fight was between other fighters, or under other rules."))
                self.played, self._place = [self._read_one(each) for each in fights], shown
                self.changed()
            case _:
                raise InputError(tr("What was saved here is not a fight."))

    def html(self) -> Html:
        form = self.played[self._place].form
        over = isinstance(form.history.now.question, Over)
        onward = tr("On to fight {number}", number=self.played[self._place].stage + 2)
        tools: Child = [
            button(onward, "onward", kind="primary") if self._can_go_on else None,
            button(tr("Play again, with new dice"), "again") if over else None,
        ]
        return h(
            "div.ck-rehearsals",
            tabs(self._titles(), self._place, "look", tr("Fights played")) if len(self.played) > 1 else None,
            row(tools) if over else None,
            self.embed("fight", form),
        )

    @property
    def _fighters(self) -> list[dict[str, Any]]:
        casts = (lineup.cast for lineup in self.plan.fights)
        return [{name: each.plain() for name, each in {"rules": c.rules, **c.entries}.items()} for c in casts]

    @property
    def _party(self) -> str:
        """The party's side in the fight on show. In a later one, it is listed first."""
        stage, form = self.played[self._place]
        return form.history.cast.sides[0] if stage else self.plan.first.side

    @property
    def _can_go_on(self) -> bool:
        stage, form = self.played[self._place]
        end = form.history.now.question
        through = isinstance(end, Over) and (end.truce or end.winner == self._party)
        return through and stage + 1 < len(self.plan.fights)

    def _read_one(self, state: Any) -> Rehearsal:
        match state:
            case {"stage": int(stage), "fight": fight} if 0 <= stage < len(self.plan.fights):
                return Rehearsal(stage, FightForm.from_saved(fight, system=self.plan.first.cast.system))
        raise InputError(tr("What was saved here is not a fight."))

    def _titles(self) -> dict[int, str]:
        titles, attempt = {}, 0
        for place, (stage, _) in enumerate(self.played):
            attempt += stage == 0
            titles[place] = (
                tr("Try {attempt}", attempt=attempt)
                if len(self.plan.fights) == 1
                else tr("Try {attempt}, fight {number}", attempt=attempt, number=stage + 1)
            )
        return titles


class Playable(Screen):
    """A result with a button that opens its fight in place."""

    def __init__(self, plan: Plan) -> None:
        self.rehearsals = Rehearsals(plan)
        self._playing = False

    def do_play(self, value: str, fields: Fields) -> None:
        self.rehearsals.open()
        self._playing = bool(value)

    def saved(self) -> Any:
        return {"rehearsals": self.rehearsals.saved(), "open": self._playing}

    def restore(self, state: Any) -> None:
        state = state if isinstance(state, dict) else {}
        self.rehearsals.restore(state.get("rehearsals"))
        self._playing = bool(state.get("open") and self.rehearsals.played)
        self.changed()

    def play_button(self) -> Html:
        if self._playing:
            return button(tr("Hide the fight"), "play", "")
        several = len(self.rehearsals.plan.fights) > 1
        return button(
            tr("Play this evening") if several else tr("Play this fight"), "play", "open", "primary"
        )

    def fight_on_show(self) -> Child:
        return self.embed("rehearsals", self.rehearsals) if self._playing else None
