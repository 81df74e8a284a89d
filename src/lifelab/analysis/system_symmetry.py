"""How nearly a whole field is symmetric."""

from lifelab.analysis.field import Field, corner_of
from lifelab.cells.shapes import PLANE
from lifelab.geometry.points import point, x_of, y_of

# Each map's matrix, for x running right and y down.
MAPS = {
    "mirror_left_right": (-1, 0, 0, 1),
    "mirror_top_bottom": (1, 0, 0, -1),
    "half_turn": (-1, 0, 0, -1),
    "quarter_turn": (0, -1, 1, 0),
    "three_quarter_turn": (0, 1, -1, 0),
    "mirror_diagonal": (0, 1, 1, 0),
    "mirror_antidiagonal": (0, -1, -1, 0),
}


def system_symmetry(field: Field) -> dict[str, float | None]:
    """For each map, the share of live cells that land on live cells. None if it takes cells off the lattice."""
    shares: dict[str, float | None] = dict.fromkeys(MAPS)
    if not len(field.cells):
        return shares
    is_plane = field.space == PLANE
    cells = field.cells - corner_of(field.cells) if is_plane else field.cells
    xs, ys = x_of(cells), y_of(cells)
    right, bottom = (xs.max(), ys.max()) if is_plane else (field.space.width - 1, field.space.height - 1)
    # Measured from the centre in half cells. Nothing wraps: a cell that lands off the board is lost.
    across, down, flat = 2 * xs - right, 2 * ys - bottom, Field(PLANE, cells, (0, 0))
    for name, (a, b, c, d) in MAPS.items():
        if b == 0 or (right - bottom) % 2 == 0:
            images = point((a * across + b * down + right) // 2, (c * across + d * down + bottom) // 2)
            shares[name] = float(flat.is_alive(images).mean())
    return shares
