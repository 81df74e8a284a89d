"""One thread's share of a board census in any rule."""

from collections.abc import Sequence

import numpy as np

from lifelab.analysis.general.cells import cells_of_strips
from lifelab.analysis.general.cycles import Cycle, cycle_of
from lifelab.analysis.general.naming import oversized
from lifelab.analysis.general.run import Run
from lifelab.analysis.general.survey import Surveyor
from lifelab.analysis.species import RING, WALL, Species
from lifelab.cells.shapes import Space
from lifelab.cells.strips import Strips
from lifelab.censuses.counting import by_code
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
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.board import random_board
from lifelab.rules.rule import Rule
from lifelab.settle.stable_window import NEVER

_CELLS_IN_BATCH = 1 << 17


class GeneralBoards:
    """Random boards of one size."""

    def __init__(self, rule: Rule, board: BoardPlan, stop: Flag) -> None:
        self._rule = rule
        self._board = board
        self.space = Space(*board.size, board.edges is Edges.TORUS)
        self._run = Run(rule, stop, self.space)

    def start(self, seed: str) -> Strips:
        board = self._board
        return random_board(
            Bounds(board.size, board.edges), self._rule, board.density, seed
        ).configuration.cells.strips()

    def cycle(self, start: Strips, generations: int) -> tuple[Cycle | None, Integers]:
        return cycle_of(self._run, cells_of_strips(start), generations)

    def settles(self, seed: str, generations: int) -> bool:
        return self.cycle(self.start(seed), generations)[0] is not None


class GeneralBoardWorker:
    def __init__(self, plan: Plan, board: BoardPlan, stop: Flag) -> None:
        self._plan = plan
        self._board = board
        self._stop = stop
        self.batch_size = max(1, _CELLS_IN_BATCH // board.size.area)
        self._boards = GeneralBoards(plan.rule, board, stop)
        self._surveyor = Surveyor(plan.rule, stop, self._boards.space)

    def run(self, batch: Sequence[int]) -> Tally:
        plan = self._plan
        is_trial = batch[0] == 0 and judges_boards(plan)
        if is_trial:
            refuse_endless_chaos(plan, self._board, self._tester)
        tally = Tally(soups=len(batch))
        final_populations = []
        for tried, number in enumerate(batch, start=1):
            start = self._boards.start(plan.seed_of(number))
            cycle, populations = self._boards.cycle(start, plan.max_generations)
            final_populations += [len(cycle.cells)] if cycle else []
            if is_trial and 2 * (tried - len(final_populations)) > len(batch):
                refuse_mostly_unsettled(plan, self._board, len(final_populations), tried, self._tester)
            self._count(tally, number, start, cycle, populations)
        if is_trial:
            refuse_full_boards(plan, self._board, np.array(final_populations))
        return tally

    def _tester(self, board: BoardPlan) -> BoardTest:
        return GeneralBoards(self._plan.rule, board, self._stop).settles

    def _count(self, tally: Tally, number: int, start: Strips, cycle: Cycle | None, populations: Integers) -> None:
        plan = self._plan
        lifespan = cycle.lifespan if cycle else NEVER
        if plan.stable_window:
            lifespan = _first_plateau(populations, cycle, plan.stable_window, plan.max_generations)
        # A stable phase that alternates with its background is counted on the dead one.
        counted_at = lifespan + (lifespan % 2 if plan.rule.strobes and cycle and not plan.stable_window else 0)
        if not plan.counts_objects:
            tally.add_endings(np.array([lifespan]), populations[[counted_at]], np.array([number]))
            return
        objects = self._objects(cycle) if cycle else []
        for species in objects:
            tally.add_objects(species, 1, [number])
        if cycle:
            tally.add_lifespans(np.array([lifespan]), np.array([number]))
        else:
            tally.add_unresolved([number])
        if plan.records:
            has_lifespan = cycle is not None and lifespan != NEVER
            tally.records[number] = SoupRecord(
                plan.seed_of(number),
                by_code(objects),
                lifespan if has_lifespan else None,
                int(populations[counted_at]) if has_lifespan else None,
                unresolved=cycle is None,
                period=cycle.period if cycle else None,
                rle=rle_body(start.points()),
            )

    def _objects(self, cycle: Cycle) -> list[Species]:
        rule = self._plan.rule
        contents = self._surveyor.survey(cycle.cells, rule.strobes and cycle.lifespan % 2 == 1, cycle.period)
        if contents.unknown:  # It is too large, or too slow, to take apart.
            return [oversized(cycle.cells, cycle.period, False, RING if self._boards.space.wraps else WALL)]
        return [part.species for part in contents.parts]


def _first_plateau(populations: Integers, cycle: Cycle | None, window: int, latest: int) -> int:
    """The first generation whose population stays the same for the window, or `NEVER`."""
    if cycle:
        end = cycle.lifespan + cycle.period
        window = min(window, end)  # A plateau that lasts so long lasts for ever.
        populations = np.concatenate([populations[:end], np.resize(populations[cycle.lifespan : end], window + 1)])
    starts = np.flatnonzero(np.diff(populations, prepend=-1))
    long_enough = starts[np.diff(starts, append=len(populations)) > window]
    return int(long_enough[0]) if len(long_enough) and long_enough[0] <= latest else NEVER
