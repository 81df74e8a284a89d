"""The symmetries that a search can ask for. Each map is a matrix that acts on (x, y)."""

from itertools import product

import numpy as np

from lifelab.base.errors import InputError, quoted
from lifelab.find.formula import Literals
from lifelab.geometry.rectangles import Size
from lifelab.rules.symmetries import Map

Group = frozenset[Map]

_IDENTITY, _HALF_TURN, _QUARTER_TURNS = (1, 0, 0, 1), (-1, 0, 0, -1), [(0, -1, 1, 0), (0, 1, -1, 0)]
_MIRRORS, _DIAGONALS = [(1, 0, 0, -1), (-1, 0, 0, 1)], [(0, 1, 1, 0), (0, -1, -1, 0)]
# A name can stand for several groups, such as a mirror that is level or upright.
_GROUPS: dict[str, list[list[Map]]] = {
    "C1": [[]],
    "C2": [[_HALF_TURN]],
    "C4": [[_HALF_TURN, *_QUARTER_TURNS]],
    "D2_+": [[mirror] for mirror in _MIRRORS],
    "D2_x": [[mirror] for mirror in _DIAGONALS],
    "D4_+": [[_HALF_TURN, *_MIRRORS]],
    "D4_x": [[_HALF_TURN, *_DIAGONALS]],
    "D8": [[_HALF_TURN, *_QUARTER_TURNS, *_MIRRORS, *_DIAGONALS]],
}


def groups_named(symmetry: str) -> list[Group]:
    for name, groups in _GROUPS.items():
        if name.replace("_", "").lower() == str(symmetry).strip().replace("_", "").lower():
            return [frozenset([_IDENTITY, *maps]) for maps in groups]
    raise InputError(f"unknown symmetry {quoted(symmetry)}: expected one of {', '.join(_GROUPS)}")


def mapped_group(matrix: Map, group: Group) -> Group:
    """The group of a pattern that has been mapped. A map's inverse is its transpose."""
    turn = np.reshape(matrix, (2, 2))
    return frozenset(tuple((turn @ np.reshape(member, (2, 2)) @ turn.T).ravel().tolist()) for member in group)


def centred_boxes(box: Size, group: Group) -> list[Size]:
    """A symmetric pattern in the box is centred in one of these: its centre may be on a cell or between two."""
    flips_x, flips_y = (any(matrix[entry] == -1 for matrix in group) for entry in (0, 3))
    if any(matrix[0] == 0 for matrix in group):
        boxes = [Size(min(box) - less, min(box) - less) for less in range(1 + flips_x)]
    else:
        boxes = [Size(box.width - x, box.height - y) for x, y in product(range(1 + flips_x), range(1 + flips_y))]
    return [box for box in boxes if box.area]


def symmetric(literals: Literals, group: Group) -> Literals:
    """Cells that the group maps to one another share one variable."""
    images = [literals.T[::yx, ::xy] if xy else literals[::yy, ::xx] for xx, xy, yx, yy in group]
    return np.minimum.reduce(images)
