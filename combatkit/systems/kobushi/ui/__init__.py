"""The game's panel and live tables."""
