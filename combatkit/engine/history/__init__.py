"""The fight so far: a snapshot after each action, with undo and redo."""
