"""The turns and mirrors that leave a rule's table the same. Each is a matrix that acts on (x, y)."""

from functools import lru_cache

from lifelab.rules.tables import CENTRE, MOORE, NEIGHBOURHOODS

Map = tuple[int, int, int, int]

# In the order of the orientations of `analysis.symmetry`.
SQUARE_MAPS: tuple[Map, ...] = (
    *((x, 0, 0, y) for y in (1, -1) for x in (1, -1)),
    *((0, x, y, 0) for y in (1, -1) for x in (1, -1)),
)
# A hexagonal lattice is stored sheared. Only four of its twelve symmetries are also the square's.
_THIRD_TURNS = (1, 0, 0, 1), (0, -1, 1, -1), (-1, 1, -1, 0)
HEXAGON_MAPS: tuple[Map, ...] = tuple(
    (sign * a, sign * b, sign * c, sign * d)
    for turn in _THIRD_TURNS
    for a, b, c, d in (turn, turn[2:] + turn[:2])
    for sign in (1, -1)
)


def mapped(matrix: Map, vector: tuple[int, int]) -> tuple[int, int]:
    return matrix[0] * vector[0] + matrix[1] * vector[1], matrix[2] * vector[0] + matrix[3] * vector[1]


def turned(cells: int, matrix: Map) -> int:
    """The image of a neighbourhood, which must lie within the nine cells."""
    places = (mapped(matrix, (place % 3 - 1, place // 3 - 1)) for place in range(9) if cells >> place & 1)
    return sum(1 << CENTRE + 3 * y + x for x, y in places)


@lru_cache(64)
def maps_that_keep(table: int, maps: tuple[Map, ...], neighbours: int = MOORE) -> tuple[Map, ...]:
    cases = [cells for cells in NEIGHBOURHOODS if not cells & MOORE & ~neighbours]
    return tuple(
        each for each in maps if all(table >> cells & 1 == table >> turned(cells, each) & 1 for cells in cases)
    )
