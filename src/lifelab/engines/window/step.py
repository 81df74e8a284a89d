"""Advancing a ribbon: the only part of the plane's engines that knows the rule.

A ribbon is 32 cells wide and of any length. Its rows are dealt out as a window's are, so a lane is four rows:

    lane       0   1   2  ...
    part 0     0   4   8
    part 1     1   5   9        The row above part 0 is in part 3, one lane back.
    part 2     2   6  10        So a step only loads vectors, and never moves lanes within one.
    part 3     3   7  11

An engine lays pieces of the plane end to end in it. A piece loses one cell on each side to error in each generation,
so after a step of four all but its rim is exact. A window is a piece of eight lanes.

The engines gather pieces before and put them back after, in loops of their own. One loop that did all three
would be too long for the processor to overlap one piece with the next, and takes a third longer.
"""

from lifelab.base.language import Message
from lifelab.engines.lines import Line, line_for, two_rows
from lifelab.engines.window.cells import RIM, Window, without_rim
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit, has_lookups, is_paired
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.machine import has_wide_vectors
from lifelab.jit.scalars import call
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import (
    LANES,
    WIDE_LANES,
    Vector,
    broadcast,
    from_next_lane,
    from_previous_lane,
    joined,
    load,
    load_wide,
    native_lanes,
    store,
)
from lifelab.rules.diagram import RULES_ARE_DATA, Diagram
from lifelab.rules.paired import paired_circuit_of
from lifelab.rules.rule import Rule

STEP = RIM
_MOST_LANES = 1 << 13
PART = (STEP + 1) * _MOST_LANES + 272  # Parts that were a multiple of 4 kB apart would seem to overlap.
# The narrow kernel keeps the sums of three cells abreast for parts 0 and 3, as each is read at two lanes.
_FIRST_SUMS, _FOURTH_SUMS = 4 * PART, 6 * PART


class Stepper(Struct):
    """The ribbon's generations follow one another in `cells`: generation g begins at lane `g * length`."""

    cells: Words
    odd: int  # 1 if the first generation is odd
    register_lanes: int
    # What the kernel is asked to do:
    length: int  # a multiple of `register_lanes`
    generations: int
    kernel: int
    diagram: Diagram  # only if the rule is not compiled

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        rule.require_binary(Message("the plane"))
        self.reserve(cells=8 * PART)
        if RULES_ARE_DATA.get():
            from lifelab.engines.window.by_diagram import advance_by_diagram

            self.diagram = Diagram(rule)
            self.register_lanes = LANES
            self.kernel = compiled(advance_by_diagram).address
            return
        self.register_lanes = native_lanes()
        self.kernel = compiled(advance_wide if has_wide_vectors() else advance_narrow, paired_circuit_of(rule)).address


@inline
def ribbon_window(cells: Words, lane: int) -> Window:
    return load(cells, lane), load(cells, lane + PART), load(cells, lane + 2 * PART), load(cells, lane + 3 * PART)


@inline
def put_in_ribbon(cells: Words, lane: int, window: Window) -> None:
    store(cells, lane, window[0])
    store(cells, lane + PART, window[1])
    store(cells, lane + 2 * PART, window[2])
    store(cells, lane + 3 * PART, window[3])


@inline
def inside_at(stepper: Stepper, generation: int, index: int) -> Window:
    """The exact cells of a window, in a ribbon of whole windows."""
    return without_rim(ribbon_window(stepper.cells, generation * stepper.length + LANES * index))


@inline
def advance(stepper: Stepper, lanes: int, generations: int) -> None:
    """From the ribbon's first lanes, make so many more generations."""
    stepper.length = (lanes + stepper.register_lanes - 1) & -stepper.register_lanes
    stepper.generations = generations
    call(stepper.kernel, stepper)


@kernel
def advance_wide(circuit: Circuit, stepper: Stepper) -> None:
    """One loop makes every generation, so the processor has only one loop's end to predict.

    Keeping a vector in registers for its four generations is slower, as each generation then waits for the last.
    """
    cells = stepper.cells
    length = stepper.length
    zeros = joined(broadcast(0), broadcast(0))
    for at in range(0, stepper.generations * length, WIDE_LANES):
        odd = zeros - ((stepper.odd + at // max(length, 1)) & 1)
        above = _line(circuit, load_wide(cells, at - 1 + 3 * PART))
        first = _line(circuit, load_wide(cells, at))
        second = _line(circuit, load_wide(cells, at + PART))
        third = _line(circuit, load_wide(cells, at + 2 * PART))
        fourth = _line(circuit, load_wide(cells, at + 3 * PART))
        below = _line(circuit, load_wide(cells, at + 1))
        upper_rows = two_rows(circuit, above, first, second, third, odd)
        put_in_ribbon(cells, at + length, upper_rows + two_rows(circuit, second, third, fourth, below, odd))


@kernel
def advance_narrow(circuit: Circuit, stepper: Stepper) -> None:
    """With gates of two inputs, it is quicker to store a row's sums than to work them out twice."""
    cells = stepper.cells
    length = stepper.length
    stop = stepper.generations * length
    for at in range(0, length, LANES):
        _store_sums(circuit, cells, at, load(cells, at), load(cells, at + 3 * PART))
    for at in range(0, stop, LANES):
        odd = broadcast(-((stepper.odd + at // max(length, 1)) & 1))
        above = _summed_line(circuit, cells, at - 1 + 3 * PART, at - 1 + _FOURTH_SUMS)
        first = _summed_line(circuit, cells, at, at + _FIRST_SUMS)
        second = _line(circuit, load(cells, at + PART))
        third = _line(circuit, load(cells, at + 2 * PART))
        fourth = _summed_line(circuit, cells, at + 3 * PART, at + _FOURTH_SUMS)
        below = _summed_line(circuit, cells, at + 1, at + 1 + _FIRST_SUMS)
        upper_rows = two_rows(circuit, above, first, second, third, odd)
        rows = upper_rows + two_rows(circuit, second, third, fourth, below, odd)
        put_in_ribbon(cells, at + length, rows)
        if at + length < stop:
            _store_sums(circuit, cells, at + length, rows[0], rows[3])


@inline
def _store_sums(circuit: Circuit, cells: Words, at: int, first_rows: Vector, fourth_rows: Vector) -> None:
    first = _line(circuit, first_rows)
    fourth = _line(circuit, fourth_rows)
    put_in_ribbon(cells, at + _FIRST_SUMS, (first.ones, first.twos, fourth.ones, fourth.twos))


@inline
def _summed_line(circuit: Circuit, cells: Words, at: int, sums_at: int) -> Line:
    line = _line(circuit, load(cells, at))
    ones = load(cells, sums_at)
    twos = load(cells, sums_at + PART)
    if is_paired(circuit):
        return Line(line.west, line.cell, line.east, ones, twos, ones, twos)
    return Line(line.west, line.cell, line.east, line.side_ones, line.side_twos, ones, twos)


@inline
def _line(circuit: Circuit, rows: Vector) -> Line:
    west = rows << 1
    if has_lookups(circuit) or not is_paired(circuit):
        return line_for(circuit, west, rows, rows >> 1)
    # With no need for the sums of the sides alone, shifting a result saves a gate.
    unlike_west = west ^ rows
    unlike_east = unlike_west >> 1
    ones = west ^ unlike_east
    twos = (unlike_west | unlike_east) ^ ones
    return Line(west, rows, rows >> 1, ones, twos, ones, twos)


@inline
def next_window(circuit: Circuit, window: Window, odd: Vector) -> Window:
    """One generation of a window that stays in registers."""
    above = _line(circuit, from_previous_lane(window[3]))
    first, second = _line(circuit, window[0]), _line(circuit, window[1])
    third, fourth = _line(circuit, window[2]), _line(circuit, window[3])
    below = _line(circuit, from_next_lane(window[0]))
    return two_rows(circuit, above, first, second, third, odd) + two_rows(circuit, second, third, fourth, below, odd)
