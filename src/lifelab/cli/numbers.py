"""Numbers as people type them. A default, or a value from a settings file, comes as a number already."""

import re
from decimal import Decimal

from typer import BadParameter

from lifelab.base.errors import quoted

_MOST_DIGITS = 4200  # Python prints few more
_GROUPED = r"[1-9]\d{0,2}(,\d{3})+"
_SCIENTIFIC = r"\d{1,20}(\.\d{1,20})?e\+?\d{1,3}"
_POWER = r"(\d{1,9})(?:\^|\*\*)(\d{1,4})"


def count(given: str | int) -> int:
    text = str(given).strip().lower()
    if power := re.fullmatch(_POWER, text):
        if len(power[1]) * int(power[2]) > _MOST_DIGITS:
            raise BadParameter(f"{quoted(given)} is too large")
        return int(power[1]) ** int(power[2])
    if re.fullmatch(_SCIENTIFIC, text) and Decimal(text) == int(Decimal(text)):
        return int(Decimal(text))
    try:
        return int(text.replace(",", "") if re.fullmatch(_GROUPED, text) else re.sub(r"\.0+$", "", text))
    except ValueError:
        raise BadParameter(f"expected a whole number, such as 1000000, 1e6 or 2^20, not {quoted(given)}") from None


def megabytes(given: str | int) -> int:
    if not (size := re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?) *(?:([mg])i?b?)?", str(given).strip().lower())):
        raise BadParameter(f"expected megabytes, such as 500, or gigabytes, such as 4G, not {quoted(given)}")
    return round(float(size[1]) * (1024 if size[2] == "g" else 1))


def share(given: str | float) -> float:
    text = str(given).strip().replace(",", ".")
    try:
        return float(Decimal(text[:-1]) / 100 if text.endswith("%") else text)
    except (ArithmeticError, ValueError):
        raise BadParameter(f"expected a share, such as 0.35 or 35%, not {quoted(given)}") from None
