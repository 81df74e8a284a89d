"""Live cells on the unbounded plane, or on an endless tube or strip."""

from collections.abc import Iterable, Iterator
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.base.interrupts import interruptibly
from lifelab.base.language import Message
from lifelab.cells.algebra import clusters_of, convolved
from lifelab.cells.configuration import Configuration
from lifelab.cells.interface import DIFFERENCE, INTERSECTION, SYMMETRIC_DIFFERENCE, UNION, Operation
from lifelab.cells.strips import STRIP, Strips
from lifelab.engines.choice import Method, advanced, check_generations, check_memory
from lifelab.engines.small import MOST_GENERATIONS, small_after
from lifelab.formats.codes import code_of
from lifelab.formats.rle import parse_rle
from lifelab.formats.small_rle import read_small_rle
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.symmetry import MIRROR_LEFT_RIGHT, TRANSFORMS_BY_NAME, TURNS
from lifelab.geometry.universes import split_suffix, with_suffix
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.arrays import as_coordinates, as_rows, check_array_size
from lifelab.patterns.matching import matching_corners, with_replacements
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soup_shapes import SoupShape
from lifelab.patterns.soups import check_seed, soup_cells
from lifelab.patterns.text import drawn
from lifelab.patterns.value import Value
from lifelab.rules.rule import LIFE, Rule
from lifelab.settle.recurrence import quick_motion_of, whole_motion_of
from lifelab.settle.tracker import Motion

_STRIPS_AT_ONCE = 1 << 12
_FEW_CELLS = 64


class Pattern(Value):
    """A frozen set of live cells under a rule. x runs right and y runs down. Make one with a `from_` method."""

    __slots__ = ()

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]] | Integers, *, rule: Rule | str = LIFE) -> "Pattern":
        """From pairs (x, y), in any order."""
        pairs = as_coordinates(cells if isinstance(cells, np.ndarray) else list(cells))
        return cls(Configuration(_strips_of(pairs), Rule.parse(rule)))

    @classmethod
    def from_array(cls, cells: ArrayLike, *, rule: Rule | str = LIFE) -> "Pattern":
        """`cells[y, x]` is alive if it is not zero. With more than two states it is the state."""
        rule = Rule.parse(rule)
        rows = as_rows(cells, rule)
        return cls(Configuration(Strips.from_rows(rows.words, rows.state_planes), rule))

    @classmethod
    def from_rle(cls, text: str, *, rule: Rule | str | None = None) -> "Pattern":
        """`rule` overrides the text's own."""
        if rule is None and isinstance(text, str) and (small := read_small_rle(text)):
            return cls(Configuration(small[0], Rule.parse(small[1] or LIFE)))
        rle = parse_rle(text, rule)
        own_rule, bounds = split_suffix(str(rule or rle.rule or LIFE))
        if bounds and not bounds.is_endless:
            raise InputError(
                "the rule is for a {bounds}: use Board.from_rle, or give a rule with no suffix", bounds=bounds
            )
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
        start = self.configuration
        memory = check_memory(memory)
        generations = check_generations(generations, Method.AUTO, start.bounds)
        if not generations:
            return self
        is_plain = not start.bounds and start.rule.is_binary and not start.rule.strobes
        if is_plain and generations <= MOST_GENERATIONS and isinstance(start.cells, Strips):
            cells = small_after(start.cells, start.rule, generations)
            if cells is not None:
                return Pattern(Configuration(cells, start.rule))
        return Pattern(advanced(start, generations, memory))

    def moved(self, dx: int, dy: int) -> "Pattern":
        reach = 2 * max(limits.COORDINATE, *map(abs, self._box))
        dx, dy = (whole_number(Message("a distance"), step, -reach, reach) for step in (dx, dy))
        return self._with(self.configuration.cells.moved(dx, dy))

    def rotated(self, quarter_turns: int = 1) -> "Pattern":
        """Turned clockwise. Its corner stays where it is."""
        turns = whole_number(Message("quarter turns"), quarter_turns, -limits.COORDINATE, limits.COORDINATE)
        return self._with(self.configuration.cells.transformed(TURNS[turns % 4]))

    def flipped(self) -> "Pattern":
        """With left and right exchanged. Its corner stays where it is."""
        return self._with(self.configuration.cells.transformed(MIRROR_LEFT_RIGHT))

    def transformed(self, name: str) -> "Pattern":
        """Turned or mirrored, by a name such as `half_turn` or `mirror_diagonal`. Its corner stays where it is."""
        key = "_".join(str(name).lower().replace("-", " ").split())
        if key not in TRANSFORMS_BY_NAME:
            raise InputError(
                "there is no transform {name}: expected {transforms_by_name}",
                name=quoted(name),
                transforms_by_name=", ".join(TRANSFORMS_BY_NAME),
            )
        return self._with(self.configuration.cells.transformed(TRANSFORMS_BY_NAME[key]))

    def cropped(self, left: int, top: int, width: int, height: int) -> "Pattern":
        """The cells in a rectangle, where they are."""
        corner = (whole_number(Message("a corner"), value, -limits.VIEW, limits.VIEW) for value in (left, top))
        size = (whole_number(Message("a side"), value, 0, limits.VIEW) for value in (width, height))
        return self._with(self.configuration.cells.cropped(Rectangle(*corner, *size)))

    def __or__(self, other: "Pattern") -> "Pattern":
        """The cells of both. Like each operation on two patterns, it has the first one's rule and universe."""
        return self._combined(other, UNION) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: "Pattern") -> "Pattern":
        return self._combined(other, INTERSECTION) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: "Pattern") -> "Pattern":
        return self._combined(other, DIFFERENCE) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: "Pattern") -> "Pattern":
        return self._combined(other, SYMMETRIC_DIFFERENCE) if isinstance(other, Pattern) else NotImplemented

    def __contains__(self, place: object) -> bool:
        """As for a set of pairs (x, y), so anything else is not in it."""
        match place.tolist() if isinstance(place, np.ndarray) else place:
            case (Integral() as x, Integral() as y):
                return self._box.holds(Rectangle(int(x), int(y), 1, 1)) and self[int(x), int(y)].state != 0
        return False

    def __bool__(self) -> bool:
        return self.configuration.cells.population > 0

    def components(self) -> tuple["Pattern", ...]:
        """The groups of cells that are joined through their eight neighbours, in the order of their first cells."""
        if self.population > limits.ANALYSED_CELLS:
            raise InputError(
                "it has more live cells than the limit of {analysed_cells:,} for components",
                analysed_cells=limits.ANALYSED_CELLS,
            )
        return tuple(map(self._with, clusters_of(self.configuration.cells.strips())))

    def convolved(self, other: "Pattern") -> "Pattern":
        """Every sum of a cell of each: a copy of one at each cell of the other. All are in state 1."""
        return self._with(convolved(self.configuration.cells, _configuration_of(other).cells))

    def matches(self, figure: "Pattern", *, turns: bool = False, phases: bool = False) -> tuple[tuple[int, int], ...]:
        """The corners where the figure stands with no other cell touching it, in reading order.

        `turns` adds each turn and mirror that the rule has, and `phases` each phase of a figure that repeats.
        """
        corners = matching_corners(self.configuration, _configuration_of(figure), turns=turns, phases=phases)
        return tuple(zip(*corners.strips().points().T.tolist(), strict=True))

    def replaced(self, figure: "Pattern", other: "Pattern", *, turns: bool = False, phases: bool = False) -> "Pattern":
        """With the other pattern in place of each match. It is moved, turned and advanced just as the figure was."""
        figures = _configuration_of(figure), _configuration_of(other)
        return self._with(with_replacements(self.configuration, *figures, turns=turns, phases=phases))

    @property
    def period(self) -> int | None:
        """The fewest generations after which it is back, perhaps moved. None if it does not repeat."""
        motion = self._motion()
        return motion and motion.period

    @property
    def displacement(self) -> tuple[int, int] | None:
        """How far it moves in a period. None if it does not repeat."""
        motion = self._motion()
        return motion and (motion.dx, motion.dy)

    @property
    def code(self) -> str | None:
        """Its apgcode. None if it does not repeat, or if its rule or its universe has no such codes."""
        motion = None if self.configuration.bounds else self._motion()
        return motion and code_of(self.configuration, motion)

    def _motion(self) -> Motion | None:
        if motion := quick_motion_of(self.configuration):
            return motion
        stop = Flag()
        try:
            return interruptibly(partial(whole_motion_of, self.configuration, stop))
        finally:
            stop.raised = 1

    def _combined(self, other: "Pattern", operation: Operation) -> "Pattern":
        return self._with(self.configuration.cells.combined(other.configuration.cells, operation))

    def __str__(self) -> str:
        return drawn(self.configuration, self._box, repr(self))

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


def _configuration_of(pattern: Pattern) -> Configuration:
    if not isinstance(pattern, Pattern):
        raise InputError("expected a Pattern, not {type}", type=type(pattern).__name__)
    return pattern.configuration


def _strips_of(pairs: Integers) -> Strips:
    """Python is quicker than NumPy for a few cells."""
    if len(pairs) > _FEW_CELLS:
        return Strips.from_points(*pairs.T)
    strips: dict[tuple[int, int], int] = {}
    for x, y in pairs.tolist():
        place = y, x & -STRIP
        strips[place] = strips.get(place, 0) | (1 << (x % STRIP))
    return Strips.from_mapping(dict(sorted(strips.items())))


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
