"""A rule as engines see it: a table over the 512 neighbourhoods of `tables`, in which empty space stays empty.

As in Golly, the cells that are stored are those that differ from the background. So a B0 rule whose
background stays alive is just another table, and one that strobes has two, which take turns.
"""

from functools import lru_cache

from lifelab.rules.rule import Rule, table_of
from lifelab.rules.symmetries import HEXAGON_MAPS, SQUARE_MAPS, Map, maps_that_keep
from lifelab.rules.tables import CENTRE as CENTRE
from lifelab.rules.tables import CROWDED, HEXAGONAL, MOORE, NEIGHBOURHOODS, neighbours_of, table_where

SECOND_TABLE = 512


@lru_cache(64)
def transitions(rule: Rule, odd: bool = False) -> tuple[bool, ...]:
    """For each neighbourhood in an even generation, or an odd one, whether its centre is set in the next."""
    table = table_of(rule)
    background = CROWDED if rule.has_b0 and (odd or not rule.strobes) else 0
    return tuple(table >> (cells ^ background) & 1 != table >> background & 1 for cells in NEIGHBOURHOODS)


def stored_table(rule: Rule, odd: bool = False) -> int:
    return table_where(transitions(rule, odd).__getitem__)


def two_generations(rule: Rule, odd: bool = False) -> tuple[bool, ...]:
    """The table of one generation and, from `SECOND_TABLE` on, that of the next."""
    return transitions(rule, odd) + transitions(rule, not odd)


@lru_cache(64)
def neighbours_in(rule: Rule) -> int:
    """`MOORE`, `HEXAGONAL` or `VON_NEUMANN`: the cells that touch a cell."""
    return MOORE if rule.is_totalistic else neighbours_of(table_of(rule))


def maps_of(rule: Rule) -> tuple[Map, ...]:
    """All the symmetries that the rule has on the plane. On a board only `rule.symmetries` are left."""
    if neighbours_in(rule) == HEXAGONAL:
        return maps_that_keep(table_of(rule), HEXAGON_MAPS, HEXAGONAL)
    return tuple(SQUARE_MAPS[orientation] for orientation in rule.symmetries)


@lru_cache(64)
def least_birth(rule: Rule) -> int:
    """The fewest cells among all eight neighbours that can give birth, or 8."""
    tables = transitions(rule), transitions(rule, True)
    births = (cells for table in tables for cells in NEIGHBOURHOODS if table[cells] and not cells >> CENTRE & 1)
    return min(map(int.bit_count, births), default=8)
