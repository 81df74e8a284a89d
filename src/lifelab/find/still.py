"""Strict still lifes: the stable shapes that do not come apart into stable pieces."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, combinations, product
from threading import Event
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.base.interrupts import in_background, is_done_soon
from lifelab.base.language import Message
from lifelab.engines.choice import check_threads
from lifelab.find import limits
from lifelab.find.results import Outcome, StillLifes, code_of, wrong_find
from lifelab.find.solving import deadline_after
from lifelab.find.stable_shapes import can_be_parted, stable_shapes
from lifelab.geometry.symmetry import oriented
from lifelab.jit.structs import Indexes
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule
from lifelab.rules.tables import Table
from lifelab.rules.two_state import TwoState

Cell = tuple[int, int]
Shapes = NDArray[np.int32]  # It is indexed [shape, cell, x or y].

_AROUND = [(dx, dy) for dx, dy in product((-1, 0, 1), repeat=2) if dx or dy]
_SHAPES_A_BATCH = 2048


def still_lifes(
    population: int, *, rule: Rule | str = defaults.RULE, timeout: float | None = None, threads: int | None = None
) -> StillLifes:
    """Every strict still life with this many cells, once whichever way it is turned or mirrored."""
    rule = Rule.parse(rule)
    found: dict[str, Pattern] = {}

    def keep(shapes: Shapes) -> None:
        for cells in shapes.tolist():
            found[code_of([cells], rule)] = Pattern.from_cells(cells, rule=rule)

    is_complete = _search(population, rule, timeout, threads, keep)
    outcome = Outcome.NOT_DECIDED if not is_complete else Outcome.FOUND if found else Outcome.NONE
    codes = tuple(sorted(found, key=lambda code: (len(code), code)))
    return StillLifes(outcome, rule, int(population), tuple(found[code] for code in codes), codes)


def count_still_lifes(
    population: int, *, rule: Rule | str = defaults.RULE, timeout: float | None = None, threads: int | None = None
) -> int | None:
    """How many `still_lifes` would list, or None if the time runs out. It names none of them, and keeps none."""
    counts: list[int] = []
    is_complete = _search(population, Rule.parse(rule), timeout, threads, lambda shapes: counts.append(len(shapes)))
    return sum(counts) if is_complete else None


def _search(
    population: int, rule: Rule, timeout: float | None, threads: int | None, keep: Callable[[Shapes], None]
) -> bool:
    """Give the still lifes to `keep`, a batch at a time and from any thread. Return whether there was time for all."""
    population = whole_number(Message("the number of cells"), population, 1, limits.STILL_LIFE_CELLS)
    deadline = deadline_after(timeout)
    threads = check_threads(threads)
    rule.require_steady_binary(Message("a search"))
    if not rule.is_totalistic:
        raise InputError(
            "still lifes are listed only in outer-totalistic rules, and {rule} is not one. To find one still "
            "life, search for an oscillator of period 1",
            rule=rule,
        )
    plain = Rule.of(TwoState(Table(rule.table.stored_bits())))  # This is the same rule without B0.
    parts = threads if can_be_parted(population) else 1
    stop = Event()

    def search_part(part: int) -> bool:
        candidates, width = stable_shapes(population, plain, part, parts)
        for batch in candidates.rounds(most=_SHAPES_A_BATCH):
            if len(shapes := _strict_shapes(batch, width, plain)):
                _confirm_stable(shapes, rule)
                keep(shapes)
            if stop.is_set() or monotonic() >= deadline:
                return False
        return True

    others = [in_background(partial(search_part, part)) for part in range(1, parts)]
    try:
        is_complete = search_part(0)
        for other in others:
            while not is_done_soon(other):
                pass
            is_complete &= other.result()
    finally:
        stop.set()
    return is_complete


def _strict_shapes(batch: Indexes, width: int, rule: Rule) -> Shapes:
    """The strict still lifes that sort first among their eight orientations, moved to (0, 0)."""
    ys, xs = np.divmod(batch[:, :-1], width)
    across, down = ((v - v.min(axis=1, keepdims=True), v.max(axis=1, keepdims=True) - v) for v in (xs, ys))
    own, *images = (np.sort((row << 16) | column, axis=1) for column, row in oriented(across, down))
    is_kept = np.ones(len(own), np.bool_)
    for image in images:
        is_kept &= (image - own)[np.arange(len(own)), (image != own).argmax(axis=1)] >= 0
    shapes = np.stack([own & 0xFFFF, own >> 16], axis=-1)
    for doubtful in np.flatnonzero(is_kept & (batch[:, -1] != 0)):
        is_kept[doubtful] = not _splits(_islands(map(tuple, shapes[doubtful].tolist())), rule)
    return shapes[is_kept]


def _confirm_stable(shapes: Shapes, rule: Rule) -> None:
    """They are run together, each below the last."""
    width, height = shapes.max(axis=(0, 1)) + 5
    grids = np.zeros((len(shapes), height, width), np.bool_)
    grids[np.arange(len(shapes))[:, None], shapes[..., 1] + 2, shapes[..., 0] + 2] = True
    together = grids.reshape(-1, width)
    if not np.array_equal(rule.table.step(together, odd=False), together[1:-1, 1:-1]):
        raise wrong_find(Pattern.from_array(together, rule=rule))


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
    return rule.birth.isdisjoint(count for cell, count in neighbours.items() if cell not in cells)
