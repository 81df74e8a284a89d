"""A window of 32x32 cells, and the ribbon in which the tiles and the arena step their windows."""
