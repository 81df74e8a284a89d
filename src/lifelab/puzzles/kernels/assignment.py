"""A good start where distances differ with direction: give each city its cheapest successor, all different.

That makes a few separate cycles, which are then patched into one tour. The Hungarian method also prices
leaving and entering each city. Taking those prices off changes every tour alike, and shows the edges that matter.
"""

from time import monotonic

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.slices import slices
from lifelab.bits.status import Status
from lifelab.bits.structs import Bytes, Indexes, Integers, Struct

_NOBODY = -1
_UNREACHED = 1 << 60


class _Assignment(Struct):
    budget: int
    cities: int
    distance: Indexes
    assigned: int
    leaving: Integers
    entering: Integers
    predecessor: Indexes  # has one more place, where the search for each new city begins
    slack: Integers
    came_from: Indexes
    is_reached: Bytes


def patched_assignment(distances: Indexes, deadline: float) -> tuple[Indexes, Indexes] | None:
    """The distances less the prices, if they fit in 32 bits, and a tour. None if it is not done in time."""
    work, cities = _Assignment(), len(distances)
    work.cities, work.distance, work.predecessor = cities, distances, np.full(cities + 1, _NOBODY)
    work.reserve(leaving=cities, entering=cities + 1, slack=cities + 1, came_from=cities, is_reached=cities + 1)
    if any(monotonic() > deadline for _ in slices(_assign, work, work=10 * distances.size)):
        return None
    reduced = distances - work.leaving[:, np.newaxis] - work.entering[:cities]
    np.fill_diagonal(reduced, 0)
    tour = _patched(reduced, np.argsort(work.predecessor[:cities]))
    return reduced.astype(np.int32) if reduced.max() < 2**31 else distances, tour


def _patched(distances: Integers, successor: Integers) -> Indexes:
    """The cycle of city 0 takes in the others one by one, each by the cheapest exchange of two successors."""
    while len(inside := _cycle_of_zero(successor)) < len(successor):
        outside = np.setdiff1d(successor, inside)
        legs = distances[np.arange(len(successor)), successor]
        added = distances[np.ix_(inside, successor[outside])] + distances[np.ix_(outside, successor[inside])].T
        one, other = divmod((added - legs[inside, np.newaxis] - legs[outside]).argmin(), len(outside))
        successor[[inside[one], outside[other]]] = successor[[outside[other], inside[one]]]
    return inside


def _cycle_of_zero(successor: Integers) -> Indexes:
    cycle, following = [0], successor.tolist()
    while following[cycle[-1]]:
        cycle.append(following[cycle[-1]])
    return np.array(cycle, np.int32)


@kernel
def _assign(work: _Assignment) -> Status:
    """Add the cities one by one, each along a shortest path that shifts others to new successors."""
    start = work.cities
    for _ in range(min(work.budget, work.cities - work.assigned)):
        for city in range(work.cities + 1):
            work.slack[city], work.is_reached[city] = _UNREACHED, 0
        successor, work.predecessor[start] = start, work.assigned
        while work.predecessor[successor] != _NOBODY:
            successor = _reach_further(work, successor)
        while successor != start:
            work.predecessor[successor] = work.predecessor[work.came_from[successor]]
            successor = work.came_from[successor]
        work.assigned += 1
    return Status.DONE if work.assigned == work.cities else Status.PAUSED


@inline
def _reach_further(work: _Assignment, newest: int) -> int:
    """Change the prices just enough to make one more successor free of charge, and give it."""
    slack, is_reached, origin = work.slack, work.is_reached, work.predecessor[newest]
    is_reached[newest], nearest, least = 1, 0, _UNREACHED
    for city in range(work.cities):
        if not is_reached[city]:
            charge = work.distance[origin * work.cities + city] - work.leaving[origin] - work.entering[city]
            if city != origin and charge < slack[city]:
                slack[city], work.came_from[city] = charge, newest
            if slack[city] < least:
                nearest, least = city, slack[city]
    for city in range(work.cities + 1):
        if is_reached[city]:
            work.leaving[work.predecessor[city]] += least
            work.entering[city] -= least
        else:
            slack[city] -= least
    return nearest
