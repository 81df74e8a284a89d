"""Truth tables: integers with a bit for each of the 512 neighbourhoods. A neighbourhood has a bit for each cell:

0 1 2
3 4 5
6 7 8
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lifelab.geometry.symmetry import HEXAGON, SQUARE, Transform

CENTRE = 4
NEIGHBOURHOODS = range(512)
SECOND_TABLE = 512  # where the next generation's table starts, when two are laid end to end
CROWDED = 511  # all nine cells are alive
ALWAYS = (1 << 512) - 1

# The neighbours that count. A hexagonal rule leaves out the north-east and the south-west.
MOORE = 0b111_101_111
HEXAGONAL = 0b110_101_011
VON_NEUMANN = 0b010_101_010


def table_where(is_alive: Callable[[int], object]) -> int:
    return sum(1 << cells for cells in NEIGHBOURHOODS if is_alive(cells))


def table_of_counts(birth: Collection[int], survival: Collection[int], neighbours: int = MOORE) -> int:
    return table_where(lambda cells: (cells & neighbours).bit_count() in (survival if (cells >> CENTRE) & 1 else birth))


def neighbours_of(table: int) -> int:
    """The smallest of the three sets of neighbours that holds every cell that matters."""
    return next(neighbours for neighbours in (VON_NEUMANN, HEXAGONAL, MOORE) if _sees_only(table, neighbours))


def _sees_only(table: int, neighbours: int) -> bool:
    seen = neighbours | (1 << CENTRE)
    return all(((table >> cells) & 1) == ((table >> (cells & seen)) & 1) for cells in NEIGHBOURHOODS)


def counts_of(table: int, neighbours: int) -> tuple[frozenset[int], frozenset[int]]:
    """The numbers of neighbours with which some dead cell is born, and some live cell survives."""
    counts: tuple[set[int], set[int]] = set(), set()
    for cells in NEIGHBOURHOODS:
        if (table >> cells) & 1:
            counts[(cells >> CENTRE) & 1].add((cells & neighbours).bit_count())
    return frozenset(counts[0]), frozenset(counts[1])


def offsets_of(cells: int) -> list[tuple[int, int]]:
    """The (dx, dy) of each cell of a neighbourhood."""
    return [(place % 3 - 1, place // 3 - 1) for place in range(9) if (cells >> place) & 1]


def transformed(cells: int, transform: Transform) -> int:
    """The image of a neighbourhood, which must lie within the nine cells."""
    images = (transform(dx, dy) for dx, dy in offsets_of(cells))
    return sum(1 << (CENTRE + 3 * y + x) for x, y in images)


@dataclass(frozen=True)
class Table:
    """Which of the 512 neighbourhoods make a cell alive. `bits` is the rule as it is written.

    As in Golly, engines store the cells that differ from the background, so empty space stays empty for them.
    A B0 rule whose background stays alive is then just another table, and one that strobes has two, which take turns.
    """

    bits: int

    @property
    def has_b0(self) -> bool:
        return (self.bits & 1) == 1

    @property
    def strobes(self) -> bool:
        return self.has_b0 and not self.bits >> CROWDED

    @cached_property
    def is_totalistic(self) -> bool:
        return self.bits == table_of_counts(*counts_of(self.bits, MOORE))

    @cached_property
    def neighbours(self) -> int:
        """`MOORE`, `HEXAGONAL` or `VON_NEUMANN`: the cells that touch a cell."""
        return MOORE if self.is_totalistic else neighbours_of(self.bits)

    @cached_property
    def offsets(self) -> frozenset[tuple[int, int]]:
        return frozenset(offsets_of(self.neighbours))

    @cached_property
    def counts(self) -> tuple[frozenset[int], frozenset[int]]:
        return counts_of(self.bits, self.neighbours)

    @cached_property
    def symmetries(self) -> tuple[Transform, ...]:
        """The rule's symmetries on the plane. A hexagonal rule may have some that a square lacks."""
        if self.is_totalistic:
            return SQUARE
        candidates, seen = (HEXAGON, HEXAGONAL) if self.neighbours == HEXAGONAL else (SQUARE, MOORE)
        cases = [cells for cells in NEIGHBOURHOODS if not cells & MOORE & ~seen]

        def keeps_table(transform: Transform) -> bool:
            return all(self._is_alive(cells) == self._is_alive(transformed(cells, transform)) for cells in cases)

        return tuple(filter(keeps_table, candidates))

    @cached_property
    def least_birth(self) -> int:
        """The fewest stored cells among all eight neighbours that can give birth, or 8."""
        dead = [cells for cells in NEIGHBOURHOODS if not (cells >> CENTRE) & 1]
        return min((cells.bit_count() for table in self._transitions for cells in dead if table[cells]), default=8)

    def transitions(self, odd: bool = False) -> tuple[bool, ...]:
        """For each stored neighbourhood in an even generation, or an odd one, whether its centre is set in the next."""
        return self._transitions[odd]

    def stored_bits(self, odd: bool = False) -> int:
        """`transitions` as one integer."""
        return table_where(self.transitions(odd).__getitem__)

    def two_generations(self, odd: bool = False) -> tuple[bool, ...]:
        """The transitions of one generation and, from `SECOND_TABLE` on, those of the next."""
        return self.transitions(odd) + self.transitions(not odd)

    def step(self, cells: NDArray[np.bool_], odd: bool) -> NDArray[np.bool_]:
        """The next generation of an array, without its border."""
        height, width = cells.shape[0] - 2, cells.shape[1] - 2
        neighbourhoods = np.zeros((height, width), np.uint16)
        for place in range(9):
            y, x = divmod(place, 3)
            neighbourhoods |= cells[y : y + height, x : x + width].astype(np.uint16) << place
        return np.array(self.transitions(odd))[neighbourhoods]

    @cached_property
    def _transitions(self) -> tuple[tuple[bool, ...], tuple[bool, ...]]:
        even = CROWDED if self.has_b0 and not self.strobes else 0
        odd = CROWDED if self.has_b0 else 0
        return self._relative_to(even), self._relative_to(odd)

    def _relative_to(self, background: int) -> tuple[bool, ...]:
        next_background = self._is_alive(background)
        return tuple(self._is_alive(cells ^ background) != next_background for cells in NEIGHBOURHOODS)

    def _is_alive(self, cells: int) -> bool:
        return ((self.bits >> cells) & 1) == 1
