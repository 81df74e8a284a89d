"""A rule as a table over the 512 neighbourhoods. A neighbourhood has a bit for each cell:

0 1 2
3 4 5
6 7 8
"""

from functools import cache

from lifelab.rules.rule import Rule

CENTRE = 4


@cache
def transitions(rule: Rule) -> tuple[bool, ...]:
    """For each neighbourhood, whether its centre is alive in the next generation."""
    return tuple(
        cells.bit_count() - 1 in rule.survival if cells >> CENTRE & 1 else cells.bit_count() in rule.birth
        for cells in range(512)
    )
