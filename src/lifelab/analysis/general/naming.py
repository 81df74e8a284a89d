"""The code, kind and symmetry of one object, from its phases."""

from collections.abc import Sequence

import numpy as np

from lifelab.analysis.general.cells import STATE_BITS, STATE_MASK, place_of
from lifelab.analysis.species import Species, kind_of
from lifelab.formats.layered_codes import Speller
from lifelab.geometry.points import point, x_of, y_of
from lifelab.geometry.symmetry import IDENTITY, SQUARE, Transform, group_name
from lifelab.jit.structs import Integers
from lifelab.rules.family import Lattice
from lifelab.rules.rule import Rule

_LONGEST_BODY = 1280  # Catagolue's limit
_CELLS_A_CHARACTER = 5


class Namer:
    """For one rule, on one thread."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._speller = Speller(rule)

    def species(
        self, phases: Sequence[Integers], moves: bool, odd: bool = False, prefix: str = "", longest: int = _LONGEST_BODY
    ) -> Species:
        """From a whole period. `odd` is the parity of its first phase, as a code spells cells on a dead background."""
        period = len(phases)
        coded = phases[odd::2] if self._rule.strobes else phases
        spelling = None
        if short := [cells for cells in coded if len(cells) <= _CELLS_A_CHARACTER * longest]:
            cells = np.concatenate(short)
            spelling = self._speller.shortest(place_of(cells), cells & STATE_MASK, list(map(len, short)), longest)
        if spelling is None:
            return oversized(coded[0], period, moves, prefix)
        if self._rule.family.lattice is Lattice.HEXAGONAL:  # One code has one symmetry, however it was sheared.
            coded = [image_of(cells, spelling.transform) for cells in coded]
        # Every phase keeps the symmetries that the first shares with the rule.
        symmetry = symmetry_of_phases(coded[:1] if set(SQUARE) <= set(self._rule.family.symmetries) else coded)
        code = f"{prefix}x{_label(period, len(coded[0]), moves)}_{spelling.body}"
        return Species(code, kind_of(period, moves), period, symmetry)


def oversized(cells: Integers, period: int, moves: bool, prefix: str = "") -> Species:
    """One code stands for many shapes, so the symmetry is that of these cells."""
    code = f"{prefix}ov_{_label(period, len(cells), moves)}"
    return Species(code, kind_of(period, moves), period, symmetry_of_phases([cells]))


def symmetry_of_phases(phases: Sequence[Integers]) -> str:
    """The group of the square's symmetries under which each cell of each phase lands on one of its own state."""
    kept = list(SQUARE[1:])
    for cells in phases:
        if kept:
            original = image_of(cells, IDENTITY)
            kept = [transform for transform in kept if np.array_equal(image_of(cells, transform), original)]
    return group_name([IDENTITY, *kept])


def image_of(cells: Integers, transform: Transform) -> Integers:
    """Sorted, with the corner of its box at 0."""
    xs, ys = transform(x_of(place_of(cells)), y_of(place_of(cells)))
    return np.sort((point(xs - xs.min(), ys - ys.min()) << STATE_BITS) | (cells & STATE_MASK))


def _label(period: int, population: int, moves: bool) -> str:
    return f"q{period}" if moves else f"s{population}" if period == 1 else f"p{period}"
