"""Short cuts to the census of a soup that grows for ever, where HashLife leaps to the age at which growth is believed.

A soup that gains cells steadily in its first few thousand generations is counted then, before its streams of ships
are long, if the leap finds just the population that this gain foretells.

A soup with a replicator is counted after the leap, in the same way as in a full run. If anything is in doubt, the
soup is run in full after all.

HashLife needs a compile for each rule, which `explore` cannot wait for. There an early gain is believed without a leap.
"""

from collections import Counter
from typing import TYPE_CHECKING

from lifelab.analysis.growth import linear_growth
from lifelab.analysis.species import Species
from lifelab.base import limits
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.censuses.plane.growth import FIRST_LOOK, STEADY_AGE, census_if_replicating, census_with_engines
from lifelab.censuses.plane.single_soup import SingleSoup
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers
from lifelab.rules.diagram import RULES_ARE_DATA
from lifelab.rules.rule import LIFE, Rule
from lifelab.settle.plane import INSPECTION_GAP

if TYPE_CHECKING:
    from lifelab.engines.hashlife.engine import HashLife

_EARLY_LOOKS = range(2 << 10, FIRST_LOOK, 1 << 10)
_LAST_FIRST_SIGN = 8 << 10  # A soup that shows no steady gain by this age is left to the full run.
_EARLY_WORK = 256  # tile steps a generation
_STEADY_PERIODS = 6  # that the second half of a young soup's history must hold
# Those of a full run, where each look that finds nothing puts the next one off by a step.
_LOOKS = [(FIRST_LOOK << look) + STEP * look for look in range(3)]
_MOST_CALLS = 32  # of HashLife, for one leap
_MEGABYTES = 16


class Leaps:
    def __init__(self, rule: Rule, soup: SingleSoup, part: SingleSoup, stop: Flag) -> None:
        self._rule = rule
        self._soup = soup
        self._part = part
        self._stop = stop
        self._engine: HashLife | None = None
        self._lead_of_replicators = 0  # over the other soups that have come here

    def census(self, cells: Integers, max_generations: int) -> Counter[Species] | None:
        # Catagolue's totals for Life hold the debris that a switch engine has laid by the time that it is believed.
        if max_generations < FIRST_LOOK or self._rule == LIFE:
            return None
        # Where most long soups have a replicator, looking for one first would only waste time.
        leaps_first = self._lead_of_replicators > 0
        if leaps_first and (objects := self._census_of_replicator(cells, max_generations)):
            return objects
        self._lead_of_replicators -= 1
        soup = self._soup
        soup.load(cells)
        for age in _EARLY_LOOKS:
            if soup.settle(age, _EARLY_WORK * age) != Status.TIME_UP or soup.generation < age:
                break
            if not soup.restore_ships():
                break
            populations = soup.populations()
            growth = linear_growth(populations[age // 2 :])
            if growth is None and census_if_replicating(soup, self._part, age):
                return None if leaps_first else self._census_of_replicator(cells, max_generations)
            if growth is None and age >= _LAST_FIRST_SIGN:
                break
            is_steady = growth is not None and _STEADY_PERIODS * growth.period <= age // 2
            if growth and is_steady and max_generations >= STEADY_AGE:
                goes_on = self._gains_as_foretold(cells, populations, growth.period)
                return census_with_engines(soup, self._part, growth.period, is_young=True) if goes_on else None
        return None

    def _gains_as_foretold(self, cells: Integers, populations: Integers, period: int) -> bool:
        if RULES_ARE_DATA.get():
            return True
        last = len(populations) - 1
        periods = -(-(STEADY_AGE - last) // period)
        foretold = populations[last] + periods * (populations[last] - populations[last - period])
        engine = self._engine_with(cells)
        return self._leaps(engine, last + periods * period) and engine.population == foretold

    def _census_of_replicator(self, cells: Integers, max_generations: int) -> Counter[Species] | None:
        if RULES_ARE_DATA.get():
            return None
        engine = self._engine_with(cells)
        generation = 0
        for age in (age for age in _LOOKS if age <= max_generations):
            # A soup that has just been loaded runs at least to its first inspection.
            leap = age - INSPECTION_GAP - generation
            generation = age - INSPECTION_GAP
            if not self._leaps(engine, leap) or engine.population > limits.REPLICATING_POPULATION:
                return None
            self._soup.load(point(*engine.cells().strips().points().T))
            if self._soup.settle(INSPECTION_GAP) != Status.TIME_UP or not self._soup.restore_ships():
                return None
            if objects := census_if_replicating(self._soup, self._part, age):
                self._lead_of_replicators += 2
                return objects
        return None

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
