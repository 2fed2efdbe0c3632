"""Screens that use every part of the markup, for the widget's tests to show in a kernel."""

from combatkit.errors import InputError
from combatkit.view import parts as ui
from combatkit.view.markup import h
from combatkit.view.screen import Copy, Download, NewCell, Screen, Window

SCRIPT = '%%fight x\nA: {from: "重打"}\n  indented (\n---\nA charge [4,4]\n'


class Game(Screen):
    def __init__(self):
        self.moves = []
        self.steps = 0
        self.polls_left = 0

    @property
    def revision(self):
        return len(self.moves)

    def do_play(self, value, fields):
        self.moves.append(value)

    def do_say(self, value, fields):
        if fields["line"] == "bad":
            raise InputError("That line is bad.")
        self.moves.append(f"{fields['line']} {fields['loud']}")

    def do_step(self, value, fields):
        self.steps += 1
        self.moves.append("step")

    def do_think(self, value, fields):
        self.polls_left -= 1

    def do_crash(self, value, fields):
        raise KeyError("lost")

    def do_hand(self, value, fields):
        return {"cell": NewCell(SCRIPT), "copy": Copy(SCRIPT), "file": Download("fight.txt", SCRIPT)}[value]

    def html(self):
        turn = len(self.moves)
        log = [h("div", move) for move in self.moves]
        return ui.frame(
            "Game",
            ui.row(
                ui.button(f"Move {turn}", "play", f"move {turn}", data_autofocus=True),
                ui.button("Open", "play", "opening") if turn == 0 else None,
                ui.button("Step", "step", data_repeat=True),
                [ui.button(label, "hand", label.lower()) for label in ("Cell", "Copy", "File")],
                ui.button("Crash", "crash"),
                ui.badge("ruling", "Ties go to the defender."),
            ),
            h(
                "form.ck-row",
                ui.text_field("Line", "line", data_clear=True),
                ui.toggle_field("Loud", "loud", False),
                ui.button("Say"),
                data_do="say",
            ),
            h("details", h("summary", "Why"), f"It costs $1 or $2 on turn {turn}."),
            h("div.log.ck-scroll", log, data_scroll_end=True, style="max-height:60px", tabindex=0),
            h("div.turn", f"Turn {turn}", data_announce=True),
            h("div", "Thinking", data_poll="think") if self.polls_left > 0 else None,
        )

    def static_html(self):
        return h("div", self.text())

    def text(self):
        return f"{len(self.moves)} moves"


class Turn(Game):
    def html(self):
        return h("div", f"Turn {len(self.moves)}")


class Tall(Game):
    """Its button lies far from what must be done next, and it has a view for a second window."""

    def __init__(self):
        super().__init__()
        self.public = Turn()
        self.public.moves = self.moves

    def do_play(self, value, fields):
        super().do_play(value, fields)
        self.public.changed()

    def do_window(self, value, fields):
        return Window(self.public)

    def html(self):
        gap = h("div", "A secret", style="height:1500px")
        buttons = ui.row(ui.button("Far below", "play"), ui.button("Window", "window"))
        return ui.frame("Tall", h("div", "Roll", data_next=True), gap, buttons)
