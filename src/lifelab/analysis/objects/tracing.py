"""The phases of a shape, and whether a shape on a board behaves as it would on the plane."""

from typing import NamedTuple

import numpy as np

from lifelab.analysis.objects.rings import cut_open, cut_outside
from lifelab.base import limits
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.engines.sparse import NEVER_REPEATS, TOO_MANY_CELLS, Trace, find_period
from lifelab.formats.apgcode import Cells
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

_FIRST_CAPACITY = 1 << 14
_CELLS_AT_ONCE = 1 << 22


class Cycle(NamedTuple):
    """One period of a shape, and the phase after it."""

    cells: Integers
    starts: list[int]
    moves: bool

    @property
    def period(self) -> int:
        return len(self.starts) - 2

    def phase(self, number: int) -> Integers:
        return self.cells[self.starts[number] : self.starts[number + 1]]

    def phases(self) -> list[Cells]:
        return [as_pairs(self.phase(number)) for number in range(self.period)]


def as_pairs(cells: Integers) -> Cells:
    return list(zip(x_of(cells).tolist(), y_of(cells).tolist(), strict=True))


def as_shape(cells: Cells, space: Space) -> Shape:
    return Shape.of(sorted(point(x, y) for x, y in cells), space)


class Tracer:
    """Follows shapes, for one thread. `trace` holds the phases of the last shape that was followed."""

    def __init__(self, rule: Rule, odd: bool = False) -> None:
        """`odd` is the parity of the generation that shapes come from."""
        self.trace = Trace(rule, odd)
        self._find_period = compiled(find_period)

    def cycle(self, shape: Shape, generations: int, cells: int = limits.CLUSTER_CELLS) -> Cycle | None:
        """None if the shape is not back within so many generations, or so many cells over all of them."""
        capacity = max(_FIRST_CAPACITY, len(self.trace.cells))  # Room that is there already saves starting again.
        while len(shape.cells) < cells:
            capacity = min(max(capacity, 2 * len(shape.cells)), cells)
            period = self._follow(shape, generations, capacity)
            if period > 0:
                starts = self.trace.starts[: period + 2].tolist()
                return Cycle(self.trace.cells[: starts[-1]].copy(), starts, self.trace.displacement != 0)
            if period != TOO_MANY_CELLS or capacity == cells:
                break
            capacity *= 16
        return None

    def phases(self, shape: Shape, period: int, cells: int) -> Cycle | None:
        """One known period, after which the shape may have moved on a torus. None if it has more than so many cells."""
        capacity = min(cells, 2 * (period + 1) * (len(shape.cells) + 64))
        while len(shape.cells) <= capacity:
            if self._follow(shape, period, capacity) != TOO_MANY_CELLS:
                starts = self.trace.starts[: period + 2].tolist()
                own = self.trace.cells[: starts[-1]].copy()
                return Cycle(own, starts, not np.array_equal(own[starts[-2] :], shape.cells))
            capacity = min(cells, 4 * capacity) if capacity < cells else 0
        return None

    def on_plane(self, shape: Shape, generations: int, cells: int, envelope: Integers | None = None) -> Shape | None:
        """The same cells on the plane, if they repeat there and go through the same phases as on their board."""
        space = shape.space
        pairs = as_pairs(shape.cells)
        cuts = cut_open(pairs, space.width, space.height) if space.wraps else [((0, 0), pairs)]
        if space.wraps and envelope is not None:
            cuts += cut_outside(envelope, pairs, space.width, space.height)
        for (left, top), cut in cuts:
            free = as_shape(cut, PLANE)
            origin = point(left, top) + min(point(x, y) for x, y in cut)
            cycle = self.cycle(free, generations, cells)
            if cycle and self._goes_through(shape, _folded(cycle, origin, space)):
                return free
        return None

    def soon_differs_on_plane(self, shape: Shape, starts: Integers) -> bool:
        """A quick proof that `on_plane` finds nothing. `starts` are those of the shape's first phases on its torus."""
        generations = len(starts) - 2
        for _, cut in cut_open(as_pairs(shape.cells), *shape.space[:2]):
            self.trace.starts[2 : generations + 2] = 0  # in case it dies
            period = self._follow(as_shape(cut, PLANE), generations, int(starts[-1]))
            known = 2 + (period if period > 0 else generations)
            if np.array_equal(self.trace.starts[:known], starts[:known]):
                return False
        return True

    def envelope(self, shape: Shape, generations: int) -> Integers:
        """The cells that are alive at some time in so many generations, or fewer if it repeats or explodes."""
        envelope = shape.cells
        while generations and (population := len(shape.cells)):
            stretch = min(generations, max(2, (_CELLS_AT_ONCE // population) & ~1))  # keeps the parity
            self.trace.starts[:] = 0  # so that the greatest is the last, however it ends
            ending = self._follow(shape, stretch, 4 * (stretch + 1) * (population + 64))
            starts = self.trace.starts
            cells = self.trace.cells
            envelope = np.sort(np.concatenate([envelope, cells[: starts.max()]]))
            envelope = envelope[np.diff(envelope, prepend=envelope[0] - 1) > 0]
            if ending != NEVER_REPEATS:
                break
            shape = Shape(shape.space, cells[starts[stretch] : starts[stretch + 1]].tobytes())
            generations -= stretch
        return envelope

    def _follow(self, shape: Shape, generations: int, capacity: int) -> int:
        trace = self.trace
        first = shape.cells
        trace.prepare(capacity, generations, shape.space)
        trace.cells[: len(first)] = first
        trace.starts[1] = len(first)
        return self._find_period(trace)

    def _goes_through(self, shape: Shape, phases: list[Integers]) -> bool:
        trace = self.trace
        expected = np.concatenate(phases)
        trace.starts[2 : len(phases) + 1] = 0  # in case it ends early
        self._follow(shape, len(phases) - 1, len(expected))
        sizes = np.diff(trace.starts[: len(phases) + 1]).tolist()
        return sizes == list(map(len, phases)) and np.array_equal(trace.cells[: len(expected)], expected)


def _folded(cycle: Cycle, origin: int, space: Space) -> list[Integers]:
    """The phases of a plane cycle, laid on a board."""
    cells = cycle.cells + origin
    if space.wraps:
        cells = point(x_of(cells) % space.width, y_of(cells) % space.height)
    return [np.sort(phase) for phase in np.split(cells, cycle.starts[1:-1])]
