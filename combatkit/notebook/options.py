"""The `--options` on a magic's line."""

import re
import unicodedata
from collections.abc import Collection
from keyword import iskeyword

from combatkit.errors import InputError
from combatkit.words import fold, quoted, suggest

FIGHT_VALUES = ("seed", "roster", "as")
FIGHT_SWITCHES = ("auto", "my-dice", "no-odds")

# Phones and word processors turn two hyphens into a dash.
_OPTION = re.compile(r"""\[[^\]]*\]|"[^"]*"|(?<!\S)(?:[-－]{2}|[—–])([^\W\d][\w-]*)[=＝]?""")


def split_options(
    line: str, values: Collection[str] = (), switches: Collection[str] = ()
) -> tuple[str, dict[str, str]]:
    """The text that is no option, and each option's value."""
    known = (*values, *switches)
    # In a comment, only an option that exists is one.
    found = [
        m for m in _OPTION.finditer(line) if m[1] and (fold(m[1]) in known or "#" not in line[: m.start()])
    ]
    text = [line[: found[0].start()] if found else line]
    options: dict[str, str] = {}
    for match, end in zip(found, [*(each.start() for each in found[1:]), len(line)], strict=False):
        name, after = fold(match[1]).replace("_", "-"), line[match.end() : end].strip()
        if name not in known:
            hint = suggest(f"--{name}", (f"--{each}" for each in known))
            raise InputError(f"There is no option {quoted('--' + name)}. {hint}")
        if name in options:
            raise InputError(f"--{name} is given twice.")
        value = _value(name, after) if name in values else ""
        options[name] = value.strip("\"'")
        text.append(after.removeprefix(value))
    return " ".join(part.strip() for part in text).strip(), options


def seed_of(options: dict[str, str]) -> int | None:
    if "seed" not in options:
        return None
    if not re.fullmatch(r"-?[0-9]{1,30}", seed := fold(options["seed"])):
        raise InputError(f"--seed needs a whole number, such as --seed 7, not {quoted(options['seed'])}.")
    return int(seed)


def dice_of(options: dict[str, str]) -> list[int] | None:
    if "dice" not in options:
        return None
    faces = re.split("[ ,、]+", fold(options["dice"]).strip("[]【】 ,"))
    if not all(re.fullmatch(r"[+-]?[0-9]{1,9}", face) for face in faces):
        raise InputError(f"--dice needs the faces, such as --dice 4,4, not {quoted(options['dice'])}.")
    return [int(face) for face in faces]


def variable_of(options: dict[str, str]) -> str | None:
    name = unicodedata.normalize("NFKC", options["as"]) if "as" in options else None
    if name is not None and (not name.isidentifier() or iskeyword(name)):
        raise InputError(f"--as needs a variable's name, such as --as duel, not {quoted(name)}.")
    return name


def _value(name: str, after: str) -> str:
    # Faces may have spaces between them; any other value with a space is in quotes.
    pattern = r"[\[【]?[\d\s,，、+−-]+[\]】]?(?!\S)|\S+" if name == "dice" else r""""[^"]*"|'[^']*'|\S+"""
    match = re.match(pattern, after)
    if not match:
        raise InputError(f"--{name} needs a value after it.")
    return match[0]
