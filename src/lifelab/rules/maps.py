"""MAP rules: the whole truth table, in base64."""

import base64

from lifelab.rules.tables import HEXAGONAL, MOORE, VON_NEUMANN, table_where

# The cells that make up the number of a bit, highest first, and the characters that so many bits take.
_PLACES = {MOORE: tuple(range(9)), HEXAGONAL: (7, 8, 3, 4, 5, 0, 1), VON_NEUMANN: (1, 3, 4, 5, 7)}
_NEIGHBOURS_BY_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}
MAP_DIGITS = "|".join(f"[A-Za-z0-9+/]{{{length}}}" for length in _NEIGHBOURS_BY_LENGTH)


def read_map(digits: str) -> int:
    neighbours, bits = _NEIGHBOURS_BY_LENGTH[len(digits)], int.from_bytes(base64.b64decode(digits + "=="))
    return table_where(lambda cells: bits >> _bit_for(cells, neighbours) & 1)


def write_map(table: int, neighbours: int) -> str:
    bits = sum({(table >> cells & 1) << _bit_for(cells, neighbours) for cells in range(512)})
    return base64.b64encode(bits.to_bytes(2 ** len(_PLACES[neighbours]) // 8)).decode().rstrip("=")


def _bit_for(cells: int, neighbours: int) -> int:
    """Counted from the end of the text, where all the cells are alive."""
    return sum((~cells >> place & 1) << bit for bit, place in enumerate(reversed(_PLACES[neighbours])))
