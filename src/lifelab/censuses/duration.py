"""Lengths of time, as people type them."""

import re
from datetime import timedelta

from lifelab.base.errors import InputError, quoted

_UNITS = {
    "w wk week weeks": 7 * 86400,
    "d day days": 86400,
    "h hr hrs hour hours": 3600,
    "m min mins minute minutes": 60,
    "s sec secs second seconds": 1,
}
_SECONDS = {name: seconds for names, seconds in _UNITS.items() for name in names.split()}
_NUMBER = r"\d{1,12}(?:\.\d+)?|\.\d+"
_PART = rf"({_NUMBER})\s*({'|'.join(_SECONDS)})(?![a-z])\s*"


def parse_duration(duration: str | float | timedelta) -> float:
    """The seconds in `8h`, `1h30m` or `2.5 days`. A bare number is seconds."""
    text = str(duration.total_seconds() if isinstance(duration, timedelta) else duration).strip().lower()
    text += "s" if re.fullmatch(_NUMBER, text) else ""
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART})+", text) else []
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in parts)
    if not seconds:
        raise InputError(
            "a duration must be a length of time such as 90s, 30m, 8h or 1d12h, not {duration}",
            duration=quoted(duration),
        )
    return seconds
