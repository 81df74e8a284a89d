"""Live cells on the unbounded plane."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import whole_number
from lifelab.base.files import FilePath
from lifelab.base.notebooks import Displayed
from lifelab.bits.structs import Integers
from lifelab.cells.geometry import Rectangle
from lifelab.cells.packed import pack
from lifelab.cells.strips import Strips, check_reach
from lifelab.engines.choice import cells_after, plane_engine
from lifelab.patterns.arrays import as_coordinates, as_grid, check_array_size
from lifelab.patterns.formats.document import Document
from lifelab.patterns.formats.rle import parse_rle, write_rle
from lifelab.patterns.formats.writing import write_document
from lifelab.patterns.soups import CORNER, check_seed, parse_symmetry, soup_rows
from lifelab.rules.rule import LIFE, Rule

_STRIPS_AT_ONCE = 1 << 12


@dataclass(frozen=True, slots=True)
class Cell:
    """A view of one place. Patterns and boards store bits."""

    x: int
    y: int
    alive: bool

    def __bool__(self) -> bool:
        return self.alive


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Pattern(Displayed):
    """A frozen set of live cells under a rule. x runs right and y runs down. Make one with a `from_` method."""

    _cells: Strips
    rule: Rule

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]] | Integers, *, rule: Rule | str = LIFE) -> "Pattern":
        """From pairs (x, y), in any order."""
        pairs = as_coordinates(cells if isinstance(cells, np.ndarray) else list(cells))
        return cls(Strips.from_points(*pairs.T), Rule.parse(rule))

    @classmethod
    def from_array(cls, cells: ArrayLike, *, rule: Rule | str = LIFE) -> "Pattern":
        """`cells[y, x]` is alive if it is not zero."""
        return cls(Strips.from_rows(pack(as_grid(cells))), Rule.parse(rule))

    @classmethod
    def from_rle(cls, text: str, *, rule: Rule | str | None = None) -> "Pattern":
        """`rule` overrides the text's own."""
        rle = parse_rle(text)
        return cls(rle.cells.moved(*rle.position or (0, 0)), Rule.parse(rule or rle.rule or LIFE))

    @property
    def population(self) -> int:
        return self._cells.population

    @property
    def corner(self) -> tuple[int, int]:
        """The top left of the live cells' bounding box."""
        return self._cells.box[:2]

    @property
    def width(self) -> int:
        return self._cells.box.width

    @property
    def height(self) -> int:
        return self._cells.box.height

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        return Cell(x, y, bool(self._cells.raster(Rectangle(x, y, 1, 1))[0, 0]))

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each live cell as (x, y), in reading order."""
        for start in range(0, len(self._cells), _STRIPS_AT_ONCE):
            yield from zip(*self._cells[start : start + _STRIPS_AT_ONCE].points().T.tolist(), strict=True)

    def advance(self, generations: int = 1) -> "Pattern":
        if not (generations := whole_number("generations", generations, 0, limits.COORDINATE)):
            return self
        cells = cells_after(plane_engine(self._cells, self.rule), generations)
        check_reach(cells.box)
        return Pattern(cells, self.rule)

    def moved(self, dx: int, dy: int) -> "Pattern":
        dx, dy = (whole_number("a distance", step, -2 * limits.COORDINATE, 2 * limits.COORDINATE) for step in (dx, dy))
        return Pattern(self._cells.moved(dx, dy), self.rule)

    def rotated(self, quarter_turns: int = 1) -> "Pattern":
        """Turned clockwise. Its corner stays where it is."""
        turns = whole_number("quarter turns", quarter_turns, -limits.COORDINATE, limits.COORDINATE) % 4
        return self._mapped(np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), turns))

    def flipped(self) -> "Pattern":
        """With left and right exchanged. Its corner stays where it is."""
        return self._mapped(np.array([[-1, 0], [0, 1]]))

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of both, under the first one's rule."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(Strips.union([self._cells, other._cells]), self.rule)

    def to_array(self) -> NDArray[np.bool_]:
        """The bounding box, indexed [y, x]."""
        box = self._cells.box
        check_array_size(box.width, box.height)
        return self._cells.raster(box)

    def to_rle(self) -> str:
        return "".join(write_rle(self._document()))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """In the format that the extension names, or else RLE. `symbols` are those of a grid: live, then dead."""
        write_document(self._document(), path, format, symbols)

    def _document(self) -> Document:
        return Document(self._cells, str(self.rule))

    def _mapped(self, matrix: Integers) -> "Pattern":
        image = Strips.from_points(*(self._cells.points() @ matrix).T)
        (left, top), box = self.corner, image.box
        return Pattern(image.moved(left - box.left, top - box.top), self.rule)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self.rule == other.rule and self._cells == other._cells

    def __hash__(self) -> int:
        return hash((self.rule, self._cells))

    def __repr__(self) -> str:
        return f"<Pattern: {self.population:,} cells in {self.width}x{self.height}, {self.rule}>"


def soup(seed: str, *, symmetry: str = "C1", rule: Rule | str = LIFE) -> Pattern:
    """The soup that a plane census names by this seed, such as a `sample_seed`."""
    rows = soup_rows([check_seed(seed)], parse_symmetry(symmetry))
    return Pattern(Strips.from_rows(rows.T).moved(CORNER, CORNER), Rule.parse(rule))
