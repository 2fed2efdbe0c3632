"""Writing a file whole or not at all, and never over another unasked."""

import os
import secrets
import shutil
from pathlib import Path
from typing import TypeAlias

from combatkit.errors import InputError
from combatkit.words import listed, quoted

FilePath: TypeAlias = str | os.PathLike[str]


def as_path(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or "\0" in text or not Path(text).name:
        raise InputError(f"{quoted(text)} is not the name of a file.")
    return Path(os.path.expanduser(text))


def check_suffix(path: FilePath, suffixes: tuple[str, ...], what: str, way_out: str) -> None:
    """A file whose name promises another format would not open."""
    if as_path(path).suffix.lower() not in suffixes:
        raise InputError(f"{what} is saved as {listed(suffixes, 'or')}, not as {quoted(path)}. {way_out}")


def save_file(path: FilePath, content: bytes, overwrite: bool = False) -> Path:
    path = as_path(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        file = draft.open("xb")
        try:
            with file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            (_replace if overwrite else _create)(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        way_out = "Choose another name, or add overwrite=True to replace it."
        raise InputError(f"{quoted(path)} is there already. {way_out}") from None
    except FileNotFoundError:
        raise InputError(f"There is no folder {quoted(path.parent)}. Make it first.") from None
    except OSError as error:
        way_out = "Close it if it is open elsewhere, or choose another place."
        raise InputError(f"{quoted(path)} cannot be written: {error.strerror}. {way_out}") from None
    return path


def _replace(draft: Path, target: Path) -> None:
    if target.is_file():
        shutil.copymode(target, draft)
    draft.replace(target)


def _create(draft: Path, target: Path) -> None:
    """Fails if the name is taken, in one step, so that nobody can slip in between."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:
        # A memory stick or a network drive may have no links. Claim the name, and then fill it.
        target.touch(exist_ok=False)
        draft.replace(target)
