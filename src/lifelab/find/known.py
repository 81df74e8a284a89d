"""The cells of an oscillator that the user already has."""

import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import FormatError, InputError, blaming, quoted
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, mark_as_input, read_text, with_plain_line_ends
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.formats.reading import read_documents
from lifelab.geometry.rectangles import Size
from lifelab.patterns.board import Board
from lifelab.patterns.loading import load
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.sources import label_of
from lifelab.rules.rule import LIFE, Rule

_ALIVE = 1
_DEAD = -1
_FREE = 0
_SIGNS = dict.fromkeys("o*1#x", _ALIVE) | dict.fromkeys(".0b_-", _DEAD) | {"?": _FREE}
_SEPARATORS = re.compile(r'[\s,;"]')
# A comment has a mark, and a title has a word. Three signs in a row, such as `obo`, make no word.
_NO_CELLS = re.compile(r"\s*!|\s*#[CNDR]\b|.*(?![obx]{3})[^\W\d_]{3}", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)
class Known:
    """`signs[generation, y, x]` is 1 for a live cell, -1 for a dead one, and 0 for a free one."""

    signs: NDArray[np.int8]
    is_grid: bool  # A grid draws its own box. A pattern is only its live cells.
    rule: Rule | None = None

    @property
    def size(self) -> Size:
        return Size(self.signs.shape[2], self.signs.shape[1])

    def centred_in(self, box: Size) -> NDArray[np.int8]:
        spare = box.height - self.size.height, box.width - self.size.width
        if min(spare) < 0:
            raise InputError("the known cells take {size}, and do not fit in a box of {box}", size=self.size, box=box)
        return np.pad(self.signs, [(0, 0), *((cells // 2, cells - cells // 2) for cells in spare)])


def known_cells(source: Pattern | Board | FilePath) -> Known:
    """From a grid in which `?` is a free cell, as text or in a file. Or from any pattern, whose live cells are kept."""
    if isinstance(source, Pattern | Board):
        return _of_pattern(source)
    if isinstance(source, str) and "\n" in source:
        return _of_text(with_plain_line_ends(source))
    if source != STANDARD_STREAM and not _exists(source):
        return _of_pattern(load(source))
    text = read_text(source)
    with blaming(label_of(source)):
        known = _of_text(text)
    # A find must not be saved over the grid that it came from.
    mark_as_input(source, Content.PUZZLE if known.is_grid else Content.PATTERN)
    return known


def _exists(path: FilePath) -> bool:
    try:
        return Path(path).exists()
    except (OSError, ValueError):  # A long apgcode is no name for a file.
        return False


def _of_text(text: str) -> Known:
    lines = list(enumerate(text.split("\n"), start=1))
    if any("?" in line and not _NO_CELLS.match(line) for _, line in lines):
        return Known(_grids(lines), is_grid=True)
    documents = read_documents(text)
    if len(documents) != 1:
        raise InputError("it holds {documents:,} patterns. Choose one, as in FILE#1", documents=len(documents))
    (document,) = documents
    return _of_pattern(Pattern(Configuration.at_generation(0, document.store, Rule.parse(document.rule or LIFE))))


def _of_pattern(pattern: Pattern | Board) -> Known:
    pattern.configuration.require_plain(Message("a search"))
    figure = pattern.to_pattern() if isinstance(pattern, Board) else pattern
    if not figure.population:
        raise InputError("the known pattern has no live cells")
    return Known(figure.to_array()[None].astype(np.int8), is_grid=False, rule=figure.rule)


def _grids(lines: list[tuple[int, str]]) -> NDArray[np.int8]:
    """Empty lines and titles part the generations."""
    rows = [(number, "" if _NO_CELLS.match(line) else _SEPARATORS.sub("", line).lower()) for number, line in lines]
    grids = [list(run) for has_cells, run in groupby(rows, lambda row: bool(row[1])) if has_cells]
    if all(len(grid) == 1 for grid in grids):  # The file is double-spaced.
        grids = [[row for (row,) in grids]]
    width = len(grids[0][0][1])
    for grid in grids:
        for number, row in grid:
            if strange := next((sign for sign in row if sign not in _SIGNS), None):
                raise FormatError(
                    number, Message("O for a live cell, . for a dead one or ? for a free one"), quoted(strange)
                )
            if len(row) != width:
                raise FormatError(number, Message("{width} cells, as in the first row", width=width), str(len(row)))
        if len(grid) != len(grids[0]):
            raise FormatError(
                grid[0][0],
                Message("a generation of {grids} rows, as the first has", grids=len(grids[0])),
                str(len(grid)),
            )
    return np.array([[[_SIGNS[sign] for sign in row] for _, row in grid] for grid in grids], np.int8)
