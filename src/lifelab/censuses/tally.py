"""The counts of some soups. They are integers, so tallies add up to the same in any order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nlargest

import numpy as np

from lifelab.analysis.species import Species
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.starts.given import Cells
from lifelab.jit.structs import Integers
from lifelab.settle.stable_window import NEVER

SAMPLES = 10
LONGEST = 10
_LISTED = 1000  # of the unresolved starts, and of the faulty ones

Life = tuple[int, int]  # a lifespan, and minus its soup's number, so that the earlier of two equals is the greater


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
    longest: list[Life] = field(default_factory=list)  # the longest first
    longest_from: int = 0  # Before this soup, an old store knew only its one longest life.
    final_populations: Counter[int] = field(default_factory=Counter)  # in a sweep
    unresolved_count: int = 0
    unresolved: list[int] = field(default_factory=list)
    records: dict[int, SoupRecord] = field(default_factory=dict)  # by soup, until they are handed to the user
    # For the user's own starts:
    kept: dict[int, Cells] = field(default_factory=dict)  # by number, those that the figures above refer to
    digest: int = 0  # of all the starts
    fault_count: int = 0
    faults: dict[int, str] = field(default_factory=dict)  # by number

    @property
    def sound_soups(self) -> int:
        """A faulty start has a number, but is not run."""
        return self.soups - self.fault_count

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
        soups = soups[lifespans != NEVER]
        lifespans = lifespans[lifespans != NEVER]
        self.lifespans.update(_histogram(lifespans))
        best = np.argsort(-lifespans, kind="stable")[:LONGEST]
        self.add_longest(list(zip(lifespans[best].tolist(), (-soups[best]).tolist(), strict=True)))

    def add_longest(self, lives: list[Life]) -> None:
        self.longest = nlargest(LONGEST, {*self.longest, *lives})

    def add_endings(self, lifespans: Integers, populations: Integers, boards: Integers) -> None:
        """For a sweep, where a board is unresolved just if it has no lifespan."""
        self.add_lifespans(lifespans, boards)
        self.final_populations.update(_histogram(populations[lifespans != NEVER]))
        self.add_unresolved(boards[lifespans == NEVER].tolist())

    def add_unresolved(self, soups: list[int], count: int | None = None) -> None:
        """`count` is for when only the first are listed."""
        self.unresolved_count += len(soups) if count is None else count
        self.unresolved = sorted(self.unresolved + soups)[:_LISTED]

    def add(self, other: "Tally") -> None:
        self.soups += other.soups
        for entry in other.objects.values():
            self.add_objects(entry.species, entry.count, entry.samples)
        self.lifespans.update(other.lifespans)
        self.final_populations.update(other.final_populations)
        self.add_longest(other.longest)
        self.add_unresolved(other.unresolved, other.unresolved_count)
        self.records |= other.records
        self.digest = (self.digest + other.digest) % 2**64
        self.fault_count += other.fault_count
        if other.faults:
            self.faults = dict(sorted((self.faults | other.faults).items())[:_LISTED])
        if other.kept:
            self.kept |= {number: other.kept[number] for number in self.named(other.objects) & other.kept.keys()}

    def named(self, codes: Iterable[str]) -> set[int]:
        """The soups that are samples of these objects, or are listed as long-lived or unresolved."""
        samples = (number for code in codes for number in self.objects[code].samples)
        return {*samples, *(-number for _, number in self.longest), *self.unresolved}


def _histogram(values: Integers) -> dict[int, int]:
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))
