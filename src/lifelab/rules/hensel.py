"""Isotropic rules: after a count, letters pick among the shapes that so many neighbours make.

The letters are Alan Hensel's for eight neighbours, and Paul Callahan's for six: ortho, meta and para.
"""

import re
from functools import cache

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.geometry.symmetry import HEXAGON, SQUARE
from lifelab.rules.tables import HEXAGONAL, MOORE, transformed

_CLOCKWISE = {MOORE: (1, 2, 5, 8, 7, 6, 3, 0), HEXAGONAL: (1, 5, 8, 7, 3, 0)}  # the places, from the north
_SYMMETRIES = {MOORE: SQUARE, HEXAGONAL: HEXAGON}
# One orientation of each shape, as steps clockwise. Shapes of more than half the cells are the others' complements.
_SHAPES = {
    MOORE: (
        "",
        "c1 e0",
        "a01 c13 e02 i04 k03 n15",
        "a012 c135 e024 i017 j016 k025 n013 q015 r014 y035",
        "a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145",
    ),
    HEXAGONAL: ("", "0", "m02 o01 p03", "m013 o012 p024"),
}


@cache
def _shapes(count: int, neighbours: int) -> dict[str, frozenset[int]]:
    """Every orientation of each shape with so many cells, under the shape's letter. A lone shape has no letter."""
    places = _CLOCKWISE[neighbours]
    if 2 * count > len(places):
        complements = _shapes(len(places) - count, neighbours)
        return {letter: frozenset(neighbours ^ cells for cells in shape) for letter, shape in complements.items()}
    shapes = {}
    for word in _SHAPES[neighbours][count].split(" "):
        letter = word.rstrip("01234567")
        cells = sum(1 << places[int(step)] for step in word.removeprefix(letter))
        shapes[letter] = frozenset(transformed(cells, way) for way in _SYMMETRIES[neighbours])
    return shapes


def read_hensel(text: str, neighbours: int) -> set[int]:
    """The arrangements of neighbours that one side of a rule lists, such as `2-i34q`."""
    chosen: set[int] = set()
    for digit, minus, letters in re.findall(r"(\d)(-?)([a-z]*)", text):
        shapes = _shapes(int(digit), neighbours)
        if unknown := set(letters) - set(shapes):
            lattice = Message(" on a hexagonal lattice") if neighbours == HEXAGONAL else ""
            raise InputError(
                "no shape is called {digit}{unknown}{lattice}", digit=digit, unknown=min(unknown), lattice=lattice
            )
        kept = set(letters) if letters and not minus else set(shapes) - set(letters)
        chosen = chosen.union(*(shapes[letter] for letter in kept))
    return chosen


def write_hensel(chosen: set[int], neighbours: int) -> str:
    """Each count lists the letters that it has or, if that is shorter, those that it lacks."""
    text = ""
    for count in range(neighbours.bit_count() + 1):
        has = [letter for letter, shape in _shapes(count, neighbours).items() if shape <= chosen]
        lacks = [letter for letter in _shapes(count, neighbours) if letter not in has]
        if has:
            ways = ["".join(has), "-" + "".join(lacks)]
            ways = ways if neighbours == MOORE else ways[::-1]  # Golly and Catagolue break a tie in these ways
            text += str(count) + (min(ways, key=len) if lacks else "")
    return text
