"""One generation of a 32x32 window, in registers.

A window loses one cell of its rim to error in each generation, so after a step of four its inside is still exact.
"""

from lifelab.bits.circuits import Circuit
from lifelab.bits.jit import inline
from lifelab.bits.vectors import Vector, broadcast, from_next_lane, from_previous_lane, with_end_lanes
from lifelab.cells.tiles import INSIDE, RIM, Window
from lifelab.engines.lines import Line, line_of, next_cells

STEP = RIM


@inline
def _line(rows: Vector) -> Line:
    return line_of(rows << 1, rows, rows >> 1)


@inline
def _line_above(rows: Vector, sums: Line) -> Line:
    """Moving the sums from lane to lane is quicker than adding again."""
    line, ones, twos = _line(from_previous_lane(rows)), from_previous_lane(sums.ones), from_previous_lane(sums.twos)
    return Line(line.west, line.cell, line.east, line.side_ones, line.side_twos, ones, twos)


@inline
def _line_below(rows: Vector, sums: Line) -> Line:
    line, ones, twos = _line(from_next_lane(rows)), from_next_lane(sums.ones), from_next_lane(sums.twos)
    return Line(line.west, line.cell, line.east, line.side_ones, line.side_twos, ones, twos)


@inline
def next_window(circuit: Circuit, window: Window, generation: int) -> Window:
    # This order keeps the fewest vectors alive at once.
    first, fourth, odd = _line(window[0]), _line(window[3]), broadcast(-(generation & 1))
    above, below = _line_above(window[3], fourth), _line_below(window[0], first)
    second = _line(window[1])
    new_first = next_cells(circuit, above, first, second, odd)
    third = _line(window[2])
    new_fourth = next_cells(circuit, third, fourth, below, odd)
    new_second = next_cells(circuit, first, second, third, odd)
    return new_first, new_second, next_cells(circuit, second, third, fourth, odd), new_fourth


@inline
def without_rim(window: Window) -> Window:
    inside = with_end_lanes(broadcast(0), broadcast(INSIDE), broadcast(0))
    return window[0] & inside, window[1] & inside, window[2] & inside, window[3] & inside
