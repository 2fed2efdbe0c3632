"""The rules in words, and finding them."""
