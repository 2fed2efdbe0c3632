from playwright.sync_api import expect

FIGHT = """%%fight samopal --my-dice --as duel
Cleric: cleric
Ghoul: {health: 12}
"""


def test_a_fight_is_won_by_clicking_and_a_table_follows_its_inputs(open_notebook):
    notebook = open_notebook("%load_ext combatkit", FIGHT, "%rules samopal damage")
    form = notebook.form()

    def play(move, die):
        form.get_by_role("button", name=move).click()
        notebook.settle()
        throw(die)

    def throw(die):
        form.get_by_label("Your own dice").fill(str(die))
        form.get_by_role("button", name="Use my dice").click()
        notebook.settle()

    expect(form.get_by_role("button", name="Test charisma:")).to_be_hidden()
    form.get_by_text("Test a stat").click()
    assert notebook.axe() == []
    play("Test charisma:", 35)
    expect(form.get_by_role("button", name="Prepare Spear of Light")).to_contain_text("88.0%")
    play("Prepare Spear of Light", 13)
    play("Cast Spear of Light", 30)
    expect(form.locator(".samopal-slot[data-joined]")).to_contain_text("Cast")
    play("Dodge", 40)
    assert notebook.axe() == []
    throw(4)

    expect(form.locator(".ck-ending")).to_have_text("Victory for Cleric.")
    assert notebook.evaluate("[duel.winner, duel.rolls.total.tolist()]") == ["Cleric", [41, 41, 54, 40, 12]]

    table = notebook.form(1)
    table.get_by_role("button", name="ranged").click()
    expect(table.locator(".ck-summary")).to_contain_text("d6 + 3 weapon + 2 from agility + 3 skill is 9–14")
    assert notebook.axe(1) == []
