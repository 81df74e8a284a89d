"""Short tours by iterated local search: perturb ("kick") the tour, improve it by 3-opt, and keep it unless longer.

A move cuts the tour after cities a, b and perhaps c, and joins the segments another way. It is built one new
edge at a time, each to a near city, and only while the edges cut outweigh those added. Where distances
differ with direction, only the move that reverses no segment is used.
"""

from math import inf

import numpy as np

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Struct
from lifelab.puzzles.kernels.assignment import patched_assignment

_CANDIDATES = 14  # A move tries to join a city to so many others.
_CANDIDATES_BY_DIRECTION = 10
_LONGEST_KICKED_SEGMENT = 50
_KICKS_PER_WIDE_KICK = 8


class Ring(Struct):
    """A tour as a circular array of cities, with the position of each city in it."""

    cities: int
    distance: Indexes
    tour: Indexes
    position: Indexes
    dirty: Indexes  # An edge of each of these cities has changed, so a move from it may now shorten the tour.
    dirty_count: int
    is_dirty: Bytes

    def __init__(self, distances: Indexes, tour: Indexes) -> None:
        super().__init__()
        self.cities = self.dirty_count = len(tour)
        self.distance = distances
        self.tour = tour
        self.position = np.argsort(tour).astype(np.int32)
        self.dirty = np.arange(len(tour), dtype=np.int32)
        self.is_dirty = np.ones(len(tour), np.uint8)


@inline
def distance_between(ring: Ring, origin: int, destination: int) -> int:
    return ring.distance[origin * ring.cities + destination]


@inline
def after(ring: Ring, city: int, direction: int) -> int:
    return ring.tour[_wrapped(ring, ring.position[city] + direction)]


@inline
def steps(ring: Ring, origin: int, destination: int, direction: int) -> int:
    return _wrapped(ring, (ring.position[destination] - ring.position[origin]) * direction)


@kernel
def swap_segments(ring: Ring, a: int, b: int, c: int) -> None:
    """Cut the tour after these cities, which are in forward order, and swap two of the three segments.

    Any two give the same tour, so the longest segment is the one that stays in place.
    """
    while steps(ring, c, a, 1) < max(steps(ring, a, b, 1), steps(ring, b, c, 1)):
        a, b, c = b, c, a
    start = ring.position[a] + 1
    first = steps(ring, a, b, 1)
    second = steps(ring, b, c, 1)
    _reverse(ring, start, first)
    _reverse(ring, start + first, second)
    _reverse(ring, start, first + second)


@kernel
def reverse_segment(ring: Ring, a: int, after_a: int, b: int, after_b: int) -> None:
    """Join a to b, and the cities after them to each other. The shorter of the two segments is reversed."""
    if after(ring, a, 1) != after_a:
        a, b = after_a, after_b
    if 2 * steps(ring, a, b, 1) > ring.cities:
        a, b = b, a
    _reverse(ring, ring.position[a] + 1, steps(ring, a, b, 1))


@kernel
def _reverse(ring: Ring, start: int, count: int) -> None:
    tour = ring.tour
    position = ring.position
    low = _wrapped(ring, start)
    high = _wrapped(ring, start + count - 1)
    _mark_dirty(ring, low - 1)
    _mark_dirty(ring, high + 1)
    for offset in range(count // 2):
        left, right = _wrapped(ring, low + offset), _wrapped(ring, high - offset)
        tour[left], tour[right] = tour[right], tour[left]
        position[tour[left]], position[tour[right]] = left, right
    _mark_dirty(ring, low)
    _mark_dirty(ring, high)


@inline
def _mark_dirty(ring: Ring, place: int) -> None:
    city = ring.tour[_wrapped(ring, place)]
    if not ring.is_dirty[city]:
        ring.is_dirty[city] = 1
        ring.dirty[ring.dirty_count] = city
        ring.dirty_count += 1


@inline
def _wrapped(ring: Ring, place: int) -> int:
    """`place % cities` for a place at most one lap out, without the cost of dividing."""
    return place + ring.cities * ((place < 0) - (place >= ring.cities))


class LocalSearch(Struct):
    budget: int
    ring: Ring
    is_symmetric: int
    near: Indexes  # These are the candidates of each city.
    near_count: int
    length: int
    kept_tour: Indexes
    kept_length: int
    best_tour: Indexes
    best_length: int
    kicks: int
    random: int

    def __init__(self, distances: Indexes, deadline: float = inf) -> None:
        """It needs four cities or more. The distances in `ring` may be reduced, which shortens every tour alike."""
        super().__init__()
        self.is_symmetric = int((distances == distances.T).all())
        self.random = 1
        patched = None if self.is_symmetric else patched_assignment(distances, deadline)
        distances, tour = patched or (distances, _greedy_tour(distances))
        self.ring = Ring(distances, tour)
        self.near_count = min(_CANDIDATES, len(distances) - 1)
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
    cities = np.arange(len(distances))
    is_other = ~np.eye(len(distances), dtype=np.bool_)
    is_open = is_other.copy()
    merit = np.where(is_other, distances, np.inf)
    for _ in range(min(_CANDIDATES_BY_DIRECTION, count)):
        picks = np.where(is_open, distances, np.inf).argmin(axis=1)
        merit[cities, picks] = np.where(is_open[cities, picks], -1, merit[cities, picks])
        is_open &= distances[picks] >= 0.7 * distances
        is_open[cities, picks] = False
    chosen = np.argsort(merit, kind="stable")[:, :count].astype(np.int32)
    return np.take_along_axis(chosen, np.argsort(np.take_along_axis(distances, chosen, 1), kind="stable"), 1)


def _greedy_tour(distances: Indexes) -> Indexes:
    """The tour that always goes on to the nearest unvisited city."""
    tour = [0]
    is_left = np.arange(len(distances)) > 0
    while len(left := np.flatnonzero(is_left)):
        tour.append(left[distances[tour[-1], left].argmin()])
        is_left[tour[-1]] = False
    return np.array(tour, np.int32)


@kernel
def improve_tour(search: LocalSearch) -> Status:
    ring = search.ring
    for _ in range(search.budget):
        if ring.dirty_count:
            ring.dirty_count -= 1
            city = ring.dirty[ring.dirty_count]
            ring.is_dirty[city] = 0
            search.length -= _swapping_move(search, city, 1)
            if search.is_symmetric:
                search.length -= _swapping_move(search, city, -1)
                search.length -= _reversing_move(search, city, 1) + _reversing_move(search, city, -1)
        else:
            _accept_or_undo(search)
            _kick(search)
    return Status.PAUSED


@kernel
def _swapping_move(search: LocalSearch, a: int, direction: int) -> int:
    """a [a+ .. b] [b+ .. c] c+  becomes  a [b+ .. c] [a+ .. b] c+. Returns the gain, or 0 if there is none."""
    ring = search.ring
    after_a = after(ring, a, direction)
    for first in range(search.near_count):
        after_b = search.near[a * search.near_count + first]
        gain = distance_between(ring, a, after_a) - distance_between(ring, a, after_b)
        if gain <= 0:
            break
        b = after(ring, after_b, -direction)
        for second in range(search.near_count):
            after_c = search.near[b * search.near_count + second]
            open_gain = gain + distance_between(ring, b, after_b) - distance_between(ring, b, after_c)
            if open_gain <= 0:
                break
            c = after(ring, after_c, -direction)
            total = open_gain + distance_between(ring, c, after_c) - distance_between(ring, c, after_a)
            if total > 0 and steps(ring, a, c, direction) >= steps(ring, a, after_b, direction):
                if direction > 0:
                    swap_segments(ring, a, b, c)
                else:
                    swap_segments(ring, after_c, after_b, after_a)
                return total
    return 0


@kernel
def _reversing_move(search: LocalSearch, a: int, direction: int) -> int:
    """Reverse a+ .. b, and if that alone gains nothing, a second segment that ends at a+. Returns the gain."""
    ring = search.ring
    after_a = after(ring, a, direction)
    for first in range(search.near_count):
        b = search.near[a * search.near_count + first]
        gain = distance_between(ring, a, after_a) - distance_between(ring, a, b)
        if gain <= 0:
            break
        after_b = after(ring, b, direction)
        gain += distance_between(ring, b, after_b)
        if gain > distance_between(ring, after_a, after_b):
            reverse_segment(ring, a, after_a, b, after_b)
            return gain - distance_between(ring, after_a, after_b)
        for second in range(search.near_count):
            c = search.near[after_b * search.near_count + second]
            if gain <= distance_between(ring, after_b, c):
                break
            is_reversed = 0 < steps(ring, a, c, direction) < steps(ring, a, b, direction)
            before_c = after(ring, c, direction if is_reversed else -direction)
            total = (
                gain
                - distance_between(ring, after_b, c)
                + distance_between(ring, before_c, c)
                - distance_between(ring, before_c, after_a)
            )
            if total > 0 and c != b:
                reverse_segment(ring, a, after_a, b, after_b)
                reverse_segment(ring, after_a, after_b, before_c, c)
                return total
    return 0


@inline
def _accept_or_undo(search: LocalSearch) -> None:
    """Keep the tour unless it got longer. Now and then a longer one is kept too, to leave a local minimum."""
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
    """The double bridge: three segments in a row go from the order B C D to D C B. No single move undoes that."""
    is_wide = search.kicks % _KICKS_PER_WIDE_KICK == 1
    a = _segment_end(search, _random(search, search.ring.cities), is_wide)
    b = _segment_end(search, a, is_wide)
    c = _segment_end(search, b, is_wide)
    d = _segment_end(search, c, is_wide)
    search.length += _swap_at_any_cost(search.ring, a, b, d)
    search.length += _swap_at_any_cost(search.ring, a, c, d)
    search.kicks += 1


@inline
def _segment_end(search: LocalSearch, city: int, is_wide: bool) -> int:
    """The last city of the next segment. A wide kick cuts at a long, distant edge, so it can reorder clusters."""
    ring = search.ring
    longest = (ring.cities - 1) // 3 if is_wide else min(_LONGEST_KICKED_SEGMENT, (ring.cities - 1) // 3)
    length = 1 + _random(search, longest)
    end = ring.tour[(ring.position[city] + length) % ring.cities]
    for shorter in range(max(length - _LONGEST_KICKED_SEGMENT, 1), length if is_wide else 0):
        other = ring.tour[(ring.position[city] + shorter) % ring.cities]
        if _edge_length(ring, other) > _edge_length(ring, end):
            end = other
    return end


@kernel
def _swap_at_any_cost(ring: Ring, a: int, b: int, c: int) -> int:
    before = _edge_length(ring, a) + _edge_length(ring, b) + _edge_length(ring, c)
    swap_segments(ring, a, b, c)
    return _edge_length(ring, a) + _edge_length(ring, b) + _edge_length(ring, c) - before


@inline
def _edge_length(ring: Ring, city: int) -> int:
    return distance_between(ring, city, after(ring, city, 1))


@inline
def _random(search: LocalSearch, choices: int) -> int:
    """Lehmer's generator, whose products fit in 64 bits."""
    search.random = search.random * 48271 % 2147483647
    return search.random % choices


@inline
def _copy(source: Indexes, target: Indexes, count: int) -> None:
    for place in range(count):
        target[place] = source[place]
