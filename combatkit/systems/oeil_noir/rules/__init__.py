"""The rules, step by step. Nothing here draws."""
