"""What things are called: the user's templates come first, then the usual names, in the chosen language."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from lifelab.analysis.field import Field, wrapped
from lifelab.analysis.separation import Separator
from lifelab.analysis.symmetry import images_of
from lifelab.base.errors import InputError, notify, quoted
from lifelab.base.files import FilePath
from lifelab.bits.structs import Integers
from lifelab.cells.shapes import PLANE, Shape
from lifelab.grid.points import point
from lifelab.patterns.languages import Language, translated
from lifelab.patterns.library import library
from lifelab.patterns.loading import load_templates
from lifelab.patterns.names import NAMES
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

Templates = FilePath | Mapping[str, Pattern]

_LONGEST_PERIOD, _MOST_CELLS = 1024, 1 << 18  # of a template that is matched in every phase
_AROUND = point(np.arange(9) % 3 - 1, np.arange(9) // 3 - 1)


class Names:
    def __init__(self, rule: Rule, templates: Templates | None, language: str) -> None:
        self.language, self._rule = Language.parse(language), rule
        given = {} if templates is None else templates if isinstance(templates, Mapping) else load_templates(templates)
        self.codes: dict[str, str] = {}  # by name, for the templates that are one object
        self.figures: dict[str, list[Integers]] = {}  # the others, with their phases
        for name, template in given.items():
            if not isinstance(template, Pattern):
                raise InputError(f"the template {quoted(name)} must be a Pattern, not {type(template).__name__}")
            if template.population:
                self._add(str(name), Field.of(template).cells)
            else:
                notify(f"The template {quoted(name)} has no live cells, and is left out.")
        self._by_code = {code: name for name, code in reversed(self.codes.items())}

    def of_code(self, code: str | None) -> str | None:
        return self._by_code.get(code or "") or translated(NAMES.get(code or ""), self.language)

    def of_whole(self, code: str | None, field: Field) -> str | None:
        """Also by a template or a colony of the library that has just these cells."""
        colonies = [colony for colony in library() if colony.pattern.rule == self._rule]
        own = (name for name, phases in self.figures.items() if any(_is_all(field, phase) for phase in phases))
        known = (colony.title for colony in colonies if _is_all(field, Field.of(colony.pattern).cells))
        usual = (
            None if (code or "").startswith("yl") else self.of_code(code)
        )  # engines of one code differ in their start
        return next(own, None) or usual or translated(next(known, None), self.language) or self.of_code(code)

    @cached_property
    def _separator(self) -> Separator:
        return Separator(self._rule)

    def _add(self, name: str, cells: Integers) -> None:
        shape = Shape.of(cells.tolist(), PLANE)
        cycle = self._separator.tracer.cycle(shape, _LONGEST_PERIOD, _MOST_CELLS)
        objects = self._separator.objects(shape) if cycle else None
        if objects and len(objects) == 1:
            self.codes[name] = objects[0].code
        else:
            self.figures[name] = [cycle.phase(number) for number in range(cycle.period)] if cycle else [cells]


def corners_of_matches(field: Field, phases: list[Integers]) -> Integers:
    """Where some phase lies in some orientation, with no other live cell touching it."""
    found = [field.shifts_of(form, np.setdiff1d(form[:, None] + _AROUND, form)) for form in _forms(phases)]
    return np.unique(wrapped(np.concatenate(found), field.space))


def _forms(phases: list[Integers]) -> Iterator[Integers]:
    """The distinct images, each with its corner at 0."""
    return iter({image.tobytes(): image for phase in phases for image in images_of(phase)}.values())


def _is_all(field: Field, cells: Integers) -> bool:
    return len(cells) == len(field.cells) and any(len(field.shifts_of(form)) for form in _forms([cells]))
