"""A look at a pattern's file before it is opened."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lifelab.app.model.density import FULL_BRIGHTNESS, Bytes, brightness_of
from lifelab.app.model.editing import PatternOrBoard
from lifelab.formats.document import Notes
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.loading import load_start
from lifelab.patterns.simulation import Simulation
from lifelab.views.shades import shades_in

SIDE = 320  # squares of a picture, at most
LARGEST_FILE = 1 << 22  # bytes


class Preview(NamedTuple):
    field: PatternOrBoard
    notes: Notes
    population: int
    box: Rectangle
    shades: Bytes  # the brightness of each square or, with more than two states, the number of its colour


def preview_of(path: Path) -> Preview | None:
    """None if the file is so large that it would take long to read."""
    if path.stat().st_size > LARGEST_FILE:
        return None
    field, _, notes = load_start(path)
    cells = field.configuration.cells
    box = cells.box
    scale = 1 << (max(box.width, box.height) // SIDE).bit_length()
    squares = Rectangle(box.left // scale - 1, box.top // scale - 1, box.width // scale + 3, box.height // scale + 3)
    area = box.grown(1) if scale == 1 else Rectangle(*(scale * measure for measure in squares))
    if field.rule.is_multistate:
        shades = shades_in(Simulation(field), area.left, area.top, area.width // scale, area.height // scale, scale)
    elif scale == 1:
        shades = cells.raster(area).view(np.uint8) * np.uint8(FULL_BRIGHTNESS)
    else:
        shades = brightness_of(cells, area, scale)
    return Preview(field, notes, field.population, box, shades)
