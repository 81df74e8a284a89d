"""The body of an apgcode: a phase's bounding box in strips five rows high, one digit a column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from lifelab.geometry.symmetry import Transform

Cells = Sequence[tuple[int, int]]

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ZEROS = re.compile("0{2,39}")
_RUNS = {2: "w", 3: "x"} | {length: "y" + _DIGITS[length - 4] for length in range(4, 40)}
_LENGTHS = {run: length for length, run in _RUNS.items()}


def body_of(cells: Cells) -> str:
    """For cells whose least x and least y are 0."""
    strips: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for x, y in cells:
        strip = strips[y // 5]
        strip[x] = strip.get(x, 0) | (1 << (y % 5))
    text = "z".join(
        "".join([_DIGITS[strip.get(x, 0)] for x in range(max(strip, default=-1) + 1)])
        for strip in (strips[number] for number in range(max(strips) + 1))
    )
    return _ZEROS.sub(lambda zeros: _RUNS[len(zeros[0])], text) if "00" in text else text


def canonical(bodies: Iterable[str]) -> str:
    return min(bodies, key=lambda body: (len(body), body))


def image_of(cells: Cells, transform: Transform) -> Cells:
    """With its least x and least y at 0."""
    image = [transform(x, y) for x, y in cells]
    left, top = map(min, zip(*image, strict=True))
    return [(x - left, y - top) for x, y in image]


def canonical_body(phases: Iterable[Cells], maps: Sequence[Transform]) -> str:
    return canonical(body_of(image_of(phase, transform)) for phase in phases for transform in maps)


def cells_of(code: str) -> list[tuple[int, int]]:
    """The cells of the phase that a code spells. Codes such as `yl…` spell none."""
    match = re.fullmatch(r"(?:wall_|ring_)?x[spq]\d+_([0-9a-z]+)", code)
    cells = []
    x = 0
    top = 0
    for token in re.findall("y?.", match[1]) if match else ():
        if token == "z":
            x, top = 0, top + 5
        elif token in _LENGTHS:
            x += _LENGTHS[token]
        else:
            cells += [(x, top + bit) for bit in range(5) if (_DIGITS.index(token) >> bit) & 1]
            x += 1
    return cells
