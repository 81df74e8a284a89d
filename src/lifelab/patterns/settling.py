"""Which search finds the stable phase of a value."""

from lifelab.base import limits
from lifelab.cells.plane_cells import is_within_reach
from lifelab.cells.quadtree.tree import Tree
from lifelab.jit.scalars import Flag
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.settle.general import Parting
from lifelab.settle.search import Finding, out_of_time, settling_on_plane, settling_within


def settling_of(start: Pattern | Board, most: int, stop: Flag, *, is_patient: bool = True) -> Finding:
    """Unless it is patient, it gives up on a pattern that keeps growing."""
    if isinstance(start, Board):
        return _on_board(start, most, stop)
    if isinstance(tree := start._store, Tree) and (
        tree.population > limits.ANALYSED_CELLS or not is_within_reach(tree)
    ):
        return Finding(0, None, "the pattern is too large, or too far from the origin, to be searched")
    if start._bounds or start.rule.strobes or start.rule.states > 2:
        return Parting(start.rule, start._odd, start._bounds, stop).search(start._cells, most, is_patient=is_patient)
    return settling_on_plane(start._cells, start.rule, most, stop, is_patient=is_patient)


def _on_board(start: Board, most: int, stop: Flag) -> Finding:
    """The search begins at an even generation, so an odd one is looked at apart."""
    even = start.advance(int(start._odd))
    finding = settling_within(even._store, even.rule, even._bounds, most, stop)
    if not (start._odd and finding.period) or (finding.generations == 0 and start.advance(finding.period) == start):
        return finding
    return finding._replace(generations=finding.generations + 1) if finding.generations < most else out_of_time(most)
