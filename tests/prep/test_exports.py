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


def test_no_entity_is_written():
    assert "Tom & Jerry < 3 > 2" in narrated("Tom & Jerry < 3 > 2").markdown()


@pytest.mark.parametrize("name", systems.names())
@pytest.mark.parametrize("unit", ["round", "post"])
def test_the_rounds_and_the_posts_add_up_to_the_whole_log(name, unit):
    def events(export):
        return re.findall(r"^- .*", export.partition("### Fighters")[0], re.MULTILINE)

    fight, parts = ck.fight(name, systems.find(name).starter, seed=5, auto=True), []
    with pytest.raises(ck.InputError, match=f"This fight has \\d+ {unit}"):
        parts.extend(fight.markdown(**{unit: number}) for number in range(1, 1000))
    assert [line for part in parts for line in events(part)] == events(fight.markdown())
    assert parts[-1] == fight.markdown(**{unit: -1})
    assert fight.bbcode(**{unit: 1}).count("[list]") == fight.bbcode(**{unit: 1}).count("[/list]") > 0


def test_a_post_is_one_fighters_turn_and_ends_with_how_things_stood():
    script = "A attack B [90]\nB take\nA damage\nA end\nB move\nB end\nA set health 1"
    fight = ck.fight("samopal", f"A: monk\nB: ogre\n---\n{script}", seed=1)
    assert "A attacks" in fight.markdown(post=1)
    assert "A attacks" not in fight.markdown(post=2)
    assert ["**A**: health 1," in fight.markdown(post=number) for number in (1, 2)] == [False, True]


@pytest.mark.parametrize("text", ["So.", "word " * 900, "🎲*" * 3000], ids=["short", "long", "unbroken"])
def test_discord_gets_everything_in_pieces_that_fit(text):
    fight = narrated(text)
    pieces = fight.discord()
    assert all(0 < len(piece.encode("utf-16-le")) <= 4000 for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(fight.markdown().split())
    assert not any(piece.endswith("\\") or piece.splitlines()[-1].startswith("#") for piece in pieces)
