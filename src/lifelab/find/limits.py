"""The largest searches that are accepted. docs/limits.md explains them to users."""

# This limits the cells of the box times the generations. Each takes about 200 clauses in Life, and 12 kB.
CELL_GENERATIONS = 2**16
PERIOD = 2**8
GROWING_BOX_SIDE = 32
STILL_LIFE_CELLS = 40
SHIP_COLUMNS = 22  # A row search takes so many, which are half of a symmetric ship's.
LISTED = 10**6
USUAL_SHIPS_LISTED = 100  # A width may hold infinitely many, so their list has a limit unless it is given another.
GLIDERS = 3
THIRD_GLIDER_DELAY = 256
USUAL_THIRD_GLIDER_DELAY = 32
