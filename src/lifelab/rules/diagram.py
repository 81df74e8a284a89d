"""A rule as a decision diagram: data that one kernel can run, whatever the rule.

It takes about a millisecond to make, where a circuit takes seconds to find and compile. Each node chooses between
two earlier signals by one input. The inputs include counts of neighbours, so a rule near to Life needs few nodes.
"""

from contextvars import ContextVar
from functools import lru_cache
from math import log2

import numpy as np

from lifelab.base.language import Message
from lifelab.jit.structs import Indexes, Struct, Words
from lifelab.jit.vectors import LANES
from lifelab.rules.rule import Rule
from lifelab.rules.tables import ALWAYS, MOORE, VON_NEUMANN, table_where

# While this is set, the engines of the plane that a thread makes run their rule as a diagram.
RULES_ARE_DATA = ContextVar("RULES_ARE_DATA", default=False)

# The signals: never, always, the nine cells, the bits of the count of neighbours, and those of the four nearest.
FIRST_CELL = 2
FIRST_COUNT_BIT = FIRST_CELL + 9
FIRST_EDGE_BIT = FIRST_COUNT_BIT + 4
INPUTS = FIRST_EDGE_BIT + 2
SIGNAL_WORDS = 4 * LANES  # A signal holds a window.

Node = tuple[int, int, int]  # the input that chooses, and the signals for when it is 0 and 1


class Diagram(Struct):
    nodes: Indexes  # Each signal is given by its place in `signals`.
    count: int
    output: int
    signals: Words

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        rule.require_steady(Message("a rule that is not compiled"))
        nodes, output = nodes_of(rule.table.stored_bits())
        self.nodes = np.array(nodes) * SIGNAL_WORDS
        self.count = len(nodes)
        self.output = output * SIGNAL_WORDS
        self.reserve(signals=(INPUTS + len(nodes)) * SIGNAL_WORDS)
        self.signals[SIGNAL_WORDS : 2 * SIGNAL_WORDS] = 0xFFFFFFFF


@lru_cache(1)
def input_tables() -> tuple[int, ...]:
    def count_bit(among: int, bit: int) -> int:
        return table_where(lambda cells: ((cells & among).bit_count() >> bit) & 1)

    cells = [count_bit(1 << place, 0) for place in range(9)]
    counts = [count_bit(MOORE, bit) for bit in range(4)]
    return 0, ALWAYS, *cells, *counts, count_bit(VON_NEUMANN, 0), count_bit(VON_NEUMANN, 1)


@lru_cache(64)
def nodes_of(wanted: int) -> tuple[tuple[Node, ...], int]:
    """The nodes for a truth table, and the signal that gives it."""
    tables = list(input_tables())
    nodes: list[Node] = []

    def disorder(cases: int) -> float:
        parts = (cases & wanted).bit_count(), (cases & ~wanted).bit_count()
        return sum(part * log2(sum(parts) / part) for part in parts if part)

    def signal_for(cases: int) -> int:
        """Any signal will do that is right in these cases, so many are used again."""
        for number, table in enumerate(tables):
            if not (table ^ wanted) & cases:
                return number
        splitting = [number for number in range(FIRST_CELL, INPUTS) if 0 != tables[number] & cases != cases]
        chooser = min(
            splitting, key=lambda number: disorder(cases & tables[number]) + disorder(cases & ~tables[number])
        )
        choice = tables[chooser]
        low = signal_for(cases & ~choice)
        high = signal_for(cases & choice)
        nodes.append((chooser, low, high))
        tables.append((tables[low] & ~choice) | (tables[high] & choice))
        return len(tables) - 1

    output = signal_for(ALWAYS)
    return tuple(nodes), output
