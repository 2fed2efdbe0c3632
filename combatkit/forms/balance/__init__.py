"""The displays of matchups, encounters, sweeps and comparisons."""
