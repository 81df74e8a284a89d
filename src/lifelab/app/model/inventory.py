"""The objects of a field, each with the box that it takes up."""

from functools import cache
from typing import NamedTuple

import numpy as np

from lifelab.analysis.field import Field
from lifelab.analysis.general.study import GeneralStudy
from lifelab.analysis.naming import Names
from lifelab.analysis.species import Species
from lifelab.analysis.survey import Copies, ObjectFinder, count_of
from lifelab.app.model.editing import PatternOrBoard, Place
from lifelab.base.errors import InputError, notify
from lifelab.cells.shapes import Space
from lifelab.geometry.points import x_of, y_of
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.scalars import Flag
from lifelab.jit.structs import Integers
from lifelab.rules.rule import Rule


class Inventory(NamedTuple):
    generation: int
    boxes: dict[Species, Integers]  # a row of left, top, width and height for each copy. The commonest come first
    unsettled: int  # groups of cells that do not repeat
    is_whole: bool  # False if only what was in view was counted
    names: dict[str, str]  # by code: a template's name, or else the usual one in English, or else the code

    def object_at(self, place: Place) -> tuple[Species, Rectangle] | None:
        """The smallest object whose box holds the place, or else one whose box is next to it."""
        for slack in 0, 1:
            found = [
                (species, Rectangle(*box))
                for species, boxes in self.boxes.items()
                for box in overlapping(boxes, Rectangle(*place, 1, 1).grown(slack)).tolist()
            ]
            if found:
                return min(found, key=lambda pair: pair[1].width * pair[1].height)
        return None


def overlapping(boxes: Integers, area: Rectangle) -> Integers:
    left, top, width, height = boxes.T
    return boxes[(left < area.right) & (left + width > area.left) & (top < area.bottom) & (top + height > area.top)]


class InventoryMaker:
    """Finds objects under one rule and in one space, and caches the shapes that it has met. It is not thread-safe."""

    def __init__(self, rule: Rule, space: Space, templates: str | None, stop: Flag) -> None:
        self._finder = cache(lambda odd: ObjectFinder(rule, space, odd, stop))
        self._stop = stop
        try:
            self._names = Names(rule, templates, "en")
        except InputError as error:
            notify("Your templates are left out: {error}", error=error)
            self._names = Names(rule, None, "en")

    def inventory(self, cells: PatternOrBoard, field: Field, generation: int, *, is_whole: bool) -> Inventory:
        if cells.rule.is_binary:
            survey = self._finder(cells.configuration.odd).survey(field.cells, is_fine=True)
        else:
            survey = GeneralStudy(cells, field, self._stop).survey()
        boxes = {
            species: np.concatenate([_boxes(field, copies) for copies in survey.objects[species]])
            for species, _ in survey.counts().most_common()
        }
        names = {species.code: self._names.of_code(species.code) or species.code for species in boxes}
        return Inventory(generation, boxes, count_of(survey.unknown), is_whole, names)


def _boxes(field: Field, copies: Copies) -> Integers:
    left, top = x_of(copies.corners) + field.origin[0], y_of(copies.corners) + field.origin[1]
    return np.column_stack([left, top, np.tile(copies.size, (len(left), 1))])
