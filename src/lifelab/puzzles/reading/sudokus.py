"""Sudokus: any number, as grids that may have titles, or with one on each line."""

import re
from math import isqrt
from typing import NamedTuple

import numpy as np

from lifelab.base.errors import FormatError, quoted
from lifelab.base.files import with_plain_line_ends
from lifelab.base.language import Message
from lifelab.jit.structs import Bytes
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import plain, without_marks
from lifelab.puzzles.reading.sheets import as_spaced_rows, is_comment, whole_number

Lines = list[tuple[int, str]]

_END = Message("the end of the input")
_NINES = re.compile(r"[0-9.]{81}")
_BETWEEN_FIELDS = re.compile(r"[ |:#=]+")
# A puzzle with a slip in it has more digits than a row of 25 numbers, or is about as long as it should be.
_LIKE_NINES = re.compile(r"(?<![^ |:#=])(?:[0-9.]{42}|(?=[^ |:#=/]{76,86}(?![^ |:#=])))")
_RULED = re.compile(r"[-+=| ]+")
_LABEL = re.compile(r"(?:[^\W\d]{1,2}\.? ?|\W)?\d{1,3}[):]?|\d{1,3}\.(?!\.) ?\D*")  # such as 7, 7) or No. 7
_LIKE_CELLS = re.compile(r"[0-9A-Za-z.]{12}")
_MOST_DIGITS_IN_TITLE = 5  # that stand alone
_LINES_BEFORE_NINES = 20


class _Row(NamedTuple):
    number: int  # of its line
    cells: list[str]
    is_spaced: bool


def read_sudokus(text: str) -> Bytes:
    """A stack of grids, with 0 for an empty cell."""
    return read_with_layout(text)[0]


def read_with_layout(text: str) -> tuple[Bytes, bool]:
    """The grids, and whether they are a list, whose answers take one line each."""
    text = without_marks(with_plain_line_ends(text))
    lines = _numbered(text)
    if any(_LIKE_NINES.search(line) for _, line in lines[:_LINES_BEFORE_NINES]):
        return _one_a_line(lines), True
    lines = _numbered("\n".join(as_spaced_rows(text.split("\n"))))
    grids = _grids([(number, line) for number, line in lines if not _RULED.fullmatch(line)])
    return np.array(list(map(_numbers, grids)), np.uint8), len(grids) > 1


def _numbered(text: str) -> Lines:
    """The lines that are neither empty nor comments."""
    numbered = enumerate(map(str.strip, plain(text).split("\n")), start=1)
    return [(number, line) for number, line in numbered if line and not is_comment(line)]


def _is_title(line: str) -> bool:
    """Whether it has words, and is no row with a slip in it."""
    if any("." in run or "0" in run for run in _LIKE_CELLS.findall(line) if not run.islower() or ".." in run):
        return False
    if sum(word == "." or (word.isdecimal() and len(word) == 1) for word in line.split()) > _MOST_DIGITS_IN_TITLE:
        return False
    return len({letter for letter in line.lower() if letter.isalpha()}) >= 3 or bool(_LABEL.fullmatch(line))


def _one_a_line(lines: Lines) -> Bytes:
    if lines[0][1] == str(len(lines) - 1):  # collections often begin with their count
        lines = lines[1:]
    puzzles = [line if _NINES.fullmatch(line) else _puzzle_among_fields(number, line) for number, line in lines]
    digits = "".join(puzzles).replace(".", "0").encode()
    return np.frombuffer(digits, np.uint8).reshape(-1, 9, 9) - np.uint8(ord("0"))


def _puzzle_among_fields(number: int, line: str) -> str:
    """An identifier, a rating or the solution may stand beside it. A title has no puzzle, and gives no text."""
    fields = _BETWEEN_FIELDS.split(line)
    grids = [field for field in fields if _NINES.fullmatch(field)]
    unsolved = [grid for grid in grids if "0" in grid or "." in grid]
    if len(unsolved) > 1:
        raise FormatError(number, Message("one puzzle on the line"), str(len(unsolved)))
    spoilt = [field for field in fields if _LIKE_NINES.match(field) and field not in grids]
    if unsolved or (grids and not spoilt):
        return (unsolved or grids)[0]
    if not spoilt and (_is_title(line) or _RULED.fullmatch(line)):
        return ""
    field = max(spoilt or fields, key=len)
    if stranger := re.search(r"[^0-9.]", field):
        raise FormatError(
            number,
            Message("a digit or '.'"),
            Message("{stranger} after {start} cells", stranger=quoted(stranger[0]), start=stranger.start()),
        )
    raise FormatError(number, Message("a puzzle of 81 cells"), str(len(field)))


def _grids(lines: Lines) -> list[list[_Row]]:
    """All have the same side. A title may stand before or after a grid, but not inside one."""
    grids: list[list[_Row]] = []
    rows: list[_Row] = []
    side = 0
    for number, line in lines:
        cells = _cells(line)
        if not rows and not _are_letters(cells) and _is_title(line):
            continue
        _check_symbols(number, line, cells)
        side = side or len(cells)
        if side not in limits.SUDOKU_SIDES:
            raise FormatError(number, Message("a row of 4, 9, 16 or 25 cells, or 81 with no spaces"), str(side))
        if len(cells) != side:
            raise FormatError(number, Message("a row of {side} cells", side=side), str(len(cells)))
        rows.append(_Row(number, cells, is_spaced=" " in line))
        if len(rows) == side:
            grids.append(rows)
            rows = []
    if rows:
        _numbers(rows)  # a wrong value on an earlier line is the first fault
        raise FormatError(rows[-1].number + 1, Message("row {rows} of {side}", rows=len(rows) + 1, side=side), _END)
    if not lines:
        raise FormatError(1, Message("a Sudoku"), _END)
    if not grids:
        raise FormatError(lines[0][0], Message("a Sudoku"), quoted(lines[0][1]))
    return grids


def _cells(line: str) -> list[str]:
    """A row may have bars between its boxes, and spaces only between its boxes or not at all."""
    words = line.replace("|", " ").split()
    if len(words) in limits.SUDOKU_SIDES and all(re.search(r"\d\.0+$|\de[+-]\d", word.lower()) for word in words):
        return list(map(whole_number, words))
    is_in_boxes = all(len(word) == len(words) <= isqrt(max(limits.SUDOKU_SIDES)) for word in words)
    return list("".join(words)) if len(words) == 1 or is_in_boxes else words


def _are_letters(cells: list[str]) -> bool:
    """Whether they can be a row of a Sudoku that is too large for digits. Its letters are all of one case."""
    symbols = "".join(cells)
    is_large = len(cells) > 9 and len(cells) in limits.SUDOKU_SIDES
    is_of_one_case = symbols in (symbols.upper(), symbols.lower())
    return is_large and is_of_one_case and all(re.fullmatch(r"[0-9]{1,9}|[A-Za-z.]", cell) for cell in cells)


def _check_symbols(number: int, line: str, cells: list[str]) -> None:
    if _are_letters(cells):
        return
    for cell in cells:
        if not re.fullmatch(r"[0-9]{1,9}|\.", cell):
            if len(cells) > 9 and len(cells) not in limits.SUDOKU_SIDES and "".join(cells).isupper():
                raise FormatError(number, Message("a row of 16 or 25 cells"), str(len(cells)))
            raise FormatError(number, Message("a number or '.'"), quoted(line if _is_title(line) else cell))


def _numbers(rows: list[_Row]) -> list[list[int]]:
    side = len(rows[0].cells)
    values = _values_of_symbols(rows, side)
    has_letters = any(map(str.isalpha, values))
    for number, cells, is_spaced in rows:
        if side > 9 and not (is_spaced or has_letters):
            raise FormatError(
                number,
                Message("spaces between the numbers of a {side}x{side} Sudoku", side=side),
                quoted("".join(cells)),
            )
        for column, cell in enumerate(cells):
            if values[cell] > side:
                kind = Message("a number") if cell.isdecimal() else Message("a letter that stands for a number")
                raise FormatError(
                    number,
                    Message("{kind} from 0 to {side}", kind=kind, side=side),
                    Message("'{cell}' in column {column}", cell=cell, column=column),
                )
    return [[values[cell] for cell in row.cells] for row in rows]


def _values_of_symbols(rows: list[_Row], side: int) -> dict[str, int]:
    """A is 10 in a grid that has digits too, and 1 in a grid of letters alone."""
    symbols = {cell for row in rows for cell in row.cells}
    letters = set(filter(str.isalpha, symbols))
    values = {symbol: 0 if symbol == "." else int(symbol) for symbol in symbols - letters}
    has_digits = any(values.values())
    value_of_a = 10 if has_digits else 1
    values |= {letter: value_of_a + ord(letter.upper()) - ord("A") for letter in letters}
    if letters and has_digits and side not in values.values() and _is_zero_a_value(rows):
        values["0"] = side
    return values


def _is_zero_a_value(rows: list[_Row]) -> bool:
    """It is in a grid of 0 to F, whose empty cells are dots. There no row has it twice."""
    has_dots = any("." in row.cells for row in rows)
    zeros = [row.cells.count("0") for row in rows]
    return max(zeros) == 1 and (has_dots or min(zeros) == 1)
