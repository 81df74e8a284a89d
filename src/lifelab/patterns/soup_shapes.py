"""Catagolue's symmetries: where the cells of a random block go to make a soup.

apgsearch reads each row of the block from right to left. lifelab's documented layout reads it from left to right,
which gives the same census wherever the rule has that mirror. So that layout is kept in such a rule, and
apgsearch's is used in any other. A name that ends in `-old` has the documented layout in every rule, as the
stores of release 1.0 do.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base import defaults
from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.language import Message
from lifelab.geometry.rectangles import Size
from lifelab.geometry.symmetry import (
    HALF_TURN,
    IDENTITY,
    MIRROR_ANTIDIAGONAL,
    MIRROR_DIAGONAL,
    MIRROR_LEFT_RIGHT,
    MIRROR_TOP_BOTTOM,
    QUARTER_TURN,
    SUBGROUPS,
    Group,
    Transform,
    generated_by,
)
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule

BLOCK = Size(16, 16)
LONGEST_SIDE = 4096
OLD = "-old"
_MOST_INFLATIONS = 8
_THIRD_TURN = Transform(0, -1, 1, -1)  # on a hexagonal lattice

# Each of the square's symmetries is a group, and a centre in half cells from the middle of the cell (0, 0).
_ON_A_CELL, _ON_TOP_EDGE, _ON_LEFT_EDGE, _ON_A_CORNER = (0, 0), (0, -1), (-1, 0), (-1, -1)
SYMMETRIES = {
    "C1": ("C1", _ON_A_CELL),
    "C2_1": ("C2", _ON_A_CELL),
    "C2_2": ("C2", _ON_TOP_EDGE),
    "C2_4": ("C2", _ON_A_CORNER),
    "C4_1": ("C4", _ON_A_CELL),
    "C4_4": ("C4", _ON_A_CORNER),
    "D2_+1": ("D2_+", _ON_A_CELL),
    "D2_+2": ("D2_+", _ON_TOP_EDGE),
    "D2_x": ("D2_x", _ON_A_CELL),
    "D4_+1": ("D4_+", _ON_A_CELL),
    "D4_+2": ("D4_+", _ON_LEFT_EDGE),
    "D4_+4": ("D4_+", _ON_A_CORNER),
    "D4_x1": ("D4_x", _ON_A_CELL),
    "D4_x4": ("D4_x", _ON_A_CORNER),
    "D8_1": ("D8", _ON_A_CELL),
    "D8_4": ("D8", _ON_A_CORNER),
}
_BARS = {"8x32": Size(32, 8), "4x64": Size(64, 4), "2x128": Size(128, 2), "1x256": Size(256, 1)}
_GUTTER_SKEWS = {"D2_+1_gO1s0": 0, "D2_+1_gO1s1": 1, "D2_+1_gO1s2": 2}


class _Hexagonal(NamedTuple):
    """The block is made symmetric if `is_halved`, put in place, and then repeated by the turns about (0, 0)."""

    is_halved: bool
    place: Callable[[Integers, Integers], tuple[Integers, Integers]]
    turns: Group
    mirror: Transform = IDENTITY


_HEXAGONAL = {
    "D2_xo": _Hexagonal(True, lambda xs, ys: (-xs, -ys), generated_by(), MIRROR_DIAGONAL),
    "C3_1": _Hexagonal(False, lambda xs, ys: (8 - xs, 8 + ys), generated_by(_THIRD_TURN)),
    "C6": _Hexagonal(False, lambda xs, ys: (-xs, ys), generated_by(_THIRD_TURN, HALF_TURN)),
    "D6_1": _Hexagonal(True, lambda xs, ys: (8 - xs, 8 + ys), generated_by(_THIRD_TURN), MIRROR_ANTIDIAGONAL),
    "D6_1o": _Hexagonal(True, lambda xs, ys: (-xs, -ys), generated_by(_THIRD_TURN), MIRROR_DIAGONAL),
    "D12": _Hexagonal(True, lambda xs, ys: (8 - xs, 8 + ys), generated_by(_THIRD_TURN, HALF_TURN), MIRROR_DIAGONAL),
}
_NAMES = *SYMMETRIES, *_BARS, *_GUTTER_SKEWS, *_HEXAGONAL
_BY_LOWER_CASE = {name.lower(): name for name in _NAMES}


class Placed(NamedTuple):
    """The cells of a soup. Some may coincide."""

    xs: Integers
    ys: Integers
    sources: Integers  # which of the block's cells each is an image of


def parse_symmetry(symmetry: str) -> str:
    """Its standard spelling."""
    parts = re.fullmatch(rf"(i{{0,{_MOST_INFLATIONS}}})(.*?)({OLD})?", str(symmetry).strip().lower(), re.DOTALL)
    assert parts, "any text matches"
    inflations, name, old = parts[1], _BY_LOWER_CASE.get(parts[2]), parts[3] or ""
    if name is None or (old and (inflations or name not in SYMMETRIES)):
        raise InputError(
            "unknown symmetry {symmetry}: expected one of {names}. An i before a name doubles each cell",
            symmetry=quoted(symmetry),
            names=", ".join(_NAMES),
        )
    return inflations + name + old


@dataclass(frozen=True, slots=True)
class SoupShape:
    """With a size and a density, the block comes from the generator of random boards, and not from a digest."""

    symmetry: str = defaults.SYMMETRY
    size: Size | None = None
    density: float | None = None

    @classmethod
    def of(cls, symmetry: str, size: str | tuple[int, int] | None = None, density: float | None = None) -> "SoupShape":
        """The density must have been checked."""
        usual = cls(parse_symmetry(symmetry))
        with blaming(Message("the soup's size")):
            block = usual.block if size is None else Size.parse(size)
        density = defaults.DENSITY if density is None else density
        if (block, density) == (usual.block, defaults.DENSITY):
            return usual
        if max(block) << usual._inflations > LONGEST_SIDE:
            raise InputError(
                "a soup of {block} in {symmetry} is over the limit of {longest_side:,} cells a side",
                block=block,
                symmetry=usual.symmetry,
                longest_side=LONGEST_SIDE,
            )
        if usual._name in _BARS and block != usual.block:
            raise InputError(
                "the symmetry {symmetry} is a size itself: leave it out, or the soup's size", symmetry=usual.symmetry
            )
        if usual._is_halved and block.width != block.height:
            raise InputError(
                "the symmetry {symmetry} has a diagonal mirror, so it needs a square, not {block}",
                symmetry=usual.symmetry,
                block=block,
            )
        return cls(usual.symmetry, block, density)

    @property
    def block(self) -> Size:
        return self.size or _BARS.get(self._name, BLOCK)

    @property
    def is_old(self) -> bool:
        return self.symmetry.endswith(OLD)

    @property
    def area(self) -> int:
        """About how many cells a soup covers."""
        return self.block.area * len(self._group) << 2 * self._inflations

    def as_in_release_1(self, rule: Rule) -> "SoupShape":
        """The shape that gives the soups which this one's name gave there."""
        is_unchanged = self.suits(rule) and self._to_apgsearch(is_sideways=False) in rule.family.symmetries
        is_unchanged = is_unchanged and self._to_apgsearch(is_sideways=True) in rule.family.symmetries
        if is_unchanged or self.size or self.symmetry not in SYMMETRIES:
            return self
        return replace(self, symmetry=self.symmetry + OLD)

    def check(self, rule: Rule) -> None:
        """A soup would at once lose a symmetry that its rule lacks."""
        if not self.is_old and not self.suits(rule):
            others = ", ".join(name for name in _NAMES if SoupShape(name).suits(rule))
            raise InputError(
                "the rule {rule} does not have the symmetry {symmetry}. Its soups can be {others}",
                rule=rule,
                symmetry=self.symmetry,
                others=others,
            )

    def place(self, xs: Integers, ys: Integers, rule: Rule, *, is_sideways: bool) -> Placed:
        """The soup that these cells of the block make. Catagolue lays some soups of C2_2 on their side."""
        placed = self._repeated(Placed(xs, ys, np.arange(len(xs))), is_sideways)
        turn = self._to_apgsearch(is_sideways)
        keeps_layout = self.is_old or (self.symmetry in SYMMETRIES and turn in rule.family.symmetries)
        if not keeps_layout:
            placed = Placed(*turn.about(_ON_A_CORNER, placed.xs, placed.ys), placed.sources)
        for _ in range(self._inflations):
            placed = _joined([Placed(2 * placed.xs + dx, 2 * placed.ys + dy, placed.sources) for dx, dy in _DOUBLING])
        return placed

    @property
    def _name(self) -> str:
        return self.symmetry.lstrip("i").removesuffix(OLD)

    @property
    def _inflations(self) -> int:
        return len(self.symmetry) - len(self.symmetry.lstrip("i"))

    @property
    def _is_halved(self) -> bool:
        """A diagonal mirror takes half the block."""
        return self._name.startswith(("D2_x", "D4_x", "D6", "D8", "D12"))

    @property
    def _group(self) -> Group:
        """What the soup needs of the rule, in apgsearch's orientation."""
        name = self._name
        if name in _HEXAGONAL:
            return generated_by(*_HEXAGONAL[name].turns, _HEXAGONAL[name].mirror)
        if name in SYMMETRIES:
            return SUBGROUPS[SYMMETRIES[name][0]][name == "D2_x"]
        return generated_by(MIRROR_TOP_BOTTOM) if name in _GUTTER_SKEWS else generated_by()

    def suits(self, rule: Rule) -> bool:
        """Doubling the cells keeps only the square's symmetries."""
        is_spoilt = self._inflations and _THIRD_TURN in self._group
        return self._group <= set(rule.family.symmetries) and not is_spoilt

    def _to_apgsearch(self, is_sideways: bool) -> Transform:
        if self._name == "C2_2" and not is_sideways:
            return QUARTER_TURN
        return IDENTITY if self._name in _HEXAGONAL else MIRROR_LEFT_RIGHT

    def _repeated(self, block: Placed, is_sideways: bool) -> Placed:
        name = self._name
        xs, ys, sources = block
        if name in _BARS:
            return block
        if name in _GUTTER_SKEWS:
            return _joined([block, Placed(xs - _GUTTER_SKEWS[name], -2 - ys, sources)])
        first = _chosen(block, xs >= ys) if self._is_halved else block
        if name in _HEXAGONAL:
            _, place, turns, _ = _HEXAGONAL[name]
            first = _images(first, SUBGROUPS["D2_x"][0], _ON_A_CELL) if self._is_halved else first
            return _images(Placed(*place(first.xs, first.ys), first.sources), turns, _ON_A_CELL)
        if name.startswith("D4_x"):
            first = _joined([first, _chosen(Placed(ys, -name.endswith("4") - xs, sources), xs <= ys)])
        group, centre = SYMMETRIES[name]
        return _images(first, SUBGROUPS[group][0], _ON_LEFT_EDGE if name == "C2_2" and is_sideways else centre)


_DOUBLING = (0, 0), (1, 0), (0, 1), (1, 1)


def _images(cells: Placed, group: Group, centre: tuple[int, int]) -> Placed:
    return _joined([Placed(*transform.about(centre, cells.xs, cells.ys), cells.sources) for transform in group])


def _chosen(cells: Placed, is_chosen: NDArray[np.bool_]) -> Placed:
    return Placed(*(array[is_chosen] for array in cells))


def _joined(parts: list[Placed]) -> Placed:
    return Placed(*map(np.concatenate, zip(*parts, strict=True)))
