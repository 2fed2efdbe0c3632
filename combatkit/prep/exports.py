"""A fight's log as Markdown, as BBCode for a forum, and in pieces for Discord."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from numbers import Integral
from pathlib import Path
from typing import NamedTuple

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core.events import Event
from combatkit.engine.core.steps import Turn
from combatkit.engine.history.history import History
from combatkit.engine.history.public_log import CONDITIONS, condition, has_secrets, public_events
from combatkit.engine.history.snapshots import Chose, Snapshot
from combatkit.errors import InputError
from combatkit.messages import term, tr, tr_n
from combatkit.prep.saving import FilePath, check_suffix, save_file
from combatkit.view.cells import cell_text, heading_of
from combatkit.words import listed, quoted

DISCORD_LIMIT = 2_000

# Where an invisible joiner keeps a site from making a link, a mention, an address, a tag or an entity.
_LINK = re.compile(r"(?<=:)(?=//)|(?<=@)(?=\w)|(?<=\w)(?=\.[^\W\d])")
_HTML = re.compile(r"(?<=<)(?=\S)|(?<=&)(?=#?\w+;)")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~#$^{}]|^[-+>]|(?<=[0-9])[.)](?= |$)(?<!.{11})")


class Export(str):
    """Text that shows as itself in a notebook, ready to copy."""

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        way_out = tr("For a document or a PDF, open that file and paste its text into a word processor.")
        check_suffix(path, (".md", ".markdown", ".txt", ".bbcode"), tr("A log"), way_out)
        return save_file(path, self.encode(errors="replace"), overwrite)

    def __repr__(self) -> str:
        return str(self)


class Pieces(list[Export]):
    """Texts to paste one after another."""

    def __repr__(self) -> str:
        return "\n".join(
            f"─── {tr('Piece {number} of {count}', number=number, count=len(self))} ───\n{piece}\n"
            for number, piece in enumerate(self, 1)
        )


class Part(NamedTuple):
    """Which of a fight is wanted: one round or one post, counted from 1 or back from -1, or else all."""

    round: int | None = None
    post: int | None = None


@dataclass(frozen=True)
class _Markup:
    inert: Callable[[str], str]
    title: str
    heading: str
    bold: str
    italic: str
    item: str
    items: str = "{}"

    def listing(self, lines: list[str]) -> str:
        return self.items.format("\n".join(map(self.item.format, lines)))


def _unlinked(text: str) -> str:
    return _LINK.sub("\u2060", " ".join(text.split()))


def _markdown_text(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", _HTML.sub("\u2060", _unlinked(text)))


def _bbcode_text(text: str) -> str:
    """Forums agree on no way to escape a tag, so its brackets become look-alikes."""
    return re.sub(r"<(?=[\w/!?])", "＜", _unlinked(text)).replace("[", "［").replace("]", "］")


_MARKDOWN = _Markup(_markdown_text, "## {}", "### {}", "**{}**", "*{}*", "- {}")
_BOLD = "[b]{}[/b]"
_BBCODE = _Markup(_bbcode_text, "[b][u]{}[/u][/b]", _BOLD, _BOLD, "[i]{}[/i]", "[*]{}", "[list]\n{}\n[/list]")
_WHOLE = Part()


def markdown(history: History, gm: bool = False, part: Part = _WHOLE) -> Export:
    return _write(history, _MARKDOWN, gm, part)


def bbcode(history: History, gm: bool = False, part: Part = _WHOLE) -> Export:
    return _write(history, _BBCODE, gm, part)


def discord(history: History, gm: bool = False, part: Part = _WHOLE) -> Pieces:
    """A piece ends with a whole line wherever a line fits in one, and never with a heading."""
    pieces = [""]
    for line in re.findall(r"(?:#.*\n+)*.+\n*", markdown(history, gm, part)):
        for words in _short_enough(line):
            if _length(pieces[-1] + words) > DISCORD_LIMIT:
                pieces.append("")
            pieces[-1] += words
    return Pieces(Export(piece.strip()) for piece in pieces)


def _length(text: str) -> int:
    """As a browser counts it, where an emoji is two characters."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _short_enough(line: str) -> list[str]:
    return [line] if _length(line) <= DISCORD_LIMIT else re.findall(r"(?:\\.|\S){1,400}\s*", line)


def post_starts(snapshots: Sequence[Snapshot]) -> list[int]:
    """Where each post begins. A post is one fighter's turn, with all that comes of it."""
    starts, mover = [], None
    for place in range(1, len(snapshots)):
        before, action = snapshots[place - 1], snapshots[place].action
        is_a_turn = isinstance(action, Chose) and isinstance(before.stop.position.agenda[0], Turn)
        if isinstance(action, Chose) and is_a_turn and mover != (action.who, before.round):
            starts.append(place)
            mover = action.who, before.round
    return [0, *starts[1:]]


def rounds_played(snapshots: Sequence[Snapshot]) -> int:
    """A round in which nothing has happened yet does not count."""
    events = (event for snapshot in reversed(snapshots) for event in reversed(snapshot.events))
    return next((event.round for event in events if event.kind != "round"), 1)


def _chosen(history: History, gm: bool, part: Part) -> Iterator[tuple[Snapshot, Event]]:
    snapshots, places, number = history.snapshots, range(len(history.snapshots)), None
    if part.round is not None and part.post is not None:
        raise InputError(tr("Ask for a round or for a post, not both."))
    if part.post is not None:
        starts = [*post_starts(snapshots), len(snapshots)]
        count = len(starts) - 1
        post = _counted(
            part.post, count, tr_n("This fight has {n:,} post.", "This fight has {n:,} posts.", count)
        )
        places = places[starts[post - 1] : starts[post]]
    if part.round is not None:
        count = rounds_played(snapshots)
        number = _counted(
            part.round, count, tr_n("This fight has {n:,} round.", "This fight has {n:,} rounds.", count)
        )
    for place in places:
        for event in snapshots[place].events if gm else public_events(snapshots, place):
            if number in (None, event.round):
                yield snapshots[place], event


def _counted(number: object, count: int, how_many: str) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not 1 <= abs(int(number)) <= count:
        hint = tr("Count from 1, or give -1 for the latest, not {number}.", number=quoted(number))
        raise InputError(f"{how_many} {hint}")
    return int(number) if int(number) > 0 else count + 1 + int(number)


def _write(history: History, markup: _Markup, gm: bool, part: Part) -> Export:
    cast, chosen = history.cast, list(_chosen(history, gm, part))
    now = chosen[-1][0] if chosen and part != _WHOLE else history.now
    shown = [who for who in range(len(cast.names)) if gm or who not in now.waiting]
    hidden = frozenset() if gm else history.now.hidden
    # The seed would give away the dice to come, and any life that was thrown.
    source = (
        tr("seed {seed}", seed=history.seed) if gm or not has_secrets(history.now) else tr("machine's dice")
    )
    blocks = []
    if part == _WHOLE:
        sides = list(dict.fromkeys(cast.sides[who] for who in shown))
        who = tr("{one} v {other}", one=sides[0], other=sides[1]) if len(sides) == 2 else listed(sides)
        blocks.append(markup.title.format(markup.inert(f"{who}: {cast.system.title}")))
    events = [event for _, event in chosen]
    for number, in_round in groupby(events, lambda event: event.round):
        if lines := [_line(history, event, markup, source) for event in in_round if event.kind != "round"]:
            blocks += [markup.heading.format(tr("Round {number}", number=number)), markup.listing(lines)]
    states = {cast.names[who]: _status(now, who, who in hidden) for who in shown}
    fighters = [
        f"{markup.bold.format(markup.inert(name))}: {markup.inert(each)}" for name, each in states.items()
    ]
    blocks += [markup.heading.format(tr("Fighters")), markup.listing(fighters)]
    cited = marked(cite for event in events for cite in event.cites)
    if stand_ins := [markup.inert(each.text) for each in cited if each.kind == "stand-in"]:
        blocks += [
            markup.heading.format(tr("Stand-ins: our figures, not the game's")),
            markup.listing(stand_ins),
        ]
    return Export("\n\n".join(blocks) + "\n")


def _line(history: History, event: Event, markup: _Markup, source: str) -> str:
    text = markup.inert(event.text(history.cast.system.rulebook))
    marks = [tr("stand-in")] * any(each.kind == "stand-in" for each in marked(event.cites))
    marks += [source] * bool(event.throw and event.throw.drawn)
    style = {"narration": markup.italic, "end": markup.bold}.get(event.kind, "{}") if text else "{}"
    return style.format(text) + (" " + markup.italic.format(f"({', '.join(marks)})") if marks else "")


def _status(now: Snapshot, who: int, is_hidden: bool) -> str:
    system, status = now.cast.system, now.status(who)
    if is_hidden:
        parts = [heading_of("out") if status["out"] else str(CONDITIONS[condition(now, who)])]
    else:
        labels = {track.name: track.label(now.cast.sheets[who])[0] for track in system.tracks}
        parts = [
            heading_of(labels.get(track, track))
            + ("" if value is True else f" {term(value) if isinstance(value, str) else cell_text(value)}")
            for track, value in status.items()
            if value or track == system.life.name
        ]
    parts += [tr("yet to arrive")] * (who in now.waiting)
    return ", ".join([*parts, *(tag.name for tag in now.tags_of(who))])
