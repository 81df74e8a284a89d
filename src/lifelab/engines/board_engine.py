"""One board, kept between calls and stepped by several threads.

Threads meet only twice in a round of many generations. First each takes a share of the bands, which
narrows by one band at both ends in each generation, so that it needs nothing from its neighbours.
Then each fills in the wedge that was left round the start of its share:

    generation 3    2222 11 222222 11 22
    generation 2    222 1111 2222 1111 2        1: the first pass    2: the second
    generation 1    22 111111 22 111111
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from lifelab.bits.cache import compiled
from lifelab.bits.jit import kernel
from lifelab.bits.structs import Words
from lifelab.bits.vectors import LANES
from lifelab.cells.geometry import Edges, Rectangle, Size
from lifelab.cells.packed import words_in_row
from lifelab.cells.rows import Rows
from lifelab.engines.board import BAND, PackedBoard, copy_number, fill_rim
from lifelab.engines.sweeps import FIRST_SLEEP, MOST_BLOCKS, Sweep, sweep_bands
from lifelab.rules.rule import Rule

# In cell updates for one thread. Less is not worth waking a thread for, and more would keep Ctrl-C waiting.
_LEAST_SHARE, _MOST_SHARE = 1 << 25, 1 << 30


@kernel
def fill_first_rim(board: PackedBoard) -> int:
    fill_rim(board, copy_number(board, 0))
    return 0


class BoardEngine:
    """With `skips`, a quiet block sleeps. Without, a band is one block, which costs less to step."""

    def __init__(self, rows: Words, rule: Rule, size: Size, edges: Edges, *, skips: bool, threads: int) -> None:
        self._rule, self._size, self._edges, self._threads = rule, size, edges, threads
        self._board = PackedBoard(rule, size, edges, copies=2)
        self._bands, vectors = -(-size.height // BAND), self._board.stride // LANES - 1
        self._block_vectors = -(-vectors // MOST_BLOCKS) if skips else vectors
        self._blocks = -(-vectors // self._block_vectors)
        self._changes = np.zeros((2, self._bands), np.int64)
        self._age = 0  # counts to 3 and then goes 2, 3, 2, 3: all that matters is which copy is the present
        self._sweep_bands, self._sweeps = compiled(sweep_bands), [self._new_sweep()]
        self.cells().words[:] = rows
        compiled(fill_first_rim)(self._board)

    def advance(self, most: int) -> int:
        if most >= 2 and self._age >= FIRST_SLEEP and not self._changes[self._age & 1].any():
            return most - most % 2
        threads, generations = self._best_round(most)
        if threads == 1:
            return self._aged(self._sweep(0, 0, self._bands, 0, most))
        self._sweeps += [self._new_sweep() for _ in range(threads - len(self._sweeps))]
        rounds = max(1, min(most // generations, _MOST_SHARE * threads // (generations * self._size.area)))
        with ThreadPoolExecutor(threads - 1, "lifelab") as pool:
            return sum(self._share_round(pool, threads, generations) for _ in range(rounds))

    @property
    def population(self) -> int:
        return self.cells().population

    def cells(self, area: Rectangle | None = None) -> Rows:
        """The engine's own memory, which changes when it advances."""
        board, (width, height) = self._board, self._size
        first = copy_number(board, self._age & 1)
        rows = board.words[first : first + height * board.stride].reshape(height, -1)
        return Rows(rows[:, : words_in_row(width)], width)

    def _best_round(self, most: int) -> tuple[int, int]:
        """The most threads that have enough to do, and the generations of their round."""
        awake = self._size.area
        if self._age >= FIRST_SLEEP and self._threads > 1:
            changed = int(np.bitwise_count(self._changes[self._age & 1]).sum())
            awake = min(awake, 9 * changed * awake // (self._bands * self._blocks))
        for threads in range(min(self._threads, self._bands // 2), 1, -1):
            generations = min(most, self._bands // threads // 2, max(1, _MOST_SHARE * threads // self._size.area))
            if generations * awake >= _LEAST_SHARE * threads:
                return threads, generations
        return 1, most

    def _share_round(self, pool: ThreadPoolExecutor, threads: int, generations: int) -> int:
        cuts = [self._bands * number // threads for number in range(threads + 1)]
        shares = [(first, stop, -1) for first, stop in pairwise(cuts)]
        wedges = [(cut, cut, +1) for cut in cuts[:-1]]
        for own, *others in shares, wedges:
            jobs = [pool.submit(self._sweep, number, *job, generations) for number, job in enumerate(others, 1)]
            self._sweep(0, *own, generations)
            for job in jobs:
                job.result()
        return self._aged(generations)

    def _sweep(self, thread: int, first: int, stop: int, spread: int, generations: int) -> int:
        sweep = self._sweeps[thread]
        sweep.first, sweep.stop, sweep.spread, sweep.age, sweep.generations = (
            first,
            stop,
            spread,
            self._age,
            generations,
        )
        return self._sweep_bands(sweep)

    def _aged(self, generations: int) -> int:
        age = self._age + generations
        self._age = min(age, FIRST_SLEEP + age % 2)
        return generations

    def _new_sweep(self) -> Sweep:
        sweep = Sweep()
        sweep.board = PackedBoard(self._rule, self._size, self._edges, copies=0)
        sweep.board.words, sweep.changes = self._board.words, self._changes
        sweep.bands, sweep.blocks, sweep.block_words = self._bands, self._blocks, LANES * self._block_vectors
        return sweep
