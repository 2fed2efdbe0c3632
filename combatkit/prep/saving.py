"""Writing a file whole or not at all, and never over another unasked."""

import os
import secrets
import shutil
from pathlib import Path
from typing import TypeAlias

from combatkit.errors import InputError
from combatkit.messages import Text, tr
from combatkit.words import listed, quoted

FilePath: TypeAlias = str | os.PathLike[str]


def as_path(path: object) -> Path:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or "\0" in text or not Path(text).name:
        raise InputError(tr("{text} is not the name of a file.", text=quoted(text)))
    return Path(os.path.expanduser(text))


def check_suffix(path: FilePath, suffixes: tuple[str, ...], what: Text, way_out: Text) -> None:
    """A file whose name promises another format would not open."""
    if as_path(path).suffix.lower() not in suffixes:
        raise InputError(
            tr(
                "{what} is saved as {kinds}, not as {file}. {way_out}",
                what=what,
                kinds=listed(suffixes, "or"),
                file=quoted(path),
                way_out=way_out,
            )
        )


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
        cause = tr(
            "{file} is there already. Choose another name, or add overwrite=True to replace it.",
            file=quoted(path),
        )
        raise InputError(cause) from None
    except FileNotFoundError:
        raise InputError(
            tr("There is no folder {folder}. Make it first.", folder=quoted(path.parent))
        ) from None
    except OSError as error:
        cause = tr(
            "{file} cannot be written: {cause}. Close it if it is open elsewhere, or choose another place.",
            file=quoted(path),
            cause=error.strerror,
        )
        raise InputError(cause) from None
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
