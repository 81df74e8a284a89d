"""The shortest round trip by Held and Karp's dynamic programme, in time and memory that double with each city.

City 0 is home. A set of the other cities is a mask with bit `i` for city `i + 1`.
"""

import numpy as np

from lifelab.bits.jit import kernel
from lifelab.bits.scalars import lowest_one
from lifelab.bits.slices import finish
from lifelab.bits.status import Status
from lifelab.bits.structs import Indexes, Integers, Struct

_TOO_FAR = 1 << 62


class _Table(Struct):
    budget: int
    others: int
    distance: Indexes
    mask: int
    way_home: Integers  # [mask, bit]: from that member of the set, through the rest of it, to city 0


def shortest_tour(distances: Indexes) -> Indexes:
    """Of the shortest tours from city 0, the smallest."""
    table, others = _Table(), len(distances) - 1
    table.others, table.distance, table.mask = others, distances, 1
    table.way_home = np.empty(others << others, np.int64)
    finish(_fill, table, work=len(table.way_home) * others // 8)
    way_home, tour, mask = table.way_home.reshape(1 << others, others), [0], (1 << others) - 1
    while mask:
        members = [bit for bit in range(others) if mask >> bit & 1]
        best = members[(distances[tour[-1], 1:][members] + way_home[mask, members]).argmin()]
        tour.append(best + 1)
        mask ^= 1 << best
    return np.array(tour, np.int32)


@kernel
def _fill(table: _Table) -> Status:
    others, distance, way_home = table.others, table.distance, table.way_home
    stop = min(table.mask + table.budget, 1 << others)
    for mask in range(table.mask, stop):
        members = mask
        while members:
            first = lowest_one(members)
            members &= members - 1
            rest = seconds = mask ^ 1 << first
            from_first = (first + 1) * (others + 1)
            best = _TOO_FAR if rest else distance[from_first]
            while seconds:
                second = lowest_one(seconds)
                seconds &= seconds - 1
                best = min(best, distance[from_first + second + 1] + way_home[rest * others + second])
            way_home[mask * others + first] = best
    table.mask = stop
    return Status.PAUSED if stop < 1 << others else Status.DONE
