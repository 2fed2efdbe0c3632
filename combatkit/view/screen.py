"""A display that draws itself as HTML and answers the actions that its markup names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakMethod

from combatkit.displays import Presented
from combatkit.errors import InputError
from combatkit.view.markup import Html, h, join

# Left by `frame` where a refusal should appear. Users' text is escaped, so it cannot hold this.
ALERT_SLOT = Html("<!--alert-->")


@dataclass(frozen=True)
class NewCell:
    """Put a code cell with this text below the form."""

    text: str


@dataclass(frozen=True)
class Copy:
    """Put this text on the clipboard."""

    text: str


@dataclass(frozen=True)
class Download:
    """Save this text, or these bytes, as a file."""

    name: str
    text: str | bytes


@dataclass(frozen=True)
class Window:
    """Show this screen in a window of its own, read-only, for as long as it changes."""

    screen: "Screen"


Effect: TypeAlias = NewCell | Copy | Download | Window
Fields: TypeAlias = Mapping[str, str]
# Data by mime type, with its metadata where a host needs any.
MimeBundle: TypeAlias = dict[str, object] | tuple[dict[str, object], dict[str, object]]


class Visit(NamedTuple):
    """How a page of its own, with no notebook around it, was opened."""

    languages: Sequence[str]
    """Those that the browser asks for, best first."""
    query: Fields
    """What follows the `?` in its address."""


@dataclass
class _Wiring:
    serial: int = field(default_factory=count().__next__)
    listeners: list[WeakMethod[Callable[[], None]]] = field(default_factory=list)
    embedded: dict[str, "Screen"] = field(default_factory=dict)
    acting: bool = False


class Screen(Presented):
    """Subclasses give `html`, `static_html` and `text`, and a `do_<name>(value, fields)` for each action."""

    # A screen with nothing to click sets this to False, and costs the kernel no widget.
    live: bool = True
    # Work that the browser kept is offered back. A screen that sets this takes it back unasked.
    resumes: bool = False
    error: str | None = None

    def html(self) -> Html:
        """The live form."""
        raise NotImplementedError

    def static_html(self) -> Html:
        """What a saved notebook shows."""
        raise NotImplementedError

    def text(self) -> str:
        """What a terminal shows."""
        raise NotImplementedError

    @property
    def revision(self) -> object:
        """Names the state that the buttons are drawn for. A click drawn for another is dropped."""
        return 0

    def saved(self) -> Any:
        """The whole state, as JSON data that `restore` takes back. It may be None before any work."""
        return None

    def restore(self, state: Any) -> None:
        """Take back what `saved` gave. Raises `InputError`, and changes nothing, if it no longer fits."""

    def visited(self, visit: Visit) -> None:
        """Called once where this is shown on a page of its own, before its work comes back."""

    def show(self) -> bool:
        """Display this now, below the cell that is running. Returns False if it could not be live there."""
        return bool(Screen.displayer and Screen.displayer(self))

    def alert(self) -> Html:
        """The last refusal, for an `html` that wants it somewhere other than the top of its frame."""
        return h("div.ck-alert", self.error, role="alert") if self.error else join()

    def embed(self, key: str, child: "Screen") -> Html:
        """Draw another screen inside this one. Its actions go to it, and its changes repaint this."""
        self._wiring.embedded[key] = child
        child.watch(self.changed)
        return child.render(key)

    def render(self, key: str | None = None) -> Html:
        """`html` with its refusal and its revision: what the browser paints."""
        self._wiring.embedded = {}
        body, alert = join(self.html()), self.alert()
        above, slot, below = body.partition(ALERT_SLOT)
        if not slot:
            above, below = below, above
        placed = join(above, None if alert in body else alert, below.replace(ALERT_SLOT, ""))
        return h("div.ck-screen", placed, data_screen=key, data_revision=self._stamp)

    def act(self, name: str, value: str = "", fields: Fields | None = None) -> Effect | None:
        """Do what a control with `data-do="name"` does."""
        return self._dispatch(name, value, fields or {}, clear_error=True)

    def receive(self, message: object) -> tuple[bool, Effect | None]:
        """Act on a message from the browser. Returns whether it was accepted, and its effect."""
        match message:
            case {"do": str(name), "value": str(value), "fields": dict(fields), "path": list(path), **rest}:
                well_formed = all(isinstance(each, str) for each in (*path, *fields, *fields.values()))
                screen = self._descendant(path) if well_formed else None
                if screen is None or screen._handler(name) is None:
                    return False, None
                if rest.get("revision") not in (None, screen._stamp):
                    return False, None
                polling, before = rest.get("poll") is True, screen.error
                effect = screen._dispatch(name, value, fields, clear_error=not polling)
                return screen.error is (before if polling else None), effect
        return False, None

    def watch(self, listener: Callable[[], None]) -> None:
        """Call a bound method after each change, for as long as its object lives."""
        reference = WeakMethod(listener)
        living = [each for each in self._wiring.listeners if each() and each != reference]
        self._wiring.listeners = [*living, reference]

    def changed(self) -> None:
        """Repaint wherever this is shown. An action does so by itself."""
        if self._wiring.acting:
            return
        for reference in self._wiring.listeners:
            if listener := reference():
                listener()

    @cached_property
    def _wiring(self) -> _Wiring:
        return _Wiring()

    @property
    def _stamp(self) -> str:
        # The serial tells apart two screens that take turns under one key.
        return str(hash((self._wiring.serial, repr(self.revision))))

    def _descendant(self, path: Sequence[str]) -> "Screen | None":
        if not path:
            return self
        child = self._wiring.embedded.get(path[0])
        return None if child is None else child._descendant(path[1:])

    def _handler(self, name: str) -> Callable[[str, Fields], Effect | None] | None:
        return getattr(self, "do_" + name.replace("-", "_"), None)

    def _dispatch(self, name: str, value: str, fields: Fields, *, clear_error: bool) -> Effect | None:
        handler = self._handler(name)
        if handler is None:
            return None
        if clear_error:
            self.error = None
        was_acting, self._wiring.acting = self._wiring.acting, True
        try:
            return handler(value, fields)
        except InputError as refusal:
            self.error = str(refusal)
            return None
        finally:
            self._wiring.acting = was_acting
            self.changed()

    def __repr__(self) -> str:
        return self.text()

    def __getstate__(self) -> dict[str, object]:
        # A copy is shown nowhere.
        return {name: value for name, value in vars(self).items() if name != "_wiring"}

    def still(self) -> dict[str, object]:
        """The picture that stands for this where it cannot be live, by mime type."""
        return {"text/plain": str(self.text()), "text/html": str(self.static_html())}

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> MimeBundle:
        present = Screen.presenter
        if widget := present(self) if present and self.live else None:
            data, metadata = widget
            return (data | self.still(), metadata) if metadata else data | self.still()
        return self.still()
