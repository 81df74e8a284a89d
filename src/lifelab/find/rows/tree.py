"""The partial ships of a breadth-first search, as a tree in which no state appears twice.

A node is a period of rows, so it makes a ship one cell longer. Its state is its flags, its rows and its parent's rows.

    [parent, hash, flags, row, row, ...]

Nodes are kept in the order in which they were added. Node 0 is the empty state, and is its own parent.
"""

import numpy as np
from numpy.typing import NDArray

from lifelab.find.kernels import loaded
from lifelab.find.rows.layout import Layout
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, mix, multiply_add, prefetch
from lifelab.jit.structs import Indexes, Struct

PARENT = 0
HASH = 1
FLAGS = 2
ROWS = 3
DROPPED = -1  # A node with these flags is not to be extended.

_NODES_A_CALL = 2**20
_LEAST_SLOTS = 2**12
_MOST_NODES = 2**29
_HASH_MASK = 2**31 - 1
_NODES_FETCHED_AHEAD = 16
_RECENT_LEVELS = 2  # These hold most of the ancestors, and hardly any loops.


class Nodes(Struct):
    stride: int
    count: int
    fields: Indexes
    slots: Indexes  # A hash table of tag + node + 1. While the tree is pruned, it holds each new number + 1.
    slot_mask: int
    indexed: int  # The nodes before this one are in the hash table.
    stop: int
    merges: Indexes  # Pairs (parent, node) for the children that had the state of an earlier node.
    merge_count: int
    level_start: int
    ancestors: Indexes
    line: Indexes  # It has room for three periods of rows.


class Tree:
    def __init__(self, layout: Layout, memory: int) -> None:
        """`memory` is in bytes. It also covers the new nodes that wait to be added, and the hash table."""
        self.nodes = Nodes()
        self.nodes.stride = ROWS + layout.period
        self.nodes.reserve(line=3 * layout.period)
        self.capacity = min(memory // (4 * (2 * self.nodes.stride + 4)), _MOST_NODES)
        self.restore(np.array([[0, 0, layout.first_flags] + [0] * layout.period], np.int32))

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
        self._make_room(stop)
        nodes.fields[len(self) * nodes.stride : stop * nodes.stride] = children.ravel()
        nodes.reserve(merges=2 * max(len(children), _LEAST_SLOTS))
        nodes.merge_count = 0
        nodes.stop = stop
        loaded(_add_distinct)(nodes)
        return nodes.merges[: 2 * nodes.merge_count].reshape(-1, 2).copy()

    def drop_shifted_repeats(self, level_start: int) -> None:
        """Drop the last level's nodes whose state one of its ancestors passed through, partway along a period.

        If the period and the shift have no common factor, it does not matter where in a period a state lies. Without
        this, all that branches off a loop would be searched once for each place.
        """
        self._make_room(len(self) + 2)
        self.nodes.level_start = level_start
        self.nodes.ancestors = self.table[level_start:, PARENT].copy()
        loaded(_drop_shifted_repeats)(self.nodes)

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

    def _make_room(self, count: int) -> None:
        nodes = self.nodes
        if count * nodes.stride > len(nodes.fields):
            # Pages take no memory until they are used, so the last step is a large one, and copies little.
            size = max(4 * count, _LEAST_SLOTS) if 16 * count < self.capacity else max(count, self.capacity)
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
        _fetch_slot_early(nodes, node)
        nodes.slots[_slot_for(nodes, node)] = _tag_of(nodes, node) | (node + 1)
    nodes.indexed = nodes.stop


@kernel
def _add_distinct(nodes: Nodes) -> None:
    """The children lie just after the last node."""
    for child in range(nodes.count, nodes.stop):
        _fetch_slot_early(nodes, child)
        slot = _slot_for(nodes, child)
        if nodes.slots[slot]:
            nodes.merges[2 * nodes.merge_count] = nodes.fields[child * nodes.stride + PARENT]
            nodes.merges[2 * nodes.merge_count + 1] = (nodes.slots[slot] & nodes.slot_mask) - 1
            nodes.merge_count += 1
        else:
            nodes.slots[slot] = _tag_of(nodes, child) | (nodes.count + 1)
            _append(nodes, child)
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


@kernel
def _drop_shifted_repeats(nodes: Nodes) -> None:
    ancestors = nodes.ancestors
    count = nodes.count - nodes.level_start
    levels_up = 0
    while count and ancestors[0]:
        levels_up += 1
        distinct = 0
        last = 0
        for place in range(count):
            node = ancestors[place]
            if node != last:  # Children are in the order of their parents, so equal ancestors lie together.
                if levels_up > _RECENT_LEVELS:
                    _drop_repeats_of(nodes, node)
                ancestors[distinct] = nodes.fields[node * nodes.stride + PARENT]
                distinct += 1
            last = node
        count = distinct


@inline
def _drop_repeats_of(nodes: Nodes, ancestor: int) -> None:
    """Each state is written as a parent and a child just after the last node, and looked up there."""
    fields = nodes.fields
    period = nodes.stride - ROWS
    flags = fields[ancestor * nodes.stride + FLAGS]
    if flags != fields[fields[ancestor * nodes.stride + PARENT] * nodes.stride + FLAGS]:
        return
    for start in range(2 * period, -1, -period):
        for row in range(period):
            nodes.line[start + row] = fields[ancestor * nodes.stride + ROWS + row]
        ancestor = fields[ancestor * nodes.stride + PARENT]
    parent = nodes.count * nodes.stride
    child = parent + nodes.stride
    fields[child + PARENT] = nodes.count
    fields[child + FLAGS] = flags
    for start in range(1, period):
        fields[child + HASH] = hash_of_state(nodes.line, start, start + 2 * period)
        for row in range(period):
            fields[parent + ROWS + row] = nodes.line[start + row]
            fields[child + ROWS + row] = nodes.line[start + period + row]
        repeat = (nodes.slots[_slot_for(nodes, nodes.count + 1)] & nodes.slot_mask) - 1
        if repeat >= nodes.level_start:
            fields[repeat * nodes.stride + FLAGS] = DROPPED


@inline
def _append(nodes: Nodes, node: int) -> None:
    fields = nodes.fields
    stride = nodes.stride
    end = nodes.count * stride
    if node != nodes.count:
        for field in range(stride):
            fields[end + field] = fields[node * stride + field]
    nodes.count += 1


@inline
def hash_of_state(rows: Indexes, start: int, stop: int) -> int:
    """The threads that find the children work this out, so that little is left for the one that adds them."""
    key = 0
    for row in range(start, stop):
        key = multiply_add(key, GOLDEN, rows[row])
    return mix(key) & _HASH_MASK


@inline
def _fetch_slot_early(nodes: Nodes, node: int) -> None:
    later = min(node + _NODES_FETCHED_AHEAD, nodes.stop - 1)
    prefetch(nodes.slots, nodes.fields[later * nodes.stride + HASH] & nodes.slot_mask)


@inline
def _slot_for(nodes: Nodes, node: int) -> int:
    """The slot of the node that has the same state, or else a free one."""
    own = node * nodes.stride
    slot = nodes.fields[own + HASH] & nodes.slot_mask
    tag = _tag_of(nodes, node)
    while nodes.slots[slot]:
        other = nodes.slots[slot] ^ tag
        if other <= nodes.slot_mask and _is_same_state(nodes, own, (other - 1) * nodes.stride):
            break
        slot = (slot + 1) & nodes.slot_mask
    return slot


@inline
def _tag_of(nodes: Nodes, node: int) -> int:
    """The bits of a hash that do not choose its slot. They are kept in the slot, and spare most comparisons."""
    return nodes.fields[node * nodes.stride + HASH] & ~nodes.slot_mask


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
