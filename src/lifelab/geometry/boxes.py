"""Rectangles of cells, and whether moving ones can ever touch."""

from math import inf
from typing import NamedTuple

from lifelab.jit.decorators import inline, kernel

FAR = 1 << 40
# Cells this far apart, or nearer, share a neighbour.
TOUCHING = 2


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


NOWHERE = Box(FAR, FAR, -FAR, -FAR)


@inline
def union(one: Box, other: Box) -> Box:
    left = min(one.left, other.left)
    top = min(one.top, other.top)
    return Box(left, top, max(one.right, other.right), max(one.bottom, other.bottom))


@inline
def is_leaving(box: Box, vx: float, vy: float, field: Box, gap: int) -> bool:
    """Whether the box is more than `gap` beyond one side of the field, and not coming back."""
    return (
        (vx >= 0 and box.left - field.right > gap)
        or (vx <= 0 and field.left - box.right > gap)
        or (vy >= 0 and box.top - field.bottom > gap)
        or (vy <= 0 and field.top - box.bottom > gap)
    )


@kernel
def will_touch(still: Box, moving: Box, vx: float, vy: float) -> bool:
    x_from, x_to = _times_within(still.left - moving.right - TOUCHING, still.right - moving.left + TOUCHING, vx)
    y_from, y_to = _times_within(still.top - moving.bottom - TOUCHING, still.bottom - moving.top + TOUCHING, vy)
    # One generation to spare covers any rounding.
    return max(0.0, x_from, y_from) <= min(x_to, y_to) + 1


@inline
def _times_within(low: int, high: int, speed: float) -> tuple[float, float]:
    """The first and last time at which `speed * time` is from `low` to `high`."""
    if speed == 0:
        return (-inf, inf) if low <= 0 <= high else (inf, -inf)
    return min(low / speed, high / speed), max(low / speed, high / speed)
