"""Points, rectangles, surfaces, connected regions and the symmetries of the square."""
