"""Disjoint sets of points. The root of a set is its lowest-numbered member.

On a torus, each member also knows the shift that unwraps it to lie beside its root. A set that
would need two shifts for one member goes right round the torus: it is a ring.
"""

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct


class Forest(Struct):
    parent: Indexes
    shift: Integers
    is_ring: Indexes

    def hold(self, members: int) -> None:
        self.reserve(parent=members, shift=members, is_ring=members)


@kernel
def plant(forest: Forest, members: int) -> None:
    """Put each member in a set of its own."""
    parent, shift, is_ring = forest.parent, forest.shift, forest.is_ring
    for member in range(members):
        parent[member], shift[member], is_ring[member] = member, 0, 0


@inline
def _find(forest: Forest, member: int) -> tuple[int, int]:
    """The root, and the member's shift from it. Halves the path on the way."""
    parent, shift, total = forest.parent, forest.shift, 0
    while parent[member] != member:
        shift[member] += shift[parent[member]]
        parent[member] = parent[parent[member]]
        total += shift[member]
        member = parent[member]
    return member, total


@kernel
def join(forest: Forest, first: int, second: int, shift: int) -> None:
    """Record that `second`, moved by `shift`, lies beside `first`."""
    first, first_shift = _find(forest, first)
    second, second_shift = _find(forest, second)
    shift += first_shift - second_shift
    if first > second:
        first, second, shift = second, first, -shift
    if first != second:
        forest.parent[second], forest.shift[second] = first, shift
        forest.is_ring[first] |= forest.is_ring[second]
    elif shift:
        forest.is_ring[first] = 1


@kernel
def flatten(forest: Forest, members: int) -> None:
    """Make each member's parent its root."""
    parent, shift = forest.parent, forest.shift
    for member in range(members):
        shift[member] += shift[parent[member]]
        parent[member] = parent[parent[member]]
