"""How a computed result gets its display from a layer above, without importing it.

The result subclasses `Displayed` (as a dataclass, with `repr=False`). The module that `DRAWN_IN` names
for its package registers two functions, with `@text_of.register` and `@html_of.register`.
"""

from collections.abc import Callable
from functools import singledispatch
from importlib import import_module
from typing import Any, ClassVar

DRAWN_IN: dict[str, str] = {}
"""From a package that computes to the module that draws its results, which is loaded when first needed."""


@singledispatch
def text_of(result: object) -> str:
    return object.__repr__(result)


@singledispatch
def html_of(result: object) -> str | None:
    return None


class Displayed:
    __slots__ = ()

    def __repr__(self) -> str:
        self._load_display()
        return text_of(self)

    def _repr_html_(self) -> str | None:
        self._load_display()
        html = html_of(self)
        return None if html is None else str(html)

    def _load_display(self) -> None:
        for package, module in DRAWN_IN.items():
            if type(self).__module__.startswith(package):
                import_module(module)


class Presented:
    """The base of `Screen`, through which the notebook's layer shows it live."""

    presenter: ClassVar[Callable[[Any], Any] | None] = None
    """Gives the data and the metadata of a live widget, or nothing where nobody could click it."""
    displayer: ClassVar[Callable[[Any], bool] | None] = None
