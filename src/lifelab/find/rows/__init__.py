"""The row-by-row search for orthogonal spaceships of a given width and any length.

Read `layout` first, which says how a ship becomes a sequence of rows. `sets`, `columns` and `photons` each list the
rows that can come next. `walk` extends a partial ship depth first, and `search` does so breadth first over a `tree`
of them, a `batch` at a time. `listing` reads every ship off that tree, and `store` keeps the tree on disk.
"""
