"""Cells on a bounded board."""

from typing import Any

from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.cells.rows import Rows
from lifelab.cells.strips import EMPTY, Strips
from lifelab.engines.choice import advanced
from lifelab.formats.rle import parse_rle
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.universes import board_bounds, parse_edges, split_suffix
from lifelab.patterns.arrays import as_coordinates, as_rows
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.random_boards import check_density, fill_at_random
from lifelab.patterns.soups import check_seed
from lifelab.patterns.text import drawn
from lifelab.patterns.value import Cell, Value
from lifelab.rules.rule import LIFE, Rule


class Board(Value):
    """A frozen rectangle of cells, with (0, 0) at its top left. Make one with `empty`, `random` or a `from_` method."""

    __slots__ = ()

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
        """`cells[y, x]` is alive if it is not zero. With more than two states it is the state."""
        rule = Rule.parse(rule)
        rows = as_rows(cells, rule)
        return cls(
            Configuration(rows, rule, board_bounds(Size.parse((rows.width, len(rows.words))), parse_edges(edges)))
        )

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
        bounds = split_suffix(rle.rule)[1]
        if not size and bounds and bounds.is_endless:
            raise InputError(
                "the text is for a {bounds}, which is endless: use Pattern.from_rle, or give a size", bounds=bounds
            )
        if not (size or bounds) and rle.box == (0, 0):
            raise InputError("the text does not say how large the board is: give its size")
        size = Size.parse(size or (bounds.size if bounds else rle.box))
        bounds = board_bounds(size, parse_edges(edges) if edges else None, bounds)
        cells = rle.cells.moved(*rle.corner_on(size)).moved(-bounds.area.left, -bounds.area.top)
        return cls(Configuration.at_generation(rle.generation, cells, Rule.parse(rule or rle.own_rule or LIFE), bounds))

    @property
    def width(self) -> int:
        return self._bounds.size.width

    @property
    def height(self) -> int:
        return self._bounds.size.height

    @property
    def edges(self) -> Edges:
        return self._bounds.edges

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is not on a board of {self.width}x{self.height}")
        return super().__getitem__(place)

    def advance(self, generations: int = 1) -> "Board":
        generations = whole_number(Message("generations"), generations, 0, limits.COORDINATE)
        return Board(advanced(self.configuration, generations)) if generations else self

    def place(self, figure: Pattern, at: tuple[int, int] | None = None) -> "Board":
        """This board with a figure added: centred, or with its corner `at` (x, y). It may cross a torus's seams."""
        box = figure.configuration.cells.box
        if box.width > self.width or box.height > self.height:
            raise InputError(
                "the pattern of {width}x{height} does not fit on a board of {size}",
                width=box.width,
                height=box.height,
                size=self._bounds.size,
            )
        cells = figure.configuration.cells.at_origin().strips()
        centred = self.width // 2 - box.width // 2, self.height // 2 - box.height // 2
        x, y = centred if at is None else as_coordinates([at])[0].tolist()
        if self.edges is Edges.TORUS:
            xs, ys = cells.points().T
            states = cells.states() if cells.state_planes else None
            cells = Strips.from_points((xs + x) % self.width, (ys + y) % self.height, states)
        else:
            cells = cells.moved(x, y)
        # The figure is put on a board of its own first, so that a refusal speaks of it alone.
        added = self.configuration.with_cells(cells)
        return self._with(self.configuration.cells | added.cells)

    def to_pattern(self) -> Pattern:
        """The same cells on the plane."""
        return Pattern(self.configuration.on_plane())

    def to_array(self) -> NDArray[Any]:
        """The whole board, indexed [y, x]: booleans or, with more than two states, the states."""
        return self._array_of(Rectangle(0, 0, self.width, self.height))

    @property
    def _bounds(self) -> Bounds:
        assert self.configuration.bounds, "a board has bounds"
        return self.configuration.bounds

    def __str__(self) -> str:
        return drawn(self.configuration, Rectangle(0, 0, self.width, self.height), repr(self))

    def __repr__(self) -> str:
        setting = f"{self.width}x{self.height}, {self.edges}, {self.rule}"
        return f"<Board: {self.population:,} cells on {setting}{self._parity_note}>"


def value_of(configuration: Configuration) -> Pattern | Board:
    return Board(configuration) if configuration.is_board else Pattern(configuration)


def empty_board(bounds: Bounds, rule: Rule) -> Board:
    return Board(Configuration(EMPTY, rule, bounds))


def random_board(bounds: Bounds, rule: Rule, density: float, seed: str | int | None = None) -> Board:
    words = EMPTY.to_rows(*bounds.size)
    fill_at_random(words, [check_seed(seed)], bounds.size, check_density(density))
    return Board(Configuration(Rows(words, bounds.size.width), rule, bounds))
