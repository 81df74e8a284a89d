"""Cells as a tree of squares, in which equal squares are kept once."""
