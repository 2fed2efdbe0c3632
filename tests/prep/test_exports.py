"""A fight's log as Markdown and as BBCode."""

import re

import mistune
import pytest
from IPython.lib.pretty import pretty
from markupsafe import Markup

import combatkit as ck
from combatkit import systems

ODD = [
    "[/noparse][url=http://example.org]x[/url] [*] [/i]",
    "*a* _b_ `c` ~~d~~ | e | $f$ \\ &amp;",
    "<b>x</b> <img src=x onerror=alert(1)> ![a](b) [a](b)",
    "https://example.org www.example.org a@example.org",
    "# x",
]
render = mistune.create_markdown(escape=False, plugins=["url", "table", "strikethrough", "math"])


def narrated(text, name="A"):
    return ck.fight("samopal", f'"{name}": monk\nB: ogre\n---\n> {text}', seed=1, auto=True)


@pytest.mark.parametrize("text", ODD)
def test_markdown_shows_text_as_it_was_typed(text):
    html = render(narrated(text).markdown())
    assert set(re.findall(r"<(\w+)", html)) == {"h2", "h3", "ul", "li", "em", "strong"}
    assert text in Markup(html).striptags().replace("\u2060", "")


@pytest.mark.parametrize("name", ["1. x", "- x", "+ x", "x *y*", "<b>"])
def test_a_name_starts_nothing_in_markdown(name):
    html, usual = (render(narrated("So.", each).markdown()) for each in (name, "A"))
    assert re.findall(r"<\w+", html) == re.findall(r"<\w+", usual)


@pytest.mark.parametrize("text", ODD)
def test_bbcode_gains_no_tag_or_link(text):
    code, usual = narrated(text, "x[b]").bbcode(), narrated("So.").bbcode()
    assert re.findall(r"\[.*?\]", code) == re.findall(r"\[.*?\]", usual)
    assert not re.search(r"://|www\.|@\w|<\w", code)


@pytest.mark.parametrize("name", systems.names())
def test_seed_dice_and_stand_ins_stay_marked(name):
    fight = ck.fight(name, systems.find(name).starter, seed=5, auto=True)
    for export in (fight.markdown(), fight.bbcode()):
        assert export.count("seed 5)") == (~fight.rolls.given).sum() > 0
        assert export.count("(stand-in") >= (fight.log.stand_ins != "").sum()
        assert ("Stand-ins" in export) == (fight.log.stand_ins != "").any()
    assert "seed" not in ck.fight(name, fight.script).markdown()


def test_an_export_shows_as_itself_and_saves(tmp_path):
    export = narrated("Début.").markdown()
    assert pretty(export).strip() == export.strip()
    assert export.save(tmp_path / "log.md").read_text("utf-8") == export
