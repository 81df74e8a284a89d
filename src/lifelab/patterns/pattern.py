"""Live cells on the unbounded plane, or on an endless tube or strip."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, whole_number
from lifelab.cells.configuration import Configuration
from lifelab.cells.strips import Strips
from lifelab.engines.choice import Method, advanced, check_generations, check_memory
from lifelab.formats.rle import parse_rle
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.symmetry import MIRROR_LEFT_RIGHT, TURNS
from lifelab.geometry.universes import split_suffix, with_suffix
from lifelab.jit.structs import Integers
from lifelab.patterns.arrays import as_coordinates, as_rows, check_array_size
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soup_shapes import SoupShape
from lifelab.patterns.soups import check_seed, soup_cells
from lifelab.patterns.value import Value
from lifelab.rules.rule import LIFE, Rule

_STRIPS_AT_ONCE = 1 << 12


class Pattern(Value):
    """A frozen set of live cells under a rule. x runs right and y runs down. Make one with a `from_` method."""

    __slots__ = ()

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]] | Integers, *, rule: Rule | str = LIFE) -> "Pattern":
        """From pairs (x, y), in any order."""
        pairs = as_coordinates(cells if isinstance(cells, np.ndarray) else list(cells))
        return cls(Configuration(Strips.from_points(*pairs.T), Rule.parse(rule)))

    @classmethod
    def from_array(cls, cells: ArrayLike, *, rule: Rule | str = LIFE) -> "Pattern":
        """`cells[y, x]` is alive if it is not zero. With more than two states it is the state."""
        rule = Rule.parse(rule)
        rows = as_rows(cells, rule)
        return cls(Configuration(Strips.from_rows(rows.words, rows.state_planes), rule))

    @classmethod
    def from_rle(cls, text: str, *, rule: Rule | str | None = None) -> "Pattern":
        """`rule` overrides the text's own."""
        rle = parse_rle(text, rule)
        own_rule, bounds = split_suffix(str(rule or rle.rule or LIFE))
        if bounds and not bounds.is_endless:
            raise InputError(f"the rule is for a {bounds}: use Board.from_rle, or give a rule with no suffix")
        corner = rle.corner_on(bounds.size) if bounds else rle.position or (0, 0)
        rule = rule if isinstance(rule, Rule) else Rule.parse((own_rule if rule else rle.own_rule) or LIFE)
        return cls(Configuration.at_generation(rle.generation, rle.cells.moved(*corner), rule, bounds))

    @property
    def corner(self) -> tuple[int, int]:
        """The top left of the live cells' bounding box."""
        return self._box[:2]

    @property
    def width(self) -> int:
        return self._box.width

    @property
    def height(self) -> int:
        return self._box.height

    def cells(self) -> Iterator[tuple[int, int]]:
        """Each live cell as (x, y), in reading order."""
        strips = self.configuration.counted_cells.strips()
        for start in range(0, len(strips), _STRIPS_AT_ONCE):
            yield from zip(*strips[start : start + _STRIPS_AT_ONCE].points().T.tolist(), strict=True)

    def advance(self, generations: int = 1, *, memory: int | None = None) -> "Pattern":
        """A long run goes to HashLife, which takes at most `memory` megabytes."""
        memory = check_memory(memory)
        generations = check_generations(generations, Method.AUTO, self.configuration.bounds)
        return Pattern(advanced(self.configuration, generations, memory)) if generations else self

    def moved(self, dx: int, dy: int) -> "Pattern":
        reach = 2 * max(limits.COORDINATE, *map(abs, self._box))
        dx, dy = (whole_number("a distance", step, -reach, reach) for step in (dx, dy))
        return self._with(self.configuration.cells.moved(dx, dy))

    def rotated(self, quarter_turns: int = 1) -> "Pattern":
        """Turned clockwise. Its corner stays where it is."""
        turns = whole_number("quarter turns", quarter_turns, -limits.COORDINATE, limits.COORDINATE)
        return self._with(self.configuration.cells.transformed(TURNS[turns % 4]))

    def flipped(self) -> "Pattern":
        """With left and right exchanged. Its corner stays where it is."""
        return self._with(self.configuration.cells.transformed(MIRROR_LEFT_RIGHT))

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of both, under the first one's rule and in its universe."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._with(self.configuration.cells | other.configuration.cells)

    def to_array(self) -> NDArray[Any]:
        """The bounding box, indexed [y, x]: booleans or, with more than two states, the states."""
        box = self._box
        check_array_size(box.width, box.height)
        return self._array_of(box)

    @property
    def _box(self) -> Rectangle:
        return self.configuration.counted_cells.box

    def __repr__(self) -> str:
        rule = with_suffix(str(self.rule), self.configuration.bounds)
        return f"<Pattern: {self.population:,} cells in {self.width}x{self.height}, {rule}{self._parity_note}>"


def soup(
    seed: str,
    *,
    symmetry: str = "C1",
    rule: Rule | str = LIFE,
    size: str | tuple[int, int] | None = None,
    density: float | None = None,
) -> Pattern:
    """The soup that a plane census names by this seed, such as a `sample_seed`. `size` is the census's `soup_size`."""
    rule = Rule.parse(rule)
    shape = SoupShape.of(symmetry, size, None if density is None else check_density(density))
    return Pattern(Configuration(soup_cells(check_seed(seed), shape, rule), rule))
