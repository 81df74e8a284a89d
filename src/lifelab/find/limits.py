"""The largest searches that are accepted. docs/find.md explains them to users."""

# This limits the cells of the box times the generations. Each takes about 200 clauses in Life, and 12 kB.
CELL_GENERATIONS = 2**16
PERIOD = 2**8
GROWING_BOX_SIDE = 32
STILL_LIFE_CELLS = 40
