"""The real `combatkit demo`, with two visitors."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import serious_findings
from tests.browser.servers import Server


@pytest.fixture
def visit(tmp_path, new_page):
    server = Server(tmp_path, "combatkit", "demo")

    def visitor(theme):
        page = new_page(theme, width=900)
        page.goto(f"{server.url}/?theme={theme}")
        page.get_by_role("button", name="Start the fight").wait_for()
        return page

    yield visitor
    server.stop()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_function("!document.querySelector('.ck[data-waiting], .ck [data-poll]')")
    assert serious_findings(page.locator(".ck")) == []


def test_two_visitors_each_have_a_page_of_their_own(visit):
    first, second = visit("light"), visit("dark")
    assert "ck.demo" not in first.locator("body").text_content()

    first.get_by_label("Name").first.fill("Morgana")
    press(first, "Start the fight")
    first.get_by_label("Your own dice").fill("6, 6")
    press(first, "Use my dice")
    expect(first.get_by_label("Log", exact=True)).to_contain_text("Morgana's initiative: 6 + 6 = 12")
    expect(first.get_by_label("Log", exact=True)).to_contain_text("B's initiative")

    press(second, "Add a fighter")
    press(second, "Start the fight")
    expect(second.get_by_label("Log", exact=True)).not_to_contain_text("initiative")
    expect(second.locator(".ck")).not_to_contain_text("Morgana")

    press(second, "Rules")
    expect(second.locator(".ck")).to_contain_text("The target of a counter")
    press(second, "Drill")
    press(second, "Solution")
    expect(second.locator(".ck")).to_contain_text("0 of 1 right")
    expect(first.locator(".ck")).not_to_contain_text("Fighter 3")
