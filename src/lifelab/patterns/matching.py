"""Finding and replacing a figure in a pattern, perhaps in every orientation and phase."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from lifelab.base.errors import InputError
from lifelab.cells.algebra import corners_of, stamped
from lifelab.cells.configuration import Configuration
from lifelab.cells.interface import Cells
from lifelab.cells.strips import EMPTY, Strips
from lifelab.engines.choice import advanced
from lifelab.geometry.symmetry import IDENTITY, Transform
from lifelab.settle.recurrence import whole_motion_of

_MOST_PHASES = 1 << 12


class _Form(NamedTuple):
    """The figure with its corner at (0, 0), and its replacement where it then stands."""

    figure: Strips
    replacement: Strips


def matching_corners(field: Configuration, figure: Configuration, *, turns: bool, phases: bool) -> Cells:
    forms = _forms(field, figure, figure.with_cells(EMPTY), turns=turns, phases=phases)
    return reduce(or_, (corners_of(field.cells, form.figure) for form in forms))


def with_replacements(
    field: Configuration, figure: Configuration, other: Configuration, *, turns: bool, phases: bool
) -> Cells:
    """Every match is found before any is replaced."""
    forms = _forms(field, figure, other, turns=turns, phases=phases)
    found = [(form, corners_of(field.cells, form.figure)) for form in forms]
    cleared = reduce(Cells.__sub__, (stamped(form.figure, corners) for form, corners in found), field.cells)
    return reduce(or_, (stamped(form.replacement, corners) for form, corners in found), cleared)


def _forms(
    field: Configuration, figure: Configuration, other: Configuration, *, turns: bool, phases: bool
) -> list[_Form]:
    """The first of each distinct form. The figures are run in the field's rule."""
    if not figure.cells.population:
        raise InputError("the figure to look for has no live cells")
    forms: dict[Strips, _Form] = {}
    for phase, replacement in _phases(field, figure, other) if phases else [(figure.cells, other.cells)]:
        for transform in field.rule.family.symmetries if turns else [IDENTITY]:
            image = _about_origin(phase, transform)
            left, top = image.box[:2]
            form = _Form(image.moved(-left, -top), _about_origin(replacement, transform).moved(-left, -top))
            forms.setdefault(form.figure, form)
    return list(forms.values())


def _phases(field: Configuration, figure: Configuration, other: Configuration) -> Iterator[tuple[Cells, Cells]]:
    figure = Configuration(figure.cells, field.rule, odd=figure.odd)
    other = Configuration(other.cells, field.rule, odd=figure.odd)
    motion = whole_motion_of(figure)
    if not motion or motion.period > _MOST_PHASES:
        raise InputError(
            "to be matched in every phase, a figure must repeat within {most_phases:,} generations",
            most_phases=_MOST_PHASES,
        )
    for _ in range(motion.period):
        if figure.odd == field.odd:
            yield figure.cells, other.cells
        figure = advanced(figure, 1)
        other = advanced(other, 1)


def _about_origin(cells: Cells, transform: Transform) -> Strips:
    own = cells.strips()
    return Strips.from_points(*transform(*own.points().T), own.states() if own.state_planes else None)
