"""Whole numbers as people type them, and as they are shown where there is little room."""

import re
from decimal import Decimal

from lifelab.base.errors import InputError, quoted
from lifelab.base.language import number

_MOST_SHOWN_DIGITS = 12
_MOST_DIGITS = 4200  # Python prints few more

_PLAIN = r"([+-]?\d+(?:_\d+)*)(?:\.0+)?"
_GROUPED = r"[1-9]\d{0,2}([,\s])\d{3}(?:\1\d{3})*"
_SCIENTIFIC = r"\d{1,20}(\.\d{1,20})?e\+?\d{1,3}"
_POWER = r"(\d{1,9})(?:\^|\*\*)(\d{1,4})"
# In much of the world, a point parts the thousands.
_AMBIGUOUS = r"[1-9]\d{0,2}\.\d{3}"


def parse_count(given: str) -> int:
    """A whole number, written as 1000000, 1,000,000, 1 000 000, 1e6, 10^6 or 10**6."""
    text = given.strip().lower()
    if len(text) > _MOST_DIGITS:
        raise InputError("{given} is too large", given=quoted(given))
    if re.fullmatch(_AMBIGUOUS, text):
        whole, _, decimals = text.partition(".")
        raise InputError(
            "{given} is ambiguous: write {whole}{decimals} or {whole}",
            given=quoted(given),
            whole=whole,
            decimals=decimals,
        )
    if power := re.fullmatch(_POWER, text):
        base, exponent = power.groups()
        if len(base) * int(exponent) > _MOST_DIGITS:
            raise InputError("{given} is too large", given=quoted(given))
        return int(base) ** int(exponent)
    if re.fullmatch(_SCIENTIFIC, text) and Decimal(text) == int(Decimal(text)):
        return int(Decimal(text))
    if grouped := re.fullmatch(_GROUPED, text):
        return int(text.replace(grouped[1], ""))
    if plain := re.fullmatch(_PLAIN, text):
        return int(plain[1])
    raise InputError("expected a whole number, such as 1000000, 1e6 or 2^20, not {given}", given=quoted(given))


def brief(count: int) -> str:
    """The number in full below a million millions, and else as `1.666e29`."""
    digits = str(abs(count))
    if len(digits) <= _MOST_SHOWN_DIGITS:
        return number(count)
    sign = "-" if count < 0 else ""
    return f"{sign}{digits[0]}.{digits[1:4]}e{len(digits) - 1}"
