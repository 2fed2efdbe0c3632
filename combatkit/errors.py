"""The one exception that users are meant to meet."""


class InputError(ValueError):
    """Something the user typed or loaded was refused. The message says why, and what to do."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback, and the cell still fails.
        return str(self).splitlines()
