"""A rule's circuit in gates of three inputs, each of which a GPU does in one instruction.

Four such gates add up the nine cells of a neighbourhood. A search then looks for three more that give
the circuit's output. Life has them, and so takes seven gates where a compiler finds nine.
"""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from lifelab.jit.circuits import Circuit, LookupGate, evaluate, look_up, minterms
from lifelab.rules.signals import INPUTS, SUMMED_INPUTS, reads_neighbours

# The signals, which are also the bits of a case's number: the cell, then parts of the total worth 1, 2, 2 and 4.
SIGNALS = 5
_WORTH = 0, 1, 2, 2, 4

Tables = NDArray[np.uint32]  # truth tables, with a bit for each case


@cache
def three_lookup_gates(circuit: Circuit) -> tuple[LookupGate, ...] | None:
    """The gates, or None if the rule needs too many of them or looks at more than the sums."""
    if reads_neighbours(circuit):
        return None
    live, dead = _cases(circuit)
    signals = [np.array(sum(1 << case for case in range(32) if (case >> bit) & 1), np.uint32) for bit in range(SIGNALS)]
    tables = np.arange(0, 256, 2, dtype=np.uint32)  # a later gate can undo an inversion, so half are enough
    for first in combinations(range(SIGNALS), 3):
        firsts = [*signals, look_up(tables[:, None], *(signals[operand] for operand in first))]
        for second in combinations(range(SIGNALS + 1), 3):
            seconds = [*firsts, look_up(tables[None, :], *(firsts[operand] for operand in second))]
            for pair in combinations(range(SIGNALS + 1), 2):
                if len({*first, *second, *pair}) <= SIGNALS:
                    continue  # a wiring that leaves a signal out can do nothing that a fuller one cannot
                last = (*pair, SIGNALS + 1)
                table, works = _separating_table([seconds[operand] for operand in last], live, dead)
                if works.any():
                    row, column = np.argwhere(works)[0].tolist()
                    found = int(tables[row]), int(tables[column]), int(table[row, column])
                    return tuple(map(LookupGate, found, (first, second, last)))
    return None


def _cases(circuit: Circuit) -> tuple[int, int]:
    """The cases in which the cell is next alive, and those in which it is dead. The rest cannot occur."""
    outcomes = [0, 0]
    for case in range(32):
        cell = case & 1
        neighbours = sum(worth for bit, worth in enumerate(_WORTH) if (case >> bit) & 1) - cell
        if 0 <= neighbours <= 8:
            above = min(neighbours, 3)
            below = min(max(neighbours - 3, 0), 3)
            rows = above, neighbours - above - below, below
            inputs = cell, *((count >> bit) & 1 for count in rows for bit in (0, 1))
            outcomes[1 if evaluate(circuit, *inputs, *[0] * (INPUTS - SUMMED_INPUTS)) else 0] |= 1 << case
    return outcomes[1], outcomes[0]


def _separating_table(operands: list[Tables], live: int, dead: int) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """The gate that is true in every live case, and whether it is false in every dead one."""
    rows = np.array(minterms(*operands))
    is_live = (rows & live) != 0
    is_dead = (rows & dead) != 0
    return np.packbits(is_live, axis=0, bitorder="little")[0], ~np.any(is_live & is_dead, axis=0)
