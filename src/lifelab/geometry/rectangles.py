"""Sizes and rectangles."""

import re
from typing import NamedTuple

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.base.language import Message


class Size(NamedTuple):
    width: int
    height: int

    @classmethod
    def parse(cls, size: str | tuple[int, int]) -> "Size":
        """A checked size, from `50x20` or `(50, 20)`."""
        sides: object = size
        # The fourth sign is the Cyrillic letter that a Russian keyboard gives.
        if isinstance(size, str) and (match := re.fullmatch(r"(?i)\s*(\d{1,20})\s*[x×*\u0445,]\s*(\d{1,20})\s*", size)):
            sides = int(match[1]), int(match[2])
        if not isinstance(sides, tuple | list) or len(sides) != 2:
            raise InputError("a board's size must be WIDTHxHEIGHT, such as 50x20, not {size}", size=quoted(size))
        width = whole_number(Message("a board's width"), sides[0], 1, limits.BOARD_SIDE)
        height = whole_number(Message("a board's height"), sides[1], 1, limits.BOARD_SIDE)
        if width * height > limits.BOARD_CELLS:
            raise InputError(
                "a board of {width}x{height} is over the limit of {board_cells:,} cells",
                width=width,
                height=height,
                board_cells=limits.BOARD_CELLS,
            )
        return cls(width, height)

    @property
    def area(self) -> int:
        return self.width * self.height

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Rectangle(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def about_origin(cls, width: int, height: int) -> "Rectangle":
        """Centred as Golly centres a board or a pattern."""
        return cls(-(width // 2), -(height // 2), width, height)

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def moved(self, dx: int, dy: int) -> "Rectangle":
        return Rectangle(self.left + dx, self.top + dy, self.width, self.height)

    def grown(self, margin: int) -> "Rectangle":
        return Rectangle(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def union(self, other: "Rectangle") -> "Rectangle":
        """The least rectangle round both. An empty one counts for nothing."""
        if not (self.width and other.width):
            return self if self.width else other
        left = min(self.left, other.left)
        top = min(self.top, other.top)
        return Rectangle(left, top, max(self.right, other.right) - left, max(self.bottom, other.bottom) - top)

    def intersection(self, other: "Rectangle") -> "Rectangle":
        left = max(self.left, other.left)
        top = max(self.top, other.top)
        width = min(self.right, other.right) - left
        height = min(self.bottom, other.bottom) - top
        return Rectangle(left, top, width, height) if width > 0 and height > 0 else NO_CELLS

    def holds(self, other: "Rectangle") -> bool:
        return not other.width or self.union(other) == self


NO_CELLS = Rectangle(0, 0, 0, 0)
