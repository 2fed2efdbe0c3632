"""Drawing one fight: its cards, panel, desk, log and tools."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history.history import History
from combatkit.engine.history.snapshots import Snapshot, Told
from combatkit.engine.panel import Offer
from combatkit.forms.fight.corrections import Correction, set_aside_note
from combatkit.forms.fight.desk import choice_desk, for_this_roll
from combatkit.forms.fight.dice_entry import dice_entry
from combatkit.forms.fight.fighter_cards import cards, scene_chips, subtitle
from combatkit.forms.fight.log import log_entries
from combatkit.forms.fight.offers import chosen_target, offers_at
from combatkit.forms.fight.stepping import stepper
from combatkit.forms.fight.still import ending
from combatkit.forms.rule_view import opened_rule
from combatkit.messages import tr
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame, row, section

if TYPE_CHECKING:
    from combatkit.forms.fight.form import FightForm

_EVENTS_A_PAGE = 40
# The page holds the script, so that it can still be copied once the kernel has gone.
_MOST_KEPT_IN_PAGE = 2_000


@dataclass
class Viewpoint:
    """What the user is looking at, or has chosen but not yet played."""

    cursor: int | None = None
    """How many snapshots are shown, when looking back."""
    correction: Correction | None = None
    modifier: int = 0
    grants: dict[str, int] = field(default_factory=dict)
    target: int | None = None
    rule: str | None = None
    events_shown: int = _EVENTS_A_PAGE

    def forget(self) -> None:
        """Drop what held for one position only."""
        self.cursor = self.correction = None
        self.modifier, self.grants = 0, {}

    def shown(self, history: History) -> Sequence[Snapshot]:
        return history.snapshots if self.cursor is None else history.snapshots[: self.cursor]


class FightLayout:
    def __init__(self, form: "FightForm", view: Viewpoint, in_notebook: bool) -> None:
        self._form, self._history, self._view, self._in_notebook = form, form.history, view, in_notebook

    def html(self) -> Html:
        shown, system = self._view.shown(self._history), self._history.cast.system
        now, offers = shown[-1], self._form.adviser.consider(len(shown), self._offers())
        panel = system.panel(shown, offers) if system.panel else None
        drawing, placed = (panel.draw(), panel.drawn) if panel else (None, set())
        unplaced = {move: offer for move, offer in offers.items() if move not in placed}
        on_panel = bool(placed) and not self._view.correction
        board = (
            h("div.ck-fight-panel", drawing, data_next=self._next_key if on_panel else None)
            if panel
            else None
        )
        desk = h(
            "div.ck-fight-desk",
            h("div.ck-latest", " ".join(map(self._history.tell, now.events)), data_announce=True),
            h(
                "div.ck-desk-next",
                self._desk(now, unplaced, not placed),
                data_next=None if on_panel else self._next_key,
            ),
            self._form.alert(),
            set_aside_note(self._history),
        )
        keep = self._form.cell if len(self._history.snapshots) <= _MOST_KEPT_IN_PAGE else None
        return frame(
            system.title,
            cards(now),
            self._form.embed("adviser", self._form.adviser),
            h(
                "div.ck-fight",
                desk,
                board,
                self._log(shown),
                data_panel=bool(panel),
                data_keep=keep,
                data_keep_name="fight.txt",
            ),
            self._foot(now),
            subtitle=subtitle(now),
            tools=[
                scene_chips(now),
                self._tools(self._view.cursor is None and not isinstance(now.question, Over)),
            ],
        )

    def _offers(self) -> dict[Move, Offer]:
        now = self._history.now
        if self._view.cursor is not None or self._form.opponent.due or not isinstance(now.question, Choice):
            return {}
        return offers_at(
            now, now.question, chosen_target(now, now.question, self._view.target), self._view.grants
        )

    @property
    def _next_key(self) -> str:
        """Changes when there is something new to do, and so not with a GM's line."""
        if self._view.correction:
            return f"line {self._view.correction.number}"
        played = (
            each.actions for each in reversed(self._history.snapshots) if not isinstance(each.action, Told)
        )
        return str(next(played))

    def _desk(self, now: Snapshot, offers: dict[Move, Offer], has_focus: bool) -> Child:
        question = now.question
        if self._view.correction:
            return self._form.embed("correction", self._view.correction)
        if self._view.cursor is not None:
            where = tr(
                "Looking back: after roll {number} of {count}",
                number=now.throws,
                count=self._history.now.throws,
            )
            back = button(tr("Back to the present"), "step", "last", kind="primary")
            resume = button(
                tr("Play on from here"), "resume", title=tr("Takes back what followed. Redo restores it.")
            )
            return h("div.ck-prompt", where), self._form.adviser.alternatives(), row(back, resume)
        if isinstance(question, Over):
            has_gone_on = self._form.following and (
                self._form.following.history.can_start_again or self._form.following.following
            )
            onward = (
                self._form.embed("onward", self._form.onward)
                if now.table.standing and not has_gone_on
                else None
            )
            return h("div.ck-prompt.ck-ending", ending(question)), onward
        if self._form.opponent.due:
            thinking = tr("{name} is thinking…", name=now.cast.names[question.who])
            return h("div.ck-prompt", thinking, data_side=now.colour(question.who))
        if isinstance(question, Roll):
            return dice_entry(now, question.helped(self._view.modifier), self._history.my_dice)
        assert isinstance(question, Choice)
        return choice_desk(now, question, offers, self._view.target, has_focus)

    def _log(self, shown: Sequence[Snapshot]) -> Html:
        entries, has_more = log_entries(shown, self._view.events_shown, self._history.seed)
        earlier = (
            h("li", button(tr("Show earlier"), "earlier", kind="quiet"), data_key="earlier")
            if has_more
            else None
        )
        return section(
            tr("Log"),
            h("ol.ck-log", earlier, entries, data_scroll_end=True, tabindex=0, aria_label=tr("Log")),
            opened_rule(self._history.cast.system.rulebook, self._view.rule) if self._view.rule else None,
            tools=stepper(at_start=len(shown) == 1, at_end=self._view.cursor is None),
            class_="ck-fight-log",
        )

    def _tools(self, playing: bool) -> Child:
        history = self._history
        to_the_end, afresh = (
            tr("To the end, by sensible tactics."),
            tr("Clears the moves. Undo brings them back."),
        )
        return [
            button(tr("Undo"), "undo", kind="quiet", disabled=not self._form.can_undo, data_repeat=True),
            button(tr("Redo"), "redo", kind="quiet", disabled=not history.can_redo, data_repeat=True),
            button(tr("Play out"), "auto", "", "quiet", not playing or history.my_dice, title=to_the_end),
            button(tr("Start again"), "again", "", "quiet", not history.can_start_again, title=afresh),
        ]

    def _foot(self, now: Snapshot) -> Html:
        granted = for_this_roll(now, self._view.modifier, self._view.grants)
        tools = h(
            "div.ck-stack", row(granted) if granted else None, self._form.embed("gm", self._form.gm_tools)
        )
        second_screen = tr("A window for a second screen, with no secrets and no odds.")
        sharing = row(
            button(tr("Players' view"), "players", title=second_screen),
            button(tr("Script to cell"), "cell") if self._in_notebook else None,
            button(tr("Copy script"), "copy"),
            class_="ck-sharing",
        )
        return h(
            "div.ck-fight-foot",
            h(
                "details.ck-gm",
                h("summary", tr("GM tools")),
                tools,
                data_key="gm",
                hidden=self._view.cursor is not None,
            ),
            h(
                "details.ck-gm",
                h("summary", tr("Copy the log")),
                self._form.embed("copier", self._form.copier),
                data_key="log",
            ),
            sharing,
        )
