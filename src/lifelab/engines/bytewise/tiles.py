"""Square tiles of bytes in a hash table, and the kernel that advances them.

A tile has two copies of its cells, and a generation is written over the one before last. Where nothing in reach
differs from two generations ago, the old copy is already right. So a generation has two stages:

    step    for each dirty box: gather it with its border, step it, and note the box of the cells that changed
    mark    for each box of changes: make all within its reach dirty, and make any tile that is missing

A torus wraps as cells are gathered and marked. Twisted edges, which only rules of reach 1 can have, copy their
cells to a rim just outside the board. A board's top left is (0, 0).
"""

from lifelab.geometry.boxes import NOWHERE, Box, union
from lifelab.jit.bytewise import BYTES, bytes_before, load_bytes, nonzero_bytes, store_bytes
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, call, count_ones, highest_one, lowest_one, mix, multiply_add, take_next
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Integers, Struct
from lifelab.jit.vectors import and_not, broadcast
from lifelab.rules.steppers import Job, Patch, box_of_bytes

NO_TILE = -1
MARKING, STEPPING = range(2)
# A box is its left, top, right and bottom within a tile. Its right and bottom are beyond it, so all 0 is no box.
BOX = 4
_CELLS_A_TASK = 256  # what a task costs besides its cells


class ByteTiles(Struct):
    side_bits: int
    reach: int
    speed: int  # No cell is born further than this from the box round the others.
    width: int  # 0 if endless
    height: int
    wraps: int
    rim: Integers  # for each place in it: its x and y, and those of the cell that it repeats
    rim_count: int
    # For each tile.
    columns: Integers
    rows: Integers
    cells: Bytes  # [tile, copy, y, x]
    populations: Integers  # [tile, copy]
    occupied: Indexes  # [tile, copy]: a box that holds all its cells. It is kept only if the speed is below the reach
    dirty: Indexes
    changes: Indexes
    is_used: Bytes
    capacity: int
    vacant: Indexes
    vacant_count: int
    most_made: int  # by marking one box
    slots: Indexes
    slot_mask: int
    needs_index: int
    # The tiles that were stepped last, and those to be stepped next, as [task, parity of the age].
    tasks: Indexes
    task_count: int
    dirty_count: int
    dirty_cells: int
    next_task: Integers  # one counter, which all threads take from
    marked: int
    stage: int
    age: int  # the generations that have been stepped
    odd: int  # 1 if it started in an odd generation


class Worker(Struct):
    tiles: ByteTiles
    stepper: int
    job: Job
    patch: Patch
    budget: int  # in cells
    until: int  # the age to stop at
    shares_from: int  # It leaves a generation of so many cells to several threads.
    only_steps: int


@kernel
def advance_tiles(worker: Worker) -> Status:
    """It returns `TOO_LARGE` before a generation that is to be shared."""
    tiles = worker.tiles
    if tiles.needs_index:
        _index(tiles)
    while worker.budget > 0:
        if tiles.stage == MARKING:
            if not _mark_changes(tiles):
                return Status.NO_ROOM
            worker.budget -= _CELLS_A_TASK + 8 * tiles.rim_count
            if not tiles.task_count:
                return Status.DONE
        if tiles.dirty_cells >= worker.shares_from and not worker.only_steps:
            if tiles.next_task[0] < tiles.task_count:
                return Status.TOO_LARGE
        elif not _step_tasks(worker) or worker.only_steps:
            return Status.PAUSED
        tiles.age += 1
        tiles.stage = MARKING
        if tiles.age == worker.until:
            return Status.DONE
    return Status.PAUSED


@inline
def _index(tiles: ByteTiles) -> None:
    for tile in range(tiles.capacity):
        if tiles.is_used[tile]:
            tiles.slots[slot_of(tiles, tiles.columns[tile], tiles.rows[tile])] = tile
    tiles.needs_index = False


@kernel
def slot_of(tiles: ByteTiles, column: int, row: int) -> int:
    """The slot that holds a tile, or the empty one where it belongs."""
    slot = mix(multiply_add(row, GOLDEN, column)) & tiles.slot_mask
    while True:
        tile = tiles.slots[slot]
        if tile == NO_TILE or (tiles.columns[tile] == column and tiles.rows[tile] == row):
            return slot
        slot = (slot + 1) & tiles.slot_mask


@inline
def _tile_at(tiles: ByteTiles, x: int, y: int) -> int:
    return tiles.slots[slot_of(tiles, x >> tiles.side_bits, y >> tiles.side_bits)]


@inline
def made_tile_at(tiles: ByteTiles, x: int, y: int) -> int:
    column = x >> tiles.side_bits
    row = y >> tiles.side_bits
    slot = slot_of(tiles, column, row)
    if tiles.slots[slot] == NO_TILE:
        tiles.vacant_count -= 1
        tile = tiles.vacant[tiles.vacant_count]
        tiles.columns[tile] = column
        tiles.rows[tile] = row
        tiles.is_used[tile] = True
        tiles.slots[slot] = tile
    return tiles.slots[slot]


@inline
def byte_of(tiles: ByteTiles, tile: int, copy: int, x: int, y: int) -> int:
    """Where a cell is kept. Only the low bits of x and y count."""
    bits = tiles.side_bits
    last = (1 << bits) - 1
    return ((((2 * tile + copy) << bits) + (y & last)) << bits) + (x & last)


@inline
def _stretch(tiles: ByteTiles, start: int, stop: int, extent: int) -> tuple[int, int]:
    """Along one axis: where `start` really lies, and how much from there to `stop` lies in one tile."""
    length = stop - start
    if tiles.wraps and extent:
        start %= extent
        length = min(length, extent - start)
    side = 1 << tiles.side_bits
    return start, min(length, side - (start & (side - 1)))


@inline
def include_in_box(boxes: Indexes, tile: int, left: int, top: int, right: int, bottom: int) -> None:
    at = BOX * tile
    is_new = boxes[at + 2] == 0
    boxes[at] = left if is_new else min(boxes[at], left)
    boxes[at + 1] = top if is_new else min(boxes[at + 1], top)
    boxes[at + 2] = max(boxes[at + 2], right)
    boxes[at + 3] = max(boxes[at + 3], bottom)


@inline
def _box_of(boxes: Indexes, tile: int) -> tuple[int, int, int, int]:
    return boxes[BOX * tile], boxes[BOX * tile + 1], boxes[BOX * tile + 2], boxes[BOX * tile + 3]


@inline
def _clear(boxes: Indexes, tile: int) -> None:
    for edge in range(BOX):
        boxes[BOX * tile + edge] = 0


@inline
def _mark_changes(tiles: ByteTiles) -> bool:
    """Return whether there was room. If there was not, it goes on from the same place when it is called again."""
    while tiles.marked < tiles.task_count + tiles.rim_count:
        if tiles.vacant_count < tiles.most_made:
            return False
        if tiles.marked < tiles.task_count:
            _mark_tile(tiles, tiles.tasks[2 * tiles.marked + ((tiles.age + 1) & 1)])
        else:
            _copy_to_rim(tiles, 4 * (tiles.marked - tiles.task_count))
        tiles.marked += 1
    tiles.task_count = tiles.dirty_count
    tiles.dirty_count = tiles.marked = tiles.dirty_cells = tiles.next_task[0] = 0
    for task in range(tiles.task_count):
        left, top, right, bottom = _box_of(tiles.dirty, tiles.tasks[2 * task + (tiles.age & 1)])
        tiles.dirty_cells += (right - left) * (bottom - top)
    tiles.stage = STEPPING
    return True


@inline
def _mark_tile(tiles: ByteTiles, tile: int) -> None:
    left, top, right, bottom = _box_of(tiles.changes, tile)
    if right:
        x = tiles.columns[tile] << tiles.side_bits
        y = tiles.rows[tile] << tiles.side_bits
        _mark_within_reach(tiles, x + left, y + top, x + right, y + bottom)
    # The first cells followed from no generation before, so they count as changes twice.
    if tiles.age:
        _clear(tiles.changes, tile)


@inline
def _copy_to_rim(tiles: ByteTiles, at: int) -> None:
    x = tiles.rim[at]
    y = tiles.rim[at + 1]
    seen_x = tiles.rim[at + 2]
    seen_y = tiles.rim[at + 3]
    copy = tiles.age & 1
    seen = _tile_at(tiles, seen_x, seen_y)
    state = 0 if seen == NO_TILE else tiles.cells[byte_of(tiles, seen, copy, seen_x, seen_y)]
    place = byte_of(tiles, made_tile_at(tiles, x, y), copy, x, y)
    if tiles.cells[place] != state or tiles.age == 1:
        tiles.cells[place] = state
        _mark_within_reach(tiles, x, y, x + 1, y + 1)


@inline
def _widened(tiles: ByteTiles, start: int, stop: int, extent: int) -> tuple[int, int]:
    start -= tiles.reach
    stop += tiles.reach
    if not extent:
        return start, stop
    return (start, min(stop, start + extent)) if tiles.wraps else (max(start, 0), min(stop, extent))


@kernel
def _mark_within_reach(tiles: ByteTiles, left: int, top: int, right: int, bottom: int) -> None:
    left, right = _widened(tiles, left, right, tiles.width)
    top, bottom = _widened(tiles, top, bottom, tiles.height)
    last = (1 << tiles.side_bits) - 1
    while top < bottom:
        y, height = _stretch(tiles, top, bottom, tiles.height)
        start = left
        while start < right:
            x, width = _stretch(tiles, start, right, tiles.width)
            tile = made_tile_at(tiles, x, y)
            if not tiles.dirty[BOX * tile + 2]:
                tiles.tasks[2 * tiles.dirty_count + (tiles.age & 1)] = tile
                tiles.dirty_count += 1
            include_in_box(tiles.dirty, tile, x & last, y & last, (x & last) + width, (y & last) + height)
            start += width
        top += height


@inline
def _step_tasks(worker: Worker) -> bool:
    """Return whether no task is left."""
    tiles = worker.tiles
    patch = worker.patch
    reach = tiles.reach
    patch.odd = (tiles.odd + tiles.age) & 1
    while worker.budget > 0:
        task = take_next(tiles.next_task, 0)
        if task >= tiles.task_count:
            return True
        tile = tiles.tasks[2 * task + (tiles.age & 1)]
        left, top, right, bottom = _box_of(tiles.dirty, tile)
        _clear(tiles.dirty, tile)
        if tiles.speed < reach:
            left, top, right, bottom = _narrowed(tiles, tile, left, top, right, bottom)
            if left >= right or top >= bottom:
                continue
        x = (tiles.columns[tile] << tiles.side_bits) + left
        y = (tiles.rows[tile] << tiles.side_bits) + top
        patch.width = right - left
        patch.height = bottom - top
        patch.parity = (x + y) & 1
        patch.target_at = top * patch.target_stride + left
        _gather(tiles, patch, x - reach, y - reach, x + patch.width + reach, y + patch.height + reach)
        call(worker.stepper, worker.job)
        _keep(tiles, patch, tile, left, top, right, bottom)
        if tiles.speed < reach:
            _measure(tiles, tile)
        worker.budget -= _CELLS_A_TASK + (patch.width + reach) * (patch.height + reach)
    return False


@inline
def _narrowed(tiles: ByteTiles, tile: int, left: int, top: int, right: int, bottom: int) -> tuple[int, int, int, int]:
    """The part of a dirty box that has cells in the older copy, or is near enough to the present ones to get any."""
    x = tiles.columns[tile] << tiles.side_bits
    y = tiles.rows[tile] << tiles.side_bits
    last = (1 << tiles.side_bits) - 1
    busy = _occupied(tiles, tile, (tiles.age + 1) & 1, 0, 0, 0)
    row = top - tiles.reach
    while row < bottom + tiles.reach:
        seen_y, height = _stretch(tiles, y + row, y + bottom + tiles.reach, tiles.height)
        column = left - tiles.reach
        while column < right + tiles.reach:
            seen_x, width = _stretch(tiles, x + column, x + right + tiles.reach, tiles.width)
            seen = _tile_at(tiles, seen_x, seen_y)
            if seen != NO_TILE:
                dx = column - (seen_x & last)
                dy = row - (seen_y & last)
                busy = union(busy, _occupied(tiles, seen, tiles.age & 1, dx, dy, tiles.speed))
            column += width
        row += height
    return max(left, busy.left), max(top, busy.top), min(right, busy.right), min(bottom, busy.bottom)


@inline
def _occupied(tiles: ByteTiles, tile: int, copy: int, dx: int, dy: int, margin: int) -> Box:
    left, top, right, bottom = _box_of(tiles.occupied, 2 * tile + copy)
    if not right:
        return NOWHERE
    return Box(left + dx - margin, top + dy - margin, right + dx + margin, bottom + dy + margin)


@inline
def _gather(tiles: ByteTiles, patch: Patch, left: int, top: int, right: int, bottom: int) -> None:
    """Each piece is copied in whole vectors. What spills over its right side is covered by the next piece."""
    cells = tiles.cells
    source = patch.source
    side = 1 << tiles.side_bits
    stride = patch.source_stride = (right - left + 2 * BYTES - 1) & -BYTES
    first_row = 0
    while top < bottom:
        y, height = _stretch(tiles, top, bottom, tiles.height)
        start = left
        while start < right:
            x, width = _stretch(tiles, start, right, tiles.width)
            tile = _tile_at(tiles, x, y)
            corner = byte_of(tiles, tile, tiles.age & 1, x, y)
            for row in range(height):
                to = (first_row + row) * stride + start - left
                for column in range(0, width, BYTES):
                    piece = broadcast(0) if tile == NO_TILE else load_bytes(cells, corner + row * side + column)
                    store_bytes(source, to + column, piece)
            start += width
        first_row += height
        top += height


@inline
def _keep(tiles: ByteTiles, patch: Patch, tile: int, left: int, top: int, right: int, bottom: int) -> None:
    """Put the stepped box into the tile's older copy, and note what that changes."""
    cells = tiles.cells
    target = patch.target
    stride = patch.target_stride
    side = 1 << tiles.side_bits
    copy = (tiles.age + 1) & 1
    corner = byte_of(tiles, tile, copy, 0, 0)
    gain = 0
    west = east = first = last = -1
    for y in range(top, bottom):
        for x in range(left & -BYTES, right, BYTES):
            old = load_bytes(cells, corner + y * side + x)
            differences = old ^ load_bytes(target, y * stride + x)
            if not nonzero_bytes(differences):
                continue
            differences &= and_not(bytes_before(min(right - x, BYTES)), bytes_before(max(left - x, 0)))
            changed = nonzero_bytes(differences)
            if changed:
                store_bytes(cells, corner + y * side + x, old ^ differences)
                gain += count_ones(nonzero_bytes(old ^ differences)) - count_ones(nonzero_bytes(old))
                west = x + lowest_one(changed) if first < 0 else min(west, x + lowest_one(changed))
                east = max(east, x + highest_one(changed))
                first = y if first < 0 else first
                last = y
    if first >= 0:
        include_in_box(tiles.changes, tile, west, first, east + 1, last + 1)
        tiles.populations[2 * tile + copy] += gain


@inline
def _measure(tiles: ByteTiles, tile: int) -> None:
    """Widen the newer copy's box to hold its changes, and then take off any rows and columns that are empty."""
    copy = (tiles.age + 1) & 1
    number = 2 * tile + copy
    left, top, right, bottom = _box_of(tiles.changes, tile)
    if not right:
        return
    include_in_box(tiles.occupied, number, left, top, right, bottom)
    left, top, right, bottom = _box_of(tiles.occupied, number)
    box = box_of_bytes(
        tiles.cells, byte_of(tiles, tile, copy, left, top), 1 << tiles.side_bits, right - left, bottom - top
    )
    _clear(tiles.occupied, number)
    if box.right:
        include_in_box(tiles.occupied, number, left + box.left, top + box.top, left + box.right, top + box.bottom)
