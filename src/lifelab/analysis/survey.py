"""The objects in any field, settled or not, and where they are.

The field is run a little, and cut into groups that keep apart for that long, as a census cuts its ash.
A group that repeats when run alone is separated into objects. The others are cut again, more finely.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifelab.analysis.field import wrapped
from lifelab.analysis.objects.clusters import Ash, add_clusters_of_points
from lifelab.analysis.objects.rings import cut_open
from lifelab.analysis.objects.separation import Separator
from lifelab.analysis.objects.tracing import Tracer, as_pairs
from lifelab.analysis.species import RING, WALL, Species, oversized_species
from lifelab.base import limits
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.engines.window.step import STEP
from lifelab.geometry.point_sets import NO_POINTS, united
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule
from lifelab.settle.groups import Group
from lifelab.settle.tracker import Tracker

LONGEST_PERIOD = 48  # of an object in a field whose own period is not known
_HORIZONS = LONGEST_PERIOD, 12, 0
_TOUCHING = 2  # dx² + dy²
_REMEMBERED_SHAPES = 1 << 15
_REMEMBERED_POPULATION = 64
_FEW_SHIPS = 32  # cells. A larger group is cut more finely, which is quicker than trying it on the plane
_SEPARATED_PLANE_CLUSTER = 1 << 17
_SEPARATED_CELLS = 1 << 22  # over the periods of all the distinct groups of a field
_MANY_CELLS = 1 << 10  # From here on, the tiles are quicker than a list of points.


class Part(NamedTuple):
    """An object in a shape."""

    species: Species
    corner: int
    size: tuple[int, int]
    population: int


class Copies(NamedTuple):
    """The copies of one object, or of one group that does not repeat."""

    corners: Integers
    size: tuple[int, int]  # of each one's box
    population: int  # of each


class Survey(NamedTuple):
    objects: dict[Species, list[Copies]]
    unknown: list[Copies]
    unknown_cells: Integers

    def __or__(self, other: "Survey") -> "Survey":
        """Of two parts of one field."""
        objects = {species: [*self.objects.get(species, ()), *copies] for species, copies in other.objects.items()}
        unknown_cells = united([self.unknown_cells, other.unknown_cells])
        return Survey(self.objects | objects, self.unknown + other.unknown, unknown_cells)

    def counts(self) -> Counter[Species]:
        return Counter({species: count_of(copies) for species, copies in self.objects.items()})


def count_of(copies: list[Copies]) -> int:
    return sum(len(alike.corners) for alike in copies)


class ObjectFinder:
    """Finds the objects in fields of one rule and one space. It remembers the shapes that it has met."""

    def __init__(self, rule: Rule, space: Space, odd: bool = False, stop: Flag | None = None) -> None:
        """`odd` is the parity of the fields' generation. A raised `stop` ends a survey with `StoppedError`."""
        self.rule = rule
        self.odd = odd
        self._stop = stop or Flag()
        self._space = space
        self._separator = Separator(rule, odd)
        self._known: dict[tuple[Shape, int], list[Part] | None] = {}

    @cached_property
    def tracker(self) -> Tracker:
        return Tracker(self.rule, self._stop)

    @property
    def tracer(self) -> Tracer:
        return self._separator.tracer

    @cached_property
    def _ash(self) -> Ash:
        return Ash(self.rule, self._space)

    @cached_property
    def _fine_ash(self) -> Ash:
        return Ash(self.rule, self._space, _TOUCHING)

    def survey_groups(self, groups: Iterable[Group]) -> Survey:
        """The objects of groups that are known to repeat on the plane. The smallest are taken apart first."""
        objects: defaultdict[Species, list[Copies]] = defaultdict(list)
        cells_left = _SEPARATED_CELLS
        for group in sorted(groups, key=lambda group: len(group.cells) * group.motion.period):
            self._check_stop()
            shape = Shape(PLANE, group.cells.tobytes())
            cells_left -= len(group.cells) * group.motion.period
            parts = self._split(shape) if cells_left >= 0 else None
            if parts is None:
                whole = oversized_species(group.cells, group.motion.period, "", group.moves)
                parts = [Part(whole, *_box(shape), len(group.cells))]
            for species, corner, size, population in parts:
                objects[species].append(Copies(wrapped(group.origins + corner, self._space), size, population))
        return Survey(objects, [], NO_POINTS)

    def survey(self, cells: Integers, period: int | None = None, *, is_fine: bool = False) -> Survey:
        """`period` is the field's own. A fine survey also frees the objects that all but touch something active."""
        stages = [(self._ash, horizon) for horizon in _HORIZONS] + [(self._fine_ash, 0)] * is_fine
        if period and period > LONGEST_PERIOD and period * len(cells) <= limits.CLUSTER_CELLS:
            stages.insert(0, (self._ash, period))
        objects: defaultdict[Species, list[Copies]] = defaultdict(list)
        failed: list[tuple[Shape, Integers]] = []
        tried: set[Shape] = set()  # A finer cut often gives the same shape again.
        for ash, horizon in stages:
            groups = self._groups(ash, cells, horizon)
            failed = []
            for shape, origins in groups:
                self._check_stop()
                parts = None if shape in tried else self._parts(shape, max(horizon, LONGEST_PERIOD))
                for species, corner, size, population in parts or ():
                    objects[species].append(Copies(wrapped(origins + corner, self._space), size, population))
                if parts is None:
                    failed.append((shape, origins))
                    tried.add(shape)
            left_over = [(origins[:, None] + shape.cells).ravel() for shape, origins in failed]
            cells = np.sort(wrapped(np.concatenate([cells[:0], *left_over]), self._space))
        boxes = ((*_box(shape), len(shape.cells), origins) for shape, origins in failed)
        unknown = [Copies(wrapped(at + corner, self._space), size, count) for corner, size, count, at in boxes]
        return Survey(objects, unknown, cells)

    def _groups(self, ash: Ash, cells: Integers, horizon: int) -> Iterator[tuple[Shape, Integers]]:
        """Each distinct shape, and the origins of its copies."""
        if not len(cells):
            return
        envelope = self._envelope(cells, horizon)
        ash.shapes.empty_if_crowded()
        ash.hold_points(cells, envelope)
        compiled(add_clusters_of_points)(ash)
        order = np.argsort(ash.found[: ash.found_count], kind="stable")
        numbers = ash.found[order]
        places = ash.places[order]
        starts = np.flatnonzero(np.diff(numbers, prepend=-1)).tolist()
        for start, stop in zip(starts, [*starts[1:], len(order)], strict=True):
            shape = ash.shapes[numbers[start]]
            origins = places[start:stop]
            if shape.space == PLANE or shape.space.wraps:
                yield shape, origins
            else:  # the small board that shows a wall has false walls too, which could hold a group in
                yield from ((Shape(self._space, (shape.cells + at).tobytes()), np.zeros(1, np.int64)) for at in origins)

    def _envelope(self, cells: Integers, horizon: int) -> Integers:
        if self._space != PLANE or len(cells) < _MANY_CELLS or horizon % STEP:
            return self.tracer.envelope(Shape(self._space, cells.tobytes()), horizon)
        self.tracker.begin(cells, self.odd, keeps_marks=True)
        self.tracker.run(horizon)
        return self.tracker.envelope()

    def _check_stop(self) -> None:
        if self._stop.raised:
            raise StoppedError

    def _parts(self, shape: Shape, generations: int) -> list[Part] | None:
        """The objects in a shape, or None if it does not repeat."""
        if len(shape.cells) > _REMEMBERED_POPULATION:
            return self._study(shape, generations)
        if len(self._known) > _REMEMBERED_SHAPES:
            self._known.clear()
        if (shape, generations) not in self._known:
            self._known[shape, generations] = self._study(shape, generations)
        return self._known[shape, generations]

    def _study(self, shape: Shape, generations: int) -> list[Part] | None:
        space = shape.space
        cells = shape.cells
        if space == PLANE and len(cells) >= _MANY_CELLS and not self.tracker.motion_of(cells, self.odd, generations):
            return None
        if space != PLANE and len(cells) <= _FEW_SHIPS and (free := self._separator.as_common_ship(shape)):
            objects = self._separator.objects(free) or ()
            if len(objects) == 1:
                return [Part(objects[0], *_box(shape), len(cells))]
        elif not (cycle := self.tracer.cycle(shape, generations)):
            return None
        elif len(cells) > (_SEPARATED_PLANE_CLUSTER if space == PLANE else limits.SEPARATED_BOARD_CLUSTER):
            prefix = "" if space == PLANE else RING if space.wraps else WALL
            return [Part(oversized_species(cells, cycle.period, prefix, cycle.moves), *_box(shape), len(cells))]
        return self._split(shape)

    def _split(self, shape: Shape) -> list[Part] | None:
        objects = self._separator.objects(Shape.of(shape.cells.tolist(), shape.space))
        if objects and len(objects) == 1:
            return [Part(objects[0], *_box(shape), len(shape.cells))]
        pieces = self._separator.pieces(shape) if objects else []
        splits = [self._split(piece) for piece in pieces] if len(pieces) > 1 else [None]
        return None if None in splits else [part for parts in splits for part in parts or ()]


def _box(shape: Shape) -> tuple[int, tuple[int, int]]:
    """The shape's corner and size. On a torus, the box of a small shape may cross a seam."""
    if shape.space.wraps and len(shape.cells) <= limits.SEPARATED_BOARD_CLUSTER:
        corner, cells = cut_open(as_pairs(shape.cells), shape.space.width, shape.space.height)[0]
        return point(*corner), (max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1)
    xs, ys = x_of(shape.cells), y_of(shape.cells)
    left, top = int(xs.min()), int(ys.min())
    return point(left, top), (int(xs.max()) - left + 1, int(ys.max()) - top + 1)
