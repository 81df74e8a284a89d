"""The eight symmetries of the square, their subgroups, and the twelve of the hexagon."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from lifelab.geometry.points import Coordinate, point, x_of, y_of
from lifelab.jit.structs import Integers

Axis = TypeVar("Axis")


class Transform(NamedTuple):
    """A turn or a mirror, which takes (x, y) to (xx·x + xy·y, yx·x + yy·y). x runs right and y runs down."""

    xx: int
    xy: int
    yx: int
    yy: int

    def __call__(self, x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        return self.xx * x + self.xy * y, self.yx * x + self.yy * y

    def about(self, centre: tuple[int, int], x: Coordinate, y: Coordinate) -> tuple[Coordinate, Coordinate]:
        """The image of a cell when the centre stays. The centre is in half cells, as it may lie between cells."""
        across, down = self(2 * x - centre[0], 2 * y - centre[1])
        return (across + centre[0]) // 2, (down + centre[1]) // 2

    def after(self, first: "Transform") -> "Transform":
        xx, yx = self(first.xx, first.yx)
        xy, yy = self(first.xy, first.yy)
        return Transform(xx, xy, yx, yy)

    @property
    def inverse(self) -> "Transform":
        determinant = self.xx * self.yy - self.xy * self.yx  # which is 1 or -1
        return Transform(*(determinant * entry for entry in (self.yy, -self.xy, -self.yx, self.xx)))

    @property
    def swaps_axes(self) -> bool:
        return self.xx == 0


Group = frozenset[Transform]

IDENTITY = Transform(1, 0, 0, 1)
MIRROR_LEFT_RIGHT = Transform(-1, 0, 0, 1)
MIRROR_TOP_BOTTOM = Transform(1, 0, 0, -1)
HALF_TURN = Transform(-1, 0, 0, -1)
MIRROR_DIAGONAL = Transform(0, 1, 1, 0)
QUARTER_TURN = Transform(0, -1, 1, 0)  # clockwise
THREE_QUARTER_TURN = Transform(0, 1, -1, 0)
MIRROR_ANTIDIAGONAL = Transform(0, -1, -1, 0)

# `Rule.symmetries` numbers them in this order.
SQUARE = (
    IDENTITY,
    MIRROR_LEFT_RIGHT,
    MIRROR_TOP_BOTTOM,
    HALF_TURN,
    MIRROR_DIAGONAL,
    QUARTER_TURN,
    THREE_QUARTER_TURN,
    MIRROR_ANTIDIAGONAL,
)
TURNS = IDENTITY, QUARTER_TURN, HALF_TURN, THREE_QUARTER_TURN
TRANSFORMS_BY_NAME = {
    "mirror_left_right": MIRROR_LEFT_RIGHT,
    "mirror_top_bottom": MIRROR_TOP_BOTTOM,
    "half_turn": HALF_TURN,
    "quarter_turn": QUARTER_TURN,
    "three_quarter_turn": THREE_QUARTER_TURN,
    "mirror_diagonal": MIRROR_DIAGONAL,
    "mirror_antidiagonal": MIRROR_ANTIDIAGONAL,
}


def generated_by(*generators: Transform) -> Group:
    group = {IDENTITY}
    while new := {generator.after(member) for generator in generators for member in group} - group:
        group |= new
    return frozenset(group)


# A name stands for two groups where its mirror can lie in two ways.
SUBGROUPS: dict[str, tuple[Group, ...]] = {
    "C1": (generated_by(),),
    "C2": (generated_by(HALF_TURN),),
    "C4": (generated_by(QUARTER_TURN),),
    "D2_+": (generated_by(MIRROR_TOP_BOTTOM), generated_by(MIRROR_LEFT_RIGHT)),
    "D2_x": (generated_by(MIRROR_DIAGONAL), generated_by(MIRROR_ANTIDIAGONAL)),
    "D4_+": (generated_by(MIRROR_TOP_BOTTOM, MIRROR_LEFT_RIGHT),),
    "D4_x": (generated_by(MIRROR_DIAGONAL, MIRROR_ANTIDIAGONAL),),
    "D8": (frozenset(SQUARE),),
}
_GROUP_NAMES = {group: name for name, groups in SUBGROUPS.items() for group in groups}

# A hexagonal lattice is stored sheared, so only four of its symmetries are also the square's.
_SIXTH_TURN = Transform(1, -1, 1, 0)
HEXAGON = tuple(sorted(generated_by(_SIXTH_TURN, MIRROR_DIAGONAL), key=lambda member: (member != IDENTITY, member)))


def group_name(members: Collection[Transform]) -> str:
    """The name of a subgroup of the square's symmetries, such as `D4_+`."""
    return _GROUP_NAMES[frozenset(members)]


def oriented(across: Sequence[Axis], down: Sequence[Axis]) -> list[tuple[Axis, Axis]]:
    """The x and the y of each image in `SQUARE`, given each axis as it is and then mirrored."""

    def axis(of_x: int, of_y: int) -> Axis:
        return across[of_x < 0] if of_x else down[of_y < 0]

    return [(axis(xx, xy), axis(yx, yy)) for xx, xy, yx, yy in SQUARE]


def orientations(cells: Sequence[tuple[int, int]]) -> Iterator[list[tuple[int, int]]]:
    """Each image in `SQUARE` of a few cells, with its least x and least y at 0."""
    xs, ys = zip(*cells, strict=True)
    return (list(zip(*image, strict=True)) for image in oriented(_both_ways(xs), _both_ways(ys)))


def _both_ways(values: Sequence[int]) -> tuple[list[int], list[int]]:
    low, high = min(values), max(values)
    return [value - low for value in values], [high - value for value in values]


def image_of_points(points: Integers, transform: Transform) -> Integers:
    """The image, sorted, with its least x and least y at 0. This serves objects of millions of cells."""
    xs, ys = transform(x_of(points), y_of(points))
    return np.sort(point(xs - xs.min(), ys - ys.min()))


def symmetries_of(points: Integers) -> Group:
    """The transforms that give the same shape, wherever it then lies."""
    original = image_of_points(points, IDENTITY)
    others = (transform for transform in SQUARE[1:] if np.array_equal(image_of_points(points, transform), original))
    return frozenset([IDENTITY, *others])


def symmetry_of(points: Integers) -> str:
    return group_name(symmetries_of(points))
