"""Counting the cells of each state, and giving them other states, in any form and at any size."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lifelab.cells.interface import Cells, Plane
from lifelab.cells.quadtree.tree import Tree, merged
from lifelab.cells.rows import Rows
from lifelab.cells.states import States, count_state_planes, trimmed
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle

_MOST_DRAWN_STATES = 32


def populations(cells: Cells) -> dict[int, int]:
    """The number of cells in each state that occurs, from the lowest."""
    if not cells.state_planes:
        return {1: cells.population} if cells.population else {}
    counts = ((state, np.bitwise_count(bits)) for state, bits in _by_state(_planes_of(cells)))
    if isinstance(cells, Tree):
        return {state: cells.pruned.total(count.sum(axis=1, dtype=np.int64)) for state, count in counts}
    return {state: int(count.sum()) for state, count in counts}


def restated(cells: Cells, new_states: Mapping[int, int]) -> Cells:
    """The cells with each state replaced. Those whose state is not listed are dropped."""
    old = _planes_of(cells)
    planes = [np.zeros_like(old[0]) for _ in range(1 + count_state_planes(max(new_states.values(), default=1) + 1))]
    for state, bits in _by_state(old):
        if new := new_states.get(state):
            for place, plane in enumerate(planes):
                if ((2 * new - 1) >> place) & 1:  # A 1 for the plane of cells, and then the state less 1.
                    plane |= bits
    if isinstance(cells, Tree):
        return merged(Tree(np.stack(planes, axis=1), cells.pruned.levels, cells.pruned.root))
    if isinstance(cells, Rows):
        return Rows(planes[0], cells.width, trimmed(tuple(planes[1:])))
    strips = cells.strips()
    return Strips(strips.xs, strips.ys, planes[0], tuple(planes[1:]))[planes[0] != 0]


def foremost_states(cells: Cells, area: Rectangle, scale: int, favoured: Container[int]) -> States:
    """For each square of `scale` cells a side, the lowest of its favoured states, or else its lowest state.

    Each state is drawn on its own, so if there are very many, the rarer ones are shown as the commonest.
    """
    if not isinstance(cells, Tree):
        cells = cells.cropped(area)
    counts = populations(cells)
    commonest = sorted(counts, key=lambda state: -counts[state])[:_MOST_DRAWN_STATES]
    states = cells.raster(area, scale).view(np.uint8) * np.uint8(commonest[0] if counts else 0)
    for state in sorted(commonest, key=lambda state: (state in favoured, -state)) if len(counts) > 1 else ():
        states[restated(cells, {state: 1}).raster(area, scale)] = state
    return states


def _planes_of(cells: Cells) -> list[Any]:
    if isinstance(cells, Tree):
        return [*cells.pruned.leaves.swapaxes(0, 1)]
    if isinstance(cells, Rows):
        return [cells.copy().words, *cells.state_planes]
    return [cells.strips().bits, *cells.state_planes]


def _by_state(planes: Sequence[Plane], first: int = 1) -> Iterator[tuple[int, Any]]:
    """Each state that occurs, and its cells. They are split by the highest plane, and then by the next."""
    cells, *state_planes = planes
    if not cells.any():
        return
    if not state_planes:
        yield first, cells
        return
    *lower, highest = state_planes
    yield from _by_state([cells & ~highest, *lower], first)
    yield from _by_state([cells & highest, *lower], first + (1 << len(lower)))
