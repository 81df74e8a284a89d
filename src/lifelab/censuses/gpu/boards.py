"""A board census on a GPU."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.cells.packed import words_in_row
from lifelab.cells.shapes import Space
from lifelab.censuses.boards.worker import BoardWorker
from lifelab.censuses.gpu.device import LANES, Gpu
from lifelab.censuses.gpu.finds import Finds, Namer
from lifelab.censuses.gpu.program import Program
from lifelab.censuses.gpu.source import cuda_source
from lifelab.censuses.plan import BoardPlan, Plan
from lifelab.censuses.tally import Tally
from lifelab.censuses.worker import run_in_pieces
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Words
from lifelab.patterns.random_boards import threshold_of
from lifelab.settle.boards import UNDECIDED, UNRESOLVED

_FATE = np.dtype([(name, "<i4") for name in ("lifespan", "period", "exported_as", "stable_since", "population")])
_COUNTED = -1
_KEYS_BYTES = 8 << 10
_MOST_GENERATIONS = 1 << 17  # a board that takes longer would hold its batch up
# The driver sets local memory aside for every thread that the GPU can hold: about 2 GB at this size, 512x512.
_MOST_WORDS_IN_LANE = 256


def fits_a_warp(size: Size) -> bool:
    return -(-size.height // LANES) * words_in_row(size.width) <= _MOST_WORDS_IN_LANE


def _length(size: Size) -> int:
    return size.height * words_in_row(size.width)


def _scratch_bytes(size: Size) -> int:
    return _KEYS_BYTES + 8 * _length(size)


def board_source(plan: Plan, board: BoardPlan) -> str:
    constants = {
        "WIDTH": board.size.width,
        "HEIGHT": board.size.height,
        "WRAPS": board.edges is Edges.TORUS,
        "STABLE_WINDOW": plan.stable_window or 0,
        "COUNTS_OBJECTS": plan.counts_objects,
        "MOST_GENERATIONS": _MOST_GENERATIONS,
        "SEPARATED_POPULATION": limits.SEPARATED_BOARD_CLUSTER,
        "SEPARATED_CELLS": limits.CLUSTER_CELLS,
        "SCRATCH_BYTES": _scratch_bytes(board.size),
    }
    return cuda_source(plan, constants, "board.cuh", "board_ash.cuh", "boards.cu")


class BoardProgram(Program):
    def __init__(self, plan: Plan, board: BoardPlan) -> None:
        super().__init__(plan, Gpu(board_source(plan, board)), Namer(Space(*board.size, wraps=True)))
        self.board = board
        self._threshold = threshold_of(board.density)
        self._length = _length(board.size)

    def run(self, batch: range) -> tuple[Finds, NDArray[Any], Words]:
        """The last is the ash that the GPU left for the CPU to separate."""
        gpu = self.gpu
        with gpu.stream():
            scratch = gpu.zeros(self.warps_for(batch) * _scratch_bytes(self.board.size))
            exports = gpu.zeros(len(batch) * 8 * self._length)
            fates = gpu.zeros(len(batch) * _FATE.itemsize)
            finds = self.find_shapes("census_boards", batch, self._threshold, scratch, exports, fates)
            ash = gpu.download(exports, np.uint32, finds.exported * 2 * self._length)
            return finds, gpu.download(fates, _FATE, len(batch)), ash.reshape(-1, 2, self._length)

    def advance(self, batch: range, generations: int) -> Words:
        """The packed rows of each board after so many generations."""
        with self.gpu.stream():
            rows = self.gpu.zeros(len(batch) * 4 * self._length)
            digests = self.digests(batch)
            self.gpu.launch("advance_boards", len(batch), digests, self._threshold, generations, rows)
            return self.gpu.download(rows, np.uint32, len(batch) * self._length).reshape(-1, self._length)


class GpuBoardWorker:
    def __init__(self, program: BoardProgram, stop: Flag) -> None:
        self._plan = program.plan
        self._program = program
        self._cpu = BoardWorker(program.plan, program.board, stop)
        self.batch_size = min(1 << (12 if self._plan.records else 17), 2**22 // _length(program.board.size))

    def run(self, batch: range) -> Tally:
        if batch.start == 0:
            return self._cpu.run(batch)  # which finds out whether the rule settles
        finds, fates, ash = self._program.run(batch)
        boards = np.arange(batch.start, batch.stop)
        periods = fates["period"]
        is_exported = fates["exported_as"] != _COUNTED
        counted = (periods > 0) & ~is_exported
        # Only the CPU writes records, so it needs to see the boards that never settle too.
        is_hard = (periods == UNDECIDED) | (self._plan.records & (periods == UNRESOLVED))
        tally = self._program.namer.tally(batch, finds, counted, self._cpu.identify)
        tally.soups = int(np.sum(~is_exported & ~is_hard))
        if self._plan.counts_objects:
            tally.add_lifespans(fates["stable_since"][counted], boards[counted])
            tally.add_unresolved(boards[(periods == UNRESOLVED) & ~is_hard].tolist())
        else:
            tally.add_endings(fates["stable_since"][~is_hard], fates["population"][~is_hard], boards[~is_hard])
        if finds.exported:
            numbers = boards[is_exported].tolist()
            exported = fates[is_exported]
            tally.add(
                self._cpu.count_settled(numbers, exported["lifespan"], exported["period"], ash[exported["exported_as"]])
            )
        tally.add(run_in_pieces(self._cpu.run, boards[is_hard].tolist(), self._cpu.batch_size))
        return tally
