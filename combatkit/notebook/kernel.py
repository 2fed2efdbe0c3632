"""What the kernel knows of the request that it is answering."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython


class Cell(NamedTuple):
    id: str | None = None
    """None where the host does not say which cell it is."""
    source: str = ""
    metadata: Mapping[str, Any] = {}


def running_cell() -> Cell | None:
    """The cell that this code runs in. None in a click's handler, and with no kernel."""
    request = _request()
    if request.get("header", {}).get("msg_type") != "execute_request":
        return None
    metadata = request.get("metadata") or {}
    return Cell(metadata.get("cellId"), request["content"]["code"], metadata)


def has_user() -> bool:
    """Whether anybody could click. A run by nbconvert, which refuses `input()`, only makes a file."""
    if getattr(get_ipython(), "kernel", None) is None:
        return False
    cell = running_cell()
    if cell is None or cell.id or os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        return True
    return _request()["content"].get("allow_stdin") is not False


def _request() -> Mapping[str, Any]:
    shell: Any = get_ipython()
    return getattr(shell, "parent_header", None) or {}
