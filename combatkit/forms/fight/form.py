"""The live form of a fight. It keeps what is being looked at; the fight itself is in the `History`."""

from collections.abc import Sequence
from contextlib import suppress

from combatkit.analysis.tactics.opponent import Opponent
from combatkit.engine.core.moves import Move
from combatkit.engine.core.rolls import Roll
from combatkit.engine.core.steps import Choice, Over
from combatkit.engine.history.history import History
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.panel import Offer
from combatkit.errors import InputError
from combatkit.forms.fight import controls
from combatkit.forms.fight.cards import cards, scene_chips, subtitle
from combatkit.forms.fight.log import log_entries
from combatkit.forms.fight.offers import chosen_target, move_button, offers_at, targets_of
from combatkit.forms.fight.stepping import stepped, stepper
from combatkit.forms.fight.still import ending, still_html, still_text
from combatkit.forms.odds.adviser import Adviser
from combatkit.forms.rule_view import opened_rule
from combatkit.prep import exports
from combatkit.view.markup import Child, Html, h
from combatkit.view.parts import button, frame, row, section, segmented, select_field
from combatkit.view.screen import Copy, Fields, NewCell, Screen

_EVENTS_A_PAGE = 40
_MOST_TARGET_BUTTONS = 4
# The page holds the script, so that it can still be copied once the kernel has gone.
_MOST_KEPT_IN_PAGE = 2_000


class FightForm(Screen):
    _cursor: int | None
    _modifier: int
    _grants: dict[str, int]

    def __init__(self, history: History, opponent: Opponent | None = None, in_notebook: bool = True) -> None:
        self._in_notebook = in_notebook
        self.history = history
        self.opponent = opponent or Opponent(history)
        self.adviser = Adviser(self.opponent, self.look_at)
        self._target: int | None = None
        self._rule: str | None = None
        self._events_shown = _EVENTS_A_PAGE
        self._forget()
        history.watchers.append(self._fight_changed)

    @property
    def revision(self) -> object:
        return self.history.revision

    @property
    def cell(self) -> str:
        """A cell that plays this fight again."""
        option = "--my-dice" if self.history.my_dice else f"--seed {self.history.seed}"
        return f"%%fight {self.history.cast.system.name} {option}\n{self.history.script}".rstrip()

    def do_play(self, value: str, fields: Fields) -> None:
        self._play(value)

    def do_line(self, value: str, fields: Fields) -> None:
        self._play(fields.get("line", ""))

    def do_gm(self, value: str, fields: Fields) -> None:
        self._play(controls.gm_line(self.history.now, value, fields))

    def do_roll(self, value: str, fields: Fields) -> None:
        self._throw("")

    def do_dice(self, value: str, fields: Fields) -> None:
        self._throw(controls.dice_in_brackets(fields.get("dice", "")))

    def do_auto(self, value: str, fields: Fields) -> None:
        self.history.play_out()

    def do_undo(self, value: str, fields: Fields) -> None:
        if self.opponent.can_undo:
            self.opponent.undo()

    def do_redo(self, value: str, fields: Fields) -> None:
        if self.history.can_redo:
            self.opponent.redo()

    def do_step(self, value: str, fields: Fields) -> None:
        self.look_at(stepped(self.history.snapshots, len(self._shown), value))

    def do_resume(self, value: str, fields: Fields) -> None:
        self.history.rewind(len(self._shown))

    def do_target(self, value: str, fields: Fields) -> None:
        self._target = _number(value.partition(":")[2])

    def do_modifier(self, value: str, fields: Fields) -> None:
        self._modifier = _number(value.partition(":")[2]) or 0

    def do_grant(self, value: str, fields: Fields) -> None:
        word, _, given = value.partition(":")
        number = 1 if given == "true" else _number(given)
        self._grants = {
            key: n for key, n in (self._grants | {word: number}).items() if n is not None and n >= 0
        }

    def do_rule(self, value: str, fields: Fields) -> None:
        self._rule = value if value in self.history.cast.system.rulebook and value != self._rule else None

    def do_earlier(self, value: str, fields: Fields) -> None:
        self._events_shown *= 2

    def do_cell(self, value: str, fields: Fields) -> NewCell:
        return NewCell(self.cell)

    def do_copy(self, value: str, fields: Fields) -> Copy:
        return Copy(self.cell)

    def do_export(self, value: str, fields: Fields) -> Copy:
        return Copy(exports.bbcode(self.history) if value == "BBCode" else exports.markdown(self.history))

    def look_at(self, length: int) -> None:
        """Show the fight as it was when its history had this many snapshots."""
        self._cursor = length if 0 < length < len(self.history.snapshots) else None

    def static_html(self) -> Html:
        return still_html(self.history)

    def text(self) -> str:
        return still_text(self.history)

    def html(self) -> Html:
        shown, system = self._shown, self.history.cast.system
        now, offers = shown[-1], self.adviser.consider(len(shown), self._offers())
        panel = system.panel(shown, offers) if system.panel else None
        board = h("div.ck-fight-panel", panel.draw()) if panel else None
        unplaced = {move: offer for move, offer in offers.items() if not panel or move not in panel.drawn}
        latest = h("div.ck-latest", " ".join(map(self.history.tell, now.events)), data_announce=True)
        desk = h(
            "div.ck-fight-desk", latest, self._desk(now, unplaced, len(unplaced) == len(offers)), self.alert()
        )
        keep = self.cell if len(self.history.snapshots) <= _MOST_KEPT_IN_PAGE else None
        playing = self._cursor is None and not isinstance(now.question, Over)
        return frame(
            system.title,
            cards(now),
            self.embed("adviser", self.adviser),
            h("div.ck-fight", desk, board, self._log(shown), data_panel=bool(panel), data_keep=keep),
            controls.gm_tools(now, self._modifier, self._grants) if playing else None,
            subtitle=subtitle(now),
            tools=[scene_chips(now), self._tools(playing)],
        )

    @property
    def _shown(self) -> Sequence[Snapshot]:
        return self.history.snapshots if self._cursor is None else self.history.snapshots[: self._cursor]

    def _forget(self) -> None:
        """Drop what held for one position only."""
        self._cursor = None
        self._modifier = 0
        self._grants = {}

    def _fight_changed(self) -> None:
        self._forget()
        self.error = None
        self.changed()

    def _play(self, lines: str) -> None:
        self.history.play(lines)
        self.adviser.reply()

    def _throw(self, dice: str) -> None:
        if not isinstance(self.history.now.question, Roll):
            raise InputError("No roll is due now.")
        modifier = f"{self._modifier:+d}" if self._modifier else ""
        self._play(" ".join(part for part in (self.history.now.moves[0], modifier, dice) if part))

    def _offers(self) -> dict[Move, Offer]:
        choice = self.history.now.question
        if self._cursor is not None or self.opponent.due or not isinstance(choice, Choice):
            return {}
        return offers_at(
            self.history.now, choice, chosen_target(self.history.now, choice, self._target), self._grants
        )

    def _desk(self, now: Snapshot, offers: dict[Move, Offer], has_focus: bool) -> Child:
        question = now.question
        if self._cursor is not None:
            where = f"Looking back: after roll {now.throws} of {self.history.now.throws}"
            back = button("Back to the present", "step", "last", kind="primary")
            resume = button(
                "Play on from here", "resume", title="Takes back what followed. Redo restores it."
            )
            return h("div.ck-prompt", where), self.adviser.alternatives(), row(back, resume)
        if isinstance(question, Over):
            return h("div.ck-prompt.ck-ending", ending(question))
        if self.opponent.due:
            thinking = f"{now.cast.names[question.who]} is thinking…"
            return h("div.ck-prompt", thinking, data_side=now.cast.colour(question.who))
        if isinstance(question, Roll):
            return controls.dice_entry(now, question.helped(self._modifier), self.history.my_dice)
        assert isinstance(question, Choice)
        buttons = [move_button(now, *offer, has_focus and not n) for n, offer in enumerate(offers.items())]
        prompt = f"{now.cast.names[question.who]} to move"
        return (
            h("div.ck-prompt", prompt, data_side=now.cast.colour(question.who)),
            h("div", question.prompt) if question.prompt else None,
            self._target_picker(question),
            h("div.ck-moves", buttons) if buttons else None,
        )

    def _target_picker(self, choice: Choice) -> Child:
        names = {who: self.history.cast.names[who] for who in targets_of(self.history.now, choice)}
        picker = segmented if len(names) <= _MOST_TARGET_BUTTONS else select_field
        return (
            picker("Target", "target", names, chosen_target(self.history.now, choice, self._target), "target")
            if len(names) > 1
            else None
        )

    def _log(self, shown: Sequence[Snapshot]) -> Html:
        rulebook = self.history.cast.system.rulebook
        events = [event for snapshot in shown for event in snapshot.events]
        first, fresh = max(0, len(events) - self._events_shown), len(events) - len(shown[-1].events)
        entries = log_entries(events[first:], first, fresh, rulebook, self.history.seed)
        earlier = (
            h("li", button("Show earlier", "earlier", kind="quiet"), data_key="earlier") if first else None
        )
        copies = [button(markup, "export", markup, "quiet") for markup in ("Markdown", "BBCode")]
        return section(
            "Log",
            h("ol.ck-log", earlier, entries, data_scroll_end=True, tabindex=0, aria_label="Log"),
            opened_rule(rulebook, self._rule) if self._rule else None,
            h("div.ck-tools", h("span.ck-muted", "Copy as"), copies),
            tools=stepper(at_start=len(shown) == 1, at_end=self._cursor is None),
            class_="ck-fight-log",
        )

    def _tools(self, playing: bool) -> Child:
        history, keeps = self.history, "Clicked moves are lost with the kernel. This keeps them."
        return [
            button("Undo", "undo", kind="quiet", disabled=not self.opponent.can_undo, data_repeat=True),
            button("Redo", "redo", kind="quiet", disabled=not history.can_redo, data_repeat=True),
            button(
                "Play out",
                "auto",
                "",
                "quiet",
                not playing or history.my_dice,
                title="To the end, by plain tactics.",
            ),
            button("Script to cell", "cell", title=keeps) if self._in_notebook else None,
            button("Copy script", "copy"),
        ]


def _number(text: str) -> int | None:
    with suppress(ValueError):
        return int(text[:6])
    return None
