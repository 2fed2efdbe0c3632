"""The editor's work as data that a notebook can keep."""

from typing import Any

from pydantic import BaseModel, ValidationError

from combatkit.engine.core.system import System
from combatkit.engine.sheet_panel import Draft
from combatkit.errors import InputError
from combatkit.forms.editor.drafts import has_rows, row_shapes
from combatkit.messages import tr
from combatkit.prep.shapes import shapes_of


class KeptRow(BaseModel):
    field: str
    boxes: dict[str, str]
    removed: bool = False


class KeptDraft(BaseModel):
    name: str
    boxes: dict[str, str]
    rows: list[KeptRow]

    @classmethod
    def of(cls, draft: Draft) -> "KeptDraft":
        rows = {
            number: KeptRow(field=field, boxes=boxes)
            for field, own in draft.rows.items()
            for number, boxes in own.items()
        }
        rows |= {n: KeptRow(field=field, boxes=boxes, removed=True) for field, n, boxes in draft.removed}
        boxes = {field: text for field, text in draft.texts.items() if text}
        return cls(name=draft.name, boxes=boxes, rows=[rows[number] for number in sorted(rows)])

    def draft(self) -> Draft:
        draft = Draft(self.name)
        draft.texts = dict(self.boxes)
        for row in self.rows:
            number = draft.add(row.field, row.boxes)
            if row.removed:
                draft.remove(row.field, number)
        return draft

    def fits(self, system: System) -> bool:
        shapes = shapes_of(system.sheet)
        lists = {field: row_shapes(shape) for field, shape in shapes.items() if has_rows(shape)}
        return self.boxes.keys() <= shapes.keys() - lists.keys() and all(
            row.field in lists and row.boxes.keys() <= lists[row.field].keys() for row in self.rows
        )


class KeptWork(BaseModel):
    system: str
    start: dict[str, Any]
    """The sheet that the cell gave the editor, to tell whether that has changed since."""
    shown: KeptDraft
    set_aside: list[KeptDraft] = []
    file: str = ""

    @classmethod
    def read(cls, state: Any, system: System) -> "KeptWork":
        try:
            work = cls.model_validate(state)
        except ValidationError:
            raise InputError(tr("What was saved here is not a sheet.")) from None
        if work.system != system.name or not all(each.fits(system) for each in (work.shown, *work.set_aside)):
            raise InputError(tr("The saved sheet is not one for {system}.", system=system.name))
        return work
