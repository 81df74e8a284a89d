"""The objects of a field, with those that a quick survey misses: the large, the slow, and ships with loose sparks."""

from collections.abc import Iterator
from math import lcm

import numpy as np

from lifelab.analysis.field import Field, wrapped
from lifelab.analysis.objects.rings import cuts
from lifelab.analysis.survey import ObjectFinder, Survey, count_of
from lifelab.cells.shapes import PLANE
from lifelab.engines.window.step import STEP
from lifelab.geometry.boxes import TOUCHING
from lifelab.geometry.point_sets import NO_POINTS, among, edges_of, regions_of, without
from lifelab.geometry.points import point, x_of, y_of
from lifelab.jit.structs import Integers
from lifelab.settle.groups import Group, cells_of_groups, grouping_of, squared_reach
from lifelab.settle.tracker import Motion

# A short look finds a ship that is about to crash, and a long one an object that is wide or slow.
_HORIZONS = 32, 256, 2048
_PERIODS_A_HORIZON = 8
_MOST_UNKNOWN_GROUPS = 2000  # A field with more is mostly chaos, and would take long to no purpose.
_CELL_GENERATIONS = 1 << 27  # of a look
_TRIAL_WORK = 1 << 20
_GROWTH = 4
_SPARE_CELLS = 1 << 12
_CELLS_A_STEP = 16  # cells times generations, at the least, for one step of a tile
# A pattern that repeats is cut into groups before it is separated, if it has more cells than this over its period.
_SEPARATED_AT_ONCE = 1 << 14
_SHIP_SEPARATED_AT_ONCE = 1 << 20


def contents_of(field: Field, finder: ObjectFinder, period: int | None = None, *, is_brief: bool = False) -> Survey:
    """`period` is that of a board that repeats. A brief look finds loose sparks, but not all that is slow."""
    survey = finder.survey(field.cells, period)
    if not 0 < count_of(survey.unknown) <= _MOST_UNKNOWN_GROUPS:
        return survey
    corner = _corner_to_cut_at(field)
    cells = np.sort(wrapped(field.cells - corner, field.space))
    unknown = np.sort(wrapped(survey.unknown_cells - corner, field.space))
    found: list[Group] = []
    for horizon in _HORIZONS[:1] if is_brief else _HORIZONS:
        if len(unknown) and _can_be_followed(cells, finder, horizon):
            new = [group for group in _groups_now(cells, unknown, finder, horizon) if _fits(group, field)]
            taken = cells_of_groups(new)
            cells = without(cells, taken)
            unknown = without(unknown, taken)
            found += [group._replace(origins=group.origins + corner) for group in new]
    if not found:
        return survey
    return finder.survey_groups(found) | finder.survey(np.sort(wrapped(cells + corner, field.space)), period)


def groups_in_cycle(cells: Integers, motion: Motion, finder: ObjectFinder) -> list[Group]:
    """The groups of a pattern that comes back as a whole on the plane. Their envelopes may be left out."""
    size = len(cells) * motion.period
    # A ship that clears up its own debris much later would seem to be several groups, so ships are cut only if vast.
    if size > (_SHIP_SEPARATED_AT_ONCE if motion.shift else _SEPARATED_AT_ONCE):
        horizon = lcm(motion.period, STEP)
        work = size + _TRIAL_WORK
        found = grouping_of(
            finder.tracker, cells, finder.odd, horizon, longest=motion.period, work=work, needs_all=True
        )
        if not len(found.rest):
            return [group.after(-horizon, finder.tracker, finder.odd) for group in found.groups]
    return [Group(cells - cells[0], cells[:1], motion, NO_POINTS, np.zeros(0, np.int32), motion.period)]


def _can_be_followed(cells: Integers, finder: ObjectFinder, horizon: int) -> bool:
    """Whether it stays small enough, as a field that explodes does not."""
    if horizon * len(cells) > _CELL_GENERATIONS:
        return False
    most_cells = _GROWTH * len(cells) + _SPARE_CELLS
    finder.tracker.begin(cells, finder.odd)
    is_done = finder.tracker.run(horizon, min(_TRIAL_WORK, horizon * most_cells // _CELLS_A_STEP) + len(cells))
    return is_done and bool(finder.tracker.populations.max() <= most_cells)


def _groups_now(cells: Integers, unknown: Integers, finder: ObjectFinder, horizon: int) -> Iterator[Group]:
    """The groups at the horizon that are here already, with nothing else touching them, and explain unknown cells."""
    longest = _PERIODS_A_HORIZON * horizon
    later = grouping_of(finder.tracker, cells, finder.odd, horizon, longest=longest, work=_TRIAL_WORK)
    cluster_of = regions_of(cells, squared_reach(finder.rule))
    sizes = np.bincount(cluster_of)
    for group in later.groups:
        now = group.after(-horizon, finder.tracker, finder.odd)
        copies = now.copies
        candidates = np.flatnonzero(among(copies, cells).all(axis=1) & among(copies, unknown).any(axis=1))
        clusters = (np.unique(cluster_of[np.searchsorted(cells, copies[index])]) for index in candidates)
        is_whole = np.array([sizes[own].sum() == len(now.cells) for own in clusters], np.bool_)
        if is_whole.any():
            yield now._replace(origins=now.origins[candidates[is_whole]])


def _corner_to_cut_at(field: Field) -> int:
    """A torus is cut open at its widest gaps, and then run as if it were the plane."""
    if not field.space.wraps:
        return 0
    left = cuts(np.unique(x_of(field.cells)).tolist(), field.space.width)[0]
    top = cuts(np.unique(y_of(field.cells)).tolist(), field.space.height)[0]
    return point(left, top)


def _fits(group: Group, field: Field) -> bool:
    """Whether the group is small enough to do on a board what it does on the plane."""
    if field.space == PLANE:
        return True
    left, top, right, bottom = edges_of(group.cells).tolist()
    return bool(right - left + TOUCHING < field.space.width and bottom - top + TOUCHING < field.space.height)
