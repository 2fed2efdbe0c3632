import gc
import re
import weakref

import pytest

from combatkit.errors import InputError
from combatkit.notebook.widget import present
from combatkit.view.markup import h
from combatkit.view.parts import frame
from combatkit.view.screen import Copy, Screen


class Counter(Screen):
    count = 0

    @property
    def revision(self):
        return self.count

    def do_add(self, value, fields):
        if value == "bad":
            raise InputError("Not <that>.")
        self.count += 1
        self.changed()
        return Copy(fields.get("note", ""))

    def do_look(self, value, fields):
        pass

    def html(self):
        return frame("Counter", h("p", self.count))

    def static_html(self):
        return h("p", self.count)

    def text(self):
        return f"count {self.count}"


class Holder(Screen):
    def __init__(self):
        self.child = Counter()

    def html(self):
        return frame("Holder", self.embed("inner", self.child))


class Watcher:
    def __init__(self, screen):
        self.calls = 0
        screen.watch(self.notice)

    def notice(self):
        self.calls += 1


def click(screen, path=(), **changes):
    """The message that a click on the innermost screen would send."""
    revision = re.findall(r'data-revision="(.*?)"', screen.render())[-1]
    return {"do": "add", "value": "", "fields": {}, "path": list(path), "revision": revision} | changes


def test_an_action_returns_its_effect_and_repaints_once():
    counter = Counter()
    watcher = Watcher(counter)
    assert counter.act("add", "", {"note": "hi"}) == Copy("hi")
    assert (counter.count, watcher.calls) == (1, 1)


def test_a_refusal_shows_as_text_until_the_next_action_but_not_the_next_poll():
    counter = Counter()
    assert counter.receive(click(counter, value="bad")) == (False, None)
    assert counter.receive(click(counter, do="look", poll=True)) == (True, None)
    assert 'role="alert">Not &lt;that&gt;.</div><p>' in counter.render()
    counter.act("look")
    assert "alert" not in counter.render()


@pytest.mark.parametrize(
    "html", [lambda self: h("p"), lambda self: frame("Own place", h("p"), self.alert(), frame("Inner"))]
)
def test_a_refusal_shows_once_whatever_the_layout(html):
    screen = type("Other", (Counter,), {"html": html})()
    screen.act("add", "bad")
    assert screen.render().count("Not &lt;that") == 1


def test_a_click_plays_once():
    counter = Counter()
    message = click(counter)
    assert [counter.receive(message)[0] for _ in range(2)] == [True, False]
    assert counter.count == 1


@pytest.mark.parametrize(
    "changes",
    [
        {"do": "missing"},
        {"do": 3},
        {"value": None},
        {"fields": {"note": 1}},
        {"fields": []},
        {"path": ["nobody"]},
        {"path": [[]]},
        {"revision": {}},
    ],
)
def test_a_malformed_message_changes_nothing(changes):
    counter = Counter()
    counter.error = "Earlier."
    for message in (click(counter) | changes, None, "add", {}):
        assert counter.receive(message) == (False, None)
    assert (counter.count, counter.error) == (0, "Earlier.")


def test_an_embedded_screen_takes_its_own_actions_and_repaints_its_holder():
    holder = Holder()
    watcher = Watcher(holder)
    holder.render()
    holder.receive(click(holder, ["inner"]))
    assert (holder.child.count, watcher.calls) == (1, 1)


def test_a_click_meant_for_a_replaced_screen_is_dropped():
    holder = Holder()
    message = click(holder, ["inner"])
    holder.child = Counter()
    holder.render()
    holder.receive(message)
    assert holder.child.count == 0


def test_a_listener_is_not_kept_alive():
    counter = Counter()
    watcher = weakref.ref(Watcher(counter))
    gc.collect()
    counter.changed()
    assert watcher() is None


def test_outside_a_kernel_the_output_is_static(monkeypatch):
    monkeypatch.setattr(Screen, "presenter", present)
    assert Counter()._repr_mimebundle_() == {"text/plain": "count 0", "text/html": "<p>0</p>"}


def test_only_a_live_screen_gets_a_widget(monkeypatch):
    monkeypatch.setattr(Screen, "presenter", lambda screen: ({"widget": screen.count}, {}))
    counter = Counter()
    assert counter._repr_mimebundle_()["widget"] == 0
    counter.live = False
    assert "widget" not in counter._repr_mimebundle_()
