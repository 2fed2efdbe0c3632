"""Characters as Cocofolia, the Japanese online table, has them on the clipboard."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from combatkit.engine.core import machine
from combatkit.engine.core.system import System
from combatkit.engine.core.table import AnyTable, Table
from combatkit.engine.sheets.sheet import FieldError, Sheet, bare_key, field_key
from combatkit.messages import tr
from combatkit.prep.rosters.palette import chat_palette, sparring_casts
from combatkit.prep.rosters.writing import sheet_rows
from combatkit.view.markup import h
from combatkit.view.static import static_frame
from combatkit.words import quoted


class Clipboard(str):
    """JSON that shows without Python's quotes and escapes, so that it can be copied as it stands."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        text = h("pre", str(self), style="white-space:pre-wrap;word-break:break-all;user-select:all")
        return str(
            static_frame("Cocofolia", text, subtitle=tr("Copy all of this, and paste it into the room."))
        )


def read_character(system: System, document: Mapping[Any, Any]) -> dict[str, object] | None:
    """Its statuses and parameters as fields by their labels. None for any other kind of document."""
    data = document.get("data")
    if data is None or not isinstance(data, Mapping) or bare_key(document.get("kind")) != "character":
        return None
    sheet: dict[str, object] = {"name": data.get("name")}
    notes = [str(data.get("memo") or "")]
    tracks = {field_key(word): track for track in system.tracks for word in (track.name, track.original)}
    for entry in (*_entries(data, "status"), *_entries(data, "params")):
        label, value, most = str(entry["label"]), entry.get("value"), entry.get("max")
        field = system.sheet.field_named(label)
        if not field and field_key(label) in tracks:
            # No sheet holds such a track: a fight starts it afresh.
            notes += [f"{label}: {value}"] * (tracks[field_key(label)].lasting and str(value) != "0")
            continue
        if str(sheet.setdefault(label, value)) != str(value):
            raise FieldError(tr("{name} is given twice.", name=quoted(label)))
        if f"max_{field}" in system.sheet.abouts() and str(most) not in ("None", "0", str(value)):
            sheet[f"max_{field}"] = most
    return sheet | {"memo notes" if "notes" in sheet else "notes": "\n".join(filter(None, notes))}


def write_character(
    system: System, name: str, fields: Mapping[str, Any], rules: Mapping[str, Any]
) -> Clipboard:
    """Tracks become statuses and the other fields parameters, so that `read_character` takes it back."""
    sheet = system.sheet.read(fields, system.life.name)
    statuses = dict(_statuses(system, sheet, rules))
    shown = {"notes", *statuses, *(f"max_{track}" for track in statuses)}
    headings, cells = (row[1:] for row in sheet_rows(system, {name: fields}))
    data = {
        "name": name,
        "memo": sheet.notes,
        "status": list(statuses.values()),
        "params": [
            {"label": field, "value": str(cell)}
            for field, cell in zip(headings, cells, strict=True)
            if field not in shown
        ],
        "commands": "\n".join(map(str, chat_palette(system, sheet, rules))),
    }
    secret = {"secret": True} if sheet.hidden else {}
    return Clipboard(json.dumps({"kind": "character", "data": data | secret}, ensure_ascii=False))


def _entries(data: Mapping[Any, Any], key: str) -> list[Mapping[str, Any]]:
    entries = data.get(key) if isinstance(data.get(key), list) else None
    return [entry for entry in entries or () if isinstance(entry, Mapping) and entry.get("label")]


def _statuses(
    system: System, sheet: Sheet, rules: Mapping[str, Any]
) -> Iterator[tuple[str, dict[str, object]]]:
    values = {system.life: getattr(sheet, system.life.name)}
    for cast in sparring_casts(system, sheet, rules)[:1]:
        t: AnyTable = Table(cast, machine.start(cast).position)
        counted = (track for track in system.tracks if not track.named(sheet))
        values |= {track: value for track in counted if type(value := track.value(t, 0)) is int}
    for track, value in values.items():
        name, original = track.label(sheet)
        most = value if track.most is None else track.limit(sheet)
        if value or track.lasting or not track.quiet:
            yield track.name, {"label": original or name, "value": value, "max": most}
