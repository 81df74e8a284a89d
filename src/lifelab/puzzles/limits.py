"""The largest puzzles that are accepted. docs/limits.md explains them to users."""

GRID_CELLS = 25_000_000
SAFE_PATH_SIDE = 10
SAFE_PATH_VALUE = 1_000_000
SUDOKU_SIDES = 4, 9, 16, 25
LATIN_SIDE = 12
KNIGHT_SIDE = 200
QUEENS = 32
CITIES = 1_000
DISTANCE = 1_000_000_000
TSP_SECONDS = 10.0  # This is the default timeout.
