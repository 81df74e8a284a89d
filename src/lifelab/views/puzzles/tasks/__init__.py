"""For each task of `lifelab solve`: from its input to its report. A task's function has the task's name."""

from importlib import import_module

from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.reports import Report

_FAMILIES = {
    "walks": "maze colour_path falling_ball regions largest_region minesweeper",
    "routes": "safe_path",
    "squares": "sudoku latin",
    "chess": "knight queens",
    "round_trips": "tsp",
}


def report(task: str, text: str, options: Options) -> Report:
    """Any fault in the input is raised here, before anything is printed. Only the task's own code is imported."""
    name = task.replace("-", "_")
    family = next(family for family, names in _FAMILIES.items() if name in names.split())
    return getattr(import_module(f"{__name__}.{family}"), name)(text, options)
