"""Fighters' cards, as they are printed."""

import pytest

import combatkit as ck
from combatkit import systems

BROKEN_WORDS = """labels => labels.map(label => label.firstChild).filter(text => {
  const range = document.createRange();
  range.selectNode(text);
  return range.getClientRects().length > text.textContent.split(" ").length;
}).map(text => text.textContent)"""


@pytest.mark.parametrize("system", systems.names())
def test_no_label_breaks_in_the_middle_of_a_word(new_page, system):
    page = new_page()
    page.set_content(ck.cards(ck.template(system)).html)
    assert page.locator("article").count()
    assert page.locator("article").evaluate_all("cards => cards.every(c => c.scrollWidth <= c.clientWidth)")
    assert page.locator("dt").evaluate_all(BROKEN_WORDS) == []
