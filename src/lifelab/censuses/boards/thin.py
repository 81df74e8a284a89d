"""The stable phases of long, thin tori.

Most soon have all their columns alike. Such a board is a ring of cells under a one-dimensional rule. In Life that is
Wolfram's rule 22, which stays chaotic for some 500,000 generations on a ring of 100 cells. The others last as long.
"""

from typing import NamedTuple

import numpy as np

from lifelab.censuses.boards.segments import NEVER, Grids, Segments
from lifelab.jit.structs import Integers

_FIRST_WAIT = 1 << 12


class Cycles(NamedTuple):
    """For each board. A period of 0 means that its lifespan or its period is over the limit."""

    lifespans: Integers
    periods: Integers
    settled: Grids
    envelopes: Grids


class _Sightings(NamedTuple):
    """For each board: its period or 0, and a generation that is not after it enters its cycle, with its cells."""

    periods: Integers
    times: Integers
    cells: Grids
    spans: Integers  # It has entered the cycle so many generations later.


def cycles_of(segments: Segments, starts: Grids, latest_entry: int, longest_period: int) -> Cycles:
    seen = _sightings(segments, starts, latest_entry, longest_period)
    periods = np.where(seen.periods <= longest_period, seen.periods, 0)
    cycles = Cycles(seen.times, periods, seen.cells, np.zeros_like(starts))
    (found,) = np.nonzero(periods)
    # A copy that is one period ahead first equals the board when the cycle is entered.
    ahead, _ = segments.after(seen.cells[found], periods[found])
    entries = segments.until_equal(seen.cells[found], ahead, seen.spans[found])
    cycles.lifespans[found] += entries.times
    cycles.settled[found] = entries.cells
    _, cycles.envelopes[found] = segments.after(entries.cells, periods[found])
    return cycles


def _sightings(segments: Segments, starts: Grids, latest_entry: int, longest_period: int) -> _Sightings:
    """Brent's method: compare each generation with a checkpoint, which moves on ever more rarely."""
    count = len(starts)
    seen = _Sightings(np.zeros(count, np.int64), np.zeros(count, np.int64), starts.copy(), np.zeros(count, np.int64))
    boards = np.arange(count)
    checkpoints = earlier = starts
    time = last_wait = 0
    while len(boards):
        is_last = time == latest_entry
        wait = longest_period if is_last else min(_FIRST_WAIT + time // 8, latest_entry - time)
        ends = segments.until_back(checkpoints, wait)
        is_back = ends.times != NEVER
        seen.periods[boards[is_back]] = ends.times[is_back]
        # With a longer period than the last wait, a board may have been in its cycle all along.
        is_recent = is_back & (ends.times <= last_wait)
        seen.times[boards[is_recent]] = time - last_wait
        seen.cells[boards[is_recent]] = earlier[is_recent]
        seen.spans[boards[is_back]] = time - seen.times[boards[is_back]]
        if is_last:
            break
        boards, earlier, checkpoints = boards[~is_back], checkpoints[~is_back], ends.cells[~is_back]
        time += wait
        last_wait = wait
    return seen
