"""Live cells on the unbounded plane."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath, atomic_writer
from lifelab.bits.structs import Integers
from lifelab.cells.packed import unpack
from lifelab.engines.plane import advance_cells
from lifelab.patterns.arrays import as_coordinates, as_grid, blank_grid, live_coordinates
from lifelab.patterns.formats.rle import Rle, read_rle, write_rle
from lifelab.patterns.soups import CORNER, check_seed, parse_symmetry, soup_rows
from lifelab.rules.rule import LIFE, Rule


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Pattern:
    """A frozen set of live cells under a rule. x runs right and y runs down. Make one with a `from_` method."""

    _cells: Integers  # distinct rows (x, y), in reading order
    rule: Rule

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]] | Integers, *, rule: Rule | str = LIFE) -> "Pattern":
        """From pairs (x, y), in any order."""
        pairs = as_coordinates(cells if isinstance(cells, np.ndarray) else list(cells))
        pairs = pairs[np.lexsort(pairs.T)]
        is_new = np.ones(len(pairs), np.bool_)
        is_new[1:] = (pairs[1:] != pairs[:-1]).any(axis=1)
        return cls(pairs[is_new], Rule.parse(rule))

    @classmethod
    def from_array(cls, cells: ArrayLike, *, rule: Rule | str = LIFE) -> "Pattern":
        """`cells[y, x]` is alive if it is not zero."""
        return cls(live_coordinates(as_grid(cells)), Rule.parse(rule))

    @classmethod
    def from_rle(cls, text: str, *, rule: Rule | str | None = None) -> "Pattern":
        """`rule` overrides the text's own."""
        return pattern_of(read_rle(text), rule)

    @property
    def population(self) -> int:
        return len(self._cells)

    @property
    def corner(self) -> tuple[int, int]:
        """The top left of the live cells' bounding box."""
        return (int(self._cells[:, 0].min()), int(self._cells[0, 1])) if self.population else (0, 0)

    @property
    def width(self) -> int:
        return int(self._cells[:, 0].max()) - self.corner[0] + 1 if self.population else 0

    @property
    def height(self) -> int:
        return int(self._cells[-1, 1]) - int(self._cells[0, 1]) + 1 if self.population else 0

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each live cell as (x, y), in reading order."""
        return ((x, y) for x, y in self._cells.tolist())

    def advance(self, generations: int = 1) -> "Pattern":
        generations = whole_number("generations", generations, 0, limits.COORDINATE)
        return Pattern.from_cells(advance_cells(self._cells, self.rule, generations), rule=self.rule)

    def to_array(self) -> NDArray[np.bool_]:
        """The bounding box, indexed [y, x]."""
        grid = blank_grid(self.width, self.height)
        xs, ys = (self._cells - self.corner).T
        grid[ys, xs] = True
        return grid

    def to_rle(self) -> str:
        if max(self.width, self.height) > limits.COORDINATE:
            raise InputError(f"the pattern is wider or taller than RLE's limit of {limits.COORDINATE:,} cells")
        position = self.corner if any(self.corner) else None
        return write_rle(Rle(self._cells - self.corner, str(self.rule), (self.width, self.height), position))

    def save(self, path: FilePath) -> None:
        """Write RLE."""
        with atomic_writer(path) as stream:
            stream.write(self.to_rle())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self.rule == other.rule and np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash((self.rule, self._cells.tobytes()))

    def __repr__(self) -> str:
        return f"<Pattern: {self.population:,} cells in {self.width}x{self.height}, {self.rule}>"


def pattern_of(rle: Rle, rule: Rule | str | None = None) -> Pattern:
    (corner,) = as_coordinates([rle.position or (0, 0)])
    return Pattern(as_coordinates(rle.cells + corner), Rule.parse(rule or rle.rule or LIFE))


def soup(seed: str, *, symmetry: str = "C1", rule: Rule | str = LIFE) -> Pattern:
    """The soup that a plane census names by this seed, such as a `sample_seed`."""
    rows = soup_rows([check_seed(seed)], parse_symmetry(symmetry))
    return Pattern(live_coordinates(unpack(rows.T.copy(), 32)) + CORNER, Rule.parse(rule))
