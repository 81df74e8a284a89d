"""Every form of cells, alone and mixed with another, against plain dictionaries."""

import operator

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.rows import Rows
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.symmetry import SQUARE

WIDTH, HEIGHT = 70, 40
FORMS = {"strips": lambda cells: cells, "rows": lambda cells: Rows.from_strips(cells, WIDTH, HEIGHT), "tree": Tree.of}
OPERATIONS = {
    operator.or_: lambda one, other: one | other,
    operator.and_: lambda one, other: {cell: one[cell] for cell in one.keys() & other},
    operator.sub: lambda one, other: {cell: one[cell] for cell in one.keys() - other},
    operator.xor: lambda one, other: {cell: (one | other)[cell] for cell in one.keys() ^ other},
}


@st.composite
def figures(draw):
    chance = np.random.default_rng(draw(st.integers(0, 2**32)))
    states = chance.integers(1, draw(st.sampled_from([2, 3, 256])), (HEIGHT, WIDTH))
    ys, xs = np.nonzero(chance.random(states.shape) < draw(st.sampled_from([0, 0.002, 0.4])))
    return {(x, y): int(states[y, x]) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)}


def cells_of(figure, form):
    xs, ys = np.array([*figure], np.int64).reshape(-1, 2).T
    return FORMS[form](Strips.from_points(xs, ys, np.array([*figure.values()], np.uint8)))


def figure_of(cells):
    strips = cells.strips()
    assert (cells.population, cells.box) == (strips.population, strips.box)
    return dict(zip(map(tuple, strips.points().tolist()), strips.states().tolist(), strict=True))


def moved(figure, dx, dy):
    return {(x + dx, y + dy): state for (x, y), state in figure.items()}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("other_form", FORMS)
@given(one=figures(), other=figures(), shift=st.sampled_from([0, 0, -33]))
def test_cells_combine_as_sets_do(form, other_form, one, other, shift):
    second = cells_of(other, other_form).moved(shift, shift) if shift else cells_of(other, other_form)
    for operation, expected in OPERATIONS.items():
        assert figure_of(operation(cells_of(one, form), second)) == expected(one, moved(other, shift, shift))


@pytest.mark.parametrize("form", FORMS)
@given(figure=figures(), corner=st.tuples(*[st.integers(-40, 75)] * 2), size=st.tuples(*[st.integers(0, 90)] * 2))
def test_cropping_leaves_cells_where_they_are(form, figure, corner, size):
    area = Rectangle(*corner, *size)
    expected = {cell: state for cell, state in figure.items() if area.holds(Rectangle(*cell, 1, 1))}
    assert figure_of(cells_of(figure, form).cropped(area)) == expected
    assert cells_of(figure, form).state_at(*corner) == figure.get(corner, 0)


@pytest.mark.parametrize("form", FORMS)
@given(figure=figures().filter(bool), transform=st.sampled_from(SQUARE))
def test_a_transform_keeps_the_corner(form, figure, transform):
    image = {transform(*cell): state for cell, state in figure.items()}
    (left, top), (own_left, own_top) = (map(min, zip(*cells, strict=True)) for cells in (figure, image))
    assert figure_of(cells_of(figure, form).transformed(transform)) == moved(image, left - own_left, top - own_top)


def test_a_tree_is_cropped_and_combined_far_beyond_64_bits():
    far, figure = 10**40, {(0, 0): 1, (5, 3): 7, (69, 39): 2}
    near = cells_of(figure, "tree")
    both = near | near.moved(far, -far)
    assert both.population == 6
    assert figure_of(both.cropped(Rectangle(far, -far, 10**39, 39)).moved(-far, far)) == {(0, 0): 1, (5, 3): 7}
    assert both - near == both ^ near == near.moved(far, -far)
