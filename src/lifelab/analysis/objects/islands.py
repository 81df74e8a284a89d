"""The islands of a periodic cluster, and the places where they meet.

Live cells belong to one island if they touch in one phase, or coincide or touch in successive phases.
Cells touch if they are neighbours in the rule.
"""

from lifelab.engines.sparse import Trace, begin_scan, cell_in_view, next_site, table_for
from lifelab.geometry.disjoint_sets import DisjointSets, flatten, join, make_singletons
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones, lowest_one
from lifelab.jit.structs import Indexes, Struct
from lifelab.rules.rule import Rule
from lifelab.rules.tables import CENTRE

# A contact is a dead cell that sees several islands and stays dead: if it were alive, or born, it would
# have joined them. It is written as the island at each of the nine places round it, or NO_ISLAND,
# and then the start of its phase's table.
CONTACT = 10
NO_ISLAND = -1


class IslandSearch(Struct):
    trace: Trace
    period: int
    phases: int  # how many to look at. Fewer than the period may leave an island in pieces
    touching: int  # the places of a window that the rule sees
    least_birth: int  # a contact with no more neighbours than this prevents no birth
    islands: DisjointSets
    contacts: Indexes
    capacity: int

    def __init__(self, rule: Rule, trace: Trace) -> None:
        super().__init__()
        self.trace = trace
        self.islands = DisjointSets()
        self.touching = rule.table.neighbours | (1 << CENTRE)
        self.least_birth = rule.table.least_birth
        self.hold_contacts(0)

    def hold_contacts(self, count: int) -> None:
        self.capacity = count
        self.reserve(contacts=(count + 1) * CONTACT)


@kernel
def find_islands(search: IslandSearch) -> int:
    """Returns the number of contacts. Those beyond `capacity` are not written. Only phase 0's islands are kept."""
    trace = search.trace
    scan = search.trace.scan
    cells = trace.starts[min(search.phases + 1, search.period)]
    make_singletons(search.islands, cells)
    for phase in range(search.phases):
        begin_scan(scan, trace.cells, trace.starts[phase], trace.starts[phase + 1])
        successor = trace.starts[phase + 1] % cells  # the last phase leads to the first
        while next_site(scan):
            if trace.table[table_for(phase) + scan.window]:
                _join_to_all_in_view(search, successor)
                successor += 1
            elif (scan.window >> CENTRE) & 1:
                _join_to_all_in_view(search, cell_in_view(scan, CENTRE))
    flatten(search.islands, cells)
    count = 0
    for phase in range(search.phases):
        begin_scan(scan, trace.cells, trace.starts[phase], trace.starts[phase + 1])
        while next_site(scan):
            if count_ones(scan.window & search.touching) > search.least_birth:
                count += _write_if_contact(search, min(count, search.capacity) * CONTACT, phase)
    return count


@kernel
def _join_to_all_in_view(search: IslandSearch, cell: int) -> None:
    in_view = search.trace.scan.window & search.touching
    while in_view:
        join(search.islands, cell, cell_in_view(search.trace.scan, lowest_one(in_view)), 0)
        in_view &= in_view - 1


@inline
def _write_if_contact(search: IslandSearch, at: int, phase: int) -> bool:
    scan = search.trace.scan
    island_of = search.islands.parent
    in_view = scan.window & search.touching
    first = island_of[cell_in_view(scan, lowest_one(in_view))]
    several = False
    for position in range(9):
        island = island_of[cell_in_view(scan, position)] if (in_view >> position) & 1 else NO_ISLAND
        search.contacts[at + position] = island
        several |= island not in (first, NO_ISLAND)
    search.contacts[at + 9] = table_for(phase)
    return several
