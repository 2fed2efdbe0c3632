"""Every form and live table on a phone, a tablet and a laptop: nothing overlaps, breaks or sticks out."""

from pathlib import Path
from random import Random

import pytest

import combatkit as ck
from combatkit import systems
from combatkit.forms.column_form import ColumnForm
from combatkit.messages import ENGLISH, using
from combatkit.view.markup import Html, h, join
from scripts.screenshot import page_of
from tests.prep.test_roster_inputs import INPUTS, refusal

FAULTS = (Path(__file__).parent / "legibility.js").read_text(encoding="utf-8").strip().removesuffix(";")

WIDTHS = (390, 820, 1366)
EDITIONS = [
    (name, code) for name in systems.names() for code in dict.fromkeys((ENGLISH, systems.find(name).language))
]


@pytest.fixture(scope="module")
def faults_of(browser):
    """Paints with no server."""
    pages = {width: browser.new_page(viewport={"width": width, "height": 700}) for width in WIDTHS}
    for page in pages.values():
        page.set_content(page_of(Html(), dark=False, static=False))
    check = f"""html => {{
        document.querySelector("main > .ck").innerHTML = html;
        for (const each of document.querySelectorAll("details")) each.open = true;
        return ({FAULTS}
        )(document.querySelector("main"));
    }}"""
    yield lambda html, widths=WIDTHS: [
        f"{fault} at {width} px" for width in widths for fault in pages[width].evaluate(check, str(html))
    ]
    for page in pages.values():
        page.close()


def crowd(system):
    """A header with every ready-made sheet, on two sides unless the game deals the sides itself."""
    free = system.side(system.sheet.read(next(iter(system.bundled.values())))) is None
    sides = [f", side: {side}" * free for side in ("Lake", "Hill")]
    return "\n".join(
        f"{name.title()}: {{from: {name}{sides[n % 2]}}}" for n, name in enumerate(system.bundled)
    )


def fight_forms(system, header):
    """The form as each kind of step first comes up in a fight played at random, and at its end."""
    fight, random, seen = ck.fight(system, header, seed=1).show_odds(False), Random(1), set()
    for _ in range(150):
        if not fight.moves:
            break
        step = type(fight.history.now.stop.position.agenda[0]), type(fight.history.now.question)
        if step not in seen:
            seen.add(step)
            yield f"fight at {step[0].__name__}", fight.form
        fight.play(random.choice(fight.moves))
    yield "fight at its end", fight.auto("plain").form


def forms_of(name):
    system = systems.find(name)
    yield from ((f"table {table.name}", ck.rules(name, table.name)) for table in system.tables)
    yield from fight_forms(system, system.starter)
    yield from fight_forms(system, crowd(system))
    yield "rulebook", ck.rules(name)
    yield "editor", ck.editor(name, system.bundled[next(iter(system.bundled))])
    yield from ((f"drill at seed {seed}", ck.drill(name, seed=seed)) for seed in range(3))


def shared_forms():
    """Those that are the same in every game."""
    fight = ck.fight("hell", "A: example-a\nB: example-b", seed=1)
    yield "fight with odds", fight.form
    yield "players' view", fight.players_view()
    yield "mistakes", fight.copy().auto("plain").mistakes()
    yield "encounter", ck.encounter("kobushi", "ninja", "2 thugs", tactics="plain")
    yield "matchups", ck.matchups("hell", ck.template("hell"), tactics="plain")
    yield "evening", ck.evening("kobushi", "ninja", ["thug", "2 thugs"], rest="health +2", tactics="plain")
    yield "balance", ck.balance("kobushi", "ninja", "demon", "demon health", 70, tactics="plain")
    yield "columns", ColumnForm(refusal(INPUTS / "rosters/many.csv"))
    yield "demo", ck.demo()


def found_in(forms, faults_of):
    """Every stage of a fight or a drill on a phone; on wider screens, the first and each fighter's turn."""
    found, widely_seen = [], set()
    for label, form in forms:
        kind = label.partition(" at ")[0]
        widths = WIDTHS[:1] if kind in widely_seen and not label.endswith("Act") else WIDTHS
        widely_seen.add(kind)
        found += (f"{label}: {fault}" for fault in faults_of(getattr(form, "form", form).render(), widths))
    return "\n".join(found)


@pytest.mark.parametrize(("name", "language"), EDITIONS)
def test_a_games_forms_and_tables_can_be_read(faults_of, name, language):
    with using(language):
        faults = found_in(forms_of(name), faults_of)
    assert not faults, faults


def test_the_shared_forms_can_be_read(faults_of):
    faults = found_in(shared_forms(), faults_of)
    assert not faults, faults


@pytest.mark.parametrize(
    ("fault", "html"),
    [
        ("broken", h("div.x", "Retreat", style="width:20px")),
        ("overprints", h("div.x", h("div", "10"), h("div", "16", style="margin-top:-20px"))),
        ("sticks out", h("button.x", "Retreat", style="width:20px;white-space:nowrap")),
        ("too small", h("div.x", "Retreat", style="font-size:6px")),
        ("wider", h("div.x", style="width:500px;height:5px")),
    ],
)
def test_each_kind_of_fault_is_seen(faults_of, fault, html):
    assert [each for each in faults_of(html) if each.startswith(fault)]


CLASHES = """() => [...document.querySelectorAll(".ck-chart > div > svg")].flatMap((chart) => {
    const path = chart.querySelector("path[fill=none]");
    const along = (n) => path.getPointAtLength((path.getTotalLength() * n) / 500);
    const line = Array.from({ length: 501 }, (_, n) => along(n).matrixTransform(path.getScreenCTM()));
    const labels = [...chart.querySelectorAll("circle[fill=none] + text")];
    return labels.map((label) => {
        const box = label.getBoundingClientRect();
        const meets = (b) =>
            b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom;
        const others = labels.filter((each) => each !== label).map((each) => each.getBoundingClientRect());
        const dots = line.map(({ x, y }) => ({ left: x, right: x, top: y, bottom: y }));
        return [label.textContent, [...others, ...dots].some(meets)];
    });
})"""


def test_a_charts_labels_keep_clear_of_its_line_and_of_each_other(browser):
    sides = "Ann: {health: 10, weapons: {axe: 1d6}}", "Oni: {from: thug, health: 14}"
    asked = ("Oni health", 50), ("Oni health", 70), ("Ann health", 60)
    charts = join([ck.balance("kobushi", *sides, *each).form.render() for each in asked])
    with browser.new_page() as page:
        page.set_content(page_of(charts, dark=False, static=False))
        for width in WIDTHS:
            page.set_viewport_size({"width": width, "height": 700})
            labels = page.evaluate(CLASHES)
            assert len(labels) >= len(asked)
            assert [label for label, clashes in labels if clashes] == []


def test_the_tables_of_a_saved_review_and_encounter_fit_a_phone(browser):
    fight = ck.fight("kobushi", "Kizuka: {from: ninja, health: 5}\nBeltzur: {from: oni, health: 6}", seed=3)
    saved = fight.auto("plain").review()._repr_html_(), ck.encounter("kobushi", "ninja", "oni").static_html()
    with browser.new_page(viewport={"width": WIDTHS[0], "height": 700}) as page:
        page.set_content(page_of(join(list(map(Html, saved))), dark=False, static=True))
        hidden = page.eval_on_selector_all(
            ".static > div", "all => all.map(e => e.scrollWidth - e.clientWidth)"
        )
    assert hidden == [0, 0]
