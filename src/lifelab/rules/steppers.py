"""How a rule with no 3x3 table is run: by a kernel that steps a rectangle of cells, one byte to a cell.

The rule is the kernel's data, so a new rule needs no compile. Any kernel may run one, whatever its family: it fills
in the `Patch`, and then does `call(stepper.address, stepper.job)`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.jit.decorators import Kernel
from lifelab.jit.structs import Bytes, Struct

# A stepper may read this many bytes past the end of a row, and may write as many past the end of a target's row.
SLACK = 32
NOTICE = "Compiling for this family of rules. This is done once, and takes a few seconds."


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
