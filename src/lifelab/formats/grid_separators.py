"""Grids of 0 and 1 with something between the cells, as NumPy and spreadsheets save them."""

import re

from lifelab.base.errors import FormatError, quoted

# A spreadsheet may leave its dead cells empty.
_ROWS = {mark: re.compile(rf"[01]?(?:{mark}[01]?)++") for mark in ",;\t"} | {" ": re.compile(r"[01](?: [01])++")}
_SEPARATORS = "".join(_ROWS)


def without_separators(lines: list[str]) -> list[str]:
    """Rows such as `0,1,1` or `0.0 1.0 1.0` become `011`. Any other grid is left as it is."""
    written = [line for line in lines if line.strip(_SEPARATORS)]
    middle = written[len(written) // 2] if written else ""
    separator = next((mark for mark, row in _ROWS.items() if row.fullmatch(_plain(middle, mark))), None)
    if separator is None:
        return lines
    plain = [_plain(line, separator) for line in lines]
    rows = {index: line for index, line in enumerate(plain) if _ROWS[separator].fullmatch(line)}
    has_zeros, has_ones = (any(digit in row for row in rows.values()) for digit in "01")
    if separator == " " and not (has_zeros and has_ones) and set(written) != {middle.strip()}:
        return lines  # one digit, drawn on spaces
    for index, line in enumerate(plain):
        if index not in rows:
            _refuse_spoilt_row(line.split(separator), index + 1, len(_plain(middle, separator).split(separator)))
    # Where dead cells are written out, an empty line is no row, and an empty end is no part of one.
    return [
        _joined(line.rstrip(separator) if has_zeros else line, separator)
        if index in rows
        else lines[index].strip(_SEPARATORS)
        for index, line in enumerate(plain)
        if line.strip(separator) or (index in rows and not has_zeros)
    ]


def _plain(line: str, separator: str) -> str:
    """With each cell as one digit."""
    if any(mark in line for mark in '."eE'):
        line = re.sub(r"(?<=\b[01])(?:\.0*)?(?:e[+-]?0+)?(?![\d.])", "", line.lower().replace('"', ""))
        line = line.replace("true", "1").replace("false", "0")
    return line.strip() if separator == " " else line.replace(" ", "")


def _refuse_spoilt_row(fields: list[str], number: int, width: int) -> None:
    """It must not pass for a title or a size."""
    strays = [field for field in fields if field not in ("0", "1", "")]
    if len(fields) >= width and fields.count("0") + fields.count("1") > len(strays) > 0:
        raise FormatError(number, "cells that are 0 or 1", quoted(strays[0]))


def _joined(row: str, separator: str) -> str:
    is_full = len(row) == 2 * row.count(separator) + 1
    return row[::2] if is_full else "".join(cell or "0" for cell in row.split(separator))
