"""The cells of a view, read out of a simulation."""

import numpy as np
from numpy.typing import NDArray

from lifelab.app.model.camera import View
from lifelab.bits.structs import Words
from lifelab.cells.packed import unpack, words_in_row
from lifelab.cells.rows import Rows
from lifelab.cells.strips import STRIP
from lifelab.patterns.simulation import Simulation


def cells_in(view: View, simulation: Simulation) -> NDArray[np.bool_]:
    """As `Simulation.window`. A view's squares line up with a board's words, so only those in it need be read."""
    area, scale = view.area, view.scale
    rows = simulation._cells() if simulation.board else None
    if not isinstance(rows, Rows) or scale > len(rows.words):
        return simulation.window(area.left, area.top, view.width, view.height, scale=scale)
    left, right = max(0, area.left) // STRIP * STRIP, min(rows.width, area.right)
    top, bottom = max(0, area.top), min(len(rows.words), area.bottom)
    cells = np.zeros((view.height, view.width), np.bool_)
    if left < right and top < bottom and area.left < right:
        words = _merged_down(rows.words[top:bottom, left // STRIP : words_in_row(right)], scale)
        squares = _merged_across(Rows(words, right - left).copy(), scale)
        x, y = left // scale - view.left, top // scale - view.top
        squares = squares[:, max(0, -x) : view.width - x]
        cells[y:, max(0, x) :][: len(squares), : squares.shape[1]] = squares
    return cells


def _merged_down(words: Words, scale: int) -> Words:
    whole = len(words) // scale * scale
    bands = np.bitwise_or.reduce(words[:whole].reshape(-1, scale, words.shape[1]), axis=1)
    rest = np.bitwise_or.reduce(words[whole:], keepdims=True)
    return np.concatenate([bands, rest]) if whole < len(words) else bands


def _merged_across(words: Words, scale: int) -> NDArray[np.bool_]:
    if scale >= STRIP:
        return np.bitwise_or.reduceat(words, np.arange(0, words.shape[1], scale // STRIP), axis=1) != 0
    for distance in range(scale.bit_length() - 1):
        words |= words >> (1 << distance)
    return unpack(words, STRIP * words.shape[1])[:, ::scale]
