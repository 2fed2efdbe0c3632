"""Everything that knows IPython: the magics and the widget."""
