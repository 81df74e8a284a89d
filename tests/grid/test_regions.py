import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from reference import AROUND

from lifelab import InputError
from lifelab.grid import label_regions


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


def test_one_region_may_be_huge():
    assert (label_regions(np.ones((1000, 1000))) == 1).all()


@pytest.mark.parametrize(("cells", "connectivity"), [([1, 0], 4), ([[1]], 6)])
def test_bad_input_is_refused(cells, connectivity):
    with pytest.raises(InputError):
        label_regions(cells, connectivity=connectivity)
