"""Live cells on the unbounded plane, or on an endless tube or strip."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.notebooks import Displayed
from lifelab.cells import plane_cells
from lifelab.cells.plane_cells import PlaneCells
from lifelab.cells.strips import Strips
from lifelab.engines.choice import Engine, Method, cells_after, check_generations, check_memory, pattern_engine
from lifelab.formats.document import Document
from lifelab.formats.rle import parse_rle, write_rle
from lifelab.formats.writing import write_document
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds
from lifelab.geometry.universes import split_suffix, with_suffix
from lifelab.jit.structs import Integers
from lifelab.patterns.arrays import as_coordinates, as_rows, check_array_size, check_states
from lifelab.patterns.soups import CORNER, check_seed, parse_symmetry, soup_rows
from lifelab.rules.rule import LIFE, Rule
from lifelab.settle.recurrence import period_of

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

    _store: PlaneCells
    rule: Rule
    _odd: bool = False  # whether a background that strobes is alive
    _bounds: Bounds | None = None  # a tube or a strip, about the origin

    def __post_init__(self) -> None:
        check_states(self._store.ages, self.rule)
        if self._bounds and not self._bounds.area.holds(box := self._store.box):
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
        return self._store.population

    @property
    def corner(self) -> tuple[int, int]:
        """The top left of the live cells' bounding box."""
        return self._store.box[:2]

    @property
    def width(self) -> int:
        return self._store.box.width

    @property
    def height(self) -> int:
        return self._store.box.height

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        state = int(self._store.state_raster(Rectangle(x, y, 1, 1))[0, 0])
        return Cell(x, y, state != 0, state)

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each live cell as (x, y), in reading order."""
        strips = self._cells
        for start in range(0, len(strips), _STRIPS_AT_ONCE):
            yield from zip(*strips[start : start + _STRIPS_AT_ONCE].points().T.tolist(), strict=True)

    def advance(self, generations: int = 1, *, memory: int | None = None) -> "Pattern":
        """A long run goes to HashLife, which takes at most `memory` megabytes."""
        memory = check_memory(memory)
        if not (generations := check_generations(generations, Method.AUTO, self._bounds)):
            return self
        return self._after(generations, cells_after(self._engine(memory=memory), generations))

    def moved(self, dx: int, dy: int) -> "Pattern":
        reach = 2 * max(limits.COORDINATE, *map(abs, self._store.box))
        dx, dy = (whole_number("a distance", step, -reach, reach) for step in (dx, dy))
        return self._with(plane_cells.moved(self._store, dx, dy))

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
        return self._with(plane_cells.overlaid(self._store, other._store))

    def to_array(self) -> NDArray[Any]:
        """The bounding box, indexed [y, x]: booleans, or the states of a Generations rule."""
        box = self._store.box
        check_array_size(box.width, box.height)
        return self._store.state_raster(box) if self.rule.states > 2 else self._store.raster(box)

    def to_rle(self) -> str:
        return "".join(write_rle(self._document().expanded()))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """In the format that the extension names, or else RLE. `symbols` are those of a grid: live, then dead."""
        write_document(self._document(), path, format, symbols)

    @property
    def _cells(self) -> Strips:
        """A tree is expanded, or refused."""
        return plane_cells.as_strips(self._store)

    def _document(self) -> Document:
        return Document(self._store, str(self.rule), bounds=self._bounds, generation=int(self._odd))

    def _with(self, cells: PlaneCells) -> "Pattern":
        return replace(self, _store=plane_cells.kept(cells))

    def _after(self, generations: int, cells: PlaneCells) -> "Pattern":
        """From what its engine holds by then."""
        return replace(self, _store=plane_cells.kept(cells), _odd=is_odd(self.rule, self._odd + generations))

    def _engine(
        self, method: Method = Method.AUTO, threads: int | None = None, memory: int = defaults.MEMORY
    ) -> Engine[PlaneCells]:
        return pattern_engine(self._store, self.rule, method, threads, memory, odd=self._odd, bounds=self._bounds)

    def _period(self, longest: int = limits.RECURRENCE_PERIOD) -> int | None:
        """After which it comes back, perhaps moved."""
        if self.population > limits.ANALYSED_CELLS or not plane_cells.is_within_reach(self._store):
            return None
        return period_of(self._cells, self.rule, longest, odd=self._odd, bounds=self._bounds)

    def _require_plain(self, job: str) -> None:
        if self._bounds:
            self._bounds.require_plain(job)

    def _mapped(self, matrix: Integers) -> "Pattern":
        return self._with(plane_cells.mapped(self._store, matrix))

    def _key(self) -> tuple[object, ...]:
        return self.rule, self._odd, self._bounds

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern) or self._key() != other._key():
            return False
        return plane_cells.are_equal(self._store, other._store)

    def __hash__(self) -> int:
        return hash((self._key(), plane_cells.hash_of(self._store)))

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
