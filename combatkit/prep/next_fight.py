"""New faces: fighters who join a fight under way, and the foes of the fight that follows."""

import re
from collections.abc import Mapping

from combatkit.analysis.tactics.names import side_named
from combatkit.engine.core.cast import Cast
from combatkit.engine.history.history import History
from combatkit.engine.history.party import kind_of, lasting_lines, party_of, read_rest, rested, survivors_at
from combatkit.engine.history.seeds import settled_seed
from combatkit.engine.script.header import refuse_unthrown, thrown
from combatkit.engine.sheets.sheet import Sheet
from combatkit.engine.sheets.synonyms import misspelt
from combatkit.errors import InputError
from combatkit.messages import tr
from combatkit.prep.balance.groups import Group, free_name, names_in, read_group
from combatkit.prep.balance.lineups import opposed
from combatkit.words import fold, quoted

_SLIP = 0.7


def add_fighters(history: History, fighters: object, side: str | None = None) -> None:
    """Where only a sheet is named, as in `2 thugs`, a name that is taken gets a number."""
    cast, system = history.cast, history.cast.system
    group = _new_faces(history, fighters)
    if not group.entries:
        raise InputError(tr("Name someone to add, as in {example}.", example=quoted("Kai: SHEET")))
    if side:
        _refuse_slip(str(side), cast)
    names_are_chosen = isinstance(fighters, Mapping) or (isinstance(fighters, str) and ":" in fighters)
    taken, entries = names_in(cast.entries), {}
    for name, sheet in group.entries.items():
        name = name if names_are_chosen else free_name(name, sheet, taken)
        own_side = side or sheet.side or _side_of_kind(cast, sheet)
        entries[name] = sheet.model_copy(update={"side": own_side}) if own_side else sheet
        taken |= names_in({name: sheet})
    history.add(thrown(system, entries, history.seed))


def _refuse_slip(side: str, cast: Cast) -> None:
    """A newcomer may start a side, but a name close to one that is there would set them on their friends."""
    # Team 3 is no slip for Team 2.
    alike = [each for each in cast.side_names if re.findall(r"\d", each) == re.findall(r"\d", side)]
    if fold(side) not in map(fold, cast.side_names) and (meant := misspelt(side, alike, _SLIP)):
        raise InputError(
            tr(
                "There is no side called {typed}. Did you mean {side}? "
                "To start a new side of that name, write it on the newcomer's sheet instead.",
                typed=quoted(side),
                side=meant,
            )
        )


def _new_faces(history: History, source: object) -> Group:
    group = read_group(history.cast.system, source, history.known_sheets)
    if history.my_dice:
        for name, sheet in group.entries.items():
            refuse_unthrown(sheet, name)
    return group


def _side_of_kind(cast: Cast, sheet: Sheet) -> str | None:
    """Where a game sorts its fighters into sides, the name that this fight has for the newcomer's."""
    kind = kind_of(cast.system, sheet)
    return next((each.side for each in cast.sheets if kind and kind_of(cast.system, each) == kind), None)


def next_history(
    history: History, foes: object, rest: object = None, side: str | None = None, seed: int | None = None
) -> History:
    """The party as this fight left it, under the same house rules, against new foes."""
    now, system = history.now, history.cast.system
    side = party_of(now) if side is None else side_named(side, now.cast.side_names)
    sheets = rested(system, survivors_at(now, side), read_rest(system, rest), now.cast)
    party = {name: system.sheet.read(sheet) for name, sheet in sheets.items()}
    # Where a game deals the sides itself, someone who came over starts on their old one and crosses again.
    kind = kind_of(system, now.cast.sheets[now.cast.sides.index(side)])
    turncoats = {
        name: party.pop(name) for name, sheet in list(party.items()) if kind_of(system, sheet) != kind
    }
    if not party:
        raise InputError(tr("Nobody on the side {side} is left standing to go on.", side=quoted(side)))
    group = _new_faces(history, foes)
    if not group.entries:
        raise InputError(tr("Name the foes of the next fight."))
    # A seed that the user chose settles the whole evening.
    follows_seed = seed is None and history.seed_is_given
    settled = settled_seed((history.seed + 1) % 10**100 if follows_seed else seed)
    enemies = {name: sheet.model_copy(update={"side": None}) for name, sheet in turncoats.items()}
    for name, sheet in thrown(system, group.entries, settled).items():
        enemies[free_name(name, sheet, names_in(enemies))] = sheet
    cast = opposed(system, party, enemies, now.cast.rules.plain() | group.rules, True).cast
    following = History(cast, settled, history.my_dice)
    following.roster, following.seed_is_given = history.roster, follows_seed or seed is not None
    lines = lasting_lines(now, [now.cast.names.index(name) for name in sheets])
    following.play("\n".join([*lines, *(f"{name} set side {cast.sides[0]}" for name in turncoats)]))
    return following
