"""Wolfram's elementary rules, drawn as Golly draws them: each row is the next generation of the row above it.

So a live cell stays alive, and an empty one is born by the three cells above it.
"""

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.rules.tables import CENTRE, table_where


def wolfram_table(number: int) -> int:
    if number > 254 or number % 2:
        cause = Message("an odd one would fill the whole plane") if number < 256 else Message("there are 256 in all")
        raise InputError("a Wolfram rule has an even number from 0 to 254, since {cause}", cause=cause)
    return table_where(lambda cells: ((cells >> CENTRE) | (number >> _as_wolfram_reads(cells))) & 1)


def wolfram_number(table: int) -> int | None:
    """The number of the rule that has this table, if one has."""
    number = sum(((table >> above) & 1) << _as_wolfram_reads(above) for above in range(8))
    return number if number % 2 == 0 and wolfram_table(number) == table else None


def _as_wolfram_reads(cells: int) -> int:
    """The three cells above, with the west one as the highest bit."""
    return 4 * (cells & 1) + (cells & 2) + ((cells >> 2) & 1)
