"""A real package, so that it outranks the `tests` that IPython 7 puts on the path."""
