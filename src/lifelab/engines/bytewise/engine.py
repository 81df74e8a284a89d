"""One pattern or board in tiles of bytes, kept between calls and stepped by several threads."""

from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.configuration import Configuration
from lifelab.cells.packed import pack, unpack
from lifelab.cells.quadtree.squares import distinct
from lifelab.cells.states import count_state_planes, joined_states
from lifelab.cells.strips import EMPTY, STRIP, Strips
from lifelab.engines.bytewise.tiles import BOX, MARKING, NO_TILE, STEPPING, ByteTiles, Worker, advance_tiles
from lifelab.engines.general import check_edges
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.jit.cache import compiled
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Integers, aligned_zeros
from lifelab.rules.family import BytewiseFamily
from lifelab.rules.steppers import NOTICE, SLACK

# In seconds: the usual call, the longest that one tile may take, and a generation that is worth sharing.
_CALL = 0.03
_LONGEST_TILE = 0.1
_WORTH_THREADS = 0.0006
_LEAST_SIDE_BITS = 5
_SIDE_BITS_FOR_COUNTING = 7
_MOST_SIDE_BITS = 11
_REACHES_A_TILE = 8  # so that a border is not most of what is gathered
_WORTH_MEASURING = 8  # cells that it saves on each side of a dirty box
_STRIPS_AT_ONCE = 1 << 16


class BytewiseEngine:
    def __init__(self, start: Configuration, family: BytewiseFamily, *, threads: int) -> None:
        self._family = family
        self._threads = threads
        self._advance_tiles = compiled(advance_tiles, notice=NOTICE)
        tiles = self._tiles = ByteTiles()
        tiles.side_bits = _side_bits(family)
        tiles.reach = family.reach
        tiles.speed = family.speed if family.reach - family.speed >= _WORTH_MEASURING else family.reach
        tiles.odd = start.odd
        tiles.next_task = aligned_zeros(1, np.int64)
        self._side = 1 << tiles.side_bits
        self._corner = 0, 0
        if start.bounds:
            self._set_bounds(start.bounds)
        # Along each axis a box meets the tiles within its reach, and up to two more at a seam.
        tiles.most_made = (1 + 2 * -(-family.reach // self._side) + 2 * tiles.wraps) ** 2
        self._workers = [self._new_worker()]
        self._fill(start.cells.strips().moved(-self._corner[0], -self._corner[1]))

    def advance(self, most: int) -> int:
        tiles = self._tiles
        if tiles.stage == MARKING and tiles.vacant_count < tiles.most_made:
            self._make_room(0)
        if tiles.stage == STEPPING and not tiles.task_count:  # It is what it was two generations ago.
            tiles.age += most % 2
            return most
        began = tiles.age
        leader = self._workers[0]
        leader.until = began + min(most, limits.GENERATIONS)
        if self._work(leader, only_steps=False) == Status.TOO_LARGE:
            self._share_generations()
        return tiles.age - began

    @property
    def population(self) -> int:
        return int(self._tiles.populations[self._tiles.age & 1 :: 2].sum())

    def cells(self, area: Rectangle | None = None) -> Strips:
        tiles = self._tiles
        side = self._side
        copy = tiles.age & 1
        is_wanted = tiles.populations[copy::2] > 0
        if area:
            area = area.moved(-self._corner[0], -self._corner[1])
            is_wanted &= (tiles.columns >= area.left // side) & (tiles.columns <= area.right // side)
            is_wanted &= (tiles.rows >= area.top // side) & (tiles.rows <= area.bottom // side)
        wanted = np.flatnonzero(is_wanted)
        at_once = max(1, STRIP * _STRIPS_AT_ONCE // side**2)
        if not len(wanted):
            return EMPTY
        parts = [self._strips_of(wanted[start : start + at_once]) for start in range(0, len(wanted), at_once)]
        xs, ys, bits, *planes = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((xs, ys))
        cells = Strips(xs[order], ys[order], bits[order], tuple(plane[order] for plane in planes))
        if tiles.rim_count:
            cells = cells.cropped(Rectangle(0, 0, tiles.width, tiles.height))
        return cells.moved(*self._corner)

    def _strips_of(self, some: Integers) -> list[NDArray[np.integer]]:
        """The x, the y and every plane of each strip in some tiles."""
        tiles = self._tiles
        states = self._cells_by_strip()[some, tiles.age & 1]
        numbers, ys, places = np.nonzero(pack(states.reshape(1, -1) != 0).reshape(states.shape[:3]))
        states = states[numbers, ys, places].reshape(1, -1)
        above_one = np.maximum(states, 1) - np.uint8(1)
        planes = [(above_one & (1 << bit)) != 0 for bit in range(count_state_planes(self._family.states))]
        xs = tiles.columns[some[numbers]] * self._side + STRIP * places
        ys = tiles.rows[some[numbers]] * self._side + ys
        return [xs, ys, *(pack(plane)[0] for plane in (states != 0, *planes))]

    def _set_bounds(self, bounds: Bounds) -> None:
        check_edges(self._family, bounds)
        tiles = self._tiles
        tiles.width, tiles.height = bounds.size
        tiles.wraps = bounds.edges in (Edges.TORUS, Edges.TUBE)
        if bounds.is_endless:
            # The move is even, so that triangles point the same way.
            across = -(max(bounds.size) // 2)
            self._corner = (across, across % 2) if tiles.width else (across % 2, across)
        elif not bounds.edges.is_plain:
            xs, ys = bounds.rim()
            tiles.rim = np.stack([xs, ys, *bounds.seen_at(xs, ys)], axis=1)
            tiles.rim_count = len(xs)

    def _new_worker(self) -> Worker:
        side = self._side
        stepper = self._family.stepper(side)
        worker = Worker()
        worker.tiles = self._tiles
        worker.stepper = stepper.address
        worker.job = stepper.job  # type: ignore[assignment]
        worker.shares_from = int(_WORTH_THREADS / self._family.seconds_a_cell) if self._threads > 1 else 1 << 62
        patch = worker.patch = stepper.patch
        bordered = side + 2 * self._family.reach
        patch.target_stride = side + SLACK
        patch.reserve(source=(bordered + 1) * (bordered + 2 * SLACK), target=(side + 1) * patch.target_stride)
        return worker

    def _work(self, worker: Worker, *, only_steps: bool) -> int:
        worker.budget = int(_CALL / self._family.seconds_a_cell)
        worker.only_steps = only_steps
        return self._advance_tiles(worker)

    def _share_generations(self) -> None:
        """Every thread takes tiles from one counter. Between generations, this thread alone marks the changes."""
        while len(self._workers) < min(self._threads, self._tiles.task_count):
            self._workers.append(self._new_worker())
        leader, *others = self._workers
        end = perf_counter() + _CALL
        with ThreadPoolExecutor(len(self._workers), "lifelab") as pool:
            outcome: int = Status.TOO_LARGE
            while outcome == Status.TOO_LARGE and perf_counter() < end:
                jobs = [pool.submit(self._work, other, only_steps=True) for other in others]
                self._work(leader, only_steps=True)
                for job in jobs:
                    job.result()
                outcome = self._work(leader, only_steps=False)

    def _cells_by_strip(self) -> Bytes:
        """The cells, indexed [tile, copy, y, strip, x]."""
        side = self._side
        return self._tiles.cells[:-SLACK].reshape(-1, 2, side, side // STRIP, STRIP)

    def _fill(self, cells: Strips) -> None:
        tiles = self._tiles
        # A row of ones keeps the tile at the origin from being taken for the blank item.
        keys = [cells.xs >> tiles.side_bits, cells.ys >> tiles.side_bits, np.ones_like(cells.xs)]
        places, numbers = distinct(np.stack(keys, axis=1))
        numbers -= 1
        count = tiles.task_count = len(places) - 1
        self._make_room(count)
        tiles.vacant_count -= count
        tiles.columns[:count], tiles.rows[:count], tiles.is_used[:count] = places[1:].T
        tiles.tasks[1 : 2 * count : 2] = np.arange(count)
        np.add.at(tiles.populations, 2 * numbers, np.bitwise_count(cells.bits).astype(np.int64))
        xs = (cells.xs & (self._side - 1)).astype(np.int32)
        ys = (cells.ys & (self._side - 1)).astype(np.int32)
        lefts, tops, rights, bottoms = tiles.changes.reshape(-1, BOX)[:count].T
        lefts[:] = tops[:] = self._side
        np.minimum.at(lefts, numbers, xs)
        np.minimum.at(tops, numbers, ys)
        np.maximum.at(bottoms, numbers, ys + 1)
        np.maximum.at(rights, numbers, xs + STRIP)
        tiles.occupied.reshape(-1, 2, BOX)[:count, 0] = tiles.changes.reshape(-1, BOX)[:count]
        for start in range(0, len(cells), _STRIPS_AT_ONCE):
            some = slice(start, start + _STRIPS_AT_ONCE)
            is_there, *planes = (unpack(plane[some, None], STRIP) for plane in (cells.bits, *cells.state_planes))
            self._cells_by_strip()[numbers[some], 0, ys[some], xs[some] // STRIP] = joined_states(is_there, planes)

    def _make_room(self, wanted: int) -> None:
        """Let go of the tiles that are empty and quiet, and grow if that frees too few. The lowest are used first."""
        tiles = self._tiles
        if not tiles.rim_count:  # A rim's cells are in no population.
            is_needed = tiles.populations.reshape(-1, 2).any(axis=1)
            tiles.is_used[:] = is_needed | (tiles.dirty[2::BOX] != 0) | (tiles.changes[2::BOX] != 0)
        needed = int(np.count_nonzero(tiles.is_used)) + wanted + tiles.most_made
        most = limits.ARRAY_CELLS // self._side**2
        if needed > most:
            raise InputError(
                "the pattern's tiles would cover more than the limit of {array_cells:,} cells",
                array_cells=limits.ARRAY_CELLS,
            )
        if 5 * needed > 4 * tiles.capacity:
            size = tiles.capacity = min(2 * needed, most)
            tiles.reserve(columns=size, rows=size, is_used=size, populations=2 * size, tasks=2 * size)
            tiles.reserve(dirty=BOX * size, changes=BOX * size, occupied=2 * BOX * size)
            tiles.reserve(cells=2 * size * self._side**2 + SLACK)
        tiles.vacant = np.flatnonzero(tiles.is_used == 0)[::-1].astype(np.int32)
        tiles.vacant_count = len(tiles.vacant)
        tiles.slots = np.full(2 << tiles.capacity.bit_length(), NO_TILE, np.int32)
        tiles.slot_mask = len(tiles.slots) - 1
        tiles.needs_index = True


def _side_bits(family: BytewiseFamily) -> int:
    if family.reach == 1:
        return _LEAST_SIDE_BITS
    bits = min(_MOST_SIDE_BITS, max(_SIDE_BITS_FOR_COUNTING, (_REACHES_A_TILE * family.reach - 1).bit_length()))
    while bits > _LEAST_SIDE_BITS and 4**bits * family.seconds_a_cell > _LONGEST_TILE:
        bits -= 1
    return bits
