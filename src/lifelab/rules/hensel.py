"""Alan Hensel's notation for isotropic rules: after a count, letters pick among the shapes that so many cells make."""

import re
from functools import cache

from lifelab.base.errors import InputError
from lifelab.geometry.symmetry import SQUARE
from lifelab.rules.tables import MOORE, transformed

_CLOCKWISE = 1, 2, 5, 8, 7, 6, 3, 0  # the places of the neighbours, from the north
# One orientation of each shape, as steps clockwise. Those of 5, 6 and 7 cells are the complements of 3, 2 and 1.
_SHAPES = (
    "c1 e0",
    "a01 c13 e02 i04 k03 n15",
    "a012 c135 e024 i017 j016 k025 n013 q015 r014 y035",
    "a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145",
)


@cache
def _shapes(count: int) -> dict[str, frozenset[int]]:
    """Every orientation of each shape with so many cells, under the shape's letter."""
    if count == 0:
        return {"": frozenset({0})}
    if count > 4:
        return {letter: frozenset(MOORE ^ cells for cells in shape) for letter, shape in _shapes(8 - count).items()}
    samples = {word[0]: sum(1 << _CLOCKWISE[int(step)] for step in word[1:]) for word in _SHAPES[count - 1].split()}
    return {letter: frozenset(transformed(cells, way) for way in SQUARE) for letter, cells in samples.items()}


def read_hensel(text: str) -> set[int]:
    """The arrangements of neighbours that one side of a rule lists, such as `2-i34q`."""
    chosen: set[int] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        shapes = _shapes(int(digit))
        if unknown := set(letters) - set(shapes):
            raise InputError(f"no shape is called {digit}{min(unknown)}")
        kept = set(letters) if letters and not minus else set(shapes) - set(letters)
        chosen = chosen.union(*(shapes[letter] for letter in kept))
    return chosen


def write_hensel(chosen: set[int]) -> str:
    """Each count lists the letters that it has or, if that is shorter, those that it lacks."""
    text = ""
    for count in range(9):
        has = [letter for letter, shape in _shapes(count).items() if shape <= chosen]
        lacks = [letter for letter in _shapes(count) if letter not in has]
        if has:
            text += str(count) + (min("".join(has), "-" + "".join(lacks), key=len) if lacks else "")
    return text
