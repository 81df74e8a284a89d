"""How to count a neighbourhood from a few running sums.

Take differences of the weights along some directions, and little is left of a regular shape: a square leaves its four
corners, and a diamond, a hexagon or a Gaussian about a dozen places. Take running sums of the cells along the same
directions, and the count is the sum of what is left, each place times the running sum there. These places are the taps.

    weights        differences across and down
    . . . .        +1  .  . -1
    . 1 1 1         .  .  .  .        With a square, this is the summed-area table.
    . 1 1 1         .  .  .  .
    . 1 1 1        -1  .  . +1

A circle keeps some taps for each row. Weights with no pattern are best left as they are, with a tap for each.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from lifelab.jit.structs import Integers
from lifelab.rules.larger_than_life.neighbourhoods import Weights

Direction = tuple[int, int]

ACROSS, DOWN = (1, 0), (0, 1)
_DIAGONAL, _ANTIDIAGONAL = (1, 1), (-1, 1)
_CHOICES: list[tuple[Direction, ...]] = [
    (ACROSS, DOWN),
    (),
    (DOWN,),
    (_DIAGONAL, _ANTIDIAGONAL),
    (ACROSS, DOWN, _DIAGONAL),
    (ACROSS, _DIAGONAL, _ANTIDIAGONAL),
    (ACROSS, DOWN, _DIAGONAL, _ANTIDIAGONAL),
    (ACROSS, DOWN, ACROSS, DOWN),
    ((2, 0), (0, 2)),
]
MARGIN = 3  # No choice takes a tap further than this beyond the weights.
_TAPS_A_PASS = 2  # what a running sum costs


class Plan(NamedTuple):
    """The taps' places are measured from the top left of the weights."""

    directions: tuple[Direction, ...]
    xs: Integers
    ys: Integers
    factors: Integers  # [tap, parity of the cell]

    @property
    def cost(self) -> int:
        """The work for one cell, in taps."""
        return len(self.xs) + _TAPS_A_PASS * len(self.directions)

    def is_square(self, side: int) -> bool:
        """Whether the weights are a whole square of ones."""
        corners = [-1, side - 1] * 2, [-1, -1, side - 1, side - 1], [[1, 1], [-1, -1], [-1, -1], [1, 1]]
        return self.directions == (ACROSS, DOWN) and tuple(part.tolist() for part in self[1:]) == corners


def cheapest_plan(even: Weights, odd: Weights) -> Plan:
    """For the weights of the cells whose x + y is even, and those of the others."""

    @cache
    def differences(directions: tuple[Direction, ...]) -> Weights:
        if not directions:
            layers = [even] if odd is even else [even, odd]
            return np.pad(np.stack(layers), [(0, 0), (MARGIN, MARGIN), (MARGIN, MARGIN)])
        weights = differences(directions[:-1])
        dx, dy = directions[-1]
        return weights - np.roll(weights, (-dy, -dx), axis=(1, 2))

    def cost(directions: tuple[Direction, ...]) -> int:
        return int(np.count_nonzero(differences(directions).any(axis=0))) + _TAPS_A_PASS * len(directions)

    # No plan beats that of a square, and the search takes a while at a great range.
    best = _CHOICES[0] if cost(_CHOICES[0]) <= 4 + 2 * _TAPS_A_PASS else min(_CHOICES, key=cost)
    taps = differences(best)
    differences.cache_clear()
    ys, xs = np.nonzero(taps.any(axis=0))
    return Plan(best, xs - MARGIN, ys - MARGIN, np.stack([taps[0, ys, xs], taps[-1, ys, xs]], axis=1).astype(np.int64))
