"""When one pattern or one board settles, by the exact tests that a census uses."""

from math import lcm
from typing import NamedTuple

import numpy as np

from lifelab.base import limits
from lifelab.cells.rows import Rows
from lifelab.cells.states import live_among
from lifelab.cells.strips import Strips
from lifelab.engines.boards.board import PackedBoard
from lifelab.engines.choice import cells_after, plane_engine
from lifelab.engines.tiles.transfer import fill_tiles, strips_of_tiles
from lifelab.geometry.surfaces import Bounds
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.rules.rule import Rule
from lifelab.settle.boards import COPIES, UNRESOLVED, Boards, CycleSearch, decide_boards
from lifelab.settle.plane import INSPECTION_GAP, Run, settle
from lifelab.settle.recurrence import period_of

_SPAN = 2**30  # the proof keeps a point in one integer, and ships need room to fly
_WORK_PER_TILE = 1 << 15  # tile steps allowed for each tile of the start: ten times what a random square needs
MAY_GROW = "it may grow for ever, or have a very long period. Give a number of generations to search longer"


class Finding(NamedTuple):
    generations: int  # to the stable phase, or to where the search ended
    period: int | None
    reason: str | None = None  # why there is no period
    proved_at: int = 0  # on the plane, a generation by which every ship has got clear


def settling_within(rows: Rows, rule: Rule, bounds: Bounds, most: int, stop: Flag) -> Finding:
    """From an even generation."""
    boards, board, search = Boards(bounds.size, stop), PackedBoard(rule, bounds, COPIES), CycleSearch()
    boards.hold(1)
    blanks = [np.zeros_like(rows.words) for _ in range(len(rows.ages), board.age_planes)]
    boards.starts, boards.limit = np.array([live_among(rows.words, rows.ages), *rows.ages, *blanks]), most
    search.boards, search.engine, boards.strobes = boards, board, rule.strobes
    if compiled(decide_boards)(search) == Status.STOPPED:
        raise StoppedError
    if boards.period[0] == UNRESOLVED:
        return out_of_time(most)
    return Finding(int(boards.lifespan[0]), int(boards.period[0]))


def settling_on_plane(cells: Strips, rule: Rule, most: int, stop: Flag, *, is_patient: bool) -> Finding:
    """Unless it is patient, it gives up on a pattern that keeps growing, such as a gun."""
    box = cells.box
    if max(box.width, box.height) > _SPAN:
        return Finding(0, None, f"the pattern is wider or taller than the search's limit of {_SPAN:,} cells")
    finding = _prove(cells.at_origin(), rule, most, stop, is_patient)
    # The proof cannot follow a very large spaceship, but one that is alone is easily seen to come back.
    if finding.period is None and (period := period_of(cells, rule)):
        return Finding(0, period)
    return finding


def _prove(cells: Strips, rule: Rule, most: int, stop: Flag, is_patient: bool) -> Finding:
    run, search = Run(rule, stop), compiled(settle)
    tiles = run.plane.tiles
    fill_tiles(tiles, cells, limits.PLANE_TILES)
    run.end_watch()
    run.next_inspection, run.most_awake, run.fleet.keeps_history = INSPECTION_GAP, limits.SOUP_TILES, True
    run.until = 2 * most + 4096  # the proof may take longer than the settling, as while two ships pass
    run.most_work = limits.COORDINATE if is_patient else limits.SOUP_TILE_STEPS + _WORK_PER_TILE * tiles.count
    run.make_room()
    while (outcome := search(run)) == Status.NO_ROOM:
        run.make_room()
    if outcome == Status.STOPPED:
        raise StoppedError
    if outcome == Status.DONE and run.lifespan <= most:
        ships = run.fleet.motions.period[run.fleet.shape[: run.fleet.count]].tolist()
        period = lcm(_least_period(strips_of_tiles(tiles), rule, run.period), *ships)
        return Finding(run.lifespan, period, proved_at=run.plane.generation)
    if run.plane.generation >= most or outcome == Status.DONE:
        return out_of_time(most)
    if outcome == Status.TOO_LARGE:
        return Finding(run.plane.generation, None, f"it outgrew the search's limit of {limits.SOUP_TILES:,} tiles")
    return Finding(run.plane.generation, None, MAY_GROW)


def _least_period(field: Strips, rule: Rule, multiple: int) -> int:
    """Tries the divisors of a known period in order, in one run."""
    engine, time = plane_engine(field, rule), 0
    for divisor in range(1, multiple // 2 + 1):
        if multiple % divisor == 0:
            if cells_after(engine, divisor - time) == field:
                return divisor
            time = divisor
    return multiple


def out_of_time(most: int) -> Finding:
    return Finding(most, None, f"it does not settle, or does not repeat, within {most:,} generations")
