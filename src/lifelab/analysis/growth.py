"""Recognising endless growth in a history of populations."""

import hashlib
from collections import Counter
from typing import NamedTuple

import numpy as np

from lifelab.jit.structs import Integers

LONGEST_PERIOD = 4800
REPLICATOR = "zz_REPLICATOR"
_FIRST_CHECKS = 16
_SPREAD_CHECKS = 48
_MOST_TRIED = 64  # periods that pass those checks
_LEAST_OVERLAP = 64  # generations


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


def change_period(populations: Integers, lag: int) -> int | None:
    """The least period of the change in population over `lag` generations, if most of it is seen again.

    Such a change knows nothing of the objects whose periods divide the lag.
    """
    changes = populations[lag:] - populations[:-lag]
    periods = np.arange(1, (len(changes) - _LEAST_OVERLAP) * 3 // 5)
    for back in range(1, 1 + min(_SPREAD_CHECKS, len(periods))):
        end = len(changes) - 1 - back * back % (len(changes) // 3)
        periods = periods[changes[end - periods] == changes[end]]
    tried = periods[:_MOST_TRIED].tolist()
    return next((period for period in tried if np.array_equal(changes[period:], changes[:-period])), None)


def grows_quadratically(populations: Integers) -> bool:
    """Whether, over some period, the gain in population itself gains the same amounts all through the history."""

    def third_difference(at: Integers | int, period: Integers | int) -> Integers:
        middle = populations[at - period] - populations[at - 2 * period]
        return populations[at] - populations[at - 3 * period] - 3 * middle

    last = len(populations) - 1
    periods = np.arange(1, (len(populations) - _LEAST_OVERLAP) * 2 // 7)
    for back in range(min(_SPREAD_CHECKS, len(periods))):
        periods = periods[third_difference(last - back * back % _LEAST_OVERLAP, periods) == 0]
    for period in periods[:_MOST_TRIED].tolist():
        if not third_difference(np.arange(3 * period, len(populations)), period).any():
            speeding = populations[2 * period :] - 2 * populations[period:-period] + populations[: -2 * period]
            return bool(speeding.min() > 0)
    return False


def replicates(populations: Integers) -> bool:
    return copying_time(populations) is not None


def copying_time(populations: Integers) -> int | None:
    """The least t for which a pattern becomes k copies at times t, 2t and 4t, and k copies of those at 3t."""
    first = populations[0]
    times = np.arange(2, (len(populations) + 3) // 4)
    once, twice, thrice, fourfold = (populations[multiple * times] for multiple in (1, 2, 3, 4))
    copies = once // first
    is_copied = (copies > 1) & (once == copies * first)
    comes_back = (twice == once) & (fourfold == once)
    found = times[is_copied & comes_back & (thrice == copies * once)]
    return int(found[0]) if len(found) else None
