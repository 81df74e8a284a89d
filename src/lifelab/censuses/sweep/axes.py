"""The values that a sweep runs through, as people type them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeVar

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted

Value = TypeVar("Value")

_SEPARATOR = r"[\s,;]+"


def listed(values: str | Iterable[Value]) -> list[str | Value]:
    return [*filter(None, re.split(_SEPARATOR, values))] if isinstance(values, str) else list(values)


def densities_in(densities: str | Iterable[float]) -> list[float]:
    """`0.1:0.9:0.1` is from, to and step, with both ends. Otherwise it is a list."""
    if not isinstance(densities, str):
        return list(densities)
    try:
        if ":" not in densities:
            # Where something else separates the numbers, a comma between digits is a decimal comma.
            has_commas = re.search(r"\d\s*[;\s]\s*\d", densities) and "." not in densities
            return list(map(float, listed(densities.replace(",", ".") if has_commas else densities)))
        first, last, step = map(Decimal, densities.replace(",", ".").split(":"))
        count = int((last - first) // step) + 1 if (last - first) * step >= 0 else 0  # `//` refuses a huge result
    except (ValueError, ArithmeticError):
        count = 0
    if count < 1:
        raise InputError(
            "densities must be FROM:TO:STEP, such as 0.1:0.9:0.1, or a list such as 0.2,0.5, not {densities}",
            densities=quoted(densities),
        )
    check_points(count)
    return [float(first + number * step) for number in range(count)]


def check_points(count: int) -> None:
    if not 1 <= count <= limits.SWEEP_POINTS:
        raise InputError(
            "a sweep must have from 1 to {sweep_points:,} points, not {count:,}",
            sweep_points=limits.SWEEP_POINTS,
            count=count,
        )
