"""The inner loops of the puzzles that `lifelab.grid` alone would solve too slowly."""
