"""Whether a whole pattern comes back, in its place or moved."""

from typing import NamedTuple

from lifelab.base import limits
from lifelab.cells.strips import Strips
from lifelab.engines.choice import Method, plane_engine
from lifelab.geometry.surfaces import Bounds
from lifelab.rules.rule import Rule


class Motion(NamedTuple):
    period: int
    dx: int
    dy: int


def period_of(
    cells: Strips,
    rule: Rule,
    longest: int = limits.RECURRENCE_PERIOD,
    *,
    odd: bool = False,
    bounds: Bounds | None = None,
) -> int | None:
    """The first generation with the same shape, or None if there is none within the limits."""
    motion = motion_of(cells, rule, longest, odd=odd, bounds=bounds)
    return motion.period if motion else None


def motion_of(cells: Strips, rule: Rule, longest: int, *, odd: bool, bounds: Bounds | None) -> Motion | None:
    """The background must be the same too. On a tube or a strip, it may have moved only along the endless side."""
    engine, box, population = (
        plane_engine(cells, rule, Method.BLOCKS, 1, odd=odd, bounds=bounds),
        cells.box,
        cells.population,
    )
    shape, (width, height), followed = cells.at_origin(), bounds.size if bounds else (0, 0), 0
    for generation in range(1, longest + 1):
        while not engine.advance(1):
            pass
        now = engine.population
        if (
            now == population
            and not (rule.strobes and generation % 2)
            and (later := engine.cells()).at_origin() == shape
        ):
            dx, dy = later.box.left - box.left, later.box.top - box.top
            if not ((dx and width) or (dy and height)):
                return Motion(generation, dx, dy)
        followed += now
        if followed > limits.RECURRENCE_CELLS:
            break
    return None
