"""The cells of a board, as packed rows that are measured, drawn and combined without being unpacked."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.interface import Cells, Operation
from lifelab.cells.packed import pack, unpack, words_in_row
from lifelab.cells.states import StatePlanes, States, drawn_states, split_states, trimmed
from lifelab.cells.strips import STRIP, Strips
from lifelab.geometry.rectangles import NO_CELLS, Rectangle, Size
from lifelab.geometry.symmetry import Transform
from lifelab.jit.structs import Words


@dataclass(frozen=True, slots=True, eq=False)
class Rows(Cells):
    """The bits past `width` in a row's last word are no cells. An engine keeps its rim there."""

    words: Words
    width: int
    state_planes: StatePlanes = ()

    @classmethod
    def from_strips(cls, cells: Strips, width: int, height: int) -> "Rows":
        """The board must hold every cell."""
        state_planes = (Strips(cells.xs, cells.ys, plane).to_rows(width, height) for plane in cells.state_planes)
        return cls(cells.to_rows(width, height), width, tuple(state_planes))

    @classmethod
    def from_states(cls, states: States) -> "Rows":
        """The rows of an array that is indexed [y, x]."""
        return cls(pack(states != 0), states.shape[1], tuple(map(pack, split_states(states))))

    @property
    def size(self) -> Size:
        return Size(self.width, len(self.words))

    @property
    def nbytes(self) -> int:
        return self.words.nbytes * (1 + len(self.state_planes))

    @property
    def population(self) -> int:
        return int(np.bitwise_count(self.words[:, :-1]).sum() + np.bitwise_count(self._last_words()).sum())

    @property
    def box(self) -> Rectangle:
        (ys,) = np.nonzero(self.words[:, :-1].any(axis=1) | (self._last_words() != 0))
        if not len(ys):
            return NO_CELLS
        across = Rows(np.bitwise_or.reduce(self.words, keepdims=True), self.width).strips().box
        return Rectangle(across.left, int(ys[0]), across.width, int(ys[-1] - ys[0]) + 1)

    def copy(self) -> "Rows":
        """A copy that shares no memory with these rows, and has no rim."""
        words = self.words.copy()
        words[:, -1] = self._last_words()
        return Rows(words, self.width, tuple(plane.copy() for plane in trimmed(self.state_planes)))

    def strips(self) -> Strips:
        cells = Strips.from_rows(self.words, self.state_planes)
        return cells.masked(np.where(cells.xs + STRIP > self.width, self._last_mask, ~np.uint32(0)))

    def cropped(self, area: Rectangle) -> Strips:
        area = area.intersection(Rectangle(0, 0, *self.size))
        words, *state_planes = (plane[area.top : area.bottom] for plane in (self.words, *self.state_planes))
        return Strips.from_rows(words, tuple(state_planes)).moved(0, area.top).cropped(area)

    def moved(self, dx: int, dy: int) -> Strips:
        return self.strips().moved(dx, dy)

    def transformed(self, transform: Transform) -> Strips:
        return self.strips().transformed(transform)

    def combined(self, other: Cells, operation: Operation) -> Cells:
        """The result is rows too, unless some of the other cells lie beyond the board."""
        if not (isinstance(other, Rows) and other.size == self.size):
            if not Rectangle(0, 0, *self.size).holds(other.box):
                return self.strips().combined(other, operation)
            other = Rows.from_strips(other.strips(), *self.size)
        words, *state_planes = operation.of_planes([self.words, *self.state_planes], [other.words, *other.state_planes])
        return Rows(words, self.width, trimmed(tuple(state_planes)))

    def raster(self, area: Rectangle, scale: int = 1) -> NDArray[np.bool_]:
        """Beyond the board, all is dead. Only the words in the area are read."""
        if scale == 1 and area == (0, 0, *self.size):
            return unpack(self.words, self.width)
        grid = np.zeros((area.height // scale, area.width // scale), np.bool_)
        left = max(area.left, 0)
        right = min(area.right, self.width)
        top = max(area.top, 0)
        bottom = min(area.bottom, len(self.words))
        if left < right and top < bottom:
            # The first square that shows some of the board, and how far it starts before the board.
            x, west = divmod(left - area.left, scale)
            y, north = divmod(top - area.top, scale)
            words = _merged_down(self.words[top:bottom, left // STRIP : words_in_row(right)], north, scale)
            words[:, -1] &= _mask_up_to(right)
            squares = _merged_across(words, left % STRIP - west, scale)
            shown = grid[y : y + len(squares), x : x + squares.shape[1]]
            shown[:] = squares[: len(shown), : shown.shape[1]]
        return grid

    def state_at(self, x: int, y: int) -> int:
        """It reads one word of each plane, which is a hundred times as fast as drawing one cell."""
        if not (0 <= x < self.width and 0 <= y < len(self.words)):
            return 0
        is_there, *bits = ((int(plane[y, x // STRIP]) >> (x % STRIP)) & 1 for plane in (self.words, *self.state_planes))
        return is_there + sum(bit << place for place, bit in enumerate(bits))

    def state_raster(self, area: Rectangle, scale: int = 1) -> States:
        return drawn_states(
            lambda plane: Rows(plane, self.width).raster(area, scale), self.words, self.state_planes, scale
        )

    def __eq__(self, other: object) -> bool:
        """Rows that have a rim are equal only to those with the same rim."""
        if not isinstance(other, Rows) or (self.width, len(self.state_planes)) != (
            other.width,
            len(other.state_planes),
        ):
            return False
        return all(map(np.array_equal, (self.words, *self.state_planes), (other.words, *other.state_planes)))

    def __hash__(self) -> int:
        return hash(tuple(plane.tobytes() for plane in (self.words, *self.state_planes)))

    @property
    def _last_mask(self) -> np.uint32:
        return _mask_up_to(self.width)

    def _last_words(self) -> Words:
        return self.words[:, -1] & self._last_mask


def _mask_up_to(right: int) -> np.uint32:
    """The bits before column `right`, in the word that holds the last of them."""
    return np.uint32(0xFFFFFFFF >> (-right % STRIP))


def _merged_down(words: Words, missing: int, scale: int) -> Words:
    """The union of every `scale` rows. The first group lacks `missing` rows.

    A reshape is used because it is far quicker than `reduceat`.
    """
    first = words[: scale - missing]
    rest = words[scale - missing :]
    whole = len(rest) // scale * scale
    parts = [np.bitwise_or.reduce(first, keepdims=True)]
    if whole:
        parts.append(np.bitwise_or.reduce(rest[:whole].reshape(-1, scale, words.shape[1]), axis=1))
    if whole < len(rest):
        parts.append(np.bitwise_or.reduce(rest[whole:], keepdims=True))
    return np.concatenate(parts)


def _merged_across(words: Words, start: int, scale: int) -> NDArray[np.bool_]:
    """A column for every `scale` cells from `start`, which is in the first word or less than `scale` before it."""
    padded = np.pad(words, [(0, 0), (int(start < 0), 1)])
    shift = start % STRIP
    words = (padded[:, :-1] >> np.uint32(shift)) | (padded[:, 1:] << np.uint32(STRIP - shift))
    if scale >= STRIP:
        firsts = np.arange(min(0, start // STRIP + 1), words.shape[1], scale // STRIP).clip(0)
        return np.bitwise_or.reduceat(words, firsts, axis=1) != 0
    for distance in range(scale.bit_length() - 1):
        words |= words >> (1 << distance)
    return unpack(words, STRIP * words.shape[1])[:, ::scale]
