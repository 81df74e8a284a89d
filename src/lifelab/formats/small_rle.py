"""Short, plain RLEs of two states. Python reads or writes one sooner than NumPy can start."""

import re
from collections.abc import Sequence

from lifelab.cells.strips import STRIP, Strips

_LONGEST_TEXT = 300
_WHOLE_STRIP = (1 << STRIP) - 1
_PLAIN = re.compile(
    r"(?:x = \d{1,4}, y = \d{1,4}(?:, rule = (B[0-8]*/S[0-8]*))?\n)?((?:(?:[1-9]\d?)?[bo$]\n?)+)!\n?", re.ASCII
)
_LINE = re.compile(r".{0,69}[bo$!]")
_RUN = re.compile(r"(\d*)([bo$])")


def read_small_rle(text: str) -> tuple[Strips, str | None] | None:
    """The cells and the rule that is stated, or None if the text is not of this kind."""
    match = _PLAIN.fullmatch(text) if len(text) <= _LONGEST_TEXT else None
    if not match:
        return None
    strips: dict[tuple[int, int], int] = {}
    x = 0
    y = 0
    for digits, symbol in _RUN.findall(match[2]):
        count = int(digits) if digits else 1
        if symbol == "$":
            x = 0
            y += count
            continue
        bits = ((1 << count) - 1) << (x % STRIP) if symbol == "o" else 0
        left = x & -STRIP
        while bits:
            strips[y, left] = strips.get((y, left), 0) | (bits & _WHOLE_STRIP)
            bits >>= STRIP
            left += STRIP
        x += count
    return Strips.from_mapping(strips), match[1]


def write_small_rle(cells: Sequence[tuple[int, int]], rule: str) -> str:
    """For one or more cells in reading order, on the plane."""
    left = min(x for x, _ in cells)
    right = max(x for x, _ in cells)
    top = cells[0][1]
    runs: list[str] = []
    column = left
    row = top
    length = 0
    for x, y in cells:
        if y > row or x > column:
            runs += _run(length, "o"), _run(y - row, "$"), _run(x - (left if y > row else column), "b")
            length = 0
        column = x + 1
        row = y
        length += 1
    lines = _LINE.findall(f"{''.join(runs)}{_run(length, 'o')}!")
    position = [f"#CXRLE Pos={left},{top}"] if left or top else []
    return "\n".join([*position, f"x = {right - left + 1}, y = {row - top + 1}, rule = {rule}", *lines, ""])


def _run(count: int, symbol: str) -> str:
    return f"{count}{symbol}" if count > 1 else symbol * count
