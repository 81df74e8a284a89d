"""How a rule with no 3x3 table is run: by a kernel that steps a rectangle of cells, one byte to a cell.

The rule is the kernel's data, so a new rule needs no compile. Any kernel may run one, whatever its family: it fills
in the `Patch`, and then does `call(stepper.address, stepper.job)`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base.language import Message
from lifelab.geometry.boxes import Box
from lifelab.jit.bytewise import BYTES, bytes_before, load_bytes, nonzero_bytes
from lifelab.jit.decorators import Kernel, inline, kernel
from lifelab.jit.scalars import highest_one, lowest_one
from lifelab.jit.structs import Bytes, Struct
from lifelab.jit.vectors import broadcast

# A stepper may read this many bytes past the end of a row, and may write as many past the end of a target's row.
SLACK = 32
NOTICE = Message("Compiling for this family of rules. This is done once, and takes a few seconds.")


class Patch(Struct):
    """One generation of `width` by `height` cells. The source has a border of the rule's reach round them."""

    source: Bytes
    source_at: int  # the top left of the border
    source_stride: int
    target: Bytes
    target_at: int
    target_stride: int
    width: int
    height: int
    odd: int  # 1 if the source is of an odd generation
    parity: int  # x + y modulo 2 of the first cell, which tells a triangular rule which way it points


class Job(Struct):
    """The type of a field that points to the struct of any stepper."""


class Stepper(NamedTuple):
    """It has working memory, so each thread needs its own."""

    kernel: Kernel
    job: Struct  # the kernel's argument
    patch: Patch

    @property
    def address(self) -> int:
        from lifelab.jit.cache import compiled

        return compiled(self.kernel, notice=NOTICE).address

    def step(self, states: NDArray[np.uint8], reach: int, odd: bool) -> NDArray[np.uint8]:
        """The next generation of an array, without its border."""
        from lifelab.jit.cache import compiled

        patch = self.patch
        patch.height = states.shape[0] - 2 * reach
        patch.width = states.shape[1] - 2 * reach
        patch.source = np.pad(states, [(0, 0), (0, SLACK)])
        patch.source_stride = patch.target_stride = states.shape[1] + SLACK
        patch.target = np.zeros(patch.height * patch.target_stride, np.uint8)
        patch.odd = odd
        compiled(self.kernel, notice=NOTICE)(self.job)
        return patch.target.reshape(patch.height, -1)[:, : patch.width]


@kernel
def box_of_bytes(cells: Bytes, at: int, stride: int, width: int, height: int) -> Box:
    """The box round the bytes of a rectangle that are not 0, or all 0. Its right and bottom are beyond it.

    It looks inwards from each side, so it costs little if there are cells near them all.
    """
    top = 0
    bottom = height
    while top < bottom and _is_blank(cells, at + top * stride, width):
        top += 1
    if top == bottom:
        return Box(0, 0, 0, 0)
    while _is_blank(cells, at + (bottom - 1) * stride, width):
        bottom -= 1
    left = 0
    west = _columns_in_use(cells, at, stride, width, top, bottom)
    while not west:
        left += BYTES
        west = _columns_in_use(cells, at + left, stride, width - left, top, bottom)
    right = (width - 1) & -BYTES
    while right > left:
        east = _columns_in_use(cells, at + right, stride, width - right, top, bottom)
        if east:
            return Box(left + lowest_one(west), top, right + highest_one(east) + 1, bottom)
        right -= BYTES
    return Box(left + lowest_one(west), top, left + highest_one(west) + 1, bottom)


@inline
def _is_blank(cells: Bytes, at: int, width: int) -> bool:
    union = broadcast(0)
    while width > BYTES:
        union |= load_bytes(cells, at)
        at += BYTES
        width -= BYTES
    return not nonzero_bytes(union | (load_bytes(cells, at) & bytes_before(width)))


@inline
def _columns_in_use(cells: Bytes, at: int, stride: int, width: int, top: int, bottom: int) -> int:
    """A bit for each of the first 32 columns that has a cell in these rows."""
    union = broadcast(0)
    for y in range(top, bottom):
        union |= load_bytes(cells, at + y * stride)
    return nonzero_bytes(union & bytes_before(min(width, BYTES)))
