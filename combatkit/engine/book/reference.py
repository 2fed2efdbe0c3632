"""A system's fields and moves as rows, for the rulebook, the docs and handouts."""

from pydantic.fields import FieldInfo

from combatkit.engine.core.system import System
from combatkit.engine.script.lines import shape
from combatkit.engine.sheets.sheet import Record, Sheet, inner_record, literal_words
from combatkit.messages import msg, msg_in, term, tr

TABLE_RULES = (
    msg("Where a system has no rule for the order of play, fighters act in the order listed (our ruling)."),
    msg(
        "Nobody attacks an ally. The last side standing wins; if none is left, or nobody can win, it is a "
        "draw."
    ),
)
_GM_LINES = msg(
    "The GM may write set, skip, leave, enter, tag or truce wherever a fight waits, and +2 or -1 on a line "
    "with a roll."
)
COMMON_RULES = (*TABLE_RULES, _GM_LINES)
HEADINGS = (
    msg_in("term", "field"),
    msg_in("term", "also called"),
    msg_in("term", "meaning"),
    msg_in("term", "default"),
    msg_in("term", "line"),
    msg_in("term", "original"),
    msg_in("term", "kind"),
    msg_in("term", "when"),
    msg_in("term", "rule"),
)
"""The keys of the rows below, declared for translation."""


def field_rows(record: type[Record]) -> list[dict[str, object]]:
    """A record's own fields, without those of every sheet. Each kind of inner record is spelt out once."""
    return _field_rows(record, "", {})


def _field_rows(record: type[Record], prefix: str, told: dict[type[Record], str]) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for (name, about), info in zip(record.abouts().items(), record.model_fields.values(), strict=True):
        if issubclass(record, Sheet) and name in Sheet.model_fields:
            continue
        words = literal_words(info.annotation)
        choices = tr("One of: {words}.", words=", ".join(map(term, words))) if words else ""
        default = term(_default(info)) if words else _default(info)
        rows.append(
            {
                "field": prefix + term(name),
                "also called": ", ".join(about.also),
                "meaning": f"{about.text} {choices}".strip(),
                "default": tr("{figure} (stand-in)", figure=default) if about.default else default,
            }
        )
        inner = inner_record(info.annotation)
        if inner and (alike := next((told[each] for each in told if issubclass(each, inner)), None)):
            layout = tr("Laid out like {field}.", field=alike)
            rows[-1]["meaning"] = f"{about.text} {layout}"
        elif inner:
            told[inner] = prefix + term(name)
            rows += _field_rows(inner, f"{prefix}{term(name)} › ", told)
    return rows


def move_rows(system: System) -> list[dict[str, object]]:
    return [
        {
            "line": shape(system, verb),
            "original": verb.original,
            "kind": tr("GM line") if verb.gm else tr("optional") if verb.optional else tr("move"),
            "when": str(verb.when),
            "rule": verb.rule,
        }
        for verb in system.verbs
    ]


def _default(info: FieldInfo) -> str:
    if info.is_required():
        return tr("required")
    default = info.get_default(call_default_factory=True)
    if isinstance(default, bool):
        return str(default).lower()
    if isinstance(default, Record) or default in (None, {}):
        return ""
    return ", ".join(map(str, default)) if isinstance(default, tuple) else str(default)
