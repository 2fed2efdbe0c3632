"""Rolls and odds as HTML and as plain text. Importing this gives them their displays."""

from combatkit.dice import ComparedOdds, Distribution, RollResult
from combatkit.dice.render.odds_display import odds_html, odds_text
from combatkit.dice.render.roll_html import roll_html
from combatkit.dice.render.roll_text import roll_text
from combatkit.displays import html_of, text_of

text_of.register(RollResult, roll_text)
html_of.register(RollResult, roll_html)
text_of.register(Distribution, lambda found: odds_text([found]))
html_of.register(Distribution, lambda found: odds_html([found]))
text_of.register(ComparedOdds, odds_text)
html_of.register(ComparedOdds, odds_html)
