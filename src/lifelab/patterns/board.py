"""Cells on a bounded board."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.notebooks import Displayed
from lifelab.cells.packed import unpack, words_in_row
from lifelab.cells.plane_cells import PlaneCells, as_strips
from lifelab.cells.rows import Rows
from lifelab.cells.states import Ages
from lifelab.cells.strips import Strips
from lifelab.engines.choice import Engine, Method, board_engine, cells_after
from lifelab.formats.document import Document
from lifelab.formats.rle import parse_rle, write_rle
from lifelab.formats.writing import write_document
from lifelab.geometry.rectangles import Edges, Rectangle, Size
from lifelab.geometry.surfaces import Bounds
from lifelab.geometry.universes import board_bounds, parse_edges, split_suffix
from lifelab.jit.structs import Words
from lifelab.patterns.arrays import as_coordinates, as_rows, check_states
from lifelab.patterns.pattern import Cell, Pattern, is_odd
from lifelab.patterns.random_boards import check_density, fill_at_random
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import LIFE, Rule


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Board(Displayed):
    """A frozen rectangle of cells, with (0, 0) at its top left. Make one with `empty`, `random` or a `from_` method."""

    _rows: Words
    width: int
    height: int
    edges: Edges
    rule: Rule
    _ages: Ages = ()
    _shift: int = 0  # these two as in `Bounds`
    _is_sideways: bool = False
    _odd: bool = False  # whether a background that strobes is alive

    def __post_init__(self) -> None:
        check_states(self._ages, self.rule)

    @classmethod
    def empty(cls, width: int, height: int, *, edges: Edges | str = Edges.TORUS, rule: Rule | str = LIFE) -> "Board":
        return empty_board(board_bounds(Size.parse((width, height)), parse_edges(edges)), Rule.parse(rule))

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
        bounds = board_bounds(Size.parse((width, height)), parse_edges(edges))
        return random_board(bounds, Rule.parse(rule), density, seed)

    @classmethod
    def from_array(cls, cells: ArrayLike, *, edges: Edges | str = Edges.TORUS, rule: Rule | str = LIFE) -> "Board":
        """`cells[y, x]` is alive if it is not zero. Under a Generations rule it is the state."""
        rows = as_rows(cells, rule := Rule.parse(rule))
        return _board_of(rows, board_bounds(Size.parse((rows.width, len(rows.words))), parse_edges(edges)), rule)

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
        rle = parse_rle(text, rule)
        own_rule, bounds = split_suffix(rle.rule)
        if not size and bounds and bounds.is_endless:
            raise InputError(f"the text is for a {bounds}, which is endless: use Pattern.from_rle, or give a size")
        if not (size or bounds) and rle.box == (0, 0):
            raise InputError("the text does not say how large the board is: give its size")
        size = Size.parse(size or (bounds.size if bounds else rle.box))
        bounds, rule = (
            board_bounds(size, parse_edges(edges) if edges else None, bounds),
            Rule.parse(rule or own_rule or LIFE),
        )
        board = board_holding(rle.cells.moved(*rle.corner_on(size)), bounds.area, bounds, rule)
        return replace(board, _odd=is_odd(rule, rle.generation))

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._rows).sum())

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is not on a board of {self.width}x{self.height}")
        is_there, *age = (int(plane[y, x // 32]) >> x % 32 & 1 for plane in (self._rows, *self._ages))
        return Cell(x, y, bool(is_there), is_there + sum(bit << place for place, bit in enumerate(age)))

    def advance(self, generations: int = 1) -> "Board":
        if not (generations := whole_number("generations", generations, 0, limits.COORDINATE)):
            return self
        return self._after(generations, cells_after(self._engine(), generations))

    def place(self, figure: Pattern, at: tuple[int, int] | None = None) -> "Board":
        """This board with a figure added: centred, or with its corner `at` (x, y). It may cross a torus's seams."""
        box = figure._store.box
        if box.width > self.width or box.height > self.height:
            raise InputError(f"the pattern of {box.width}x{box.height} does not fit on a board of {self._size}")
        cells = figure.moved(-box.left, -box.top)._cells
        centred = self.width // 2 - box.width // 2, self.height // 2 - box.height // 2
        x, y = centred if at is None else as_coordinates([at])[0].tolist()
        if self.edges is Edges.TORUS:
            xs, ys = cells.points().T
            cells = Strips.from_points(
                (xs + x) % self.width, (ys + y) % self.height, cells.states() if cells.ages else None
            )
        else:
            cells = cells.moved(x, y)
        added = board_holding(cells, Rectangle(0, 0, *self._size), self._bounds, self.rule)._store
        return self._holding(self._store.under(added))

    def to_pattern(self) -> Pattern:
        """The same cells on the plane."""
        return Pattern(self._cells, self.rule, self._odd)

    def to_array(self) -> NDArray[Any]:
        """The whole board, indexed [y, x]: booleans, or the states of a Generations rule."""
        if self.rule.states > 2:
            return self._store.state_raster(Rectangle(0, 0, *self._size))
        return unpack(self._rows, self.width)

    def to_rle(self) -> str:
        return "".join(write_rle(self._document()))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """As `Pattern.save`."""
        write_document(self._document(), path, format, symbols)

    @property
    def _size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def _bounds(self) -> Bounds:
        return Bounds(self._size, self.edges, self._shift, self._is_sideways)

    @property
    def _store(self) -> Rows:
        return Rows(self._rows, self.width, self._ages)

    @property
    def _cells(self) -> Strips:
        return Strips.from_rows(self._rows, self._ages)

    def _with(self, cells: Strips) -> "Board":
        return self._holding(Rows.from_strips(cells, *self._size))

    def _holding(self, rows: Rows) -> "Board":
        return replace(self, _rows=rows.words, _ages=rows.ages)

    def _after(self, generations: int, cells: Rows) -> "Board":
        """From what its engine holds by then."""
        return replace(self._holding(cells.copy()), _odd=is_odd(self.rule, self._odd + generations))

    def _engine(self, method: Method = Method.AUTO, threads: int | None = None) -> Engine[Rows]:
        return board_engine(self._store, self.rule, self._bounds, method, threads, odd=self._odd)

    def _require_plain(self, job: str) -> None:
        self._bounds.require_plain(job)

    def _document(self) -> Document:
        if self.population > limits.LIVE_CELLS:
            raise InputError(f"the board has more live cells than a file's limit of {limits.LIVE_CELLS:,}")
        cells = self._cells.moved(*self._bounds.area[:2])
        return Document(cells, str(self.rule), generation=int(self._odd)).within(self._bounds)

    def _key(self) -> tuple[object, ...]:
        return self._bounds, self.rule, self._odd, *(plane.tobytes() for plane in (self._rows, *self._ages))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        rule = str(self.rule) + ", in an odd generation" * self._odd
        return f"<Board: {self.population:,} cells on {self.width}x{self.height}, {self.edges}, {rule}>"


def _board_of(rows: Rows, bounds: Bounds, rule: Rule) -> Board:
    return Board(rows.words, *bounds.size, bounds.edges, rule, rows.ages, bounds.shift, bounds.is_sideways)


def empty_board(bounds: Bounds, rule: Rule) -> Board:
    width, height = bounds.size
    return _board_of(Rows(np.zeros((height, words_in_row(width)), np.uint32), width), bounds, rule)


def random_board(bounds: Bounds, rule: Rule, density: float, seed: str | int | None = None) -> Board:
    board = empty_board(bounds, rule)
    fill_at_random(board._rows, [check_seed(seed)], bounds.size, check_density(density))
    return board


def board_holding(cells: PlaneCells, frame: Rectangle, bounds: Bounds, rule: Rule) -> Board:
    """The board that covers this part of the plane."""
    size, box = bounds.size, cells.box.moved(-frame.left, -frame.top)
    if not frame.holds(cells.box):
        is_too_large = box.width > size.width or box.height > size.height
        where = "" if is_too_large else f", with its corner at {box.left},{box.top},"
        raise InputError(f"the pattern of {box.width}x{box.height}{where} does not fit on a board of {size}")
    return _board_of(Rows.from_strips(as_strips(cells).moved(-frame.left, -frame.top), *size), bounds, rule)
