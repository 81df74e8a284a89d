"""From the shape numbers that a kernel found to a batch's tally."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.objects.clusters import Ash
from lifelab.analysis.objects.constellations import Constellations, split_new_shapes
from lifelab.analysis.objects.islands import find_islands
from lifelab.analysis.objects.separation import Objects
from lifelab.analysis.species import Species
from lifelab.cells.shapes import Shape
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.long_soups import SoupResult
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.tally import SAMPLES, Tally
from lifelab.engines.sparse import find_period
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Bytes, Indexes, Integers, Struct
from lifelab.rules.rule import Rule

NAMING_KERNELS = find_period, find_islands, split_new_shapes


class Findings(NamedTuple):
    """For each soup of a batch."""

    resolved: NDArray[np.bool_]
    starts: Integers  # of its clusters in `Ash.found`
    ends: Integers
    lifespans: Integers | None


def ranges_in_turn(ends: Integers) -> tuple[Integers, Integers]:
    """The starts and ends of ranges that lie end to end."""
    return np.concatenate([[0], ends[:-1]]), ends


class _Count(Struct):
    ash: Ash
    constellations: Constellations
    soups: int
    resolved: Bytes
    starts: Integers
    ends: Integers
    # For each shape:
    is_unknown: Bytes
    counts: Integers
    sampled: Indexes
    samples: Indexes  # the first soups that have it


@kernel
def count_parts(count: _Count) -> None:
    found = count.ash.found
    starts = count.constellations.starts
    parts = count.constellations.parts
    for soup in range(count.soups):
        clusters = range(count.starts[soup], count.ends[soup])
        for cluster in clusters:
            if count.is_unknown[found[cluster]]:
                count.resolved[soup] = False
        for cluster in clusters if count.resolved[soup] else range(0):
            for at in range(starts[found[cluster]], starts[found[cluster] + 1]):
                _count_one(count, parts[at], soup)


@inline
def _count_one(count: _Count, shape: int, soup: int) -> None:
    sampled = count.sampled[shape]
    first = shape * SAMPLES
    count.counts[shape] += 1
    if sampled < SAMPLES and (sampled == 0 or count.samples[first + sampled - 1] != soup):
        count.samples[first + sampled] = soup
        count.sampled[shape] = sampled + 1


class ShapeCounter:
    """Python is asked once about each shape, and not at all about each soup."""

    def __init__(self, ash: Ash, identify: Callable[[Shape], Objects | None], rule: Rule) -> None:
        self._ash = ash
        self._identify = identify
        self._constellations = Constellations(rule, ash.shapes)
        self._known: dict[int, Objects | None] = {}
        self._count = _Count()
        self._count_parts = compiled(count_parts)
        self._count.ash = ash
        self._count.constellations = self._constellations

    def begin_batch(self) -> None:
        self._ash.found_count = 0
        if self._ash.shapes.empty_if_crowded():
            self._known.clear()
            self._constellations.studied = self._count.is_unknown[:] = 0

    def tally(self, batch: Sequence[int], findings: Findings) -> Tally:
        """Of the resolved soups. One with a cluster that cannot be identified becomes unresolved."""
        self._identify_new_shapes()
        count = self._count
        tally = Tally(soups=len(batch))
        count.soups = len(batch)
        count.resolved = findings.resolved.view(np.uint8)
        count.starts = findings.starts
        count.ends = findings.ends
        self._count_parts(count)
        numbers = np.flatnonzero(count.sampled)
        figures = count.counts[numbers], count.sampled[numbers], count.samples.reshape(-1, SAMPLES)[numbers]
        for number, copies, sampled, samples in zip(*(array.tolist() for array in (numbers, *figures)), strict=True):
            for species in self._known[number] or ():
                tally.add_objects(species, copies, [batch[index] for index in samples[:sampled]])
        count.counts[numbers] = count.sampled[numbers] = 0
        if findings.lifespans is not None:
            tally.add_lifespans(findings.lifespans[findings.resolved], np.array(batch)[findings.resolved])
        return tally

    def censuses(self, findings: Findings) -> list[Mapping[str, int]]:
        """For each soup, after `tally`."""
        parts, sizes = self._constellations.parted(self._ash.found[: self._ash.found_count])
        found = parts.tolist()
        places = np.concatenate([[0], np.cumsum(sizes)])
        starts, ends = places[findings.starts].tolist(), places[findings.ends].tolist()
        return [
            by_code([species for number in found[start:stop] for species in self._known[number] or ()] * resolved)
            for start, stop, resolved in zip(starts, ends, findings.resolved.tolist(), strict=True)
        ]

    def _identify_new_shapes(self) -> None:
        """A shape that falls apart is small, so its parts can all be identified."""
        whole = self._constellations.study()
        size = self._ash.shapes.entry_capacity
        self._count.reserve(is_unknown=size, counts=size, sampled=size, samples=SAMPLES * size)
        for number in whole.tolist():
            self._known[number] = self._identify(self._ash.shapes[number])
            self._count.is_unknown[number] = self._known[number] is None


def by_code(objects: list[Species]) -> dict[str, int]:
    return dict(sorted(Counter([species.code for species in objects]).items()))


def add_fate(tally: Tally, plan: Plan, number: int, fate: SoupResult) -> None:
    """Count one soup that was run alone."""
    for species, count in fate.objects.items():
        tally.add_objects(species, count, [number])
    if fate.lifespan is not None:
        tally.add_longest([(fate.lifespan, -number)])
        tally.lifespans.update([fate.lifespan] if plan.lifespans else [])
    if plan.records:
        census = by_code(list(fate.objects.elements()))
        tally.records[number] = SoupRecord(plan.seed_of(number), census, fate.lifespan, fate.final_population)
