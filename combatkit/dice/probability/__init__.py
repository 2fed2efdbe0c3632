"""The exact odds of a parse tree."""
