"""Everything that knows Jupyter: the magics, the widget, the keeping of work and the demo's server."""
