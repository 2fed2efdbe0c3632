"""The registry of systems: the folders beside this file, entry points, and calls to `register`."""

import pkgutil
import re
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.messages import add_catalogues, tr
from combatkit.words import fold, listed, quoted, suggest

_NEEDED = ("name", "title", "rulebook", "sheet", "starter", "verbs", "rolls")
_registered: dict[str, System] = {}
_in_use: dict[str, System] = {}


def register(system: System | type[System]) -> System:
    """Make a system known by its name. Doing so again, as when a cell is run twice, replaces it."""
    system = _instance(system)
    if system.name in _built_in():
        raise InputError(tr("{name} is the name of a built-in system. Choose another.", name=system.name))
    _registered[system.name] = system
    return system


def names() -> list[str]:
    return list(_built_in() | _plugged_in() | _registered)


def loaded() -> list[System]:
    """Those that have been used so far, registered or not."""
    return list(_in_use.values())


def find(system: str | System) -> System:
    if isinstance(system, System):
        return _noted(system)
    name = re.sub("[ -]", "_", fold(str(system))).replace("œ", "oe")
    if name in _registered:
        return _registered[name]
    if name not in names():
        raise InputError(
            tr(
                "There is no system called {system}. {suggest}",
                system=quoted(system),
                suggest=suggest(name, names()),
            )
        )
    return _loaded(name)


def _instance(system: System | type[System]) -> System:
    system = system() if isinstance(system, type) else system
    if missing := [part for part in _NEEDED if not hasattr(system, part)]:
        raise InputError(
            tr(
                "{name} lacks {missing}, which every system needs.",
                name=type(system).__name__,
                missing=listed(missing),
            )
        )
    if not re.fullmatch("[a-z][a-z0-9_]*", system.name):
        raise InputError(
            tr("A system's name is one word in small letters, not {name}.", name=quoted(system.name))
        )
    if system.life.name not in system.sheet.model_fields:
        raise InputError(
            tr("The sheet of {name} needs a field called {life}.", name=system.name, life=system.life.name)
        )
    return _noted(system)


def _noted(system: System) -> System:
    name = getattr(system, "name", "")
    if _in_use.get(name) is not system:
        _in_use[name] = system
        if (folder := catalogues_of(system)) and folder.is_dir():
            add_catalogues(folder)
    return system


def catalogues_of(system: System) -> Path | None:
    """Where its translations are: in `locale`, beside the file that defines it."""
    file = getattr(sys.modules.get(type(system).__module__), "__file__", None)
    return Path(file).with_name("locale") if file else None


@cache
def _loaded(name: str) -> System:
    return _instance((_plugged_in() | _built_in())[name]())


@cache
def _built_in() -> dict[str, Callable[[], System]]:
    return {folder.name: partial(_import, folder.name) for folder in pkgutil.iter_modules(__path__)}


def _import(name: str) -> System:
    system: System = import_module(f"{__name__}.{name}").SYSTEM
    return system


@cache
def _plugged_in() -> dict[str, Callable[[], System]]:
    return {point.name: point.load for point in entry_points(group="combatkit.systems")}
