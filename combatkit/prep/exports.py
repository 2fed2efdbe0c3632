"""A fight's log as Markdown, and as BBCode for a forum."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from combatkit.engine.book.rulebook import marked
from combatkit.engine.core.events import Event
from combatkit.engine.history.history import History
from combatkit.prep.saving import FilePath, check_suffix, save_file
from combatkit.view.cells import cell_text, heading_of

# Where an invisible joiner keeps a site from making a link, a mention or an e-mail address.
_LINK = re.compile(r"(?<=:)(?=//)|(?<=@)(?=\w)|(?<=\w)(?=\.[^\W\d])")
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]|~#$^{}]|^[-+]|(?<=[0-9])[.)](?= |$)(?<!.{11})")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Export(str):
    """Text that shows as itself in a notebook, ready to copy."""

    def save(self, path: FilePath, overwrite: bool = False) -> Path:
        way_out = "For a document or a PDF, open that file and paste its text into a word processor."
        check_suffix(path, (".md", ".markdown", ".txt", ".bbcode"), "A log", way_out)
        return save_file(path, self.encode(errors="replace"), overwrite)

    def __repr__(self) -> str:
        return str(self)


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
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", _unlinked(text)).translate(_ENTITIES)


def _bbcode_text(text: str) -> str:
    """Forums agree on no way to escape a tag, so its brackets become look-alikes."""
    return re.sub(r"<(?=[\w/!?])", "＜", _unlinked(text)).replace("[", "［").replace("]", "］")


def markdown(history: History) -> Export:
    return _write(history, _Markup(_markdown_text, "## {}", "### {}", "**{}**", "*{}*", "- {}"))


def bbcode(history: History) -> Export:
    bold = "[b]{}[/b]"
    return _write(
        history,
        _Markup(_bbcode_text, "[b][u]{}[/u][/b]", bold, bold, "[i]{}[/i]", "[*]{}", "[list]\n{}\n[/list]"),
    )


def _write(history: History, markup: _Markup) -> Export:
    cast, events = history.cast, list(history.events)
    blocks = [markup.title.format(markup.inert(f"{' v '.join(cast.side_names)}: {cast.system.title}"))]
    for number, in_round in groupby(events, lambda event: event.round):
        if lines := [_line(history, event, markup) for event in in_round if event.kind != "round"]:
            blocks += [markup.heading.format(f"Round {number}"), markup.listing(lines)]
    fighters = [
        f"{markup.bold.format(markup.inert(name))}: {markup.inert(_status(history, who))}"
        for who, name in enumerate(cast.names)
    ]
    blocks += [markup.heading.format("Fighters"), markup.listing(fighters)]
    cited = marked(cite for event in events for cite in event.cites)
    if stand_ins := [markup.inert(each.text) for each in cited if each.kind == "stand-in"]:
        blocks += [markup.heading.format("Stand-ins: our figures, not the game's"), markup.listing(stand_ins)]
    return Export("\n\n".join(blocks) + "\n")


def _line(history: History, event: Event, markup: _Markup) -> str:
    text = markup.inert(event.text(history.cast.system.rulebook))
    marks = ["stand-in"] * any(each.kind == "stand-in" for each in marked(event.cites))
    marks += [f"seed {history.seed}"] * bool(event.throw and event.throw.drawn)
    style = {"narration": markup.italic, "end": markup.bold}.get(event.kind, "{}") if text else "{}"
    return style.format(text) + (" " + markup.italic.format(f"({', '.join(marks)})") if marks else "")


def _status(history: History, who: int) -> str:
    life = history.cast.system.life.name
    return ", ".join(
        heading_of(track) if value is True else f"{heading_of(track)} {cell_text(value)}"
        for track, value in history.now.status(who).items()
        if value or track == life
    )
