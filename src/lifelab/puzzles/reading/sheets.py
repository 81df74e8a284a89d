"""Sudokus as spreadsheets and NumPy save them, where an empty cell may be nothing between two separators."""

import re
from itertools import groupby

from lifelab.base.errors import InputError
from lifelab.puzzles import limits

Row = list[str]

_LEAST_SIDE_WITH_LETTERS = 16
_SEPARATOR = re.compile("[,;\t]")
_FIELD = re.compile(r"\d{0,2}|\.")
_LETTER = re.compile("[A-Za-z]")
_SHEET_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_FLOAT = re.compile(r"\d{1,2}(\.\d*)?([eE][+-]?\d{1,2})?")


def as_spaced_rows(lines: list[str]) -> list[str]:
    """Each row of fields becomes cells with spaces between them, and `.` for an empty one. Other lines stay."""
    respelled: list[str] = []
    for is_sheet, group in groupby(lines, key=lambda line: not line.strip(" ") or _fields(line) is not None):
        part = list(group)
        respelled += _respelled(list(map(_fields, part)), len(respelled) + 1) if is_sheet else part
    return respelled


def is_comment(line: str) -> bool:
    """A spreadsheet's error, such as `#DIV/0!`, is no comment."""
    return line.startswith(("#", "```")) and not _SHEET_ERROR.match(line)


def whole_number(word: str) -> str:
    """`5.0` and `5.000e+00` become `5`. Any other word stays, and so does `5.`, which is two cells."""
    is_float = not word.isdecimal() and not word.endswith(".") and _FLOAT.fullmatch(word)
    return str(int(float(word))) if is_float and float(word).is_integer() else word


def _fields(line: str) -> Row | None:
    """None unless the fields are cells. One stray among them is kept, so that it is reported in its row."""
    fields = [whole_number(field.strip(' "\xa0')) for field in _SEPARATOR.split(line)]
    has_letters = len(fields) >= _LEAST_SIDE_WITH_LETTERS  # in a narrower sheet they are the headings of columns
    strays = [field for field in fields if not (_FIELD.fullmatch(field) or (has_letters and _LETTER.fullmatch(field)))]
    has_one_word = len(strays) == 1 and re.search("[A-Za-z]", strays[0]) and not is_comment(line)
    is_spoilt_row = has_one_word and sum(map(str.isdecimal, fields)) > 1
    return fields if len(fields) > 1 and (is_spoilt_row or not strays) else None


def _respelled(lines: list[Row | None], first_line: int) -> list[str]:
    """None stands for an empty line."""
    rows = {index: row for index, row in enumerate(lines) if row is not None}
    filled = [row for row in rows.values() if any(row)]
    side = None if _is_written_out(filled) else _side_of(list(rows.values()))
    if side is None:
        return [" ".join(row or []) for row in lines]
    is_trimmed = all(row[-1] for row in filled) and any("" in row for row in filled)
    kept = {index: _cells(rows[index], side, is_trimmed) for index in _rows_that_count(rows, side, first_line)}
    return [" ".join(kept.get(index, [])) for index in range(len(lines))]


def _is_written_out(filled: list[Row]) -> bool:
    """Whether every cell has a symbol, so that an empty field is only padding."""
    counts = {len(row) - row.count("") for row in filled}
    has_symbol_for_empty = any("0" in row or "." in row for row in filled)
    is_rectangle = len(counts) == 1 and counts <= set(limits.SUDOKU_SIDES)
    return is_rectangle and (has_symbol_for_empty or counts == {len(filled)})


def _side_of(rows: list[Row]) -> int | None:
    """The largest that the rows have room for. None if they cannot be rows of a Sudoku."""
    width = max(map(len, rows), default=0)
    side = max((side for side in limits.SUDOKU_SIDES if side <= width), default=None)
    is_padding = width != side and not any(map(any, rows))
    return None if is_padding else side


def _cells(row: Row, side: int, is_trimmed: bool) -> Row:
    """Padding on the right is dropped. Short rows are filled only if no row spells out its empty end."""
    cells = row if any(row[side:]) else row[:side]
    padding = [""] * (side - len(cells)) if is_trimmed else []
    return [cell or "." for cell in cells + padding]


def _rows_that_count(rows: dict[int, Row], side: int, first_line: int) -> list[int]:
    """A row of empty fields is a row of the grid or padding, whichever gives whole grids."""
    every = list(rows)
    filled = [index for index in every if any(rows[index])]
    if not filled:
        return every if len(every) == side else []
    if len(filled) == side:
        return filled
    inner = [index for index in every if filled[0] <= index <= filled[-1]]
    choices = {tuple(choice) for choice in (every, inner, filled) if len(choice) % side == 0}
    if len(choices) > 1 and len(inner) != side:
        raise InputError(
            "line {first_line}: cannot tell the empty rows from the gaps between grids. Write 0 in them",
            first_line=first_line,
        )
    return list(min(choices, key=len, default=every))
