"""From the total of a census to the result that users see."""

from collections.abc import Callable
from functools import cache, partial

from lifelab.censuses.finds import ranked_finds
from lifelab.censuses.plan import Plan
from lifelab.censuses.result import CensusResult, Faulty, Lifespans, LongLife, ObjectCount, Unresolved
from lifelab.censuses.starts.sources import Sample
from lifelab.censuses.statistics import quantile
from lifelab.censuses.tally import Entry, Life, Tally
from lifelab.patterns.soup_shapes import OLD

SampleOf = Callable[[int], Sample]


def samples_of(plan: Plan, tally: Tally) -> SampleOf:
    return cache(partial(plan.source.sample, kept=tally.kept))


def result_of(plan: Plan, tally: Tally, seconds: float, sample_of: SampleOf, interrupted: bool = False) -> CensusResult:
    board = plan.board
    entries = sorted(tally.objects.values(), key=lambda entry: (-entry.count, entry.species.code))
    return CensusResult(
        rule=plan.rule,
        seed=plan.seed,
        soups=tally.sound_soups,
        soups_per_second=tally.sound_soups / seconds if seconds else 0.0,
        symmetry=plan.shape.symmetry.removesuffix(OLD),
        board=board.size if board else None,
        density=board.density if board else plan.shape.density,
        edges=board.edges if board else None,
        max_generations=plan.max_generations,
        interrupted=interrupted,
        objects=tuple(object_of(entry, sample_of) for entry in entries),
        unresolved=unresolved_of(tally, sample_of),
        lifespan=lifespans_of(tally, sample_of),
        stable_window=plan.stable_window,
        finds=ranked_finds(((entry.species, entry.count) for entry in entries), tally.sound_soups, plan.rule),
        longest=tuple(_long_life(life, sample_of) for life in _surely_longest(tally)),
        soup_size=plan.shape.size,
        has_old_soups=plan.shape.is_old,
        faulty=Faulty(tally.fault_count, tuple(tally.faults.values())) if plan.stream else None,
        keeps_going=plan.keeps_going,
    )


def object_of(entry: Entry, sample_of: SampleOf) -> ObjectCount:
    code, kind, period, symmetry = entry.species
    seeds, soups, rles = zip(*map(sample_of, entry.samples), strict=True)
    return ObjectCount(code, None, kind, period, symmetry, entry.count, seeds[0], seeds, soups[0], soups, rles[0])


def unresolved_of(tally: Tally, sample_of: SampleOf) -> Unresolved:
    samples = list(map(sample_of, tally.unresolved))
    seeds = tuple(sample.seed for sample in samples)
    return Unresolved(tally.unresolved_count, seeds, tuple(sample.soup for sample in samples))


def lifespans_of(tally: Tally, sample_of: SampleOf) -> Lifespans | None:
    if not tally.lifespans:
        return None
    histogram = tuple(sorted(tally.lifespans.items()))
    mean = sum(lifespan * soups for lifespan, soups in histogram) / tally.lifespans.total()
    longest = _long_life(tally.longest[0], sample_of)
    return Lifespans(mean, quantile(histogram, 0.5), longest.lifespan, longest.seed, histogram, longest.soup)


def _long_life(life: Life, sample_of: SampleOf) -> LongLife:
    lifespan, number = life
    seed, soup, rle = sample_of(-number)
    return LongLife(seed, lifespan, soup, rle)


def _surely_longest(tally: Tally) -> list[Life]:
    """Where an old store lacks some, only its histogram can show that none of those was longer."""
    if not tally.longest_from:
        return tally.longest
    return [
        life
        for place, life in enumerate(tally.longest)
        if tally.lifespans and sum(soups for lifespan, soups in tally.lifespans.items() if lifespan > life[0]) <= place
    ]
