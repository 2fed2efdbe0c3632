from playwright.sync_api import expect

FIGHT = """%%fight shinobi --seed 3 --as duel
Akane: {from: fire-adept, health: 10}
Mizuo: {from: water-warden, health: 6}
"""


def test_a_duel_is_clicked_to_its_end_and_a_blank_is_filled(open_notebook):
    notebook = open_notebook("%load_ext combatkit", FIGHT, "%rules shinobi damage")
    form = notebook.form()

    def click(name):
        form.get_by_role("button", name=name).click()
        notebook.settle()

    def throw(face):
        form.get_by_label("Your own dice").fill(str(face))
        click("Use my dice")

    assert notebook.axe() == []
    click("Flame Lance")
    throw(6)
    expect(form.get_by_role("button", name="Guard with Rain Veil")).to_contain_text("40.0%")
    assert notebook.axe() == []
    click("Guard with Rain Veil")
    throw(7)
    expect(form.locator(".shinobi-clash")).to_contain_text("holds")

    click("Drowning Dream")
    throw(9)
    throw(2)
    expect(form.locator(".shinobi-try[data-due]")).to_contain_text("10.0%")
    assert notebook.axe() == []
    throw(10)
    click("Firestorm")
    throw(5)
    click("Take it")
    expect(form.locator(".ck-ending")).to_contain_text("Akane")
    assert notebook.evaluate("duel.winner, duel.status.health.tolist(), duel.status.chakra.tolist()") == (
        "Akane",
        [10, 0],
        [12, 15],
    )

    table = notebook.form(1)
    table.get_by_text("Use your own figures").click()
    table.get_by_label("Rank B full").fill("9")
    table.get_by_label("Rank B full").press("Tab")
    expect(table.locator(".ck-summary")).to_contain_text("deals 9 in full")
    expect(table.locator(".ck-code")).to_contain_text("B: {full: 9}")
    assert notebook.axe(1) == []


def test_no_word_beside_a_searched_chance_is_broken(open_notebook):
    form = open_notebook("%load_ext combatkit", "%%fight shinobi\nA: fire-adept\nB: water-warden\n").form()
    labels = form.locator(".ck-move-win .ck-chance-label")
    expect(labels).to_have_count(7, timeout=60_000)
    lines = """labels => labels.map(label => {
        const range = document.createRange();
        range.selectNodeContents(label.firstElementChild ?? label);
        return range.getClientRects().length;
    })"""
    assert labels.evaluate_all(lines) == [1] * 7
