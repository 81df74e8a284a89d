"""Finding the rows of a grid among the other lines of its file."""

import re
import textwrap
from itertools import product

from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.formats.grid_margins import is_margin, is_numbers
from lifelab.formats.grid_separators import without_separators
from lifelab.formats.grid_symbols import can_be_cells, symbols_in

_MOST_MARGIN_LINES = 12
_CLEAR_SIDE = 5  # with fewer rows or columns, a grid's own lines look too much like numbers to tell them apart


def split_grid(text: str) -> tuple[list[str], list[str], list[str]]:
    """The lines above the grid, its rows with one symbol to a cell, and the lines below."""
    lines = without_separators(text.replace("\xa0", " ").split("\n"))
    span = _span_of_rows(lines)
    # A space is a dead cell, unless more rows can be read by taking it for indentation or padding.
    if len(span) < len(lines) - lines.count(""):
        tidied = textwrap.dedent("\n".join(map(str.rstrip, lines))).split("\n")
        if tidied != lines and len(longer := _span_of_rows(tidied)) > len(span):
            lines = tidied
            span = longer
    if not span or _borders_on_spoilt_row(lines, span):
        raise why_it_is_no_grid(lines)
    return lines[: span.start], lines[span.start : span.stop], lines[span.stop :]


def why_it_is_no_grid(lines: list[str]) -> InputError:
    written = {number: line for number, line in enumerate(lines, start=1) if line.strip()}
    if not written:
        return InputError("there is no pattern: the text is empty")
    middle, *later = list(written.values())[len(written) // 2 :]
    symbols = set(middle)
    for line in later[:_MOST_MARGIN_LINES]:
        symbols |= set(line) if can_be_cells(symbols | set(line)) else set()
    for number, line in written.items() if can_be_cells(symbols) else ():
        if (strays := set(line) - symbols) and (len(line) == len(middle) or not is_margin(line)):
            found = quoted(min(strays, key=line.index))
            return FormatError(number, f"only the symbols {quoted(''.join(sorted(symbols)))}", found)
    number, line = next(iter(written.items()))
    if re.fullmatch(r"[\s+-]*\d[\d\s.,;eE+-]*", middle):
        return InputError(f"line {number}: this is a table of numbers, not a grid of cells: {quoted(line)}")
    return InputError(f"line {number}: this is not a pattern in any format that lifelab knows: {quoted(line)}")


def _span_of_rows(lines: list[str]) -> range:
    """The most lines in the middle that can be cells, with only margins and empty lines round them."""
    tops = _margin_ends(lines)
    bottoms = [len(lines) - count for count in _margin_ends(lines[::-1])]
    if not tops:
        return range(0)
    core = range(tops[-1], max(tops[-1], bottoms[-1]))
    core_symbols = symbols_in(lines[core.start : core.stop])
    for top, bottom in sorted(product(tops, bottoms), key=lambda ends: ends[0] - ends[1]):
        rest = lines[top : min(core.start, bottom)] + lines[max(core.stop, top) : bottom]
        if top < bottom and can_be_cells(core_symbols | symbols_in(rest)):
            return _without_numbers_like_cells(lines, range(top, bottom))
    return range(0)


def _margin_ends(lines: list[str]) -> list[int]:
    """Each line that is not empty, and has only margins before it."""
    ends = []
    for index, line in enumerate(lines):
        if line:
            ends.append(index)
            if len(ends) > _MOST_MARGIN_LINES or not is_margin(line):
                break
    return ends


def _without_numbers_like_cells(lines: list[str], span: range) -> range:
    """A line such as `10` is a number only beside a clear rectangle of longer rows, or after other numbers."""
    width = max(len(lines[index]) for index in span)
    rows = [index for index in span if len(lines[index]) == width]
    others = [lines[index] for index in span if len(lines[index]) < width]
    is_rectangle = rows[-1] - rows[0] + 1 == len(rows) and all(is_numbers(line) or not line for line in others)
    is_clear = len(rows) >= _CLEAR_SIDE or any(map(is_numbers, lines[: span.start]))
    return range(rows[0], rows[-1] + 1) if is_rectangle and is_clear else span


def _borders_on_spoilt_row(lines: list[str], span: range) -> bool:
    """`100200` next to rows of six digits is no generation."""
    row = lines[span.start]
    beside = lines[max(0, span.start - 1) : span.start] + lines[span.stop : span.stop + 1]
    return row.isdecimal() and any(line.isdecimal() and len(line) == len(row) >= _CLEAR_SIDE for line in beside)
