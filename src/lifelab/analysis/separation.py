"""From a cluster of ash to the objects in it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lifelab.analysis.islands import CONTACT, Survey, find_islands
from lifelab.analysis.partition import partition
from lifelab.analysis.rings import cut_open, ring_species
from lifelab.analysis.species import Species, oversized_species, upright_species
from lifelab.base import limits
from lifelab.bits.cache import compiled
from lifelab.bits.structs import Integers
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.engines.sparse import TOO_MANY_CELLS, Trace, find_period
from lifelab.grid.forest import Forest
from lifelab.grid.points import point, x_of, y_of
from lifelab.patterns.apgcode import Cells
from lifelab.rules.neighbourhoods import transitions
from lifelab.rules.rule import Rule

_REMEMBERED_SHAPES, _REMEMBERED_POPULATION = 1 << 16, 128
_FIRST_CAPACITY = 1 << 14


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


@lru_cache(4)
def _answers_in(rule: Rule) -> dict[Shape, tuple[Species, ...] | None]:
    """Shared by all threads, since only one of them at a time can run Python."""
    return {}


class Separator:
    """Splits and names clusters in one rule, and remembers its answers. For one thread."""

    def __init__(self, rule: Rule) -> None:
        self._table = transitions(rule)
        self._trace, self._survey = Trace(rule), Survey()
        self._survey.trace, self._survey.islands = self._trace, Forest()
        self._find_period, self._find_islands = compiled(find_period), compiled(find_islands)
        self._survey.least_birth = min(rule.birth, default=8)
        self._survey.reserve(contacts=CONTACT)
        self._answers = _answers_in(rule)

    def objects(self, shape: Shape) -> tuple[Species, ...] | None:
        """The objects in a shape that is known to repeat, or None if it is too large to follow."""
        if known := self._answers.get(shape):
            return known
        found = self._separate(shape)
        if len(self._answers) > _REMEMBERED_SHAPES:
            self._answers.clear()
        if len(shape.cells) <= _REMEMBERED_POPULATION:
            self._answers[shape] = found
        return found

    def cycle(self, shape: Shape, generations: int, cells: int = limits.CLUSTER_CELLS) -> Cycle | None:
        """None if the shape is not back within so many generations, or so many cells over all of them."""
        trace, first, capacity = self._trace, shape.cells, _FIRST_CAPACITY
        while len(first) < cells:
            capacity = min(max(capacity, 2 * len(first)), cells)
            trace.prepare(capacity, generations, shape.space)
            trace.cells[: len(first)], trace.starts[1] = first, len(first)
            period = self._find_period(trace)
            if period > 0:
                starts = trace.starts[: period + 2].tolist()
                return Cycle(trace.cells[: starts[-1]].copy(), starts, trace.displacement != 0)
            if period != TOO_MANY_CELLS or capacity == cells:
                break
            capacity *= 16
        return None

    def _separate(self, shape: Shape) -> tuple[Species, ...] | None:
        # A ship may need many laps to come back on a torus, so the plane is tried first.
        if shape.space.wraps and (free := self._as_on_plane(shape, generations=64)):
            return self.objects(free)
        cycle = self.cycle(shape, limits.GENERATIONS)
        if cycle is None:
            return None
        parts = self._parts(shape.space, cycle)
        if len(parts) > 1:
            found = [self.objects(part) for part in parts]
            return None if None in found else tuple(species for objects in found for species in objects or ())
        if shape.space == PLANE:
            return (upright_species(cycle.phases(), cycle.moves),)
        if free := self._as_on_plane(shape, cycle.period):
            return self.objects(free)
        return (_board_species(shape.space, cycle),)

    def _parts(self, space: Space, cycle: Cycle) -> list[Shape]:
        """Must follow the call that traced the cycle."""
        survey, first = self._survey, cycle.phase(0)
        survey.period = cycle.period
        if len(cycle.cells) > len(survey.islands.parent):
            survey.islands.hold(2 * len(cycle.cells))
        while (count := self._find_islands(survey)) > survey.capacity:
            survey.capacity = 2 * count
            survey.reserve(contacts=(survey.capacity + 1) * CONTACT)
        island_of = survey.islands.parent[: len(first)].tolist()
        if count:
            contacts = dict.fromkeys(map(tuple, survey.contacts[: count * CONTACT].reshape(-1, CONTACT).tolist()))
            sets = partition(dict.fromkeys(island_of), contacts, self._table)
            set_of = {island: number for number, islands in enumerate(sets) for island in islands}
            island_of = [set_of[island] for island in island_of]
        parts: dict[int, list[int]] = {}
        for island, cell in zip(island_of, first.tolist(), strict=True):
            parts.setdefault(island, []).append(cell)
        return [Shape.of(part, space) for part in parts.values()]

    def _as_on_plane(self, shape: Shape, generations: int) -> Shape | None:
        """The same cells on the plane, if they go through the same phases there as on their board."""
        space, pairs = shape.space, as_pairs(shape.cells)
        for corner, cells in cut_open(pairs, space.width, space.height) if space.wraps else [((0, 0), pairs)]:
            free = Shape(PLANE, np.array(sorted(point(x, y) for x, y in cells)).tobytes())
            cycle = self.cycle(free, generations, cells=_FIRST_CAPACITY + 4 * generations * len(pairs))
            if cycle and self._goes_through(shape, _folded(cycle, point(*corner), space)):
                return Shape.of(free.cells.tolist(), PLANE)
        return None

    def _goes_through(self, shape: Shape, phases: list[Integers]) -> bool:
        trace, expected = self._trace, np.concatenate(phases)
        trace.prepare(len(expected), len(phases) - 1, shape.space)
        trace.cells[: len(shape.cells)], trace.starts[1] = shape.cells, len(shape.cells)
        trace.starts[2 : len(phases) + 1] = 0
        self._find_period(trace)
        sizes = np.diff(trace.starts[: len(phases) + 1]).tolist()
        return sizes == list(map(len, phases)) and np.array_equal(trace.cells[: len(expected)], expected)


def _folded(cycle: Cycle, corner: int, space: Space) -> list[Integers]:
    """The phases of a plane cycle, laid on a board."""
    cells = cycle.cells + corner
    if space.wraps:
        cells = point(x_of(cells) % space.width, y_of(cells) % space.height)
    return [np.sort(phase) for phase in np.split(cells, cycle.starts[1:-1])]


def board_prefix(space: Space) -> str:
    return "ring_" if space.wraps else "wall_"


def _board_species(space: Space, cycle: Cycle) -> Species:
    if np.diff(cycle.starts).min() > limits.CODED_BOARD_OBJECT:
        return oversized_species(as_pairs(cycle.phase(0)), cycle.period, board_prefix(space))
    if space.wraps:
        return ring_species(cycle.phases(), space.width, space.height)
    return upright_species(cycle.phases(), moves=False, prefix=board_prefix(space))
