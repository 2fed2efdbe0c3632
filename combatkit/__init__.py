"""Learn, run and prepare tabletop combat in Jupyter."""
