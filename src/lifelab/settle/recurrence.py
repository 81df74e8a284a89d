"""Whether a whole pattern comes back, in its place or moved."""

from typing import NamedTuple

from lifelab.base import limits
from lifelab.cells.configuration import Configuration
from lifelab.engines.choice import Method, direct_engine
from lifelab.engines.interface import run_for


class Motion(NamedTuple):
    period: int
    dx: int
    dy: int


def period_of(start: Configuration, longest: int = limits.RECURRENCE_PERIOD) -> int | None:
    """The first generation with the same shape, or None if there is none within the limits."""
    if start.cells.population > limits.ANALYSED_CELLS or not start.cells.is_within_reach:
        return None
    motion = motion_of(start, longest)
    return motion.period if motion else None


def motion_of(start: Configuration, longest: int) -> Motion | None:
    """How the pattern first comes back, with the same background. It may move only along an endless axis."""
    engine = direct_engine(start, Method.BLOCKS, threads=1)
    cells = start.cells.strips()
    box = cells.box
    population = cells.population
    shape = cells.at_origin()
    width, height = start.bounds.size if start.bounds else (0, 0)
    cells_followed = 0
    for generation in range(1, longest + 1):
        run_for(engine, 1)
        now = engine.population
        has_same_background = not (start.rule.strobes and generation % 2)
        if now == population and has_same_background and (later := engine.cells().strips()).at_origin() == shape:
            dx, dy = later.box.left - box.left, later.box.top - box.top
            if not ((dx and width) or (dy and height)) and start.rule.family.is_kept_by_move(dx, dy):
                return Motion(generation, dx, dy)
        cells_followed += now
        if cells_followed > limits.RECURRENCE_CELLS:
            break
    return None
