"""Catagolue's codes for many states: a body for each bit of a cell's value, all in one box and joined by `_`.

Where cells decay, as in Generations, a live cell has the value 1. A dying one has 2, plus four times the number of
dying states that it has still to pass through. In any other rule the value is the state.

A code is the shortest spelling over every phase and orientation. An object of a wide rule may have thousands of
those, each of hundreds of cells, so a kernel spells them.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lifelab.base.errors import InputError, quoted
from lifelab.cells.strips import Strips
from lifelab.formats.apgcode import cells_of
from lifelab.geometry.points import point, sort, x_of, y_of
from lifelab.geometry.symmetry import Transform
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Bytes, Integers, Struct
from lifelab.rules.rule import Rule
from lifelab.rules.steppers import NOTICE

_FAR = 1 << 40
_STRIP_ROWS = 5
_LONGEST_RUN = 39
_W, _X, _Y, _Z, _JOIN = range(32, 37)  # places in the alphabet
_ALPHABET = np.frombuffer(b"0123456789abcdefghijklmnopqrstuvwxyz_", np.uint8)


def values_of_states(rule: Rule) -> Integers:
    states = np.arange(rule.states)
    decays = tuple(rule.family.live_states) == (1,)
    return np.where(decays & (states > 1), 2 + 4 * (rule.states - 1 - states), states)


class Spelling(NamedTuple):
    body: str
    transform: Transform  # that gives the orientation which it spells


class Speller(Struct):
    """For one rule, on one thread."""

    alphabet: Bytes
    transforms: Integers
    transform_count: int
    keeps_parity: int  # On triangles, a box must begin at a cell that points down.
    points: Integers
    values: Integers
    starts: Integers
    phases: int
    columns: Integers  # for the cells of one layer: the point of a column in its strip, and then the row in that
    text: Bytes
    length: int
    best: Bytes
    best_length: int  # at first, one more than the longest that is wanted
    best_transform: int

    def __init__(self, rule: Rule) -> None:
        super().__init__()
        self._transforms = rule.family.symmetries
        self._values = values_of_states(rule)
        self.alphabet = _ALPHABET
        self.transforms = np.array(self._transforms)
        self.transform_count = len(self._transforms)
        self.keeps_parity = not rule.family.is_kept_by_move(1, 0)

    def shortest(self, points: Integers, states: Integers, sizes: Sequence[int], longest: int) -> Spelling | None:
        """The phases lie end to end, and have these sizes. None if every spelling is longer than `longest`."""
        self.points = points
        self.values = self._values[states]
        self.starts = np.cumsum([0, *sizes])
        self.phases = len(sizes)
        self.reserve(columns=max(sizes), text=longest + 2, best=longest + 2)
        self.best_length = longest + 1
        compiled(spell_shortest, notice=NOTICE)(self)
        if self.best_length > longest:
            return None
        return Spelling(self.best[: self.best_length].tobytes().decode(), self._transforms[self.best_transform])


@kernel
def spell_shortest(speller: Speller) -> None:
    for phase in range(speller.phases):
        for transform in range(speller.transform_count):
            _spell(speller, speller.starts[phase], speller.starts[phase + 1], transform)
            same = 0
            while speller.length == speller.best_length > same and speller.text[same] == speller.best[same]:
                same += 1
            is_earlier = speller.length == speller.best_length > same and speller.text[same] < speller.best[same]
            if speller.length < speller.best_length or is_earlier:
                speller.best_length = speller.length
                speller.best_transform = transform
                for index in range(speller.length):
                    speller.best[index] = speller.text[index]


@inline
def _image(speller: Speller, cell: int, transform: int) -> tuple[int, int]:
    x = x_of(speller.points[cell])
    y = y_of(speller.points[cell])
    matrix = speller.transforms
    at = 4 * transform
    return matrix[at] * x + matrix[at + 1] * y, matrix[at + 2] * x + matrix[at + 3] * y


@kernel
def _spell(speller: Speller, first: int, stop: int, transform: int) -> None:
    left = top = _FAR
    layers = 0
    for cell in range(first, stop):
        x, y = _image(speller, cell, transform)
        left = min(left, x)
        top = min(top, y)
        layers |= speller.values[cell]
    left -= speller.keeps_parity & (left + top)
    speller.length = 0
    layer = 1
    while layer <= layers and speller.length <= speller.best_length:
        count = 0
        for cell in range(first, stop):
            x, y = _image(speller, cell, transform)
            speller.columns[count] = (point(x - left, (y - top) // _STRIP_ROWS) << 3) | ((y - top) % _STRIP_ROWS)
            count += (speller.values[cell] & layer) != 0
        if layer > 1:
            _write(speller, _JOIN)
        _spell_layer(speller, count)
        layer *= 2


@inline
def _spell_layer(speller: Speller, count: int) -> None:
    columns = speller.columns
    sort(columns, 0, count)
    if not count:
        _write(speller, 0)
    strip = next_x = digit = 0
    for index in range(count):
        column = columns[index] >> 3
        digit |= 1 << (columns[index] & 7)
        if index + 1 < count and columns[index + 1] >> 3 == column:
            continue
        while strip < y_of(column) and speller.length <= speller.best_length:
            _write(speller, _Z)
            strip += 1
            next_x = 0
        _write_zeros(speller, x_of(column) - next_x)
        _write(speller, digit)
        next_x = x_of(column) + 1
        digit = 0


@inline
def _write_zeros(speller: Speller, zeros: int) -> None:
    while zeros >= 4 and speller.length <= speller.best_length:
        run = min(zeros, _LONGEST_RUN)
        _write(speller, _Y)
        _write(speller, run - 4)
        zeros -= run
    if zeros > 0:
        _write(speller, 0 if zeros == 1 else _W if zeros == 2 else _X)


@inline
def _write(speller: Speller, character: int) -> None:
    """A text stops growing once it is longer than the best."""
    if speller.length <= speller.best_length:
        speller.text[speller.length] = speller.alphabet[character]
        speller.length += 1


def layers_of(code: str) -> list[list[tuple[int, int]]]:
    """The cells of each body. Codes such as `yl…` have none."""
    match = re.fullmatch(r"((?:wall_|ring_)?x[spq]\d+)_([0-9a-z_]+)", code)
    return [cells_of(f"{match[1]}_{body}") for body in match[2].split("_")] if match else []


def outline_of(code: str) -> list[tuple[int, int]]:
    """The cells that a code spells, in whatever state."""
    return sorted({cell for layer in layers_of(code) for cell in layer})


def strips_of_code(code: str, rule: Rule) -> Strips:
    values: Counter[tuple[int, int]] = Counter()
    for bit, layer in enumerate(layers_of(code)):
        values.update(dict.fromkeys(layer, 1 << bit))
    state_of = {value: state for state, value in enumerate(values_of_states(rule).tolist())}
    if not state_of.keys() >= set(values.values()):
        raise InputError("the apgcode {code} has states that {rule} lacks: give its rule", code=quoted(code), rule=rule)
    points = np.array(list(values), np.int64).reshape(-1, 2)
    states = np.array([state_of[value] for value in values.values()], np.uint8)
    return Strips.from_points(points[:, 0], points[:, 1], states)
