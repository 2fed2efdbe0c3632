"""The files that ship beside the code: the widget's sources and the tutorials."""

import base64
import re
from pathlib import Path

_PACKAGE = Path(__file__).parent
_RELATIVE_IMPORT = re.compile(r'(?<=from ")\.\.?/[^"]+(?=")')


def _folder(in_wheel: str, in_checkout: str) -> Path:
    packaged = _PACKAGE / in_wheel
    return packaged if packaged.is_dir() else _PACKAGE.parent / in_checkout


WIDGETS = _folder("static", "widgets")
TUTORIALS = _folder("tutorials", "tutorials")


def stylesheet() -> str:
    """The generic CSS as one, the base and the kit first so that a form's own rules win."""
    paths = sorted(WIDGETS.rglob("*.css"), key=lambda path: (not path.name.startswith(("base", "kit")), path))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def module(path: Path = WIDGETS / "screen.js") -> str:
    """An ES module with its imports inlined, since a widget's code has no address to resolve them from."""

    def inlined(relative: re.Match[str]) -> str:
        source = module(path.parent / relative[0])
        return "data:text/javascript;base64," + base64.b64encode(source.encode()).decode()

    return _RELATIVE_IMPORT.sub(inlined, path.read_text(encoding="utf-8"))
