"""The odds in the fight form: the win bar, the machine as an opponent, and the review."""
