"""The neighbourhoods of Larger than Life, each as a square array of weights with the cell in its middle."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError, quoted
from lifelab.geometry.symmetry import HEXAGON, IDENTITY, MIRROR_LEFT_RIGHT, SQUARE, Transform
from lifelab.rules.family import Lattice

Weights = NDArray[np.int32]

MOST_RANGE = 500
_MOST_RANGE_OF = {"L": 250, "G": 50}
# The weight at (x, y) for a range r. x runs right and y runs down.
_SHAPES: dict[str, Callable[[Any, Any, int], Any]] = {
    "M": lambda x, y, r: abs(x) + abs(y) <= 2 * r,
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "+": lambda x, y, r: x * y == 0,
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x * y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x * y == 0) | (x == y),
    "3": lambda x, y, r: ((x * y == 0) & (x + y <= 0)) | ((x == y) & (x > 0)),
    "L": lambda x, y, r: (abs(y) <= r) & (abs(x) + abs(y) <= 2 * r + (y < 0)),
    "G": lambda x, y, r: (r + 1 - abs(x)) * (r + 1 - abs(y)),
}
_LATTICES = {"H": Lattice.HEXAGONAL, "A": Lattice.HEXAGONAL, "3": Lattice.HEXAGONAL, "L": Lattice.TRIANGULAR}
_LISTED = re.compile(r"(?P<kind>[@W])(?P<digits>[0-9A-F]*+)(?:,(?P<state_digits>[0-9A-F]++))?(?P<lattice>[HL]?)")


@dataclass(frozen=True)
class Neighbourhood:
    """On a triangular lattice the weights are those of a cell whose x + y is even. The others' are upside down."""

    range: int
    kind: str = "M"  # the letter after N
    digits: str = ""  # of a custom or a weighted neighbourhood
    state_digits: str = ""  # the weight of each state, if they are given
    suffix: str = ""  # H or L, for the lattice of a custom or a weighted neighbourhood

    def __post_init__(self) -> None:
        most = _MOST_RANGE_OF.get(self.kind, MOST_RANGE)
        if not 1 <= self.range <= most:
            raise InputError("the range must be from 1 to {most}, not {range}", most=most, range=self.range)
        cells = (2 * self.range + 1) ** 2
        lengths = {"@": [cells // 4], "W": [cells, 2 * cells]}.get(self.kind, [0])
        if len(self.digits) not in lengths:
            wanted = " or ".join(f"{length:,}" for length in lengths)
            found = len(self.digits)
            raise InputError(
                "N{kind} needs {wanted} hexadecimal digits at range {range}, not {found:,}",
                kind=self.kind,
                wanted=wanted,
                range=self.range,
                found=found,
            )
        if self.state_digits and self.kind != "W":
            raise InputError("only a weighted neighbourhood, NW, can give weights to states")

    @classmethod
    def read(cls, range: int, text: str) -> "Neighbourhood":
        """The text is what follows the N, in capitals."""
        if text in _SHAPES:
            return cls(range, text)
        if listed := _LISTED.fullmatch(text):
            return cls(range, *listed.groups(""))
        raise InputError(
            "the neighbourhood must be N and one of {shapes} W @, not {text}",
            shapes=" ".join(_SHAPES),
            text=quoted("N" + text),
        )

    def __str__(self) -> str:
        state_digits = f",{self.state_digits}" if self.state_digits else ""
        return f"N{self.kind}{(self.digits + state_digits).lower()}{self.suffix}"

    @property
    def reach(self) -> int:
        """A row of triangles has two cells for each step of the range."""
        return 2 * self.range if self.kind == "L" else self.range

    @property
    def lattice(self) -> Lattice:
        return _LATTICES.get(self.suffix or self.kind, Lattice.SQUARE)

    @cached_property
    def weights(self) -> Weights:
        """Indexed [y, x]. The middle weight is whatever suits the shape, so see `own_weight`."""
        side = 2 * self.reach + 1
        if self.kind in _SHAPES:
            steps = np.arange(-self.reach, self.reach + 1, dtype=np.int32)
            return _SHAPES[self.kind](steps[None, :], steps[:, None], self.range).astype(np.int32)
        digits = _values_of(self.digits)
        if self.kind == "@":
            bits = (digits[:, None] >> [3, 2, 1, 0]) & 1
            return np.insert(bits.ravel(), side * side // 2, 1).astype(np.int32).reshape(side, side)
        # The highest bit of a weight is its sign.
        values, sign = (digits, 8) if len(digits) == side * side else (16 * digits[::2] + digits[1::2], 128)
        return np.where(values & sign, -(values & (sign - 1)), values).reshape(side, side)

    @property
    def own_weight(self) -> int:
        """How much of the middle weight a rule's counts leave out. Only weighted rules count the cell itself."""
        return 0 if self.kind in "WG" else int(self.weights[self.reach, self.reach])

    @property
    def state_weights(self) -> list[int]:
        """The weights of the first states. Any later state weighs nothing."""
        return _values_of(self.state_digits or "01").tolist()

    @cached_property
    def most_count(self) -> int:
        return (int(self.weights.clip(0).sum(dtype=np.int64)) - self.own_weight) * max(self.state_weights)

    @cached_property
    def offsets(self) -> frozenset[tuple[int, int]]:
        is_seen = self.weights != 0
        if self.lattice is Lattice.TRIANGULAR:
            is_seen = is_seen | is_seen[::-1]
        ys, xs = np.nonzero(is_seen)
        return frozenset(zip((xs - self.reach).tolist(), (ys - self.reach).tolist(), strict=True)) - {(0, 0)}

    @cached_property
    def symmetries(self) -> tuple[Transform, ...]:
        candidates = {Lattice.SQUARE: SQUARE, Lattice.HEXAGONAL: HEXAGON}
        return tuple(filter(self._is_kept_by, candidates.get(self.lattice, (IDENTITY, MIRROR_LEFT_RIGHT))))

    def _is_kept_by(self, transform: Transform) -> bool:
        ys, xs = np.nonzero(self.weights)
        across, down = transform(xs - self.reach, ys - self.reach)
        if max(abs(across).max(initial=0), abs(down).max(initial=0)) > self.reach:
            return False
        return np.array_equal(self.weights[down + self.reach, across + self.reach], self.weights[ys, xs])


def _values_of(digits: str) -> Weights:
    codes = np.frombuffer(digits.encode(), np.uint8).astype(np.int32)
    return np.where(codes <= ord("9"), codes - ord("0"), codes - ord("A") + 10)
