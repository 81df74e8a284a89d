"""One generation of a Larger than Life rule, 16 cells at a time, by the running sums of `sums.py`.

The sums lie in one flat array, row after row, and run on from the end of a row into the next. They also overflow.
Neither matters, since the taps take differences. They have 16 bits if every count fits in that, and else 32.

A square has a shorter way, which spends less on the border: it slides a sum down each column, and then sums across.
"""

from typing import NamedTuple

import numpy as np

from lifelab.geometry.boxes import Box
from lifelab.jit.bytewise import (
    BYTES,
    NUMBERS,
    all_equal_to,
    at_most,
    carry_of,
    in_turn,
    load_numbers,
    load_widened,
    minus,
    plus,
    running_sums,
    store_bytes,
    store_narrowed,
    store_numbers,
    times,
    unless,
)
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Bytes, Integers, Struct, aligned_zeros
from lifelab.jit.vectors import Vector, broadcast, joined
from lifelab.rules.larger_than_life.sums import ACROSS, DOWN, MARGIN, Plan
from lifelab.rules.steppers import Patch, Stepper, box_of_bytes

_SUMS_IN_A_BAND = 1 << 12  # which stay in the nearest cache
_LEAST_STRIDE = 2 * NUMBERS  # A diagonal pass must find the cells above it finished.


class Fate(NamedTuple):
    """The sums at which a cell is alive next: those in these spans or, if it `is_inverted`, all others."""

    spans: list[tuple[int, int]]
    is_inverted: bool = False


class Phase(NamedTuple):
    """The rule in the even generations, or in the odd ones."""

    of_dead: Fate
    of_live: Fate


class Counting(Struct):
    patch: Patch
    reach: int
    speed: int  # No cell is born further than this from the box round the others.
    states: int
    is_wide: int
    # For each run of states with one weight: its first state, how many more it has, and the weight.
    state_runs: Integers
    state_run_count: int
    # The running sums. Those across and down are taken as the cells are weighed, and any others in passes.
    sums: Bytes
    first_sum: int  # The sums before it stay 0.
    sums_across: int
    sums_down: int
    passes: Integers  # dx and dy
    pass_count: int
    # The taps. A factor is a pair, for the cells in turn, and there is one for each parity of a row's first cell.
    tap_xs: Integers
    tap_ys: Integers
    tap_offsets: Integers
    factors: Integers
    tap_count: int
    is_square: int
    column_sums: Bytes
    # For dead and then live cells, in even and then odd generations: the first span, the end, and 0 or -1 to invert.
    fates: Integers
    spans: Integers  # the least sum, and how many more


class Recipe(NamedTuple):
    """All that the kernel is told of a rule."""

    plan: Plan
    state_weights: list[int]
    phases: list[Phase]
    reach: int
    speed: int
    states: int
    spread: int  # the greatest sum less the least


def counting_stepper(recipe: Recipe, side: int) -> Stepper:
    plan, state_weights, phases, reach, speed, states, spread = recipe
    job = Counting()
    job.patch = Patch()
    job.reach = reach
    job.speed = speed
    job.states = states
    job.is_wide = spread >= 1 << 16
    bits = 32 if job.is_wide else 16
    job.state_runs = np.array(_runs_of(state_weights))
    job.state_run_count = len(job.state_runs) // 3
    directions = list(plan.directions)
    job.sums_across = ACROSS in directions
    job.sums_down = DOWN in directions
    for fused in {ACROSS, DOWN} & set(directions):
        directions.remove(fused)
    job.passes = np.array(directions)
    job.pass_count = len(directions)
    stride = max(_LEAST_STRIDE, side + 2 * reach + NUMBERS)
    job.first_sum = -(-(MARGIN + 1) * stride // NUMBERS) * NUMBERS
    job.sums = aligned_zeros((job.first_sum + stride * (side + 2 * reach + 1)) * bits // 8, np.uint8)
    job.tap_xs = plan.xs
    job.tap_ys = plan.ys
    job.tap_offsets = np.zeros_like(plan.xs)
    even, odd = (plan.factors & ((1 << bits) - 1)).T
    job.factors = np.concatenate([even | (odd << bits), odd | (even << bits)])
    job.tap_count = len(plan.xs)
    job.is_square = plan.is_square(2 * reach + 1)
    job.column_sums = aligned_zeros(stride * bits // 8, np.uint8)
    fates = []
    spans: list[tuple[int, int]] = []
    for fate in (fate for phase in phases for fate in phase):
        # The kernel wants at least one span, and one that holds every sum is the inverse of none.
        own = [(least, greatest - least) for least, greatest in fate.spans] or [(0, -1)]
        fates.append((len(spans), len(spans) + len(own), -(fate.is_inverted ^ (not fate.spans))))
        spans += own
    job.fates = np.array(fates)
    job.spans = np.array(spans)
    return Stepper(step_by_counting, job, job.patch)


def _runs_of(state_weights: list[int]) -> list[tuple[int, int, int]]:
    """The first run is there even if it weighs nothing."""
    runs = [(1, 0, state_weights[1])]
    for state, weight in enumerate(state_weights[2:], start=2):
        first, more, last_weight = runs[-1]
        if weight == last_weight and first + more + 1 == state:
            runs[-1] = first, more + 1, weight
        elif weight:
            runs.append((state, 0, weight))
    return runs


class _Part(NamedTuple):
    """The part of a patch that is really stepped. Its first fields are those of a `Patch`."""

    source_at: int
    target_at: int
    width: int
    height: int
    parity: int
    cells: Box  # No cell of its source lies outside this. The right and the bottom are beyond it


@kernel
def step_by_counting(job: Counting) -> None:
    part = _busy_part(job)
    if part.width < job.patch.width or part.height < job.patch.height:
        _clear_target(job.patch)
    if part.width > 0 and part.height > 0:
        zeros = broadcast(0)
        if job.is_wide:
            _step(joined(zeros, zeros), job, part)
        else:
            _step(zeros, job, part)


@inline
def _busy_part(job: Counting) -> _Part:
    """The cells near enough to some cell of the source to be alive next."""
    patch = job.patch
    border = 2 * job.reach
    width = patch.width + border
    cells = box_of_bytes(patch.source, patch.source_at, patch.source_stride, width, patch.height + border)
    left, top, right, bottom = cells
    if not right:
        return _Part(0, 0, 0, 0, 0, cells)
    x = max(0, left - job.speed - job.reach)
    y = max(0, top - job.speed - job.reach)
    # The width is rounded up to whole vectors, since the spare lanes of the last one are written too.
    return _Part(
        patch.source_at + y * patch.source_stride + x,
        patch.target_at + y * patch.target_stride + x,
        min(patch.width - x, (right + job.speed - job.reach - x + NUMBERS - 1) & -NUMBERS),
        min(patch.height, bottom + job.speed - job.reach) - y,
        (patch.parity + x + y) & 1,
        Box(left - x, top - y, right - x, bottom - y),
    )


@inline
def _clear_target(patch: Patch) -> None:
    target = patch.target
    for y in range(patch.height):
        row = patch.target_at + y * patch.target_stride
        for at in range(row, row + patch.width, BYTES):
            store_bytes(target, at, broadcast(0))


@inline
def _step(zeros: Vector, job: Counting, part: _Part) -> None:
    stride = max(_LEAST_STRIDE, (part.width + 2 * job.reach + NUMBERS - 1) & -NUMBERS)
    band = part.height
    if job.is_square:
        _sum_first_columns(zeros, job, part)
        band = 1 + _SUMS_IN_A_BAND // stride
    else:
        rows = part.height + 2 * job.reach
        _sum_weights(zeros, job, part.source_at, stride, rows)
        for number in range(job.pass_count):
            _sum_along(zeros, job, job.passes[2 * number] + stride * job.passes[2 * number + 1], stride * rows)
        for tap in range(job.tap_count):
            job.tap_offsets[tap] = job.first_sum + job.tap_ys[tap] * stride + job.tap_xs[tap]
    for top in range(0, part.height, band):
        rows = min(band, part.height - top)
        if job.is_square:
            _sum_squares(zeros, job, part, stride, top, rows)
        _decide(zeros, job, part, stride, top, rows)


_Scales = tuple[Vector, Vector, Integers, int]


@inline
def _scales(zeros: Vector, job: Counting) -> _Scales:
    """The first run of states as vectors, which can stay in registers, and all the runs."""
    runs = job.state_runs
    return all_equal_to(zeros, runs[1]), all_equal_to(zeros, runs[2]), runs, job.state_run_count


@inline
def _weighed(scales: _Scales, source: Bytes, at: int) -> Vector:
    more_states, first_weight, runs, run_count = scales
    states = load_widened(first_weight, source, at)
    weights = at_most(minus(states, all_equal_to(states, 1)), more_states) & first_weight
    for run in range(1, run_count):
        weights |= _within(states, runs[3 * run], runs[3 * run + 1]) & all_equal_to(states, runs[3 * run + 2])
    return weights


@inline
def _sum_first_columns(zeros: Vector, job: Counting, part: _Part) -> None:
    """The sums down the first row's squares, but for their last row. Columns with no cell have none."""
    source = job.patch.source
    source_stride = job.patch.source_stride
    scales = _scales(zeros, job)
    for x in range(part.cells.left & -NUMBERS, part.cells.right, NUMBERS):
        column = zeros
        for y in range(part.cells.top, min(part.cells.bottom, 2 * job.reach)):
            column = plus(column, _weighed(scales, source, part.source_at + y * source_stride + x))
        store_numbers(job.column_sums, x, column)


@inline
def _sum_squares(zeros: Vector, job: Counting, part: _Part, stride: int, top: int, rows: int) -> None:
    """For each of some rows, the running sums across of the columns that its squares cover."""
    source = job.patch.source
    source_stride = job.patch.source_stride
    border = 2 * job.reach * source_stride
    sums = job.sums
    column_sums = job.column_sums
    scales = _scales(zeros, job)
    left = part.cells.left & -NUMBERS
    right = (part.cells.right + NUMBERS - 1) & -NUMBERS
    carry = zeros
    for y in range(rows):
        row = part.source_at + (top + y) * source_stride
        first = job.first_sum + y * stride
        for x in range(0, stride, NUMBERS):
            totals = carry
            if left <= x < right:
                column = plus(load_numbers(zeros, column_sums, x), _weighed(scales, source, row + border + x))
                store_numbers(column_sums, x, minus(column, _weighed(scales, source, row + x)))
                own = running_sums(column, 0)
                totals = plus(own, carry)
                carry = plus(carry, carry_of(own, 0))
            store_numbers(sums, first + x, totals)


@inline
def _sum_weights(zeros: Vector, job: Counting, source_at: int, stride: int, rows: int) -> None:
    source = job.patch.source
    source_stride = job.patch.source_stride
    sums = job.sums
    sums_across = job.sums_across
    sums_down = job.sums_down
    scales = _scales(zeros, job)
    carry = zeros
    at = job.first_sum
    for y in range(rows):
        for x in range(0, stride, NUMBERS):
            weights = _weighed(scales, source, source_at + y * source_stride + x)
            if sums_across:
                own = running_sums(weights, 0)
                weights = plus(own, carry)
                carry = plus(carry, carry_of(own, 0))
            if sums_down:
                weights = plus(weights, load_numbers(zeros, sums, at - stride))
            store_numbers(sums, at, weights)
            at += NUMBERS


@inline
def _sum_along(zeros: Vector, job: Counting, distance: int, count: int) -> None:
    """Add to each sum the one that lies `distance` before it."""
    sums = job.sums
    first = job.first_sum
    if distance > 2:
        for at in range(first, first + count, NUMBERS):
            store_numbers(sums, at, plus(load_numbers(zeros, sums, at), load_numbers(zeros, sums, at - distance)))
        return
    carry = zeros
    for at in range(first, first + count, NUMBERS):
        own = running_sums(load_numbers(zeros, sums, at), distance - 1)
        store_numbers(sums, at, plus(own, carry))
        carry = plus(carry, carry_of(own, distance - 1))


@inline
def _decide(zeros: Vector, job: Counting, part: _Part, stride: int, top: int, rows: int) -> None:
    patch = job.patch
    source = patch.source
    target = patch.target
    sums = job.sums
    spans = job.spans
    offsets = job.tap_offsets
    factors = job.factors
    tap_count = job.tap_count
    is_square = job.is_square
    west = job.first_sum - 1
    east = job.first_sum + 2 * job.reach
    of_dead = _fate(zeros, job, 2 * patch.odd)
    of_live = _fate(zeros, job, 2 * patch.odd + 1)
    one = all_equal_to(zeros, 1)
    last_ageing = all_equal_to(zeros, job.states - 2)
    for y in range(top, top + rows):
        own_row = part.source_at + (y + job.reach) * patch.source_stride + job.reach
        target_row = part.target_at + y * patch.target_stride
        first_factor = tap_count * ((part.parity + y) & 1)
        for x in range(0, part.width, NUMBERS):
            at = (y - top) * stride + x
            counts = zeros
            if is_square:
                counts = minus(load_numbers(zeros, sums, at + east), load_numbers(zeros, sums, at + west))
            else:
                for tap in range(tap_count):
                    factor = in_turn(zeros, factors[first_factor + tap])
                    counts = plus(counts, times(factor, load_numbers(zeros, sums, at + offsets[tap])))
            states = load_widened(zeros, source, own_row + x)
            is_dead = at_most(states, zeros)
            is_live = at_most(states ^ one, zeros)
            lives = (is_dead & _lives(counts, of_dead, spans)) | (is_live & _lives(counts, of_live, spans))
            aged = unless(plus(states, one), is_dead) & at_most(states, last_ageing)
            store_narrowed(target, target_row + x, unless(aged, lives) | (lives & one))


_Fate = tuple[Vector, Vector, Vector, int, int]


@inline
def _fate(zeros: Vector, job: Counting, number: int) -> _Fate:
    """The first span and the inversion as vectors, which can stay in registers, and where any other spans are."""
    first = job.fates[3 * number]
    least = all_equal_to(zeros, job.spans[2 * first])
    more = all_equal_to(zeros, job.spans[2 * first + 1])
    return least, more, all_equal_to(zeros, job.fates[3 * number + 2]), first + 1, job.fates[3 * number + 1]


@inline
def _lives(counts: Vector, fate: _Fate, spans: Integers) -> Vector:
    least, more, inversion, second, end = fate
    is_listed: Vector = at_most(minus(counts, least), more)
    for span in range(second, end):
        is_listed |= _within(counts, spans[2 * span], spans[2 * span + 1])
    return is_listed ^ inversion


@inline
def _within(numbers: Vector, least: int, more: int) -> Vector:
    return at_most(minus(numbers, all_equal_to(numbers, least)), all_equal_to(numbers, more))
