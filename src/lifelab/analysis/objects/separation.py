"""From a cluster of ash to the objects in it."""

from array import array
from bisect import bisect
from functools import lru_cache, partial

import numpy as np

from lifelab.analysis.objects.islands import CONTACT, IslandSearch, find_islands
from lifelab.analysis.objects.partition import are_bound, partition
from lifelab.analysis.objects.rings import cut_open, ring_bodies, ring_symmetry
from lifelab.analysis.objects.thin_cycles import ThinCycle, ThinTracer
from lifelab.analysis.objects.tracing import Cycle, Tracer, as_pairs, as_shape
from lifelab.analysis.species import (
    LONGEST_BODY,
    RING,
    WALL,
    Species,
    coded_phases,
    oversized_species,
    periodic_species,
    species_of_points,
    upright_species,
)
from lifelab.base import limits
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.formats.apgcode import FEW_CELLS, Cells
from lifelab.geometry.points import x_of, y_of
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.symmetry import SQUARE
from lifelab.jit.cache import compiled
from lifelab.rules.rule import Rule

Objects = tuple[Species, ...]

_REMEMBERED_SHAPES = 1 << 14
_REMEMBERED_POPULATION = 128
_REMEMBERED_PHASES = 1 << 10
_FIRST_PHASES = 8, 32, 256, 2048  # These often show that a long cycle is one object.
_PLANE_PHASES = 6
_COMMON_SHIP_PERIOD = 16
_COMMON_SHIP_CELLS = 512
_SHIFT_SEARCH_CELLS = 1 << 16  # how far into a ring's cycle to look for a shifted copy


@lru_cache(4)
def _answers_in(rule: Rule, odd: bool) -> dict[Shape, Objects]:
    """The objects of each known shape. All threads share it, since only one at a time can run Python."""
    return {}


class Separator:
    """Splits and names clusters in one rule, and remembers its answers. For one thread."""

    def __init__(self, rule: Rule, odd: bool = False) -> None:
        """`odd` is the parity of the generation that shapes come from."""
        self._rule = rule
        self._odd = odd
        self.tracer = Tracer(rule, odd)
        self._table = rule.table.two_generations(odd)
        self._answers = _answers_in(rule, odd)
        self._search = IslandSearch(rule, self.tracer.trace)
        self._thin_tracer = lru_cache(1)(partial(ThinTracer, rule))
        self._find_islands = compiled(find_islands)

    def objects(self, shape: Shape) -> Objects | None:
        """The objects in a shape that is known to repeat, or None if it is too large to follow."""
        if shape.space.wraps:
            shape = _normalized_on_torus(as_pairs(shape.cells), shape.space)
        found = self._answers.get(shape)
        if not found and (found := self._separate(shape)):
            self._remember(shape, found)
        return found

    def pieces(self, shape: Shape) -> list[Shape]:
        """The pieces of a shape that repeats, after one split. Each is left where it is."""
        cycle = self.tracer.cycle(shape, limits.GENERATIONS)
        return [Shape(shape.space, array("q", part).tobytes()) for part in self._parts(cycle)] if cycle else []

    def as_common_ship(self, shape: Shape) -> Shape | None:
        """The same cells on the plane, if they soon repeat there. A ship may need many laps to come back on a torus."""
        return self.tracer.on_plane(shape, _COMMON_SHIP_PERIOD, _COMMON_SHIP_CELLS)

    def _remember(self, shape: Shape, objects: Objects) -> None:
        if len(self._answers) > _REMEMBERED_SHAPES:
            self._answers.clear()
        if len(shape.cells) <= _REMEMBERED_POPULATION:
            self._answers[shape] = objects

    def _separate(self, shape: Shape) -> Objects | None:
        if shape.space.wraps and (free := self.as_common_ship(shape)):
            return self.objects(free)
        if thin := self._thin_cycle(shape):
            if thin.starts[-1] > limits.CLUSTER_CELLS:
                return None
            if self._is_plainly_one_ring(shape, thin):
                return (self._ring(shape, thin),)
        cycle = self.tracer.cycle(shape, limits.GENERATIONS)
        if cycle is None:
            return None
        parts = self._parts(cycle)
        if len(parts) > 1:
            found = [self.objects(Shape.of(part, shape.space)) for part in parts]
            return None if None in found else tuple(species for objects in found for species in objects or ())
        if shape.space == PLANE:
            return (self._upright_in_every_phase(cycle),)
        if free := self.tracer.on_plane(shape, cycle.period, min(len(cycle.cells), limits.SHIP_CYCLE) + 1, cycle.cells):
            return self.objects(free)
        return (self._ring(shape, cycle) if shape.space.wraps else self._wall(cycle),)

    def _thin_cycle(self, shape: Shape) -> ThinCycle | None:
        torus = shape.space
        if not torus.wraps or self._rule.strobes or not Bounds(Size(*torus[:2]), Edges.TORUS).is_thin_torus:
            return None
        return self._thin_tracer(torus).cycle(shape, limits.CLUSTER_CELLS)

    def _is_plainly_one_ring(self, shape: Shape, cycle: ThinCycle) -> bool:
        """Whether the first phases show that it neither falls apart nor could be on the plane."""
        if not self.tracer.soon_differs_on_plane(shape, cycle.starts[:_PLANE_PHASES]):
            return False
        for phases in _FIRST_PHASES:
            first = self.tracer.phases(shape, phases, limits.CLUSTER_CELLS) if 4 * phases <= cycle.period else None
            if first and are_bound(*self._islands(first, phases - 1), self._table):
                # Any cut crosses an envelope that goes right round the short way.
                across = min(shape.space[:2])
                return len(np.unique((x_of if shape.space.width == across else y_of)(first.cells))) == across
        return False

    def _parts(self, cycle: Cycle) -> list[list[int]]:
        """The cells of each part in phase 0. The cycle must be the last that was traced."""
        first = cycle.phase(0).tolist()
        for phases in _FIRST_PHASES:
            if 4 * phases <= cycle.period and are_bound(*self._islands(cycle, phases), self._table):
                return [first]
        island_of, contacts = self._islands(cycle, cycle.period)
        if contacts:
            sets = partition(dict.fromkeys(island_of), contacts, self._table)
            set_of = {island: number for number, islands in enumerate(sets) for island in islands}
            island_of = [set_of[island] for island in island_of]
        parts: dict[int, list[int]] = {}
        for island, cell in zip(island_of, first, strict=True):
            parts.setdefault(island, []).append(cell)
        return list(parts.values())

    def _islands(self, cycle: Cycle, phases: int) -> tuple[list[int], list[tuple[int, ...]]]:
        """The island of each cell in phase 0, and the different contacts, as far as the first phases show them."""
        search = self._search
        search.period = cycle.period
        search.phases = phases
        if len(cycle.cells) > len(search.islands.parent):
            search.islands.hold(len(self.tracer.trace.cells))
        while (count := self._find_islands(search)) > search.capacity:
            search.hold_contacts(count)
        contacts = search.contacts[: count * CONTACT].reshape(-1, CONTACT)
        contacts = np.unique(contacts, axis=0) if count > 1000 else contacts
        return search.islands.parent[: cycle.starts[1]].tolist(), list(dict.fromkeys(map(tuple, contacts.tolist())))

    def _upright(self, cycle: Cycle, prefix: str = "") -> Species:
        return species_of_cycle(cycle, self._rule, self._odd, prefix)

    def _upright_in_every_phase(self, cycle: Cycle) -> Species:
        """Naming costs in proportion to the period, and the next soup will have the object in another phase."""
        species = self._upright(cycle)
        for phase in range(0, min(cycle.period, _REMEMBERED_PHASES), 1 + self._rule.strobes):
            cells = cycle.phase(phase)
            self._remember(Shape(PLANE, (cells - cells[0]).tobytes()), (species,))
        return species

    def _wall(self, cycle: Cycle) -> Species:
        if _is_oversized(cycle, cycle.period):
            return oversized_species(cycle.phase(0), cycle.period, WALL)
        return self._upright(cycle, WALL)

    def _ring(self, shape: Shape, cycle: Cycle | ThinCycle) -> Species:
        """If a phase comes back shifted, the ring is a spaceship with that shorter period. `shape` is normalized."""
        rule = self._rule
        torus = shape.space
        # Such a period divides the whole one.
        step = 1 + rule.strobes
        phases = np.arange(step, bisect(cycle.starts, _SHIFT_SEARCH_CELLS, hi=cycle.period), step)
        suspects = phases[cycle.period % phases == 0].tolist()
        populations = np.diff(cycle.starts)
        alike = (phase for phase in suspects if np.array_equal(populations[phase:], populations[:-phase]))
        shorter = (phase for phase in alike if _form(cycle, phase, torus) == shape)
        period = next(shorter, cycle.period)
        moves = period < cycle.period
        if _is_oversized(cycle, period):
            return oversized_species(shape.cells, period, RING, moves, ring_symmetry(as_pairs(shape.cells), *torus[:2]))
        forms = [_form(cycle, phase, torus) for phase in range(period)]
        bodies = [ring_bodies(as_pairs(form.cells), *torus[:2]) for form in coded_phases(forms, rule, self._odd)]
        species = periodic_species(bodies, len(shape.cells), moves, rule, RING)
        # Naming a ring is slow, and the next board will have it in another phase.
        for form in coded_phases(forms, rule):
            self._remember(form, (species,))
        return species


def species_of_cycle(cycle: Cycle, rule: Rule, odd: bool, prefix: str = "", longest: int = LONGEST_BODY) -> Species:
    """The whole cycle as one object. It must not wrap round a torus."""
    is_usual = not prefix and not rule.strobes and len(rule.symmetries) == len(SQUARE)
    if is_usual and len(cycle.cells) > FEW_CELLS:
        return species_of_points(cycle.cells, cycle.starts[:-1], cycle.moves, longest)
    return upright_species(coded_phases(cycle.phases(), rule, odd), cycle.moves, rule, prefix)


def _form(cycle: Cycle | ThinCycle, phase: int, torus: Space) -> Shape:
    return _normalized_on_torus(as_pairs(cycle.phase(phase)), torus)


def _is_oversized(cycle: Cycle | ThinCycle, period: int) -> bool:
    return cycle.starts[period] > limits.CODED_BOARD_CYCLE or np.diff(cycle.starts).min() > limits.CODED_BOARD_OBJECT


def _normalized_on_torus(cells: Cells, torus: Space) -> Shape:
    """A form of the cells that is the same wherever they are on the torus."""
    return min(as_shape(cut, torus) for _, cut in cut_open(cells, torus.width, torus.height))
