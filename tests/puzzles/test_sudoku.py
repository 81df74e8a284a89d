from itertools import islice

import numpy as np
import puzzle_answers as slow
import pytest
from modes import both_modes, compiled_mode  # noqa: F401

from lifelab import InputError, puzzles
from lifelab.puzzles.kernels.sudoku_guesses import GAVE_UP, solve_nines

# No solution, but singles and locked candidates do not show it for millions of guesses. From Peter Norvig's essay.
STUBBORN = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."


def random_puzzle(box, share, random):
    side = box * box
    row, column = np.indices((side, side))
    solution = random.permutation(side)[(row % box * box + row // box + column) % side] + 1
    return solution * (random.random((side, side)) < share)


@pytest.mark.usefixtures("both_modes")
@pytest.mark.parametrize(("box", "share"), [(2, 0.3), (3, 0.55)])
def test_the_smallest_solution_is_that_of_brute_force(box, share):
    random, verdicts = np.random.default_rng(box), set()
    grids = [random_puzzle(box, share, random) for _ in range(18)]
    for grid in grids[::3]:
        grid[tuple(random.integers(box * box, size=2))] = 1
    for grid, in_a_stack in zip(grids, puzzles.sudokus(grids), strict=True):
        expected, alone = list(islice(slow.squares(grid, boxes=True), 2)), puzzles.sudoku(grid)
        assert in_a_stack.tolist() == (expected[0] if expected else (0 * grid).tolist())
        assert alone.tolist() == expected[0] if expected else alone is None
        verdicts.add(verdict := puzzles.sudoku_uniqueness(grid))
        assert verdict == ["none", "unique", "multiple"][len(expected)]
    assert len(verdicts) == 3


@pytest.mark.usefixtures("both_modes")
def test_the_empty_grid_gets_the_smallest_of_all():
    empty = np.zeros((9, 9), int)
    assert puzzles.sudoku(empty).tolist() == next(slow.squares(empty, boxes=True))
    assert slow.is_solved(puzzles.sudoku(empty, smallest=False), empty)


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize(("box", "share"), [(4, 0), (4, 0.4), (5, 0.45)])
def test_large_puzzles_are_solved(box, share):
    grid = random_puzzle(box, share, np.random.default_rng(0))
    solution = puzzles.sudoku(grid)
    assert slow.is_solved(solution, grid)
    assert puzzles.sudoku_uniqueness(grid) == "multiple"
    solution[0] = 0
    assert puzzles.sudoku_uniqueness(solution) == "unique"
    solution[0, 0] = solution[1, 0]
    assert puzzles.sudoku(solution) is None


@pytest.mark.usefixtures("compiled_mode")
def test_what_the_fast_solver_gives_up_on_is_still_decided():
    assert solve_nines(puzzles.read_sudokus(STUBBORN), wanted=1)[1] == GAVE_UP
    assert puzzles.sudoku(STUBBORN) is None


@pytest.mark.usefixtures("compiled_mode")
@pytest.mark.parametrize("name", ["17-clue-2000", "hardest-1106-375", "hardest-11plus-2000"])
def test_the_benchmark_puzzles_are_solved(name):
    givens = puzzles.read_sudokus(slow.shared_text(f"sudoku/{name}.txt"))
    solutions, counts = solve_nines(givens, wanted=2)
    assert (counts == 1).all() and ((givens == 0) | (givens == solutions)).all()
    boxes = solutions.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    assert all((np.sort(units) == np.arange(1, 10)).all() for units in (solutions, solutions.swapaxes(1, 2), boxes))


@pytest.mark.parametrize("grid", [np.zeros((5, 5)), np.zeros((4, 9)), np.full((4, 4), 5), f"{STUBBORN}\n{STUBBORN}"])
def test_what_is_not_one_sudoku_is_refused(grid):
    with pytest.raises(InputError):
        puzzles.sudoku(grid)
