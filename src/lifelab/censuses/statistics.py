"""Figures from a histogram of whole numbers."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import ceil, floor, sqrt
from statistics import NormalDist

Histogram = Sequence[tuple[int, int]]  # (value, how many), least first

_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


def quantile(histogram: Histogram, share: float) -> float:
    """Between two values it interpolates, as NumPy does."""
    so_far = list(accumulate(count for _, count in histogram))
    rank = share * (so_far[-1] - 1)
    lower, upper = (histogram[bisect_right(so_far, whole)][0] for whole in (floor(rank), ceil(rank)))
    return float(lower + (upper - lower) * (rank - floor(rank)))


def standard_error(histogram: Histogram) -> float | None:
    """Of the mean. None for a single value."""
    count, total, squares = (sum(times * value**power for value, times in histogram) for power in range(3))
    return sqrt((count * squares - total**2) / (count**2 * (count - 1))) if count > 1 else None


def student_95(degrees: int) -> float:
    """How many standard errors make a 95% interval: Fisher's series for Student's t, good to three figures."""
    z = NormalDist().inv_cdf(0.975)
    terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return _FEW_DEGREES.get(degrees) or sum(term / degrees**power for power, term in enumerate(terms))
