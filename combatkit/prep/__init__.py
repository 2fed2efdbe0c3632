"""Preparing a game: rosters, matchups, sweeps, handouts and exports."""
