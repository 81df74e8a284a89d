"""When one pattern or one board settles. Where the rule allows, it uses the kernels that a census uses."""

from math import lcm

import numpy as np

from lifelab.base import limits
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.engines.boards.board import PackedBoard, stepping_planes
from lifelab.engines.choice import advanced, direct_engine
from lifelab.engines.interface import cells_after
from lifelab.engines.tiles.transfer import fill_tiles, strips_of_tiles
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.rules.rule import Rule
from lifelab.settle.boards import COPIES, UNRESOLVED, Boards, CycleSearch, decide_boards
from lifelab.settle.finding import MAY_GROW, Finding, out_of_time
from lifelab.settle.frames import framed
from lifelab.settle.general import GeneralSearch, settling_of_any_board
from lifelab.settle.group_search import GroupSearch
from lifelab.settle.plane import INSPECTION_GAP, Run, settle

_GROWING_AGE = 1 << 13  # A pattern that the kernel could not settle, and that is still growing then, is given up.
_WORK_PER_TILE = 1 << 15  # tile steps allowed for each tile of the start: ten times what a random square needs


def settling_of(start: Configuration, most: int, stop: Flag, *, has_own_limit: bool = True) -> Finding:
    """A search that has no limit of its own gives up early on a pattern that keeps growing, such as a gun."""
    cells = start.cells
    rule = start.rule
    if start.is_board:
        return _on_board(start, most, stop) if rule.has_table else settling_of_any_board(start, most, stop)
    if isinstance(cells, Tree) and (cells.population > limits.ANALYSED_CELLS or not cells.is_within_reach):
        return Finding(0, None, Message("the pattern is too large, or too far from the origin, to be searched"))
    if start.bounds or rule.strobes or not rule.is_binary:
        return GeneralSearch(start, stop).search(most, has_own_limit=has_own_limit)
    return _on_plane(start, most, stop, has_own_limit)


def _on_board(start: Configuration, most: int, stop: Flag) -> Finding:
    """The kernel begins at an even generation, so a board in an odd one takes a step first."""
    finding = _on_even_board(advanced(start, int(start.odd)), most, stop)
    if not (start.odd and finding.period) or (finding.generations == 0 and advanced(start, finding.period) == start):
        return finding
    return finding._replace(generations=finding.generations + 1) if finding.generations < most else out_of_time(most)


def _on_even_board(start: Configuration, most: int, stop: Flag) -> Finding:
    assert start.bounds, "a board has bounds"
    search = CycleSearch()
    search.engine = PackedBoard(start.rule, start.bounds, COPIES)
    boards = search.boards = Boards(start.bounds.size, stop)
    boards.hold(1)
    planes = stepping_planes(start.cells)
    blanks = [np.zeros_like(planes[0]) for _ in range(len(planes), 1 + search.engine.state_planes)]
    boards.starts = np.array(planes + blanks)
    boards.limit = most
    boards.strobes = start.rule.strobes
    if compiled(decide_boards)(search) == Status.STOPPED:
        raise StoppedError
    if boards.period[0] == UNRESOLVED:
        return out_of_time(most)
    return Finding(int(boards.lifespan[0]), int(boards.period[0]))


def _on_plane(start: Configuration, most: int, stop: Flag, has_own_limit: bool) -> Finding:
    """The census's kernel is the quicker, and the search by groups reaches further."""
    box = start.cells.box
    finding = None
    if max(box.width, box.height) <= limits.ANALYSED_SPAN:
        finding = _prove(start.cells.strips().at_origin(), start.rule, most, stop, has_own_limit)
        if finding.period:
            return finding
    search = GroupSearch(*framed(start.cells), start.rule, start.odd, stop, most=most, has_own_limit=False)
    for age in search.ages():
        if not search.is_growing and (settled := search.settled()):
            return Finding(settled.lifespan, settled.period, proved_at=settled.generation)
        if finding and search.is_growing and age >= _GROWING_AGE:
            break
    return Finding(0, search.motion.period) if search.motion else finding or search.failure()


def _prove(cells: Strips, rule: Rule, most: int, stop: Flag, has_own_limit: bool) -> Finding:
    run = Run(rule, stop)
    search = compiled(settle)
    tiles = run.plane.tiles
    fill_tiles(tiles, cells, limits.PLANE_TILES)
    run.end_watch()
    run.next_inspection = INSPECTION_GAP
    run.most_awake = limits.SOUP_TILES
    run.escaping.keeps_history = True
    run.until = 2 * most + 4096  # the proof may take longer than the settling, as while two ships pass
    run.most_work = limits.COORDINATE if has_own_limit else limits.SOUP_TILE_STEPS + _WORK_PER_TILE * tiles.count
    run.make_room()
    while (outcome := search(run)) == Status.NO_ROOM:
        run.make_room()
    if outcome == Status.STOPPED:
        raise StoppedError
    if outcome == Status.DONE and run.lifespan <= most:
        ships = run.escaping.motions.period[run.escaping.shape[: run.escaping.count]].tolist()
        period = lcm(_least_period(strips_of_tiles(tiles), rule, run.period), *ships)
        return Finding(run.lifespan, period, proved_at=run.plane.generation)
    if run.plane.generation >= most or outcome == Status.DONE:
        return out_of_time(most)
    if outcome == Status.TOO_LARGE:
        return Finding(
            run.plane.generation,
            None,
            Message("it outgrew the search's limit of {soup_tiles:,} tiles", soup_tiles=limits.SOUP_TILES),
        )
    return Finding(run.plane.generation, None, MAY_GROW)


def _least_period(field: Strips, rule: Rule, multiple: int) -> int:
    """Tries the divisors of a known period in order, in one run."""
    engine = direct_engine(Configuration(field, rule))
    time = 0
    for divisor in range(1, multiple // 2 + 1):
        if multiple % divisor == 0:
            if cells_after(engine, divisor - time) == field:
                return divisor
            time = divisor
    return multiple
