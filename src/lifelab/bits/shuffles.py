"""Lanes picked from two vectors. For kernels only."""

from typing import Any

from lifelab.bits.jit import primitive
from lifelab.bits.vectors import LANES, REGISTER, Vector


@primitive(Vector)
def even_lanes(builder: Any, first: Any, second: Any) -> Any:
    return builder.shuffle_vector(first, second, REGISTER([*range(0, 2 * LANES, 2)]))


@primitive(Vector)
def odd_lanes(builder: Any, first: Any, second: Any) -> Any:
    return builder.shuffle_vector(first, second, REGISTER([*range(1, 2 * LANES, 2)]))


@primitive(Vector)
def middle_lanes_in_turn(builder: Any, first: Any, second: Any) -> Any:
    """The middle half of each vector, a lane from one and then a lane from the other."""
    middle = range(LANES // 4, 3 * LANES // 4)
    return builder.shuffle_vector(first, second, REGISTER([lane + start for lane in middle for start in (0, LANES)]))
