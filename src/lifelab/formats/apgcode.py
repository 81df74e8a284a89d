"""The body of an apgcode: a phase's bounding box in strips five rows high, one digit a column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from lifelab.geometry.points import x_of, y_of
from lifelab.geometry.symmetry import Transform, oriented
from lifelab.jit.structs import Integers

Cells = Sequence[tuple[int, int]]

FEW_CELLS = 200  # over a cycle. For more, `shortest_body` is the quicker

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ZEROS = re.compile("0{2,39}")
_RUNS = {2: "w", 3: "x"} | {length: "y" + _DIGITS[length - 4] for length in range(4, 40)}
_LENGTHS = {run: length for length, run in _RUNS.items()}
_LONGEST_RUN = 39
_RUN_CHARACTERS = np.array([0, 1, *map(len, _RUNS.values())])  # by the number of zeros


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


def shortest_body(cells: Integers, starts: Sequence[int], longest: int) -> str | None:
    """The canonical body over all eight orientations, or None if it is longer than so many characters.

    Phase i is the points `cells[starts[i] : starts[i + 1]]`. Every body's length is worked out in NumPy,
    and only the shortest are spelled.
    """
    sizes = np.diff(starts)
    if sizes.min() > 5 * longest:
        return None
    phase_of = np.repeat(np.arange(len(sizes)), sizes)

    def both_ways(values: Integers) -> tuple[Integers, Integers]:
        low = np.minimum.reduceat(values, starts[:-1])
        high = np.maximum.reduceat(values, starts[:-1])
        return values - low[phase_of], high[phase_of] - values

    own = cells[: starts[-1]]
    images = oriented(both_ways(x_of(own)), both_ways(y_of(own)))
    if np.maximum.reduceat(np.maximum(*images[0]), starts[:-1]).min() > _LONGEST_RUN * longest:
        return None
    lengths = np.array([_body_lengths(phase_of, xs, ys) for xs, ys in images])
    if lengths.min() > longest:
        return None
    bodies = []
    for image, phase in np.argwhere(lengths == lengths.min()).tolist():
        xs, ys = (values[starts[phase] : starts[phase + 1]].tolist() for values in images[image])
        bodies.append(body_of(list(zip(xs, ys, strict=True))))
    return min(bodies)


def _body_lengths(phase_of: Integers, xs: Integers, ys: Integers) -> Integers:
    """For each phase. A column that holds a cell pays for its own digit, and for the zeros and each `z` before it."""
    width = int(xs.max()) + 1
    strips = int(ys.max()) // 5 + 1
    columns = np.sort((phase_of * strips + ys // 5) * width + xs)
    lines, across = np.divmod(columns, width)
    phases, down = np.divmod(lines, strips)
    is_first = np.diff(lines, prepend=-1) > 0
    zeros = np.where(is_first, across, np.diff(across, prepend=0) - 1)  # It is -1 where a column comes again.
    long_runs, rest = np.divmod(zeros, _LONGEST_RUN)
    characters = np.where(zeros < 0, 0, 1 + 2 * long_runs + _RUN_CHARACTERS[rest])
    firsts = np.flatnonzero(np.diff(phases, prepend=-1))
    return np.add.reduceat(characters, firsts) + np.maximum.reduceat(down, firsts)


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
