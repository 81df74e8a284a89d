"""Every exact cover, by Knuth's Algorithm X on dancing links.

Each item heads a ring of nodes, one for each option that has it. The nodes of an option form a ring
too. A node that is unlinked keeps its own links, so it can be put back when the search returns.

    nodes 0 .. items-1    the items, required ones first; those not yet covered hang in a ring on `root`
    node  root = items
    nodes after that      option by option
"""

from dataclasses import dataclass

import numpy as np

from lifelab.bits.jit import inline, kernel
from lifelab.bits.status import Status
from lifelab.bits.structs import Indexes, Struct
from lifelab.grid.enumeration import Enumeration, Harvest, reap

NO_OPTION = -1


@dataclass(frozen=True, slots=True, eq=False)
class CoverProblem:
    """Items below `required` must be covered once, and the others at most once."""

    members: Indexes  # the items of each option in turn
    lengths: Indexes  # of each option
    required: int
    items: int

    def owners(self) -> Indexes:
        """The option of each member."""
        return np.arange(len(self.lengths), dtype=np.int32).repeat(self.lengths)


class Links(Struct):
    budget: int
    harvest: Harvest
    root: int
    in_order: int
    left: Indexes
    right: Indexes
    up: Indexes
    down: Indexes
    item: Indexes
    option: Indexes
    size: Indexes
    depth: int
    nodes: Indexes  # the node chosen at each depth
    chosen: Indexes  # and its option; NO_OPTION beyond the depth
    retreating: int
    backjump: int  # The caller sets this to undo so many of the last choices without trying their alternatives.


def covers(problem: CoverProblem, *, in_order: bool = False) -> Enumeration:
    """Each cover is its options, padded with NO_OPTION.

    The search branches on the item with the fewest options. With `in_order` it branches on the first item,
    unless another leaves no choice, so covers come sorted by the options of items 0, 1, 2 and so on.
    """
    links, items, heads = Links(), np.arange(problem.items + 1), problem.items + 1
    links.root, links.in_order = problem.items, int(in_order)
    links.item = np.concatenate([items, problem.members])
    links.option = np.concatenate([np.full(heads, NO_OPTION), problem.owners()])
    links.size = np.bincount(problem.members, minlength=heads).astype(np.int32)
    links.up, links.down = _rings(links.item)
    ring_of_item = np.where(items < problem.required, links.root, items)
    links.left, links.right = _rings(np.concatenate([ring_of_item, heads + links.option[heads:]]))
    width = min(problem.required, len(problem.lengths))
    links.nodes, links.chosen = np.full((2, width), NO_OPTION, np.int32)
    return Enumeration(_dance, links, width)


def _rings(ring_of_node: Indexes) -> tuple[Indexes, Indexes]:
    """Each node's predecessor and successor in its ring."""
    order = np.argsort(ring_of_node, kind="stable")
    firsts = np.flatnonzero(np.diff(ring_of_node[order], prepend=-1))
    following = np.roll(order, -1)
    following[np.roll(firsts, -1) - 1] = order[firsts]
    before, after = np.empty((2, len(order)), np.int32)
    before[following], after[order] = order, following
    return before, after


@kernel
def _dance(links: Links) -> int:
    for _ in range(links.budget):
        if links.backjump:
            _uncover(links, links.item[_take_back(links)])
            links.backjump, links.retreating = links.backjump - 1, 1
        elif links.retreating:
            if links.depth == 0:
                return Status.DONE
            _try(links, links.down[_take_back(links)])
        elif links.right[links.root] == links.root:
            links.retreating = 1
            if reap(links.harvest, links.chosen):
                return links.harvest.status_when_full
        else:
            item = _branching_item(links)
            _cover(links, item)
            _try(links, links.down[item])
    return Status.PAUSED


@inline
def _branching_item(links: Links) -> int:
    right, size, root = links.right, links.size, links.root
    best = item = right[root]
    while item != root and size[best] > 1:
        if size[item] < size[best]:
            best = item
        item = right[item]
    return right[root] if links.in_order and size[best] > 1 else best


@inline
def _try(links: Links, node: int) -> None:
    """Choose this node's option, or retreat if the ring has come round to its item."""
    links.retreating = node < links.root
    if links.retreating:
        _uncover(links, node)
        return
    links.nodes[links.depth], links.chosen[links.depth] = node, links.option[node]
    links.depth += 1
    other = links.right[node]
    while other != node:
        _cover(links, links.item[other])
        other = links.right[other]


@inline
def _take_back(links: Links) -> int:
    links.depth -= 1
    node, links.chosen[links.depth] = links.nodes[links.depth], NO_OPTION
    other = links.left[node]
    while other != node:
        _uncover(links, links.item[other])
        other = links.left[other]
    return node


@kernel
def _cover(links: Links, covered: int) -> None:
    """Unlink an item, and unlink its options from their other items."""
    left, right, up, down, item, size = links.left, links.right, links.up, links.down, links.item, links.size
    right[left[covered]], left[right[covered]] = right[covered], left[covered]
    rival = down[covered]
    while rival != covered:
        node = right[rival]
        while node != rival:
            down[up[node]], up[down[node]] = down[node], up[node]
            size[item[node]] -= 1
            node = right[node]
        rival = down[rival]


@kernel
def _uncover(links: Links, covered: int) -> None:
    left, right, up, down, item, size = links.left, links.right, links.up, links.down, links.item, links.size
    rival = up[covered]
    while rival != covered:
        node = left[rival]
        while node != rival:
            down[up[node]] = up[down[node]] = node
            size[item[node]] += 1
            node = left[node]
        rival = up[rival]
    right[left[covered]] = left[right[covered]] = covered
