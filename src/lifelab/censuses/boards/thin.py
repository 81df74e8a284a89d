"""Thin tori, whose rows soon become all alike. Such a board is a ring of cells under a one-dimensional rule.

In Life that is Wolfram's rule 22, which stays chaotic for some 500,000 generations on a ring of 100 cells.
So 256 rings are run at once: a cell is one vector, and each bit of it, a lane, belongs to another ring.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.cells.packed import pack, unpack
from lifelab.jit.cache import compiled
from lifelab.jit.circuits import Circuit, Gate, evaluate
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag
from lifelab.jit.status import StoppedError
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import LANES, VECTOR_BITS, Vector, and_not, broadcast, load, nonzero_lanes, store
from lifelab.rules.rule import Rule

Cells = NDArray[np.bool_]  # indexed [ring, x]
Mask = NDArray[np.bool_]  # indexed [ring]

_FIRST_CHECKPOINT = 1 << 12
_CELLS_A_CALL = 1 << 24  # about a hundredth of a second
_COLUMNS = 0b001_001_001, 0b010_010_010, 0b100_100_100
_STILL, _STEPPED, _MARKED = range(3)


class Cycles(NamedTuple):
    """For each ring. A period of 0 means that its lifespan or its period is over the limit."""

    lifespans: Integers
    periods: Integers
    settled: Cells
    envelopes: Cells


def ring_circuit(rule: Rule) -> Circuit:
    """The rule for rows that are all alike, from the west, middle and east cells, as an xor of products."""
    transitions = rule.table.transitions()
    terms = [transitions[sum(_COLUMNS[cell] for cell in range(3) if case >> cell & 1)] for case in range(8)]
    for cell in 1, 2, 4:
        terms = [term ^ (terms[case ^ cell] if case & cell else False) for case, term in enumerate(terms)]
    # The signal of each product, by the set of its cells. Signal 7 is always 0.
    gates = [Gate("and", 0, 1), Gate("and", 0, 2), Gate("and", 1, 2), Gate("and", 3, 2), Gate("xor", 0, 0)]
    for case, signal in enumerate((0, 1, 3, 2, 4, 5, 6), start=1):
        if terms[case]:
            gates.append(Gate("xor", 2 + len(gates), signal))
    return Circuit(tuple(gates), 2 + len(gates))


class Rings(Struct):
    length: int
    cells: Words
    others: Words  # a second copy of each ring
    use: int  # whether `others` stays still, is stepped too, or is marked wherever a cell is alive
    generations: int  # the most to run in one call
    # These have a bit for each ring.
    watched: Words
    matched: Words  # It is watched, and its two copies are equal.

    def __init__(self, rule: Rule, length: int, stop: Flag) -> None:
        super().__init__()
        self.length = length
        self.reserve(matched=LANES)
        self._stop = stop
        self._kernel = compiled(run_rings, ring_circuit(rule))

    def cycles(self, starts: Cells, latest_entry: int, longest_period: int) -> Cycles:
        """Of up to 256 rings."""
        count = len(starts)
        starts = np.pad(starts, ((0, VECTOR_BITS - count), (0, 0)))
        periods = self._periods(starts, latest_entry, longest_period)
        # A copy that is one period ahead first equals the ring when the cycle is entered.
        ahead, _ = self._after(starts, periods)
        lifespans = np.zeros(VECTOR_BITS, np.int64)
        settled = starts.copy()
        waiting = (periods > 0) & (ahead != starts).any(axis=1)
        for time, rings in self._matches(starts, ahead, _STEPPED, waiting, latest_entry):
            lifespans[rings] = time
            settled[rings] = self._copy(self.cells)[rings]
        _, envelopes = self._after(settled, periods)
        return Cycles(lifespans[:count], periods[:count], settled[:count], envelopes[:count])

    def _periods(self, cells: Cells, latest_entry: int, longest_period: int) -> Integers:
        """Brent's method: compare each generation with a checkpoint, which moves on ever more rarely."""
        periods = np.zeros(VECTOR_BITS, np.int64)
        checkpoint = 0
        while not periods.all():
            is_last = checkpoint == latest_entry
            wait = longest_period if is_last else min(max(checkpoint, _FIRST_CHECKPOINT), latest_entry - checkpoint)
            for time, rings in self._matches(cells, cells, _STILL, periods == 0, wait):
                periods[rings] = time
            if is_last:
                break
            cells = self._copy(self.cells)
            checkpoint += wait
        return np.where(periods <= longest_period, periods, 0)

    def _after(self, starts: Cells, generations: Integers) -> tuple[Cells, Cells]:
        """Each ring after its own number of generations, and the cells that were alive on the way."""
        ends = starts.copy()
        envelopes = starts.copy()
        self._hold(starts, starts, _MARKED)
        self.watched = np.zeros(LANES, np.uint32)
        time = 0
        for end in np.unique(generations).tolist():
            while time < end:
                time += self._run(end - time)
            rings = generations == end
            ends[rings] = self._copy(self.cells)[rings]
            envelopes[rings] = self._copy(self.others)[rings]
        return ends, envelopes

    def _matches(self, cells: Cells, others: Cells, use: int, watched: Mask, most: int) -> Iterator[tuple[int, Mask]]:
        """Each generation at which some of the watched rings first equal their copies, and those rings."""
        self._hold(cells, others, use)
        self.watched = pack(watched[None, :])
        time = 0
        while time < most and self.watched.any():
            time += self._run(most - time)
            if self.matched.any():
                self.watched ^= self.matched
                yield time, unpack(self.matched[None, :], VECTOR_BITS)[0]

    def _hold(self, cells: Cells, others: Cells, use: int) -> None:
        self.reserve(cells=self.length * LANES, others=self.length * LANES)
        self.cells[:] = pack(cells.T).ravel()
        self.others[:] = pack(others.T).ravel()
        self.use = use

    def _copy(self, words: Words) -> Cells:
        return unpack(words.reshape(self.length, LANES), VECTOR_BITS).T

    def _run(self, most: int) -> int:
        if self._stop.raised:
            raise StoppedError
        self.generations = min(most, 1 + _CELLS_A_CALL // self.length)
        return self._kernel(self)


@kernel
def run_rings(circuit: Circuit, rings: Rings) -> int:
    """Returns the generations that it ran. It stops early as soon as a watched ring equals its copy."""
    cells = rings.cells
    others = rings.others
    stop = rings.length * LANES
    matched = broadcast(0)
    generation = 0
    while generation < rings.generations and not nonzero_lanes(matched):
        if rings.use == _STEPPED:
            _step(circuit, others, others, stop)
        matched = and_not(load(rings.watched, 0), _step(circuit, cells, others, stop))
        for at in range(0, stop if rings.use == _MARKED else 0, LANES):
            store(others, at, load(others, at) | load(cells, at))
        generation += 1
    store(rings.matched, 0, matched)
    return generation


@inline
def _step(circuit: Circuit, cells: Words, others: Words, stop: int) -> Vector:
    """Advance the cells in place, and return the lanes in which they then differ from the others."""
    last = stop - LANES
    west = load(cells, last)
    first = middle = load(cells, 0)
    differences = broadcast(0)
    for at in range(0, last, LANES):
        east = load(cells, at + LANES)
        new = evaluate(circuit, west, middle, east)
        store(cells, at, new)
        differences |= new ^ load(others, at)
        west, middle = middle, east
    new = evaluate(circuit, west, middle, first)
    store(cells, last, new)
    return differences | (new ^ load(others, last))
