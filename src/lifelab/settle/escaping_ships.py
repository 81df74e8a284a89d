"""Spaceships that have left the field, kept as a shape, a place and a time instead of being run.

A ship is lifted only while nothing can reach it: it is leaving the box that the field could fill by
the next inspection, and its path never touches another lifted ship's. When the field comes near, the
ship is put back where it would have been. So lifting changes no result.
"""

from lifelab.base.limits import ESCAPED_SHIPS, SHIP_CELLS, SHIP_CYCLE, SHIP_PERIOD
from lifelab.cells.shapes import Shapes, copy_cells, number_of_draft
from lifelab.engines.sparse import Trace, find_period
from lifelab.engines.tiles.table import Tiles, flip
from lifelab.geometry.boxes import NOWHERE, Box, is_leaving, union, will_touch
from lifelab.geometry.points import bounds, point, x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule

# Cells to follow, over all phases, before deciding that a shape is no ship. Replicators offer endless false leads.
_QUICK_TRACE, _FULL_TRACE_AGE = 4 * SHIP_CELLS, 1 << 15
_SPARE_GAP = 3  # for a ship to be lifted, so that it does not land again at the field's first twitch


class Motions(Struct):
    """By shape number: how the shape moves when it is alone."""

    period: Integers  # 0 if it is no spaceship
    displacement: Integers
    # The corners of a box that holds every phase, as the box glides evenly along.
    low: Integers
    high: Integers


class Fleet(Struct):
    shapes: Shapes
    motions: Motions
    trace: Trace
    count: int
    lifted: int  # the ships from here on have just been spotted, and are still in the field
    shape: Indexes
    origin: Integers
    since: Integers
    grounded: Indexes
    tiles_to_land: int  # the most that putting every ship back could add
    history: Indexes  # the population at each generation; a ship is added when it lands or the run ends
    keeps_history: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self.shapes, self.motions, self.trace = Shapes(), Motions(), Trace(rule)
        self.trace.prepare(SHIP_CYCLE, SHIP_PERIOD)
        self.reserve(shape=ESCAPED_SHIPS, origin=ESCAPED_SHIPS, since=ESCAPED_SHIPS, grounded=ESCAPED_SHIPS)

    def make_room(self) -> None:
        self.shapes.make_room()
        size = self.shapes.entry_capacity
        self.motions.reserve(period=size, displacement=size, low=size, high=size)


@kernel
def enlist(fleet: Fleet, stop: int, digest: int, origin: int, generation: int) -> bool:
    """Add the draft in `fleet.shapes` as a spotted ship, if it is a ship."""
    known = fleet.shapes.count
    fleet.trace.capacity = _QUICK_TRACE if generation < _FULL_TRACE_AGE else SHIP_CYCLE
    # The effort is part of the key, so that what other soups found out makes no difference to this one.
    shape = number_of_draft(fleet.shapes, stop, digest, fleet.trace.capacity, 0)
    if shape == known:
        _study(fleet, shape)
    if fleet.motions.period[shape] == 0 or fleet.count == ESCAPED_SHIPS:
        return False
    fleet.shape[fleet.count], fleet.origin[fleet.count], fleet.since[fleet.count] = shape, origin, generation
    fleet.count += 1
    return True


@kernel
def _trace(fleet: Fleet, shape: int) -> int:
    fleet.trace.starts[1] = copy_cells(fleet.shapes, shape, fleet.trace.cells, 0)
    return find_period(fleet.trace)


@kernel
def _study(fleet: Fleet, shape: int) -> None:
    period, trace, motions, swept = _trace(fleet, shape), fleet.trace, fleet.motions, NOWHERE
    motions.period[shape] = period if period > 0 and trace.displacement else 0
    for phase in range(motions.period[shape]):
        left, top, right, bottom = bounds(trace.cells, trace.starts[phase], trace.starts[phase + 1])
        x, y = x_of(trace.displacement) * phase // period, y_of(trace.displacement) * phase // period
        swept = union(swept, Box(left - x - 1, top - y - 1, right - x, bottom - y))
        motions.low[shape], motions.high[shape] = point(swept.left, swept.top), point(swept.right, swept.bottom)
    motions.displacement[shape] = trace.displacement


@inline
def _velocity(fleet: Fleet, ship: int) -> tuple[float, float]:
    period, displacement = fleet.motions.period[fleet.shape[ship]], fleet.motions.displacement[fleet.shape[ship]]
    return x_of(displacement) / period, y_of(displacement) / period


@kernel
def box_of(fleet: Fleet, ship: int, generation: int) -> Box:
    """Holds the ship now, and at every later time if it is moved at the ship's velocity."""
    vx, vy = _velocity(fleet, ship)
    time = generation - fleet.since[ship]
    at = fleet.origin[ship] + point(int(vx * time), int(vy * time))
    low, high = at + fleet.motions.low[fleet.shape[ship]], at + fleet.motions.high[fleet.shape[ship]]
    return Box(x_of(low) - 1, y_of(low) - 1, x_of(high) + 1, y_of(high) + 1)


@kernel
def _meets_another(fleet: Fleet, ship: int, generation: int) -> bool:
    box = box_of(fleet, ship, generation)
    vx, vy = _velocity(fleet, ship)
    for other in range(ship):
        other_vx, other_vy = _velocity(fleet, other)
        if not fleet.grounded[other] and will_touch(
            box, box_of(fleet, other, generation), other_vx - vx, other_vy - vy
        ):
            return True
    return False


@kernel
def ground_the_unsafe(fleet: Fleet, field: Box, gap: int, generation: int) -> None:
    """A grounded ship belongs to the field, whose box may then reach other ships."""
    for ship in range(fleet.count):
        fleet.grounded[ship] = False
    grown = True
    while grown:
        grown = False
        for ship in range(fleet.count):
            if not fleet.grounded[ship]:
                box = box_of(fleet, ship, generation)
                vx, vy = _velocity(fleet, ship)
                is_new = ship >= fleet.lifted
                is_clear = is_leaving(box, vx, vy, field, gap + is_new * _SPARE_GAP)
                if not is_clear or (is_new and _meets_another(fleet, ship, generation)):
                    fleet.grounded[ship], field, grown = True, union(field, box), True


@kernel
def review(fleet: Fleet, tiles: Tiles, field: Box, gap: int, generation: int) -> bool:
    """Lift the spotted ships that are safe and land the lifted ones that are not. Say if any cell changed."""
    ground_the_unsafe(fleet, field, gap, generation)
    changed = False
    for ship in range(fleet.count):
        lands, is_lifted = (
            ship < fleet.lifted and fleet.grounded[ship],
            ship >= fleet.lifted and not fleet.grounded[ship],
        )
        if lands or is_lifted:
            start, stop, origin = trace_ship(fleet, ship, generation)
            for index in range(start, stop):
                flip(tiles, x_of(origin + fleet.trace.cells[index]), y_of(origin + fleet.trace.cells[index]), 1)
            changed = True
        if lands and fleet.keeps_history:
            add_to_history(fleet, ship, generation)
    keep_the_lifted(fleet)
    return changed


@kernel
def keep_the_lifted(fleet: Fleet) -> None:
    kept = fleet.tiles_to_land = 0
    for ship in range(fleet.count):
        if not fleet.grounded[ship]:
            shape = fleet.shape[ship]
            fleet.shape[kept], fleet.origin[kept], fleet.since[kept] = shape, fleet.origin[ship], fleet.since[ship]
            size = fleet.motions.high[shape] - fleet.motions.low[shape]
            fleet.tiles_to_land += (x_of(size) // 16 + 4) * (y_of(size) // 16 + 4)
            kept += 1
    fleet.count = fleet.lifted = kept


@kernel
def trace_ship(fleet: Fleet, ship: int, generation: int) -> tuple[int, int, int]:
    """Where in `fleet.trace.cells` the ship's phase starts and stops, and what to add to those points."""
    shape, trace = fleet.shape[ship], fleet.trace
    laps, phase = divmod(generation - fleet.since[ship], fleet.motions.period[shape])
    origin = fleet.origin[ship] + laps * fleet.motions.displacement[shape]
    if phase == 0:
        return 0, copy_cells(fleet.shapes, shape, trace.cells, 0), origin
    _trace(fleet, shape)
    return trace.starts[phase], trace.starts[phase + 1], origin


@kernel
def cells_of_ships(fleet: Fleet) -> int:
    """At least as many as they had when they were lifted."""
    cells = 0
    for ship in range(fleet.count):
        cells += fleet.shapes.starts[fleet.shape[ship] + 1] - fleet.shapes.starts[fleet.shape[ship]]
    return cells


@kernel
def add_to_history(fleet: Fleet, ship: int, until: int) -> None:
    period, starts, history = _trace(fleet, fleet.shape[ship]), fleet.trace.starts, fleet.history
    for phase in range(period):
        population = starts[phase + 1] - starts[phase]
        for generation in range(fleet.since[ship] + phase, until, period):
            history[generation] += population
