"""Strict still lifes: the stable shapes that do not come apart into stable pieces."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, product
from math import isqrt
from time import monotonic

import numpy as np

from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.find import limits
from lifelab.find.results import Outcome, StillLifes, code_of, confirm
from lifelab.find.solving import deadline_after
from lifelab.find.stable_shapes import stable_shapes
from lifelab.geometry.symmetry import oriented
from lifelab.jit.structs import Indexes
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule
from lifelab.rules.tables import Table
from lifelab.rules.two_state import TwoState

Cell = tuple[int, int]

_AROUND = [(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
_GAP = 4


def still_lifes(population: int, *, rule: Rule | str = defaults.RULE, timeout: float | None = None) -> StillLifes:
    """Every strict still life with this many cells, once whichever way it is turned or mirrored."""
    population = whole_number("the number of cells", population, 1, limits.STILL_LIFE_CELLS)
    rule = Rule.parse(rule)
    deadline = deadline_after(timeout)
    rule.require_binary("a search")
    rule.require_steady("a search")
    if not rule.is_totalistic:
        raise InputError(
            f"still lifes are listed only in outer-totalistic rules, and {rule} is not one. "
            "To find one still life, search for an oscillator of period 1"
        )
    plain = Rule.of(TwoState(Table(rule.table.stored_bits())))  # This is the same rule without B0.
    shapes, width = stable_shapes(population, plain)
    found: dict[str, Pattern] = {}
    is_complete = True
    for batch in shapes.rounds(most=1024):
        strict = [
            cells for cells in _canonical_shapes(*np.divmod(batch, width)[::-1]) if not _splits(_islands(cells), plain)
        ]
        patterns = [Pattern.from_cells(cells, rule=rule) for cells in strict]
        if patterns:
            together = laid_out(patterns)
            confirm(together.advance() == together, together)
        found |= {code_of([cells], rule): pattern for cells, pattern in zip(strict, patterns, strict=True)}
        if monotonic() >= deadline:
            is_complete = False
            break
    outcome = Outcome.NOT_DECIDED if not is_complete else Outcome.FOUND if found else Outcome.NONE
    codes = tuple(sorted(found, key=lambda code: (len(code), code)))
    return StillLifes(outcome, rule, population, tuple(found[code] for code in codes), codes)


def laid_out(patterns: Sequence[Pattern]) -> Pattern:
    """The patterns in rows and columns, too far apart to touch. Each must have its corner at (0, 0)."""
    pitch = _GAP + max(max(each.width, each.height) for each in patterns)
    columns = isqrt(len(patterns) - 1) + 1
    cells = [
        (x + index % columns * pitch, y + index // columns * pitch)
        for index, pattern in enumerate(patterns)
        for x, y in pattern.cells()
    ]
    return Pattern.from_cells(cells, rule=patterns[0].rule)


def _canonical_shapes(xs: Indexes, ys: Indexes) -> list[list[Cell]]:
    """The shapes that sort first among their eight orientations, moved to (0, 0)."""
    across, down = ((v - v.min(axis=1, keepdims=True), v.max(axis=1, keepdims=True) - v) for v in (xs, ys))
    own, *images = (np.sort((row << 16) | column, axis=1) for column, row in oriented(across, down))
    is_first = np.ones(len(own), np.bool_)
    for image in images:
        is_first &= (image - own)[np.arange(len(own)), (image != own).argmax(axis=1)] >= 0
    return [[(cell & 0xFFFF, cell >> 16) for cell in shape] for shape in own[is_first].tolist()]


def _islands(cells: Iterable[Cell]) -> list[list[Cell]]:
    left = set(cells)
    islands = []
    while left:
        island = [left.pop()]
        for x, y in island:
            joined = left.intersection((x + dx, y + dy) for dx, dy in _AROUND)
            left -= joined
            island += joined
        islands.append(island)
    return islands


def _splits(islands: list[list[Cell]], rule: Rule) -> bool:
    """Whether the islands can be parted into two or more sets, each of which is stable alone."""
    first, *others = islands
    for size in range(len(others)):
        for companions in combinations(others, size):
            rest = [island for island in others if island not in companions]
            if _is_stable([first, *companions], rule) and (_is_stable(rest, rule) or _splits(rest, rule)):
                return True
    return False


def _is_stable(islands: list[list[Cell]], rule: Rule) -> bool:
    """Whole islands keep all their neighbours, so only a birth can make them unstable."""
    cells = set(chain.from_iterable(islands))
    neighbours = Counter((x + dx, y + dy) for x, y in cells for dx, dy in _AROUND)
    return not any(count in rule.birth for cell, count in neighbours.items() if cell not in cells)
