"""A system's fields and moves as rows, for the rulebook, the docs and handouts."""

from typing import get_args

from pydantic.fields import FieldInfo

from combatkit.engine.core.system import System
from combatkit.engine.script.lines import shape
from combatkit.engine.sheets.sheet import Record, Sheet, literal_words
from combatkit.view.cells import cell_text

TABLE_RULES = (
    "Where a system has no rule for the order of play, fighters act in the order listed (our ruling).",
    "Nobody attacks an ally. The last side standing wins; if none is left, or nobody can win, it is a draw.",
)
COMMON_RULES = (
    *TABLE_RULES,
    "The GM may write set, skip or leave wherever a fight waits, and +2 or -1 on a line with a roll.",
)


def field_rows(record: type[Record]) -> list[dict[str, object]]:
    """A record's own fields, without those of every sheet. Each kind of inner record is spelt out once."""
    return _field_rows(record, "", {})


def _field_rows(record: type[Record], prefix: str, told: dict[type[Record], str]) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for (name, about), info in zip(record.abouts().items(), record.model_fields.values(), strict=True):
        if issubclass(record, Sheet) and name in Sheet.model_fields:
            continue
        words = literal_words(info.annotation)
        rows.append(
            {
                "field": prefix + name,
                "also called": ", ".join(about.also),
                "meaning": about.text + (f" One of: {', '.join(words)}." if words else ""),
                "default": _default(info) + (" (stand-in)" if about.default else ""),
            }
        )
        inner = inner_record(info.annotation)
        if inner and (alike := next((told[each] for each in told if issubclass(each, inner)), None)):
            rows[-1]["meaning"] = f"{about.text} Laid out like {alike}."
        elif inner:
            told[inner] = prefix + name
            rows += _field_rows(inner, f"{prefix}{name} › ", told)
    return rows


def move_rows(system: System) -> list[dict[str, object]]:
    return [
        {
            "line": shape(verb),
            "original": verb.original,
            "kind": "GM line" if verb.gm else "optional" if verb.optional else "move",
            "when": verb.when,
            "rule": verb.rule,
        }
        for verb in system.verbs
    ]


def inner_record(annotation: object) -> type[Record] | None:
    """The kind of record that a field holds, alone or in a list or mapping."""
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return annotation
    return next(filter(None, map(inner_record, get_args(annotation))), None)


def _default(info: FieldInfo) -> str:
    if info.is_required():
        return "required"
    default = info.get_default(call_default_factory=True)
    if isinstance(default, bool):
        return str(default).lower()
    return "" if isinstance(default, Record) or default in (None, (), {}) else cell_text(default)
