"""Parsing rows of whole numbers from bytes. In Python, the largest grids would take a minute."""

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Struct

_NEWLINE, _SPACE, _MINUS, _ZERO, _NINE = b"\n -09"
_LARGEST = 2**31 - 1  # Any larger number is read as this one.
_NOT_A_ROW = -1


class Scan(Struct):
    budget: int
    text: Bytes  # It must end with a newline.
    size: int
    at: int
    may_omit_spaces: int
    width: int
    rows: int
    row: int
    values: Indexes


@kernel
def scan_rows(scan: Scan) -> Status:
    """Stops after the last row, at the end of the text, or before a line that is not `width` numbers."""
    for _ in range(scan.budget):
        while scan.at < scan.size and (scan.text[scan.at] == _SPACE or scan.text[scan.at] == _NEWLINE):
            scan.at += 1
        if scan.row == scan.rows or scan.at == scan.size:
            return Status.DONE
        end = _digit_row(scan) if scan.may_omit_spaces and _is_one_word(scan.text, scan.at) else _spaced_row(scan)
        if end == _NOT_A_ROW or scan.text[end] != _NEWLINE:
            return Status.DONE
        scan.at = end
        scan.row += 1
    return Status.PAUSED


@inline
def _is_one_word(text: Bytes, at: int) -> bool:
    """Whether the line has only digits, with no space between them."""
    while _ZERO <= text[at] <= _NINE:
        at += 1
    return text[_skip_spaces(text, at)] == _NEWLINE


@inline
def _digit_row(scan: Scan) -> int:
    for column in range(scan.width):
        if scan.text[scan.at + column] < _ZERO:
            return _NOT_A_ROW
        scan.values[scan.row * scan.width + column] = scan.text[scan.at + column] - _ZERO
    return _skip_spaces(scan.text, scan.at + scan.width)


@inline
def _spaced_row(scan: Scan) -> int:
    text, values, at = scan.text, scan.values, scan.at
    for place in range(scan.row * scan.width, (scan.row + 1) * scan.width):
        is_negative = text[at] == _MINUS
        start = at = at + is_negative
        value = 0
        while _ZERO <= text[at] <= _NINE:
            value = min(10 * value + text[at] - _ZERO, _LARGEST)
            at += 1
        if at == start or (text[at] != _SPACE and text[at] != _NEWLINE):
            return _NOT_A_ROW
        values[place] = -value if is_negative else value
        at = _skip_spaces(text, at)
    return at


@inline
def _skip_spaces(text: Bytes, at: int) -> int:
    while text[at] == _SPACE:
        at += 1
    return at
