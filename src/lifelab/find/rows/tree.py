"""The partial ships of a breadth-first search, as a tree in which no state appears twice.

A node is a period of rows, so it makes a ship one cell longer. Its state is its flags, its rows and its parent's rows.

    [parent, flags, row, row, ...]

Nodes are kept in the order in which they were added. Node 0 is the empty state, and is its own parent.
"""

import numpy as np
from numpy.typing import NDArray

from lifelab.find.kernels import loaded
from lifelab.find.rows.layout import Layout
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add
from lifelab.jit.structs import Indexes, Struct

PARENT = 0
FLAGS = 1
ROWS = 2

_NODES_A_CALL = 2**20
_LEAST_SLOTS = 2**10
_MOST_NODES = 2**29


class Nodes(Struct):
    stride: int
    count: int
    fields: Indexes
    slots: Indexes  # A hash table of node + 1. While the tree is pruned, this holds each node's new number + 1.
    slot_mask: int
    indexed: int  # The nodes before this one are in the hash table.
    stop: int
    merges: Indexes  # Pairs (parent, node) for the children that had the state of an earlier node.
    merge_count: int


class Tree:
    def __init__(self, layout: Layout, memory: int) -> None:
        """`memory` is in bytes. It also covers the new nodes that wait to be added, and the hash table."""
        self.nodes = Nodes()
        self.nodes.stride = ROWS + layout.period
        self.capacity = min(memory // (4 * (2 * self.nodes.stride + 4)), _MOST_NODES)
        self.restore(np.array([[0, layout.first_flags] + [0] * layout.period], np.int32))

    def __len__(self) -> int:
        return self.nodes.count

    @property
    def table(self) -> NDArray[np.int32]:
        """A row for each node."""
        return self.nodes.fields.reshape(-1, self.nodes.stride)[: len(self)]

    def rows_to(self, node: int) -> list[int]:
        """The whole partial ship that ends at a node."""
        table = self.table
        line = []
        while node:
            line.append(node)
            node = table.item(node, PARENT)
        return table[line[::-1], ROWS:].ravel().tolist()

    def add(self, children: NDArray[np.int32]) -> NDArray[np.int32]:
        """Add the children whose states are new. For each other one, return its parent and the node that it equals."""
        nodes = self.nodes
        stop = len(self) + len(children)
        self.make_room(stop)
        nodes.fields[len(self) * nodes.stride : stop * nodes.stride] = children.ravel()
        nodes.reserve(merges=2 * len(children))
        nodes.merge_count = 0
        nodes.stop = stop
        loaded(_add_distinct)(nodes)
        return nodes.merges[: 2 * nodes.merge_count].reshape(-1, 2).copy()

    def restore(self, table: NDArray[np.int32]) -> None:
        self.nodes.fields = table
        self.truncate(len(table))

    def truncate(self, count: int) -> None:
        self.nodes.count = count
        self.nodes.slots = np.zeros(0, np.int32)

    def prune(self, first_kept: int, also_kept: NDArray[np.int32]) -> NDArray[np.int32]:
        """Keep the nodes from `first_kept` on, some others, and their ancestors. Return the others' new numbers."""
        nodes = self.nodes
        self.truncate(len(self))
        nodes.slots = np.zeros(len(self), np.int32)
        nodes.slots[first_kept:] = 1
        nodes.slots[also_kept] = 1
        loaded(_keep_marked)(nodes)
        renumbered = nodes.slots[also_kept] - 1
        self.truncate(len(self))
        return renumbered

    def make_room(self, count: int) -> None:
        nodes = self.nodes
        if count * nodes.stride > len(nodes.fields):
            # Pages take no memory until they are used, so the last step is a large one, and copies little.
            size = 4 * count if 16 * count < self.capacity else max(count, self.capacity)
            nodes.reserve(fields=size * nodes.stride)
        if 2 * count > len(nodes.slots):
            nodes.slots = np.zeros(0, np.int32)  # The old table is freed before the new one is made.
            nodes.slots = np.zeros(max(1 << (2 * count).bit_length(), _LEAST_SLOTS), np.int32)
            nodes.slot_mask = len(nodes.slots) - 1
            nodes.indexed = 0
        while nodes.indexed < len(self):
            nodes.stop = min(nodes.indexed + _NODES_A_CALL, len(self))
            loaded(_index)(nodes)


@kernel
def _index(nodes: Nodes) -> None:
    for node in range(nodes.indexed, nodes.stop):
        nodes.slots[_slot_for(nodes, node)] = node + 1
    nodes.indexed = nodes.stop


@kernel
def _add_distinct(nodes: Nodes) -> None:
    """The children lie just after the last node."""
    for child in range(nodes.count, nodes.stop):
        slot = _slot_for(nodes, child)
        if nodes.slots[slot]:
            nodes.merges[2 * nodes.merge_count] = nodes.fields[child * nodes.stride + PARENT]
            nodes.merges[2 * nodes.merge_count + 1] = nodes.slots[slot] - 1
            nodes.merge_count += 1
        else:
            _append(nodes, child)
            nodes.slots[slot] = nodes.count
    nodes.indexed = nodes.count


@kernel
def _keep_marked(nodes: Nodes) -> None:
    marks = nodes.slots
    marks[0] = 1
    count = nodes.count
    for node in range(count - 1, 0, -1):
        marks[nodes.fields[node * nodes.stride + PARENT]] |= marks[node]
    nodes.count = 0
    for node in range(count):
        if marks[node]:
            parent = node * nodes.stride + PARENT
            nodes.fields[parent] = marks[nodes.fields[parent]] - 1
            _append(nodes, node)
            marks[node] = nodes.count


@inline
def _append(nodes: Nodes, node: int) -> None:
    for field in range(nodes.stride):
        nodes.fields[nodes.count * nodes.stride + field] = nodes.fields[node * nodes.stride + field]
    nodes.count += 1


@inline
def _slot_for(nodes: Nodes, node: int) -> int:
    """The slot of the node that has the same state, or else a free one."""
    fields = nodes.fields
    own = node * nodes.stride
    parent = fields[own + PARENT] * nodes.stride
    key = fields[own + FLAGS]
    for row in range(ROWS, nodes.stride):
        key = multiply_add(key, GOLDEN, (fields[parent + row] << 28) | fields[own + row])
    slot = mix(key) & nodes.slot_mask
    while nodes.slots[slot] and not _is_same_state(nodes, own, (nodes.slots[slot] - 1) * nodes.stride):
        slot = (slot + 1) & nodes.slot_mask
    return slot


@inline
def _is_same_state(nodes: Nodes, one: int, other: int) -> bool:
    """The rows themselves are compared. To trust a hash could lose a ship."""
    fields = nodes.fields
    for field in range(FLAGS, nodes.stride):
        if fields[one + field] != fields[other + field]:
            return False
    one = fields[one + PARENT] * nodes.stride
    other = fields[other + PARENT] * nodes.stride
    difference = 0
    for row in range(ROWS, nodes.stride):
        difference |= fields[one + row] ^ fields[other + row]
    return difference == 0
