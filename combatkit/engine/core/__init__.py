"""The state machine, and the parts from which rules are written."""
