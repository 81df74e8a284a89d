"""From a cluster that repeats to the objects in it, by running its parts alone.

Cells belong to one island if they are within the rule's reach, in one phase or from one phase to the next. As on
Catagolue, the islands are split into the fewest sets that each go through their own share of every phase.

No cell that is, or is about to be, in one island sees another. So a set that is run alone can first go wrong only
by a birth that the others had prevented, and its population shows that.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.general.cells import keeps_parity, origin_of, shifted
from lifelab.analysis.general.naming import Namer, oversized
from lifelab.analysis.general.nearness import Labeller, grouped
from lifelab.analysis.general.run import Run
from lifelab.analysis.species import Species
from lifelab.base import limits
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

_MOST_ISLANDS = 12  # that are tried in every combination
_MOST_PEELED = 64  # that are tried against all the rest
_REMEMBERED_CELLS = 1 << 20
_LEAST_TRIAL_CELLS = 1 << 16  # that a shape may change in a generation


class Part(NamedTuple):
    species: Species
    cells: Integers


class Separator:
    """Splits and names shapes on the plane in one rule, and remembers its answers. For one thread."""

    def __init__(self, rule: Rule, stop: Flag) -> None:
        self._rule = rule
        self._keeps_parity = keeps_parity(rule)
        self._run = Run(rule, stop)
        self._labeller = Labeller()
        self.namer = Namer(rule)
        self._known: dict[tuple[bytes, bool], list[Part]] = {}
        self._known_cells = 0

    def parts(self, cells: Integers, longest: int, odd: bool = False) -> list[Part] | None:
        """The objects, each where it lies. None if the cells do not come back within so many generations."""
        origin = origin_of(int(cells[0]), self._keeps_parity)
        shape = shifted(cells, -origin)
        parts = self._known.get((shape.tobytes(), odd))
        if parts is None or any((part.species.period or 0) > longest for part in parts):
            parts = self._separated(shape, longest, odd)
        return parts and [Part(species, shifted(own, origin)) for species, own in parts]

    def motion(self, cells: Integers, longest: int, odd: bool = False) -> tuple[int, int] | None:
        """The period, and the move in that time as a point."""
        run = self._run
        run.load(cells, odd)
        run.most_dirty = _LEAST_TRIAL_CELLS + 64 * self._rule.family.reach**2 * len(cells)
        period = run.period_within(longest)
        return (period, run.shift) if period else None

    def phases(self, cells: Integers, period: int, odd: bool = False) -> list[Integers]:
        """Those of a period, and the one after it."""
        return phases_in(self._run, cells, period, odd)

    def after(self, cells: Integers, generations: int) -> Integers:
        if not generations:
            return cells
        self._run.load(cells)
        self._run.advance_to(generations)
        return self._run.listed()

    def _separated(self, shape: Integers, longest: int, odd: bool) -> list[Part] | None:
        if not (motion := self.motion(shape, longest, odd)):
            return None
        period, shift = motion
        if self._run.populations.sum() > limits.CLUSTER_CELLS:
            return [Part(oversized(shape, period, shift != 0), shape)]
        phases = self.phases(shape, period, odd)
        pieces = pieces_of(self._run, self._labeller, phases, odd)
        if len(pieces) > 1:
            parts = [part for piece in pieces for part in self.parts(piece, period, odd) or ()]
            self._remember(shape, odd, parts)
            return parts
        species = self.namer.species(phases[:-1], shift != 0, odd)
        # Naming costs in proportion to the period, and the next soup will have the object in another phase.
        for phase in phases[: -1 : 1 + self._rule.strobes]:
            moved = shifted(phase, -origin_of(int(phase[0]), self._keeps_parity))
            self._remember(moved, odd, [Part(species, moved)])
        return [Part(species, shape)]

    def _remember(self, shape: Integers, odd: bool, parts: list[Part]) -> None:
        if self._known_cells > _REMEMBERED_CELLS:
            self._known.clear()
            self._known_cells = 0
        self._known[shape.tobytes(), odd] = parts
        self._known_cells += len(shape) + 32


def pieces_of(run: Run, labeller: Labeller, phases: list[Integers], odd: bool) -> list[Integers]:
    """The cells of each piece in the first phase, after one split. The run and the labeller are of its space."""
    first = phases[0]
    reach = run.tiles.reach
    roots = labeller.labels(phases, reach).roots
    if not roots.any():
        return [first]
    if (far_apart := labeller.labels(phases, 2 * reach).roots).any():
        return grouped(first, far_apart[: len(first)])
    islands = np.unique(roots, return_inverse=True)[1]
    count = int(islands.max()) + 1
    populations = np.zeros((count, len(phases)), np.int64)
    np.add.at(populations, (islands, np.repeat(np.arange(len(phases)), list(map(len, phases)))), 1)
    own = islands[: len(first)]

    def members_of(chosen: int) -> NDArray[np.bool_]:
        return np.array([(chosen >> island) & 1 for island in range(count)], np.bool_)

    @cache
    def lives_alone(chosen: int) -> bool:
        members = members_of(chosen)
        run.load(first[members[own]], odd)
        run.advance_to(len(phases) - 1)
        return np.array_equal(run.populations, populations[members].sum(axis=0))

    return [first[members_of(chosen)[own]] for chosen in _fewest_sets(count, lives_alone)]


def phases_in(run: Run, cells: Integers, period: int, odd: bool) -> list[Integers]:
    run.load(cells, odd)
    phases = [cells]
    for generation in range(1, period + 1):
        run.advance_to(generation)
        phases.append(run.listed())
    return phases


def _fewest_sets(count: int, lives_alone: Callable[[int], bool]) -> list[int]:
    """A set has a bit for each island. There is just one if they are one object."""
    everything = (1 << count) - 1
    singles = [1 << island for island in range(count)]
    if all(map(lives_alone, singles)):
        return singles
    for single in singles[:_MOST_PEELED]:
        if lives_alone(single) and lives_alone(everything ^ single):
            return [single, everything ^ single]

    def splits(islands: int, sets: int) -> Iterator[list[int]]:
        if sets == 1:
            yield from [[islands]] * lives_alone(islands)
            return
        lowest = islands & -islands
        others = chosen = islands ^ lowest
        while chosen:  # through the proper subsets of the others
            chosen = (chosen - 1) & others
            if lives_alone(lowest | chosen):
                yield from ([lowest | chosen, *rest] for rest in splits(others ^ chosen, sets - 1))

    most_sets = min(count, 4) if count <= _MOST_ISLANDS else 1
    return next((split for sets in range(2, most_sets + 1) for split in splits(everything, sets)), [everything])
