"""Defaults that the command line shows in its help, where nothing heavy may be imported."""

SOUPS = 10_000
RULE = "B3/S23"
SYMMETRY = "C1"
DENSITY = 0.5
MAX_GENERATIONS = 1_000_000
MEMORY = 2048  # megabytes, for HashLife
BOARD = "50x20"
DELAY = 100  # milliseconds between the frames of a moving picture
SYMBOLS = "*."  # live, dead
DENSITIES = "0.1:0.9:0.1"
SWEPT_BOARDS = 1000
STUDIED_BOARDS = 20
STUDIED_GENERATIONS = 100
