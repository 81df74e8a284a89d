"""The objects in any field, settled or not, in any rule.

The field is run a little, and cut into groups that keep apart for that long. A group that repeats when run alone is
separated into objects. The others are cut again, more finely.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from lifelab.analysis.general.cells import NO_CELLS, STATE_BITS, STATE_MASK, place_of
from lifelab.analysis.general.naming import oversized
from lifelab.analysis.general.nearness import Labeller, box_of, grouped
from lifelab.analysis.general.run import Run
from lifelab.analysis.general.separation import Part, Separator, phases_in, pieces_of
from lifelab.analysis.species import RING, WALL, Kind, Species
from lifelab.base import limits
from lifelab.cells.shapes import PLANE, Space
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

LONGEST_PERIOD = 48  # of an object in a field whose own period is not known
_HORIZONS = LONGEST_PERIOD, 12, 0


class Contents(NamedTuple):
    """On a torus, the cells of a part or a group lie together, and so may lie beyond a seam."""

    parts: list[Part]
    unknown: list[Integers]

    def counts(self) -> Counter[Species]:
        return Counter(part.species for part in self.parts)


class Surveyor:
    """For fields of one rule and one space, on one thread."""

    def __init__(self, rule: Rule, stop: Flag, space: Space = PLANE) -> None:
        self.rule = rule
        self.separator = Separator(rule, stop)
        self._space = space
        self._run = Run(rule, stop, space)
        self._labeller = Labeller(space)

    def survey(self, cells: Integers, odd: bool = False, period: int | None = None) -> Contents:
        """`period` is one that the objects may have, such as that of the whole field."""
        horizons = list(_HORIZONS)
        if period and period * len(cells) <= 16 * limits.CLUSTER_CELLS:
            horizons = [period, *(shorter for shorter in horizons if shorter < period)]
        contents = Contents([], [cells])
        for horizon in horizons:
            rest = self._on_board(np.concatenate([NO_CELLS, *contents.unknown]))
            more = self.cut(rest, horizon, max(horizons[0], LONGEST_PERIOD), odd)
            contents = Contents(contents.parts + more.parts, more.unknown)
        return contents

    def cut(self, cells: Integers, horizon: int, longest: int, odd: bool = False) -> Contents:
        """Cut once, by the envelope of so many generations."""
        if not len(cells):
            return Contents([], [])
        self._run.load(cells, odd)
        envelope = self._run.envelope(horizon)
        if envelope is None:
            return Contents([], [cells])
        roots, shifts, is_ring = self._labeller.labels([envelope], 2 * self.rule.family.reach)
        is_there = (envelope & STATE_MASK) != 0
        together = envelope + (np.where(is_ring, 0, shifts) << STATE_BITS)
        rings = is_ring[np.unique(roots[is_there])].tolist()
        contents = Contents([], [])
        for group, is_a_ring in zip(grouped(together[is_there], roots[is_there]), rings, strict=True):
            if parts := self._parts(np.sort(group), is_a_ring, longest, odd):
                contents.parts.extend(parts)
            else:
                contents.unknown.append(np.sort(group))
        return contents

    def _parts(self, group: Integers, is_ring: bool, longest: int, odd: bool) -> list[Part] | None:
        parts = None if is_ring else self.separator.parts(group, longest, odd)
        if not is_ring and (self._space == PLANE or self._space.wraps):
            return parts
        if parts and all(map(self._is_clear_of_walls, parts)):
            return parts
        ships = parts if parts and all(part.species.kind is Kind.SPACESHIP for part in parts) else None
        return self._as_on_its_board(self._on_board(group), longest, odd) or ships

    def _is_clear_of_walls(self, part: Part) -> bool:
        left, top, width, height = box_of(part.cells)
        room = min(left, top, self._space.width - left - width, self._space.height - top - height)
        return room >= ((part.species.period or 1) - 1) * self.rule.family.reach

    def _as_on_its_board(self, group: Integers, longest: int, odd: bool) -> list[Part] | None:
        """For a group that may lean on a wall, or go round a torus."""
        run = self._run
        run.load(group, odd)
        if not (period := run.period_within(longest)):
            return None
        populations = run.populations
        prefix = RING if self._space.wraps else WALL
        if len(group) > limits.SEPARATED_BOARD_CLUSTER or populations.sum() > limits.CLUSTER_CELLS:
            return [Part(oversized(group, period, False, prefix), group)]
        phases = phases_in(run, group, period, odd)
        if len(pieces := pieces_of(run, self._labeller, phases, odd)) > 1:
            return [part for piece in pieces for part in self._as_on_its_board(piece, period, odd) or ()]
        if parts := self._as_on_the_plane(group, populations, odd):
            return parts
        is_large = populations.sum() > limits.CODED_BOARD_CYCLE or populations.min() > limits.CODED_BOARD_OBJECT
        if prefix == RING or is_large:
            return [Part(oversized(group, period, False, prefix), group)]
        return [Part(self.separator.namer.species(phases[:-1], False, odd, prefix), group)]

    def _as_on_the_plane(self, group: Integers, populations: Integers, odd: bool) -> list[Part] | None:
        """Its objects, if it goes through the same populations there. A ship takes whole laps to repeat on a torus."""
        _, shifts, is_ring = self._labeller.labels([group], 2 * self.rule.family.reach)
        free = np.sort(group + (shifts << STATE_BITS))
        longest = len(populations) - 1
        if is_ring.any() or not (motion := self.separator.motion(free, longest, odd)):
            return None
        own = [len(phase) for phase in self.separator.phases(free, motion[0] - 1, odd)]
        is_alike = np.array_equal(np.resize(own, len(populations)), populations)
        return self.separator.parts(free, longest, odd) if is_alike else None

    def _on_board(self, cells: Integers) -> Integers:
        if not self._space.wraps:
            return np.sort(cells)
        places = place_of(cells)
        wrapped = point(x_of(places) % self._space.width, y_of(places) % self._space.height)
        return np.sort((wrapped << STATE_BITS) | (cells & STATE_MASK))
