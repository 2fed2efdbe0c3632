"""The positions that a fight can reach."""
