"""Sudokus: one as a grid, or any number with one on each line."""

import re

import numpy as np

from lifelab.base.errors import FormatError, quoted
from lifelab.bits.structs import Bytes
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import plain

Lines = list[tuple[int, str]]

_ONE_LINE = re.compile(r"[0-9.]{81}")
_LONGER_THAN_A_ROW = re.compile(r"[^-+=| ]{42}")  # of 25 numbers with no spaces
_RULED = re.compile(r"[-+=| ]+")
_LONGEST_SHEET = 10_000  # characters


def read_sudokus(text: str) -> Bytes:
    """A stack of grids, with 0 for an empty cell."""
    return read_with_layout(text)[0]


def read_with_layout(text: str) -> tuple[Bytes, bool]:
    """The grids, and whether each was on one line."""
    numbered = enumerate(map(str.strip, plain(_with_empty_fields_filled(text)).split("\n")), start=1)
    lines = [(number, line) for number, line in numbered if line and not line.startswith("#")]
    if lines and _LONGER_THAN_A_ROW.match(lines[0][1]):
        return _one_a_line(lines), True
    return _grid([(number, line) for number, line in lines if not _RULED.fullmatch(line)])[np.newaxis], False


def _with_empty_fields_filled(text: str) -> str:
    """A spreadsheet saves an empty cell as nothing between two separators. It counts only if they make a square."""
    if len(text) > _LONGEST_SHEET:
        return text
    rows = [re.split("[,;\t]", line) for line in text.splitlines()]
    sides = [len(row) for row in rows if len(row) > 1]
    if len(sides) not in limits.SUDOKU_SIDES or set(sides) != {len(sides)}:
        return text
    return "\n".join(" ".join(field if plain(field).strip() or len(row) == 1 else "0" for field in row) for row in rows)


def _one_a_line(lines: Lines) -> Bytes:
    for number, line in lines:
        if not _ONE_LINE.fullmatch(line):
            if stranger := re.search(r"[^0-9.]", line):
                raise FormatError(number, "a digit or '.'", f"{quoted(stranger[0])} after {stranger.start()} cells")
            raise FormatError(number, "a puzzle of 81 cells", str(len(line)))
    digits = "".join(line for _, line in lines).replace(".", "0").encode()
    return np.frombuffer(digits, np.uint8).reshape(-1, 9, 9) - np.uint8(ord("0"))


def _grid(lines: Lines) -> Bytes:
    if not lines:
        raise FormatError(1, "a Sudoku", "the end of the input")
    side = len(_cells(*lines[0]))
    if side not in limits.SUDOKU_SIDES:
        raise FormatError(lines[0][0], "a row of 4, 9, 16 or 25 cells, or 81 with no spaces", str(side))
    grid = [_row(number, line, side) for number, line in lines[:side]]
    if len(lines) < side:
        raise FormatError(lines[-1][0] + 1, f"row {len(lines) + 1} of {side}", "the end of the input")
    if len(lines) > side:
        raise FormatError(lines[side][0], "the end of the input", quoted(lines[side][1]))
    return np.array(grid, np.uint8)


def _row(number: int, line: str, side: int) -> list[int]:
    cells = _cells(number, line)
    if len(cells) != side:
        raise FormatError(number, f"a row of {side} cells", str(len(cells)))
    if side > 9 and " " not in line:
        raise FormatError(number, f"spaces between the numbers of a {side}x{side} Sudoku", quoted(line))
    for column, cell in enumerate(cells):
        if cell > side:
            raise FormatError(number, f"a number from 0 to {side}", f"'{cell}' in column {column}")
    return cells


def _cells(number: int, line: str) -> list[int]:
    """A row may have bars between its boxes, and spaces only between its boxes or not at all."""
    words = line.replace("|", " ").split()
    if len(words) == 1 or all(len(word) == len(words) <= 3 for word in words):
        words = list("".join(words))
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}|\.", word):
            raise FormatError(number, "a number or '.'", quoted(word))
    return [0 if word == "." else int(word) for word in words]
