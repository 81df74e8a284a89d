"""Live cells on the unbounded plane, or on an endless tube or strip."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.notebooks import Displayed
from lifelab.bits.structs import Integers
from lifelab.cells.geometry import Rectangle
from lifelab.cells.strips import Strips, check_reach
from lifelab.cells.surfaces import Bounds
from lifelab.engines.choice import Engine, Method, cells_after, plane_engine
from lifelab.engines.recurrence import period_of
from lifelab.patterns.arrays import as_coordinates, as_rows, check_array_size, check_states
from lifelab.patterns.formats.document import Document
from lifelab.patterns.formats.rle import parse_rle, write_rle
from lifelab.patterns.formats.writing import write_document
from lifelab.patterns.soups import CORNER, check_seed, parse_symmetry, soup_rows
from lifelab.patterns.universes import split_suffix, with_suffix
from lifelab.rules.rule import LIFE, Rule

_STRIPS_AT_ONCE = 1 << 12


@dataclass(frozen=True, slots=True)
class Cell:
    """A view of one place. Patterns and boards store bits. A dying cell, of state 2 or more, counts as alive."""

    x: int
    y: int
    alive: bool
    state: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "state", self.state or int(self.alive))

    def __bool__(self) -> bool:
        return self.alive

    def __repr__(self) -> str:
        return f"Cell(x={self.x}, y={self.y}, alive={self.alive}{f', state={self.state}' if self.state > 1 else ''})"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Pattern(Displayed):
    """A frozen set of live cells under a rule. x runs right and y runs down. Make one with a `from_` method."""

    _cells: Strips
    rule: Rule
    _odd: bool = False  # whether a background that strobes is alive
    _bounds: Bounds | None = None  # a tube or a strip, about the origin

    def __post_init__(self) -> None:
        check_states(self._cells.ages, self.rule)
        if self._bounds and not self._bounds.area.holds(box := self._cells.box):
            raise InputError(
                f"the pattern of {box.width}x{box.height}, with its corner at {box.left},{box.top}, "
                f"does not fit on a {self._bounds}, whose middle is at 0"
            )

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]] | Integers, *, rule: Rule | str = LIFE) -> "Pattern":
        """From pairs (x, y), in any order."""
        pairs = as_coordinates(cells if isinstance(cells, np.ndarray) else list(cells))
        return cls(Strips.from_points(*pairs.T), Rule.parse(rule))

    @classmethod
    def from_array(cls, cells: ArrayLike, *, rule: Rule | str = LIFE) -> "Pattern":
        """`cells[y, x]` is alive if it is not zero. Under a Generations rule it is the state."""
        rows = as_rows(cells, rule := Rule.parse(rule))
        return cls(Strips.from_rows(rows.words, rows.ages), rule)

    @classmethod
    def from_rle(cls, text: str, *, rule: Rule | str | None = None) -> "Pattern":
        """`rule` overrides the text's own."""
        rle = parse_rle(text, rule)
        own_rule, bounds = split_suffix(str(rule or rle.rule or LIFE))
        if bounds and not bounds.is_endless:
            raise InputError(f"the rule is for a {bounds}: use Board.from_rle, or give a rule with no suffix")
        corner = rle.corner_on(bounds.size) if bounds else rle.position or (0, 0)
        rule = Rule.parse(own_rule or LIFE)
        return cls(rle.cells.moved(*corner), rule, is_odd(rule, rle.generation), bounds)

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
        state = int(self._cells.state_raster(Rectangle(x, y, 1, 1))[0, 0])
        return Cell(x, y, state != 0, state)

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each live cell as (x, y), in reading order."""
        for start in range(0, len(self._cells), _STRIPS_AT_ONCE):
            yield from zip(*self._cells[start : start + _STRIPS_AT_ONCE].points().T.tolist(), strict=True)

    def advance(self, generations: int = 1) -> "Pattern":
        if not (generations := whole_number("generations", generations, 0, limits.COORDINATE)):
            return self
        return self._after(generations, cells_after(self._engine(), generations))

    def moved(self, dx: int, dy: int) -> "Pattern":
        dx, dy = (whole_number("a distance", step, -2 * limits.COORDINATE, 2 * limits.COORDINATE) for step in (dx, dy))
        return self._with(self._cells.moved(dx, dy))

    def rotated(self, quarter_turns: int = 1) -> "Pattern":
        """Turned clockwise. Its corner stays where it is."""
        turns = whole_number("quarter turns", quarter_turns, -limits.COORDINATE, limits.COORDINATE) % 4
        return self._mapped(np.linalg.matrix_power(np.array([[0, 1], [-1, 0]]), turns))

    def flipped(self) -> "Pattern":
        """With left and right exchanged. Its corner stays where it is."""
        return self._mapped(np.array([[-1, 0], [0, 1]]))

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of both, under the first one's rule and in its universe."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._with(Strips.union([self._cells, other._cells]))

    def to_array(self) -> NDArray[Any]:
        """The bounding box, indexed [y, x]: booleans, or the states of a Generations rule."""
        box = self._cells.box
        check_array_size(box.width, box.height)
        return self._cells.state_raster(box) if self.rule.states > 2 else self._cells.raster(box)

    def to_rle(self) -> str:
        return "".join(write_rle(self._document()))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """In the format that the extension names, or else RLE. `symbols` are those of a grid: live, then dead."""
        write_document(self._document(), path, format, symbols)

    def _document(self) -> Document:
        return Document(self._cells, str(self.rule), bounds=self._bounds, generation=int(self._odd))

    def _with(self, cells: Strips) -> "Pattern":
        return replace(self, _cells=cells)

    def _after(self, generations: int, cells: Strips) -> "Pattern":
        """From what its engine holds by then."""
        check_reach(cells.box)
        return replace(self, _cells=cells, _odd=is_odd(self.rule, self._odd + generations))

    def _engine(self, method: Method = Method.AUTO, threads: int | None = None) -> Engine[Strips]:
        return plane_engine(self._cells, self.rule, method, threads, odd=self._odd, bounds=self._bounds)

    def _period(self, longest: int = limits.RECURRENCE_PERIOD) -> int | None:
        """After which it comes back, perhaps moved."""
        return period_of(self._cells, self.rule, longest, odd=self._odd, bounds=self._bounds)

    def _require_plain(self, job: str) -> None:
        if self._bounds:
            self._bounds.require_plain(job)

    def _mapped(self, matrix: Integers) -> "Pattern":
        xs, ys = (self._cells.points() @ matrix).T
        image = Strips.from_points(xs, ys, self._cells.states() if self._cells.ages else None)
        (left, top), box = self.corner, image.box
        return self._with(image.moved(left - box.left, top - box.top))

    def _key(self) -> tuple[object, ...]:
        return self.rule, self._odd, self._bounds, self._cells

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        rule = with_suffix(str(self.rule), self._bounds) + ", in an odd generation" * self._odd
        return f"<Pattern: {self.population:,} cells in {self.width}x{self.height}, {rule}>"


def is_odd(rule: Rule, generation: int) -> bool:
    """Whether the generation is odd and that matters, because the rule's background is then alive."""
    return rule.strobes and generation % 2 == 1


def soup(seed: str, *, symmetry: str = "C1", rule: Rule | str = LIFE) -> Pattern:
    """The soup that a plane census names by this seed, such as a `sample_seed`."""
    rows = soup_rows([check_seed(seed)], parse_symmetry(symmetry))
    return Pattern(Strips.from_rows(rows.T).moved(CORNER, CORNER), Rule.parse(rule))
