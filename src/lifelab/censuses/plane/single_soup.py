"""One pattern in the census kernel, run a stretch at a time and looked at in between."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lifelab.analysis.growth import replicates
from lifelab.analysis.objects.separation import Separator
from lifelab.analysis.species import Species
from lifelab.base import limits
from lifelab.cells.shapes import Shape
from lifelab.censuses.plane.batch import Pieces, Soups
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

_SHORT_PERIOD = 192
_SHORT_CYCLE = 1 << 15
_REMEMBERED_TRIALS = 1 << 10


class Cluster(NamedTuple):
    shape: Shape
    copies: int
    places: Integers  # of the copies

    @property
    def distance(self) -> int:
        """Of the furthest copy from the origin."""
        return int(distances(self.places).max())


class SingleSoup:
    def __init__(self, rule: Rule, separator: Separator, most_work: int, stop: Flag) -> None:
        self.soups = Soups(rule, stop)
        self._separator = separator
        self._most_work = most_work
        self.replicates = lru_cache(_REMEMBERED_TRIALS)(self._replicates)
        self.censuses: dict[tuple[bytes, int], Counter[Species] | None] = {}  # of the clusters that `growth` ran here

    def load(self, cells: Integers) -> None:
        self.soups.ash.shapes.empty_if_crowded()
        self.soups.load(Pieces.of_one(cells))

    def settle(self, until: int, most_work: int | None = None) -> int:
        return int(self.soups.settle(until, most_work or self._most_work, with_history=True)[0])

    @property
    def generation(self) -> int:
        return self.soups.run.plane.generation

    @property
    def is_exhausted(self) -> bool:
        return self.soups.run.plane.work >= self._most_work

    def restore_ships(self) -> bool:
        """Put every ship back, and take one step. False if the soup grew too large."""
        return bool(self.soups.watch(STEP, finds_clusters=False)[0] == Status.DONE)

    def find_clusters(self, generations: int) -> bool:
        """Run on with every ship, and find the clusters that keep apart. False if the soup grew too large."""
        return bool(self.soups.watch(generations, finds_clusters=True)[0] == Status.DONE)

    def populations(self) -> Integers:
        """Of each generation so far, once the ships have been put back."""
        return self.soups.run.escaping.history[: self.generation].astype(np.int64)

    def clusters(self) -> list[Cluster]:
        ash = self.soups.ash
        found = ash.found[: ash.found_count]
        places = ash.places[: ash.found_count]
        numbers, firsts, copies = np.unique(found, return_index=True, return_counts=True)
        groups = np.split(places[np.argsort(found, kind="stable")], np.cumsum(copies)[:-1])
        # The numbers of shapes depend on earlier soups, so the order is that in which this soup has them.
        return [Cluster(ash.shapes[numbers[index]], len(groups[index]), groups[index]) for index in np.argsort(firsts)]

    def ash(self) -> Counter[Species] | None:
        """Once it has settled. None if a cluster is too large to follow."""
        objects, others = self.objects_and_others(limits.GENERATIONS, limits.CLUSTER_CELLS)
        return None if others else objects

    def objects_and_others(
        self, generations: int = _SHORT_PERIOD, cells: int = _SHORT_CYCLE
    ) -> tuple[Counter[Species], list[Cluster]]:
        """The objects of the clusters that repeat within the limits, and the other clusters."""
        objects: Counter[Species] = Counter()
        others = []
        for cluster in self.clusters():
            repeats = self._separator.tracer.cycle(cluster.shape, generations, cells)
            if repeats and (found := self._separator.objects(cluster.shape)):
                objects.update(found * cluster.copies)
            else:
                others.append(cluster)
        return objects, others

    def _replicates(self, shape: Shape, generations: int) -> bool:
        """Runs the shape in place of what was loaded, unless the answer is known."""
        self.load(shape.cells)
        # A narrow replicator shows its copies early, and each doubling of the time costs three times as much.
        for until in generations // 8, generations // 4, generations // 2, generations:
            if self.settle(until) != Status.TIME_UP or not self.restore_ships():
                return False
            if replicates(self.populations()):
                return True
        return False


def distances(points: Integers) -> Integers:
    return np.maximum(abs(x_of(points)), abs(y_of(points)))
