"""The groups of a field that repeat when run alone, of any size and period, and whether they can ever meet.

The field is run for a while, and is cut by the envelope of that run. So a ship's loose spark stays with the ship
that made it, and a glider with the loop that it goes round. What does not repeat is cut again, by the envelope
of ever fewer of the last generations.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.engines.window.step import STEP
from lifelab.geometry.boxes import TOUCHING
from lifelab.geometry.point_sets import NO_POINTS, Parts, edges_of, united
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.structs import Indexes, Integers
from lifelab.rules.rule import Rule
from lifelab.settle.frames import Frame
from lifelab.settle.tracker import Motion, Tracker

_SHORTER_HORIZONS = 128, 16
# Each shape may have this much work, whatever the others took. It is enough for any common object.
_LEAST_WORK = 1 << 8
_PAIRS_AT_ONCE = 1 << 18


class Group(NamedTuple):
    """The copies of one shape that repeats. Its cells and its envelope over a period are measured from an origin."""

    cells: Integers
    origins: Integers
    motion: Motion
    envelope: Integers
    populations: Indexes  # over a period
    horizon: int  # the generations for which the copies had kept apart from all else

    @property
    def moves(self) -> bool:
        return self.motion.shift != 0

    @property
    def velocity(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.motion.dx, self.motion.period), Fraction(self.motion.dy, self.motion.period)

    @property
    def copies(self) -> Integers:
        """A row of cells for each copy."""
        return self.origins[:, None] + self.cells

    def after(self, generations: int, tracker: Tracker, odd: bool) -> "Group":
        """The same copies so much later, or earlier. Its envelope and populations are not brought up to date."""
        cycles, phase = divmod(generations, self.motion.period)
        cells = tracker.after(self.cells, phase, odd)
        return self._replace(cells=cells - cells[0], origins=self.origins + cells[0] + cycles * self.motion.shift)


class Grouping(NamedTuple):
    """A field, `horizon` generations after the one that was given."""

    cells: Integers
    groups: list[Group]
    rest: Integers  # the cells that are in no group
    populations: Indexes  # on the way there


def squared_reach(rule: Rule) -> int:
    """Groups whose cells are all further apart than this, as dx² + dy², cannot affect one another."""
    return 8 if rule.table.least_birth <= 2 else 5


def grouping_of(
    tracker: Tracker, cells: Integers, odd: bool, horizon: int, *, longest: int, work: int, needs_all: bool = False
) -> Grouping:
    """`horizon` is a multiple of four, `longest` is the longest period, and `work` is for trying the shapes.

    If it `needs_all` the cells to be in groups, it ends at the first shape that shows that they are not.
    """
    envelopes, populations = _envelopes(tracker, cells, odd, horizon)
    _, later = envelopes[-1]
    trials = _Trials(tracker, odd, longest, work)
    reach = squared_reach(tracker.rule)
    groups: list[Group] = []

    def sort_out(some: Integers, depth: int) -> Integers:
        """Add the groups among some cells, and return the rest."""
        own_horizon, envelope = envelopes[depth]
        failed = []
        is_finest = depth == len(envelopes) - 1
        for shape, origins in Parts.of(some, envelope, reach).shapes():
            if group := trials.group_of(shape):
                groups.append(group._replace(origins=origins, horizon=own_horizon))
                continue
            failed.append(origins[:, None] + shape)
            # Most fields that fail do so in their largest shape, and the others then need no trial.
            if needs_all and len(failed) == 1 and (is_finest or len(sort_out(united(failed), depth + 1))):
                return some
        rest = united(failed[needs_all:])
        return rest if is_finest or not len(rest) else sort_out(rest, depth + 1)

    return Grouping(later, groups, sort_out(later, 0) if len(later) else NO_POINTS, populations)


def _envelopes(
    tracker: Tracker, cells: Integers, odd: bool, horizon: int
) -> tuple[list[tuple[int, Integers]], Indexes]:
    """The envelopes of ever shorter runs that all end at the horizon, and the populations on the way there."""
    horizons = [horizon, *(shorter for shorter in _SHORTER_HORIZONS if shorter < horizon), 0]
    stretches = []
    populations = []
    for longer, shorter in pairwise(horizons):
        tracker.begin(cells, odd, keeps_marks=True)
        tracker.run(longer - shorter)
        stretches.append(tracker.envelope())
        populations.append(tracker.populations.copy())
        cells = tracker.cells()
    envelopes = [cells]
    for stretch in reversed(stretches):
        envelopes.insert(0, united([stretch, envelopes[0]]))
    return list(zip(horizons, envelopes, strict=True)), np.concatenate(populations)


class _Trials:
    """Runs shapes alone. One that fails may take half of the work that is left, and one that repeats is free."""

    def __init__(self, tracker: Tracker, odd: bool, longest: int, work: int) -> None:
        self._tracker = tracker
        self._odd = odd
        self._longest = longest
        self._work = work
        self._known: dict[bytes, Group | None] = {}

    def group_of(self, shape: Integers) -> Group | None:
        key = shape.tobytes()
        if key not in self._known:
            self._known[key] = self._tried(shape)
        return self._known[key]

    def _tried(self, shape: Integers) -> Group | None:
        tracker = self._tracker
        before = tracker.work
        tracker.begin(shape, self._odd, keeps_marks=True)
        multiple = tracker.run_until_back(STEP * (self._longest + 1), self._work // 2 + _LEAST_WORK + len(shape))
        if not multiple:
            self._work = max(0, self._work - (tracker.work - before))
            return None
        envelope = tracker.envelope()
        populations = tracker.populations.copy()
        motion = tracker.least_motion(shape, self._odd, multiple)
        return Group(shape, NO_POINTS, motion, envelope, populations[: motion.period], 0)


def cells_of_groups(groups: Sequence[Group]) -> Integers:
    return united(group.copies for group in groups)


class Bodies(NamedTuple):
    """Boxes that hold moving things for ever, if each box goes on at its velocity."""

    origins: Integers
    edges: Integers  # for each, the least and greatest x and y, from its origin
    velocities: NDArray[np.float64]

    @classmethod
    def of(cls, groups: Sequence[Group]) -> "Bodies":
        counts = [len(group.origins) for group in groups]
        edges = np.array([_swept_edges(group) for group in groups], np.int64).reshape(-1, 4)
        velocities = np.array([group.velocity for group in groups], np.float64).reshape(-1, 2)
        origins = np.concatenate([NO_POINTS, *(group.origins for group in groups)])
        return cls(origins, np.repeat(edges, counts, axis=0), np.repeat(velocities, counts, axis=0))


def _swept_edges(group: Group) -> Integers:
    """Within a period, a box that moves steadily gets ahead of the envelope by up to the displacement."""
    move = np.array([group.motion.dx, group.motion.dy])
    return edges_of(group.envelope) - np.concatenate([np.maximum(move, 0), np.minimum(move, 0)])


def first_meeting(some: Bodies, others: Bodies, frame: Frame) -> float:
    """The generations until one of some boxes touches one of the others that has another velocity. It may be `inf`."""
    first = inf
    for rows, columns in _pairs(some, others):
        begin = np.zeros((len(rows), len(columns)))
        end = np.full_like(begin, inf)
        for axis, (coordinate, line) in enumerate([(x_of, frame.across), (y_of, frame.down)]):
            own = coordinate(some.origins[rows])
            theirs = coordinate(others.origins[columns])
            if frame.band:
                own = line.true(own)
                theirs = line.true(theirs)
            distance = (theirs - own[:, None]).astype(np.float64)
            slack = TOUCHING + 0.25 + 1e-14 * np.abs(distance)  # The fractions cover any rounding.
            least = distance + others.edges[columns, axis] - some.edges[rows, axis + 2, None] - slack
            most = distance + others.edges[columns, axis + 2] - some.edges[rows, axis, None] + slack
            if speed := some.velocities[rows[0], axis] - others.velocities[columns[0], axis]:
                begin = np.maximum(begin, (least if speed > 0 else most) / speed)
                end = np.minimum(end, (most if speed > 0 else least) / speed)
            else:
                end[(least > 0) | (most < 0)] = -inf
        first = min(first, float(begin[begin <= end].min(initial=inf)))
    return first


def _pairs(some: Bodies, others: Bodies) -> Iterator[tuple[Integers, Integers]]:
    """Batches of indexes into each. All of a batch have one velocity, which is not that of the other batch."""
    for velocity in np.unique(some.velocities, axis=0):
        rows = np.flatnonzero((some.velocities == velocity).all(axis=1))
        for other in np.unique(others.velocities, axis=0):
            if (velocity != other).any():
                columns = np.flatnonzero((others.velocities == other).all(axis=1))
                batch = max(1, _PAIRS_AT_ONCE // len(columns))
                yield from ((rows[at : at + batch], columns) for at in range(0, len(rows), batch))
