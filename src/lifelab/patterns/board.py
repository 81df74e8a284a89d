"""Cells on a bounded board."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.notebooks import Displayed
from lifelab.bits.structs import Words
from lifelab.cells.geometry import Edges, Rectangle, Size
from lifelab.cells.packed import pack, unpack, words_in_row
from lifelab.cells.strips import Strips
from lifelab.engines.choice import board_engine, cells_after
from lifelab.patterns.arrays import as_coordinates, as_grid
from lifelab.patterns.formats.document import Document
from lifelab.patterns.formats.rle import parse_rle, write_rle
from lifelab.patterns.formats.writing import write_document
from lifelab.patterns.pattern import Cell, Pattern
from lifelab.patterns.random_boards import check_density, fill_at_random
from lifelab.patterns.soups import check_seed
from lifelab.patterns.universes import Bounds, split_suffix
from lifelab.rules.rule import LIFE, Rule


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Board(Displayed):
    """A frozen rectangle of cells, with (0, 0) at its top left. Make one with `empty`, `random` or a `from_` method."""

    _rows: Words
    width: int
    height: int
    edges: Edges
    rule: Rule

    @classmethod
    def empty(cls, width: int, height: int, *, edges: Edges | str = Edges.TORUS, rule: Rule | str = LIFE) -> "Board":
        size = Size.parse((width, height))
        rows = np.zeros((size.height, words_in_row(size.width)), np.uint32)
        return cls(rows, *size, Edges.parse(edges), Rule.parse(rule))

    @classmethod
    def random(
        cls,
        width: int,
        height: int,
        *,
        density: float = 0.5,
        seed: str | int | None = None,
        edges: Edges | str = Edges.TORUS,
        rule: Rule | str = LIFE,
    ) -> "Board":
        """With a census's `sample_seed`, size and density, this is that census's board."""
        board = cls.empty(width, height, edges=edges, rule=rule)
        fill_at_random(board._rows, [check_seed(seed)], board._size, check_density(density))
        return board

    @classmethod
    def from_array(cls, cells: ArrayLike, *, edges: Edges | str = Edges.TORUS, rule: Rule | str = LIFE) -> "Board":
        """`cells[y, x]` is alive if it is not zero."""
        grid = as_grid(cells)
        return cls(pack(grid), *Size.parse((grid.shape[1], grid.shape[0])), Edges.parse(edges), Rule.parse(rule))

    @classmethod
    def from_rle(
        cls,
        text: str,
        *,
        size: str | tuple[int, int] | None = None,
        edges: Edges | str | None = None,
        rule: Rule | str | None = None,
    ) -> "Board":
        """The options override the text's rule and its suffix, such as `B3/S23:T50,20`."""
        rle = parse_rle(text)
        own_rule, bounds = split_suffix(rle.rule)
        if not (size or bounds) and rle.box == (0, 0):
            raise InputError("the text does not say how large the board is: give its size")
        size = Size.parse(size or (bounds.size if bounds else rle.box))
        edges = Edges.parse(edges or (bounds.edges if bounds else Edges.TORUS))
        cells = rle.cells.moved(*rle.corner_on(size))
        return board_holding(cells, Rectangle.about_origin(*size), edges, Rule.parse(rule or own_rule or LIFE))

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._rows).sum())

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is not on a board of {self.width}x{self.height}")
        return Cell(x, y, bool(self._rows[y, x // 32] >> x % 32 & 1))

    def advance(self, generations: int = 1) -> "Board":
        if not (generations := whole_number("generations", generations, 0, limits.COORDINATE)):
            return self
        engine = board_engine(self._rows, self.rule, self._size, self.edges)
        return replace(self, _rows=cells_after(engine, generations).copy())

    def place(self, figure: Pattern, at: tuple[int, int] | None = None) -> "Board":
        """This board with a figure added: centred, or with its corner `at` (x, y). It may cross a torus's seams."""
        cells, box = figure._cells.at_origin(), figure._cells.box
        centred = self.width // 2 - box.width // 2, self.height // 2 - box.height // 2
        x, y = centred if at is None else as_coordinates([at])[0].tolist()
        if self.edges is Edges.TORUS and box.width <= self.width and box.height <= self.height:
            xs, ys = cells.points().T
            cells = Strips.from_points((xs + x) % self.width, (ys + y) % self.height)
        else:
            cells = cells.moved(x, y)
        added = board_holding(cells, Rectangle(0, 0, *self._size), self.edges, self.rule)
        return replace(self, _rows=np.bitwise_or(self._rows, added._rows, out=added._rows))

    def to_pattern(self) -> Pattern:
        """The same cells on the plane."""
        return Pattern(Strips.from_rows(self._rows), self.rule)

    def to_array(self) -> NDArray[np.bool_]:
        """The whole board, indexed [y, x]."""
        return unpack(self._rows, self.width)

    def to_rle(self) -> str:
        return "".join(write_rle(self._document()))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """As `Pattern.save`."""
        write_document(self._document(), path, format, symbols)

    @property
    def _size(self) -> Size:
        return Size(self.width, self.height)

    def _document(self) -> Document:
        if self.population > limits.LIVE_CELLS:
            raise InputError(f"the board has more live cells than a file's limit of {limits.LIVE_CELLS:,}")
        cells = Strips.from_rows(self._rows).moved(*Rectangle.about_origin(*self._size)[:2])
        return Document(cells, str(self.rule)).within(Bounds(self._size, self.edges))

    def _key(self) -> tuple[object, ...]:
        return self.width, self.height, self.edges, self.rule, self._rows.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<Board: {self.population:,} cells on {self.width}x{self.height}, {self.edges}, {self.rule}>"


def board_holding(cells: Strips, frame: Rectangle, edges: Edges, rule: Rule) -> Board:
    """The board that covers this part of the plane."""
    size, box = Size.parse((frame.width, frame.height)), cells.box.moved(-frame.left, -frame.top)
    if not frame.holds(cells.box):
        is_too_large = box.width > size.width or box.height > size.height
        where = "" if is_too_large else f", with its corner at {box.left},{box.top},"
        raise InputError(f"the pattern of {box.width}x{box.height}{where} does not fit on a board of {size}")
    return Board(cells.moved(-frame.left, -frame.top).to_rows(*size), *size, edges, rule)
