FIGHT = """%%fight oeil_noir --seed 3 --as duel
Alric: duellist
Orc: {from: orc, life: 6}"""


def test_a_fight_is_clicked_to_its_end_and_the_fumble_table_rolls(open_notebook):
    notebook = open_notebook("%load_ext combatkit", FIGHT, "table = %rules oeil_noir fumble\ntable")
    form = notebook.form()

    form.get_by_role("button", name="Charge Orc").click()
    notebook.settle()
    assert "1 of 4 attacks made" in form.locator(".oeil-charge").inner_text()
    form.get_by_label("Your own dice").fill("5")
    form.get_by_role("button", name="Use my dice").click()
    assert notebook.evaluate("duel.moves") == ["Orc parry", "Orc take"]
    assert notebook.axe() == []

    while not form.locator(".ck-ending").count():
        form.locator(".ck-offer, [data-do=roll]").first.click()
        notebook.settle()
    assert notebook.evaluate("duel.over")
    assert notebook.evaluate("duel.winner") in form.locator(".ck-ending").inner_text()
    assert form.locator(".oeil-figure[data-out]").count() == 1
    assert notebook.axe() == []

    table = notebook.form(1)
    lit = table.locator(".oeil-mishap[aria-current]")
    assert lit.count() == 0
    table.get_by_role("button", name="Roll", exact=True).click()
    face = notebook.evaluate("table.values['d20']")
    span = [int(end) for end in lit.locator(".oeil-span").inner_text().split("–")]
    assert span[0] <= face <= span[-1]
    assert notebook.axe(1) == []
