"""The registry of systems: the folders beside this file, entry points, and calls to `register`."""

import pkgutil
import re
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.metadata import entry_points

from combatkit.engine.core.system import System
from combatkit.errors import InputError
from combatkit.words import fold, listed, quoted, suggest

_NEEDED = ("name", "title", "rulebook", "sheet", "starter", "verbs", "rolls")
_registered: dict[str, System] = {}


def register(system: System | type[System]) -> System:
    """Make a system known by its name. Doing so again, as when a cell is run twice, replaces it."""
    system = _instance(system)
    if system.name in _built_in():
        raise InputError(f"{system.name} is the name of a built-in system. Choose another.")
    _registered[system.name] = system
    return system


def names() -> list[str]:
    return list(_built_in() | _plugged_in() | _registered)


def find(system: str | System) -> System:
    if isinstance(system, System):
        return system
    name = re.sub("[ -]", "_", fold(str(system))).replace("œ", "oe")
    if name in _registered:
        return _registered[name]
    if name not in names():
        raise InputError(f"There is no system called {quoted(system)}. {suggest(name, names())}")
    return _loaded(name)


def _instance(system: System | type[System]) -> System:
    system = system() if isinstance(system, type) else system
    if missing := [part for part in _NEEDED if not hasattr(system, part)]:
        raise InputError(f"{type(system).__name__} lacks {listed(missing)}, which every system needs.")
    if not re.fullmatch("[a-z][a-z0-9_]*", system.name):
        raise InputError(f"A system's name is one word in small letters, not {quoted(system.name)}.")
    if system.life.name not in system.sheet.model_fields:
        raise InputError(f"The sheet of {system.name} needs a field called {system.life.name}.")
    return system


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
