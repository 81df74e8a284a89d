"""One thread's share of a board census."""

from collections.abc import Sequence

import numpy as np

from lifelab.analysis.objects.clusters import Ash
from lifelab.analysis.objects.separation import Objects, Separator
from lifelab.analysis.species import RING, WALL, oversized_species
from lifelab.base import limits
from lifelab.cells.packed import packed_from_cells, unpack
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.censuses.boards.clusters import TorusClustering, add_clusters_of_board
from lifelab.censuses.boards.settler import LANES_AREA, BoardSettler
from lifelab.censuses.counting import NAMING_KERNELS, Findings, ShapeCounter, count_parts, ranges_in_turn
from lifelab.censuses.plan import BoardPlan, Plan
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.tally import Tally
from lifelab.censuses.unsettled import (
    BoardTest,
    judges_boards,
    refuse_endless_chaos,
    refuse_full_boards,
    refuse_mostly_unsettled,
)
from lifelab.formats.rle import rle_body
from lifelab.geometry.points import x_of, y_of
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.cache import compile_ahead, compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.patterns.arrays import live_coordinates
from lifelab.patterns.random_boards import fill_at_random, fill_boards
from lifelab.patterns.seed_digests import NumberedSeeds, compress_blocks
from lifelab.settle.boards import Boards
from lifelab.settle.stable_window import NEVER

# A thin torus of this length may take milliseconds, and the threads must share even a small census.
_LONG_LIVED_SIDE = 64
_THIN_BATCH = 512


class _BatchAsh(Struct):
    boards: Boards
    ash: Ash
    clustering: TorusClustering
    current: int
    ends: Integers


@kernel
def add_clusters_of_boards(batch_ash: _BatchAsh) -> Status:
    boards = batch_ash.boards
    while batch_ash.current < boards.count:
        at = batch_ash.current * boards.length
        if boards.period[batch_ash.current] > 0 and not add_clusters_of_board(
            batch_ash.clustering, boards.settled, boards.envelope, at
        ):
            return Status.NO_ROOM
        batch_ash.ends[batch_ash.current] = batch_ash.ash.found_count
        batch_ash.current += 1
    return Status.DONE


def boards_in_batch(board: BoardPlan) -> int:
    """Lanes stand idle at the end of a batch, so a batch is long enough for each lane to take several boards."""
    size = board.size
    if size.area <= LANES_AREA and Bounds(size, board.edges).is_thin_torus and max(size) >= _LONG_LIVED_SIDE:
        return _THIN_BATCH
    return max(2048, min(2**14, 2**24 // size.area)) if size.area <= LANES_AREA else max(1, 2**20 // size.area)


class BoardWorker:
    def __init__(self, plan: Plan, board: BoardPlan, stop: Flag) -> None:
        self._plan = plan
        self._board = board
        self._stop = stop
        self.batch_size = boards_in_batch(board)
        compile_ahead(add_clusters_of_boards, *NAMING_KERNELS)
        self._settler = BoardSettler(plan.rule, board.size, board.edges, stop, many=True)
        compiled(fill_boards)
        compiled(compress_blocks)
        compiled(count_parts)
        self._batch_ash = _BatchAsh()
        self._add_clusters = compiled(add_clusters_of_boards)
        self._batch_ash.boards = self._settler.boards
        self._batch_ash.ash = Ash(plan.rule, Space(*board.size, board.edges is Edges.TORUS))
        self._batch_ash.clustering = TorusClustering(self._batch_ash.ash)
        self._separator = Separator(plan.rule)
        self._counter = ShapeCounter(self._batch_ash.ash, self.identify, plan.rule)

    def run(self, batch: Sequence[int]) -> Tally:
        plan = self._plan
        boards = self._settler.boards
        is_trial = batch[0] == 0 and judges_boards(plan)
        if is_trial:
            refuse_endless_chaos(plan, self._board, self._tester)
        self._fill(batch)
        self._settler.settle(plan.max_generations)
        if is_trial:
            resolved = boards.period[: len(batch)] > 0
            refuse_mostly_unsettled(plan, self._board, int(resolved.sum()), len(batch), self._tester)
            refuse_full_boards(plan, self._board, self._final_populations()[resolved])
        return self._count(batch)

    def _tester(self, board: BoardPlan) -> BoardTest:
        settler = BoardSettler(self._plan.rule, board.size, board.edges, self._stop, many=False)

        def settles(seed: str, generations: int) -> bool:
            settler.boards.hold(1)
            fill_at_random(settler.boards.starts, [seed], board.size, board.density)
            settler.settle(generations)
            return bool(settler.boards.period[0] > 0)

        return settles

    def count_settled(self, batch: Sequence[int], lifespans: Integers, periods: Integers, ash: Words) -> Tally:
        """Count boards that were run on a GPU. `ash` has, for each, its settled rows and then their envelope."""
        boards = self._settler.boards
        if self._plan.records or self._plan.stable_window:
            self._fill(batch)
        boards.count = len(batch)
        boards.lifespan = lifespans
        boards.period = periods
        boards.settled = ash[:, 0]
        boards.envelope = ash[:, 1]
        return self._count(batch)

    def _fill(self, batch: Sequence[int]) -> None:
        boards = self._settler.boards
        boards.hold(len(batch))
        fill_at_random(boards.starts, NumberedSeeds(self._plan.seed, batch), self._board.size, self._board.density)

    def _count(self, batch: Sequence[int]) -> Tally:
        boards = self._settler.boards
        count = len(batch)
        resolved = boards.period[:count] > 0
        if window := self._plan.stable_window:
            lifespans, populations = self._settler.find_windows(window, self._plan.max_generations)
        else:
            lifespans = np.where(resolved, boards.lifespan[:count], NEVER)
            are_wanted = self._plan.records or not self._plan.counts_objects
            populations = self._final_populations() if are_wanted else np.zeros(0, np.int64)
        if not self._plan.counts_objects:
            tally = Tally(soups=count)
            tally.add_endings(lifespans, populations, np.array(batch))
            return tally
        self._batch_ash.reserve(ends=count)
        self._counter.begin_batch()
        self._batch_ash.current = 0
        while self._add_clusters(self._batch_ash) == Status.NO_ROOM:
            self._batch_ash.ash.make_room()
        findings = Findings(resolved, *ranges_in_turn(self._batch_ash.ends[:count]), lifespans)
        tally = self._counter.tally(batch, findings)
        tally.add_unresolved([batch[index] for index in np.flatnonzero(~resolved).tolist()])
        if self._plan.records:
            tally.records = dict(
                zip(batch, self._records(self._plan.seeds_of(batch), findings, lifespans, populations), strict=True)
            )
        return tally

    def _final_populations(self) -> Integers:
        boards = self._settler.boards
        return np.bitwise_count(boards.settled.reshape(-1, boards.length)[: boards.count]).sum(axis=1, dtype=np.int64)

    def _records(
        self, seeds: list[str], findings: Findings, lifespans: Integers, populations: Integers
    ) -> list[SoupRecord]:
        boards = self._settler.boards
        records = []
        starts = boards.starts.reshape(-1, boards.height, boards.length // boards.height)
        for index, (seed, census) in enumerate(zip(seeds, self._counter.censuses(findings), strict=True)):
            rle = rle_body(live_coordinates(unpack(starts[index], boards.width)))
            if findings.resolved[index]:
                lifespan = None if lifespans[index] == NEVER else int(lifespans[index])
                population = None if lifespan is None else int(populations[index])
                period = int(boards.period[index])
                records.append(SoupRecord(seed, census, lifespan, population, period=period, rle=rle))
            else:
                records.append(SoupRecord(seed, {}, None, None, unresolved=True, rle=rle))
        return records

    def identify(self, shape: Shape) -> Objects | None:
        if shape.space == PLANE:
            return self._separator.objects(shape)
        objects = self._separator.objects(shape) if len(shape.cells) <= limits.SEPARATED_BOARD_CLUSTER else None
        return objects or self._as_one_piece(shape)

    def _as_one_piece(self, shape: Shape) -> Objects:
        size = Size(shape.space.width, shape.space.height)
        edges = self._board.edges
        settler = BoardSettler(self._plan.rule, size, edges, self._stop, many=False)
        settler.boards.hold(1)
        settler.boards.starts = packed_from_cells(x_of(shape.cells), y_of(shape.cells), *size)
        settler.settle(self._plan.max_generations)
        return (oversized_species(shape.cells, int(settler.boards.period[0]), RING if shape.space.wraps else WALL),)
