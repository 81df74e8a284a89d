"""Search on grids, with no knowledge of Life."""

from lifelab.grid.regions import label_regions

__all__ = ["label_regions"]
