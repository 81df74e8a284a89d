"""Following a few cells until they repeat, as a sorted list of points.

It reads the rule from a table, so one compiled copy serves all rules, on the plane and on boards.
"""

import numpy as np

from lifelab.base.language import Message
from lifelab.cells.shapes import PLANE, Space
from lifelab.geometry.points import ROW, point, x_of, y_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones
from lifelab.jit.structs import Indexes, Integers, Struct
from lifelab.rules.rule import Rule
from lifelab.rules.tables import SECOND_TABLE

_END = 1 << 62
_LEFT_COLUMNS = 0b011_011_011


class Scan(Struct):
    """A 3x3 window that slides in reading order over every site that has a live cell in view."""

    width: int
    height: int
    wraps: int
    cells: Integers  # with copies of those that a torus shows beyond its edges
    originals: Indexes
    read: Integers  # for each row of the window, how many of `cells` it has passed over
    site: int
    window: int


class Trace(Struct):
    """Successive phases: phase t is `cells[starts[t] : starts[t + 1]]`."""

    table: Indexes  # for phase 0, and then for phase 1
    strobes: int  # if so, a shape comes back only with its background
    scan: Scan
    cells: Integers
    starts: Integers
    capacity: int
    generations: int  # the most to try
    displacement: int

    def __init__(self, rule: Rule, odd: bool = False) -> None:
        """`odd` is the parity of phase 0."""
        super().__init__()
        rule.require_binary(Message("finding objects"))
        self.table = np.array(rule.table.two_generations(odd))
        self.strobes = rule.strobes
        self.scan = Scan()
        self.scan.reserve(read=3)
        self._prepared = 0, 0, PLANE

    def prepare(self, cells: int, generations: int, space: Space = PLANE) -> None:
        """Make room for so many cells over all phases."""
        if (cells, generations, space) == self._prepared:
            return
        self._prepared = cells, generations, space
        self.capacity = cells
        self.generations = generations
        self.scan.width, self.scan.height, self.scan.wraps = space
        self.reserve(cells=cells, starts=min(cells, generations) + 2)
        with_copies = cells + 2 * (space.width + space.height) + 5
        self.scan.reserve(cells=with_copies, originals=with_copies)


NEVER_REPEATS = 0
TOO_MANY_CELLS = -1


@kernel
def find_period(trace: Trace) -> int:
    """Run phase 0 until it comes back, on the plane perhaps moved. That last phase is stored too."""
    cells = trace.cells
    starts = trace.starts
    scan = trace.scan
    for generation in range(1, trace.generations + 1):
        start = stop = starts[generation]
        begin_scan(scan, cells, starts[generation - 1], start)
        table = table_for(generation - 1)
        while next_site(scan):
            if trace.table[table + scan.window]:
                if stop == trace.capacity:
                    return TOO_MANY_CELLS
                cells[stop] = scan.site
                stop += 1
        starts[generation + 1] = stop
        if stop == start:
            break
        trace.displacement = 0 if scan.width else cells[start] - cells[0]
        may_be_back = stop - start == starts[1] and (generation & trace.strobes) == 0
        if may_be_back and _is_copy(cells, start, stop, trace.displacement):
            return generation
    return NEVER_REPEATS


@inline
def table_for(phase: int) -> int:
    return (phase & 1) * SECOND_TABLE


@inline
def _is_copy(cells: Integers, start: int, stop: int, displacement: int) -> bool:
    index = start
    while index < stop and cells[index] == cells[index - start] + displacement:
        index += 1
    return index == stop


@kernel
def begin_scan(scan: Scan, cells: Integers, start: int, stop: int) -> None:
    count = 0
    if scan.wraps:
        count = _copy_rows(scan, count, cells, start, stop, scan.height - 1, -1)
    count = _copy_rows(scan, count, cells, start, stop, -_END, -_END)
    if scan.wraps:
        count = _copy_rows(scan, count, cells, start, stop, 0, scan.height)
    scan.cells[count] = _END
    scan.read[0] = scan.read[1] = scan.read[2] = scan.window = 0


@kernel
def _copy_rows(scan: Scan, count: int, cells: Integers, start: int, stop: int, only: int, to: int) -> int:
    """Copy the row `only` to row `to`, or every row if they are equal, with a torus's cells beyond each end."""
    shift = (to - only) * ROW
    while start < stop:
        y = y_of(cells[start])
        end = start + 1
        while end < stop and y_of(cells[end]) == y:
            end += 1
        if only in (to, y):
            if scan.wraps and x_of(cells[end - 1]) == scan.width - 1:
                count = _append(scan, count, point(-1, y) + shift, end - 1)
            for index in range(start, end):
                count = _append(scan, count, cells[index] + shift, index)
            if scan.wraps and x_of(cells[start]) == 0:
                count = _append(scan, count, point(scan.width, y) + shift, start)
        start = end
    return count


@inline
def _append(scan: Scan, count: int, cell: int, original: int) -> int:
    scan.cells[count] = cell
    scan.originals[count] = original
    return count + 1


@kernel
def next_site(scan: Scan) -> bool:
    cells = scan.cells
    read = scan.read
    while True:
        window = (scan.window >> 1) & _LEFT_COLUMNS
        site = scan.site + 1
        if window == 0:
            site = min(cells[read[0]] + ROW, cells[read[1]], cells[read[2]] - ROW) - 1
            if site > _END // 2:
                return False
        for row in range(3):
            enters = cells[read[row]] == site + point(1, row - 1)
            window |= enters << (3 * row + 2)
            read[row] += enters
        scan.site = site
        scan.window = window
        if scan.width == 0 or (0 <= x_of(site) < scan.width and 0 <= y_of(site) < scan.height):
            return True


@inline
def cell_in_view(scan: Scan, position: int) -> int:
    """The index of the live cell at one of the window's nine positions."""
    row = position // 3
    passed_since = count_ones((scan.window >> position) & (7 >> (position % 3)))
    return scan.originals[scan.read[row] - passed_since]
