"""Sizes and rows of numbers."""

import re
from typing import Self

import numpy as np

from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.language import Message
from lifelab.jit.slices import finish
from lifelab.jit.structs import Indexes
from lifelab.puzzles import limits
from lifelab.puzzles.checks import CellError, check_size
from lifelab.puzzles.kernels.scanning import Scan, scan_rows

# Spreadsheets quote numbers and put commas or semicolons between them. Web pages bring their own space and minus sign.
_RESPELLINGS = {"\r\n": "\n", "\r": "\n", "\N{MINUS SIGN}": "-"} | dict.fromkeys('\t,;"\N{NO-BREAK SPACE}', " ")
_LINE = re.compile(rb"[^ \n][^\n]*")
_NOT_A_NUMBER = re.compile(rb"(?<![^ ])(?!-?\d+(?![^ ]))[^ ]+")
_END = Message("the end of the input")


def plain(text: str) -> str:
    """With one kind of line end, and only spaces between numbers."""
    for spelling, usual in _RESPELLINGS.items():
        text = text.replace(spelling, usual)
    return without_marks(text)


def without_marks(text: str) -> str:
    """Without a byte-order mark at the start, or the Ctrl-Z with which DOS ends a file."""
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    return text.rstrip().rstrip("\x1a") if "\x1a" in text else text


def read_grid(text: str) -> Indexes:
    """A size `R C`, then R rows of C whole numbers. Rows of single digits need no spaces."""
    reader = Reader(text)
    grid = reader.rows(*reader.size(), may_omit_spaces=True)
    reader.end()
    return grid


class Reader:
    """Takes a puzzle's parts from its text in turn. Empty lines are skipped."""

    def __init__(self, text: str) -> None:
        self._text = plain(text).encode(errors="replace") + b"\n"
        self._at = 0
        self._last_scan = 0, 0, False  # its start, its width, and whether spaces could be omitted

    def numbers(self, ranges: dict[str, range]) -> list[int]:
        """One for each name, on one line or several."""
        numbers: list[int] = []
        wanted = list(ranges.items())
        while len(numbers) < len(wanted):
            line = self._next_line(wanted[len(numbers)][0])
            for word in line[0].split(None, len(wanted)):
                if len(numbers) == len(wanted):
                    raise self._error(
                        line.start(), Message("the end of the line after {wanted}", wanted=wanted[-1][0]), _shown(word)
                    )
                name, allowed = wanted[len(numbers)]
                if not re.fullmatch(rb"\d{1,18}", word) or int(word) not in allowed:
                    raise self._error(
                        line.start(),
                        Message(
                            "{name}, from {allowed} to {other_allowed:,}",
                            name=name,
                            allowed=allowed[0],
                            other_allowed=allowed[-1],
                        ),
                        _shown(word),
                    )
                numbers.append(int(word))
            self._at = line.end()
        return numbers

    def number(self, name: str, most: int) -> int:
        return self.numbers({name: range(1, most + 1)})[0]

    def size(self, longest_side: int = limits.GRID_CELLS) -> tuple[int, int]:
        sides = range(1, longest_side + 1)
        rows, columns = self.numbers({Message("the number of rows"): sides, Message("the number of columns"): sides})
        try:
            check_size(rows, columns)
        except InputError as error:
            raise InputError("line {at}: {error}", at=self._line_at(self._at), error=error) from None
        return rows, columns

    def rows(self, count: int, width: int, *, may_omit_spaces: bool) -> Indexes:
        self._last_scan = self._at, width, may_omit_spaces
        scan = self._scan(count)
        self._at = scan.at
        if scan.row < count:
            line = self._next_line(Message("row {row:,} of {count:,}", row=scan.row + 1, count=count))
            if stranger := _NOT_A_NUMBER.search(line[0]):
                raise self._error(line.start(), Message("a whole number"), _shown(stranger[0]))
            found = len(_words(line[0], may_omit_spaces))
            raise self._error(
                line.start(),
                Message("a row of {count:,} number", "a row of {count:,} numbers", count=width),
                f"{found:,}",
            )
        return scan.values.reshape(count, width)

    def end(self) -> None:
        if line := _LINE.search(self._text, self._at):
            raise self._error(line.start(), _END, _shown(line[0]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """A wrong value in the rows that were read gets its line, and its spelling there."""
        if isinstance(error, CellError):
            self._at = self._scan(error.row).at
            line = self._next_line(Message("a row"))
            word = _words(line[0], self._last_scan[2])[error.column]
            raise self._error(
                line.start(),
                error.expected,
                Message("{word} in column {column:,}", word=_shown(word), column=error.column),
            ) from None

    def _scan(self, rows: int) -> Scan:
        scan = Scan()
        scan.at, scan.width, scan.may_omit_spaces = self._last_scan
        scan.text, scan.size, scan.rows = np.frombuffer(self._text, np.uint8), len(self._text), rows
        scan.values = np.empty(rows * scan.width, np.int32)
        finish(scan_rows, scan, work=scan.size // 3)
        return scan

    def _next_line(self, expected: str) -> re.Match[bytes]:
        if line := _LINE.search(self._text, self._at):
            return line
        raise FormatError(self._text.rstrip().count(b"\n") + 1 + bool(self._text.strip()), expected, _END)

    def _error(self, at: int, expected: str, found: str) -> FormatError:
        return FormatError(self._line_at(at), expected, found)

    def _line_at(self, at: int) -> int:
        return self._text.count(b"\n", 0, at) + 1


def _words(line: bytes, may_omit_spaces: bool) -> list[bytes]:
    words = line.split()
    return re.findall(rb".", words[0]) if may_omit_spaces and len(words) == 1 and words[0].isdigit() else words


def _shown(word: bytes) -> str:
    return quoted(word[:200].decode(errors="replace").rstrip())
