"""A point as one integer, `y * ROW + x`. Points add like vectors, and sort in reading order."""

from typing import TypeVar

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Integers

ROW = 1 << 32
Coordinate = TypeVar("Coordinate", int, Integers)


@inline
def point(x: Coordinate, y: Coordinate) -> Coordinate:
    return y * ROW + x


@inline
def y_of(at: Coordinate) -> Coordinate:
    return (at + ROW // 2) >> 32


@inline
def x_of(at: Coordinate) -> Coordinate:
    return at - y_of(at) * ROW


@kernel
def bounds(points: Integers, start: int, stop: int) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of some sorted points."""
    left = right = x_of(points[start])
    for index in range(start + 1, stop):
        x = x_of(points[index])
        left, right = min(left, x), max(right, x)
    return left, y_of(points[start]), right, y_of(points[stop - 1])


@kernel
def sort(points: Integers, start: int, stop: int) -> None:
    """Shell's sort: it needs no memory, and is quick on the short lists that kernels have."""
    gap = 1
    while 8 * gap < stop - start:
        gap = 3 * gap + 1
    while gap:
        for index in range(start + gap, stop):
            moving = points[index]
            hole = index
            while hole >= start + gap and points[hole - gap] > moving:
                points[hole] = points[hole - gap]
                hole -= gap
            points[hole] = moving
        gap //= 3


@kernel
def index_of(points: Integers, count: int, wanted: int) -> int:
    """Where a point is among the first `count` sorted points, or -1."""
    low, high = 0, count
    while high - low > 1:
        middle = (low + high) >> 1
        if points[middle] <= wanted:
            low = middle
        else:
            high = middle
    return low if points[low] == wanted else -1
