"""A run on the plane's tiles that keeps what a proof needs, with no call to Python in each generation.

It can record the population of every generation, mark the envelope, and stop when the start comes back.
Cells go in and out as sorted points.
"""

from typing import NamedTuple

import numpy as np

from lifelab.base import limits
from lifelab.engines.small import take_short_step
from lifelab.engines.tiles.plane import Plane, drop_tiles_if_many, has_room_to_step, restart, take_step
from lifelab.engines.tiles.points import list_chosen, sort_chosen
from lifelab.engines.tiles.table import (
    FLIP_ROOM,
    TILE,
    Tiles,
    find,
    flip,
    front_window,
    has_room,
    wake_all,
    word_of_row,
)
from lifelab.engines.tiles.transfer import check_tile_count
from lifelab.engines.window.cells import RIM, SIDE, WINDOW, is_empty, load_window, population_of, store_window
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised, lowest_one
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule

ENDLESS_WORK = 1 << 62
_NO_CELL = 1 << 62
_PROBES = 16  # cells of the start that are looked for first, from all over it
_FIRST_HISTORY = 1 << 10


class Motion(NamedTuple):
    period: int
    dx: int
    dy: int

    @property
    def shift(self) -> int:
        """The displacement as a point."""
        return point(self.dx, self.dy)


class _Track(Struct):
    plane: Plane
    stop: Flag
    start: Integers
    population: int  # of the start
    placed: int  # cells of the start that are on the plane. It is -1 until the plane has been emptied
    keeps_marks: int
    seeks_start: int
    until: int
    most_work: int
    history: Indexes
    history_capacity: int
    shift: int  # with which the start came back
    listed: Integers
    listed_capacity: int
    lists_marks: int


class Tracker:
    """Runs one pattern after another in a binary rule, for one thread. A raised `stop` ends it with `StoppedError`.

    Work is counted in steps of one tile, each of which is four generations.
    """

    def __init__(self, rule: Rule, stop: Flag) -> None:
        self.rule = rule
        self.stop = stop
        self._track = _Track()
        self._track.plane = self._plane = Plane(rule)
        self._track.stop = stop
        self._follow = compiled(follow)
        self._list = compiled(list_points)
        self._earlier_work = 0

    @property
    def generation(self) -> int:
        return self._plane.generation

    @property
    def work(self) -> int:
        """All that it has done, over every pattern."""
        return self._earlier_work + self._plane.work

    @property
    def tiles(self) -> int:
        return self._plane.tiles.count

    @property
    def populations(self) -> Indexes:
        """Of each generation before this one, provided that every run was of a multiple of four generations."""
        return self._track.history[: self.generation]

    def begin(self, cells: Integers, odd: bool = False, *, keeps_marks: bool = False) -> None:
        """`odd` is the parity of the cells' generation, which matters if the rule strobes."""
        track = self._track
        self._earlier_work = self.work
        self._plane.work = 0
        self._plane.step.stepper.odd = odd
        track.start = cells
        track.population = len(cells)
        track.placed = -1
        track.keeps_marks = keeps_marks
        self.run(0)

    def run(self, until: int, work: int = ENDLESS_WORK) -> bool:
        """Go on to a generation, and say whether so much more work was enough."""
        return self._run(until, work, seeks_start=False) == Status.DONE

    def run_until_back(self, until: int, work: int = ENDLESS_WORK) -> Motion | None:
        """Go on until the start is back at a multiple of four generations, which may be up to four of its periods.

        The run then stands four generations further on.
        """
        if self._run(until + (-until % STEP), work, seeks_start=True) != Status.REPEATS:
            return None
        return Motion(self.generation - STEP, x_of(self._track.shift), y_of(self._track.shift))

    def cells(self) -> Integers:
        return self._listed(marks=False)

    def envelope(self) -> Integers:
        """The cells that have been alive, if the run keeps marks and was of a multiple of four generations."""
        return self._listed(marks=True)

    def after(self, cells: Integers, generations: int, odd: bool = False) -> Integers:
        if not generations:
            return cells
        self.begin(cells, odd)
        self.run(generations)
        return self.cells()

    def motion_of(self, cells: Integers, odd: bool, longest: int, work: int = ENDLESS_WORK) -> Motion | None:
        """How some cells first come back when they are run alone."""
        self.begin(cells, odd)
        multiple = self.run_until_back(STEP * (longest + 1), work)
        motion = multiple and self.least_motion(cells, odd, multiple)
        return motion if motion and motion.period <= longest else None

    def least_motion(self, cells: Integers, odd: bool, multiple: Motion) -> Motion:
        """The true motion, from the one that `run_until_back` has just given. It may begin another run."""
        populations = self.populations[: multiple.period].tolist()
        for divisor in 4, 2:
            motion = Motion(*(figure // divisor for figure in multiple))
            divides = all(figure % divisor == 0 for figure in multiple)
            keeps_background = not (self.rule.strobes and motion.period % 2)
            is_possible = divides and keeps_background and populations[motion.period :] == populations[: -motion.period]
            if is_possible and np.array_equal(self.after(cells, motion.period, odd), cells + motion.shift):
                return motion
        return multiple

    def _run(self, until: int, work: int, *, seeks_start: bool) -> int:
        track = self._track
        track.until = until
        track.most_work = min(self._plane.work + work, ENDLESS_WORK)
        track.seeks_start = seeks_start
        while (status := self._follow(track)) == Status.NO_ROOM:
            check_tile_count(self.tiles, limits.PLANE_TILES)
            self._plane.tiles.make_room()
            if self.generation + STEP > track.history_capacity:
                track.history_capacity = 2 * self.generation + _FIRST_HISTORY
                track.reserve(history=track.history_capacity)
        if status == Status.STOPPED:
            raise StoppedError
        return status

    def _listed(self, *, marks: bool) -> Integers:
        track = self._track
        track.lists_marks = marks
        while (count := self._list(track)) > track.listed_capacity:
            track.listed_capacity = count + count // 4
            track.reserve(listed=track.listed_capacity)
        return track.listed[:count].copy()


@kernel
def follow(track: _Track) -> Status:
    plane = track.plane
    if track.placed < track.population and not _place_start(track):
        return Status.NO_ROOM
    while plane.generation < track.until:
        if is_raised(track.stop):
            return Status.STOPPED
        if plane.work >= track.most_work:
            return Status.TIME_UP
        is_short = track.until - plane.generation < STEP
        if is_short:
            wake_all(plane.tiles)
        if not has_room_to_step(plane) or plane.generation + STEP > track.history_capacity:
            return Status.NO_ROOM
        if is_short:
            take_short_step(plane, track.until - plane.generation)
        elif _step_and_compare(track):
            return Status.REPEATS
    return Status.DONE


@kernel
def _place_start(track: _Track) -> bool:
    """False if there is no room. It goes on from the same cell when it is called again."""
    tiles = track.plane.tiles
    if track.placed < 0:
        restart(track.plane)
        track.placed = 0
    while track.placed < track.population:
        if not has_room(tiles, FLIP_ROOM + 1):
            return False
        cell = track.start[track.placed]
        flip(tiles, x_of(cell), y_of(cell), 1)
        track.placed += 1
    for tile in range(1, tiles.count):
        store_window(tiles.marks, tile * WINDOW, front_window(tiles, tile))
    return True


@kernel
def _step_and_compare(track: _Track) -> bool:
    """Take a step, and say whether it began from the start again."""
    plane = track.plane
    history = track.history
    before = plane.generation
    take_step(plane, True, True)
    plane.work += 1  # A plane that sleeps still takes some time.
    may_be_back = track.seeks_start != 0 and before > 0 and track.population > 0
    for index in range(STEP):
        history[before + index] = plane.step.populations[index]
        may_be_back &= history[before + index] == history[index]
    is_back = may_be_back and _was_at_start(track)
    if not track.keeps_marks:
        drop_tiles_if_many(plane)
    return is_back


@kernel
def _was_at_start(track: _Track) -> bool:
    """The tiles' back copies still hold the generation before the step, which has the start's population."""
    tiles = track.plane.tiles
    start = track.start
    back = tiles.front ^ WINDOW
    shift = _first_cell(tiles, back) - start[0]
    track.shift = shift
    track.plane.work += tiles.count // 8
    for probe in range(_PROBES):
        if not is_alive(tiles, back, start[probe * track.population // _PROBES] + shift):
            return False
    index = 0
    while index < track.population and is_alive(tiles, back, start[index] + shift):
        index += 1
    track.plane.work += index // 8
    return index == track.population


@kernel
def _first_cell(tiles: Tiles, copy: int) -> int:
    """In reading order."""
    first = _NO_CELL
    for tile in range(1, tiles.count):
        at = tile * TILE + copy
        top = tiles.row[tile] * SIDE
        if top <= y_of(first) and not is_empty(load_window(tiles.cells, at)):
            y = 0
            while tiles.cells[at + word_of_row(y)] == 0:
                y += 1
            x = tiles.column[tile] * SIDE + lowest_one(tiles.cells[at + word_of_row(y)]) - RIM
            first = min(first, point(x, top + y))
    return first


@inline
def is_alive(tiles: Tiles, copy: int, cell: int) -> bool:
    """`copy` is `tiles.front`, or the other one."""
    column, x = divmod(x_of(cell), SIDE)
    row, y = divmod(y_of(cell), SIDE)
    word = tiles.cells[find(tiles, column, row) * TILE + copy + word_of_row(y)]
    return (word >> (x + RIM)) & 1 != 0


@kernel
def list_points(track: _Track) -> int:
    """Returns how many cells or marks there are. They are listed only if there is room for them all."""
    tiles = track.plane.tiles
    words = tiles.marks if track.lists_marks else tiles.cells
    first = 0 if track.lists_marks else tiles.front
    stride = WINDOW if track.lists_marks else TILE
    chosen = 0
    total = 0
    for tile in range(1, tiles.count):
        population = population_of(load_window(words, first + tile * stride))
        tiles.scratch[chosen] = tile
        chosen += population != 0
        total += population
    if total <= track.listed_capacity:
        sort_chosen(tiles, chosen)
        list_chosen(tiles, chosen, words, first, stride, track.listed, 0)
    return total
