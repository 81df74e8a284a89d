"""Cutting a settled field into clusters that cannot affect one another.

The envelope is the set of cells that are alive at some time in the cycle. Envelope cells with
dx² + dy² <= 5 belong together, and the live cells of each such region are looked up as one shape.
"""

from lifelab.cells.packed import words_in_row
from lifelab.cells.shapes import (
    HEADER,
    PLANE,
    Shapes,
    Space,
    copy_cells,
    has_room_for_shapes,
    intern_pending,
    move_pending,
    pending_start,
)
from lifelab.engines.tiles.points import list_chosen, sort_chosen
from lifelab.engines.tiles.table import TILE, Tiles
from lifelab.engines.window.cells import WINDOW, load_window, population_of
from lifelab.geometry.boxes import NOWHERE, Box, union
from lifelab.geometry.labelling import Labelling, label
from lifelab.geometry.points import point, sort, x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones, lowest_one
from lifelab.jit.structs import Indexes, Integers, Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import EscapingShips, cells_of_ships

_END = -1


class Ash(Struct):
    width: int  # of the board; 0 on the plane
    height: int
    wraps: int
    envelope: Labelling
    live: Integers  # sorted, and followed by a value that is no point
    population: int  # for `add_clusters_of_points`
    following: Indexes  # for each envelope cell, the next in its region
    is_alive: Indexes
    cells_wanted: int
    shapes: Shapes
    # The clusters of one field after another:
    found: Indexes
    places: Integers  # of each cluster's origin; 0 for a ship that has left
    found_count: int
    found_capacity: int

    def __init__(self, rule: Rule, space: Space = PLANE, squared_reach: int | None = None) -> None:
        super().__init__()
        self.width, self.height, self.wraps = space
        # With B1, two cells at opposite corners of a dead cell are enough to stop each other's birth.
        reach = squared_reach or (8 if rule.table.least_birth == 1 else 5)
        self.envelope = Labelling(reach, (space.width, space.height) if space.wraps else (0, 0))
        self.shapes = Shapes()

    def hold_points(self, live: Integers, envelope: Integers) -> None:
        """Make ready for `add_clusters_of_points`. Both are sorted."""
        self.found_count = 0
        self.cells_wanted = len(envelope) + 1
        self.shapes.entries_wanted = self.shapes.count + len(live)
        self.shapes.values_wanted = self.shapes.starts[self.shapes.count] + (HEADER + 1) * len(live) + HEADER + 1
        self.make_room()
        self.population = len(live)
        self.envelope.count = len(envelope)
        self.live[: len(live)] = live
        self.envelope.points[: len(envelope)] = envelope

    def make_room(self) -> None:
        self.shapes.make_room()
        if self.cells_wanted > self.envelope.capacity:
            size = self.cells_wanted + self.cells_wanted // 4
            self.envelope.hold(size)
            self.reserve(live=size, following=size, is_alive=size)
        if self.found_count + self.cells_wanted > self.found_capacity:
            self.found_capacity = 2 * self.found_count + self.cells_wanted
            self.reserve(found=self.found_capacity, places=self.found_capacity)


@kernel
def has_room_for_cells(ash: Ash, cells: int) -> bool:
    ash.cells_wanted = cells + 1
    return (
        has_room_for_shapes(ash.shapes, cells, cells)
        and ash.cells_wanted <= ash.envelope.capacity
        and ash.found_count + ash.cells_wanted <= ash.found_capacity
    )


@kernel
def add_clusters_of_plane(ash: Ash, tiles: Tiles, escaping: EscapingShips) -> bool:
    """Add to `found` the clusters of a marked plane, and the ships that left it. False if there is no room."""
    chosen = 0
    cells = cells_of_ships(escaping)
    for tile in range(1, tiles.count):
        marked = population_of(load_window(tiles.marks, tile * WINDOW))
        tiles.scratch[chosen] = tile
        chosen += marked != 0
        cells += marked
    if not has_room_for_cells(ash, cells):
        return False
    sort_chosen(tiles, chosen)
    ash.envelope.count = list_chosen(tiles, chosen, tiles.marks, 0, WINDOW, ash.envelope.points, 0)
    _add_regions(ash, list_chosen(tiles, chosen, tiles.cells, tiles.front, TILE, ash.live, 0))
    add_ships(ash, escaping)
    return True


@kernel
def add_ships(ash: Ash, escaping: EscapingShips) -> None:
    for ship in range(escaping.count):
        stop = copy_cells(escaping.shapes, escaping.shape[ship], ash.shapes.values, pending_start(ash.shapes))
        add_cluster(ash, stop, 0, 0, 0)


@kernel
def add_clusters_of_rows(ash: Ash, live: Words, envelope: Words, at: int) -> bool:
    """Add to `found` the clusters of a packed board. False if there is no room."""
    cells = 0
    for word in range(ash.height * words_in_row(ash.width)):
        cells += count_ones(envelope[at + word])
    if not has_room_for_cells(ash, cells):
        return False
    ash.envelope.count = _list_rows(ash, envelope, at, ash.envelope.points)
    _add_regions(ash, _list_rows(ash, live, at, ash.live))
    return True


@kernel
def add_clusters_of_points(ash: Ash) -> None:
    """Add to `found` the clusters of the points that `hold_points` was given."""
    _add_regions(ash, ash.population)


@kernel
def _list_rows(ash: Ash, rows: Words, at: int, points: Integers) -> int:
    count = 0
    for y in range(ash.height):
        for left in range(0, ash.width, 32):
            bits = rows[at]
            while bits:
                points[count] = point(left + lowest_one(bits), y)
                bits &= bits - 1
                count += 1
            at += 1
    return count


@kernel
def _add_regions(ash: Ash, population: int) -> None:
    envelope = ash.envelope
    following = ash.following
    live = ash.live
    points = envelope.points
    root_of = envelope.regions.parent
    passed = 0
    label(envelope)
    live[population] = 1 << 62
    for index in range(envelope.count):
        alive = points[index] == live[passed]
        ash.is_alive[index] = alive
        following[index] = _END
        passed += alive
    for index in range(envelope.count - 1, -1, -1):
        root = root_of[index]
        after_root = following[root]
        following[root] = index
        following[index] = after_root
    for index in range(envelope.count):
        if root_of[index] == index:
            _add_region(ash, index)


@kernel
def _add_region(ash: Ash, root: int) -> None:
    shapes = ash.shapes
    regions = ash.envelope.regions
    box = NOWHERE
    start = stop = pending_start(shapes)
    index = root
    is_ring = regions.is_ring[root]
    while index != _END:
        cell = ash.envelope.points[index] + (0 if is_ring else regions.shift[index])
        box = union(box, Box(x_of(cell), y_of(cell), x_of(cell), y_of(cell)))
        shapes.values[stop] = cell
        stop += ash.is_alive[index]
        index = ash.following[index]
    if stop == start:
        return  # it died while it was being marked
    if ash.wraps:
        sort(shapes.values, start, stop)
    origin, size = (0, point(ash.width, ash.height)) if is_ring else _frame(ash, box, shapes.values[start])
    add_cluster(ash, stop, origin, size, is_ring)


@kernel
def add_cluster(ash: Ash, stop: int, origin: int, size: int, wraps: int) -> None:
    digest = move_pending(ash.shapes, stop, origin)
    add_found(ash, intern_pending(ash.shapes, stop, digest, size, wraps), origin)


@inline
def add_found(ash: Ash, shape: int, origin: int) -> None:
    ash.found[ash.found_count] = shape
    ash.places[ash.found_count] = origin
    ash.found_count += 1


@inline
def _frame(ash: Ash, box: Box, first_cell: int) -> tuple[int, int]:
    """The origin and size of a cluster's space. One that touches a wall gets the smallest board that shows it."""
    left = max(box.left - 1, 0)
    top = max(box.top - 1, 0)
    right = min(box.right + 1, ash.width - 1)
    bottom = min(box.bottom + 1, ash.height - 1)
    touches_wall = left == box.left or top == box.top or right == box.right or bottom == box.bottom
    if ash.width and not ash.wraps and touches_wall:
        return point(left, top), point(right - left + 1, bottom - top + 1)
    return first_cell, 0
