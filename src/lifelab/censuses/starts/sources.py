"""A source of starts says what start number `i` is, and how to get it back later."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from lifelab.cells.configuration import Configuration
from lifelab.cells.strips import Strips
from lifelab.censuses.starts.given import Cells, Given, strips_of
from lifelab.censuses.starts.stack import PITCH, Stack
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.seed_digests import NumberedSeeds
from lifelab.patterns.soup_shapes import SoupShape
from lifelab.patterns.soup_specs import SoupSpec
from lifelab.patterns.soups import cells_of_soups, fits_a_window, soup_rows
from lifelab.rules.rule import Rule

Batch = range | Given
Kept = Mapping[int, Cells]  # by number, those of the user's starts that a tally refers to
Faults = dict[int, str]  # by number


class Sample(NamedTuple):
    """A start, as a result names it."""

    seed: str
    soup: str  # the word with which `load` opens it
    rle: str | None = None  # if no seed can make it again


class Source(Protocol):
    def sample(self, number: int, kept: Kept) -> Sample: ...


class PlaneSource(Source, Protocol):
    def stack(self, batch: Sequence[int]) -> tuple[Stack, Faults]:
        """The batch's starts, but for the faulty ones."""


@dataclass(frozen=True, slots=True)
class RandomSoups:
    seed: str
    shape: SoupShape
    rule: Rule

    def sample(self, number: int, kept: Kept) -> Sample:
        seed = f"{self.seed}{number}"
        return Sample(seed, str(SoupSpec.of_soup(seed, self.rule, self.shape)))

    def stack(self, batch: Sequence[int]) -> tuple[Stack, Faults]:
        seeds = NumberedSeeds(self.seed, batch)
        if fits_a_window(self.shape, self.rule):
            return Stack(batch, soup_rows(seeds, self.shape.symmetry, self.rule), {}), {}
        xs, ys, indexes = cells_of_soups(seeds, self.shape, self.rule)
        return Stack.of(batch, Strips.from_points(xs, ys - ys.min(initial=0) + (indexes << PITCH))), {}


@dataclass(frozen=True, slots=True)
class RandomBoards:
    seed: str
    size: Size
    density: float
    edges: Edges
    rule: Rule

    def sample(self, number: int, kept: Kept) -> Sample:
        seed = f"{self.seed}{number}"
        return Sample(seed, str(SoupSpec(seed, self.rule, size=self.size, edges=self.edges, density=self.density)))


@dataclass(frozen=True, slots=True)
class GivenStarts:
    """A start's seed is its place in the stream, counted from 1."""

    rule: Rule

    def sample(self, number: int, kept: Kept) -> Sample:
        rle = self.rle_of(kept[number])
        return Sample(str(number + 1), str(SoupSpec.of_runs(_runs_in(rle), self.rule)), rle)

    def stack(self, batch: Sequence[int]) -> tuple[Stack, Faults]:
        assert isinstance(batch, Given), "these starts travel with their batch"
        return batch.stack(self.rule)

    def runs_of(self, cells: Cells) -> str:
        """On one line, and the same however the start was written."""
        return _runs_in(self.rle_of(cells))

    def rle_of(self, cells: Cells) -> str:
        return Pattern(Configuration(strips_of(cells, self.rule).at_origin(), self.rule)).to_rle()


def _runs_in(rle: str) -> str:
    return "".join(rle.partition("\n")[2].split()).removesuffix("!")
