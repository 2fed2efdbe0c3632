"""The one widget: it paints any screen's HTML and hands its actions back."""

from dataclasses import asdict
from functools import cache
from threading import RLock
from uuid import uuid4

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from combatkit import assets
from combatkit.view.screen import Effect, Screen
from combatkit.words import quoted

WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
MOST_WIDGETS = 200

# JupyterLab delivers clicks on a thread of their own, while a cell may be changing the same screen.
_painting = RLock()
# By the id of their screen, which they keep alive; the one used longest ago comes first.
_widgets: dict[int, "ScreenWidget"] = {}


@cache
def _sources() -> dict[str, str]:
    return {"_esm": assets.module(), "_css": assets.stylesheet()}


class ScreenWidget(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)
    # A trait, not a message, so that it arrives together with the HTML that it answers with.
    reply = traitlets.Dict().tag(sync=True)

    def __init__(self, screen: Screen) -> None:
        # A view count of 0, not None, asks the browser to keep it up to date.
        own_id = uuid4().hex
        super().__init__(
            model_id=own_id, own_id=own_id, html=str(screen.render()), _view_count=0, **_sources()
        )
        self.screen = screen
        self._answering = False
        screen.watch(self.repaint)
        self.on_msg(self._answer)

    def repaint(self) -> None:
        with _painting:
            if not self._answering:
                self.html = str(self.screen.render())

    def _answer(self, _widget: object, message: object, _buffers: object) -> None:
        if not isinstance(message, dict) or not isinstance(message.get("id"), str):
            return
        accepted, effect = False, None
        with _painting, self.hold_sync():
            self._answering = True
            try:
                accepted, effect = self.screen.receive(message)
            except KeyboardInterrupt:
                self.screen.error = "That was interrupted."
            except Exception as fault:
                # Without this the click would seem to do nothing: the traceback goes only to the log.
                self.screen.error = f"That failed through a fault in combatkit: {quoted(repr(fault), 200)}"
                raise
            finally:
                self._answering = False
                self.reply = {"id": message["id"], "accepted": accepted, "effect": _described(effect)}
                self.repaint()


def _described(effect: Effect | None) -> dict[str, str] | None:
    return {"kind": type(effect).__name__, **asdict(effect)} if isinstance(effect, Effect) else None


def present(screen: Screen) -> dict[str, object]:
    """The mime bundle that shows `screen` live. All the outputs of one screen share a widget."""
    if getattr(get_ipython(), "kernel", None) is None:
        return {}
    widget = _widgets.pop(id(screen), None)
    if widget is None or widget.comm is None:
        widget = ScreenWidget(screen)
    else:
        widget.repaint()
    if len(_widgets) >= MOST_WIDGETS:
        _close_one()
    _widgets[id(screen)] = widget
    return {WIDGET_MIME_TYPE: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}


def _close_one() -> None:
    """Close the oldest widget whose output is gone, or else the oldest."""
    widget = _widgets.pop(min(_widgets, key=lambda key: bool(_widgets[key]._view_count)))
    widget.layout.close()
    widget.close()
