"""Work comes back when its cells are run again. A stand-in does the browser's part."""

import copy
import json
import pickle
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import nbformat
import pytest
from IPython.utils.capture import capture_output

import combatkit as ck
from combatkit import messages, systems
from combatkit.notebook import widget
from combatkit.notebook.fight_cell import FightCell
from combatkit.notebook.keeper import METADATA_KEY

HEADER = "A: example-a\nB: example-b"
OPENING = "---\nA initiative [9]\nB initiative [4]"
DUEL = f"%%fight hell --as f\n{HEADER}\n{OPENING}"
STORED = Path(__file__).parents[1] / "stored" / "notebooks"


class Notebook:
    def __init__(self, shell, sources):
        self.shell, self.sources = shell, list(sources)
        self.metadata = [{} for _ in sources]

    def __getitem__(self, name):
        return self.shell.user_ns[name]

    def run(self, *places):
        for place in places or range(len(self.sources)):
            self.shell.parent_header = {
                "header": {"msg_type": "execute_request"},
                "metadata": {
                    "cellId": str(place),
                    METADATA_KEY: json.loads(json.dumps(self.metadata[place])),
                },
                "content": {"code": self.sources[place]},
            }
            with capture_output(display=False):
                self.shell.run_cell(self.sources[place]).raise_error()
            self.shell.parent_header = {}
            self._store()
        return self

    def click(self, screen, action, value="", keeper=False, **fields):
        shown = widget.widget_of(screen)
        path = [widget._KEEPER] if keeper else []
        shown._receive(shown, {"id": "1", "do": action, "value": value, "fields": fields, "path": path}, [])
        self._store()
        return shown.reply["accepted"]

    def play(self, *lines):
        for line in lines:
            assert self.click(self["f"].form, "play", line), self["f"].form.error

    def _store(self):
        for shown in list(widget._widgets.values()):
            if orders := shown.orders:
                place = int(orders["cell"])
                self.sources[place] = orders.get("source", self.sources[place])
                self.metadata[place][orders["slot"]] = orders["records"]


@pytest.fixture
def notebook(shell, monkeypatch):
    monkeypatch.setattr(shell, "kernel", object(), raising=False)
    monkeypatch.setattr(widget, "_widgets", {})
    monkeypatch.setattr(messages, "_chosen", "en")
    shell.display_formatter.active_types = shell.display_formatter.format_types
    shell.user_ns["ck"] = ck
    return lambda *sources: Notebook(shell, sources)


def notices(screen):
    return widget.widget_of(screen).keeper.render().striptags()


def test_clicks_are_written_into_the_cell_and_undo_takes_them_out(notebook):
    book = notebook(DUEL).run()
    book.play("A charge")
    assert book.sources == [f"%%fight hell --as f --seed {book['f'].seed}\n{HEADER}\n{OPENING}\nA charge"]
    assert book.metadata == [{"FightForm 0": []}]
    book.click(book["f"].form, "undo")
    assert book.sources == [DUEL]


def test_the_options_that_clicks_set_are_written_too(notebook):
    book = notebook(
        "# mine\n％％fight hell --as f --auto\nO'Hara: example-a\nB: {from: example-b, side: a:b}"
    ).run()
    form = book["f"].form
    book.click(form, "again")
    form.opponent.hand_over("O'Hara", "plain")
    form.opponent.play()
    book["f"].show_odds(False)
    assert book.click(form, "copy")
    assert "--auto" not in book.sources[0]
    assert book.sources[0].startswith("# mine\n％％fight hell --as f ")
    assert book.run()["f"].form.cell == form.cell
    form = book["f"].form
    form.opponent.hand_over("O'Hara", None)
    form.opponent.hand_over("a:b", "sensible")
    form.opponent.play()
    book["f"].show_odds(True)
    assert book.click(form, "copy")
    assert book.run()["f"].form.cell == form.cell


def test_start_again_clears_the_cell_but_for_comments_and_can_be_undone(notebook):
    book = notebook(
        f"%%fight hell --as f --seed 1\n{HEADER}\n---\n# Ambush\na 行動順 [9]\n\n# Then\nb initiative"
    ).run()
    book.play("A set charge 1")
    before = book.sources[0]
    assert book.click(book["f"].form, "again")
    assert book.sources[0].endswith("---\n# Ambush\n# Then")
    book.click(book["f"].form, "undo")
    assert book.sources == [before]


def test_moves_from_python_are_played_once_between_the_clicks(notebook):
    book = notebook(DUEL, "f.play('B attack A with Heavy Blow')", "f").run(0)
    book.play("A charge")
    book.run(1, 2).play("B check")
    script = book["f"].script
    assert "Heavy Blow" not in book.sources[0]
    for _ in range(2):
        assert book.run()["f"].script == script


def test_a_fight_with_no_seed_comes_back_after_python_has_drawn_dice(notebook):
    book = notebook(f"f = ck.fight('hell', {HEADER!r})\nf", "_ = f.play('A initiative')").run()
    book.play("B initiative [2]")
    script = book["f"].script
    assert book.run()["f"].script == script
    assert "as you left it" in notices(book["f"].form)


def test_work_that_the_code_has_left_behind_is_offered_and_never_dropped(notebook):
    cell = "d = %drill hell --seed {}\nd"
    book = notebook(cell.format(1)).run()
    book.click(book["d"], "solution")
    book.sources[0] = cell.format(2)
    book.run().click(book["d"], "next")
    assert "earlier work" in notices(book["d"])
    assert not book.click(book["d"], "bring-back", keeper=True)
    book.sources[0] = cell.format(1)
    assert book.run()["d"].score.asked.sum() > 0


def test_starting_afresh_can_be_undone(notebook):
    book = notebook("d = %drill hell\nd").run()
    book.click(book["d"], "solution")
    score = book.run()["d"].score
    assert book.click(book["d"], "afresh", keeper=True)
    assert book["d"].score.empty
    assert book.click(book["d"], "bring-back", keeper=True)
    assert book["d"].score.equals(score)


def test_clicks_made_after_the_header_was_edited_can_be_played_on_the_new_one(notebook):
    book = notebook(DUEL).run()
    edited = DUEL.replace("B: example-b", "B: {from: example-b, charge: 2}")
    shown = widget.widget_of(book["f"].form)
    shown._receive(shown, {"cell": edited, "written": DUEL}, [])
    book.play("A charge")
    widget._widgets.clear()
    book.sources[0] = edited
    assert "A charge" not in book.run()["f"].lines
    assert book.click(book["f"].form, "bring-back", keeper=True)
    assert book.sources[0].endswith("charge: 2}\n" + OPENING + "\nA charge")
    assert "charge: 2" in book["f"].script


def test_the_next_fight_is_kept_beside_the_cell(notebook):
    book = notebook(f"%%fight hell --as f --auto\n{HEADER}").run()
    form = book["f"].form
    state = form.saved()
    form.restore({**state, "next": ck.fight("hell", f"{HEADER}\n{OPENING}").form.saved()})
    assert book.click(form, "copy")
    assert book.run()["f"].form.saved()["next"] == form.saved()["next"] is not None


def test_an_older_form_no_longer_writes_and_says_so(notebook):
    book = notebook(DUEL).run()
    old = book["f"].form
    book.run().click(old, "play", "A charge")
    assert book.sources == [DUEL]
    assert "not saved" in notices(old)


@pytest.mark.parametrize("junk", [7, [7], [{"state": "{"}], [{"state": "[1]"}], [{"state": None}]])
def test_damaged_work_is_refused(notebook, junk):
    book = notebook(DUEL)
    book.metadata[0] = {"FightForm 0": junk}
    book.run().click(book["f"].form, "bring-back", keeper=True)
    assert book["f"].lines == OPENING.splitlines()[1:]


def test_a_stored_notebook_gives_its_work_back(notebook):
    cells = nbformat.read(STORED / "work.ipynb", 4).cells
    book = notebook(*(cell.source for cell in cells))
    book.metadata = [cell.metadata.get(METADATA_KEY, {}) for cell in cells]
    book.run()
    assert book["f"].lines[-2:] == ["B set charge 1", "A set charge 2"]
    assert book["editor"].sheet["health"] == 7
    assert book["drill"].score.asked.sum() > 0


@pytest.mark.parametrize("name", systems.names())
def test_whatever_is_clicked_the_cell_plays_the_same_fight(name):
    random, header = Random(name), systems.find(name).starter.partition("---")[0].rstrip()
    for seed in range(4):
        # Typed as people type: moves with their dice left to the seed, and optional ones left out.
        played = ck.fight(name, header, seed=seed)
        typed = []
        while len(typed) < 12 and not played.over:
            played.play(line := random.choice(played.moves))
            typed.append(line)
        body = f"{header}\n---\n" + "\n".join(typed)
        fight = ck.fight(name, body, seed=seed)
        cell = FightCell.of(f"%%fight {name} --seed {seed}\n{body}", fight.form)
        for _ in range(12):
            if fight.over or (fight.lines and random.random() < 0.4):
                fight.undo()
            else:
                fight.play(random.choice(fight.moves))
            assert ck.fight(name, cell.source().partition("\n")[2], seed=seed).script == fight.script


@pytest.mark.parametrize("header", [HEADER, "{A: example-a, B: example-b}", "  A: example-a\n  B: example-b"])
def test_latecomers_and_corrections_reach_the_cell(header):
    body = f"{header}\n{OPENING}\nA charge\nB attack A with Heavy Blow"
    fight = ck.fight("hell", body, seed=1)
    cell = FightCell.of(f"%%fight hell\n{body}", fight.form)
    for change in (lambda: fight.add("Kai: example-a"), lambda: fight.amend(1, "A initiative [2]")):
        change()
        assert ck.fight("hell", cell.source().partition("\n")[2]).script == fight.script


def test_a_shown_fight_can_be_copied_and_pickled(notebook):
    fight = notebook(DUEL).run()["f"]
    for other in (copy.deepcopy(fight), pickle.loads(pickle.dumps(fight))):
        assert other.play("A charge").lines == [*fight.lines, "A charge"]


def test_open_forms_follow_the_language(notebook):
    book = notebook(DUEL, "%language fr").run()
    assert widget._widgets[id(book["f"].form)].phrases["language"] == "fr"


def test_colab_gets_the_metadata_that_it_draws_widgets_by(notebook, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="here")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    data, metadata = ck.fight("hell", HEADER)._repr_mimebundle_()
    assert {"text/html", widget.WIDGET_MIME_TYPE} < set(data)
    assert metadata[widget.WIDGET_MIME_TYPE]["colab"]["custom_widget_manager"]["url"] == "here"


def test_a_poll_while_the_cell_runs_brings_nothing_back_early(notebook):
    cell = f"f = ck.fight('hell', {HEADER!r}, seed=1)\ndisplay(f)\npoll(f)\n_ = f.play('A initiative [9]')"
    book = notebook(cell)

    def poll(fight):
        message = {"id": "1", "do": "think", "value": "", "fields": {}, "path": ["adviser"], "poll": True}
        widget.widget_of(fight.form)._receive(None, message, [])

    book.shell.user_ns["poll"] = poll
    book.run().play("B initiative [4]")
    assert book.run()["f"].lines == ["A initiative [9]", "B initiative [4]"]


def test_a_fight_opened_from_a_report_comes_back(notebook):
    book = notebook("report = ck.encounter('kobushi', 'ninja', 'thug')\nreport").run()
    assert book.click(book["report"], "play", "open")
    assert book.click(book["report"].rehearsals.played[0].form, "auto")
    script = book["report"].played.script
    assert book.run()["report"].played.script == script


def test_the_picture_of_a_click_is_drawn_when_the_browser_asks(notebook):
    book = notebook(DUEL).run()
    shown = widget.widget_of(book["f"].form)
    book.play("A charge")
    assert shown.reply["stale"]
    assert "A charges" not in str(shown.still)
    shown._receive(shown, {"id": "2", "ping": True}, [])
    assert shown.reply["stale"]
    shown._receive(shown, {"id": "3", "still": True}, [])
    assert not shown.reply["stale"]
    assert "A charges" in str(shown.still)
