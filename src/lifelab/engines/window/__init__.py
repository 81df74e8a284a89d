"""A window of 32x32 cells, which is what the tiles, the arena and HashLife's leaves all step."""
