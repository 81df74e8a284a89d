"""What things are called: the user's templates come first, then the usual names, in the chosen language."""

from collections.abc import Mapping

import numpy as np

from lifelab.analysis.field import Field, wrapped
from lifelab.analysis.general.cells import STATE_BITS, STATE_MASK
from lifelab.analysis.general.separation import Separator as GeneralSeparator
from lifelab.analysis.objects.separation import Separator
from lifelab.analysis.usual_names import usual_name
from lifelab.base.errors import InputError, check_language, notify, quoted
from lifelab.base.files import FilePath
from lifelab.cells.shapes import PLANE, Shape
from lifelab.geometry.points import point
from lifelab.geometry.symmetry import image_of_points
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.patterns.languages import translated
from lifelab.patterns.loading import load_templates
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

Templates = FilePath | Mapping[str, Pattern]

_LONGEST_PERIOD, _MOST_CELLS = 1024, 1 << 18  # of a template that is matched in every phase
_AROUND = point(np.arange(9) % 3 - 1, np.arange(9) // 3 - 1)


class Names:
    def __init__(self, rule: Rule, templates: Templates | None, language: str) -> None:
        self.language = check_language(language)
        self._rule = rule
        given = {} if templates is None else templates if isinstance(templates, Mapping) else load_templates(templates)
        self.codes: dict[str, str] = {}  # by name, for the templates that are one object
        self.figures: dict[str, list[Integers]] = {}  # the others, with their phases
        for name, template in given.items():
            if not isinstance(template, Pattern):
                raise InputError(
                    "the template {name} must be a Pattern, not {type}", name=quoted(name), type=type(template).__name__
                )
            if template.population and not rule.is_binary:
                self._add_in_any_rule(str(name), template)
            elif template.population:
                self._add(str(name), Field.of(template).cells)
            else:
                notify("The template {name} has no live cells, and is left out.", name=quoted(name))
        self._by_code = {code: name for name, code in reversed(self.codes.items())}

    def of_code(self, code: str | None) -> str | None:
        return self._by_code.get(code or "") or translated(usual_name(code or "", self._rule), self.language)

    def _add(self, name: str, cells: Integers) -> None:
        shape = Shape.of(cells.tolist(), PLANE)
        separator = Separator(self._rule)
        cycle = separator.tracer.cycle(shape, _LONGEST_PERIOD, _MOST_CELLS)
        objects = separator.objects(shape) if cycle else None
        if objects and len(objects) == 1:
            self.codes[name] = objects[0].code
        else:
            self.figures[name] = [cycle.phase(number) for number in range(cycle.period)] if cycle else [cells]

    def _add_in_any_rule(self, name: str, template: Pattern) -> None:
        """One that is not a single object is matched by its outline alone."""
        field = Field.of(template)
        cells = (field.cells << STATE_BITS) | template.configuration.cells.strips().states()
        is_possible = (cells & STATE_MASK).max() < self._rule.states
        parts = GeneralSeparator(self._rule, Flag()).parts(cells, _LONGEST_PERIOD) if is_possible else None
        if parts and len(parts) == 1:
            self.codes[name] = parts[0].species.code
        else:
            self.figures[name] = [field.cells]


def corners_of_matches(field: Field, phases: list[Integers], rule: Rule) -> Integers:
    """Where some phase lies in an orientation that the rule allows, with no other live cell touching it."""
    forms = forms_of(phases, rule)
    found = [field.shifts_of(form, np.setdiff1d(form[:, None] + _AROUND, form)) for form in forms]
    return np.unique(wrapped(np.concatenate(found), field.space))


def forms_of(phases: list[Integers], rule: Rule) -> list[Integers]:
    """The distinct images, each with its corner at 0."""
    images = (image_of_points(phase, transform) for phase in phases for transform in rule.family.symmetries)
    return list({image.tobytes(): image for image in images}.values())


def is_all_of(field: Field, phases: list[Integers], rule: Rule) -> bool:
    """Whether the field is just one of the phases, in an orientation that the rule allows."""
    forms = forms_of([cells for cells in phases if len(cells) == len(field.cells)], rule)
    return any(len(field.shifts_of(form)) for form in forms)
