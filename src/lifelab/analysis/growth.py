"""Recognising endless growth in a history of populations."""

import hashlib
from typing import NamedTuple

import numpy as np

from lifelab.bits.structs import Integers

LONGEST_PERIOD = 4800
REPLICATOR = "zz_REPLICATOR"
_GLANCE = 64


class LinearGrowth(NamedTuple):
    code: str
    period: int


def linear_growth(populations: Integers) -> LinearGrowth | None:
    """Catagolue's `yl` code, if the gain over some period p itself has period p all through the history."""
    for period in range(1, min(LONGEST_PERIOD, len(populations) // 3)):
        # A glance at the end rules out nearly every period at little cost.
        if _gain_repeats(populations[-2 * period - _GLANCE :], period) and _gain_repeats(populations, period):
            return _coded(populations, period)
    return None


def _gain_repeats(populations: Integers, period: int) -> bool:
    early, middle, late = populations[: -2 * period], populations[period:-period], populations[2 * period :]
    return bool(early[-1] + late[-1] == 2 * middle[-1]) and np.array_equal(early + late, 2 * middle)


def _coded(populations: Integers, period: int) -> LinearGrowth | None:
    gains = populations[period:] - populations[:-period]
    short = next(q for q in range(1, period + 1) if period % q == 0 and np.array_equal(gains[q:], gains[:-q]))
    steps = (populations[short : short + period] - populations[:period]).tolist()
    total, squares, cubes = (sum(step**power for step in steps) for power in (1, 2, 3))
    if total <= 0:
        return None
    digest = hashlib.md5(f"{squares}#{cubes}".encode(), usedforsecurity=False).hexdigest()
    return LinearGrowth(f"yl{period}_{short}_{total}_{digest}", period)


def replicates(populations: Integers) -> bool:
    """Whether a pattern becomes k copies at some times t, 2t and 4t, and k copies of those at 3t."""
    first, times = populations[0], np.arange(2, (len(populations) + 3) // 4)
    once, twice, thrice, fourfold = (populations[multiple * times] for multiple in (1, 2, 3, 4))
    copies = once // first
    return bool(
        np.any(
            (copies > 1) & (once == copies * first) & (twice == once) & (thrice == copies * once) & (fourfold == once)
        )
    )
