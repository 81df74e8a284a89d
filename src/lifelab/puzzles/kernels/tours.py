"""A tour as an array of cities, and the two ways in which it is changed."""

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.structs import Bytes, Indexes, Struct


class Ring(Struct):
    cities: int
    distance: Indexes
    tour: Indexes
    position: Indexes
    restless: Indexes  # the cities at a change, from which a move may now pay
    restless_count: int
    is_restless: Bytes

    def __init__(self, distances: Indexes, tour: Indexes) -> None:
        super().__init__()
        self.cities = self.restless_count = len(tour)
        self.distance, self.tour, self.position = distances, tour, np.argsort(tour).astype(np.int32)
        self.restless, self.is_restless = np.arange(len(tour), dtype=np.int32), np.ones(len(tour), np.uint8)


@inline
def apart(ring: Ring, origin: int, destination: int) -> int:
    return ring.distance[origin * ring.cities + destination]


@inline
def after(ring: Ring, city: int, direction: int) -> int:
    return ring.tour[_wrapped(ring, ring.position[city] + direction)]


@inline
def steps(ring: Ring, origin: int, destination: int, direction: int) -> int:
    return _wrapped(ring, (ring.position[destination] - ring.position[origin]) * direction)


@kernel
def swap_pieces(ring: Ring, a: int, b: int, c: int) -> None:
    """Cut after these cities, which are in forward order. Swapping any two pieces is the same, so the longest stays."""
    while steps(ring, c, a, 1) < max(steps(ring, a, b, 1), steps(ring, b, c, 1)):
        a, b, c = b, c, a
    start, first, second = ring.position[a] + 1, steps(ring, a, b, 1), steps(ring, b, c, 1)
    _reverse(ring, start, first)
    _reverse(ring, start + first, second)
    _reverse(ring, start, first + second)


@kernel
def turn_piece(ring: Ring, a: int, after_a: int, b: int, after_b: int) -> None:
    """Join a to b, and the cities after them to each other. The shorter of the two pieces is turned round."""
    if after(ring, a, 1) != after_a:
        a, b = after_a, after_b
    if 2 * steps(ring, a, b, 1) > ring.cities:
        a, b = b, a
    _reverse(ring, ring.position[a] + 1, steps(ring, a, b, 1))


@kernel
def _reverse(ring: Ring, start: int, count: int) -> None:
    tour, position, low, high = ring.tour, ring.position, _wrapped(ring, start), _wrapped(ring, start + count - 1)
    _disturb(ring, low - 1)
    _disturb(ring, high + 1)
    for offset in range(count // 2):
        left, right = _wrapped(ring, low + offset), _wrapped(ring, high - offset)
        tour[left], tour[right] = tour[right], tour[left]
        position[tour[left]], position[tour[right]] = left, right
    _disturb(ring, low)
    _disturb(ring, high)


@inline
def _disturb(ring: Ring, place: int) -> None:
    city = ring.tour[_wrapped(ring, place)]
    if not ring.is_restless[city]:
        ring.is_restless[city], ring.restless[ring.restless_count] = 1, city
        ring.restless_count += 1


@inline
def _wrapped(ring: Ring, place: int) -> int:
    """`place % cities` for a place at most one lap out, without the cost of dividing."""
    return place + ring.cities * ((place < 0) - (place >= ring.cities))
