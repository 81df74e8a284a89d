"""Any rule of many states that sees 3x3 cells, stepped by looking each neighbourhood up in a cache.

A pattern meets few of the neighbourhoods that there could be. So a family has only to give its definition, a kernel
that works out one cell, and it matters little how slow that is.
"""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from lifelab.jit.bytewise import load_bytes, load_four_bytes, nonzero_bytes, store_bytes
from lifelab.jit.decorators import Kernel, inline, kernel
from lifelab.jit.scalars import GOLDEN, call, multiply_add
from lifelab.jit.structs import Integers, Struct, aligned_zeros
from lifelab.jit.vectors import broadcast
from lifelab.rules.family import BytewiseFamily, Lattice
from lifelab.rules.steppers import NOTICE, Job, Patch, Stepper
from lifelab.rules.tables import CENTRE, HEXAGONAL, offsets_of

_CACHE_BITS = 15
_OTHER_FACTOR = 0x2545F4914F6CDD1D
_STRETCH = 16  # So many cells of a row are passed over at once if all round them is empty.
_WITH_SIDES = (1 << (_STRETCH + 2)) - 1


class Around(Struct):
    """The question that a definition is asked, and its answer. A cell that is no neighbour is given as 0."""

    cells: Integers  # nine states, in reading order
    next_state: int


class Definition(NamedTuple):
    kernel: Kernel
    job: Struct  # the kernel's argument, which has the `Around` among its fields


class LookupFamily(BytewiseFamily):
    """Empty space must stay empty."""

    @property
    @abstractmethod
    def neighbours(self) -> int:
        """A bit for each neighbour, as in `tables`."""

    @abstractmethod
    def definition(self, around: Around) -> Definition: ...

    @property
    def neighbourhood(self) -> frozenset[tuple[int, int]]:
        return frozenset(offsets_of(self.neighbours))

    @property
    def reach(self) -> int:
        return 1

    @property
    def lattice(self) -> Lattice:
        return Lattice.HEXAGONAL if self.neighbours == HEXAGONAL else Lattice.SQUARE

    @property
    def seconds_a_cell(self) -> float:
        return 3e-9

    def stepper(self, side: int) -> Stepper:
        from lifelab.jit.cache import compiled

        job = Lookup()
        job.patch = Patch()
        job.around = Around()
        job.around.reserve(cells=9)
        definition = self.definition(job.around)
        job.definition = compiled(definition.kernel, notice=NOTICE).address
        job.definition_job = definition.job  # type: ignore[assignment]
        seen = self.neighbours | (1 << CENTRE)
        job.north_mask, job.middle_mask, job.south_mask = (
            sum(0xFF << (8 * x) for x in range(3) if (seen >> (3 * y + x)) & 1) for y in range(3)
        )
        job.cache = aligned_zeros(2 << _CACHE_BITS, np.int64)
        return Stepper(step_by_lookup, job, job.patch)


class Lookup(Struct):
    patch: Patch
    north_mask: int
    middle_mask: int
    south_mask: int
    # An entry is two numbers: the north and south rows, and the middle row above the answer. A blank one is true too.
    cache: Integers
    around: Around
    definition: int  # its address
    definition_job: Job


@kernel
def step_by_lookup(job: Lookup) -> None:
    patch = job.patch
    source = patch.source
    target = patch.target
    stride = patch.source_stride
    width = patch.width
    for y in range(patch.height):
        source_at = patch.source_at + y * stride
        target_at = patch.target_at + y * patch.target_stride
        x = 0
        while x + _STRETCH <= width:
            at = source_at + x
            rows = load_bytes(source, at) | load_bytes(source, at + stride) | load_bytes(source, at + 2 * stride)
            if nonzero_bytes(rows) & _WITH_SIDES:
                _step_stretch(job, at, target_at + x, _STRETCH)
            else:
                store_bytes(target, target_at + x, broadcast(0))
            x += _STRETCH
        _step_stretch(job, source_at + x, target_at + x, width - x)


@inline
def _step_stretch(job: Lookup, source_at: int, target_at: int, length: int) -> None:
    source = job.patch.source
    target = job.patch.target
    stride = job.patch.source_stride
    cache = job.cache
    north_mask = job.north_mask
    middle_mask = job.middle_mask
    south_mask = job.south_mask
    for x in range(length):
        north = load_four_bytes(source, source_at + x) & north_mask
        middle = load_four_bytes(source, source_at + x + stride) & middle_mask
        outer = north | ((load_four_bytes(source, source_at + x + 2 * stride) & south_mask) << 24)
        hashed = multiply_add(outer, GOLDEN, multiply_add(middle, _OTHER_FACTOR, 0))
        entry = 2 * ((hashed >> (64 - _CACHE_BITS)) & ((1 << _CACHE_BITS) - 1))
        known = cache[entry + 1]
        if cache[entry] != outer or known >> 8 != middle:
            known = (middle << 8) | _defined_state(job, outer, middle)
            cache[entry] = outer
            cache[entry + 1] = known
        target[target_at + x] = known


@kernel
def _defined_state(job: Lookup, outer: int, middle: int) -> int:
    cells = job.around.cells
    for x in range(3):
        cells[x] = (outer >> (8 * x)) & 0xFF
        cells[3 + x] = (middle >> (8 * x)) & 0xFF
        cells[6 + x] = (outer >> (24 + 8 * x)) & 0xFF
    call(job.definition, job.definition_job)
    return job.around.next_state
