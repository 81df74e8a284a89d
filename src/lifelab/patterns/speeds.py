"""Speeds as the Life community writes them."""

from fractions import Fraction

from lifelab.base.language import Message


def speed_of(period: int | None, displacement: tuple[int, int] | None) -> str | None:
    """Such as `c/4 diagonal`, where c is one cell a generation. None if it stays in place."""
    if not (period and displacement and any(displacement)):
        return None
    least, most = sorted(map(abs, displacement))
    if 0 < least < most:
        return f"({most},{least})c/{period}"
    cells, generations = Fraction(most, period).as_integer_ratio()
    speed = f"{cells if cells > 1 else ''}c/{generations}"
    return Message("{speed} diagonal", speed=speed) if least else Message("{speed} orthogonal", speed=speed)
