"""The form that asks what each column of a roster is, and gives the line that reads it so."""

from typing import Any

from combatkit.errors import InputError
from combatkit.messages import Text, msg, term, tr, tr_n
from combatkit.prep.rosters.columns import FROM, LEAVE_OUT, NAME, NOTES, ColumnRole, Roles, roles_of
from combatkit.prep.rosters.loading import MOST_FAULTS_TOLD, Loaded, RosterError
from combatkit.prep.rosters.roster_display import fighter_blocks
from combatkit.view import parts as ui
from combatkit.view.markup import Child, Html, h
from combatkit.view.screen import Fields, NewCell, Screen
from combatkit.view.static import static_frame

_ROLE_NAMES = {
    NAME: msg("the fighter's name"),
    FROM: msg("the sheet to start from"),
    NOTES: msg("keep as notes"),
    LEAVE_OUT: msg("leave out"),
}
_SAMPLES = 3
_SAMPLE_LETTERS = 28
_FIGHTERS_SHOWN = 4


class ColumnForm(Screen):
    def __init__(self, refusal: RosterError) -> None:
        self._loader, self._first = refusal.loader, refusal.outcome
        columns: dict[str, ColumnRole] = {}
        # Those in doubt come first. Worksheets that share a heading share the choice.
        for each in (*self._first.questions, *self._first.roles):
            if each.question or each.column.heading or each.column.cells:
                columns.setdefault(each.column.title, each)
        self._columns = list(columns.values())
        self._choose(
            {**self._loader.given, **{each.column.title: each.role for each in self._first.questions}}
        )

    @property
    def line(self) -> str:
        """The Python that reads the roster as the form now has it."""
        return f"party = {self._loader.call(self._chosen)}"

    def do_choose(self, value: str, fields: Fields) -> None:
        number, _, role = value.partition(":")
        titles = {f"column-{n}": each.column.title for n, each in enumerate(self._columns)}
        if number in titles and role in roles_of(self._loader.system.sheet):
            self._choose({**self._chosen, titles[number]: role})

    def do_cell(self, value: str, fields: Fields) -> NewCell:
        return NewCell(f"import combatkit as ck\n\n{self.line}\nparty")

    def saved(self) -> Any:
        return {"columns": dict(self._chosen)}

    def restore(self, state: Any) -> None:
        chosen = state.get("columns") if isinstance(state, dict) else None
        titles, roles = {each.column.title for each in self._columns}, roles_of(self._loader.system.sheet)
        if not isinstance(chosen, dict) or not all(
            key in titles and role in roles for key, role in chosen.items()
        ):
            raise InputError(tr("These choices were made for other columns."))
        self._choose(chosen)

    def html(self) -> Html:
        rows = [self._row(number, each) for number, each in enumerate(self._columns)]
        return ui.frame(
            tr("What is each column?"),
            h("div.ck-column-list", rows),
            self._result(self._loaded),
            subtitle=self._subtitle(),
        )

    def static_html(self) -> Html:
        return static_frame(
            tr("What is each column?"),
            *(h("div", remark) for _, remark in self._first.remarks()),
            h("code", self.line, style="white-space:pre-wrap"),
            subtitle=self._subtitle(),
        )

    def text(self) -> str:
        return "\n".join([*(remark for _, remark in self._first.remarks()), self.line])

    def _choose(self, chosen: Roles) -> None:
        self._chosen = dict(chosen)
        self._loaded = self._loader.read(self._chosen)

    def _subtitle(self) -> str:
        return tr_n(
            "{n} column needs your word. The best guess is chosen.",
            "{n} columns need your word. The best guesses are chosen.",
            sum(bool(each.question) for each in self._columns),
        )

    def _row(self, number: int, first: ColumnRole) -> Html:
        column = first.column
        now = next(each for each in self._loaded.roles if each.column is column)
        options: dict[str, Text] = {
            role: _ROLE_NAMES.get(role) or term(role).replace("_", " ")
            for role in roles_of(self._loader.system.sheet)
        }
        samples = [
            h("span.ck-column-sample", text if len(text) <= _SAMPLE_LETTERS else text[:_SAMPLE_LETTERS] + "…")
            for text in list(dict.fromkeys(column.cells.values()))[:_SAMPLES]
        ]
        role = self._chosen.get(column.title, now.role)
        question = now.question or first.question
        return h(
            "div.ck-column",
            h("div.ck-column-heading", column.title),
            h("div.ck-column-samples", samples),
            ui.select_field(column.title, f"column-{number}", options, role, do="choose"),
            h("div.ck-column-question", h("b", "? ", aria_hidden="true"), question) if question else None,
            data_asked=bool(question),
            data_key=f"row-{number}",
        )

    def _result(self, loaded: Loaded) -> Child:
        roster = loaded.roster
        guess = [ui.note(each) for each in self._loader.guess]
        if loaded.whole:
            shown = {name: roster[name] for name in list(roster)[:_FIGHTERS_SHOWN]}
            title = tr_n("This gives {n:,} fighter", "This gives {n:,} fighters", len(roster))
            outcome = ui.section(title, h("div", fighter_blocks(roster.system, shown)), guess)
        else:
            remarks = [h("li", remark) for _, remark in loaded.remarks()[:MOST_FAULTS_TOLD]]
            outcome = ui.section(
                tr("Still to mend"), ui.note(h("ul.ck-column-faults", remarks), tone="warn"), guess
            )
        runs = self._loader.file is not None
        return [
            outcome,
            ui.section(
                tr("The line to use")
                if runs
                else tr("The line to use, with your table in place of the dots"),
                h("div.ck-column-line", ui.code_block(self.line)),
                ui.row(
                    ui.button(tr("Put it in a new cell"), "cell", kind="primary", disabled=not loaded.whole)
                )
                if runs
                else None,
            ),
        ]
