"""Whether a whole pattern comes back, in its place or moved."""

import threading
from functools import lru_cache, partial

from lifelab.base import defaults, limits
from lifelab.cells.configuration import Configuration
from lifelab.engines.choice import Method, direct_engine
from lifelab.engines.interface import run_for
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.settle.frames import framed
from lifelab.settle.group_search import GroupSearch
from lifelab.settle.tracker import Motion, Tracker

# A pattern that is still growing at this age, or after this much work, is taken not to repeat.
_GROWING_AGE = 1 << 14
_GROWING_WORK = 1 << 22
_QUICK_CELLS = 1 << 9
_QUICK_PERIOD = 64
_QUICK_WORK = 1 << 12


class _Trackers(threading.local):
    """Making a tracker takes longer than following a small object, so each thread keeps a few."""

    def __init__(self) -> None:
        self.in_rule = lru_cache(4)(partial(Tracker, stop=Flag()))


_trackers = _Trackers()


def quick_motion_of(start: Configuration) -> Motion | None:
    """The motion of a small object of a short period, within a millisecond. None for anything else."""
    cells = start.cells
    if start.bounds or not start.rule.is_binary or not 0 < cells.population <= _QUICK_CELLS:
        return None
    points, frame = framed(cells)
    return (
        None if frame.band else _trackers.in_rule(start.rule).motion_of(points, start.odd, _QUICK_PERIOD, _QUICK_WORK)
    )


def phases_of_points(cells: Integers, start: Configuration, period: int) -> list[Integers]:
    """One period of some cells on the plane, in the rule and with the background of a configuration."""
    if period == 1:
        return [cells]
    tracker = _trackers.in_rule(start.rule) if len(cells) <= _QUICK_CELLS else Tracker(start.rule, Flag())
    tracker.begin(cells, start.odd)
    phases = [cells]
    for generation in range(1, period):
        tracker.run(generation)
        phases.append(tracker.cells())
    return phases


def whole_motion_of(start: Configuration, stop: Flag | None = None) -> Motion | None:
    """As `motion_of`, but on the plane it finds a period of any length, and soon gives up on what settles or grows."""
    cells = start.cells
    if not 0 < cells.population <= limits.ANALYSED_CELLS or not cells.is_within_reach:
        return None
    if start.bounds or not start.rule.is_binary:
        return motion_of(start, limits.RECURRENCE_PERIOD)
    most = defaults.MAX_GENERATIONS
    search = GroupSearch(*framed(cells), start.rule, start.odd, stop or Flag(), most=most, has_own_limit=False)
    for age in search.ages():
        if search.is_growing:
            if age >= _GROWING_AGE or search.run.work >= _GROWING_WORK:
                return None
        elif settled := search.settled():
            return (
                settled.motion if settled.motion and not settled.lifespan and not search.settles_at(settled) else None
            )
    return search.motion


def period_of(start: Configuration, longest: int = limits.RECURRENCE_PERIOD) -> int | None:
    """The first generation with the same shape, or None if there is none within the limits."""
    if start.cells.population > limits.ANALYSED_CELLS or not start.cells.is_within_reach:
        return None
    motion = motion_of(start, longest)
    return motion.period if motion else None


def motion_of(start: Configuration, longest: int) -> Motion | None:
    """How the pattern first comes back, with the same background. It may move only along an endless axis."""
    engine = direct_engine(start, Method.BLOCKS, threads=1)
    cells = start.cells.strips()
    box = cells.box
    population = cells.population
    shape = cells.at_origin()
    width, height = start.bounds.size if start.bounds else (0, 0)
    cells_followed = 0
    for generation in range(1, longest + 1):
        run_for(engine, 1)
        now = engine.population
        has_same_background = not (start.rule.strobes and generation % 2)
        if now == population and has_same_background and (later := engine.cells().strips()).at_origin() == shape:
            dx, dy = later.box.left - box.left, later.box.top - box.top
            if not ((dx and width) or (dy and height)) and start.rule.family.is_kept_by_move(dx, dy):
                return Motion(generation, dx, dy)
        cells_followed += now
        if cells_followed > limits.RECURRENCE_CELLS:
            break
    return None
