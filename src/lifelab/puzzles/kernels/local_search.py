"""Short tours by iterated local search: kick the tour, mend it by 3-opt moves, and keep it if it is no longer.

A move cuts the tour after cities a, b and perhaps c, and joins the pieces another way. It is built one new
edge at a time, each to a near city, and only while the edges cut outweigh those added. Where distances
differ with direction, only the move that turns no piece round is used.
"""

from math import inf

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.status import Status
from lifelab.bits.structs import Indexes, Struct
from lifelab.puzzles.kernels.assignment import patched_assignment
from lifelab.puzzles.kernels.tours import Ring, after, apart, steps, swap_pieces, turn_piece

_NEAR, _SPREAD = 14, 10  # candidates of a city, and how many of them are picked for their direction
_LONGEST_KICKED_PIECE = 50
_KICKS_A_WIDE_ONE = 8


class LocalSearch(Struct):
    budget: int
    ring: Ring
    is_symmetric: int
    near: Indexes  # the candidates of each city
    near_count: int
    length: int
    kept_tour: Indexes
    kept_length: int
    best_tour: Indexes
    best_length: int
    kicks: int
    random: int

    def __init__(self, distances: Indexes, deadline: float = inf) -> None:
        """For four cities or more. Lengths are by the distances in `ring`, which may all be lower by one amount."""
        super().__init__()
        self.is_symmetric, self.random = int((distances == distances.T).all()), 1
        patched = None if self.is_symmetric else patched_assignment(distances, deadline)
        distances, tour = patched or (distances, _greedy_tour(distances))
        self.ring = Ring(distances, tour)
        self.near_count = min(_NEAR, len(distances) - 1)
        self.near = _candidates(distances, self.near_count)
        self.offer(self.ring.tour)
        self.kept_tour = self.best_tour.copy()
        self.length = self.kept_length = self.best_length

    def offer(self, tour: Indexes) -> None:
        """Take a better tour that was found elsewhere."""
        self.best_tour = tour.copy()
        self.best_length = int(self.ring.distance[tour * len(tour) + np.roll(tour, -1)].sum(dtype=np.int64))


def _candidates(distances: Indexes, count: int) -> Indexes:
    """For each city, the others to try joining it to, nearest first.

    The nearest alone would all lie in its own cluster. So most are picked to lie in different directions:
    each pick rules out the cities that are much nearer to the pick than to this one.
    """
    cities, is_other = np.arange(len(distances)), ~np.eye(len(distances), dtype=np.bool_)
    is_open, merit = is_other.copy(), np.where(is_other, distances, np.inf)
    for _ in range(min(_SPREAD, count)):
        picks = np.where(is_open, distances, np.inf).argmin(axis=1)
        merit[cities, picks] = np.where(is_open[cities, picks], -1, merit[cities, picks])
        is_open &= distances[picks] >= 0.7 * distances
        is_open[cities, picks] = False
    chosen = np.argsort(merit, kind="stable")[:, :count].astype(np.int32)
    return np.take_along_axis(chosen, np.argsort(np.take_along_axis(distances, chosen, 1), kind="stable"), 1)


def _greedy_tour(distances: Indexes) -> Indexes:
    """Always on to the nearest city that is left."""
    tour, is_left = [0], np.arange(len(distances)) > 0
    while len(left := np.flatnonzero(is_left)):
        tour.append(left[distances[tour[-1], left].argmin()])
        is_left[tour[-1]] = False
    return np.array(tour, np.int32)


@kernel
def improve_tour(search: LocalSearch) -> Status:
    ring = search.ring
    for _ in range(search.budget):
        if ring.restless_count:
            ring.restless_count -= 1
            city = ring.restless[ring.restless_count]
            ring.is_restless[city] = 0
            search.length -= _swapping_move(search, city, 1)
            if search.is_symmetric:
                search.length -= _swapping_move(search, city, -1)
                search.length -= _turning_move(search, city, 1) + _turning_move(search, city, -1)
        else:
            _keep_or_undo(search)
            _kick(search)
    return Status.PAUSED


@kernel
def _swapping_move(search: LocalSearch, a: int, direction: int) -> int:
    """a [a+ .. b] [b+ .. c] c+  becomes  a [b+ .. c] [a+ .. b] c+. Gives the gain, or 0 if no such move pays."""
    ring = search.ring
    after_a = after(ring, a, direction)
    for first in range(search.near_count):
        after_b = search.near[a * search.near_count + first]
        gain = apart(ring, a, after_a) - apart(ring, a, after_b)
        if gain <= 0:
            break
        b = after(ring, after_b, -direction)
        for second in range(search.near_count):
            after_c = search.near[b * search.near_count + second]
            open_gain = gain + apart(ring, b, after_b) - apart(ring, b, after_c)
            if open_gain <= 0:
                break
            c = after(ring, after_c, -direction)
            total = open_gain + apart(ring, c, after_c) - apart(ring, c, after_a)
            if total > 0 and steps(ring, a, c, direction) >= steps(ring, a, after_b, direction):
                if direction > 0:
                    swap_pieces(ring, a, b, c)
                else:
                    swap_pieces(ring, after_c, after_b, after_a)
                return total
    return 0


@kernel
def _turning_move(search: LocalSearch, a: int, direction: int) -> int:
    """Turn a+ .. b round, and if that does not pay by itself, then another piece that ends at a+."""
    ring = search.ring
    after_a = after(ring, a, direction)
    for first in range(search.near_count):
        b = search.near[a * search.near_count + first]
        gain = apart(ring, a, after_a) - apart(ring, a, b)
        if gain <= 0:
            break
        after_b = after(ring, b, direction)
        gain += apart(ring, b, after_b)
        if gain > apart(ring, after_a, after_b):
            turn_piece(ring, a, after_a, b, after_b)
            return gain - apart(ring, after_a, after_b)
        for second in range(search.near_count):
            c = search.near[after_b * search.near_count + second]
            if gain <= apart(ring, after_b, c):
                break
            is_turned = 0 < steps(ring, a, c, direction) < steps(ring, a, b, direction)
            before_c = after(ring, c, direction if is_turned else -direction)
            total = gain - apart(ring, after_b, c) + apart(ring, before_c, c) - apart(ring, before_c, after_a)
            if total > 0 and c != b:
                turn_piece(ring, a, after_a, b, after_b)
                turn_piece(ring, after_a, after_b, before_c, c)
                return total
    return 0


@inline
def _keep_or_undo(search: LocalSearch) -> None:
    """Now and then a longer tour is kept too, to get out of a rut."""
    ring, cities = search.ring, search.ring.cities
    if search.length < search.best_length:
        search.best_length = search.length
        _copy(ring.tour, search.best_tour, cities)
    if search.length <= search.kept_length or search.kicks % cities == 0:
        search.kept_length = search.length
        _copy(ring.tour, search.kept_tour, cities)
    else:
        search.length = search.kept_length
        _copy(search.kept_tour, ring.tour, cities)
        for place in range(cities):
            ring.position[ring.tour[place]] = place


@inline
def _kick(search: LocalSearch) -> None:
    """Three pieces in a row change order, from B C D to D C B. No single move undoes that."""
    is_wide = search.kicks % _KICKS_A_WIDE_ONE == 1
    a = _further(search, _random(search, search.ring.cities), is_wide)
    b = _further(search, a, is_wide)
    c = _further(search, b, is_wide)
    d = _further(search, c, is_wide)
    search.length += _swap_at_any_cost(search.ring, a, b, d)
    search.length += _swap_at_any_cost(search.ring, a, c, d)
    search.kicks += 1


@inline
def _further(search: LocalSearch, city: int, is_wide: bool) -> int:
    """Where the next piece ends. A wide kick looks far, and for a long leg: so it can reorder whole clusters."""
    ring = search.ring
    longest = (ring.cities - 1) // 3 if is_wide else min(_LONGEST_KICKED_PIECE, (ring.cities - 1) // 3)
    length = 1 + _random(search, longest)
    end = ring.tour[(ring.position[city] + length) % ring.cities]
    for shorter in range(max(length - _LONGEST_KICKED_PIECE, 1), length if is_wide else 0):
        other = ring.tour[(ring.position[city] + shorter) % ring.cities]
        if _leg(ring, other) > _leg(ring, end):
            end = other
    return end


@kernel
def _swap_at_any_cost(ring: Ring, a: int, b: int, c: int) -> int:
    before = _leg(ring, a) + _leg(ring, b) + _leg(ring, c)
    swap_pieces(ring, a, b, c)
    return _leg(ring, a) + _leg(ring, b) + _leg(ring, c) - before


@inline
def _leg(ring: Ring, city: int) -> int:
    return apart(ring, city, after(ring, city, 1))


@inline
def _random(search: LocalSearch, choices: int) -> int:
    """Lehmer's generator, whose products fit in 64 bits."""
    search.random = search.random * 48271 % 2147483647
    return search.random % choices


@inline
def _copy(source: Indexes, target: Indexes, count: int) -> None:
    for place in range(count):
        target[place] = source[place]
