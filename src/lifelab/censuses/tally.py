"""The counts of some soups. They are integers, so tallies add up to the same in any order."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from lifelab.analysis.species import Species
from lifelab.censuses.plan import Plan
from lifelab.censuses.result import CensusResult, Lifespans, ObjectCount, SoupRecord, Unresolved
from lifelab.censuses.statistics import quantile
from lifelab.jit.structs import Integers
from lifelab.settle.stable_window import NEVER

SeedOf = Callable[[int], str]
SoupOf = Callable[[str], str]

SAMPLES = 10
_UNRESOLVED_SEEDS = 1000


@dataclass(slots=True)
class Entry:
    species: Species  # as it is in the first sample
    count: int
    samples: list[int]  # the lowest-numbered soups that have it


@dataclass(slots=True)
class Tally:
    soups: int = 0
    objects: dict[str, Entry] = field(default_factory=dict)  # by code
    lifespans: Counter[int] = field(default_factory=Counter)
    longest: tuple[int, int] = (-1, 0)  # the lifespan, and minus the soup's number
    final_populations: Counter[int] = field(default_factory=Counter)  # in a sweep
    unresolved_count: int = 0
    unresolved: list[int] = field(default_factory=list)
    records: dict[int, SoupRecord] = field(default_factory=dict)  # by soup, until they are handed to the user

    def add_objects(self, species: Species, count: int, samples: list[int]) -> None:
        """The samples must be in order."""
        entry = self.objects.get(species.code)
        if entry is None:
            self.objects[species.code] = Entry(species, count, samples[:SAMPLES])
            return
        entry.count += count
        if len(entry.samples) < SAMPLES or samples[0] < entry.samples[-1]:
            _, entry.species = min((entry.samples[0], entry.species), (samples[0], species))
            entry.samples = sorted({*entry.samples, *samples})[:SAMPLES]

    def add_lifespans(self, lifespans: Integers, soups: Integers) -> None:
        """The soups must be in order. One that never meets a stable window is left out."""
        if len(lifespans) and (longest := int(lifespans.max())) != NEVER:
            self.lifespans.update(_histogram(lifespans[lifespans != NEVER]))
            self.longest = max(self.longest, (longest, -int(soups[lifespans.argmax()])))

    def add_endings(self, lifespans: Integers, populations: Integers, boards: Integers) -> None:
        """For a sweep, where a board is unresolved just if it has no lifespan."""
        self.add_lifespans(lifespans, boards)
        self.final_populations.update(_histogram(populations[lifespans != NEVER]))
        self.add_unresolved(boards[lifespans == NEVER].tolist())

    def add_unresolved(self, soups: list[int], count: int | None = None) -> None:
        """`count` is for when only the first are listed."""
        self.unresolved_count += len(soups) if count is None else count
        self.unresolved = sorted(self.unresolved + soups)[:_UNRESOLVED_SEEDS]

    def add(self, other: "Tally") -> None:
        self.soups += other.soups
        for entry in other.objects.values():
            self.add_objects(entry.species, entry.count, entry.samples)
        self.lifespans.update(other.lifespans)
        self.final_populations.update(other.final_populations)
        self.longest = max(self.longest, other.longest)
        self.add_unresolved(other.unresolved, other.unresolved_count)
        self.records |= other.records

    def result(self, plan: Plan, seconds: float, seed_of: SeedOf, interrupted: bool = False) -> CensusResult:
        board = plan.board
        codes = sorted(self.objects, key=self._commonest_first)
        return CensusResult(
            rule=plan.rule,
            seed=plan.seed,
            soups=self.soups,
            soups_per_second=self.soups / seconds if seconds else 0.0,
            symmetry=plan.symmetry,
            board=board.size if board else None,
            density=board.density if board else None,
            edges=board.edges if board else None,
            max_generations=plan.max_generations,
            interrupted=interrupted,
            objects=tuple(self._object(code, seed_of, plan.soup_of) for code in codes),
            unresolved=self.unresolved_seeds(seed_of, plan.soup_of),
            lifespan=self.lifespan_figures(seed_of, plan.soup_of),
            stable_window=plan.stable_window,
        )

    def _commonest_first(self, code: str) -> tuple[int, str]:
        return -self.objects[code].count, code

    def _object(self, code: str, seed_of: SeedOf, soup_of: SoupOf) -> ObjectCount:
        entry = self.objects[code]
        seeds = tuple(map(seed_of, entry.samples))
        soups = tuple(map(soup_of, seeds))
        return ObjectCount(code, None, *entry.species[1:], entry.count, seeds[0], seeds, soups[0], soups)

    def unresolved_seeds(self, seed_of: SeedOf, soup_of: SoupOf) -> Unresolved:
        seeds = tuple(map(seed_of, self.unresolved))
        return Unresolved(self.unresolved_count, seeds, tuple(map(soup_of, seeds)))

    def lifespan_figures(self, seed_of: SeedOf, soup_of: SoupOf) -> Lifespans | None:
        if not self.lifespans:
            return None
        histogram = tuple(sorted(self.lifespans.items()))
        mean = sum(lifespan * soups for lifespan, soups in histogram) / self.lifespans.total()
        seed = seed_of(-self.longest[1])
        return Lifespans(mean, quantile(histogram, 0.5), self.longest[0], seed, histogram, soup_of(seed))


def _histogram(values: Integers) -> dict[int, int]:
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))
