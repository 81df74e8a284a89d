"""The states of a Generations rule, as bit planes.

Every store has one plane of the cells whose state is not 0. Beside it lie the planes of each cell's age,
which is its state less 1, lowest bit first. A live cell has age 0, so two states need no more planes.
"""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from lifelab.jit.structs import Words

Ages = tuple[Words, ...]
States = NDArray[np.uint8]

DYING = 2  # the first such state


def age_planes(states: int) -> int:
    """How many a rule with so many states needs."""
    return (states - 2).bit_length()


def trimmed(ages: Ages) -> Ages:
    """Without empty planes at the top, so that equal states have equal planes."""
    while ages and not ages[-1].any():
        ages = ages[:-1]
    return ages


def live_among(cells: Words, ages: Ages) -> Words:
    return cells & ~reduce(np.bitwise_or, ages) if ages else cells


def highest_state(ages: Ages) -> int:
    age, oldest = 0, None
    for plane in reversed(ages):
        older = plane if oldest is None else plane & oldest
        age *= 2
        if older.any():
            age, oldest = age + 1, older
    return age + 1


def split_states(states: States) -> list[NDArray[np.bool_]]:
    """Each plane of the ages, with an element for each cell."""
    ages = np.maximum(states, 1) - 1
    return [ages >> bit & 1 != 0 for bit in range(int(ages.max(initial=0)).bit_length())]


def joined_states(cells: NDArray[np.bool_], ages: Sequence[NDArray[np.bool_]]) -> States:
    states = cells.astype(np.uint8)
    for bit, plane in enumerate(ages):
        states += plane.view(np.uint8) << bit
    return states


def drawn_states(draw: Callable[[Words], NDArray[np.bool_]], cells: Words, ages: Ages, scale: int) -> States:
    """From a way to draw one plane. A square of several cells is 1 if any of them is, or else `DYING` if any is."""
    if scale == 1 or not ages:
        return joined_states(draw(cells), [*map(draw, ages)])
    return DYING * draw(cells).view(np.uint8) - draw(live_among(cells, ages))
