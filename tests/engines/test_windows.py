"""The ribbon's kernels, of both widths. Where there is no AVX-512, the wide one runs on pairs of registers."""

from unittest.mock import patch

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis.strategies import integers

import lifelab
from lifelab.engines.window.step import STEP, Stepper, advance_narrow, advance_wide
from lifelab.jit.cache import compiled
from lifelab.jit.vectors import WIDE_LANES
from lifelab.rules import paired


def grid_at(stepper, generation):
    rows = stepper.cells.reshape(8, -1)[:4, generation * stepper.length :][:, : stepper.length].T.ravel()
    return (rows[:, None] >> np.arange(32, dtype=np.uint32) & 1).astype(bool)


@pytest.mark.parametrize("kernel", [advance_narrow, advance_wide])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", reference.LOPSIDED, reference.STROBING])
@given(seed=integers(0, 2**32), registers=integers(1, 3), odd=integers(0, 1))
def test_the_inside_of_a_ribbon_advances_as_the_reference_does(kernel, rule, seed, registers, odd):
    stepper = Stepper(lifelab.Rule.parse(rule))
    stepper.cells[:] = np.random.default_rng(seed).integers(0, 2**32, len(stepper.cells), np.uint32)
    stepper.length, stepper.generations, stepper.odd = WIDE_LANES * registers, STEP, odd
    with patch.object(paired, "has_wide_vectors", lambda: kernel is advance_wide):
        compiled(kernel, paired.paired_circuit_of(lifelab.Rule.parse(rule)))(stepper)
    expected = reference.board(grid_at(stepper, 0), rule, "torus", STEP, start=odd)
    assert np.array_equal(grid_at(stepper, STEP)[4:-4, 4:-4], expected[4:-4, 4:-4])
