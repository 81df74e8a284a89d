"""Bounded boards: one large one, many small ones at once, and their stable phase."""
