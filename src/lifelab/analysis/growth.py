"""Recognising endless growth in a history of populations."""

import hashlib
from collections import Counter
from typing import NamedTuple

import numpy as np

from lifelab.jit.structs import Integers

LONGEST_PERIOD = 4800
REPLICATOR = "zz_REPLICATOR"
_FIRST_CHECKS = 16


class LinearGrowth(NamedTuple):
    code: str
    period: int


def linear_growth(populations: Integers) -> LinearGrowth | None:
    """Catagolue's `yl` code, if the gain over some period p itself has period p all through the history."""
    periods = np.arange(1, min(LONGEST_PERIOD, len(populations) // 3))
    # A check of the last few generations rules out nearly every period at little cost.
    for end in range(len(populations) - 1, len(populations) - 1 - min(_FIRST_CHECKS, len(periods)), -1):
        periods = periods[populations[end - 2 * periods] + populations[end] == 2 * populations[end - periods]]
    period = next((period for period in periods.tolist() if _gain_repeats(populations, period)), None)
    return None if period is None else _coded(populations, period)


def _gain_repeats(populations: Integers, period: int) -> bool:
    return np.array_equal(populations[: -2 * period] + populations[2 * period :], 2 * populations[period:-period])


def _coded(populations: Integers, period: int) -> LinearGrowth | None:
    gains = populations[period:] - populations[:-period]
    short = next(q for q in range(1, period + 1) if period % q == 0 and np.array_equal(gains[q:], gains[:-q]))
    steps = Counter((populations[short : short + period] - populations[:period]).tolist())
    total, squares, cubes = (sum(times * step**power for step, times in steps.items()) for power in (1, 2, 3))
    if total <= 0:
        return None
    digest = hashlib.md5(f"{squares}#{cubes}".encode(), usedforsecurity=False).hexdigest()
    return LinearGrowth(f"yl{period}_{short}_{total}_{digest}", period)


def replicates(populations: Integers) -> bool:
    """Whether a pattern becomes k copies at some times t, 2t and 4t, and k copies of those at 3t."""
    first = populations[0]
    times = np.arange(2, (len(populations) + 3) // 4)
    once, twice, thrice, fourfold = (populations[multiple * times] for multiple in (1, 2, 3, 4))
    copies = once // first
    is_copied = (copies > 1) & (once == copies * first)
    comes_back = (twice == once) & (fourfold == once)
    return bool(np.any(is_copied & comes_back & (thrice == copies * once)))
