"""MAP rules: the whole truth table, in base64."""

import base64

from lifelab.rules.tables import CENTRE, HEXAGONAL, MOORE, NEIGHBOURHOODS, VON_NEUMANN, neighbours_of, table_where

_NEIGHBOURS_BY_LENGTH = {86: MOORE, 22: HEXAGONAL, 6: VON_NEUMANN}
MAP_DIGITS = "|".join(f"[A-Za-z0-9+/]{{{length}}}" for length in _NEIGHBOURS_BY_LENGTH)


def read_map(digits: str, states: int) -> int:
    places = _places(_NEIGHBOURS_BY_LENGTH[len(digits)], states)
    bits = int.from_bytes(base64.b64decode(digits + "=="))
    return table_where(lambda cells: (bits >> _bit_for(cells, places)) & 1)


def write_map(table: int, states: int) -> str:
    places = _places(neighbours_of(table), states)
    bits = sum({((table >> cells) & 1) << _bit_for(cells, places) for cells in NEIGHBOURHOODS})
    return base64.b64encode(bits.to_bytes(2 ** len(places) // 8)).decode().rstrip("=")


def _places(neighbours: int, states: int) -> list[int]:
    """The cells that make up the number of a bit, highest first."""
    if neighbours == HEXAGONAL and states == 2:
        return [7, 8, 3, 4, 5, 0, 1]  # Golly takes these rows from the bottom up, but not in a Generations rule
    return [place for place in range(9) if place == CENTRE or (neighbours >> place) & 1]


def _bit_for(cells: int, places: list[int]) -> int:
    """The bit of a neighbourhood, counted from the end of the text. The last bit is that of all cells alive."""
    return sum(((~cells >> place) & 1) << bit for bit, place in enumerate(reversed(places)))
