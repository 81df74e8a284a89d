"""A kernel that steps a rectangle of bytes, for a rule of any family.

A family may bring its own. Otherwise its truth table is run by one of the two kernels here, which differ only in
how they decide a row. A family with neither is called back in Python, which is slow but needs nothing of it.
"""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir

from lifelab.jit.bytewise import BYTES, load_bytes, nonzero_bytes, plus, store_bytes
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel, primitive
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Bytes, Struct, Words
from lifelab.jit.vectors import LANES, REGISTER, Vector, and_not, broadcast, load
from lifelab.rules.family import BytewiseFamily, Family
from lifelab.rules.steppers import NOTICE, Patch
from lifelab.rules.tables import CENTRE, MOORE, NEIGHBOURHOODS, SECOND_TABLE, Table

_EACH_BYTE = 0x01010101
_IF_ALIVE = 16  # added to the count of a cell that is alive
_KEYS = 2 * _IF_ALIVE


class AnyStepper(NamedTuple):
    address: int
    job: Struct
    patch: Patch
    callback: object = None  # kept so that the address stays valid


def any_stepper(family: Family, side: int) -> AnyStepper:
    if isinstance(family, BytewiseFamily):
        own = family.stepper(side)
        return AnyStepper(own.address, own.job, own.patch)
    if family.table is None:
        return _calling_back(family)
    job = _Lookup(family.table, family.states)
    step = step_by_counts if family.table.is_totalistic else step_by_table
    return AnyStepper(compiled(step, notice=NOTICE).address, job, job.patch)


def _calling_back(family: Family) -> AnyStepper:
    patch = Patch()
    border = 2 * family.reach

    def step(_: int) -> int:
        source = patch.source[patch.source_at :][: (patch.height + border) * patch.source_stride]
        target = patch.target[patch.target_at :][: patch.height * patch.target_stride]
        states = source.reshape(patch.height + border, -1)[:, : patch.width + border]
        target.reshape(patch.height, -1)[:, : patch.width] = family.step(states, bool(patch.odd))
        return 0

    callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)(step)
    return AnyStepper(ctypes.cast(callback, ctypes.c_void_p).value or 0, patch, patch, callback)


class _Lookup(Struct):
    patch: Patch
    last_state: int
    # For an even generation and then an odd one:
    keys: Words  # the sums that make a cell alive, each in every byte of a vector
    key_counts: Bytes
    table: Bytes  # by the eight neighbours, and then whether the cell is alive
    neighbours: Bytes  # of one vector of cells

    def __init__(self, table: Table, states: int) -> None:
        super().__init__()
        self.patch = Patch()
        self.last_state = states - 1
        self.reserve(keys=2 * _KEYS * LANES, key_counts=2, table=2 * SECOND_TABLE, neighbours=BYTES)
        for odd in range(2):
            living = [cells for cells in NEIGHBOURHOODS if table.transitions(bool(odd))[cells]]
            keys = sorted({cells.bit_count() + _IF_ALIVE * ((cells >> CENTRE) & 1) for cells in living})
            self.key_counts[odd] = len(keys)
            self.keys.reshape(2, _KEYS, LANES)[odd, : len(keys)] = np.array(keys, np.int64)[:, None] * _EACH_BYTE
            self.table[[odd * SECOND_TABLE + _index_of(cells) for cells in living]] = 1


def _index_of(cells: int) -> int:
    neighbours = cells & MOORE
    return (neighbours & 0xF) | ((neighbours >> (CENTRE + 1)) << CENTRE) | (((cells >> CENTRE) & 1) << 8)


@primitive(Vector)
def _equal_bytes(builder: Any, first: Any, second: Any) -> Any:
    """A mask of the bytes that are the same in both."""
    octets = ir.VectorType(ir.IntType(8), BYTES)
    are_equal = builder.icmp_unsigned("==", builder.bitcast(first, octets), builder.bitcast(second, octets))
    return builder.bitcast(builder.sext(are_equal, octets), REGISTER)


@inline
def _alive(source: Bytes, at: int) -> Vector:
    """1 in the byte of each cell of state 1."""
    ones = broadcast(_EACH_BYTE)
    return _equal_bytes(load_bytes(source, at), ones) & ones


@inline
def _three_abreast(source: Bytes, at: int) -> Vector:
    return plus(plus(_alive(source, at), _alive(source, at + 1)), _alive(source, at + 2))


@inline
def _next_states(own: Vector, is_wanted: Vector, last_state: Vector) -> Vector:
    """A cell that is not wanted alive, or is dying already, passes to its next state."""
    ones = broadcast(_EACH_BYTE)
    zeros = broadcast(0)
    lives = is_wanted & _equal_bytes(and_not(own, ones), zeros)
    ends = _equal_bytes(own, zeros) | _equal_bytes(own, last_state) | lives
    return plus(and_not(own, ends), and_not(ones, ends)) | (lives & ones)


@kernel
def step_by_counts(job: _Lookup) -> None:
    patch = job.patch
    source = patch.source
    target = patch.target
    stride = patch.source_stride
    target_stride = patch.target_stride
    keys = job.keys
    first_key = patch.odd * _KEYS * LANES
    last_key = first_key + job.key_counts[patch.odd] * LANES
    last_state = broadcast(job.last_state * _EACH_BYTE)
    for x in range(0, patch.width, BYTES):
        at = patch.source_at + x + stride
        to = patch.target_at + x
        above = _three_abreast(source, at - stride)
        here = _three_abreast(source, at)
        for _ in range(patch.height):
            below = _three_abreast(source, at + stride)
            sums = plus(plus(above, here), below) | (_alive(source, at + 1) << 4)
            is_wanted = broadcast(0)
            key = first_key
            while key < last_key:
                is_wanted |= _equal_bytes(sums, load(keys, key))
                key += LANES
            store_bytes(target, to, _next_states(load_bytes(source, at + 1), is_wanted, last_state))
            above = here
            here = below
            at += stride
            to += target_stride


@inline
def _three_bits(source: Bytes, at: int) -> Vector:
    return _alive(source, at) | (_alive(source, at + 1) << 1) | (_alive(source, at + 2) << 2)


@kernel
def step_by_table(job: _Lookup) -> None:
    """The neighbours of 32 cells are gathered at once. Only the cells that see a live one are looked up."""
    patch = job.patch
    source = patch.source
    target = patch.target
    stride = patch.source_stride
    table = job.table
    neighbours = job.neighbours
    first_entry = patch.odd * SECOND_TABLE
    last_state = broadcast(job.last_state * _EACH_BYTE)
    for x in range(0, patch.width, BYTES):
        inside = (1 << min(patch.width - x, BYTES)) - 1
        for y in range(patch.height):
            at = patch.source_at + x + (y + 1) * stride
            to = patch.target_at + x + y * patch.target_stride
            beside = (_alive(source, at) << 3) | (_alive(source, at + 2) << 4)
            seen = _three_bits(source, at - stride) | beside | (_three_bits(source, at + stride) << 5)
            own = load_bytes(source, at + 1)
            store_bytes(neighbours, 0, seen)
            store_bytes(target, to, _next_states(own, broadcast(0), last_state))
            busy = nonzero_bytes(seen | own) & inside
            while busy:
                column = lowest_one(busy)
                busy &= busy - 1
                state = source[at + 1 + column]
                lives = table[first_entry + ((state & 1) << 8) + neighbours[column]] & (state <= 1)
                target[to + column] = 1 if lives else target[to + column]
