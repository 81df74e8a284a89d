"""The shortest round trip by Held and Karp's dynamic programme, in time and memory that double with each city.

City 0 is home. A set of the other cities is a mask with bit `i` for city `i + 1`.
"""

import numpy as np

from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.slices import finish
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Integers, Struct

_TOO_FAR = 1 << 62


class _Table(Struct):
    budget: int
    others: int
    distance: Indexes
    mask: int
    path_length: Integers  # Entry [mask, bit] is the shortest way from that city through the rest of the set to city 0.


def shortest_tour(distances: Indexes) -> Indexes:
    """The shortest tour from city 0. Of several, it is the first in lexicographic order."""
    table = _Table()
    others = len(distances) - 1
    table.others = others
    table.distance = distances
    table.mask = 1
    table.path_length = np.empty(others << others, np.int64)
    finish(_fill, table, work=len(table.path_length) * others // 8)
    path_length = table.path_length.reshape(1 << others, others)
    tour = [0]
    mask = (1 << others) - 1
    while mask:
        members = [bit for bit in range(others) if (mask >> bit) & 1]
        best = members[(distances[tour[-1], 1:][members] + path_length[mask, members]).argmin()]
        tour.append(best + 1)
        mask ^= 1 << best
    return np.array(tour, np.int32)


@kernel
def _fill(table: _Table) -> Status:
    others, distance, path_length = table.others, table.distance, table.path_length
    stop = min(table.mask + table.budget, 1 << others)
    for mask in range(table.mask, stop):
        members = mask
        while members:
            first = lowest_one(members)
            members &= members - 1
            rest = untried = mask ^ (1 << first)
            from_first = (first + 1) * (others + 1)
            best = _TOO_FAR if rest else distance[from_first]
            while untried:
                second = lowest_one(untried)
                untried &= untried - 1
                best = min(best, distance[from_first + second + 1] + path_length[rest * others + second])
            path_length[mask * others + first] = best
    table.mask = stop
    return Status.PAUSED if stop < (1 << others) else Status.DONE
