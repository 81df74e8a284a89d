"""Spaceships that have left the field, kept as a shape, a place and a time instead of being run.

A ship is removed only while nothing can reach it: it is leaving the box that the field could fill by
the next inspection, and its path never touches another removed ship's. When the field comes near, the
ship is restored where it would have been. So removing a ship changes no result.
"""

from lifelab.base.limits import ESCAPED_SHIPS, SHIP_CELLS, SHIP_CYCLE, SHIP_PERIOD
from lifelab.cells.shapes import Shapes, copy_cells, intern_pending
from lifelab.engines.sparse import Trace, find_period
from lifelab.engines.tiles.table import Tiles, flip
from lifelab.geometry.boxes import NOWHERE, Box, is_leaving, union, will_touch
from lifelab.geometry.points import bounds, point, x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule

# In a young soup a shape is followed for only so many cells, as a replicator makes many shapes that are no ships.
_QUICK_TRACE = 4 * SHIP_CELLS
_FULL_TRACE_AGE = 1 << 15
# A ship needs this much more room to be removed, so that a small change in the field does not restore it at once.
_SPARE_GAP = 3


class Motions(Struct):
    """How each shape moves when it is alone. The arrays are indexed by the shape's number."""

    period: Integers  # 0 if it is no spaceship
    displacement: Integers
    # These are the corners of a box that holds every phase, if the box moves at the ship's mean velocity.
    low: Integers
    high: Integers


class EscapingShips(Struct):
    shapes: Shapes
    motions: Motions
    trace: Trace
    count: int
    removed: int  # the ships from here on have just been detected, and are still in the field
    shape: Indexes
    origin: Integers
    since: Integers
    is_unsafe: Indexes
    tiles_to_restore: int  # the most that restoring every ship could add
    history: Indexes  # the population at each generation; a ship is added when it is restored or the run ends
    keeps_history: int

    def __init__(self, rule: Rule, sharing: "EscapingShips | None" = None) -> None:
        """The fields of one thread may share what is known of each shape."""
        super().__init__()
        self.shapes = sharing.shapes if sharing else Shapes()
        self.motions = sharing.motions if sharing else Motions()
        self.trace = sharing.trace if sharing else Trace(rule)
        self.trace.prepare(SHIP_CYCLE, SHIP_PERIOD)
        self.reserve(shape=ESCAPED_SHIPS, origin=ESCAPED_SHIPS, since=ESCAPED_SHIPS, is_unsafe=ESCAPED_SHIPS)

    def make_room(self) -> None:
        self.shapes.make_room()
        size = self.shapes.entry_capacity
        self.motions.reserve(period=size, displacement=size, low=size, high=size)


@kernel
def add_if_ship(escaping: EscapingShips, stop: int, digest: int, origin: int, generation: int) -> bool:
    """Add the pending shape of `escaping.shapes` as a detected ship, and say whether it is one."""
    known = escaping.shapes.count
    escaping.trace.capacity = _QUICK_TRACE if generation < _FULL_TRACE_AGE else SHIP_CYCLE
    # The trace's capacity is part of the key, so that a soup's result does not depend on the soups before it.
    shape = intern_pending(escaping.shapes, stop, digest, escaping.trace.capacity, 0)
    if shape == known:
        _measure_motion(escaping, shape)
    if escaping.motions.period[shape] == 0 or escaping.count == ESCAPED_SHIPS:
        return False
    escaping.shape[escaping.count] = shape
    escaping.origin[escaping.count] = origin
    escaping.since[escaping.count] = generation
    escaping.count += 1
    return True


@kernel
def _trace(escaping: EscapingShips, shape: int) -> int:
    escaping.trace.starts[1] = copy_cells(escaping.shapes, shape, escaping.trace.cells, 0)
    return find_period(escaping.trace)


@kernel
def _measure_motion(escaping: EscapingShips, shape: int) -> None:
    period = _trace(escaping, shape)
    trace = escaping.trace
    motions = escaping.motions
    swept = NOWHERE
    motions.period[shape] = period if period > 0 and trace.displacement else 0
    for phase in range(motions.period[shape]):
        left, top, right, bottom = bounds(trace.cells, trace.starts[phase], trace.starts[phase + 1])
        x = x_of(trace.displacement) * phase // period
        y = y_of(trace.displacement) * phase // period
        swept = union(swept, Box(left - x - 1, top - y - 1, right - x, bottom - y))
        motions.low[shape] = point(swept.left, swept.top)
        motions.high[shape] = point(swept.right, swept.bottom)
    motions.displacement[shape] = trace.displacement


@inline
def velocity_of(escaping: EscapingShips, ship: int) -> tuple[float, float]:
    period = escaping.motions.period[escaping.shape[ship]]
    displacement = escaping.motions.displacement[escaping.shape[ship]]
    return x_of(displacement) / period, y_of(displacement) / period


@kernel
def box_of(escaping: EscapingShips, ship: int, generation: int) -> Box:
    """A box that holds the ship now, and at every later time if it is moved at the ship's velocity."""
    vx, vy = velocity_of(escaping, ship)
    time = generation - escaping.since[ship]
    at = escaping.origin[ship] + point(int(vx * time), int(vy * time))
    low = at + escaping.motions.low[escaping.shape[ship]]
    high = at + escaping.motions.high[escaping.shape[ship]]
    return Box(x_of(low) - 1, y_of(low) - 1, x_of(high) + 1, y_of(high) + 1)


@kernel
def _meets_another(escaping: EscapingShips, ship: int, generation: int) -> bool:
    box = box_of(escaping, ship, generation)
    vx, vy = velocity_of(escaping, ship)
    for other in range(ship):
        other_vx, other_vy = velocity_of(escaping, other)
        if not escaping.is_unsafe[other] and will_touch(
            box, box_of(escaping, other, generation), other_vx - vx, other_vy - vy
        ):
            return True
    return False


@kernel
def find_unsafe_ships(escaping: EscapingShips, field: Box, gap: int, generation: int) -> None:
    """Mark the ships that the field may reach. Each of them joins the field, which may then reach others."""
    for ship in range(escaping.count):
        escaping.is_unsafe[ship] = False
    grown = True
    while grown:
        grown = False
        for ship in range(escaping.count):
            if not escaping.is_unsafe[ship]:
                box = box_of(escaping, ship, generation)
                vx, vy = velocity_of(escaping, ship)
                is_new = ship >= escaping.removed
                is_clear = is_leaving(box, vx, vy, field, gap + is_new * _SPARE_GAP)
                if not is_clear or (is_new and _meets_another(escaping, ship, generation)):
                    escaping.is_unsafe[ship] = True
                    field = union(field, box)
                    grown = True


@kernel
def review(escaping: EscapingShips, tiles: Tiles, field: Box, gap: int, generation: int) -> bool:
    """Remove the detected ships that are safe, and restore the removed ones that are not. Say if any cell changed."""
    find_unsafe_ships(escaping, field, gap, generation)
    changed = False
    for ship in range(escaping.count):
        is_restored = ship < escaping.removed and escaping.is_unsafe[ship]
        is_removed = ship >= escaping.removed and not escaping.is_unsafe[ship]
        if is_restored or is_removed:
            start, stop, origin = trace_ship(escaping, ship, generation)
            for index in range(start, stop):
                flip(tiles, x_of(origin + escaping.trace.cells[index]), y_of(origin + escaping.trace.cells[index]), 1)
            changed = True
        if is_restored and escaping.keeps_history:
            add_to_history(escaping, ship, generation)
    keep_safe_ships(escaping)
    return changed


@kernel
def keep_safe_ships(escaping: EscapingShips) -> None:
    kept = escaping.tiles_to_restore = 0
    for ship in range(escaping.count):
        if not escaping.is_unsafe[ship]:
            shape = escaping.shape[ship]
            escaping.shape[kept] = shape
            escaping.origin[kept] = escaping.origin[ship]
            escaping.since[kept] = escaping.since[ship]
            size = escaping.motions.high[shape] - escaping.motions.low[shape]
            escaping.tiles_to_restore += (x_of(size) // 16 + 4) * (y_of(size) // 16 + 4)
            kept += 1
    escaping.count = escaping.removed = kept


@kernel
def trace_ship(escaping: EscapingShips, ship: int, generation: int) -> tuple[int, int, int]:
    """Where in `escaping.trace.cells` the ship's phase starts and stops, and what to add to those points."""
    shape = escaping.shape[ship]
    trace = escaping.trace
    cycles, phase = divmod(generation - escaping.since[ship], escaping.motions.period[shape])
    origin = escaping.origin[ship] + cycles * escaping.motions.displacement[shape]
    if phase == 0:
        return 0, copy_cells(escaping.shapes, shape, trace.cells, 0), origin
    _trace(escaping, shape)
    return trace.starts[phase], trace.starts[phase + 1], origin


@kernel
def cells_of_ships(escaping: EscapingShips) -> int:
    """An upper bound on the cells that the ships had when they were removed."""
    cells = 0
    for ship in range(escaping.count):
        cells += escaping.shapes.starts[escaping.shape[ship] + 1] - escaping.shapes.starts[escaping.shape[ship]]
    return cells


@kernel
def add_to_history(escaping: EscapingShips, ship: int, until: int) -> None:
    period = _trace(escaping, escaping.shape[ship])
    starts = escaping.trace.starts
    history = escaping.history
    for phase in range(period):
        population = starts[phase + 1] - starts[phase]
        for generation in range(escaping.since[ship] + phase, until, period):
            history[generation] += population
