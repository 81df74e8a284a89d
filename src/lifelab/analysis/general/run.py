"""One pattern or board in tiles of bytes, which a kernel can load, step and read with no call to Python.

It keeps the population of every generation. During a watch it also keeps the cells with which the watch began, and
marks each cell that is not empty at some time. A kernel that finds no room returns `NO_ROOM`, and goes on from the
same place after `make_room`.
"""

import numpy as np

from lifelab.analysis.general.cells import FARTHEST, STATE_BITS, STATE_MASK, keeps_parity, origin_of, place_of, shifted
from lifelab.analysis.general.steppers import any_stepper
from lifelab.cells.shapes import PLANE, Space
from lifelab.engines.bytewise.tiles import (
    BOX,
    MARKING,
    NO_TILE,
    ByteTiles,
    Worker,
    advance_tiles,
    byte_of,
    include_in_box,
    made_tile_at,
    slot_of,
)
from lifelab.geometry.points import point, sort, x_of, y_of
from lifelab.jit.bytewise import BYTES, load_bytes, nonzero_bytes, store_bytes
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, count_ones, is_raised, lowest_one
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Bytes, Indexes, Integers, Struct, aligned_zeros
from lifelab.jit.vectors import broadcast
from lifelab.rules.family import BytewiseFamily
from lifelab.rules.rule import Rule
from lifelab.rules.steppers import NOTICE, SLACK

ENDLESS = 1 << 62
_LEAST_SIDE_BITS = 6
_MOST_SIDE_BITS = 10
_MOST_TILE_CELLS = 1 << 28  # over all the tiles
_WORTH_MEASURING = 8  # the cells by which a rule must spread less than it sees, for its boxes to be narrowed
_DIRTY_GAIN = 128  # cells a generation
_ADVANCE, _SEEK, _WATCH, _LIST = range(4)


class Run(Struct):
    tiles: ByteTiles
    worker: Worker
    stop: Flag
    keeps_parity: int
    stride: int  # A pattern can come back only after a multiple of this many generations.
    used: int  # No tile from this one on is in use.
    counted: Integers  # each tile's populations, as they were last added to the totals
    history: Indexes
    history_capacity: int
    work: int  # in cells stepped
    most_work: int
    most_dirty: int  # cells in the first generation. The limit then rises steadily, as a gun needs.
    is_too_large: int
    # What is loaded:
    start: Integers
    start_count: int
    placed: int  # -1 until the tiles have been emptied
    # A watch:
    saved: Bytes
    marks: Bytes
    watched_since: int  # or -1
    watched_tiles: int
    comb: int  # of 32 columns, those that are listed even inside a run of marks
    # A list of cells:
    cells: Integers
    count: int
    capacity: int
    wanted: int
    # What Python asks of `obey`:
    order: int
    until: int
    shift: int  # with which the start came back

    def __init__(self, rule: Rule, stop: Flag, space: Space = PLANE) -> None:
        super().__init__()
        family = rule.family
        tiles = self.tiles = ByteTiles()
        tiles.side_bits = max(_LEAST_SIDE_BITS, min(_MOST_SIDE_BITS, (4 * family.reach - 1).bit_length()))
        tiles.reach = family.reach
        speed = family.speed if isinstance(family, BytewiseFamily) else family.reach
        tiles.speed = speed if family.reach - speed >= _WORTH_MEASURING else family.reach
        tiles.width, tiles.height, tiles.wraps = space
        tiles.next_task = aligned_zeros(1, np.int64)
        side = 1 << tiles.side_bits
        tiles.most_made = (3 + -(-2 * family.reach // side)) ** 2
        self._stepper = any_stepper(family, side)
        worker = self.worker = Worker()
        worker.tiles = tiles
        worker.stepper = self._stepper.address
        worker.job = self._stepper.job  # type: ignore[assignment]
        worker.shares_from = ENDLESS
        patch = worker.patch = self._stepper.patch
        bordered = side + 2 * family.reach
        patch.target_stride = side + SLACK
        patch.reserve(source=(bordered + 1) * (bordered + 2 * SLACK), target=(side + 2) * patch.target_stride)
        self.stop = stop
        self.keeps_parity = keeps_parity(rule)
        self.stride = 1 + rule.strobes
        self.most_work = self.most_dirty = ENDLESS
        self.watched_since = -1
        self.comb = sum(1 << column for column in range(0, BYTES, 2 * family.reach))
        self.make_room()

    def load(self, cells: Integers, odd: bool = False) -> None:
        """`odd` is the parity of their generation. They are placed at the next call."""
        self.start = cells
        self.start_count = len(cells)
        self.placed = -1
        self.tiles.odd = odd

    @property
    def generation(self) -> int:
        return self.tiles.age

    @property
    def populations(self) -> Integers:
        return self.history[: self.generation + 1].astype(np.int64)

    def advance_to(self, generation: int) -> bool:
        """False if it passed a limit first."""
        return self._obey(_ADVANCE, generation) == Status.DONE

    def period_within(self, generations: int) -> int | None:
        """When what was just loaded comes back. On the plane it may have moved, by `shift`."""
        return self.generation if self._obey(_SEEK, generations) == Status.REPEATS else None

    def envelope(self, generations: int) -> Integers | None:
        """The cells that are not empty at some time in the next generations, with the states that they have now.

        Of those that are empty now, it leaves out some that cannot join two clusters which the others do not.
        """
        self.advance_to(0)
        self.watched_since = -1
        is_done = self._obey(_WATCH, self.generation + generations) == Status.DONE
        return self.cells[: self.count].copy() if is_done else None

    def listed(self) -> Integers:
        self._obey(_LIST, 0)
        return self.cells[: self.count].copy()

    def _obey(self, order: int, until: int) -> int:
        self.order = order
        self.until = until
        while (status := compiled(obey, notice=NOTICE)(self)) == Status.NO_ROOM:
            self.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        return status

    def make_room(self) -> None:
        if self.wanted > self.capacity:
            self.capacity = 2 * self.wanted
            self.reserve(cells=self.capacity)
        if self.generation + 2 > self.history_capacity:
            self.history_capacity = 2 * self.generation + 1024
            self.reserve(history=self.history_capacity)
        if self.tiles.vacant_count < self.tiles.most_made:
            self._free_tiles()

    def _free_tiles(self) -> None:
        """Let go of the tiles that are empty, quiet and unmarked, and grow if that frees too few."""
        tiles = self.tiles
        area = 1 << (2 * tiles.side_bits)
        if tiles.capacity:
            is_needed = tiles.populations.reshape(-1, 2).any(axis=1) | (self.watched_since >= 0)
            is_needed |= (tiles.dirty[2::BOX] != 0) | (tiles.changes[2::BOX] != 0)
            tiles.is_used &= is_needed
        needed = int(np.count_nonzero(tiles.is_used)) + 2 * tiles.most_made
        if 2 * needed > tiles.capacity:
            size = tiles.capacity = max(tiles.capacity, min(3 * needed, needed + _MOST_TILE_CELLS // (4 * area)))
            tiles.reserve(columns=size, rows=size, is_used=size, populations=2 * size, tasks=2 * size)
            tiles.reserve(dirty=BOX * size, changes=BOX * size, cells=2 * size * area + SLACK)
            tiles.reserve(occupied=2 * BOX * size)
            self.reserve(counted=2 * size, saved=size * area, marks=size * area)
        farthest = np.abs([tiles.columns, tiles.rows])[:, tiles.is_used != 0].max(initial=0) << tiles.side_bits
        self.is_too_large = needed * area > _MOST_TILE_CELLS or farthest > FARTHEST
        self.used = max(self.used, int(np.flatnonzero(tiles.is_used).max(initial=-1)) + 1)
        tiles.vacant = np.resize(np.flatnonzero(tiles.is_used == 0)[::-1], tiles.capacity)
        tiles.vacant_count = tiles.capacity - int(np.count_nonzero(tiles.is_used))
        tiles.slots = np.full(2 << tiles.capacity.bit_length(), NO_TILE, np.int32)
        tiles.slot_mask = len(tiles.slots) - 1
        tiles.needs_index = True


@kernel
def obey(run: Run) -> Status:
    status = place_start(run)
    if status != Status.DONE:
        return status
    if run.order == _SEEK:
        return seek_start(run, run.until)
    if run.order == _LIST:
        return Status.DONE if list_cells(run, False) else Status.NO_ROOM
    if run.order == _WATCH:
        return watch(run, run.until)
    while run.tiles.age < run.until and status == Status.DONE:
        status = step(run)
    return status


@kernel
def place_start(run: Run) -> Status:
    """Empty the tiles and put `start` in them, unless that has been done."""
    tiles = run.tiles
    if tiles.needs_index:
        for tile in range(run.used):
            if tiles.is_used[tile]:
                tiles.slots[slot_of(tiles, tiles.columns[tile], tiles.rows[tile])] = tile
        tiles.needs_index = False
    if run.placed < 0:
        _empty(run)
    last = (1 << tiles.side_bits) - 1
    while run.placed < run.start_count:
        if tiles.vacant_count < tiles.most_made:
            return Status.NO_ROOM
        cell = run.start[run.placed]
        x = x_of(place_of(cell))
        y = y_of(place_of(cell))
        tile = made_tile_at(tiles, x, y)
        if not tiles.populations[2 * tile]:
            tiles.tasks[2 * tiles.task_count + 1] = tile
            tiles.task_count += 1
        tiles.cells[byte_of(tiles, tile, 0, x, y)] = cell & STATE_MASK
        tiles.populations[2 * tile] += 1
        run.counted[2 * tile] += 1
        include_in_box(tiles.changes, tile, x & last, y & last, (x & last) + 1, (y & last) + 1)
        include_in_box(tiles.occupied, 2 * tile, x & last, y & last, (x & last) + 1, (y & last) + 1)
        run.placed += 1
    return Status.DONE


@inline
def _used(run: Run) -> int:
    """The lowest vacant tiles are taken first, so those in use lie before the next one, or before `used`."""
    tiles = run.tiles
    run.used = max(run.used, tiles.vacant[tiles.vacant_count - 1] if tiles.vacant_count else tiles.capacity)
    return run.used


@kernel
def _empty(run: Run) -> None:
    tiles = run.tiles
    used = _used(run)
    area = 1 << (2 * tiles.side_bits)
    # Every slot is found before any is emptied, which would cut the search for another short.
    for tile in range(used):
        tiles.tasks[tile] = slot_of(tiles, tiles.columns[tile], tiles.rows[tile])
    for tile in range(used):
        tiles.slots[tiles.tasks[tile]] = NO_TILE
        tiles.is_used[tile] = False
        tiles.vacant[tiles.capacity - 1 - tile] = tile
        for copy in range(2 * tile, 2 * tile + 2):
            for at in range(0, area if tiles.populations[copy] else 0, BYTES):
                store_bytes(tiles.cells, copy * area + at, broadcast(0))
            tiles.populations[copy] = run.counted[copy] = 0
        for edge in range(BOX * tile, BOX * tile + BOX):
            tiles.dirty[edge] = tiles.changes[edge] = tiles.occupied[2 * edge] = tiles.occupied[2 * edge + 1] = 0
    tiles.vacant_count = tiles.capacity
    tiles.task_count = tiles.dirty_count = tiles.marked = tiles.age = 0
    tiles.stage = MARKING
    run.used = run.placed = run.work = run.is_too_large = 0
    run.watched_since = -1
    run.history[0] = run.start_count


@inline
def is_at_rest(run: Run) -> bool:
    """Whether it is what it was two generations ago."""
    return run.tiles.task_count == 0


@kernel
def step(run: Run) -> Status:
    tiles = run.tiles
    worker = run.worker
    age = tiles.age
    if is_raised(run.stop):
        return Status.STOPPED
    if run.is_too_large or (age and tiles.dirty_cells - _DIRTY_GAIN * age > run.most_dirty):
        return Status.TOO_LARGE
    if run.work >= run.most_work:
        return Status.TIME_UP
    if age + 2 > run.history_capacity:
        return Status.NO_ROOM
    worker.until = age + 1
    worker.budget = ENDLESS
    while tiles.age == age:
        if advance_tiles(worker) == Status.NO_ROOM:
            return Status.NO_ROOM
    run.work += ENDLESS - worker.budget
    population = run.history[age - 1] if age else 0
    for task in range(tiles.task_count):
        copy = 2 * tiles.tasks[2 * task + (age & 1)] + (tiles.age & 1)
        population += tiles.populations[copy] - run.counted[copy]
        run.counted[copy] = tiles.populations[copy]
    run.history[age + 1] = population
    return Status.DONE


@kernel
def seek_start(run: Run, until: int) -> Status:
    """It `REPEATS` when the start is back. It is `DONE` if it has come to rest as something else."""
    tiles = run.tiles
    while True:
        if tiles.age and tiles.age % run.stride == 0 and run.history[tiles.age] == run.start_count:
            if not list_cells(run, False):
                return Status.NO_ROOM
            if _lists_start(run):
                return Status.REPEATS
        if tiles.age > 2 and is_at_rest(run):
            return Status.DONE
        if tiles.age >= until:
            return Status.TIME_UP
        status = step(run)
        if status != Status.DONE:
            return status


@inline
def _lists_start(run: Run) -> bool:
    run.shift = 0
    if run.start_count and not run.tiles.width:
        run.shift = origin_of(run.cells[0], run.keeps_parity) - origin_of(run.start[0], run.keeps_parity)
    index = 0
    while index < run.count and run.cells[index] == shifted(run.start[index], run.shift):
        index += 1
    return index == run.start_count


@kernel
def watch(run: Run, until: int) -> Status:
    """List the envelope from now until a generation. Set `watched_since` to -1 first."""
    tiles = run.tiles
    if run.watched_since < 0:
        run.watched_since = tiles.age
        run.watched_tiles = 0
        _begin_marks(run, True)
    while tiles.age < until:
        status = step(run)
        if status != Status.DONE:
            return status
        _begin_marks(run, False)
        # A tile that was not stepped is as it was two generations ago, which is new only in the first generation.
        is_first = tiles.age == run.watched_since + 1
        for task in range(_used(run) if is_first else tiles.task_count):
            _mark(run, task if is_first else tiles.tasks[2 * task + ((tiles.age - 1) & 1)])
    if not list_cells(run, True):
        return Status.NO_ROOM
    run.watched_since = -1
    return Status.DONE


@kernel
def _begin_marks(run: Run, has_cells: bool) -> None:
    """For the tiles that are new to the watch. Those made after it began were empty then."""
    tiles = run.tiles
    area = 1 << (2 * tiles.side_bits)
    for tile in range(run.watched_tiles, _used(run)):
        corner = byte_of(tiles, tile, tiles.age & 1, 0, 0)
        for at in range(0, area, BYTES):
            cells = load_bytes(tiles.cells, corner + at) if has_cells else broadcast(0)
            store_bytes(run.saved, tile * area + at, cells)
            store_bytes(run.marks, tile * area + at, cells)
    run.watched_tiles = max(run.watched_tiles, run.used)


@inline
def _mark(run: Run, tile: int) -> None:
    tiles = run.tiles
    area = 1 << (2 * tiles.side_bits)
    cells = tiles.cells
    marks = run.marks
    corner = byte_of(tiles, tile, tiles.age & 1, 0, 0)
    for at in range(0, area, BYTES):
        store_bytes(marks, tile * area + at, load_bytes(marks, tile * area + at) | load_bytes(cells, corner + at))


@kernel
def list_cells(run: Run, of_watch: bool) -> bool:
    """Write the cells in order or, of a watch, its envelope with the saved states. Returns whether there was room."""
    tiles = run.tiles
    bits = tiles.side_bits
    area = 1 << (2 * bits)
    shown = run.marks if of_watch else tiles.cells
    states = run.saved if of_watch else tiles.cells
    listed = run.cells
    count = 0
    for tile in range(_used(run)):
        if of_watch or tiles.populations[2 * tile + (tiles.age & 1)]:
            first = tile * area if of_watch else byte_of(tiles, tile, tiles.age & 1, 0, 0)
            corner = point(tiles.columns[tile] << bits, tiles.rows[tile] << bits)
            for at in range(0, area, BYTES):
                columns = nonzero_bytes(load_bytes(shown, first + at))
                if columns and of_watch:
                    is_inner = (columns << 1) & (columns >> 1) & ~run.comb
                    columns &= ~is_inner | nonzero_bytes(load_bytes(states, first + at))
                if count + BYTES > run.capacity:
                    count += count_ones(columns)
                    continue
                while columns:
                    index = at + lowest_one(columns)
                    columns &= columns - 1
                    place = corner + point(index & ((1 << bits) - 1), index >> bits)
                    listed[count] = (place << STATE_BITS) | states[first + index]
                    count += 1
    run.wanted = count + BYTES
    if run.wanted > run.capacity:
        return False
    sort(listed, 0, count)
    run.count = count
    return True
