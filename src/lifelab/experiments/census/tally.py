"""The counts of some soups. They are integers, so tallies add up to the same in any order."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

from lifelab.analysis.species import Species
from lifelab.experiments.census.plan import Plan
from lifelab.experiments.census.result import CensusResult, Lifespans, ObjectCount, SoupRecord, Unresolved
from lifelab.patterns.names import NAMES

_UNRESOLVED_SEEDS = 1000


@dataclass(slots=True)
class Tally:
    soups: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    samples: dict[str, tuple[int, Species]] = field(default_factory=dict)  # the lowest-numbered soup with each code
    lifespans: Counter[int] = field(default_factory=Counter)
    longest: tuple[int, int] = (-1, 0)  # the lifespan, and minus the soup's number
    unresolved_count: int = 0
    unresolved: list[int] = field(default_factory=list)
    records: list[SoupRecord] = field(default_factory=list)  # of one batch; they are not added up

    def add_objects(self, species: Species, count: int, first_soup: int) -> None:
        self.counts[species.code] += count
        sample = first_soup, species
        if sample < self.samples.setdefault(species.code, sample):
            self.samples[species.code] = sample

    def add_lifespans(self, lifespans: list[int], soups: list[int]) -> None:
        """The soups must be in order."""
        self.lifespans.update(lifespans)
        if lifespans:
            self.longest = max(self.longest, (max(lifespans), -soups[lifespans.index(max(lifespans))]))

    def add_unresolved(self, soups: list[int], count: int) -> None:
        self.unresolved_count += count
        self.unresolved = sorted(self.unresolved + soups)[:_UNRESOLVED_SEEDS]

    def add(self, other: "Tally") -> None:
        self.soups += other.soups
        for code, (first_soup, species) in other.samples.items():
            self.add_objects(species, other.counts[code], first_soup)
        self.lifespans.update(other.lifespans)
        self.longest = max(self.longest, other.longest)
        self.add_unresolved(other.unresolved, other.unresolved_count)

    def result(self, plan: Plan, seconds: float) -> CensusResult:
        board = plan.board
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
            interrupted=self.soups < plan.soups,
            objects=tuple(self._object(plan, code) for code in sorted(self.counts, key=self._commonest_first)),
            unresolved=Unresolved(self.unresolved_count, tuple(map(plan.seed_of, self.unresolved))),
            lifespan=self._lifespan_figures(plan) if self.lifespans else None,
        )

    def _commonest_first(self, code: str) -> tuple[int, str]:
        return -self.counts[code], code

    def _object(self, plan: Plan, code: str) -> ObjectCount:
        soup, (_, kind, period, symmetry) = self.samples[code]
        return ObjectCount(code, NAMES.get(code), kind, period, symmetry, self.counts[code], plan.seed_of(soup))

    def _lifespan_figures(self, plan: Plan) -> Lifespans:
        histogram, total = tuple(sorted(self.lifespans.items())), self.lifespans.total()
        so_far = list(accumulate(soups for _, soups in histogram))
        lower, upper = (histogram[bisect_right(so_far, rank)][0] for rank in ((total - 1) // 2, total // 2))
        mean = sum(lifespan * soups for lifespan, soups in histogram) / total
        return Lifespans(mean, (lower + upper) / 2, self.longest[0], plan.seed_of(-self.longest[1]), histogram)
