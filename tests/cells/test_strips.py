import numpy as np
import reference
from hypothesis import given
from hypothesis import strategies as st

from lifelab.cells.packed import pack
from lifelab.cells.rows import Rows
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle

near = st.integers(-70, 70)
cell_sets = st.sets(st.tuples(near, near), max_size=150)
scales = st.sampled_from([1, 2, 8, 32, 64])


def strips_of(cells):
    return Strips.from_points(*np.array([*cells], np.int64).reshape(-1, 2).T)


def shrunk(cells, left, top, width, height, scale):
    squares = {((x - left) // scale, (y - top) // scale) for x, y in cells}
    return [[(x, y) in squares for x in range(width)] for y in range(height)]


@given(cell_sets, cell_sets, near | st.integers(-(2**61), 2**61), near)
def test_strips_move_and_join_as_sets_do(first, second, dx, dy):
    joined = Strips.union([strips_of(first).moved(dx, dy), strips_of(second)])
    expected = reference.moved(first, dx, dy) | second
    assert joined.points().tolist() == [[x, y] for y, x in sorted((y, x) for x, y in expected)]
    assert joined == strips_of(expected)


@given(cell_sets, near, near, st.integers(1, 40), st.integers(1, 9), scales)
def test_a_raster_shows_where_any_cell_is_alive(cells, left, top, width, height, scale):
    area = Rectangle(left, top, width * scale, height * scale)
    assert strips_of(cells).raster(area, scale).tolist() == shrunk(cells, left, top, width, height, scale)


@given(cell_sets, st.integers(1, 70), near, near, scales)
def test_rows_ignore_the_bits_past_their_width(cells, width, left, top, scale):
    grid = reference.grid_of(cells, width, 50)
    rows = Rows(pack(np.pad(grid, [(0, 0), (0, -width % 32)], constant_values=True)), width)
    live = {(x, y) for y, x in np.argwhere(grid).tolist()}
    assert (rows.population, rows.box, rows.strips()) == (len(live), strips_of(live).box, strips_of(live))
    assert rows.raster(Rectangle(left, top, 30 * scale, 9 * scale), scale).tolist() == shrunk(
        live, left, top, 30, 9, scale
    )
