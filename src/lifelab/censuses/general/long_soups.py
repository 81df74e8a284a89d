"""One soup, run alone until it settles or is seen to grow for ever."""

from collections import Counter

from lifelab.analysis.general.ash import Ash
from lifelab.analysis.general.cells import cells_of_strips, place_of
from lifelab.analysis.general.growth import growth_of, mechanism_of
from lifelab.analysis.general.naming import symmetry_of_phases
from lifelab.analysis.general.survey import LONGEST_PERIOD, Surveyor
from lifelab.analysis.growth import REPLICATOR, replicates
from lifelab.analysis.species import Kind, Species
from lifelab.base import limits
from lifelab.cells.strips import Strips
from lifelab.censuses.plane.long_soups import SoupResult, horizon
from lifelab.censuses.plane.single_soup import distances
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

FIRST_LOOK = 1 << 12  # the generation at which a soup is first searched for growth
# These are in cells that are stepped. A soup's limits rise with the tiles that its start touches.
SOUP_WORK = 1 << 33
SOUP_DIRTY = 1 << 20
TRIAL_WORK = 1 << 28
_WORK_A_STRIP = 1 << 20
_DIRTY_A_STRIP = 1 << 8
_ALONE = 1 << 10, 1 << 12, 1 << 14  # generations for a group to show its own growth
_FAR = 256
_REPLICATOR_CELLS = 1000
_REPLICATOR_GENERATIONS = 2048
_REPLICATOR_TRIALS = 4


class GeneralSoups:
    def __init__(self, rule: Rule, stop: Flag) -> None:
        self._rule = rule
        self._soup = Ash(rule, stop)
        self._alone = Ash(rule, stop)
        self.surveyor = Surveyor(rule, stop)

    def fate(self, start: Strips, max_generations: int) -> SoupResult | None:
        """None if the soup goes past a limit."""
        soup = self._soup
        self._load(soup, start, max(SOUP_WORK, max_generations << 13))
        until = FIRST_LOOK
        end = horizon(max_generations)
        while (outcome := soup.settle(min(until, end))) == Status.TIME_UP and until < end:
            if soup.run.work >= soup.run.most_work:
                break
            if until <= max_generations and (objects := self._census_if_growing()):
                return SoupResult(objects)
            until *= 2
        if outcome != Status.DONE or soup.lifespan > max_generations:
            return None
        return SoupResult(self._ash_of(soup), soup.lifespan, int(soup.run.history[soup.lifespan]))

    def load(self, cells: Strips) -> None:
        """This and the next three methods make it a `Trial`."""
        self._load(self._soup, cells, 0)

    def run(self, until: int, share: float) -> int:
        self._soup.run.most_work = int(TRIAL_WORK * share)
        return self._soup.settle(until)

    def populations(self) -> Integers:
        return self._soup.run.populations

    def has_replicator(self) -> bool:
        return self._census_if_replicating() is not None

    def _load(self, soup: Ash, start: Strips, work: int) -> None:
        soup.forget_if_crowded()
        soup.load(cells_of_strips(start))
        soup.run.most_work = work + _WORK_A_STRIP * len(start)
        soup.run.most_dirty = SOUP_DIRTY + _DIRTY_A_STRIP * len(start) * self._rule.family.reach

    def _ash_of(self, soup: Ash) -> Counter[Species]:
        objects: Counter[Species] = Counter()
        for shape, copies in Counter(soup.found[: soup.count].tolist()).items():
            for part in self.surveyor.separator.parts(soup.cells_of(shape), int(soup.periods[shape])) or ():
                objects[part.species] += copies
        return objects

    def _even_cells(self) -> Integers:
        run = self._soup.run
        self._soup.end_watch()
        run.advance_to(run.generation + run.generation % 2)
        return run.listed()

    def _census_if_growing(self) -> Counter[Species] | None:
        growth = growth_of(self._soup.run)
        if growth is None:
            return self._census_if_replicating()
        if self._soup.run.populations[-1] > limits.GROWING_POPULATION:
            return None
        # A long survey joins each engine to all that it is making.
        generations = max(_ALONE[0], 4 * growth.period)
        contents = self.surveyor.cut(self._even_cells(), generations, generations)
        objects = contents.counts()
        for group in contents.unknown:
            if (alone := self._census_alone(group)) is None:
                return None
            objects += alone
        return objects if any(species.code.startswith("yl") for species in objects) else None

    def _census_alone(self, cells: Integers) -> Counter[Species] | None:
        alone = self._run_alone(cells, SOUP_WORK)
        for until in _ALONE:
            outcome = alone.settle(until)
            if outcome != Status.TIME_UP:
                return self._ash_of(alone) if outcome == Status.DONE else None
            if growth := growth_of(alone.run):
                alone.end_watch()
                mechanism = mechanism_of(alone.run, growth, self.surveyor)
                kind = mechanism.kind if mechanism else Kind.PUFFER
                return Counter([Species(growth.code, kind, growth.period, symmetry_of_phases([cells]))])
        return None

    def _census_if_replicating(self) -> Counter[Species] | None:
        """All that is still changing counts as one replicator, if a group far out copies itself."""
        if self._soup.run.populations[-1] > limits.REPLICATING_POPULATION:
            return None
        contents = self.surveyor.cut(self._even_cells(), 2 * LONGEST_PERIOD, 2 * LONGEST_PERIOD)
        small = (group for group in contents.unknown if len(group) <= _REPLICATOR_CELLS)
        suspects = sorted(
            ((int(distances(place_of(group)).max()), group) for group in small), key=lambda pair: -pair[0]
        )
        for distance, group in suspects[:_REPLICATOR_TRIALS]:
            if distance < _FAR:
                break
            run = self._run_alone(group, TRIAL_WORK // 8).run
            run.advance_to(_REPLICATOR_GENERATIONS)
            if replicates(run.populations):
                species = Species(REPLICATOR, Kind.UNKNOWN, None, symmetry_of_phases([group]))
                return contents.counts() + Counter([species])
        return None

    def _run_alone(self, cells: Integers, work: int) -> Ash:
        alone = self._alone
        alone.forget_if_crowded()
        alone.load(cells)
        alone.run.most_work = work
        alone.run.most_dirty = self._soup.run.most_dirty + self._soup.run.tiles.dirty_cells
        return alone
