"""Random boards that depend on their seed alone. docs/glossary.md specifies the generator."""

from numbers import Real

import numpy as np

from lifelab.base.errors import InputError
from lifelab.cells.packed import words_in_row
from lifelab.geometry.rectangles import Size
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.patterns.seed_digests import Seeds, digests

_DIGITS = 32


class _Order(Struct):
    keys: Integers
    count: int
    width: int
    height: int
    threshold: int
    rows: Words


def check_density(density: float) -> float:
    if not isinstance(density, Real) or not 0 <= float(density) <= 1:
        raise InputError("density must be from 0 to 1, such as 0.5, not {density}", density=repr(density))
    return float(density)


def threshold_of(density: float) -> int:
    """A cell is alive if its random number is below this."""
    return round(density * 2**_DIGITS)


def fill_at_random(rows: Words, seeds: Seeds, size: Size, density: float) -> None:
    """Write one board for each seed into `rows`, end to end."""
    order = _Order()
    order.keys = np.frombuffer(digests(seeds), "<i8")[::4]
    order.count = len(seeds)
    order.width, order.height = size
    order.threshold = threshold_of(density)
    order.rows = rows
    compiled(fill_boards)(order)


@kernel
def fill_boards(order: _Order) -> None:
    row_length = words_in_row(order.width)
    at = 0
    for number in range(order.count):
        group = 0
        for _ in range(order.height):
            for word in range(0, row_length, 2):
                cells = _below(order.threshold, order.keys[number], group)
                order.rows[at + word] = cells
                if word + 1 < row_length:
                    order.rows[at + word + 1] = cells >> 32
                group += 1
            at += row_length
            order.rows[at - 1] &= 0xFFFFFFFF >> (-order.width & 31)


@inline
def _below(threshold: int, key: int, group: int) -> int:
    """Which of 64 random numbers are below the threshold. Their digits are drawn only until all are decided."""
    below = -(threshold >> _DIGITS)
    undecided = -1
    counter = group * _DIGITS
    while undecided and threshold & ((1 << _DIGITS) - 1):
        counter += 1
        digits = mix(multiply_add(counter, GOLDEN, key))
        if (threshold >> (_DIGITS - 1)) & 1:
            below |= undecided & ~digits
            undecided &= digits
        else:
            undecided &= ~digits
        threshold <<= 1
    return below
