"""A short run of a small pattern on the plane, in one call of one kernel.

Making an engine takes longer than such a run, so each thread keeps its tiles and arrays from one run to the next.
"""

import threading
from functools import lru_cache

from lifelab.cells.strips import STRIP, Strips
from lifelab.engines.tiles.plane import Plane, has_room_to_step, restart, take_step
from lifelab.engines.tiles.points import list_chosen, sort_chosen
from lifelab.engines.tiles.table import FLIP_ROOM, TILE, flip, front_window, has_room, wake_all
from lifelab.engines.window.cells import population_of
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.rules.rule import Rule

MOST_GENERATIONS = 1 << 12
_MOST_STRIPS = 1 << 9  # at the start
_MOST_CELLS = 1 << 12  # at the end
_MOST_TILES = 1 << 10
_MOST_WORK = 1 << 15  # steps of a tile, which take about a millisecond
_FURTHEST = 1 << 30
_TOO_LARGE = -1


class _Run(Struct):
    plane: Plane
    generations: int
    # These hold the strips of the start, and then those of the end.
    count: int
    xs: Integers
    ys: Integers
    bits: Words
    points: Integers

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.plane = Plane(rule)
        self.plane.tiles.wanted = _MOST_TILES
        self.plane.tiles.make_room()
        self.reserve(xs=_MOST_CELLS, ys=_MOST_CELLS, bits=_MOST_CELLS, points=_MOST_CELLS)
        self.kernel = compiled(run_small)


class _Runs(threading.local):
    def __init__(self) -> None:
        self._made = lru_cache(4)(_Run)
        self._last: tuple[Rule, _Run] | None = None

    def in_rule(self, rule: Rule) -> _Run:
        """Hashing and comparing a rule would take a tenth of a run, so the last one is known by its identity."""
        if self._last is None or self._last[0] is not rule:
            self._last = rule, self._made(rule)
        return self._last[1]


_runs = _Runs()


def small_after(cells: Strips, rule: Rule, generations: int) -> Strips | None:
    """None if the pattern is too large for this, or becomes so. The rule must be binary, and must not strobe."""
    count = len(cells.bits)
    if count > _MOST_STRIPS:
        return None
    run = _runs.in_rule(rule)
    run.xs[:count] = cells.xs
    run.ys[:count] = cells.ys
    run.bits[:count] = cells.bits
    run.count = count
    run.generations = generations
    count = run.kernel(run)
    return (
        None if count == _TOO_LARGE else Strips(run.xs[:count].copy(), run.ys[:count].copy(), run.bits[:count].copy())
    )


@kernel
def run_small(run: _Run) -> int:
    """Returns the number of strips at the end."""
    plane = run.plane
    tiles = run.plane.tiles
    restart(plane)
    for index in range(run.count):
        if max(abs(run.xs[index]), abs(run.ys[index])) > _FURTHEST or not has_room(tiles, FLIP_ROOM + 1):
            return _TOO_LARGE
        flip(tiles, run.xs[index], run.ys[index], run.bits[index])
    while plane.generation < run.generations:
        left = run.generations - plane.generation
        if left < STEP:
            wake_all(tiles)
        if plane.work > _MOST_WORK or not has_room_to_step(plane):
            return _TOO_LARGE
        if left < STEP:
            take_short_step(plane, left)
        else:
            take_step(plane, False, False)
    return _list_strips(run)


@kernel
def take_short_step(plane: Plane, generations: int) -> None:
    """Every tile must be awake, and is left so: sleep is sound only from one whole step to the next."""
    plane.step.generations = generations
    take_step(plane, False, False)
    plane.step.generations = STEP
    wake_all(plane.tiles)


@kernel
def _list_strips(run: _Run) -> int:
    tiles = run.plane.tiles
    chosen = 0
    population = 0
    for tile in range(1, tiles.count):
        own = population_of(front_window(tiles, tile))
        tiles.scratch[chosen] = tile
        chosen += own != 0
        population += own
    if population > _MOST_CELLS:
        return _TOO_LARGE
    sort_chosen(tiles, chosen)
    count = 0
    for index in range(list_chosen(tiles, chosen, tiles.cells, tiles.front, TILE, run.points, 0)):
        x = x_of(run.points[index])
        y = y_of(run.points[index])
        if count == 0 or run.xs[count - 1] != x & -STRIP or run.ys[count - 1] != y:
            run.xs[count] = x & -STRIP
            run.ys[count] = y
            run.bits[count] = 0
            count += 1
        run.bits[count - 1] |= 1 << (x & (STRIP - 1))
    return count
