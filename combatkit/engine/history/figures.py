"""The figures of a fight that a dice expression can use by name."""

import re

from combatkit.dice import Sourced
from combatkit.engine.core.steps import Over
from combatkit.engine.history.snapshots import Snapshot
from combatkit.engine.sheets.sheet import field_key
from combatkit.errors import InputError
from combatkit.messages import term, tr
from combatkit.words import fold, suggest


def figures_of(now: Snapshot, who: int) -> dict[str, Sourced]:
    """By every spelling. A track hides the sheet's field of the same name."""
    cast, system, name = now.cast, now.cast.system, now.cast.names[who]
    on_sheet, status = system.figures(cast.sheets[who]), now.status(who)
    tracks = (system.life, *system.tracks)
    spellings = system.sheet.spellings()
    spellings = spellings | {
        s: track.name for track in tracks for s in (track.name, track.original, *track.also)
    }
    found = {}
    for spelling, field in spellings.items():
        if spelling and type(status.get(field)) is int:
            found[spelling] = Sourced(
                status[field], tr("{name}'s {field} in the fight", name=name, field=term(field))
            )
        elif field in on_sheet:
            found[spelling] = Sourced(
                on_sheet[field], tr("{field} on {name}'s sheet", name=name, field=term(field))
            )
    return found


def figure(now: Snapshot, typed: str) -> Sourced | None:
    """`charge` is the mover's, and `A.charge` is A's. None if the fight has no such name."""
    owner, _, name = typed.rpartition(".")
    fighters = {_key(fighter): who for who, fighter in enumerate(now.cast.names)}
    # A name as it is written wins over another with the same letters.
    written = {fighter: who for who, fighter in enumerate(now.cast.names)}
    question = now.question
    if owner and _key(owner) not in fighters:
        hint = suggest(owner, map(_typable, now.cast.names))
        raise InputError(tr("No fighter in the latest fight is called {name}.", name=owner) + " " + hint)
    who = (
        written.get(owner, fighters[_key(owner)])
        if owner
        else 0
        if isinstance(question, Over)
        else question.who
    )
    figures = figures_of(now, who)
    found = next((value for key, value in figures.items() if field_key(key) == field_key(name)), None)
    if owner and found is None:
        cause = tr("{name} has no figure called {figure}.", name=now.cast.names[who], figure=name)
        raise InputError(f"{cause} {suggest(name, figures)}")
    if not owner and found and isinstance(question, Over):
        example = f"{_typable(now.cast.names[0])}.{name}"
        raise InputError(
            tr(
                "The latest fight is over, so say whose {figure}, as in {example}, or set {figure} = 2.",
                figure=name,
                example=example,
            )
        )
    return found


def _typable(name: str) -> str:
    """A fighter's name as an expression can hold it: `Sir_Bors`, `O_Hara`, `_007`."""
    return re.sub(r"^(?=\d)|\W+", "_", name)


def _key(name: str) -> str:
    return _typable(fold(name)).strip("_")
