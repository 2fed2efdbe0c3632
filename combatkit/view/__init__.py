"""The parts from which every display is built. Nothing here knows a game or IPython."""
