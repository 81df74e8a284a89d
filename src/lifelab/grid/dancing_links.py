"""Every exact cover, by Knuth's Algorithm X on dancing links.

Each item heads a ring (a circular doubly linked list) of nodes, one for each option that has it. The nodes of an
option form a ring too. A node that is unlinked keeps its own links, so backtracking can put it back.

    nodes 0 .. items-1    the items, required ones first; those not yet covered form a ring with `root`
    node  root = items
    nodes after that      option by option
"""

from dataclasses import dataclass

import numpy as np

from lifelab.grid.enumeration import Enumeration, SolutionBuffer, record_solution
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Struct

NO_OPTION = -1


@dataclass(frozen=True, slots=True, eq=False)
class CoverProblem:
    """Items below `required` must be covered once, and the others at most once."""

    members: Indexes  # These are the items of the first option, then those of the second, and so on.
    lengths: Indexes  # Each option has so many items.
    required: int
    items: int

    def owners(self) -> Indexes:
        """The option to which each entry of `members` belongs."""
        return np.arange(len(self.lengths), dtype=np.int32).repeat(self.lengths)


class Links(Struct):
    budget: int
    found: SolutionBuffer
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
    nodes: Indexes  # This is the node that was chosen at each depth.
    chosen: Indexes  # This is the option of each of those nodes, and NO_OPTION beyond `depth`.
    is_backtracking: int
    backjump: int  # The caller sets this to undo so many of the last choices without trying their alternatives.


def covers(problem: CoverProblem, *, in_order: bool = False) -> Enumeration:
    """Each cover is its options, padded with NO_OPTION.

    The search branches on the item with the fewest options. With `in_order` it branches on the first item,
    unless another leaves no choice, so covers come sorted by the options of items 0, 1, 2 and so on.
    """
    links = Links()
    items = np.arange(problem.items + 1)
    heads = problem.items + 1
    links.root = problem.items
    links.in_order = int(in_order)
    links.item = np.concatenate([items, problem.members])
    links.option = np.concatenate([np.full(heads, NO_OPTION), problem.owners()])
    links.size = np.bincount(problem.members, minlength=heads).astype(np.int32)
    links.up, links.down = _rings(links.item)
    ring_of_item = np.where(items < problem.required, links.root, items)
    links.left, links.right = _rings(np.concatenate([ring_of_item, heads + links.option[heads:]]))
    width = min(problem.required, len(problem.lengths))
    links.nodes, links.chosen = np.full((2, width), NO_OPTION, np.int32)
    return Enumeration(_search, links, width)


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
def _search(links: Links) -> int:
    for _ in range(links.budget):
        if links.backjump:
            _uncover(links, links.item[_undo_choice(links)])
            links.backjump = links.backjump - 1
            links.is_backtracking = 1
        elif links.is_backtracking:
            if links.depth == 0:
                return Status.DONE
            _choose(links, links.down[_undo_choice(links)])
        elif links.right[links.root] == links.root:
            links.is_backtracking = 1
            if record_solution(links.found, links.chosen):
                return links.found.status_when_full
        else:
            item = _branching_item(links)
            _cover(links, item)
            _choose(links, links.down[item])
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
def _choose(links: Links, node: int) -> None:
    """Choose this node's option, or backtrack if the node is the item itself, whose options have all been tried."""
    links.is_backtracking = node < links.root
    if links.is_backtracking:
        _uncover(links, node)
        return
    links.nodes[links.depth] = node
    links.chosen[links.depth] = links.option[node]
    links.depth += 1
    other = links.right[node]
    while other != node:
        _cover(links, links.item[other])
        other = links.right[other]


@inline
def _undo_choice(links: Links) -> int:
    links.depth -= 1
    node = links.nodes[links.depth]
    links.chosen[links.depth] = NO_OPTION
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
    option_node = down[covered]
    while option_node != covered:
        node = right[option_node]
        while node != option_node:
            down[up[node]], up[down[node]] = down[node], up[node]
            size[item[node]] -= 1
            node = right[node]
        option_node = down[option_node]


@kernel
def _uncover(links: Links, covered: int) -> None:
    left, right, up, down, item, size = links.left, links.right, links.up, links.down, links.item, links.size
    option_node = up[covered]
    while option_node != covered:
        node = left[option_node]
        while node != option_node:
            down[up[node]] = up[down[node]] = node
            size[item[node]] += 1
            node = left[node]
        option_node = up[option_node]
    right[left[covered]] = left[right[covered]] = covered
