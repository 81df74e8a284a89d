import signal
import subprocess
import sys
import threading
from itertools import combinations, count

import numpy as np
import puzzle_answers as slow
import pytest
from modes import both_modes, compiled_mode  # noqa: F401

from lifelab import puzzles
from lifelab.grid.dancing_links import CoverProblem
from lifelab.puzzles.squares import Square, sat_solver_of


def listed(solutions):
    return [solution.tolist() for solution in solutions]


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize("size", range(1, 8))
def test_queens_are_those_of_brute_force(size):
    expected, found = slow.queens(size), puzzles.queens(size)
    assert (listed(found), found.count()) == (expected, len(expected))
    assert (listed(found.all(3)), found.count(3), found.count(0)) == (expected[:3], len(expected[:3]), 0)


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize("size", [(1, 1), (1, 4), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4), (3, 6), (3, 7), (5, 4)])
def test_tours_come_in_the_order_of_brute_force(size):
    assert listed(puzzles.knight(*size)) == list(slow.knight(*size))


@pytest.mark.usefixtures("both_modes")
def test_latin_squares_are_those_of_brute_force():
    random = np.random.default_rng(0)
    for side in [1, 2, 3, 3] + [4] * 20:
        grid = random.integers(1, side + 1, (side, side)) * (random.random((side, side)) < 0.25)
        expected = list(slow.squares(grid, boxes=False))
        assert (listed(puzzles.latin(grid)), puzzles.latin(grid).count()) == (expected, len(expected))


@pytest.mark.usefixtures("compiled_mode")
def test_the_known_counts():
    assert (puzzles.knight(5, 5).count(), puzzles.knight(6, 6).count()) == (304, 524_486)
    assert puzzles.queens(12).count() == sum(map(len, puzzles.queens(12).batches())) == 14_200
    latin = puzzles.latin(np.zeros((5, 5)))
    assert latin.count() == latin.count(10**6) == sum(map(len, latin.batches())) == 161_280


@pytest.mark.usefixtures("compiled_mode")
def test_every_square_board_has_a_first_tour():
    assert all(slow.is_tour(puzzles.knight(side, side).first()) for side in [*range(5, 101), 200])


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize("width", [3, 4, 5, 6])
def test_narrow_boards_have_tours(width):
    for length in *range(13, 200, 11), 200:
        for size in (width, length), (length, width):
            tours = puzzles.knight(*size).all(5)
            assert len({tour.tobytes() for tour in tours}) == 5 and all(map(slow.is_tour, tours))
    assert puzzles.knight(2, 200).first() is None


@pytest.mark.usefixtures("compiled_mode")
def test_a_guided_search_still_finds_every_tour(monkeypatch):
    in_move_order = listed(puzzles.knight(5, 6))
    monkeypatch.setattr("lifelab.puzzles.tasks.knight._CELLS_IN_MOVE_ORDER", 0)
    guided = listed(puzzles.knight(5, 6))
    assert guided != in_move_order and sorted(guided) == sorted(in_move_order)


@pytest.mark.usefixtures("compiled_mode")
def test_a_square_that_is_doomed_in_its_last_row_is_seen_through():
    grid = np.zeros((12, 12), int)
    grid[11, :7], grid[8:11, 7:10] = range(1, 8), [[8, 9, 10], [9, 10, 8], [10, 8, 9]]
    assert puzzles.latin(grid).first() is None


@pytest.mark.usefixtures("compiled_mode")
def test_backjumping_loses_no_square(monkeypatch):
    side = np.arange(8)
    grids = [((side + side[:, None]) % 8 + 1) * (np.random.default_rng(n).random((8, 8)) < 0.38) for n in (4, 5)]
    expected = [listed(puzzles.latin(grid).all(8)) for grid in grids]
    unsolvable_prefix = Square.shortest_unsolvable_prefix
    cuts = []

    def spy(square, chosen):
        cuts.append(len(chosen) - unsolvable_prefix(square, chosen))
        return len(chosen) - cuts[-1]

    # Each slice is one step, and each step takes longer than the search waits before it backjumps.
    monkeypatch.setattr("lifelab.jit.slices._SECONDS_A_SLICE", 0)
    monkeypatch.setattr("lifelab.puzzles.squares.monotonic", count().__next__)
    monkeypatch.setattr(Square, "shortest_unsolvable_prefix", spy)
    assert [listed(puzzles.latin(grid).all(8)) for grid in grids] == expected
    assert max(cuts) > 0


def test_the_sat_solver_finds_each_square_once():
    grid = np.zeros((5, 5), np.uint8)
    grid[0] = grid[:, 0] = range(1, 6)
    assert sorted(listed(Square.of(grid).some_solutions())) == list(slow.squares(grid, boxes=False))


def test_small_puzzles_do_not_import_the_sat_solver():
    program = """
import sys, numpy
from lifelab import puzzles
assert puzzles.sudoku(numpy.zeros((4, 4)), smallest=False).all()
assert puzzles.sudoku_uniqueness(numpy.zeros((4, 4))) == "multiple"
print("pysat" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="Windows cannot signal a thread")
def test_ctrl_c_stops_the_sat_solver():
    """Dominoes cannot cover a board without two opposite corners, and no solver can prove it for one this large."""
    cells = {cell: number for number, cell in enumerate(list(np.ndindex(24, 24))[1:-1])}
    dominoes = [(cells[a], cells[b]) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    solver = sat_solver_of(CoverProblem(np.ravel(dominoes), np.full(len(dominoes), 2), len(cells), len(cells)))
    threads = threading.active_count()
    press = threading.Timer(0.3, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        press.start()
        solver.solve()
    press.join()
    assert threading.active_count() <= threads
