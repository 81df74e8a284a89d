"""The symmetries that a search can ask for."""

from itertools import product

import numpy as np

from lifelab.base.errors import InputError, quoted
from lifelab.find.formula import Literals
from lifelab.geometry.rectangles import Size
from lifelab.geometry.symmetry import SUBGROUPS, Group, Transform


def groups_named(symmetry: str) -> list[Group]:
    for name, groups in SUBGROUPS.items():
        if name.replace("_", "").lower() == str(symmetry).strip().replace("_", "").lower():
            return list(groups)
    raise InputError(
        "unknown symmetry {symmetry}: expected one of {subgroups}",
        symmetry=quoted(symmetry),
        subgroups=", ".join(SUBGROUPS),
    )


def transformed_group(transform: Transform, group: Group) -> Group:
    """The symmetries of a pattern after it has been transformed."""
    return frozenset(transform.after(member).after(transform.inverse) for member in group)


def centred_boxes(box: Size, group: Group) -> list[Size]:
    """A symmetric pattern in the box is centred in one of these: its centre may be on a cell or between two."""
    flips_x, flips_y = (any(transform[entry] == -1 for transform in group) for entry in (0, 3))
    if any(transform.swaps_axes for transform in group):
        boxes = [Size(min(box) - less, min(box) - less) for less in range(1 + flips_x)]
    else:
        boxes = [Size(box.width - x, box.height - y) for x, y in product(range(1 + flips_x), range(1 + flips_y))]
    return [box for box in boxes if box.area]


def symmetric(literals: Literals, group: Group) -> Literals:
    """Cells that the group maps to one another share one variable."""
    images = [literals.T[::yx, ::xy] if xy else literals[::yy, ::xx] for xx, xy, yx, yy in group]
    return np.minimum.reduce(images)
