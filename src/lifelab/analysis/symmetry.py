"""The symmetry of a pattern with its states, and how nearly a whole field is symmetric."""

from lifelab.analysis.field import Field, corner_of
from lifelab.cells.shapes import PLANE
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.symmetry import TRANSFORMS_BY_NAME, Group, symmetries_of
from lifelab.patterns.pattern import Pattern


def symmetries_of_pattern(pattern: Pattern) -> Group:
    """The transforms under which each cell lands on one of the same state."""
    cells = pattern.configuration.cells.strips().at_origin()
    of_shape = symmetries_of(point(*cells.points().T))
    if not cells.state_planes:
        return of_shape
    return frozenset(transform for transform in of_shape if cells.transformed(transform) == cells)


def system_symmetry(field: Field) -> dict[str, float | None]:
    """For each transform, the share of live cells that land on live cells. None if it takes cells off the lattice."""
    shares: dict[str, float | None] = dict.fromkeys(TRANSFORMS_BY_NAME)
    if not len(field.cells):
        return shares
    is_plane = field.space == PLANE
    cells = field.cells - corner_of(field.cells) if is_plane else field.cells
    xs, ys = x_of(cells), y_of(cells)
    right, bottom = (xs.max(), ys.max()) if is_plane else (field.space.width - 1, field.space.height - 1)
    # Nothing wraps, so a cell that lands off the board is lost.
    flat = Field(PLANE, cells)
    for name, transform in TRANSFORMS_BY_NAME.items():
        if not transform.swaps_axes or (right - bottom) % 2 == 0:
            images = point(*transform.about((right, bottom), xs, ys))
            shares[name] = float(flat.is_alive(images).mean())
    return shares
