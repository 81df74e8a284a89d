"""Bounded universes, and what lies beyond each of their edges. They are Golly's bounded grids."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.base.language import Message
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.jit.structs import Integers

_THIN_SIDE = 8


class Edges(StrEnum):
    TORUS = "torus"
    DEAD = "dead"
    SHIFTED = "shifted-torus"
    KLEIN = "klein"
    CROSS = "cross-surface"
    SPHERE = "sphere"
    TUBE = "tube"
    STRIP = "strip"

    @classmethod
    def named(cls, edges: str) -> "Edges | None":
        word = re.sub(r"[\s_]+", "-", str(edges).strip().lower())
        return {"klein-bottle": cls.KLEIN, "cross": cls.CROSS, **{member.value: member for member in cls}}.get(word)

    @classmethod
    def parse(cls, edges: str) -> "Edges":
        """One of the two plain kinds, which every experiment can work on."""
        if (named := cls.named(edges)) is None:
            raise InputError("edges must be torus or dead, not {edges}", edges=quoted(edges))
        if not named.is_plain:
            raise InputError(
                "edges must be torus or dead here: a {grid_names} can be run, but not studied",
                grid_names=GRID_NAMES[named],
            )
        return named

    @property
    def is_plain(self) -> bool:
        return self not in GRID_NAMES


GRID_NAMES = {
    Edges.SHIFTED: Message("shifted torus"),
    Edges.KLEIN: Message("Klein bottle"),
    Edges.CROSS: Message("cross-surface"),
    Edges.SPHERE: Message("sphere"),
    Edges.TUBE: Message("tube"),
    Edges.STRIP: Message("strip"),
}


@dataclass(frozen=True, slots=True)
class Bounds:
    """A tube or a strip has one side of 0, which is endless.

    A shifted torus or a Klein bottle has one special seam, at which the `shift` and the twist are. It joins the
    top to the bottom or, if it `is_sideways`, the left to the right.
    """

    size: Size
    edges: Edges
    shift: int = 0
    is_sideways: bool = False

    @property
    def is_thin_torus(self) -> bool:
        """On such a board, ash reaches right round the short way, and cycles are very long."""
        return self.edges is Edges.TORUS and min(self.size) <= _THIN_SIDE and max(self.size) > 2 * _THIN_SIDE

    @classmethod
    def checked(cls, size: Size, edges: Edges, shift: int = 0, *, is_sideways: bool = False) -> "Bounds":
        """The bounds in their normal form. A torus may become a shifted torus or a tube, and dead edges a strip."""
        edges = {Edges.SHIFTED: Edges.TORUS, Edges.TUBE: Edges.TORUS, Edges.STRIP: Edges.DEAD}.get(edges, edges)
        if not size.area:
            if shift or not edges.is_plain:
                raise InputError(
                    "a {edges} cannot have an infinite side", edges=GRID_NAMES.get(edges, GRID_NAMES[Edges.SHIFTED])
                )
            whole_number(Message("the finite side"), max(size), 1, limits.BOARD_SIDE)
            return cls(size, Edges.TUBE if edges is Edges.TORUS else Edges.STRIP)
        size = Size.parse(size)
        if edges is Edges.SPHERE and size.width != size.height:
            raise InputError("a sphere must be square, not {size}", size=size)
        seam = size.height if is_sideways else size.width
        shift = abs(shift) % seam * (-1 if shift < 0 else 1)
        if edges is Edges.KLEIN:
            return cls(size, edges, int(shift != 0 and seam % 2 == 0), is_sideways)
        return cls(size, Edges.SHIFTED, shift, is_sideways) if edges is Edges.TORUS and shift else cls(size, edges)

    @property
    def is_endless(self) -> bool:
        return not self.size.area

    @property
    def area(self) -> Rectangle:
        """Where the universe lies in Golly's coordinates, which are also those of a file."""
        return Rectangle.about_origin(*(side or 4 * limits.COORDINATE for side in self.size))

    def spanned(self, part: Rectangle) -> Rectangle:
        """A part of a tube or a strip, stretched right across it."""
        whole = self.area
        if self.size.width:
            return part._replace(left=whole.left, width=whole.width)
        return part._replace(top=whole.top, height=whole.height)

    def resized(self, size: Size) -> "Bounds":
        return Bounds.checked(size, self.edges, self.shift, is_sideways=self.is_sideways)

    def rim(self) -> tuple[Integers, Integers]:
        """The x and the y of each place just beyond a board."""
        width, height = self.size
        across = np.arange(-1, self.size.width + 1)
        down = np.arange(self.size.height)
        xs = across, across, np.full(height, -1), np.full(height, width)
        ys = np.full(width + 2, -1), np.full(width + 2, height), down, down
        return np.concatenate(xs), np.concatenate(ys)

    def seen_at(self, xs: Integers, ys: Integers) -> tuple[Integers, Integers]:
        """The cells that places in the rim repeat, on a board whose edges are joined. Its top left is (0, 0)."""
        if self.is_sideways:
            return replace(self, size=Size(*self.size[::-1]), is_sideways=False).seen_at(ys, xs)[::-1]
        width, height = self.size
        across, down = xs // width, ys // height  # -1, 0 or 1: which edges were crossed
        if self.edges is Edges.KLEIN:
            return np.where(down, width - 1 - self.shift - xs, xs) % width, ys % height
        if self.edges is Edges.CROSS:
            return np.where(down, width - 1 - xs, xs) % width, np.where(across, height - 1 - ys, ys) % height
        if self.edges is Edges.SPHERE:
            xs = xs.clip(0, width - 1)
            ys = ys.clip(0, height - 1)
            is_corner = across & down
            return np.where(is_corner, xs, ys), np.where(is_corner, ys, xs)
        return (xs + down * self.shift) % width, ys % height

    def require_plain(self, job: str) -> None:
        if not self.edges.is_plain:
            raise InputError(
                "{job} needs the plane, a plain torus or dead edges, and this is a {value}", job=job, value=self
            )

    def __str__(self) -> str:
        kind = {Edges.TORUS: Message("torus"), Edges.DEAD: Message("board with dead edges"), **GRID_NAMES}[self.edges]
        if self.is_endless and self.size.width:
            return Message("{kind} {side} cells wide", kind=kind, side=self.size.width)
        if self.is_endless:
            return Message("{kind} {side} cells high", kind=kind, side=self.size.height)
        if self.edges is Edges.SHIFTED:
            return Message("{size} torus with a shift of {shift}", size=self.size, shift=self.shift)
        if self.shift:
            return Message("{size} {kind} with a shift", size=self.size, kind=kind)
        return Message("{size} {kind}", size=self.size, kind=kind)
