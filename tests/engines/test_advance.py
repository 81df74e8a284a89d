import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from lifelab import Board, Pattern

seeds = st.integers(0, 2**32)
widths = st.integers(1, 70) | st.sampled_from([31, 32, 33, 255, 256, 257, 512, 530])
GLIDER = reference.cells_of_rle("bo$2bo$3o!")


@pytest.mark.parametrize("rule", [*reference.AWKWARD_RULES, reference.LOPSIDED])
@given(seeds, widths, st.integers(1, 40), st.sampled_from(["torus", "dead"]), st.integers(0, 12))
def test_a_board_advances_as_the_reference_does(rule, seed, width, height, edges, generations):
    cells = np.random.default_rng(seed).random((height, width)) < 0.4
    advanced = Board.from_array(cells, rule=rule, edges=edges).advance(generations)
    np.testing.assert_array_equal(advanced.to_array(), reference.board(cells, rule, edges, generations))


@pytest.mark.parametrize("rule", [*reference.AWKWARD_RULES, reference.LOPSIDED])
@given(seeds, st.integers(1, 30), st.integers(-50, 50), st.integers(-50, 50), st.integers(0, 26))
def test_the_plane_advances_as_the_reference_does(rule, seed, side, left, top, generations):
    square = np.argwhere(np.random.default_rng(seed).random((side, side)) < 0.4).tolist()
    cells = reference.moved(square, left, top)
    advanced = Pattern.from_cells(cells, rule=rule).advance(generations)
    assert set(advanced.cells()) == reference.plane(cells, rule, generations)


def test_sleeping_tiles_wake_when_something_arrives():
    acorn = reference.cells_of_rle("bo$3bo$2o2b3o!")
    assert set(Pattern.from_cells(acorn).advance(701).cells()) == reference.plane(acorn, "B3/S23", 701)


@pytest.mark.parametrize("start", [0, -(2**40), 2**61])
def test_a_glider_flies_far_past_what_it_leaves(start):
    blinker = {(-20, 0), (-20, 1), (-20, 2)}
    advanced = Pattern.from_cells(reference.moved(GLIDER | blinker, start, start)).advance(400_000)
    assert set(advanced.cells()) == reference.moved(reference.moved(GLIDER, 100_000, 100_000) | blinker, start, start)


def test_ash_skips_any_number_of_generations():
    blinker = Pattern.from_rle("3o!")
    assert blinker.advance(10**18 + 1) == blinker.advance(1) != blinker
