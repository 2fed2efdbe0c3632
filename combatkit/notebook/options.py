"""The `--options` on a magic's line."""

import re
import shlex
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from keyword import iskeyword
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from IPython.utils.text import DollarFormatter

from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.words import fold, quoted, suggest

FIGHT_VALUES = ("seed", "roster", "as", "machine")
FIGHT_SWITCHES = ("auto", "my-dice", "no-odds")
DRILL_VALUES = ("seed", "rules", "questions")

Variables: TypeAlias = Mapping[str, Any]

# Phones and word processors turn two hyphens into a dash.
_OPTION = re.compile(r"""\[[^\]]*\]|"[^"]*"|(?<!\S)'[^']*'|(?<!\S)(?:[-－]{2}|[—–])([^\W\d][\w-]*)[=＝]?""")
_WORD = r"(?:\{[^{}]*\}|\S)+"
# Faces and rules may have spaces between them; any other value with a space is in quotes or braces.
_VALUES = {
    "dice": rf"[\[【]?[\d\s,，、+−-]+[\]】]?(?!\S)|{_WORD}",
    "rules": rf"""(?:"[^"]*"|'[^']*'|\w+(?:[\s,，、]+\w+)+|{_WORD})""",
    "machine": r"""(?:"[^"]*"|'[^']*'|\S)+""",
}
_VARIABLE = re.compile(r"\{(\w+)\}|\$(\w+)")


class Option(NamedTuple):
    name: str
    value: str
    start: int
    end: int


def find_options(line: str, values: Collection[str], switches: Collection[str]) -> Iterator[Option]:
    known = (*values, *switches)
    # In a comment, only an option that exists is one.
    found = [
        m for m in _OPTION.finditer(line) if m[1] and (fold(m[1]) in known or "#" not in line[: m.start()])
    ]
    for match, limit in zip(found, [*(each.start() for each in found[1:]), len(line)], strict=False):
        name = fold(match[1]).replace("_", "-")
        if name not in known:
            hint = suggest(f"--{name}", (f"--{each}" for each in known))
            raise InputError(f"{tr('There is no option {option}.', option=quoted('--' + name))} {hint}")
        if name in switches:
            yield Option(name, "", match.start(), match.end())
            continue
        pattern = _VALUES.get(name, rf""""[^"]*"|'[^']*'|{_WORD}""")
        value = re.match(rf"\s*+({pattern})", line[match.end() : limit].rstrip())
        if not value:
            raise InputError(tr("{option} needs a value after it.", option=f"--{name}"))
        yield Option(name, value[1], match.start(), match.end() + value.end())


def split_options(
    line: str, values: Collection[str], switches: Collection[str], variables: Variables
) -> tuple[str, dict[str, str]]:
    """The text that is no option, and each option's value, with a line for each `--machine`."""
    text, end = [], 0
    options: dict[str, str] = {}
    for name, value, start, next_end in find_options(line, values, switches):
        text.append(line[end:start])
        end = next_end
        if name == "machine":
            # Forms write these, from the names of sides, which must never be run as code.
            options[name] = options.get(name, "") + _unquoted(value) + "\n"
        elif name in options:
            raise InputError(tr("{option} is given twice.", option=f"--{name}"))
        else:
            options[name] = _expanded(name, value.strip("\"'"), variables)
    rest = " ".join(part.strip() for part in (*text, line[end:])).strip()
    return with_variables(rest, variables), options


def with_variables(text: str, variables: Variables) -> str:
    """`{name}` and `$name` become the variable's value. Any other braces may be dice, and stay."""
    return _VARIABLE.sub(lambda found: str(variables.get(found[1] or found[2], found[0])), text)


def seed_of(options: dict[str, str]) -> int | None:
    if "seed" not in options:
        return None
    if not re.fullmatch(r"-?[0-9]{1,30}", seed := fold(options["seed"])):
        typed = quoted(options["seed"])
        raise InputError(tr("--seed needs a whole number, such as --seed 7, not {typed}.", typed=typed))
    return int(seed)


def dice_of(options: dict[str, str]) -> list[int] | None:
    if "dice" not in options:
        return None
    faces = re.split("[ ,、]+", fold(options["dice"]).strip("[]()【】 ,"))
    if not all(re.fullmatch(r"[+-]?[0-9]{1,9}", face) for face in faces):
        typed = quoted(options["dice"])
        raise InputError(tr("--dice needs the faces, such as --dice 4,4, not {typed}.", typed=typed))
    return [int(face) for face in faces]


def variable_of(options: dict[str, str]) -> str | None:
    name = unicodedata.normalize("NFKC", options["as"]) if "as" in options else None
    if name is not None and (not name.isidentifier() or iskeyword(name)):
        typed = quoted(name)
        raise InputError(tr("--as needs a variable's name, such as --as duel, not {typed}.", typed=typed))
    return name


def roster_of(options: dict[str, str], variables: Variables) -> Any:
    """A file's path, or the notebook variable of that name."""
    source = options.get("roster")
    return source and variables.get(source, Path(source))


def _unquoted(value: str) -> str:
    with suppress(ValueError):
        return "".join(shlex.split(value))
    return value


def _expanded(name: str, value: str, variables: Variables) -> str:
    """As IPython expands a line. A file's name may well hold a brace or a dollar of its own."""
    try:
        return (
            str(DollarFormatter().vformat(value, [], dict(variables))) if {"{", "$"} & set(value) else value
        )
    except Exception as failure:
        if name == "roster":
            return value
        words = tr(
            "{option} cannot work out {typed}: {cause}.",
            option=f"--{name}",
            typed=quoted(value),
            cause=failure,
        )
        raise InputError(words) from None
