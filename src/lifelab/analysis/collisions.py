"""Running a batch of collisions between ships and one pattern that repeats, on the plane's tiles.

A collision ends as soon as its outcome is known: the pattern is back as it would have been and alone, or all has
gone still, or something has strayed too far.
"""

import numpy as np

from lifelab.analysis.objects.tracing import Cycle
from lifelab.engines.small import take_short_step
from lifelab.engines.tiles.plane import Plane, restart, take_step
from lifelab.engines.tiles.table import Tiles, find, flip, front_window, has_room, wake_all
from lifelab.engines.window.cells import SIDE, common, population_of
from lifelab.geometry.point_sets import edges_of
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule
from lifelab.settle.tracker import is_alive

STRAY_DISTANCE = 24  # cells from the pattern's box
_STRAYED = -1
_SPARE_TILES = 8  # in each direction: for the cells that stray before they are noticed, and for their neighbours


class _Collisions(Struct):
    plane: Plane
    lone_ship: Plane  # the same ship with nothing to hit
    stop: Flag
    # Phase t of the target is `target[starts[t] : starts[t + 1]]`.
    target: Integers
    starts: Integers
    period: int
    # A tile outside these corners has strayed. They count in tiles.
    low: int
    high: int
    ships: Integers
    ship_size: int
    generations: int
    count: int
    recoveries: Indexes  # for each ship and then each phase


def recoveries_of(rule: Rule, target: Cycle, ships: Integers, *, generations: int, stop: Flag) -> Indexes:
    """For each row of `ships` and each phase of the target, the recovery time, or 0 if the ship is not eaten."""
    batch = _Collisions()
    batch.plane = Plane(rule)
    batch.lone_ship = Plane(rule)
    batch.stop = stop
    batch.target = target.cells
    batch.starts = np.array(target.starts)
    batch.period = target.period
    left, top, right, bottom = ((edges_of(target.cells) + np.array([-1, -1, 1, 1]) * STRAY_DISTANCE) // SIDE).tolist()
    batch.low = point(left, top)
    batch.high = point(right, bottom)
    batch.ships = ships
    batch.ship_size = ships.shape[1]
    batch.generations = generations
    batch.count = len(ships) * target.period
    batch.reserve(recoveries=batch.count)
    # Nothing that has strayed is followed, so the tiles never need more room than this.
    batch.plane.tiles.wanted = (right - left + _SPARE_TILES) * (bottom - top + _SPARE_TILES)
    batch.lone_ship.tiles.wanted = generations + _SPARE_TILES**2
    batch.plane.tiles.make_room()
    batch.lone_ship.tiles.make_room()
    if compiled(run_collisions)(batch) == Status.STOPPED:
        raise StoppedError
    return batch.recoveries.reshape(len(ships), target.period)


@kernel
def run_collisions(batch: _Collisions) -> Status:
    has_room(batch.plane.tiles, 0)  # which indexes the tiles
    has_room(batch.lone_ship.tiles, 0)
    for collision in range(batch.count):
        if is_raised(batch.stop):
            return Status.STOPPED
        ship, phase = divmod(collision, batch.period)
        batch.recoveries[collision] = _recovery(batch, ship, phase) if _is_eaten(batch, ship, phase) else 0
    return Status.DONE


@kernel
def _is_eaten(batch: _Collisions, ship: int, phase: int) -> bool:
    plane = batch.plane
    _set_up(batch, ship, phase)
    while plane.generation < batch.generations and plane.tiles.awake_count > 0:
        take_step(plane, False, False)
        population = _population_unless_strayed(batch)
        if population == _STRAYED:
            return False
        if _is_target_alone(batch, phase + plane.generation, population):
            return True
    return False


@kernel
def _recovery(batch: _Collisions, ship: int, phase: int) -> int:
    """From the last generation in which neither has felt the other, to the first with the target alone."""
    plane = batch.plane
    lone_ship = batch.lone_ship
    _set_up(batch, ship, phase)
    restart(lone_ship)
    _place(lone_ship.tiles, batch.ships, ship * batch.ship_size, (ship + 1) * batch.ship_size)
    untouched = 0
    while True:
        take_short_step(plane, 1)
        population = _population(plane.tiles)
        if untouched == plane.generation - 1:
            take_short_step(lone_ship, 1)
            untouched += _is_target_and_ship(batch, phase + plane.generation, population)
        if _is_target_alone(batch, phase + plane.generation, population):
            return plane.generation - untouched


@kernel
def _set_up(batch: _Collisions, ship: int, phase: int) -> None:
    restart(batch.plane)
    _place(batch.plane.tiles, batch.target, batch.starts[phase], batch.starts[phase + 1])
    _place(batch.plane.tiles, batch.ships, ship * batch.ship_size, (ship + 1) * batch.ship_size)


@kernel
def _place(tiles: Tiles, cells: Integers, start: int, stop: int) -> None:
    """Cells that lie close together in a row go in at once."""
    while start < stop:
        first = cells[start]
        bits = 0
        while start < stop and 0 <= cells[start] - first < 32:
            bits |= 1 << (cells[start] - first)
            start += 1
        flip(tiles, x_of(first), y_of(first), bits)
    wake_all(tiles)


@inline
def _population_unless_strayed(batch: _Collisions) -> int:
    tiles = batch.plane.tiles
    total = 0
    has_strayed = False
    for tile in range(1, tiles.count):
        population = population_of(front_window(tiles, tile))
        is_across = (x_of(batch.low) <= tiles.column[tile]) & (tiles.column[tile] <= x_of(batch.high))
        is_down = (y_of(batch.low) <= tiles.row[tile]) & (tiles.row[tile] <= y_of(batch.high))
        has_strayed |= (population > 0) & (not (is_across & is_down))
        total += population
    return _STRAYED if has_strayed else total


@kernel
def _population(tiles: Tiles) -> int:
    total = 0
    for tile in range(1, tiles.count):
        total += population_of(front_window(tiles, tile))
    return total


@inline
def _size_of_target(batch: _Collisions, time: int) -> int:
    return batch.starts[time % batch.period + 1] - batch.starts[time % batch.period]


@inline
def _is_target_alone(batch: _Collisions, time: int, population: int) -> bool:
    return population == _size_of_target(batch, time) and _holds_target(batch, time)


@kernel
def _holds_target(batch: _Collisions, time: int) -> bool:
    tiles = batch.plane.tiles
    for index in range(batch.starts[time % batch.period], batch.starts[time % batch.period + 1]):
        if not is_alive(tiles, tiles.front, batch.target[index]):
            return False
    return True


@kernel
def _is_target_and_ship(batch: _Collisions, time: int, population: int) -> bool:
    both = batch.plane.tiles
    alone = batch.lone_ship.tiles
    ship_size = _population(alone)
    shared = 0
    for tile in range(1, alone.count):
        same_place = find(both, alone.column[tile], alone.row[tile])
        shared += population_of(common(front_window(alone, tile), front_window(both, same_place)))
    return shared == ship_size and _is_target_alone(batch, time, population - ship_size)
