"""HashLife's leaves for a rule that has a stepper: 4x4 cells, a byte each, in the first half of one record.

Such a rule is stepped a cell at a time, so it pays to remember far smaller squares than the bit-sliced rules do.
"""

import numpy as np

from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, MIDDLE_Y, assembled, leaves_of, states_in, taken_apart
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.states import count_state_planes
from lifelab.engines.hashlife.leaf_step import LeafStep
from lifelab.engines.hashlife.memory import StoreMemory
from lifelab.engines.hashlife.store import RECORD
from lifelab.jit.bytewise import load_four_bytes, store_four_bytes
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import call
from lifelab.jit.vectors import broadcast, store
from lifelab.rules.family import BytewiseFamily
from lifelab.rules.steppers import SLACK

_SIDE = 4
_STRIDE = 2 * _SIDE + SLACK
_COPY = (2 * _SIDE + 1) * _STRIDE  # The working memory has a copy of the square for each generation.
_LEAVES_AT_ONCE = 1 << 15


class ByteStoreMemory(StoreMemory):
    """A tree's leaves have 16x16 cells, so each is two levels of squares here."""

    leaf_level = 2

    def __init__(self, states: int, megabytes: float) -> None:
        super().__init__(1, megabytes)
        self._tree_planes = 1 + count_state_planes(states)

    def tree(self, root: int, level: int) -> Tree:
        records = self.store.records.reshape(-1, RECORD)[: self.store.count]
        squares = records.view(np.int32)[:, :4]
        # Pruning only picks rows, so it can pick the squares of 16x16 cells as if they were leaves.
        tree = Tree(squares, (squares,) * (level - LEAF_LEVEL), root).pruned  # type: ignore[arg-type]
        parts = []
        for start in range(0, len(tree.leaves), _LEAVES_AT_ONCE):
            small = records[squares[tree.leaves[start : start + _LEAVES_AT_ONCE]], :_SIDE].view(np.uint8)
            halves = assembled(small.reshape(-1, 4, _SIDE, _SIDE)).reshape(-1, 4, LEAF // 2, LEAF // 2)
            parts.append(leaves_of(assembled(halves), self._tree_planes))
        return Tree(np.concatenate(parts), tree.levels, tree.root, is_pruned=True)

    def add(self, tree: Tree) -> int:
        tree = tree.pruned
        halves, wholes = taken_apart(states_in(tree.leaves))
        small, of_halves = taken_apart(halves)
        records = np.pad(small.reshape(len(small), -1), [(0, 0), (0, 4 * RECORD - _SIDE**2)])
        return self.add_levels(records, [of_halves, wholes, *tree.levels], tree.root)


def give_stepper(step: LeafStep, family: BytewiseFamily) -> None:
    stepper = family.stepper(2 * _SIDE)
    step.stepper = stepper.address
    step.job = stepper.job  # type: ignore[assignment]
    patch = step.patch = stepper.patch
    patch.source = patch.target = np.zeros(3 * _COPY, np.uint8)
    patch.source_stride = patch.target_stride = _STRIDE
    patch.parity = MIDDLE_Y


@kernel
def step_byte_leaves(step: LeafStep) -> None:
    """Up to two generations of a square of four leaves. Its middle is written after the store's last record."""
    records = step.store.records
    patch = step.patch
    cells = patch.source
    for quarter in range(4):
        leaf = records[step.square * RECORD + quarter] * RECORD
        corner = _SIDE * ((quarter >> 1) * _STRIDE + (quarter & 1))
        for y in range(_SIDE):
            store_four_bytes(cells, corner + y * _STRIDE, records[leaf + y])
    for generation in range(step.generations):
        border = step.generations - generation  # round the middle, of the cells that are still needed
        patch.source_at = generation * _COPY + (2 - border) * (_STRIDE + 1)
        patch.target_at = patch.source_at + _COPY + _STRIDE + 1
        patch.width = patch.height = _SIDE + 2 * border - 2
        patch.odd = (step.odd + generation) & 1
        call(step.stepper, step.job)
    middle = step.generations * _COPY + 2 * (_STRIDE + 1)
    new = step.store.count * RECORD
    store(records, new, broadcast(0))
    for y in range(_SIDE):
        records[new + y] = load_four_bytes(cells, middle + y * _STRIDE)
