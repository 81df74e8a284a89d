"""Cells on a bounded board."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.base.files import FilePath, atomic_writer
from lifelab.bits.structs import Words
from lifelab.cells.geometry import Edges, Size
from lifelab.cells.packed import pack, packed_from_cells, unpack, words_in_row
from lifelab.engines.board import advance_rows
from lifelab.patterns.arrays import as_grid, live_coordinates
from lifelab.patterns.formats.rle import Rle, read_rle, write_rle
from lifelab.patterns.random_boards import check_density, fill_at_random
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import LIFE, Rule

_GRID_LETTERS = {Edges.TORUS: "T", Edges.DEAD: "P"}


@dataclass(frozen=True, slots=True)
class Cell:
    x: int
    y: int
    alive: bool

    def __bool__(self) -> bool:
        return self.alive


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Board:
    """A frozen rectangle of cells, with (0, 0) at its top left. Make one with `random` or a `from_` method."""

    _rows: Words
    width: int
    height: int
    edges: Edges
    rule: Rule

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
        size = Size.parse((width, height))
        rows = np.zeros((size.height, words_in_row(size.width)), np.uint32)
        board = cls(rows, *size, Edges.parse(edges), Rule.parse(rule))
        fill_at_random(rows, [check_seed(seed)], size, check_density(density))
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
        return board_of(read_rle(text), size, edges, rule)

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self._rows).sum())

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is not on a board of {self.width}x{self.height}")
        return Cell(x, y, bool(self._rows[y, x // 32] >> x % 32 & 1))

    def advance(self, generations: int = 1) -> "Board":
        generations = whole_number("generations", generations, 0, limits.COORDINATE)
        rows = advance_rows(self._rows, self.rule, Size(self.width, self.height), self.edges, generations)
        return Board(rows, self.width, self.height, self.edges, self.rule)

    def to_array(self) -> NDArray[np.bool_]:
        """The whole board, indexed [y, x]."""
        return unpack(self._rows, self.width)

    def to_rle(self) -> str:
        if self.population > limits.LIVE_CELLS:
            raise InputError(f"the board has more live cells than RLE's limit of {limits.LIVE_CELLS:,}")
        rule = f"{self.rule}:{_GRID_LETTERS[self.edges]}{self.width},{self.height}"
        return write_rle(Rle(live_coordinates(self.to_array()), rule, (self.width, self.height), None))

    def save(self, path: FilePath) -> None:
        """Write RLE."""
        with atomic_writer(path) as stream:
            stream.write(self.to_rle())

    def _key(self) -> tuple[object, ...]:
        return self.width, self.height, self.edges, self.rule, self._rows.tobytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<Board: {self.population:,} cells on {self.width}x{self.height}, {self.edges}, {self.rule}>"


def board_of(
    rle: Rle, size: str | tuple[int, int] | None = None, edges: str | None = None, rule: Rule | str | None = None
) -> Board:
    own_rule, _, suffix = (rle.rule or "").partition(":")
    own_size, own_edges = _parse_grid(suffix) if suffix else (rle.box, Edges.TORUS)
    if not size and own_size == (0, 0):
        raise InputError("the text does not say how large the board is: give its size")
    width, height = size = Size.parse(size or own_size)
    cells = rle.cells + _corner(rle, size)
    if len(cells) and (cells.min() < 0 or (cells.max(axis=0) >= size).any()):
        raise InputError(f"the pattern does not fit on a board of {size}")
    rule = Rule.parse(rule or own_rule or LIFE)
    return Board(
        packed_from_cells(cells[:, 0], cells[:, 1], width, height), width, height, Edges.parse(edges or own_edges), rule
    )


def _parse_grid(suffix: str) -> tuple[tuple[int, int], Edges]:
    match = re.fullmatch(r"([TP])([1-9]\d{0,18})(?:,([1-9]\d{0,18}))?", "".join(suffix.upper().split()))
    if not match:
        raise InputError(f"the grid {quoted(suffix)} is not supported: expected a torus T50,20 or dead edges P50,20")
    edges = next(edges for edges, letter in _GRID_LETTERS.items() if letter == match[1])
    return (int(match[2]), int(match[3] or match[2])), edges


def _corner(rle: Rle, size: Size) -> tuple[int, int]:
    """Where Golly puts the pattern: its (0, 0) is in the middle of the board."""
    if rle.position:
        x, y = (max(-limits.BOARD_SIDE, min(limits.BOARD_SIDE, value)) for value in rle.position)
    elif 0 < rle.box[0] <= size.width and 0 < rle.box[1] <= size.height:
        x, y = -(rle.box[0] // 2), -(rle.box[1] // 2)
    else:
        return 0, 0
    return x + size.width // 2, y + size.height // 2
