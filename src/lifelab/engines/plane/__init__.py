"""The unbounded plane in tiles, and the proof that a pattern on it has settled."""
