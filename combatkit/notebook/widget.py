"""The one widget: it paints any screen's HTML and hands its actions back."""

import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from threading import RLock
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from combatkit import assets
from combatkit.messages import tr, watch_language
from combatkit.notebook.keeper import CellWriter, Keeper
from combatkit.notebook.kernel import Cell, has_user, running_cell
from combatkit.notebook.phrases import browser_phrases
from combatkit.view.screen import Download, Effect, Screen, Visit, Window
from combatkit.words import quoted

WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
MOST_WIDGETS = 200
_KEEPER = "keeper of the work"

# JupyterLab delivers clicks on a thread of their own, while a cell may be changing the same screen.
_painting = RLock()
# By the id of their screen, which they keep alive; the one used longest ago comes first.
_widgets: dict[int, "ScreenWidget"] = {}
# Those that the running cell has shown or changed, in that order.
_touched: "WeakKeyDictionary[ScreenWidget, Cell]" = WeakKeyDictionary()


@cache
def _sources() -> dict[str, str]:
    return {"_esm": assets.module(), "_css": assets.stylesheet()}


class ScreenWidget(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    window_html = traitlets.Unicode().tag(sync=True)
    game_styles = traitlets.Dict().tag(sync=True)
    phrases = traitlets.Dict().tag(sync=True)
    # Traits, not messages, so that they arrive together with the HTML that they go with.
    reply = traitlets.Dict().tag(sync=True)
    orders = traitlets.Dict().tag(sync=True)
    still = traitlets.Dict().tag(sync=True)

    def __init__(self, screen: Screen, writer: CellWriter | None = None) -> None:
        self.screen, self.keeper = screen, Keeper(screen, writer)
        self._in_window: Screen | None = None
        self._answering = self._just_shown = self._still_is_stale = False
        own_id = uuid4().hex
        # A view count of 0, not None, asks the browser to keep it up to date.
        super().__init__(model_id=own_id, own_id=own_id, _view_count=0, **self._painted(), **_sources())
        screen.watch(self._follow)
        self.keeper.watch(self._send_orders)
        self.on_msg(self._receive)

    def shown(self) -> None:
        """Called for each output that shows this."""
        self._just_shown = True
        if not self._touch():
            self.cell_ended(Cell(), 0)

    def cell_ended(self, cell: Cell, place: int) -> None:
        with self._one_change():
            before = self.keeper.cell
            resumed = self.keeper.cell_ended(cell, place)
        if resumed or not self._just_shown:
            self._send_still()
        elif self.keeper.cell is not before:
            # The new output has the right picture, and an earlier cell's must not replace it.
            self.still = {"cell": cell.id}
        self._just_shown = False

    def repaint(self) -> None:
        with _painting, self.hold_sync():
            for name, value in self._painted().items():
                setattr(self, name, value)

    def _painted(self) -> dict[str, object]:
        notices = self.keeper.render(_KEEPER) if self.keeper.has_news else ""
        html = f"{notices}{self.screen.render()}"
        systems: Any = sys.modules.get("combatkit.systems")
        styles = {each.name: each.css for each in systems.loaded() if each.css} if systems else {}
        painted = {"html": html, "game_styles": styles, "phrases": browser_phrases()}
        return {**painted, "window_html": str(self._in_window.render()) if self._in_window else ""}

    def _touch(self) -> bool:
        """If a cell is running, leave the keeping to its end."""
        if (cell := running_cell()) is None:
            return False
        _touched.setdefault(self, cell)
        shell: Any = get_ipython()
        if _cell_ended not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _cell_ended)
        return True

    def _follow(self) -> None:
        """The screen has been changed by code, or from another form."""
        with _painting:
            if self._answering:
                return
            if self._touch():
                self._just_shown = False
                self.repaint()
            else:
                with self._one_change():
                    self.keeper.follow()
                self._send_still()

    def _follow_window(self) -> None:
        with _painting:
            if self._in_window and not self._answering:
                self.window_html = str(self._in_window.render())

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        with _painting, self.hold_sync():
            self._answering = True
            try:
                yield
            finally:
                self._answering = False
                self._send_orders()
                self.repaint()

    def _send_orders(self) -> None:
        self.orders = self.keeper.orders

    @property
    def _has_still(self) -> bool:
        return bool(self.keeper.cell and self.keeper.cell.id and self.keeper.is_in_notebook)

    def _send_still(self) -> None:
        with _painting:
            self._still_is_stale = False
            if self.keeper.cell and self._has_still:
                self.still = {"cell": self.keeper.cell.id, "data": self.screen.still()}

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        match message:
            case {"id": str(ident), "ping": True}:
                self._reply(ident)
                # The link may have dropped an update.
                self.send_state(["html", "orders", "still"])
            case {"id": str(ident), "still": True}:
                with _painting, self.hold_sync():
                    try:
                        self._send_still()
                    finally:
                        self._reply(ident)
            case {"id": str()} if isinstance(message, dict):
                self._answer(message)
            case {"cell": str(source), "written": str() | None as written}:
                with self._one_change():
                    self.keeper.cell_found(source, written)
            case {"records": records, "visit": visit}:
                with self._one_change():
                    self.keeper.move_to_browser(records, _visit_in(visit))

    def _answer(self, message: dict[str, Any]) -> None:
        accepted, effect, changed = False, None, not message.get("poll")
        if changed and self in _touched:
            # What the running cell has done so far must not pass for the user's work.
            _cell_ended(only=self)
        screen, action = self.screen, message
        if message.get("path") == [_KEEPER]:
            screen, action = self.keeper, {**message, "path": []}
        with self._one_change():
            try:
                accepted, effect = screen.receive(action)
                if changed or self not in _touched:
                    changed |= self.keeper.follow()
            except KeyboardInterrupt:
                screen.error = tr("That was interrupted.")
                self.keeper.follow()
            except Exception as fault:
                # Without this the click would seem to do nothing: the traceback goes only to the log.
                cause = quoted(repr(fault), 200)
                screen.error = tr("That failed through a fault in combatkit: {fault}", fault=cause)
                raise
            finally:
                self._still_is_stale |= changed and self._has_still
                self._reply(message["id"], accepted, effect)

    def _reply(self, ident: str, accepted: bool = True, effect: Effect | None = None) -> None:
        """The browser asks for a stale picture once it has painted, since drawing one would hold that up."""
        described, stale = self._described(effect), self._still_is_stale
        self.reply = {"id": ident, "accepted": accepted, "effect": described, "stale": stale}

    def _described(self, effect: Effect | None) -> dict[str, object] | None:
        match effect:
            case Window(screen):
                self._in_window = screen
                screen.watch(self._follow_window)
                return {"kind": "Window"}
            case Download(name, bytes(content)):
                return {"kind": "Download", "name": name, "base64": b64encode(content).decode()}
        return {"kind": type(effect).__name__, **asdict(effect)} if isinstance(effect, Effect) else None


def _visit_in(visit: object) -> Visit | None:
    match visit:
        case {"languages": list(languages), "query": dict(query)}:
            return Visit([str(each) for each in languages], {key: str(each) for key, each in query.items()})
    return None


def _cell_ended(_result: object = None, only: ScreenWidget | None = None) -> None:
    with _painting:
        for place, (widget, cell) in enumerate(list(_touched.items())):
            if only in (None, widget):
                widget.cell_ended(cell, place)
        if only is None:
            _touched.clear()


def _repaint_all() -> None:
    for widget in list(_widgets.values()):
        widget.repaint()


watch_language(_repaint_all)


def widget_of(screen: Screen, writer: CellWriter | None = None) -> ScreenWidget:
    """All the outputs of one screen share a widget."""
    widget = _widgets.pop(id(screen), None)
    if widget is None or widget.comm is None:
        widget = ScreenWidget(screen, writer)
    else:
        widget.repaint()
    if len(_widgets) >= MOST_WIDGETS:
        _close_one()
    _widgets[id(screen)] = widget
    return widget


def present(screen: Screen) -> tuple[dict[str, object], dict[str, object]] | None:
    """The data and metadata of an output that shows `screen` live."""
    if not has_user():
        return None
    widget = widget_of(screen)
    widget.shown()
    data, metadata = widget._repr_mimebundle_() or ({}, {})
    return {WIDGET_MIME_TYPE: data[WIDGET_MIME_TYPE]}, metadata


def show(screen: Screen) -> bool:
    if live := has_user():
        display(screen)
    return live


def _close_one() -> None:
    """Close the oldest widget whose output is gone, or else the oldest."""
    widget = _widgets.pop(min(_widgets, key=lambda key: bool(_widgets[key]._view_count)))
    _touched.pop(widget, None)
    widget.layout.close()
    widget.close()
