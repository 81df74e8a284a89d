from unittest.mock import patch

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab import Edges, Rule
from lifelab.analysis.objects import separation
from lifelab.cells.packed import pack, unpack
from lifelab.censuses.boards.settler import BoardSettler
from lifelab.censuses.boards.thin import cycles_of
from lifelab.geometry.rectangles import Size
from lifelab.jit.scalars import Flag


def settled(grids, rule, edges, limit, many):
    height, width = grids[0].shape
    settler = BoardSettler(Rule.parse(rule), Size(width, height), Edges(edges), Flag(), many=many)
    boards = settler.boards
    boards.hold(len(grids))
    boards.starts = np.array([pack(grid) for grid in grids])
    settler.settle(limit)
    ends, envelopes = (rows.reshape(len(grids), height, -1) for rows in (boards.settled, boards.envelope))
    return [
        (lifespan, period, unpack(end, width).tolist(), unpack(envelope, width).tolist()) if period > 0 else None
        for lifespan, period, end, envelope in zip(boards.lifespan, boards.period, ends, envelopes, strict=True)
    ]


def expected(grid, rule, edges, limit):
    if not (found := reference.stable_phase(grid, rule, edges, limit)):
        return None
    lifespan, period, end = found
    phases = [end]
    for generation in range(lifespan, lifespan + period):
        phases.append(reference.step_board(phases[-1], rule, edges, generation))
    end, envelope = phases[reference.background(rule, lifespan)], np.any(phases, axis=0)
    return lifespan, period, end.tolist(), envelope.tolist()


@pytest.mark.parametrize("rule", [*reference.AWKWARD_RULES, reference.LOPSIDED, reference.STROBING])
@settings(max_examples=12)
@given(
    st.integers(0, 2**32),
    st.integers(1, 9) | st.just(35),
    st.integers(1, 8) | st.just(37),  # A tall board is run on its side.
    st.sampled_from(["torus", "dead"]),
    st.sampled_from([1, 2, 15, 17, 90]),
)
def test_both_engines_find_the_references_stable_phase(rule, seed, width, height, edges, limit):
    # More boards than lanes, so that lanes are used again.
    grids = np.random.default_rng(seed).random((1200, height, width)) < 0.4
    in_lanes = settled(grids, rule, edges, limit, many=True)
    assert in_lanes == settled(grids, rule, edges, limit, many=False)
    assert in_lanes[::150] == [expected(grid, rule, edges, limit) for grid in grids[::150]]


@pytest.mark.parametrize("many", [False, True])
def test_long_periods_are_exact(many):
    grids = np.random.default_rng(5).random((1000, 9, 11)) < 0.4
    found = settled(grids, "B3/S23", "torus", 1000, many)
    long = [index for index, (_, period, *_) in enumerate(found) if period > 2]
    assert 396 in {found[index][1] for index in long}
    assert [found[index] for index in long[:25]] == [
        expected(grids[index], "B3/S23", "torus", 1000) for index in long[:25]
    ]


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S012345", reference.LOPSIDED])
@pytest.mark.parametrize("shape", [(1, 37), (3, 17), (29, 2), (4, 32), (50, 5)])
@pytest.mark.parametrize("limit", [40, 700])
def test_a_thin_torus_has_the_same_stable_phase_in_segments(monkeypatch, rule, shape, limit):
    chance = np.random.default_rng(limit)
    grids = chance.random((300, *shape)) < 0.4
    grids[::2] = grids[::2, :1] if shape[0] < shape[1] else grids[::2, :, :1]  # These are rings.
    as_boards = settled(grids, rule, "torus", limit, many=True)
    monkeypatch.setattr("lifelab.censuses.boards.settler._THIN_TRIAL", 3)
    monkeypatch.setattr("lifelab.censuses.boards.thin._FIRST_WAIT", 8)
    with patch("lifelab.censuses.boards.settler.cycles_of", side_effect=cycles_of) as cycles:
        assert settled(grids, rule, "torus", limit, many=True) == as_boards
    assert cycles.called
    assert as_boards[:4] == [expected(grid, rule, "torus", limit) for grid in grids[:4]]


@pytest.mark.parametrize(("rule", "board"), [("B3/S23", "40x3"), ("B3/S23", "2x45"), ("B2/S34H", "4x30")])
def test_the_ash_of_a_thin_torus_is_named_as_when_its_cells_are_followed(monkeypatch, rule, board):
    def census():
        separation._answers_in.cache_clear()
        return lifelab.census(200, seed="thin", board=board, rule=rule, threads=1, keep_going=True).objects

    quick = census()
    monkeypatch.setattr(separation.Separator, "_thin_cycle", lambda *_: None)
    assert quick == census()
    assert any(found.code.startswith("ring_") for found in quick)
