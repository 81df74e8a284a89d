"""Rule strings, read in every usual spelling and written in the one that Golly reads."""

import re
from functools import lru_cache

from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.language import Message
from lifelab.geometry.symmetry import HEXAGON, SQUARE
from lifelab.rules.hensel import read_hensel, write_hensel
from lifelab.rules.maps import MAP_DIGITS, read_map, write_map
from lifelab.rules.tables import (
    CENTRE,
    HEXAGONAL,
    MOORE,
    NEIGHBOURHOODS,
    VON_NEUMANN,
    Table,
    counts_of,
    table_of_counts,
    table_where,
)
from lifelab.rules.wolfram import wolfram_number, wolfram_table

_SUFFIXES = {"": MOORE, "h": HEXAGONAL, "v": VON_NEUMANN}
_SIDE = r"(?:\d(?:-?[aceijkmnopqrtwyz]+)?)*+"
_BIRTH = f"(?P<birth>{_SIDE})"
_SURVIVAL = f"(?P<survival>{_SIDE})"
_STATES = r"(?P<states>\d{1,9})"
_SIDES = (
    rf"b{_BIRTH}(?:[/_]?s|/|(?=[hv]?$)){_SURVIVAL}",
    rf"s{_SURVIVAL}(?:[/_]?b|/){_BIRTH}",
    rf"{_SURVIVAL}/b?{_BIRTH}",
)
_LAST_STATES = rf"(?:[/_][cg]?|g){_STATES}"
_SUFFIX = "(?P<suffix>[hv]?)"
_FRAMES = (
    ("", _SUFFIX),
    ("", _LAST_STATES + _SUFFIX),
    ("", _SUFFIX + _LAST_STATES),
    (rf"g{_STATES}[/_]?", _SUFFIX),
)
_MAP = rf"(?i:map)(?P<digits>{MAP_DIGITS})(?:==)?(?:/[CGcg]?{_STATES})?"
_STATES_OR_SHAPE = r"([Bb]\d*/?[Ss]\d+)C(\d+)"
_LONGEST_SPELLING = 400


@lru_cache(1)  # `TwoState` and `Generations` both read the same spelling.
def read_table(spelling: str) -> tuple[Table, int] | None:
    """A rule's table and its number of states, or None if the text is not spelled as a table is."""
    text = _without_spaces(spelling)
    if len(text) > _LONGEST_SPELLING:
        return None
    if match := re.fullmatch(_MAP, text, re.ASCII):
        states = int(match["states"] or 2)
        return Table(read_map(match["digits"], states)), states
    if match := re.fullmatch(_STATES_OR_SHAPE, text, re.ASCII):
        raise InputError(
            "rule {spelling} is ambiguous: write {states} for a number of states, or {letter} for a Hensel letter",
            spelling=quoted(spelling),
            states=match.expand(r"\1/C\2"),
            letter=match.expand(r"\1c\2"),
        )
    text = text.lower()
    if match := re.fullmatch(r"w(\d{1,9})", text, re.ASCII):
        with blaming(Message("rule {spelling}", spelling=quoted(spelling))):
            return Table(wolfram_table(int(match[1]))), 2
    for before, after in _FRAMES:
        for sides in _SIDES:
            if match := re.fullmatch(before + sides + after, text, re.ASCII):
                with blaming(Message("rule {spelling}", spelling=quoted(spelling))):
                    table = _table_of(match["birth"], match["survival"], _SUFFIXES[match["suffix"]])
                return Table(table), int(match.groupdict().get("states", 2))
    return None


def _without_spaces(spelling: str) -> str:
    return re.sub(r"[\s'’]", "", spelling)  # noqa: RUF001


def _table_of(birth: str, survival: str, neighbours: int) -> int:
    counts = [set(map(int, re.findall(r"\d", side))) for side in (birth, survival)]
    if max(counts[0] | counts[1], default=0) > neighbours.bit_count():
        raise InputError("a cell has from 0 to {bit_count} neighbours", bit_count=neighbours.bit_count())
    if not re.search("[a-z]", birth + survival):
        return table_of_counts(counts[0], counts[1], neighbours)
    if neighbours == VON_NEUMANN:
        raise InputError("letters do not combine with V")
    sides = read_hensel(birth, neighbours), read_hensel(survival, neighbours)
    return table_where(lambda cells: (cells & neighbours) in sides[(cells >> CENTRE) & 1])


def refusal(spelling: str, or_else: str) -> str:
    """What to say of a spelling that no family reads."""
    text = _without_spaces(spelling)[:_LONGEST_SPELLING]
    if ":" in text:
        return Message(
            "rule {spelling} has a grid suffix. Give the board's size and edges separately", spelling=quoted(spelling)
        )
    if text.startswith("MAP") or (text.lower().startswith("map") and not or_else):
        return Message("rule {spelling}: expected 86, 22 or 6 base64 characters after MAP", spelling=quoted(spelling))
    if re.fullmatch(r"(?i).*/.*(history|super|investigator)", text):
        return Message(
            "rule {spelling}: marks go with a rule of two states in 3x3 cells, as in B36/S23History",
            spelling=quoted(spelling),
        )
    return Message(
        "unknown rule {spelling}: expected birth and survival counts, such as B3/S23{or_else}",
        spelling=quoted(spelling),
        or_else=or_else,
    )


@lru_cache(64)
def write_table(table: Table, states: int, *, for_golly: bool = False) -> str:
    """Golly does not read the letters of hexagonal rules, so it gets their MAP."""
    if not (parts := _parts_of(table, for_golly)):
        if states == 2 and (number := wolfram_number(table.bits)) is not None:
            return f"W{number}"
        return "MAP" + write_map(table.bits, states) + (f"/{states}" if states > 2 else "")
    birth, survival, suffix = parts
    return f"{survival}/{birth}/{states}{suffix}" if states > 2 else f"B{birth}/S{survival}{suffix}"


def _parts_of(table: Table, for_golly: bool) -> tuple[str, str, str] | None:
    """The birth, survival and suffix, or None if only a MAP can spell the rule."""
    for suffix, neighbours in _SUFFIXES.items():
        counts = counts_of(table.bits, neighbours)
        if table.bits == table_of_counts(*counts, neighbours):
            birth, survival = ("".join(map(str, sorted(side))) for side in counts)
            return birth, survival, suffix.upper()
    is_hexagonal = table.symmetries == HEXAGON and not for_golly
    if not (is_hexagonal or table.symmetries == SQUARE):
        return None
    neighbours = HEXAGONAL if is_hexagonal else MOORE
    born = {cells for cells in NEIGHBOURHOODS if (table.bits >> cells) & 1}
    surviving = {cells ^ (1 << CENTRE) for cells in born}
    return write_hensel(born, neighbours), write_hensel(surviving, neighbours), "H" * is_hexagonal
