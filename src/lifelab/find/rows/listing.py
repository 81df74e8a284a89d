"""Every ship in a search's tree, with the shortest first.

With its merges the tree is a graph, and each path from the root to an ending is a pattern that moves as asked. Most
such paths are several ships that merely fly in a line. So the graph is walked together with a record of which cells
have acted on one another, and only the paths whose cells all belong together are kept. If those have a loop, some
stretch of a ship can be repeated at will, and the list has no end.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import combinations
from time import monotonic

from lifelab.base.sat import OutOfTimeError
from lifelab.find.rows.layout import ShipCase
from lifelab.find.rows.search import RowSearch
from lifelab.find.rows.tree import PARENT, ROWS
from lifelab.rules.tables import CENTRE, NEIGHBOURHOODS

Rows = tuple[int, ...]
# For each cell of the last two periods of rows, this has 0 if it is dead, or else the number of its part.
Parts = tuple[tuple[int, ...], ...]
State = tuple[int, Parts]

_END = -1
_FINISHED: State = _END, ()


class Listing:
    def __init__(self, search: RowSearch) -> None:
        self._search = search
        self._parts_after = cache(_PartTracker(search.case).after)

    def ships(self, deadline: float) -> Iterator[Rows]:
        """The rows of each ship that the search has met so far. One ship may come in several phases and places."""
        case = self._search.case
        start = 0, ((0,) * case.width,) * (2 * case.period)
        edges = self._edges_from(start, deadline)
        to_go = _distances_to_the_end(edges)
        # Among paths that can end equally soon, the one furthest on comes first.
        waiting: list[tuple[int, int, Rows, State]] = [(to_go[start], 0, (), start)] if start in to_go else []
        while waiting:
            _, _, rows, state = heappop(waiting)
            if state == _FINISHED:
                yield rows
            for more, following in edges.get(state, ()):
                if following in to_go:
                    length = len(rows) + len(more)
                    heappush(waiting, (length + to_go[following], -length, rows + more, following))

    def _edges_from(self, start: State, deadline: float) -> dict[State, list[tuple[Rows, State]]]:
        onwards = self._edges_towards_endings()
        edges: dict[State, list[tuple[Rows, State]]] = {start: []}
        waiting = deque([start])
        while waiting:
            if monotonic() >= deadline:
                raise OutOfTimeError
            node, parts = state = waiting.popleft()
            for rows, child in onwards[node]:
                if (after := self._parts_after(parts, rows)) is None:
                    continue
                following = _FINISHED if child == _END else (child, after)
                edges[state].append((rows, following))
                if following not in edges and child != _END:
                    edges[following] = []
                    waiting.append(following)
        return edges

    def _edges_towards_endings(self) -> Mapping[int, list[tuple[Rows, int]]]:
        search = self._search
        table = search.tree.table
        merges = search.all_merges()
        merges = merges[merges[:, 1].argsort()]
        targets = merges[:, 1].copy()
        onwards: defaultdict[int, list[tuple[Rows, int]]] = defaultdict(list)
        for node, rows in search.position.endings:
            onwards[node].append((rows + (0,) * (-len(rows) % search.case.period), _END))
        waiting = list(onwards)
        for node in filter(None, waiting):
            rows = tuple(table[node, ROWS:].tolist())
            first, last = targets.searchsorted([node, node + 1])
            for parent in table.item(node, PARENT), *merges[first:last, 0].tolist():
                if parent not in onwards:
                    waiting.append(parent)
                onwards[parent].append((rows, node))
        return onwards


def _distances_to_the_end(edges: Mapping[State, Iterable[tuple[Rows, State]]]) -> dict[State, int]:
    """The fewest rows that lead from each state to a whole ship. A state that leads to none is left out."""
    backwards = defaultdict(list)
    for state, onwards in edges.items():
        for rows, following in onwards:
            backwards[following].append((len(rows), state))
    distances: dict[State, int] = {}
    waiting = [(0, _FINISHED)]
    while waiting:
        distance, state = heappop(waiting)
        if state not in distances:
            distances[state] = distance
            for length, earlier in backwards[state]:
                heappush(waiting, (distance + length, earlier))
    return distances


class _PartTracker:
    """Live cells belong together if they touch, give birth together, or together prevent a birth."""

    def __init__(self, case: ShipCase) -> None:
        self._case = case
        self._ahead = case.ahead()
        transitions = case.rule.table.transitions()
        self._prevents_birth = [_would_some_give_birth(cells, transitions) for cells in NEIGHBOURHOODS]

    def after(self, parts: Parts, rows: Rows) -> Parts | None:
        """The parts after whole periods of rows, or None if one has ended that is not the whole ship."""
        period = self._case.period
        for start in range(0, len(rows), period):
            joined = self._joined(parts, rows[start : start + period])
            parts = _renumbered(joined[period:])
            count = max(map(max, _renumbered(joined)))
            if count > max(*map(max, parts), 1):
                return None
        return parts

    def _joined(self, parts: Parts, rows: Rows) -> list[list[int]]:
        period = self._case.period
        width = self._case.width
        first_new = 2 * period * width + 1
        new = [
            [(first_new + y * width + x) * is_alive for x, is_alive in enumerate(row)]
            for y, row in enumerate(self._case.cells(rows).tolist())
        ]
        grid = [[0, 0, *row, 0, 0] for row in (*parts, *new)]
        leaders: dict[int, int] = {}

        def leader(part: int) -> int:
            while part in leaders:
                part = leaders[part]
            return part

        for y in range(period):
            three_rows = grid[y : y + 3 * period : period]
            children = grid[y + period + self._ahead[y]]
            for x in range(width + 2):
                nine = [part for row in three_rows for part in row[x : x + 3]]
                cells = sum(1 << place for place, part in enumerate(nine) if part)
                if nine[CENTRE] or children[x + 1] or self._prevents_birth[cells]:
                    near = sorted({leader(part) for part in (*nine, children[x + 1]) if part})
                    for part in near[1:]:
                        leaders[part] = near[0]
        return [[leader(part) for part in row[2:-2]] for row in grid]


def _groups_around(cells: int) -> list[int]:
    """The live neighbours of a dead cell, parted into groups that do not touch."""
    groups: list[int] = []
    for place in range(9):
        if (cells >> place) & 1:
            near = sum(1 << at for at in range(9) if abs(at % 3 - place % 3) < 2 and abs(at // 3 - place // 3) < 2)
            groups = [group for group in groups if not group & near] + [
                sum((group for group in groups if group & near), 1 << place)
            ]
    return groups


def _would_some_give_birth(cells: int, transitions: Sequence[bool]) -> bool:
    """Whether some of the groups around a dead cell would make it alive, were the others not there."""
    groups = _groups_around(cells)
    return any(transitions[sum(some)] for count in range(1, len(groups)) for some in combinations(groups, count))


def _renumbered(grid: Sequence[Sequence[int]]) -> Parts:
    numbers = {0: 0}
    return tuple(tuple(numbers.setdefault(part, len(numbers)) for part in row) for row in grid)
