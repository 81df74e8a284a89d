"""Twelve classic puzzles, solved with `lifelab.grid`. Each has a short file in `tasks/`.

Names load on first use, so that one puzzle does not wait for the code of the others.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lifelab.puzzles.reading.grids import read_grid as read_grid
    from lifelab.puzzles.reading.sudokus import read_sudokus as read_sudokus
    from lifelab.puzzles.reading.tsplib import Cities as Cities
    from lifelab.puzzles.reading.tsplib import read_tsplib as read_tsplib
    from lifelab.puzzles.solutions import Solutions as Solutions
    from lifelab.puzzles.tasks.colour_path import colour_path as colour_path
    from lifelab.puzzles.tasks.falling_ball import falling_ball as falling_ball
    from lifelab.puzzles.tasks.knight import knight as knight
    from lifelab.puzzles.tasks.latin import latin as latin
    from lifelab.puzzles.tasks.maze import maze as maze
    from lifelab.puzzles.tasks.minesweeper import minesweeper as minesweeper
    from lifelab.puzzles.tasks.queens import queens as queens
    from lifelab.puzzles.tasks.regions import largest_region as largest_region
    from lifelab.puzzles.tasks.regions import regions as regions
    from lifelab.puzzles.tasks.safe_path import Route as Route
    from lifelab.puzzles.tasks.safe_path import safe_path as safe_path
    from lifelab.puzzles.tasks.sudoku import Uniqueness as Uniqueness
    from lifelab.puzzles.tasks.sudoku import sudoku as sudoku
    from lifelab.puzzles.tasks.sudoku import sudoku_uniqueness as sudoku_uniqueness
    from lifelab.puzzles.tasks.sudoku import sudokus as sudokus
    from lifelab.puzzles.tasks.tsp import Tour as Tour
    from lifelab.puzzles.tasks.tsp import tsp as tsp

_EXPORTS = {
    "reading.grids": "read_grid",
    "reading.sudokus": "read_sudokus",
    "reading.tsplib": "Cities read_tsplib",
    "solutions": "Solutions",
    "tasks.colour_path": "colour_path",
    "tasks.falling_ball": "falling_ball",
    "tasks.knight": "knight",
    "tasks.latin": "latin",
    "tasks.maze": "maze",
    "tasks.minesweeper": "minesweeper",
    "tasks.queens": "queens",
    "tasks.regions": "largest_region regions",
    "tasks.safe_path": "Route safe_path",
    "tasks.sudoku": "Uniqueness sudoku sudoku_uniqueness sudokus",
    "tasks.tsp": "Tour tsp",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
