"""The live forms, as screens. Nothing here knows a game or IPython."""
