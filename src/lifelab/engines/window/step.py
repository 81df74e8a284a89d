"""Advancing a list of windows: the only part of the plane's engines that knows the rule.

A window loses one cell of its rim to error in each generation, so after a step of four its inside is still exact.
The engines gather windows before and put them back after, in loops of their own. One loop that did all three
would be too long for the processor to overlap one window with the next, and takes a third longer.
"""

from lifelab.engines.lines import Line, line_of, two_rows
from lifelab.engines.window.cells import RIM, WINDOW, Window, load_window, population_of, store_window, without_rim
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit, is_paired
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.machine import has_wide_vectors
from lifelab.jit.scalars import call
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import (
    Vector,
    broadcast,
    first_half,
    from_next_lane,
    from_previous_lane,
    joined,
    second_half,
)
from lifelab.rules.paired import paired_circuit_of
from lifelab.rules.rule import Rule

STEP = RIM
MOST_WINDOWS = 128
_BANK = (MOST_WINDOWS + 8) * WINDOW  # banks that were a multiple of 4 kB apart would seem to overlap


class Stepper(Struct):
    """Bank g holds the windows g generations on."""

    banks: Words
    odd: int  # 1 if bank 0 is of an odd generation
    # What the kernel is asked to do:
    count: int
    generations: int
    kernel: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        rule.require_binary("the plane")
        self.reserve(banks=(STEP + 1) * _BANK)
        self.kernel = compiled(
            advance_pairs if has_wide_vectors() else advance_windows, paired_circuit_of(rule)
        ).address


@inline
def place_in_bank(generation: int, index: int) -> int:
    return generation * _BANK + index * WINDOW


@inline
def inside_at(banks: Words, generation: int, index: int) -> Window:
    return without_rim(load_window(banks, place_in_bank(generation, index)))


@inline
def advance(stepper: Stepper, count: int, generations: int) -> None:
    """From the first `count` windows of bank 0, fill so many more banks."""
    stepper.count = count
    stepper.generations = generations
    call(stepper.kernel, stepper)


@kernel
def population_in_bank(stepper: Stepper, generation: int, count: int) -> int:
    population = 0
    for index in range(count):
        population += population_of(inside_at(stepper.banks, generation, index))
    return population


@kernel
def advance_windows(circuit: Circuit, stepper: Stepper) -> None:
    banks = stepper.banks
    count = stepper.count
    for generation in range(stepper.generations):
        odd = broadcast(-((stepper.odd + generation) & 1))
        for at in range(place_in_bank(generation, 0), place_in_bank(generation, count), WINDOW):
            store_window(banks, at + _BANK, next_window(circuit, load_window(banks, at), odd))


@kernel
def advance_pairs(circuit: Circuit, stepper: Stepper) -> None:
    """The same with two windows in each wide vector. The last may be a spare."""
    banks = stepper.banks
    count = stepper.count
    for generation in range(stepper.generations):
        odd = broadcast(-((stepper.odd + generation) & 1))
        for at in range(place_in_bank(generation, 0), place_in_bank(generation, count), 2 * WINDOW):
            _store_pair(banks, at + _BANK, next_window(circuit, _load_pair(banks, at), joined(odd, odd)))


@inline
def _load_pair(banks: Words, at: int) -> Window:
    one, other = load_window(banks, at), load_window(banks, at + WINDOW)
    return joined(one[0], other[0]), joined(one[1], other[1]), joined(one[2], other[2]), joined(one[3], other[3])


@inline
def _store_pair(banks: Words, at: int, pair: Window) -> None:
    first, second, third, fourth = pair
    store_window(banks, at, (first_half(first), first_half(second), first_half(third), first_half(fourth)))
    store_window(banks, at + WINDOW, (second_half(first), second_half(second), second_half(third), second_half(fourth)))


@inline
def _line(circuit: Circuit, rows: Vector) -> Line:
    west = rows << 1
    if not is_paired(circuit):
        return line_of(west, rows, rows >> 1)
    # With no need for the sums of the sides alone, shifting a result saves a gate.
    unlike_west = west ^ rows
    unlike_east = unlike_west >> 1
    ones = west ^ unlike_east
    twos = (unlike_west | unlike_east) ^ ones
    return Line(west, rows, rows >> 1, ones, twos, ones, twos)


@inline
def _line_above(circuit: Circuit, rows: Vector, sums: Line) -> Line:
    """Moving the sums from lane to lane is quicker than adding again."""
    line = _line(circuit, from_previous_lane(rows))
    ones, twos = from_previous_lane(sums.ones), from_previous_lane(sums.twos)
    return Line(line.west, line.cell, line.east, line.side_ones, line.side_twos, ones, twos)


@inline
def _line_below(circuit: Circuit, rows: Vector, sums: Line) -> Line:
    line = _line(circuit, from_next_lane(rows))
    ones, twos = from_next_lane(sums.ones), from_next_lane(sums.twos)
    return Line(line.west, line.cell, line.east, line.side_ones, line.side_twos, ones, twos)


@inline
def next_window(circuit: Circuit, window: Window, odd: Vector) -> Window:
    first, fourth = _line(circuit, window[0]), _line(circuit, window[3])
    above, below = _line_above(circuit, window[3], fourth), _line_below(circuit, window[0], first)
    second, third = _line(circuit, window[1]), _line(circuit, window[2])
    return two_rows(circuit, above, first, second, third, odd) + two_rows(circuit, second, third, fourth, below, odd)
