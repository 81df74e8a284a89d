"""A good start where distances differ with direction: give each city its cheapest successor, all different.

That makes a few separate cycles, which are then patched into one tour. The Hungarian method also prices
leaving and entering each city. Taking those prices off changes every tour alike, and shows the edges that matter.
"""

from time import monotonic

import numpy as np

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.slices import slices
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Integers, Struct

_UNASSIGNED = -1
_UNREACHED = 1 << 60


class _Assignment(Struct):
    budget: int
    cities: int
    distance: Indexes
    assigned: int
    leaving_price: Integers
    entering_price: Integers
    predecessor: Indexes  # It has one extra entry, from which the search for each new city begins.
    slack: Integers
    came_from: Indexes
    is_reached: Bytes


def patched_assignment(distances: Indexes, deadline: float) -> tuple[Indexes, Indexes] | None:
    """The reduced distances and a tour, or None at the deadline. Distances stay as they are if those would overflow."""
    work = _Assignment()
    cities = len(distances)
    work.cities = cities
    work.distance = distances
    work.predecessor = np.full(cities + 1, _UNASSIGNED)
    work.reserve(
        leaving_price=cities, entering_price=cities + 1, slack=cities + 1, came_from=cities, is_reached=cities + 1
    )
    if any(monotonic() > deadline for _ in slices(_assign, work, work=10 * distances.size)):
        return None
    reduced = distances - work.leaving_price[:, np.newaxis] - work.entering_price[:cities]
    np.fill_diagonal(reduced, 0)
    tour = _patched(reduced, np.argsort(work.predecessor[:cities]))
    return reduced.astype(np.int32) if reduced.max() < 2**31 else distances, tour


def _patched(distances: Integers, successor: Integers) -> Indexes:
    """Merge the other cycles into that of city 0, each by the cheapest exchange of two successors."""
    while len(inside := _cycle_of_zero(successor)) < len(successor):
        outside = np.setdiff1d(successor, inside)
        legs = distances[np.arange(len(successor)), successor]
        added = distances[np.ix_(inside, successor[outside])] + distances[np.ix_(outside, successor[inside])].T
        one, other = divmod((added - legs[inside, np.newaxis] - legs[outside]).argmin(), len(outside))
        successor[[inside[one], outside[other]]] = successor[[outside[other], inside[one]]]
    return inside


def _cycle_of_zero(successor: Integers) -> Indexes:
    cycle = [0]
    following = successor.tolist()
    while following[cycle[-1]]:
        cycle.append(following[cycle[-1]])
    return np.array(cycle, np.int32)


@kernel
def _assign(work: _Assignment) -> Status:
    """Add the cities one by one, each along a shortest augmenting path."""
    start = work.cities
    for _ in range(min(work.budget, work.cities - work.assigned)):
        for city in range(work.cities + 1):
            work.slack[city] = _UNREACHED
            work.is_reached[city] = 0
        successor = start
        work.predecessor[start] = work.assigned
        while work.predecessor[successor] != _UNASSIGNED:
            successor = _reach_further(work, successor)
        while successor != start:
            work.predecessor[successor] = work.predecessor[work.came_from[successor]]
            successor = work.came_from[successor]
        work.assigned += 1
    return Status.DONE if work.assigned == work.cities else Status.PAUSED


@inline
def _reach_further(work: _Assignment, newest: int) -> int:
    """Change the prices just enough to bring one more successor's reduced cost to 0, and return that successor."""
    slack = work.slack
    is_reached = work.is_reached
    origin = work.predecessor[newest]
    is_reached[newest] = 1
    nearest = 0
    least = _UNREACHED
    for city in range(work.cities):
        if not is_reached[city]:
            reduced_cost = (
                work.distance[origin * work.cities + city] - work.leaving_price[origin] - work.entering_price[city]
            )
            if city != origin and reduced_cost < slack[city]:
                slack[city] = reduced_cost
                work.came_from[city] = newest
            if slack[city] < least:
                nearest = city
                least = slack[city]
    for city in range(work.cities + 1):
        if is_reached[city]:
            work.leaving_price[work.predecessor[city]] += least
            work.entering_price[city] -= least
        else:
            slack[city] -= least
    return nearest
