"""Time to the stable phase against density, board size or rule."""
