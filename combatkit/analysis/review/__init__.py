"""Looking back over a fight: its swings, mistakes and luck."""
