"""Finding every copy of a selection, in any orientation and phase."""

from typing import NamedTuple

import numpy as np

from lifelab.app.model.editing import part_of
from lifelab.app.model.history import Snapshot
from lifelab.app.model.jobs import Progress
from lifelab.base.errors import InputError
from lifelab.cells.algebra import corners_of
from lifelab.cells.rows import Rows
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.structs import Integers
from lifelab.patterns.pattern import Pattern
from lifelab.settle.recurrence import period_of

_MOST_PHASES = 64
_MOST_CELLS = 5000  # of the figure
_MOST_LISTED = 100_000  # copies of one form


class Copies(NamedTuple):
    origin: Snapshot  # This and the generation say which frames the copies are in.
    generation: int
    total: int
    boxes: Integers  # a row of left, top, width and height for each, unless there are very many


def copies_of(origin: Snapshot, now: Snapshot, area: Rectangle, progress: Progress[Copies]) -> Copies:
    """A copy has the same cells, and no other cell touches it."""
    figure = part_of(now.field, area)
    if not 0 < figure.configuration.cells.population <= _MOST_CELLS:
        raise InputError("to find copies, select from 1 to {most_cells:,} live cells", most_cells=_MOST_CELLS)
    cells = now.field.configuration.cells
    cells = cells.strips() if isinstance(cells, Rows) else cells
    forms = _forms_of(figure)
    total = 0
    boxes = [np.zeros((0, 4), np.int64)]
    for done, form in enumerate(forms):
        progress.report(done, len(forms))
        corners = corners_of(cells, form)
        total += corners.population
        if corners.population <= _MOST_LISTED and corners.is_within_reach:
            places = corners.strips().points()
            boxes.append(np.column_stack([places, np.tile(form.box[2:], (len(places), 1))]))
    return Copies(origin, now.generation, total, np.concatenate(boxes))


def _forms_of(figure: Pattern) -> set[Strips]:
    period = period_of(figure.configuration, _MOST_PHASES) or 1
    phases = [figure.advance(phase).configuration for phase in range(period)]
    return {
        phase.cells.transformed(transform).at_origin().strips()
        for phase in phases
        if phase.odd == figure.configuration.odd
        for transform in figure.rule.family.symmetries
    }
