"""Running a pattern on the plane, in any rule, until it is proved to have settled.

A population that seems to repeat starts a watch. Its envelope is cut into clusters that had no neighbour in common.
The proof is that each cluster comes back when run alone, that the watch was long enough to see all that those of one
velocity do, and that no two of different velocities will ever meet.
"""

from math import gcd

import numpy as np

from lifelab.analysis.general.cells import STATE_MASK, origin_of, place_of, shifted
from lifelab.analysis.general.nearness import join_near
from lifelab.analysis.general.run import Run, is_at_rest, place_start, seek_start, step, watch
from lifelab.cells.shapes import HEADER, Shapes, has_room_for_shapes, intern_pending, move_pending, pending_start
from lifelab.geometry.boxes import TOUCHING, Box, will_touch
from lifelab.geometry.disjoint_sets import DisjointSets, flatten, make_singletons
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule
from lifelab.rules.steppers import NOTICE

_RUNNING, _WATCHING, _PROVING = range(3)
_LEAST_GAP = 4  # generations between two looks at the populations
_LEAST_REPEATED = 12  # populations that must repeat before a period is guessed
_FIRST_BLIND_WATCH = 256  # From then on there is now and then a watch with no guess.
_SHORT_WATCH = 24
_LONGEST_WATCH = 1 << 14
_LEAST_TRIAL_CELLS = 1 << 16
_WORK_OF_A_JOIN = 8
_BOX = 4


class Ash(Struct):
    run: Run
    bench: Run
    shapes: Shapes
    sets: DisjointSets
    stage: int
    until: int
    next_look: int
    next_blind_watch: int
    watches: int
    since: int  # the generation at which the last watch began
    length: int  # of that watch
    lifespan: int
    is_on_bench: int  # whether the bench holds a trial that found no room
    # For each cell of the envelope:
    following: Indexes  # the next cell of its cluster, or 0
    capacity: int
    # For each cluster:
    count: int
    found: Indexes  # its shape
    boxes: Integers
    # For each shape:
    periods: Indexes  # 0 if it is not known to come back
    tried: Indexes  # the generations for which it was run
    shifts: Integers
    cycle_starts: Integers  # in `cycles`
    shape_capacity: int
    cycles: Indexes  # the populations over each period
    cycles_used: int
    cycles_wanted: int
    cycle_capacity: int

    def __init__(self, rule: Rule, stop: Flag) -> None:
        super().__init__()
        self.run = Run(rule, stop)
        self.bench = Run(rule, stop)
        self.shapes = Shapes()
        self.sets = DisjointSets()

    def load(self, cells: Integers, odd: bool = False) -> None:
        self.run.load(cells, odd)

    def settle(self, until: int) -> int:
        """After `TIME_UP` it can be settled further."""
        self.until = until
        while (status := compiled(settle, notice=NOTICE)(self)) == Status.NO_ROOM:
            self.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        return status

    def end_watch(self) -> None:
        """Call it before the run is used for anything else."""
        self.stage = _RUNNING
        self.is_on_bench = False
        self.run.watched_since = -1

    def forget_if_crowded(self) -> bool:
        """Every shape's number is void afterwards."""
        if is_crowded := self.shapes.empty_if_crowded():
            self.periods[:] = self.tried[:] = self.cycles_used = 0
        return is_crowded

    def cells_of(self, shape: int) -> Integers:
        return self.shapes[shape].cells

    @property
    def period(self) -> int:
        """Of the population, once it has settled."""
        return int(np.lcm.reduce(np.unique(self.periods[self.found[: self.count]]).astype(object), initial=1))

    def make_room(self) -> None:
        self.run.make_room()
        self.bench.make_room()
        self.shapes.make_room()
        size = self.capacity = self.run.capacity
        self.sets.hold(size)
        self.reserve(following=size, found=size, boxes=_BOX * size)
        self.bench.reserve(start=size)
        size = self.shape_capacity = self.shapes.entry_capacity
        self.reserve(periods=size, tried=size, shifts=size, cycle_starts=size)
        if self.cycles_wanted > self.cycle_capacity:
            self.cycle_capacity = 2 * self.cycles_wanted
            self.reserve(cycles=self.cycle_capacity)


@kernel
def settle(ash: Ash) -> Status:
    """When it is `DONE`, the clusters are those of generation `since`."""
    run = ash.run
    if run.placed < 0:
        ash.stage = _RUNNING
        ash.is_on_bench = False
        ash.watches = 0
        ash.next_look = _LEAST_REPEATED
        ash.next_blind_watch = _FIRST_BLIND_WATCH
    status = place_start(run)
    while status == Status.DONE:
        if ash.stage == _RUNNING:
            status = _run_to_a_watch(ash)
        elif ash.stage == _WATCHING:
            status = watch(run, ash.since + ash.length)
            ash.stage = _PROVING if status == Status.DONE else _WATCHING
        else:
            status = _prove(ash)
            if status == Status.REPEATS:
                _measure_lifespan(ash)
                return Status.DONE
    return status


@inline
def _run_to_a_watch(ash: Ash) -> Status:
    run = ash.run
    while True:
        age = run.tiles.age
        if age >= ash.until:
            return Status.TIME_UP
        length = _length_of_watch(ash, age) if ((age + run.tiles.odd) & (run.stride - 1)) == 0 else 0
        if length:
            # A long watch holds a slow oscillator together, but joins ships that follow one another.
            _begin_watch(ash, length if ash.watches & 1 else min(length, _SHORT_WATCH))
            ash.watches += 1
            return Status.DONE
        status = step(run)
        if status != Status.DONE:
            return status


@inline
def _begin_watch(ash: Ash, length: int) -> None:
    ash.stage = _WATCHING
    ash.since = ash.run.tiles.age
    ash.length = length + (length & 1)


@inline
def _length_of_watch(ash: Ash, age: int) -> int:
    """0 if none is to begin now."""
    history = ash.run.history
    if age > 1 and is_at_rest(ash.run):
        return 2
    if age < ash.next_look:
        return 0
    ash.next_look = age + max(_LEAST_GAP, age >> 4)
    for period in range(1, min(age // 3, _LONGEST_WATCH) + 1):
        repeated = 0
        wanted = min(max(period, _LEAST_REPEATED), age - period)
        while repeated < wanted and history[age - repeated] == history[age - repeated - period]:
            repeated += 1
        if repeated == wanted:
            return max(period, 4)
    if age < ash.next_blind_watch:
        return 0
    ash.next_blind_watch = age + (age >> 1)
    return 0 if _is_growing(history, age) else min(age >> 3, _LONGEST_WATCH)


@inline
def _is_growing(history: Indexes, age: int) -> bool:
    """Whether the population has lately reached a new height. A proof would then fail, and slowly."""
    earlier = 0
    later = 0
    for generation in range(age >> 2):
        earlier = max(earlier, history[(age >> 1) + generation], history[(age >> 2) + generation])
        later = max(later, history[age - generation])
    return later > earlier


@kernel
def _prove(ash: Ash) -> Status:
    """It `REPEATS` if the proof holds. It is `DONE` if the run or a longer watch must go on."""
    run = ash.run
    if ash.capacity < run.capacity or not has_room_for_shapes(ash.shapes, run.count, run.count):
        return Status.NO_ROOM
    if not ash.is_on_bench:
        _find_clusters(ash)
        run.work += _WORK_OF_A_JOIN * run.count * run.tiles.reach
    longest = 4 * ash.length + (ash.since >> 1)
    length = 1
    for cluster in range(ash.count):
        shape = ash.found[cluster]
        if not ash.periods[shape] and ash.tried[shape] < longest:
            status = _try_alone(ash, shape, longest)
            if status != Status.DONE:
                return status
        length = max(length, ash.periods[shape]) if ash.periods[shape] else 0
        if not length:
            break
    length = _length_for_ships(ash, length) if length else 0
    if 0 < length <= ash.length:
        return Status.REPEATS
    age = run.tiles.age
    ash.stage = _RUNNING
    ash.next_look = age + max(_LEAST_GAP, age >> 3)
    if 0 < length <= _LONGEST_WATCH + age and age < ash.until:
        _begin_watch(ash, length)
    return Status.DONE


@kernel
def _find_clusters(ash: Ash) -> None:
    run = ash.run
    cells = run.cells
    roots = ash.sets.parent
    following = ash.following
    make_singletons(ash.sets, run.count)
    join_near(ash.sets, cells, 0, run.count, 0, run.count, 2 * run.tiles.reach, 0)
    flatten(ash.sets, run.count)
    for index in range(run.count):
        following[index] = 0
    for index in range(run.count - 1, 0, -1):
        if roots[index] != index:
            following[index] = following[roots[index]]
            following[roots[index]] = index
    ash.count = 0
    for index in range(run.count):
        if roots[index] == index:
            _add_cluster(ash, index)


@inline
def _add_cluster(ash: Ash, index: int) -> None:
    shapes = ash.shapes
    cells = ash.run.cells
    first = stop = pending_start(shapes)
    left = right = x_of(place_of(cells[index]))
    top = bottom = y_of(place_of(cells[index]))
    while True:
        shapes.values[stop] = cells[index]
        stop += (cells[index] & STATE_MASK) != 0
        left = min(left, x_of(place_of(cells[index])))
        right = max(right, x_of(place_of(cells[index])))
        bottom = y_of(place_of(cells[index]))
        index = ash.following[index]
        if not index:
            break
    origin = shifted(0, origin_of(shapes.values[first], ash.run.keeps_parity))
    ash.found[ash.count] = intern_pending(shapes, stop, move_pending(shapes, stop, origin), 0, 0)
    at = _BOX * ash.count
    ash.boxes[at], ash.boxes[at + 1], ash.boxes[at + 2], ash.boxes[at + 3] = left, top, right, bottom
    ash.count += 1


@kernel
def _try_alone(ash: Ash, shape: int, longest: int) -> Status:
    bench = ash.bench
    shapes = ash.shapes
    if not ash.is_on_bench:
        first = shapes.starts[shape] + HEADER
        bench.start_count = shapes.starts[shape + 1] - first
        for index in range(bench.start_count):
            bench.start[index] = shapes.values[first + index]
        bench.placed = -1
        bench.most_dirty = _LEAST_TRIAL_CELLS + 2 * ash.run.tiles.dirty_cells
    ash.is_on_bench = True
    status = place_start(bench)
    status = seek_start(bench, longest) if status == Status.DONE else status
    period = bench.tiles.age if status == Status.REPEATS else 0
    ash.cycles_wanted = ash.cycles_used + period
    if status == Status.STOPPED:
        return status
    if status == Status.NO_ROOM or ash.cycles_wanted > ash.cycle_capacity:
        return Status.NO_ROOM
    ash.is_on_bench = False
    ash.periods[shape] = period
    ash.tried[shape] = longest
    ash.shifts[shape] = bench.shift
    ash.cycle_starts[shape] = ash.cycles_used
    for generation in range(period):
        ash.cycles[ash.cycles_used + generation] = bench.history[generation]
    ash.cycles_used += period
    return Status.DONE


@kernel
def _length_for_ships(ash: Ash, length: int) -> int:
    """The length of watch that shows all that ships in convoy do. It is 0 if a ship may meet anything else."""
    margin = 2 * ash.run.tiles.reach - TOUCHING
    for ship in range(ash.count):
        shape = ash.found[ship]
        for other in range(ash.count if ash.shifts[shape] else 0):
            period = ash.periods[shape]
            other_shape = ash.found[other]
            other_period = ash.periods[other_shape]
            dx = x_of(ash.shifts[shape]) * other_period - x_of(ash.shifts[other_shape]) * period
            dy = y_of(ash.shifts[shape]) * other_period - y_of(ash.shifts[other_shape]) * period
            both = period * other_period
            if will_touch(_swept_box(ash, other, margin), _swept_box(ash, ship, 0), dx / both, dy / both):
                if dx or dy:
                    return 0
                length = max(length, both // gcd(period, other_period))
    return length


@inline
def _swept_box(ash: Ash, cluster: int, margin: int) -> Box:
    """A box that always holds the cluster, if it moves at the cluster's mean velocity."""
    at = _BOX * cluster
    shift = ash.shifts[ash.found[cluster]]
    left = ash.boxes[at] - max(x_of(shift), 0) - margin
    top = ash.boxes[at + 1] - max(y_of(shift), 0) - margin
    right = ash.boxes[at + 2] - min(x_of(shift), 0) + margin
    return Box(left, top, right, ash.boxes[at + 3] - min(y_of(shift), 0) + margin)


@kernel
def _measure_lifespan(ash: Ash) -> None:
    """The clusters predict every later population. The lifespan is as far back as that prediction holds too."""
    ash.lifespan = ash.since
    while ash.lifespan:
        predicted = 0
        for cluster in range(ash.count):
            shape = ash.found[cluster]
            predicted += ash.cycles[ash.cycle_starts[shape] + (ash.lifespan - 1 - ash.since) % ash.periods[shape]]
        if predicted != ash.run.history[ash.lifespan - 1]:
            break
        ash.lifespan -= 1
