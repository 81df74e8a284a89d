"""A family that has only its interface gets the general path, and the fast engines agree with that path."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

import lifelab
from lifelab.engines.general import GeneralEngine
from lifelab.engines.interface import cells_after
from lifelab.geometry.symmetry import SQUARE
from lifelab.geometry.universes import split_suffix
from lifelab.jit.scalars import Flag
from lifelab.rules import rule as rule_module
from lifelab.rules.family import Family
from lifelab.settle.general import settling_of_any_board
from lifelab.settle.search import settling_of


@dataclass(frozen=True)
class Spaced(Family):
    """Life with each neighbour three cells away, so a pattern of Life works when it is spread out threefold."""

    description = "a spaced rule"
    spelling = "Spaced"
    states = 2
    neighbourhood = frozenset(product((-3, 0, 3), repeat=2)) - {(0, 0)}
    symmetries = SQUARE

    @classmethod
    def read(cls, spelling):
        return cls() if spelling == cls.spelling else None

    def step(self, states, odd):
        counts = sum(np.roll(states, offset, (0, 1)) for offset in self.neighbourhood)
        return ((counts == 3) | (counts + states == 3))[3:-3, 3:-3].astype(np.uint8)


@pytest.fixture
def spaced(monkeypatch):
    monkeypatch.setattr(rule_module, "FAMILIES", [*rule_module.FAMILIES, Spaced])
    yield lambda pattern: lifelab.Pattern.from_cells([(3 * x, 3 * y) for x, y in pattern.cells()], rule="Spaced")
    rule_module._spelled.cache_clear()


def test_a_new_family_runs_on_the_plane_and_is_saved(spaced, tmp_path):
    start = lifelab.load("r-pentomino")
    spaced(start).save(tmp_path / "spaced.rle")
    simulation = lifelab.Simulation.open(tmp_path / "spaced.rle")
    simulation.advance(300)
    assert simulation.snapshot() == spaced(start.advance(300))


@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_a_new_family_runs_and_settles_on_a_board(spaced, edges):
    board = lifelab.Board.random(12, 9, seed=4, edges=edges)
    wide = lifelab.Board.empty(36, 27, edges=edges, rule="Spaced")
    wide = wide.place(figure := spaced(board.to_pattern()), figure.corner)
    assert wide.advance(10**12).to_pattern() == spaced(board.advance(10**12).to_pattern())
    assert lifelab.Simulation(wide).advance_until_stable() == lifelab.Simulation(board).advance_until_stable()


def test_a_new_family_is_analysed_and_refused_by_what_needs_a_table(spaced):
    glider = lifelab.analyze(spaced(lifelab.load("glider")))
    assert (glider.kind, glider.period, glider.speed) == ("spaceship", 4, "3c/4 diagonal")
    assert lifelab.analyze(spaced(lifelab.load("diehard"))).lifespan == 130
    (block,) = lifelab.census(starts=[spaced(lifelab.Pattern.from_rle("2o$o!"))]).objects
    assert block.code == "xs4_9w9"
    with pytest.raises(lifelab.InputError, match="Spaced is a spaced rule"):
        lifelab.Simulation(spaced(lifelab.load("glider")), engine="hashlife").advance(1)


RULES = ["B3/S23", reference.TLIFE, reference.LOPSIDED, "B0123478/S01234678", "B026/S1", "23/3/3", "/2/256"]
GRIDS = ["T11,8", "P11,8", "K11*,8", "T11+3,8", "C11,8", "S8"]


def random_configuration(rule, grid, seed):
    bounds, states = split_suffix(f":{grid}")[1], lifelab.Rule.parse(rule).states
    chance = np.random.default_rng(seed)
    cells = chance.choice([0, 0, 1, 1, states - 1, states // 2], bounds.size[::-1])
    return replace(lifelab.Board.from_array(cells, rule=rule).configuration, bounds=bounds)


@pytest.mark.parametrize("rule", RULES)
@given(grid=st.sampled_from(GRIDS), seed=st.integers(0, 2**32), generations=st.integers(1, 9))
def test_the_fast_engines_advance_as_the_family_does(rule, grid, seed, generations):
    start = random_configuration(rule, grid, seed)
    slowly = start.after(generations, cells_after(GeneralEngine(start, start.bounds), generations))
    assert lifelab.Board(start).advance(generations).configuration == slowly


@pytest.mark.parametrize("rule", ["B3/S23", "B026/S1", "23/3/3"])
@given(grid=st.sampled_from(GRIDS), seed=st.integers(0, 2**32), most=st.sampled_from([5, 40, 150]))
def test_the_kernel_settles_a_board_as_the_general_search_does(rule, grid, seed, most):
    start = random_configuration(rule, grid, seed)
    assert settling_of(start, most, Flag()) == settling_of_any_board(start, most, Flag())
