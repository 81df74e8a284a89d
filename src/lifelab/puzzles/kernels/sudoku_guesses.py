"""Solving many 9x9 Sudokus. Each lane guesses and backtracks on its own, and takes the next puzzle when it is done."""

import numpy as np

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones, lowest_one
from lifelab.jit.slices import finish
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Struct, Words
from lifelab.jit.vectors import LANES, working_lanes
from lifelab.puzzles.kernels.sudoku_bands import (
    ALL_CELLS,
    BAND_CELLS,
    BANDS,
    DIGITS,
    FIRST_COLUMN,
    PAIRS,
    SOLVED,
    STATE_WORDS,
    TOP_ROW,
    WORDS,
    deduce,
)

GAVE_UP = 255

_CELLS = BANDS * BAND_CELLS
# The hardest known puzzles take about a thousand guesses. Some that have no solution take many millions.
_MOST_GUESSES = 20_000


class _Solver(Struct):
    budget: int
    wanted: int  # The search of a puzzle stops at so many solutions.
    in_order: int
    puzzles: int
    taken: int
    givens: Bytes
    answers: Bytes
    counts: Bytes
    words: Words
    busy: int  # Each lane that has a puzzle has its bit set.
    puzzle: Indexes  # This array and those below it are indexed by lane.
    guesses: Indexes
    depth: Indexes
    stack: Words  # These are the states to backtrack to.


def solve_nines(givens: Bytes, *, wanted: int, in_order: bool = False) -> tuple[Bytes, Bytes]:
    """Each puzzle's first solution, and how many it has up to `wanted`, or GAVE_UP.

    With `in_order` the guesses go in reading order, which is slower but finds the smallest solution first.
    """
    solver = _Solver()
    solver.givens = givens
    solver.puzzles = len(givens)
    solver.wanted = wanted
    solver.in_order = int(in_order)
    solver.reserve(answers=givens.size, counts=len(givens), words=WORDS * LANES, stack=LANES * _CELLS * STATE_WORDS)
    solver.puzzle, solver.guesses, solver.depth = np.zeros((3, LANES), np.int32)
    finish(_solve, solver, work=20 * givens.size)
    return solver.answers.reshape(givens.shape), solver.counts


@kernel
def _solve(solver: _Solver) -> Status:
    for _ in range(solver.budget):
        idle = ~solver.busy & ((1 << working_lanes()) - 1)
        while idle and solver.taken < solver.puzzles:
            _take_puzzle(solver, lowest_one(idle))
            idle &= idle - 1
        if not solver.busy:
            return Status.DONE
        failed, progressed = deduce(solver.words)
        failed &= solver.busy
        stalled = solver.busy & ~failed & ~progressed
        while failed:
            _backtrack(solver, lowest_one(failed))
            failed &= failed - 1
        while stalled:
            _guess_or_finish(solver, lowest_one(stalled))
            stalled &= stalled - 1
    return Status.PAUSED


@kernel
def _take_puzzle(solver: _Solver, lane: int) -> None:
    words = solver.words
    givens = solver.givens
    first = solver.taken * _CELLS
    for band in range(BANDS):
        empty = 0
        for cell in range(BAND_CELLS):
            empty |= (givens[first + band * BAND_CELLS + cell] == 0) << cell
        for digit in range(DIGITS):
            words[_at(digit * BANDS + band, lane)] = empty
        filled = words[_at(SOLVED + band, lane)] = empty ^ ALL_CELLS
        while filled:
            digit = givens[first + band * BAND_CELLS + lowest_one(filled)] - 1
            words[_at(digit * BANDS + band, lane)] |= filled & -filled
            filled &= filled - 1
    solver.puzzle[lane] = solver.taken
    solver.guesses[lane] = 0
    solver.depth[lane] = 0
    solver.taken += 1
    solver.busy |= 1 << lane


@inline
def _guess_or_finish(solver: _Solver, lane: int) -> None:
    puzzle = solver.puzzle[lane]
    cell = _first_open_cell(solver.words, lane)
    if cell == _CELLS:
        if solver.counts[puzzle] == 0:
            _write_answer(solver, lane)
        solver.counts[puzzle] += 1
        if solver.counts[puzzle] == solver.wanted:
            solver.depth[lane] = 0
        _backtrack(solver, lane)
    elif solver.guesses[lane] == _MOST_GUESSES:
        solver.counts[puzzle] = GAVE_UP
        solver.depth[lane] = 0
        _backtrack(solver, lane)
    else:
        _guess(solver, lane, cell if solver.in_order else _most_constraining_pair(solver.words, lane, cell))


@inline
def _first_open_cell(words: Words, lane: int) -> int:
    for band in range(BANDS):
        if words[_at(SOLVED + band, lane)] != ALL_CELLS:
            return band * BAND_CELLS + lowest_one(~words[_at(SOLVED + band, lane)])
    return _CELLS


@inline
def _most_constraining_pair(words: Words, lane: int, otherwise: int) -> int:
    """Of the cells with two candidates, the one that sees the most open cells. That halves the guesses."""
    best = otherwise
    for band in range(BANDS):
        pairs = words[_at(PAIRS + band, lane)]
        while pairs:
            cell = lowest_one(pairs)
            # The score lies above the cell's number, so that one maximum keeps both.
            score = _open_peers(words, lane, band, cell)
            best = max(best, (score << 8) | (band * BAND_CELLS + cell))
            pairs &= pairs - 1
    return best & 255


@inline
def _open_peers(words: Words, lane: int, band: int, cell: int) -> int:
    row, column = divmod(cell, 9)
    row_cells = TOP_ROW << (9 * row)
    box_cells = (0b111 * FIRST_COLUMN) << (column // 3 * 3)
    row_and_box = row_cells | box_cells
    peers = count_ones(row_and_box & ~words[_at(SOLVED + band, lane)])
    for other in range(BANDS):
        peers += count_ones((FIRST_COLUMN << column) & ~words[_at(SOLVED + other, lane)])
    return peers


@inline
def _guess(solver: _Solver, lane: int, cell: int) -> None:
    """Give the cell its lowest candidate, and keep the state without that candidate to backtrack to."""
    words = solver.words
    stack = solver.stack
    saved = _stack_top(solver, lane)
    band, place = divmod(cell, BAND_CELLS)
    for word in range(STATE_WORDS):
        stack[saved + word] = words[_at(word, lane)]
    candidates = 0
    for digit in range(DIGITS):
        candidates |= ((stack[saved + digit * BANDS + band] >> place) & 1) << digit
        words[_at(digit * BANDS + band, lane)] &= ~(1 << place)
    guessed = lowest_one(candidates) * BANDS + band
    words[_at(guessed, lane)] |= 1 << place
    words[_at(SOLVED + band, lane)] |= 1 << place
    stack[saved + guessed] ^= 1 << place
    stack[saved + SOLVED + band] |= (count_ones(candidates) == 2) << place
    solver.depth[lane] += 1
    solver.guesses[lane] += 1


@inline
def _backtrack(solver: _Solver, lane: int) -> None:
    """Return to the last state kept. With none, the lane's puzzle is done."""
    if solver.depth[lane] == 0:
        solver.busy &= ~(1 << lane)
        return
    solver.depth[lane] -= 1
    words = solver.words
    stack = solver.stack
    saved = _stack_top(solver, lane)
    for word in range(STATE_WORDS):
        words[_at(word, lane)] = stack[saved + word]


@kernel
def _write_answer(solver: _Solver, lane: int) -> None:
    for digit in range(DIGITS):
        for band in range(BANDS):
            cells = solver.words[_at(digit * BANDS + band, lane)]
            while cells:
                solver.answers[solver.puzzle[lane] * _CELLS + band * BAND_CELLS + lowest_one(cells)] = digit + 1
                cells &= cells - 1


@inline
def _stack_top(solver: _Solver, lane: int) -> int:
    return (lane * _CELLS + solver.depth[lane]) * STATE_WORDS


@inline
def _at(word: int, lane: int) -> int:
    return word * LANES + lane
