"""How big a fight may be. Each limit lies well above real use."""

FIGHTERS = 200
FIGURE = 10_000
NAME_LENGTH = 100
NOTE_LENGTH = 10_000
SIDE_COLOURS = 6
ITEMS_ON_A_SHEET = 100

CELL_CHARACTERS = 5_000_000
HEADER_CHARACTERS = 500_000
LINE_CHARACTERS = 50_000
SCRIPT_LINES = 100_000
YAML_NESTING = 20
YAML_ALIASED_VALUES = 100_000

# A fight that gets this far is a draw. The second is for rules that never finish a round.
ROUNDS = 1_000
ACTIONS_A_FIGHTER = 25_000
# A longer history is refused. It stays below the line limit, so every script replays.
RECORDED_ACTIONS = 80_000
