"""Its old name, until the demo page has moved."""

from combatkit.forms.rule_browser import RulebookForm

__all__ = ["RulebookForm"]
