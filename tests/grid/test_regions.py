from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from modes import both_modes  # noqa: F401
from reference import AROUND

from lifelab import InputError
from lifelab.grid import flood_fill, label_regions, region_sizes


def flooded(cells, connectivity, wrap):
    height, width = cells.shape
    steps = [(dx, dy) for dx, dy in AROUND if connectivity == 8 or not (dx and dy)]
    labels = np.zeros(cells.shape, int)
    for start in zip(*np.nonzero(cells), strict=True):
        label, stack = labels.max() + 1, [start]
        while stack:
            y, x = stack.pop()
            y, x = (y % height, x % width) if wrap else (y, x)
            if 0 <= y < height and 0 <= x < width and cells[y, x] and not labels[y, x]:
                labels[y, x] = label
                stack += [(y + dy, x + dx) for dx, dy in steps]
    return labels


@settings(max_examples=200)
@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2, min_side=0, max_side=12), fill=st.nothing()),
    st.sampled_from([4, 8]),
    st.booleans(),
)
def test_labels_are_those_of_a_flood_fill(cells, connectivity, wrap):
    labels = label_regions(cells, connectivity=connectivity, wrap=wrap)
    np.testing.assert_array_equal(labels, flooded(cells, connectivity, wrap))


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize("shape", [(1, 70), (70, 1), (2, 32), (7, 33), (9, 64), (12, 97)])
def test_rows_of_several_words_are_labelled_alike(shape):
    random = np.random.default_rng(shape)
    for density, connectivity, wrap in product([0.3, 0.6, 0.95], [4, 8], [False, True]):
        cells = random.random(shape) < density
        expected = flooded(cells, connectivity, wrap)
        np.testing.assert_array_equal(label_regions(cells, connectivity=connectivity, wrap=wrap), expected)
        sizes = [(expected == label).sum() for label in range(1, expected.max() + 1)]
        assert region_sizes(cells, connectivity=connectivity, wrap=wrap).tolist() == sizes


def test_any_nonzero_value_and_any_layout_will_do():
    cells = np.array([[256, 0, -1], [0, 0, 0.5]])
    assert label_regions(cells.T).tolist() == [[1, 0], [0, 0], [2, 2]]


def test_a_flood_fill_paints_a_copy():
    picture = np.array([list("aab"), list("bba"), list("aba")])
    assert ["".join(row) for row in flood_fill(picture, (1, 0), "x")] == ["aab", "xxa", "axa"]
    assert ["".join(row) for row in flood_fill(picture, (1, 0), "x", connectivity=8)] == ["aax", "xxa", "axa"]
    assert ["".join(row) for row in flood_fill(picture, (0, 0), "x", wrap=True)] == ["xxb", "bbx", "xbx"]
    assert "x" not in picture
    with pytest.raises(InputError, match="cannot hold 300"):
        flood_fill(np.zeros((2, 2), np.uint8), (0, 0), 300)


def test_one_region_may_be_huge():
    assert (label_regions(np.ones((1000, 1000))) == 1).all()


@pytest.mark.parametrize(("cells", "connectivity"), [([1, 0], 4), ([[1]], 6)])
def test_bad_input_is_refused(cells, connectivity):
    with pytest.raises(InputError):
        label_regions(cells, connectivity=connectivity)
