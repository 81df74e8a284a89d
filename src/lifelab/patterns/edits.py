"""Cropping, turning and mirroring a pattern or a board, as `convert` asks for them."""

import re
from dataclasses import replace
from typing import NamedTuple

from lifelab.base.errors import InputError, notify, quoted
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.symmetry import IDENTITY, MIRROR_LEFT_RIGHT, MIRROR_TOP_BOTTOM, TURNS, Transform
from lifelab.patterns.board import value_of
from lifelab.patterns.simulation import Simulation

# The fourth sign of multiplication is the Cyrillic letter that a Russian keyboard gives.
_AREA = re.compile(r"(?i)([+-]?\d{1,1300}),([+-]?\d{1,1300}),(\d{1,1300})[x×*\u0445,](\d{1,1300})")
_MIRRORS = {"x": MIRROR_LEFT_RIGHT, "y": MIRROR_TOP_BOTTOM}


class Edits(NamedTuple):
    """The area is cut out first."""

    area: Rectangle | None
    transform: Transform

    @classmethod
    def parse(cls, *, crop: str | None, rotate: str | None, flip: str | None) -> "Edits":
        turn = IDENTITY if rotate is None else _turn(rotate)
        mirror = IDENTITY if flip is None else _mirror(flip)
        return cls(None if crop is None else _area(crop), mirror.after(turn))

    def applied_to(self, simulation: Simulation) -> Simulation:
        """A simulation at the same generation, with the same name and comments."""
        if self == (None, IDENTITY):
            return simulation
        now = simulation.snapshot().configuration
        if self.area:
            now = now.with_cells(now.cells.cropped(self.area))
            if not now.cells.population:
                notify("No live cell lies in the rectangle to crop to.")
        if self.transform != IDENTITY:
            if self.transform not in now.rule.family.symmetries:
                notify("The rule {rule} lacks this symmetry, so the pattern may now behave differently.", rule=now.rule)
            now = self._transformed(now)
        return simulation.with_field(value_of(now))

    def _transformed(self, start: Configuration) -> Configuration:
        """A board turns as a whole. On the plane, the pattern's corner stays where it is."""
        if not start.bounds:
            return start.with_cells(start.cells.transformed(self.transform))
        start.require_plain(Message("turning or flipping"))
        whole = self._image_of(Rectangle(0, 0, *start.bounds.size))
        box = self._image_of(start.cells.box)
        cells = (
            start.cells.strips()
            .transformed(self.transform)
            .at_origin()
            .moved(box.left - whole.left, box.top - whole.top)
        )
        return replace(start, cells=cells, bounds=start.bounds.resized(Size(whole.width, whole.height)))

    def _image_of(self, area: Rectangle) -> Rectangle:
        corners = self.transform(area.left, area.top), self.transform(area.right, area.bottom)
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        return Rectangle(left, top, right - left, bottom - top)


def _area(text: str) -> Rectangle:
    match = _AREA.fullmatch("".join(text.split()))
    if not match or not (int(match[3]) and int(match[4])):
        raise InputError(
            "the area to crop to must be X,Y,WIDTHxHEIGHT, such as 0,0,50x20, not {text}", text=quoted(text)
        )
    return Rectangle(*map(int, match.groups()))


def _turn(text: str) -> Transform:
    match = re.fullmatch(r"\s*([+-]?\d{1,9})°?\s*", text)
    if not match or int(match[1]) % 90:
        raise InputError("a pattern turns by a multiple of 90 degrees, not by {text}", text=quoted(text))
    return TURNS[int(match[1]) // 90 % 4]


def _mirror(text: str) -> Transform:
    if (axis := text.strip().lower()) not in _MIRRORS:
        raise InputError("a flip is x, for left and right, or y, for top and bottom, not {text}", text=quoted(text))
    return _MIRRORS[axis]
