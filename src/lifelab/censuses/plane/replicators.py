"""A short cut to the census of a soup that has a replicator.

Such a soup is counted at generation 16,384 or later, when its copies fill some hundreds of tiles. HashLife
gets there several times as fast, so a soup that shows a replicator early is taken there in one leap. The same
cells are then looked at in the same way. If anything is in doubt, the soup is run in full after all.
"""

from collections import Counter
from typing import TYPE_CHECKING

from lifelab.analysis.growth import REPLICATOR
from lifelab.analysis.species import Species
from lifelab.base import limits
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.censuses.plane.growth import FIRST_LOOK, census_if_growing, census_if_replicating
from lifelab.censuses.plane.single_soup import SingleSoup
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule
from lifelab.settle.plane import INSPECTION_GAP

if TYPE_CHECKING:
    from lifelab.engines.hashlife.engine import HashLife

_EARLY_LOOKS = range(3 << 10, 9 << 10, 1 << 10)
_EARLY_WORK = 32  # tile steps a generation. A soup that keeps to this meets no limit before the last look.
# Those of a full run, where each look that finds nothing puts the next one off by a step.
_LOOKS = [(FIRST_LOOK << look) + STEP * look for look in range(3)]
_MOST_CALLS, _MEGABYTES = 32, 16  # of HashLife, for one leap


class Replicators:
    def __init__(self, rule: Rule, soup: SingleSoup, bench: SingleSoup, stop: Flag) -> None:
        self._rule = rule
        self._soup = soup
        self._bench = bench
        self._stop = stop
        self._engine: HashLife | None = None

    def census(self, cells: Integers, max_generations: int) -> Counter[Species] | None:
        looks = [age for age in _LOOKS if age <= max_generations]
        if not (looks and self._shows_one_early(cells)):
            return None
        engine = self._engine_with(cells)
        generation = 0
        for age in looks:
            # A soup that has just been loaded runs at least to its first inspection.
            leap = age - INSPECTION_GAP - generation
            generation = age - INSPECTION_GAP
            if not self._leaps(engine, leap) or engine.population > limits.REPLICATING_POPULATION:
                return None
            self._soup.load(point(*engine.cells().strips().points().T))
            if self._soup.settle(INSPECTION_GAP) != Status.TIME_UP or not self._soup.survey(STEP, sift=False):
                return None
            if objects := census_if_replicating(self._soup, self._bench, age):
                return objects
        return None

    def _shows_one_early(self, cells: Integers) -> bool:
        self._soup.load(cells)
        for age in _EARLY_LOOKS:
            if self._soup.settle(age, _EARLY_WORK * age) != Status.TIME_UP or self._soup.generation < age:
                return False
            if objects := census_if_growing(self._soup, self._bench):
                return any(species.code == REPLICATOR for species in objects)
        return False

    def _engine_with(self, cells: Integers) -> "HashLife":
        from lifelab.engines.hashlife.engine import HashLife

        tree = Tree.of(Strips.from_points(x_of(cells), y_of(cells)))
        if self._engine:
            self._engine.restart(tree, odd=False)
        else:
            self._engine = HashLife(tree, self._rule, odd=False, megabytes=_MEGABYTES)
        return self._engine

    def _leaps(self, engine: "HashLife", generations: int) -> bool:
        """False if the soup turns out to be too chaotic."""
        for _ in range(_MOST_CALLS):
            if self._stop.raised:
                raise StoppedError
            generations -= engine.advance(generations)
            if not generations:
                return True
        self._engine = None  # it may be too full to take another soup
        return False
