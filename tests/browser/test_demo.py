"""The real `combatkit demo`, with two visitors."""

from urllib.error import HTTPError

import pytest
from playwright.sync_api import expect

from tests.browser.harness import SETTLED, serious_findings, voila_kernel
from tests.browser.servers import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("demo"), "combatkit", "demo")
    yield server
    server.stop()


@pytest.fixture
def visit(server, new_page):
    def visitor(theme, query="", **options):
        page = new_page(theme, width=900, **options)
        page.goto(f"{server.url}/?theme={theme}&{query}")
        page.locator(".ck-demo").wait_for()
        return page

    return visitor


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_function(SETTLED)
    assert serious_findings(page.locator(".ck")) == []


def test_two_visitors_each_have_a_page_of_their_own_which_a_reload_resumes(server, visit):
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

    log, kernel = first.get_by_label("Log", exact=True), voila_kernel(first)
    press(first, "New fight")
    expect(log).not_to_contain_text("Morgana's initiative")
    first.reload()
    press(first, "Back to the previous fight")
    expect(log).to_contain_text("Morgana's initiative: 6 + 6 = 12")
    with pytest.raises(HTTPError, match="404"):
        server.api(f"api/kernels/{kernel}")

    server.api(f"api/kernels/{voila_kernel(first)}", "DELETE")
    first.get_by_role("button", name="New fight").click(force=True)
    first.get_by_role("button", name="Reload").click()
    expect(first.locator(".ck-stopped")).to_have_count(0)
    expect(log).to_contain_text("Morgana's initiative: 6 + 6 = 12")


def test_a_link_sets_a_drill_and_the_browser_the_language(visit):
    page = visit("light", "drill=hell&seed=7&rules=H8,H10&questions=3", locale="es-MX")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.locator("[data-do=language]").select_option("en")
    expect(page.locator(".ck")).to_contain_text("Question 1 of 3")
    press(page, "Solution")
    page.reload()
    expect(page.locator(".ck")).to_contain_text("0 of 1 right")
    expect(page.locator("html")).to_have_attribute("lang", "en")
