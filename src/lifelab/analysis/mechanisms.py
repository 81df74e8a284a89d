"""Guns, puffers, rakes and wickstretchers: engines that come back, perhaps moved, and make the same each time.

1. The history of the population suggests a time after which everything is back.
2. The objects that go on untouched for twice that time are set aside. The other cells are active.
3. A few shifts must take all the active cells, with their surroundings, to where they are that much later.
   Each shift is an engine's, and the engine's period is the least part of the time that also brings it back.
4. What the shifts do not account for, one period later, is what has been made.
5. No engine, and no ship at the head of a stream, may be on course to hit something.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from math import gcd, inf, lcm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.field import Field
from lifelab.analysis.growth import change_period
from lifelab.analysis.species import Kind, Species, kind_of_growth
from lifelab.analysis.survey import ObjectFinder
from lifelab.cells.shapes import PLANE
from lifelab.geometry.point_sets import NO_POINTS, Parts, among, edges_of, united, without
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.structs import Integers
from lifelab.settle.frames import Frame
from lifelab.settle.groups import Bodies, Group, Grouping, cells_of_groups, first_meeting, grouping_of, squared_reach
from lifelab.settle.tracker import Motion

# The population's change is taken over each of these lags in turn. The longer ones hide the periods of ash and ships.
_LAGS = 1, 480, 3360
_MULTIPLES = 1, 2, 3, 4, 6  # An engine that comes back mirrored, for one, has twice the period of its population.
_HORIZON = 128
_LONG_HORIZON = 2048
_LARGEST_SHIPS = 1 << 14  # cells, of those made in one period
_LONGEST_OBJECT = 1024  # period
_TRIAL_WORK = 1 << 18
_ASH_PERIOD = 3  # An oscillator of a longer period is set aside only if nothing comes near it.
_SLOWEST_WICK = 32  # generations for each cell of its length
_MOST_ENGINES = 12
# These are distances, in cells.
_SURROUNDINGS = 4
_NEWEST_ASH = 32
_SHORTEST_WICK = 32
_PATCH = 8  # to each side of the one whose shift is sought

_VOTERS = 64
_MOST_SHIFTS = 1 << 12
_AROUND = point(np.arange(9) % 3 - 1, np.arange(9) // 3 - 1)
_CROSSINGS = 4  # Streams get this many generations for each cell of the engines' width, to meet if they will.


class Engine(NamedTuple):
    motion: Motion
    cells: Integers  # those that no other engine's motion accounts for
    surroundings: Integers = NO_POINTS  # all the cells that could reach those within a period


class Mechanism(NamedTuple):
    engines: tuple[Engine, ...]  # the fastest first
    emits: tuple[str, ...]
    leaves: tuple[str, ...]
    has_wick: bool

    @property
    def leader(self) -> Motion | None:
        """The motion of its one engine, or of the foremost if all go the same way, as a puffer and a fuse do."""
        first, *others = (engine.motion for engine in self.engines)
        follow = (
            first.dx * own.dy == first.dy * own.dx and first.dx * own.dx + first.dy * own.dy > 0 for own in others
        )
        return first if all(follow) else None

    @property
    def period(self) -> int:
        return self.leader.period if self.leader else lcm(*(engine.motion.period for engine in self.engines))

    @property
    def kind(self) -> Kind:
        moves = {engine.motion.shift != 0 for engine in self.engines}
        if self.has_wick:
            return Kind.WICKSTRETCHER
        if len(moves) > 1:
            return Kind.GROWS
        return kind_of_growth(moves=moves.pop(), emits_ships=bool(self.emits), leaves_ash=bool(self.leaves))


class Doubt(Enum):
    """Why a pattern that grows steadily is not yet called a mechanism."""

    NOT_SEEN = auto()
    TOO_YOUNG = auto()
    MAY_CRASH = auto()


class MechanismSearch:
    """Studies a pattern at one age. `populations` is its history up to then."""

    def __init__(self, cells: Integers, populations: Integers, frame: Frame, finder: ObjectFinder, most: int) -> None:
        self._populations = populations
        self._frame = frame
        self._finder = finder
        self._tracker = finder.tracker
        self._most = most
        self._start = cells
        self._fields: dict[int, Integers] = {}
        self._groups: list[Group] = []

    def mechanism(self) -> Mechanism | Doubt:
        for time in self._times():
            if not self._fields:
                grouping = self._grouping(self._start)
                self._fields[0] = grouping.cells
                self._groups = grouping.groups
            passive = self._passive(time)
            if engines := self._engines(without(self._after(0), cells_of_groups(passive)), time):
                return self._with_products(engines, passive, time)
        return Doubt.NOT_SEEN

    def _times(self) -> list[int]:
        """The times after which everything may be back."""
        recent = self._populations[len(self._populations) // 2 :]
        for lag in _LAGS:
            if period := change_period(recent, lag) if 2 * lag < len(recent) else None:
                # A period that divides the lag is hidden too, and the engine's may be one.
                strides = lcm(period, 1 + self._finder.rule.strobes), lcm(period, lag, 1 + self._finder.rule.strobes)
                times = dict.fromkeys(stride * multiple for multiple in _MULTIPLES for stride in strides)
                return [time for time in times if time <= 2 * len(recent)]
        return []

    def _after(self, generations: int) -> Integers:
        if generations not in self._fields:
            known = max(time for time in self._fields if time < generations)
            odd = self._finder.odd ^ bool(known % 2)
            self._fields[generations] = self._tracker.after(self._fields[known], generations - known, odd)
        return self._fields[generations]

    def _grouping(self, cells: Integers, horizon: int = _HORIZON) -> Grouping:
        odd = self._finder.odd
        return grouping_of(self._tracker, cells, odd, horizon, longest=_LONGEST_OBJECT, work=_TRIAL_WORK)

    def _free_objects(self, cells: Integers) -> Grouping:
        """A ship such as a Cordership clears up debris long after it has made it, and is seen whole only by then."""
        grouping = self._grouping(cells)
        if len(grouping.rest) and len(cells) <= _LARGEST_SHIPS:
            return min(grouping, self._grouping(cells, _LONG_HORIZON), key=lambda own: len(own.rest) > 0)
        return grouping

    def _later(self, group: Group, generations: int) -> Group:
        return group.after(generations, self._tracker, self._finder.odd)

    def _passive(self, time: int) -> list[Group]:
        """The objects that are still there, as they would be alone, after the time and after twice the time."""
        passive = []
        for group in self._groups:
            if group.moves or group.motion.period <= _ASH_PERIOD or group.horizon == _HORIZON:
                stays = [
                    among(self._later(group, own).copies, self._after(own)).all(axis=1) for own in (time, 2 * time)
                ]
                if (lasts := stays[0] & stays[1]).any():
                    passive.append(group._replace(origins=group.origins[lasts]))
        return passive

    def _engines(self, active: Integers, time: int) -> list[Engine] | None:
        explained: dict[int, NDArray[np.bool_]] = {}
        left = active
        while len(left):
            shift = self._likeliest_shift(left, time)
            if shift is None or shift in explained or len(explained) == _MOST_ENGINES:
                return None
            explained[shift] = self._is_back(active, shift, time) & self._is_back(active, 2 * shift, 2 * time)
            left = without(left, active[explained[shift]])
        engines = []
        for shift in list(explained):
            own = explained.pop(shift)
            exclusive = own & ~np.any([np.zeros_like(own), *explained.values()], axis=0)
            if exclusive.any():
                explained[shift] = own
                engines.append(Engine(Motion(time, x_of(shift), y_of(shift)), active[exclusive]))
        return engines

    def _likeliest_shift(self, cells: Integers, time: int) -> int | None:
        """Of the shifts that bring back the patch round one of some cells, that which brings back the most others."""
        now = self._after(0)
        later = self._after(time)
        # A cell that is in no object at all has the most telling patch.
        seeds = without(cells, cells_of_groups(self._groups))
        seed = seeds[len(seeds) // 2] if len(seeds) else cells[len(cells) // 2]
        patch = now[_distance(now, seed) <= _PATCH]
        nearby = later[_distance(later, seed) <= time + 2 * _PATCH]
        shifts = Field(PLANE, nearby).shifts_of(patch) if len(nearby) else NO_POINTS
        shifts = shifts[np.argsort(_distance(shifts, 0), kind="stable")[:_MOST_SHIFTS]]
        voters = cells[:: 1 + len(cells) // _VOTERS]
        twice_later = self._after(2 * time)
        shifts = shifts[among(2 * shifts[:, None] + patch, twice_later).all(axis=1)]
        votes = among(shifts[:, None] + voters, later).sum(axis=1)
        return int(shifts[np.argmax(votes)]) if len(shifts) else None

    def _is_back(self, cells: Integers, shift: int, time: int) -> NDArray[np.bool_]:
        """For each of some cells, whether all its surroundings have come back with this shift."""
        return ~_are_near(cells, self._changes(shift, time), _SURROUNDINGS)

    def _changes(self, shift: int, time: int, resting: Sequence[Group] = ()) -> Integers:
        """Where the field differs from itself later and shifted back, but for resting objects that have gone on."""
        before = self._after(0)
        after = self._after(time)
        if resting:
            before = np.setxor1d(before, cells_of_groups(resting), assume_unique=True)
            after = np.setxor1d(after, cells_of_groups([self._later(own, time) for own in resting]), assume_unique=True)
        return np.setxor1d(before, after - shift, assume_unique=True)

    def _with_least_period(self, engine: Engine, resting: list[Group]) -> Engine:
        """All round the engine must be back too. Only ash beside an engine that stays was left at the start."""
        time, dx, dy = engine.motion
        ash = [] if engine.motion.shift else resting
        left, top, right, bottom = edges_of(engine.cells) + np.array([-1, -1, 1, 1]) * _NEWEST_ASH
        never_back = self._changes(engine.motion.shift, time, ash)
        for parts in reversed(_divisors(gcd(time, dx, dy))[1:]):
            motion = Motion(time // parts, dx // parts, dy // parts)
            keeps_background = not (self._finder.rule.strobes and motion.period % 2)
            if keeps_background and among(engine.cells + motion.shift, self._after(motion.period)).all():
                changes = self._changes(motion.shift, motion.period, ash)
                xs = x_of(changes)
                ys = y_of(changes)
                nearby = changes[(left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom)]
                if _are_near(nearby, never_back, _NEWEST_ASH + max(abs(dx), abs(dy))).all():
                    return engine._replace(motion=motion)
        return engine

    def _with_products(self, engines: list[Engine], passive: list[Group], time: int) -> Mechanism | Doubt:
        resting = [group for group in passive if not group.moves]
        before = without(self._after(0), cells_of_groups(resting))
        after = without(self._after(time), cells_of_groups([self._later(group, time) for group in resting]))
        shifts = [engine.motion.shift for engine in engines]
        reach = squared_reach(self._finder.rule)
        old, new = _unmatched(before, after, shifts, reach)
        old_lengths = _lengths(old)
        new_lengths = _lengths(new)
        shortest_wick = max(_SHORTEST_WICK, len(self._populations) // _SLOWEST_WICK)
        has_wick = bool(shortest_wick < old_lengths.max(initial=0) < new_lengths.max(initial=0))
        longest = shortest_wick if has_wick else inf
        lost = self._free_objects(old.cells_of(old_lengths <= longest))
        gained = self._free_objects(new.cells_of(new_lengths <= longest))
        made = self._counts(gained)
        made.subtract(self._counts(lost))
        if has_wick:
            engines = [engine for engine in engines if engine.motion.shift]  # What stays only holds the wick's end.
        if -made or not (made.total() or has_wick) or not engines or (len(gained.rest) > 0 and not has_wick):
            return Doubt.NOT_SEEN
        if len(self._populations) < min(_CROSSINGS * _width(engines, self._most), self._most):
            return Doubt.TOO_YOUNG
        if self._may_crash(engines, passive, gained.groups):
            return Doubt.MAY_CRASH
        ships = {species.code for species in +made if species.kind is Kind.SPACESHIP}
        ash = {species.code for species in +made} - ships
        engines = [self._with_least_period(engine, resting) for engine in engines]
        now = self._after(0)
        engines = [own._replace(surroundings=now[_are_near(now, own.cells, 2 * own.motion.period)]) for own in engines]
        engines.sort(key=lambda engine: -max(map(abs, engine.motion[1:])) / engine.motion.period)
        return Mechanism(tuple(engines), tuple(sorted(ships)), tuple(sorted(ash)), has_wick)

    def _counts(self, grouping: Grouping) -> Counter[Species]:
        return self._finder.survey_groups(grouping.groups).counts()

    def _may_crash(self, engines: list[Engine], passive: list[Group], newest: list[Group]) -> bool:
        """`newest` holds the ships at the heads of streams, and any that were left at the start."""
        ships = Bodies.of([group for group in newest if group.moves])
        ash = Bodies.of([group for group in passive if not group.moves])
        if min(first_meeting(ships, ash, self._frame), first_meeting(ships, ships, self._frame)) < inf:
            return True
        if len(engines) > 1:
            bodies = _bodies_of(engines)
            return _HORIZON < first_meeting(bodies, bodies, self._frame) < inf
        # One engine may burn what another lays, so only a lone one must have nothing in its way.
        motion = engines[0].motion
        now = self._after(0)
        flying = [group for group in passive if group.moves]
        escorts = [
            group for group in flying if group.motion.shift * motion.period == motion.shift * group.motion.period
        ]
        convoy = Engine(motion, united([engines[0].cells, cells_of_groups(escorts)]))
        stranded = without(now[~among(now + motion.shift, self._after(motion.period))], cells_of_groups(flying))
        obstacles = Bodies(stranded, np.zeros((len(stranded), 4), np.int64), np.zeros((len(stranded), 2)))
        return first_meeting(_bodies_of([convoy]), obstacles, self._frame) < inf


def _divisors(number: int) -> list[int]:
    return [divisor for divisor in range(1, number + 1) if number % divisor == 0]


def _distance(points: Integers, centre: int) -> Integers:
    return np.maximum(np.abs(x_of(points - centre)), np.abs(y_of(points - centre)))


def _are_near(cells: Integers, others: Integers, side: int) -> NDArray[np.bool_]:
    """For each cell, whether one of the others is in its square of a grid, or in one of the eight round that."""

    def squares_of(points: Integers) -> Integers:
        return point(x_of(points) // side, y_of(points) // side)

    return among(squares_of(cells), united([united([squares_of(others)])[:, None] + _AROUND]))


def _lengths(clusters: Parts) -> Integers:
    distances = _distance(clusters.cells - np.repeat(clusters.origins, clusters.sizes), 0)
    return np.maximum.reduceat(distances, clusters.starts[:-1]) if len(distances) else NO_POINTS


def _unmatched(before: Integers, after: Integers, shifts: list[int], reach: int) -> tuple[Parts, Parts]:
    """Pair off the clusters of two fields that one of the shifts takes to each other, and return the others."""
    old = Parts.of(before, before, reach)
    new = Parts.of(after, after, reach)
    old_digests = old.digests()
    new_keys = new.digests() + new.origins
    is_lost = np.ones(len(old_digests), np.bool_)
    is_gained = np.ones(len(new_keys), np.bool_)
    for shift in shifts:
        old_keys = old_digests + old.origins + shift
        is_paired = is_lost & np.isin(old_keys, new_keys[is_gained])
        is_lost &= ~is_paired
        is_gained &= ~np.isin(new_keys, old_keys[is_paired])
    lost = old.cells_of(is_lost)
    gained = new.cells_of(is_gained)
    return Parts.of(lost, lost, reach), Parts.of(gained, gained, reach)


def _width(engines: list[Engine], most: int) -> int:
    """How wide the widest engine is, without the gaps that nothing could cross within the most generations."""
    lines = (np.unique(coordinate(engine.cells)) for engine in engines for coordinate in (x_of, y_of))
    return max(int(gaps[gaps < most].sum()) for gaps in map(np.diff, lines))


def _bodies_of(engines: list[Engine]) -> Bodies:
    origins = np.array([engine.cells[0] for engine in engines])
    edges = np.array([edges_of(engine.cells - engine.cells[0]) for engine in engines])
    velocities = np.array([np.array(engine.motion[1:]) / engine.motion.period for engine in engines])
    return Bodies(origins, edges, velocities)
