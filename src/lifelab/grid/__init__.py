"""Search on grids, with no knowledge of Life: regions, paths, backtracking and exact cover."""

from lifelab.grid.backtracking import Backtracking
from lifelab.grid.exact_cover import ExactCover
from lifelab.grid.paths import Exploration, breadth_first, depth_first, distances, explore, reachable, shortest_path
from lifelab.grid.regions import flood_fill, label_regions, region_sizes

__all__ = [
    "Backtracking",
    "ExactCover",
    "Exploration",
    "breadth_first",
    "depth_first",
    "distances",
    "explore",
    "flood_fill",
    "label_regions",
    "reachable",
    "region_sizes",
    "shortest_path",
]
