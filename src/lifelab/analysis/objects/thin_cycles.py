"""The cycle of ash that goes round a thin torus.

It is dense, and often has thousands of phases. Stepping the whole board is then a hundred times as quick as following
its cells, so only the populations are kept, and the few phases that are wanted are made again.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lifelab.cells.packed import packed_from_cells, unpack
from lifelab.cells.shapes import Shape, Space
from lifelab.engines.boards.board import (
    PackedBoard,
    are_equal,
    copy_number,
    population_of_copy,
    read_rows,
    step_into,
    write_rows,
)
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.rules.rule import Rule, transposed_rule

_LONGEST_PERIOD = 1 << 20


class ThinCycle(NamedTuple):
    """It has all that `tracing.Cycle` has but the cells."""

    starts: Integers
    phase: Callable[[int], Integers]

    @property
    def period(self) -> int:
        return len(self.starts) - 2


class ThinTracer(Struct):
    """For one torus, in a rule that does not strobe."""

    board: PackedBoard
    rows: Words  # Phase 0 is replaced with the last phase that was made.
    generations: int  # the most to run
    most_cells: int
    starts: Integers

    def __init__(self, rule: Rule, torus: Space) -> None:
        super().__init__()
        # The engine steps along a row in one go, so a tall board is laid on its side.
        self._is_turned = torus.height > torus.width
        self._size = Size(max(torus[:2]), min(torus[:2]))
        self.board = PackedBoard(transposed_rule(rule) if self._is_turned else rule, Bounds(self._size, Edges.TORUS), 3)
        self.reserve(starts=_LONGEST_PERIOD + 2)

    def cycle(self, shape: Shape, most_cells: int) -> ThinCycle | None:
        """The shape must repeat. If it has more than so many cells over its period, only the first phases are given."""
        generations = self._run(shape, _LONGEST_PERIOD, most_cells)
        if generations == _LONGEST_PERIOD:
            return None
        return ThinCycle(self.starts[: generations + 2].copy(), lambda number: self._phase(shape, number, most_cells))

    def _phase(self, shape: Shape, number: int, most_cells: int) -> Integers:
        self._run(shape, number, most_cells)
        grid = unpack(self.rows.reshape(self._size.height, -1), self._size.width)
        ys, xs = np.nonzero(grid.T if self._is_turned else grid)
        return point(xs, ys)

    def _run(self, shape: Shape, generations: int, most_cells: int) -> int:
        xs, ys = x_of(shape.cells), y_of(shape.cells)
        self.rows = packed_from_cells(*((ys, xs) if self._is_turned else (xs, ys)), *self._size)
        self.generations = generations
        self.most_cells = most_cells
        return compiled(run_until_back)(self)


@kernel
def run_until_back(tracer: ThinTracer) -> int:
    """Returns the generations that it ran. It stops early once it has seen too many cells."""
    board = tracer.board
    starts = tracer.starts
    now, spare, first = copy_number(board, 0), copy_number(board, 1), copy_number(board, 2)
    read_rows(board, now, tracer.rows, 0)
    read_rows(board, first, tracer.rows, 0)
    starts[1] = population_of_copy(board, now)
    generation = 0
    while generation < tracer.generations and starts[generation + 1] <= tracer.most_cells:
        step_into(board, now, spare)
        now, spare = spare, now
        generation += 1
        population = population_of_copy(board, now)
        starts[generation + 1] = starts[generation] + population
        if population == starts[1] and are_equal(board, now, first):
            break
    write_rows(board, now, tracer.rows, 0)
    return generation
