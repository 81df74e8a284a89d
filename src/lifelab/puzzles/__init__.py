"""Twelve classic puzzles, solved with `lifelab.grid`. Each has a short file in `tasks/`."""

from lifelab.puzzles.reading.grids import read_grid
from lifelab.puzzles.reading.sudokus import read_sudokus
from lifelab.puzzles.reading.tsplib import Cities, read_tsplib
from lifelab.puzzles.solutions import Solutions
from lifelab.puzzles.tasks.colour_path import colour_path
from lifelab.puzzles.tasks.falling_ball import falling_ball
from lifelab.puzzles.tasks.knight import knight
from lifelab.puzzles.tasks.latin import latin
from lifelab.puzzles.tasks.maze import maze
from lifelab.puzzles.tasks.minesweeper import minesweeper
from lifelab.puzzles.tasks.queens import queens
from lifelab.puzzles.tasks.regions import largest_region, regions
from lifelab.puzzles.tasks.safe_path import Route, safe_path
from lifelab.puzzles.tasks.sudoku import Uniqueness, sudoku, sudoku_uniqueness, sudokus
from lifelab.puzzles.tasks.tsp import Tour, tsp

__all__ = [
    "Cities",
    "Route",
    "Solutions",
    "Tour",
    "Uniqueness",
    "colour_path",
    "falling_ball",
    "knight",
    "largest_region",
    "latin",
    "maze",
    "minesweeper",
    "queens",
    "read_grid",
    "read_sudokus",
    "read_tsplib",
    "regions",
    "safe_path",
    "sudoku",
    "sudoku_uniqueness",
    "sudokus",
    "tsp",
]
