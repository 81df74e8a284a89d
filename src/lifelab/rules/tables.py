"""Truth tables: integers with a bit for each of the 512 neighbourhoods. A neighbourhood has a bit for each cell:

0 1 2
3 4 5
6 7 8
"""

from collections.abc import Callable, Collection

CENTRE = 4
NEIGHBOURHOODS = range(512)
CROWDED = 511  # all nine cells are alive
ALWAYS = (1 << 512) - 1

# The neighbours that count. A hexagonal rule leaves out the north-east and the south-west.
MOORE, HEXAGONAL, VON_NEUMANN = 0b111_101_111, 0b110_101_011, 0b010_101_010


def table_where(is_alive: Callable[[int], object]) -> int:
    return sum(1 << cells for cells in NEIGHBOURHOODS if is_alive(cells))


def table_of_counts(birth: Collection[int], survival: Collection[int], neighbours: int = MOORE) -> int:
    return table_where(lambda cells: (cells & neighbours).bit_count() in (survival if cells >> CENTRE & 1 else birth))


def neighbours_of(table: int) -> int:
    """The smallest of the three sets of neighbours that holds every cell that matters."""
    return next(neighbours for neighbours in (VON_NEUMANN, HEXAGONAL, MOORE) if _sees_only(table, neighbours))


def _sees_only(table: int, neighbours: int) -> bool:
    seen = neighbours | 1 << CENTRE
    return all(table >> cells & 1 == table >> (cells & seen) & 1 for cells in NEIGHBOURHOODS)


def counts_of(table: int, neighbours: int) -> tuple[frozenset[int], frozenset[int]]:
    """The numbers of neighbours with which some dead cell is born, and some live cell survives."""
    counts: tuple[set[int], set[int]] = set(), set()
    for cells in NEIGHBOURHOODS:
        if table >> cells & 1:
            counts[cells >> CENTRE & 1].add((cells & neighbours).bit_count())
    return frozenset(counts[0]), frozenset(counts[1])
