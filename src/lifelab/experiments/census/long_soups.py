"""The rare soup that is still going when its batch gives up: it lasts long, or grows for ever.

It is run again alone. Each time its age doubles, its populations are searched for steady growth, and
its outlying clusters for a replicator. Every step depends on the soup alone.
"""

from collections import Counter
from typing import NamedTuple

from lifelab.analysis.growth import LONGEST_PERIOD, REPLICATOR, LinearGrowth, linear_growth, replicates
from lifelab.analysis.separation import Separator
from lifelab.analysis.species import Kind, Species
from lifelab.analysis.symmetry import symmetry_of
from lifelab.base import limits
from lifelab.bits.scalars import Flag
from lifelab.bits.structs import Integers, Words
from lifelab.cells.shapes import Shape
from lifelab.engines.outcome import DONE, OUTGREW, TIME_UP
from lifelab.engines.tile_step import STEP
from lifelab.experiments.census.plane_kernel import Soups
from lifelab.grid.points import x_of, y_of
from lifelab.rules.rule import Rule

FIRST_LOOK = 1 << 14
# About when apgsearch stops a growing soup. As much ash is then counted as in Catagolue's totals.
_STEADY_AGE = 1 << 15
_GLIMPSE = 96  # generations: long enough to join the parts of a small moving object
_FAR = 256
_REPLICATOR_CELLS, _REPLICATOR_GENERATIONS, _REPLICATOR_TRIALS = 1000, 2048, 4


class Fate(NamedTuple):
    """A soup that grows for ever has no lifespan or final population."""

    objects: Counter[Species]
    lifespan: int | None = None
    final_population: int | None = None


def horizon(max_generations: int) -> int:
    """A soup may need longer to prove that it has settled than to settle, as while two ships pass."""
    return 2 * max_generations + 4096


class LongSoups:
    def __init__(self, rule: Rule, max_generations: int, separator: Separator, stop: Flag) -> None:
        self._soup, self._part = Soups(rule, stop), Soups(rule, stop)
        self._part.run.most_awake = limits.SOUP_TILES  # it may start with a long stream of ships
        self._separator, self._max_generations = separator, max_generations
        self._most_work = max(limits.SOUP_TILE_STEPS, 16 * max_generations)

    def fate(self, rows: Words) -> Fate | None:
        """None if the soup goes past a limit."""
        self._soup.load_rows(rows)
        return self._follow()

    def fate_of_cells(self, cells: Integers) -> Fate | None:
        self._soup.load_cells(cells)
        return self._follow()

    @property
    def last_outgrew(self) -> bool:
        """Whether the last soup went past the limit on size."""
        return OUTGREW in self._soup.outcome

    def _follow(self) -> Fate | None:
        soup, until = self._soup, FIRST_LOOK
        soup.ash.shapes.empty_if_crowded()
        while True:
            (outcome,) = soup.settle(min(until, horizon(self._max_generations)), self._most_work, with_history=True)
            if outcome == DONE:
                objects, unknown = self._sort_out(soup, limits.GENERATIONS, limits.CLUSTER_CELLS)
                return None if unknown else Fate(objects, int(soup.lifespan[0]), int(soup.final_population[0]))
            if outcome != TIME_UP or until >= horizon(self._max_generations):
                return None
            if until <= self._max_generations and (objects_of_growth := self._growth()):
                return Fate(objects_of_growth)
            if soup.run.plane.work >= self._most_work:
                return None
            until *= 2

    def _sort_out(
        self, soups: Soups, generations: int, cells: int
    ) -> tuple[Counter[Species], list[tuple[Shape, int, int]]]:
        """The objects of the clusters that repeat within the limits, and the other clusters."""
        objects: Counter[Species] = Counter()
        others = []
        for shape, count, distance in soups.clusters():
            found = self._separator.objects(shape) if self._separator.tracer.cycle(shape, generations, cells) else None
            for species in found or ():
                objects[species] += count
            if found is None:
                others.append((shape, count, distance))
        return objects, others

    def _sort_out_briefly(self, soups: Soups) -> tuple[Counter[Species], list[tuple[Shape, int, int]]]:
        return self._sort_out(soups, generations=2 * _GLIMPSE, cells=1 << 15)

    def _growth(self) -> Counter[Species] | None:
        if not self._soup.survey(STEP, sift=False):
            return None
        populations = self._soup.populations()
        if growth := _recent_growth(populations):
            is_ready = len(populations) >= _STEADY_AGE and populations[-1] <= limits.GROWING_POPULATION
            return self._steady_growth(growth) if is_ready else None
        is_sparse = populations[-1] <= limits.REPLICATING_POPULATION
        return self._replication() if is_sparse and self._soup.survey(_GLIMPSE) else None

    def _steady_growth(self, growth: LinearGrowth) -> Counter[Species] | None:
        """A long survey joins each engine to all that it is making. Each such cluster is then run alone."""
        if not self._soup.survey(max(1024, 4 * growth.period)):
            return None
        objects, others = self._sort_out_briefly(self._soup)
        for shape, count, _ in others:
            alone = self._fate_alone(shape)
            if alone is None:
                return None
            objects.update({species: number * count for species, number in alone.items()})
        return objects if any(species.code.startswith("yl") for species in objects) else None

    def _fate_alone(self, shape: Shape) -> Counter[Species] | None:
        part = self._load_part(shape)
        sightings = []
        for until in FIRST_LOOK // 2, FIRST_LOOK:
            (outcome,) = part.settle(until, self._most_work, with_history=True)
            if outcome == DONE:
                objects, unknown = self._sort_out(part, limits.GENERATIONS, limits.CLUSTER_CELLS)
                return None if unknown else objects
            if outcome != TIME_UP or not part.survey(STEP):  # any longer would join a stream of ships into one
                return None
            sightings.append(self._sort_out_briefly(part))
        growth = linear_growth(part.populations()[-3 * LONGEST_PERIOD :])
        if growth is None:
            return None
        (early, _), (late, engines) = sightings
        kind = _kind_of_growth(late - early, moves=any(distance > _FAR + _extent(shape) for *_, distance in engines))
        return Counter([Species(growth.code, kind, growth.period, symmetry_of(shape.cells))])

    def _replication(self) -> Counter[Species] | None:
        """All that is still changing counts as one replicator, if a cluster far out copies itself."""
        furthest_first = sorted(self._soup.clusters(), key=lambda cluster: -cluster[2])
        trials = 0
        for shape, _, distance in furthest_first:
            if distance < _FAR or trials == _REPLICATOR_TRIALS:
                break
            if len(shape.cells) > _REPLICATOR_CELLS or self._separator.tracer.cycle(shape, _GLIMPSE, 1 << 14):
                continue
            trials += 1
            part = self._load_part(shape)
            (outcome,) = part.settle(_REPLICATOR_GENERATIONS, self._most_work, with_history=True)
            if outcome == TIME_UP and part.survey(STEP) and replicates(part.populations()):
                return self._sort_out_briefly(self._soup)[0] + Counter(
                    [Species(REPLICATOR, Kind.UNKNOWN, None, symmetry_of(shape.cells))]
                )
        return None

    def _load_part(self, shape: Shape) -> Soups:
        self._part.ash.shapes.empty_if_crowded()
        self._part.load_cells(shape.cells)
        return self._part


def _recent_growth(populations: Integers) -> LinearGrowth | None:
    return linear_growth(populations[-min(3 * LONGEST_PERIOD, len(populations) // 2) :])


def _extent(shape: Shape) -> int:
    return int(max(abs(x_of(shape.cells)).max(), abs(y_of(shape.cells)).max()))


def _kind_of_growth(made: Counter[Species], moves: bool) -> Kind:
    ships = sum(count for species, count in made.items() if species.kind is Kind.SPACESHIP)
    # The engine passes through phases that shed an object or two for a moment.
    if ships == 0 or made.total() - ships > 4:
        return Kind.PUFFER
    return Kind.RAKE if moves else Kind.GUN
