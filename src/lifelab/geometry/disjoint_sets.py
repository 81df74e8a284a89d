"""Disjoint sets of points. The root of a set is its lowest-numbered member.

On a torus, each member also knows the shift that unwraps it to lie beside its root. A set that
would need two shifts for one member goes right round the torus: it is a ring.
"""

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Indexes, Integers, Struct


class DisjointSets(Struct):
    parent: Indexes
    shift: Integers
    is_ring: Indexes

    def hold(self, members: int) -> None:
        self.reserve(parent=members, shift=members, is_ring=members)


@kernel
def make_singletons(sets: DisjointSets, members: int) -> None:
    """Put each member in a set of its own."""
    parent = sets.parent
    shift = sets.shift
    is_ring = sets.is_ring
    for member in range(members):
        parent[member] = member
        shift[member] = 0
        is_ring[member] = 0


@inline
def _find(sets: DisjointSets, member: int) -> tuple[int, int]:
    """The root, and the member's shift from it. Halves the path on the way."""
    parent = sets.parent
    shift = sets.shift
    total = 0
    while parent[member] != member:
        shift[member] += shift[parent[member]]
        parent[member] = parent[parent[member]]
        total += shift[member]
        member = parent[member]
    return member, total


@kernel
def join(sets: DisjointSets, first: int, second: int, shift: int) -> None:
    """Record that `second`, moved by `shift`, lies beside `first`."""
    first, first_shift = _find(sets, first)
    second, second_shift = _find(sets, second)
    shift += first_shift - second_shift
    if first > second:
        first, second, shift = second, first, -shift
    if first != second:
        sets.parent[second] = first
        sets.shift[second] = shift
        sets.is_ring[first] |= sets.is_ring[second]
    elif shift:
        sets.is_ring[first] = 1


@kernel
def flatten(sets: DisjointSets, members: int) -> None:
    """Make each member's parent its root."""
    parent = sets.parent
    shift = sets.shift
    for member in range(members):
        shift[member] += shift[parent[member]]
        parent[member] = parent[parent[member]]
