"""Whether a whole pattern on the plane comes back, in its place or moved."""

from lifelab.base import limits
from lifelab.cells.strips import Strips
from lifelab.engines.plane_engine import PlaneEngine
from lifelab.rules.rule import Rule


def period_of(cells: Strips, rule: Rule, longest: int = limits.RECURRENCE_PERIOD) -> int | None:
    """The first generation with the same shape, or None if there is none within the limits."""
    engine, shape, population = PlaneEngine(cells, rule), cells.at_origin(), cells.population
    followed = 0
    for generation in range(1, longest + 1):
        while not engine.advance(1):
            pass
        now = engine.population
        if now == population and engine.cells().at_origin() == shape:
            return generation
        followed += now
        if followed > limits.RECURRENCE_CELLS:
            break
    return None
