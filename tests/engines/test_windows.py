"""The window kernels, of both widths. Where there is no AVX-512, the wide one runs on pairs of registers."""

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis.strategies import integers

import lifelab
from lifelab.engines.window.cells import WINDOW
from lifelab.engines.window.step import STEP, Stepper, advance_pairs, advance_windows, place_in_bank
from lifelab.jit.cache import compiled
from lifelab.rules.paired import paired_circuit_of


def grid_at(banks, generation, index):
    rows = banks[place_in_bank(generation, index) :][:WINDOW].reshape(4, 8).T.ravel()
    return (rows[:, None] >> np.arange(32, dtype=np.uint32) & 1).astype(bool)


@pytest.mark.parametrize("kernel", [advance_windows, advance_pairs])
@pytest.mark.parametrize("rule", ["B3/S23", reference.LOPSIDED, reference.STROBING])
@given(seed=integers(0, 2**32), count=integers(1, 5), odd=integers(0, 1))
def test_the_inside_of_each_window_advances_as_the_reference_does(kernel, rule, seed, count, odd):
    stepper = Stepper(lifelab.Rule.parse(rule))
    stepper.banks[:] = np.random.default_rng(seed).integers(0, 2**32, len(stepper.banks), np.uint32)
    stepper.count, stepper.generations, stepper.odd = count, STEP, odd
    compiled(kernel, paired_circuit_of(lifelab.Rule.parse(rule)))(stepper)
    for index in range(count):
        expected = reference.board(grid_at(stepper.banks, 0, index), rule, "torus", STEP, start=odd)
        assert np.array_equal(grid_at(stepper.banks, STEP, index)[4:-4, 4:-4], expected[4:-4, 4:-4])
