"""One board, kept between calls and stepped by several threads."""

from functools import reduce
from time import perf_counter

import numpy as np

from lifelab.cells.configuration import Configuration
from lifelab.cells.packed import words_in_row
from lifelab.cells.rows import Rows
from lifelab.engines.boards.board import BAND, PackedBoard, copy_number, fill_rim, stepping_planes
from lifelab.engines.boards.passes import make_passes, work_on_tasks
from lifelab.engines.boards.sweeps import FIRST_SLEEP, MOST_BLOCKS, Sweep, sweep_board
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Words
from lifelab.jit.vectors import LANES

# In seconds: the usual call, the longest that Ctrl-C may wait for, and what is worth waking a thread for.
_CALL = 0.04
_LONGEST_CALL = 0.4
_WORTH_A_THREAD = 0.0004
_BITS_A_SECOND = 4e10  # roughly, while every block is awake
_LEAST_SHARE = 1 << 20  # bits for a thread. A board of less than two shares stays in the cache anyway
_DEPTH = 16
_PIECES_A_THREAD = 3
_LONGEST_PIECE = 128


@kernel
def fill_first_rim(board: PackedBoard) -> None:
    fill_rim(board, copy_number(board, 0))


class BoardEngine:
    """With `skips`, a quiet block sleeps. Without, a band is one block, which costs less to step."""

    def __init__(self, start: Configuration, bounds: Bounds, *, skips: bool, threads: int) -> None:
        self._rule = start.rule
        self._bounds = bounds
        self._odd = start.odd
        self._threads = threads
        self._board = PackedBoard(start.rule, bounds, copies=2)
        self._bands = -(-bounds.size.height // BAND)
        vectors = self._board.stride // LANES - 1
        self._block_vectors = -(-vectors // MOST_BLOCKS) if skips else vectors
        self._blocks = -(-vectors // self._block_vectors)
        self._changes = np.zeros((2, self._bands), np.int64)
        self._age = 0  # counts to 3 and then goes 2, 3, 2, 3: all that matters is which copy is the present
        self._bits = bounds.size.area * (1 + self._board.state_planes)
        self._pace = self._busy_pace = self._bits / _BITS_A_SECOND  # one thread's time for a generation
        self._sweep_board = compiled(sweep_board)
        self._sweeps = [self._new_sweep(self._board)]
        # Only where a row's neighbours are the rows beside it can one part of the board run ahead of another.
        self._has_passes = bounds.edges.is_plain and self._bits >= 2 * _LEAST_SHARE and self._bands >= 2
        if self._has_passes:
            compiled(work_on_tasks)
        for plane, cells in zip(self._planes(), stepping_planes(start.cells), strict=False):
            plane[:] = cells
        compiled(fill_first_rim)(self._board)

    @property
    def is_at_rest(self) -> bool:
        """Whether the board is what it was two generations ago."""
        return self._age >= FIRST_SLEEP and not self._changes[self._age & 1].any()

    def advance(self, most: int) -> int:
        if most >= 2 and self.is_at_rest:
            return most - most % 2
        began = perf_counter()
        threads = self._threads_for_passes(most)
        if threads:
            generations = self._make_passes(most, threads)
        else:
            self._sweeps[0].age = self._age
            self._sweeps[0].generations = most
            generations = self._sweep_board(self._sweeps[0])
        self._pace = (perf_counter() - began) * max(threads, 1) / generations
        self._age = min(self._age + generations, FIRST_SLEEP + (self._age + generations) % 2)
        return generations

    @property
    def population(self) -> int:
        return self.cells().population

    def cells(self, area: Rectangle | None = None) -> Rows:
        """The engine's own memory, which changes when it advances."""
        live, *ages = self._planes()
        return Rows(reduce(np.bitwise_or, ages, live), self._bounds.size.width, tuple(ages))

    def _planes(self) -> list[Words]:
        board = self._board
        width, height = self._bounds.size
        starts = range(copy_number(board, self._age & 1), len(board.words), board.plane_length)[
            : 1 + board.state_planes
        ]
        planes = (board.words[start : start + height * board.stride] for start in starts)
        return [plane.reshape(height, -1)[:, : words_in_row(width)] for plane in planes]

    def _threads_for_passes(self, most: int) -> int:
        """The most threads that would have enough work, or 0 if the board is small or quiet enough for a sweep."""
        if self._has_passes:
            pace = self._busy_pace * self._awake_share()
            for threads in range(max(1, min(self._threads, self._bands // (2 * _PIECES_A_THREAD))), 0, -1):
                seconds = min(most, self._longest_call(threads)) * pace
                # Threads wait for each other in every pass, which on a busy machine costs more than a short pass.
                has_long_passes = threads == 1 or 2 * _DEPTH * pace >= threads * _WORTH_A_THREAD
                if self._bits >= threads * _LEAST_SHARE and seconds >= threads * _WORTH_A_THREAD and has_long_passes:
                    return threads
        return 0

    def _awake_share(self) -> float:
        """An upper bound on the share of blocks that are awake. A block that changed wakes the eight round it."""
        changed = int(np.bitwise_count(self._changes[self._age & 1]).sum())
        return 1 if self._age < FIRST_SLEEP else min(1, 9 * changed / (self._bands * self._blocks))

    def _longest_call(self, threads: int) -> int:
        """The most generations for one call. Passes cannot stop early, and a quiet board may wake at any time."""
        return max(1, int(_LONGEST_CALL * threads / max(self._pace, self._busy_pace)))

    def _make_passes(self, most: int, threads: int) -> int:
        most = min(most, self._longest_call(threads))
        pieces = 1 if threads == 1 else threads * _PIECES_A_THREAD
        depth = min(most, _DEPTH, self._bands // pieces // 2)
        passes = max(1, min(most, int(_CALL * threads / self._pace)) // depth)
        pieces = max(pieces, self._bands // _LONGEST_PIECE)
        while len(self._sweeps) < threads:
            self._sweeps.append(self._new_sweep(PackedBoard(self._rule, self._bounds, copies=0)))
        make_passes(self._sweeps[:threads], self._age, passes, depth, pieces)
        return passes * depth

    def _new_sweep(self, board: PackedBoard) -> Sweep:
        sweep = Sweep()
        sweep.board = board
        board.words = self._board.words
        sweep.changes = self._changes
        sweep.odd = self._odd
        sweep.bands = self._bands
        sweep.blocks = self._blocks
        sweep.block_words = LANES * self._block_vectors
        return sweep
