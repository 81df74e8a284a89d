"""Every stated limit. docs/limits.md explains them to users."""

FILE_BYTES = 2**30
LIVE_CELLS = 200_000_000
COORDINATE = 2**62
ARRAY_CELLS = 2**31
PLANE_TILES = 2**22
TREE_NODES = 20_000_000
TREE_LEVEL = 4096
TREE_ROWS = 50_000_000  # rows of 16 cells, in a tree whose cells are listed
TREE_MOVES = 2**12  # cells of a figure that is matched in a tree, or added to each of its cells
LEAP = 2**4000  # generations in one advance on the plane
VIEW = 2 ** (TREE_LEVEL + 32)  # a window's corner and scale
MEMORY = 2**20  # megabytes
BOARD_SIDE = 2**20
BOARD_CELLS = 2**32
SETTINGS_BYTES = 2**20
DELAY = 60_000  # milliseconds

# A pattern is followed this far to see if it comes back whole, as it must to have an apgcode.
RECURRENCE_PERIOD = 2**12
RECURRENCE_CELLS = 2**26  # over all those generations
APGCODE_SIDE = 2**12
APGCODE_CYCLE = 2**18  # cells over its period
PLAINTEXT_WIDTH = 19_000  # Golly breaks a line at 20,000 characters, and would read another pattern

PICTURE_SIDE = 2**13
GIF_FRAMES = 500
GIF_PIXELS = 2**28  # over all frames

ANALYSED_CELLS = 2**24
ANALYSED_SPAN = 2**29
ANALYSED_GROWTH = 2**21  # live cells, or twice those of the start if that is more
ANALYSIS_TILE_STEPS = 2**25  # and 2**15 more for each tile of a start that is not growing
WHOLE_CODE = 2**14  # characters, in the code of a whole pattern
MEASURED_CYCLE = 2**23  # cells over a period, for heat and the like
COLLISION_TILE_STEPS = 2**28  # the most that the collisions that test an eater could take
SWEEP_POINTS = 10_000
STUDIED_GENERATIONS = 100_000  # in a study of symmetry

SOUPS = 10**15
THREADS = 1024
GENERATIONS = 10**8

# A soup beyond one of these is left unresolved. A tile is 24x24 cells.
SOUP_TILES = 2**15
SOUP_CHANGING_TILES = 2**11  # and one more for every four generations
SOUP_TILE_STEPS = 2**24  # or 16 for each generation allowed, if that is more
GROWING_POPULATION = 2**19
REPLICATING_POPULATION = 2**16
SHIP_PERIOD = 2**11
SHIP_CELLS = 2**10
SHIP_CYCLE = 2**17  # cells over its period
ESCAPED_SHIPS = 2**10

# Live cells of one cluster, summed over its period. A larger cluster is not taken apart.
CLUSTER_CELLS = 2**22
# Ash on a board that is no plane object gets an `ov_` code above this population, or these cells over its period.
CODED_BOARD_OBJECT = 200
CODED_BOARD_CYCLE = 2**13
# A cluster that leans on a wall or goes round a torus is not taken apart above this population.
SEPARATED_BOARD_CLUSTER = 2000
