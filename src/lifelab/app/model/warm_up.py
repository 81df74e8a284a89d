"""Generations by a rule's plain definition, while its engine is being compiled. So a first run starts at once."""

from concurrent.futures import Future

from lifelab.app.model.editing import PatternOrBoard
from lifelab.base.interrupts import in_background
from lifelab.cells.configuration import Configuration
from lifelab.engines.boards.growing import GrowingBoard
from lifelab.engines.general import GeneralEngine
from lifelab.engines.interface import cells_after
from lifelab.patterns.board import value_of
from lifelab.patterns.simulation import Simulation

_MOST_CELLS = 1 << 20  # in the area that is stepped, for a generation to take a few hundredths of a second
_MARGIN = 64  # cells that a growing board adds at each side


class WarmUp:
    def __init__(self) -> None:
        self._trials: dict[object, Future[None]] = {}

    def is_under_way(self, field: PatternOrBoard) -> bool:
        """Whether plain steps should stand in for the engine of this field. The first call begins the compile."""
        start = field.configuration
        kind = start.rule, start.bounds
        if kind not in self._trials:
            if not _suits_plain_steps(start):
                return False
            self._trials[kind] = in_background(lambda: _try_engine(field))
        return not self._trials[kind].done() and _suits_plain_steps(start)


def plainly_stepped(field: PatternOrBoard) -> PatternOrBoard:
    start = field.configuration
    engine = _plain_board(start) if start.is_board else GrowingBoard(start, _plain_board, sleeps=False)
    return value_of(start.after(1, cells_after(engine, 1)))


def _plain_board(start: Configuration) -> GeneralEngine:
    assert start.bounds, "a board has bounds"
    return GeneralEngine(start, start.bounds)


def _suits_plain_steps(start: Configuration) -> bool:
    """A rule without a table has a kernel in its own definition."""
    if not (start.rule.has_table and start.cells.is_within_reach):
        return False
    box = start.cells.box.grown(_MARGIN)
    if bounds := start.bounds:
        box = bounds.spanned(box) if bounds.is_endless else bounds.area
    return box.width * box.height <= _MOST_CELLS


def _try_engine(field: PatternOrBoard) -> None:
    """Do all that the player will do. If that fails, the player meets the same error and reports it."""
    simulation = Simulation(field)
    simulation.advance(1)
    simulation.window(0, 0, 1, 1)
    if simulation.population:
        simulation.snapshot()
