"""Numbers for places that have little room."""

_MOST_DIGITS = 12


def brief(number: int) -> str:
    """In full below a million millions, and else as `1.666e29`."""
    digits = str(abs(number))
    if len(digits) <= _MOST_DIGITS:
        return f"{number:,}"
    return f"{'-' * (number < 0)}{digits[0]}.{digits[1:4]}e{len(digits) - 1}"
