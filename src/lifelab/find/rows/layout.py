"""A ship as one sequence of rows, as in Eppstein's "Searching for Spaceships".

The ship moves up by `shift` cells in `period` generations. The rows of all its phases are sorted by how far they lie
behind its front, which moves steadily. So row `i + period` lies just below row `i`, in the same phase, and

    row i - period  ┐
    row i           ├─ evolve into row i + ahead(i)
    row i + period  ┘

`ahead(i)` is the shift, give or take a little where the period and the shift have a common factor. No constraint spans
more than two periods of rows, so those rows are the whole state of a partial ship. A ship is a path from the empty
state back to it. There are finitely many states, so a search that runs out of them has ruled out every length.

A row is an integer with a bit for each searched column. In a symmetric ship, bit 0 is next to the axis or on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import gcd

import numpy as np
from numpy.typing import NDArray

from lifelab.base.language import Message
from lifelab.find.speeds import prime_factors
from lifelab.jit.decorators import inline
from lifelab.jit.structs import Bytes, Indexes, Struct
from lifelab.rules.rule import Rule

# A padded row has this many more columns before column 0, which hold what the mirror shows there.
PADDING = 3

# A partial ship has flags for what its last rows cannot tell. Each prime that divides both the period and the shift
# has one more, which says that the ship does not come back in that fraction of the period.
STARTED = 1
LOPSIDED = 2  # It differs from its mirror image, or that does not matter.
FIRST_PRIME = 4


class Mirror(StrEnum):
    NONE = "asymmetric"
    ODD = "odd"
    EVEN = "even"
    GUTTER = "gutter"  # The middle column stays empty.

    def columns_in(self, width: int) -> int:
        """How many columns are searched, for the widest ships that fit."""
        return {Mirror.NONE: width, Mirror.ODD: (width + 1) // 2, Mirror.EVEN: width // 2}.get(self, (width - 1) // 2)


MIRROR_NAMES = {
    Mirror.NONE: Message("asymmetric"),
    Mirror.ODD: Message("odd"),
    Mirror.EVEN: Message("even"),
    Mirror.GUTTER: Message("gutter"),
}


@dataclass(frozen=True, slots=True)
class ShipCase:
    """What one row search looks for. The rule must be isotropic."""

    rule: Rule
    period: int
    shift: int
    columns: int
    mirror: Mirror

    @property
    def width(self) -> int:
        return len(self._searched_columns())

    def ahead(self) -> list[int]:
        """For each row of a period, how much later its next generation comes."""
        common = gcd(self.period, self.shift)
        # Generations that are `period // common` apart have rows equally far behind the front, and keep their order.
        places = [time * self.shift + time * common // self.period for time in range(self.period)]
        following = [*places[1:], self.period * self.shift]
        distances = {place % self.period: later - place for place, later in zip(places, following, strict=True)}
        return [distances[row] for row in range(self.period)]

    def cells(self, rows: Sequence[int]) -> NDArray[np.bool_]:
        """The rows at their full width."""
        bits = np.array(rows, np.int64).reshape(-1, 1) >> np.array(self._searched_columns())
        return (bits & 1).astype(np.bool_)

    def first_phase(self, rows: Sequence[int]) -> NDArray[np.bool_]:
        return self.cells(rows[:: self.period])

    def _searched_columns(self) -> list[int]:
        """The bit of a row that each of the ship's columns shows. The gutter shows one that is never set."""
        right = list(range(self.columns))
        left = {
            Mirror.NONE: [],
            Mirror.ODD: right[:0:-1],
            Mirror.EVEN: right[::-1],
            Mirror.GUTTER: [*right[::-1], self.columns],
        }
        return left[self.mirror] + right

    def __str__(self) -> str:
        speed = f"{self.shift if self.shift > 1 else ''}c/{self.period}"
        return Message(
            "{speed}, {mirror} width {width}", speed=speed, mirror=MIRROR_NAMES[self.mirror], width=self.width
        )


class Layout(Struct):
    """A case as the kernels see it."""

    period: int
    columns: int
    first_column: int  # It is -1 if the column before the searched ones must stay empty, and 0 if it is a mirror image.
    transitions: Bytes
    padding: Indexes  # The lowest four bits of a row give its padding.
    ahead: Indexes
    behind: Indexes  # This leads back from a row to the one that evolves into it.
    primes: int
    echoes: Indexes  # For each row and prime, a ship that came back early would have the same row this far back.
    all_flags: int
    first_flags: int


def layout_of(case: ShipCase) -> Layout:
    layout = Layout()
    layout.period = case.period
    layout.columns = case.columns
    layout.first_column = -1 if case.mirror in (Mirror.NONE, Mirror.GUTTER) else 0
    layout.transitions = np.array(case.rule.table.transitions())
    layout.padding = np.array([_padding_of(row, case.mirror) for row in range(16)])
    layout.ahead = np.array(case.ahead())
    layout.behind = layout.ahead[np.argsort((np.arange(case.period) + layout.ahead) % case.period)]
    common = gcd(case.period, case.shift)
    distances = [common // prime for prime in prime_factors(common)]
    layout.primes = len(distances)
    layout.echoes = np.array([[far * (row % common >= far) for far in distances] for row in range(case.period)])
    layout.all_flags = (FIRST_PRIME << layout.primes) - 1
    layout.first_flags = 0 if case.mirror is Mirror.NONE else LOPSIDED
    return layout


def _padding_of(row: int, mirror: Mirror) -> int:
    seen_outwards = {Mirror.NONE: 0, Mirror.ODD: row >> 1, Mirror.EVEN: row, Mirror.GUTTER: row << 1}[mirror]
    return sum(((seen_outwards >> step) & 1) << (PADDING - 1 - step) for step in range(PADDING))


@inline
def padded(layout: Layout, row: int) -> int:
    return (row << PADDING) | layout.padding[row & 15]


@inline
def window(padded_row: int, column: int) -> int:
    """The cell in a column, with its two neighbours."""
    return (padded_row >> (column + PADDING - 1)) & 7


@inline
def evolved(layout: Layout, above: int, middle: int, below: int, start: int, stop: int) -> int:
    """What three padded rows make in a range of columns, or -1 if a cell is born there outside the searched ones."""
    row = 0
    for column in range(max(start, layout.first_column), min(stop, layout.columns + 1)):
        cell = layout.transitions[window(above, column) | (window(middle, column) << 3) | (window(below, column) << 6)]
        if 0 <= column < layout.columns:
            row |= cell << column
        elif cell:
            return -1
    return row


class Path(Struct):
    """A partial ship, from two periods before the rows that are being chosen. Each thread has one."""

    layout: Layout
    rows: Indexes
    phases: Indexes  # This is each place modulo the period.
    choices: Indexes  # The rows that are still to be tried at each place lie here, one list after another.


@inline
def child_of(path: Path, at: int) -> int:
    """The place of a row's next generation."""
    return at + path.layout.ahead[path.phases[at]]


@inline
def parent_of(path: Path, at: int) -> int:
    return at - path.layout.behind[path.phases[at]]
