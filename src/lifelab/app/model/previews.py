"""A look at a pattern's file before it is opened."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lifelab.app.model.density import FULL_BRIGHTNESS, Bytes, brightness_of
from lifelab.app.model.editing import PatternOrBoard
from lifelab.formats.document import Notes
from lifelab.geometry.rectangles import Rectangle
from lifelab.patterns.loading import load_start

SIDE = 320  # squares of a picture, at most
LARGEST_FILE = 1 << 22  # bytes


class Preview(NamedTuple):
    field: PatternOrBoard
    notes: Notes
    population: int
    box: Rectangle
    brightness: Bytes


def preview_of(path: Path) -> Preview | None:
    """None if the file is so large that it would take long to read."""
    if path.stat().st_size > LARGEST_FILE:
        return None
    field, _, notes = load_start(path)
    cells = field.configuration.cells
    box = cells.box
    scale = 1 << (max(box.width, box.height) // SIDE).bit_length()
    if scale == 1:
        brightness = cells.raster(box.grown(1)).view(np.uint8) * np.uint8(FULL_BRIGHTNESS)
    else:
        squares = box.left // scale, box.top // scale, box.width // scale + 2, box.height // scale + 2
        brightness = brightness_of(cells, Rectangle(*(scale * measure for measure in squares)), scale)
    return Preview(field, notes, field.population, box, brightness)
