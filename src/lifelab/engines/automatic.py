"""The plane, on whichever is quicker: an engine that takes every generation, or HashLife.

Nobody can tell beforehand, so both are timed. The direct engine starts. HashLife is slow until it has learnt a
pattern, so it gets an allowance: half the geometric mean of the time that the direct engine has spent and the
time that it would still need. A short run gives it nothing, and an astronomical one gives it nearly everything.
It keeps the pattern beyond its allowance for as long as it is the quicker.
"""

from collections.abc import Callable
from concurrent.futures import Future
from math import inf, sqrt
from time import perf_counter
from typing import TYPE_CHECKING

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.base.interrupts import in_background, is_done_soon
from lifelab.cells.configuration import Configuration, compact
from lifelab.cells.interface import Cells
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.strips import Strips
from lifelab.engines.interface import Engine
from lifelab.geometry.rectangles import Rectangle

if TYPE_CHECKING:
    from lifelab.engines.hashlife.engine import HashLife

# In seconds.
_LEAST_TRIAL, _LEAST_TRIAL_WITH_COMPILE = 0.1, 3.0
_MOVING_A_CELL, _STEPPING_A_CELL = 1e-7, 5e-10  # from one engine to the other, and a guess for one generation
_BEARABLE = 600.0  # for the direct engine, when HashLife has too little memory

_MOST_CELLS = 1 << 25  # of a tree that goes to the direct engine
# While the pace falls to this share in each doubling of the time, the run is not believed to be long, within reason.
_SETTLING, _REASON = 0.85, 200


class Automatic:
    def __init__(
        self, start: Configuration, make_direct: Callable[[Configuration], Engine], *, megabytes: float
    ) -> None:
        cells = start.cells
        self._rule = start.rule
        self._make_direct = make_direct
        self._odd = start.odd
        self._megabytes = megabytes
        self._hashlife: HashLife | None = None
        self._successor: Future[Engine] | None = None
        self._can_go_direct = self._can_hash = True
        self._direct_seconds = self._hashing_seconds = self._lag = 0.0
        self._patience = _LEAST_TRIAL  # how far HashLife may lag before it is judged
        self._pace, self._counted = 0.0, 1  # the direct engine's seconds for a generation, and of how many cells
        self._checked_at = 0.0
        self._checked_pace = inf
        self._is_settling = True
        self._engine = self._direct_or_hashing(cells) if isinstance(cells, Strips) else self._hashing(cells)
        if not isinstance(cells, Strips):
            population = self._counted = min(cells.population + 1, _MOST_CELLS)
            self._direct_seconds = population * _MOVING_A_CELL
            self._pace = population * _STEPPING_A_CELL

    def advance(self, most: int) -> int:
        if self._successor:
            self._hand_over(self._successor, most)
            return 0
        if self._engine is not self._hashlife and most > limits.COORDINATE:
            self._call_in(self._hashing)
            return 0
        began = perf_counter()
        try:
            done = self._engine.advance(most)
        except InputError:
            if not self._has_way_out(most):
                raise
            return 0
        self._odd ^= self._rule.strobes and done % 2 == 1
        judge = self._judge_hashlife if self._engine is self._hashlife else self._judge_direct
        judge(perf_counter() - began, done, most - done)
        return done

    @property
    def population(self) -> int:
        return self._engine.population

    def cells(self, area: Rectangle | None = None) -> Cells:
        return self._engine.cells(area)

    def _judge_direct(self, seconds: float, done: int, left: int) -> None:
        self._direct_seconds += seconds
        self._lag += seconds  # a large pattern takes several calls for one generation
        if not done:
            return
        self._pace = self._lag / done
        self._lag = 0.0
        if self._direct_seconds > 2 * self._checked_at:
            self._is_settling = self._pace < _SETTLING * self._checked_pace
            self._checked_at = self._direct_seconds
            self._checked_pace = self._pace
        if self._is_settling and self._directly(left) < _REASON * self._direct_seconds:
            return
        trial = self._allowance(left) - self._hashing_seconds
        least = max(_LEAST_TRIAL, self._hashing_seconds / 2, self._counted * _MOVING_A_CELL)
        if self._can_hash and trial > least:
            from lifelab.engines.hashlife.engine import is_compiled

            if self._hashlife or is_compiled() or trial > _LEAST_TRIAL_WITH_COMPILE:
                self._counted = max(1, self.population)
                if trial > self._counted * _MOVING_A_CELL:
                    self._call_in(self._hashing)

    def _judge_hashlife(self, seconds: float, done: int, left: int) -> None:
        self._hashing_seconds += seconds
        self._lag = max(0.0, self._lag + seconds - self._directly(done))
        # A jump that has yet to land is no lag until the direct engine would have gone as far.
        credit = self._directly(self._hashlife.under_way) if self._hashlife else 0.0
        if self._lag > self._patience + credit and self._hashing_seconds > self._allowance(left):
            population = min(self.population, _MOST_CELLS)
            if population > 2 * self._counted:  # so the direct engine would be slower by now
                self._pace *= population / self._counted
                self._counted = population
                self._lag = 0.0
            elif self._suits_direct() and self._lag > population * _MOVING_A_CELL:
                self._call_in(self._direct_or_hashing)
            else:
                self._patience = 2 * self._lag  # counting the cells takes time too

    def _allowance(self, left: int) -> float:
        needed = self._directly(left)
        return min(needed, sqrt(self._direct_seconds * needed)) / 2

    def _directly(self, generations: int) -> float:
        return self._pace * min(generations, limits.COORDINATE)

    def _suits_direct(self) -> bool:
        return self._can_go_direct and self.population <= _MOST_CELLS and self.cells().is_within_reach

    def _has_way_out(self, left: int) -> bool:
        """After one engine has met its limit, call in the other if it can serve."""
        if self._engine is not self._hashlife:
            self._can_go_direct = False
            return self._can_hash and self._call_in(self._hashing)
        self._can_hash = not (self._directly(left) < _BEARABLE and self._suits_direct())
        return not self._can_hash and self._call_in(self._direct_or_hashing)

    def _call_in(self, make: Callable[[Cells], Engine]) -> bool:
        """On a thread, since a compile or a large pattern would keep Ctrl-C waiting."""
        cells = compact(self.cells())
        self._successor = in_background(lambda: make(cells))
        self._lag = 0.0
        return True

    def _hand_over(self, successor: Future[Engine], left: int) -> None:
        if is_done_soon(successor):
            self._successor = None
            try:
                self._engine = successor.result()
            except InputError:
                if not self._can_go_direct or left > limits.COORDINATE or self._directly(left) > _BEARABLE:
                    raise
                self._can_hash = False

    def _direct_or_hashing(self, cells: Cells) -> Engine:
        try:
            return self._make_direct(Configuration(cells, self._rule, odd=self._odd))
        except InputError:
            self._can_go_direct = False
            return self._hashlife or self._hashing(cells)

    def _hashing(self, cells: Cells) -> Engine:
        from lifelab.engines.hashlife.engine import HashLife

        if self._hashlife:
            self._hashlife.restart(Tree.of(cells), odd=self._odd)
        else:
            self._hashlife = HashLife(Tree.of(cells), self._rule, odd=self._odd, megabytes=self._megabytes)
        return self._hashlife
