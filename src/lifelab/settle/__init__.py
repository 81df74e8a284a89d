"""Proving that a pattern or a board has settled, and finding when it did."""
