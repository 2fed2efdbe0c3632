"""The editor's boxes, each with its message beside it."""

from combatkit.engine.sheet_panel import Draft
from combatkit.engine.sheets.fields import About
from combatkit.engine.sheets.sheet import Record
from combatkit.forms.editor.drafts import NAME, VALUE, DraftCheck, box_key, info_of, row_shapes
from combatkit.messages import msg_in, term, tr, tr_in
from combatkit.prep.shapes import Shape, shapes_of
from combatkit.view import parts as ui
from combatkit.view.cells import heading_of
from combatkit.view.markup import Child, Html, h

_UNNAMED = {NAME: msg_in("term", "name"), VALUE: msg_in("term", "value")}


def label_of(field: str) -> str:
    label = heading_of(_UNNAMED.get(field, field))
    return label[:1].upper() + label[1:]


class Boxes:
    def __init__(self, record: type[Record], draft: Draft, check: DraftCheck, prefix: str) -> None:
        self.record, self.draft, self.check, self.prefix = record, draft, check, prefix

    def name(self) -> Html:
        return self._box(NAME, NAME, Shape("text"), self.draft.name, None)

    def field(self, field: str) -> Html:
        shape, text = shapes_of(self.record)[field], self.draft.texts.get(field, "")
        return self._box(field, field, shape, text, self.record, explained=True)

    def rows(self, field: str) -> Html:
        shape, about = shapes_of(self.record)[field], self.record.abouts()[field]
        record = shape.inner.inner if shape.inner.kind == "record" else None
        rows = [
            h(
                "div.ck-editor-row",
                h(
                    "div.ck-editor-row-boxes",
                    [
                        self._box(box_key(field, number, box), box, each, texts.get(box, ""), record)
                        for box, each in row_shapes(shape).items()
                    ],
                ),
                ui.button(
                    "✕",
                    "remove",
                    box_key(field, number),
                    "quiet",
                    aria_label=tr("Remove row {row} of {field}", row=place, field=heading_of(field)),
                ),
                self._message(box_key(field, number)),
                role="group",
                aria_label=f"{label_of(field)} {place}",
                data_key=number,
            )
            for place, (number, texts) in enumerate(self.draft.rows[field].items(), 1)
        ]
        removed = self.draft.removed[-1] if self.draft.removed else None
        gone = removed[2].get(NAME) or removed[2].get("name") if removed else ""
        put_back = tr("Put back {name}", name=gone[:40]) if gone else tr("Put back the row")
        tools = ui.row(
            ui.button(
                tr("+ Add"),
                "add",
                field,
                aria_label=tr("Add to {field}", field=heading_of(field)),
                data_autofocus=bool(removed),
            ),
            ui.button(put_back, "put-back", kind="quiet") if removed and removed[0] == field else None,
            h("span.ck-editor-help", about.text),
        )
        title = ui.term(label_of(field), _original(field, about))
        return ui.section(title, h("div.ck-editor-rows", rows, self._message(field), tools), data_key=field)

    def _box(
        self,
        key: str,
        field: str,
        shape: Shape,
        text: str,
        record: type[Record] | None,
        explained: bool = False,
    ) -> Html:
        info = info_of(record, field) if record and field not in _UNNAMED else None
        about = record.abouts()[field] if record and info else About("")
        default = None if info is None or info.is_required() else info.get_default(call_default_factory=True)
        attributes = {
            "name": key,
            "data_do": "set",
            "data_value": key,
            "aria_label": label_of(field),
            "aria_description": about.text or None,
            "aria_invalid": "true" if key in self.check.faults else None,
            "aria_describedby": self._id(key) if key in self.check.faults else None,
            "title": None if explained else about.text or None,
        }
        label = h("span.ck-label", ui.term(label_of(field), _original(field, about) if explained else None))
        usual = "" if default is None or shape.nested else term(str(default))
        hint = tr_in("an empty box", "needed") if key in self.check.missing else usual
        control: Child
        if shape.kind == "flag":
            on = text == "true" if text else default is True
            control = h(
                "span.ck-toggle", h("input", type="checkbox", role="switch", checked=on, **attributes)
            )
        elif shape.kind == "word":
            options = {"": f"({hint or tr_in('an empty box', 'none')})"} | {
                word: term(word) for word in shape.words
            }
            entries = [
                h("option", shown, value=word, selected=word == text) for word, shown in options.items()
            ]
            control = h("select.ck-input", entries, **attributes)
        elif key == "notes":
            control = h("textarea.ck-input", "\n", text, rows=2, data_live=True, **attributes)
        else:
            typing = {
                "autocomplete": "off",
                "spellcheck": "false",
                "data_live": True,
                "placeholder": hint or None,
            }
            control = h("input.ck-input", type="text", value=text, **typing, **attributes)
        stand_in = ui.badge("stand-in", about.default.explanation) if about.default and not text else None
        return h(
            "div.ck-editor-box",
            h("label.ck-field", label, control),
            self._message(key) or (h("div.ck-editor-help", about.text, " ", stand_in) if explained else None),
            data_kind={NAME: "name", "name": "name", "notes": "notes"}.get(field, shape.kind),
            data_faulty=key in self.check.faults,
            data_key=key,
        )

    def _message(self, key: str) -> Html | None:
        fault = self.check.faults.get(key)
        return h("div.ck-editor-fault", fault, id=self._id(key)) if fault else None

    def _id(self, key: str) -> str:
        return f"{self.prefix}-{key}"


def _original(field: str, about: About) -> str | None:
    """The game's own word, and no mere respelling of ours."""
    return next((each for each in about.also[:1] if "_" not in each and each.lower() != field), None)
