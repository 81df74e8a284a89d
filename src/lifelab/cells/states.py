"""The states of cells, as bit planes.

Every form has one plane of the cells whose state is not 0. Beside it lie its state planes, which hold each
cell's state less 1, lowest bit first. So two states need no state planes.
"""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from lifelab.jit.structs import Words
from lifelab.rules.family import States as States

StatePlanes = tuple[Words, ...]

DYING = 2  # the first dying state of a Generations rule


def count_state_planes(states: int) -> int:
    """The number of state planes that a rule with so many states needs."""
    return (states - 2).bit_length()


def trimmed(state_planes: StatePlanes) -> StatePlanes:
    """The planes without the empty ones at the top, so that equal states have equal planes."""
    while state_planes and not state_planes[-1].any():
        state_planes = state_planes[:-1]
    return state_planes


def live_among(cells: Words, state_planes: StatePlanes) -> Words:
    return cells & ~reduce(np.bitwise_or, state_planes) if state_planes else cells


def highest_state(state_planes: StatePlanes) -> int:
    bits = 0
    highest = None
    for plane in reversed(state_planes):
        higher = plane if highest is None else plane & highest
        bits *= 2
        if higher.any():
            bits = bits + 1
            highest = higher
    return bits + 1


def split_states(states: States) -> list[NDArray[np.bool_]]:
    """Each state plane, with an element for each cell."""
    bits = np.maximum(states, 1) - 1
    return [((bits >> bit) & 1) != 0 for bit in range(int(bits.max(initial=0)).bit_length())]


def joined_states(cells: NDArray[np.bool_], state_planes: Sequence[NDArray[np.bool_]]) -> States:
    states = cells.astype(np.uint8)
    for bit, plane in enumerate(state_planes):
        states += plane.view(np.uint8) << bit
    return states


def drawn_states(
    draw: Callable[[Words], NDArray[np.bool_]], cells: Words, state_planes: StatePlanes, scale: int
) -> States:
    """`Cells.state_raster`, given a function that draws one plane."""
    if scale == 1 or not state_planes:
        return joined_states(draw(cells), [*map(draw, state_planes)])
    return DYING * draw(cells).view(np.uint8) - draw(live_among(cells, state_planes))
