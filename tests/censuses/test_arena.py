"""The arena must give what the plane's engine and the reference give, and hand on what it cannot finish."""

import numpy as np
import pytest
import reference
from ash import codes, fate_on_plane, record_of
from hypothesis import example, given
from hypothesis.strategies import integers

import lifelab
from lifelab.analysis.objects.clusters import Ash
from lifelab.censuses.arena.batch import NEEDS_TILES, ArenaSoups
from lifelab.censuses.arena.cells import BLOCK, BLOCKS, west_of, word_at
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.patterns.soups import CORNER, soup_rows

FIRST_CELL = BLOCK * BLOCKS // 2 - 16


def arena_after(rows, rule="B3/S23", until=1 << 14, lifespans=False):
    rule = lifelab.Rule.parse(rule)
    soups = ArenaSoups(rule, Ash(rule), Flag())
    return soups, soups.settle(rows, until, with_lifespans=lifespans)[0]


def cells_of_pieces(pieces):
    return {(x + bit, y) for x, y, bits in pieces for bit in range(32) if bits >> bit & 1}


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", reference.TLIFE, reference.LOPSIDED])
@given(seed=integers(0, 2**32), thinning=integers(0, 2))
@example(seed=418, thinning=2)
def test_the_arena_advances_as_the_reference_does(rule, seed, thinning):
    chance = np.random.default_rng(seed)
    rows = np.bitwise_and.reduce(chance.integers(0, 2**32, (thinning + 1, 1, 32), np.uint32))
    soups, outcome = arena_after(rows, rule, until=16)
    arena = soups.runs[0].arena
    strips, ys = range(13, 19), range(FIRST_CELL - 32, FIRST_CELL + 64)
    found = cells_of_pieces((west_of(strip), y, int(arena.cells[word_at(strip, y)])) for strip in strips for y in ys)
    ships = soups.runs[0].escaping
    for ship in range(ships.count):  # Any that was removed has not moved since.
        cells = ships.shapes[ships.shape[ship]].cells + ships.origin[ship]
        found |= set(zip(x_of(cells).tolist(), y_of(cells).tolist(), strict=True))
    start = cells_of_pieces((FIRST_CELL, FIRST_CELL + y, bits) for y, bits in enumerate(rows[0].tolist()))
    assert outcome in (Status.DONE, Status.TIME_UP)
    assert found == reference.plane(start, rule, 4 * arena.steps)


HARD = {"x207": "too wide", "x143008": "a ship lands far off", "x2377": "a pulsar"}


@pytest.mark.parametrize("seed", HARD)
def test_what_is_handed_on_is_the_whole_soup_with_its_ships(seed):
    soups, outcome = arena_after(soup_rows([seed], "C1"))
    pieces, stop = soups.for_tiles, soups.for_tiles.ends[0]
    places, bits = pieces.places[:stop], pieces.bits[:stop]
    found = cells_of_pieces(zip(x_of(places).tolist(), y_of(places).tolist(), bits.tolist(), strict=True))
    expected = lifelab.soup(seed).advance(int(soups.lifespan[0])).moved(FIRST_CELL - CORNER, FIRST_CELL - CORNER)
    assert outcome == NEEDS_TILES
    assert found == set(expected.cells())


@pytest.mark.parametrize("seed", HARD)
def test_a_soup_that_is_handed_on_keeps_its_lifespan(seed):
    record, fate = record_of(seed), fate_on_plane(set(lifelab.soup(seed).cells()))
    assert (record.census, record.lifespan, record.final_population) == (codes(fate), *fate[1:])


def test_a_soup_may_be_active_across_nearly_the_whole_map():
    assert arena_after(soup_rows(["x53"], "C1"))[1] == Status.DONE
    record, fate = record_of("x53"), fate_on_plane(set(lifelab.soup("x53").cells()))
    assert (record.census, record.lifespan, record.final_population) == (codes(fate), *fate[1:])


def test_a_cluster_that_is_wider_than_a_window_is_handed_on():
    rows = np.zeros((1, 32), np.uint32)
    rows[0, :2] = int("011" * 10, 2)
    assert arena_after(rows)[1] == NEEDS_TILES
    assert arena_after(rows & 0xFF)[1] == Status.DONE


@pytest.mark.parametrize(("rule", "symmetry"), [("B3/S23", "C1"), ("B3/S23", "D8_1"), (reference.TLIFE, "C2_4")])
def test_a_census_is_that_of_each_soup_alone_on_the_plane(rule, symmetry):
    records = []
    with_lifespans = lifelab.census(150, seed="alone", rule=rule, symmetry=symmetry, each=records.append)
    for record in records:
        fate = fate_on_plane(set(lifelab.soup(record.seed, symmetry=symmetry).cells()), rule)
        assert (record.census, record.lifespan, record.final_population) == (codes(fate), *fate[1:])
    assert lifelab.census(150, seed="alone", rule=rule, symmetry=symmetry).objects == with_lifespans.objects


def test_nearly_every_life_soup_ends_in_the_arena():
    rule = lifelab.Rule.parse("B3/S23")
    rows = soup_rows([f"many{number}" for number in range(2000)], "C1")
    assert np.mean(ArenaSoups(rule, Ash(rule), Flag()).settle(rows, 1 << 14, with_lifespans=True) == Status.DONE) > 0.95
