"""Labelling an array by its runs: the unbroken stretches of cells in a row.

Rows are packed 32 cells to a word, with bit 0 on the left. Runs are numbered from 1 in reading order,
so a cell's run is the number of starts up to it. Two runs in neighbouring rows that touch have exactly
one contact, where the later of them starts:

    above      . # # # . . # # .
    row        # # . # # # # . #
    contacts   . ^ . ^ . . ^ . .      and the last cell too, if corners join

So the work is one union for each contact, and no branch depends on a single cell. A scan cell by cell
is several times slower on random grids, because the processor cannot predict it.
"""

import numpy as np
from numpy.typing import NDArray

from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import count_ones
from lifelab.bits.slices import finish
from lifelab.bits.status import Status
from lifelab.bits.structs import Indexes, Struct, Words

_WORD = 32


class _Runs(Struct):
    budget: int
    word: int  # the next to be handled
    words: int
    stride: int  # words in a row
    width: int
    cells: Words
    starts: Words
    contacts: Words
    before: Indexes  # the runs that start before each word
    seam: Indexes  # pairs of runs that touch across the left and right edges
    seam_pairs: int
    parent: Indexes  # an earlier run of the same region, or the run itself; once painted, its label
    regions: int
    labels: Indexes


def label_runs(cells: NDArray[np.bool_], *, corners: bool, wrap: bool) -> NDArray[np.int32]:
    runs, rows = _Runs(), _packed(cells)
    runs.words, runs.stride, runs.width = rows.size, rows.shape[1], cells.shape[1]
    after_a_cell = _moved_right(rows)
    starts, reach = rows & ~after_a_cell, rows | after_a_cell if corners else rows
    contacts = starts & np.roll(reach, 1, axis=0) | np.roll(starts, 1, axis=0) & reach
    if not wrap:
        contacts[0] = 0
    runs.cells, runs.starts, runs.contacts = rows, starts, contacts
    runs.before = np.zeros(rows.size + 1, np.int32)
    np.cumsum(np.bitwise_count(runs.starts), dtype=np.int32, out=runs.before[1:])
    if wrap:
        runs.seam = _seam(cells, runs.before[:: runs.stride], corners)
        runs.seam_pairs = len(runs.seam) // 2
    runs.parent = np.arange(int(runs.before[-1]) + 1, dtype=np.int32)
    finish(_join_runs, runs, work=cells.size)
    runs.word, runs.labels = 0, np.empty(cells.size, np.int32)
    finish(_paint_runs, runs, work=cells.size)
    return runs.labels.reshape(cells.shape)


def _packed(cells: NDArray[np.bool_]) -> Words:
    octets = np.packbits(cells, axis=1, bitorder="little")
    padded = np.zeros((len(cells), -(-cells.shape[1] // _WORD) * 4), np.uint8)
    padded[:, : octets.shape[1]] = octets
    return padded.view("<u4")


def _moved_right(rows: Words) -> Words:
    moved = rows << np.uint32(1)
    moved[:, 1:] |= rows[:, :-1] >> (_WORD - 1)
    return moved


def _seam(cells: NDArray[np.bool_], before_row: Indexes, corners: bool) -> Indexes:
    first, last = (before_row[:-1] + 1) * cells[:, 0], before_row[1:] * cells[:, -1]
    pairs = np.concatenate([np.stack([first, np.roll(last, dy)], axis=1) for dy in ((-1, 0, 1) if corners else (0,))])
    return pairs[pairs.all(axis=1)]


@kernel
def _join_runs(runs: _Runs) -> Status:
    starts, before, parent, stride = runs.starts, runs.before, runs.parent, runs.stride
    stop = min(runs.word + runs.budget, runs.words)
    for word in range(runs.word, stop):
        # On a torus the top row meets the bottom one, and is the earlier of the two.
        upper, lower = (word - stride, word) if word >= stride else (word, word - stride + runs.words)
        upper_starts, upper_runs, lower_starts, lower_runs = starts[upper], before[upper], starts[lower], before[lower]
        contacts = runs.contacts[word]
        while contacts:
            so_far = contacts ^ (contacts - 1)
            upper_run = upper_runs + count_ones(upper_starts & so_far)
            _attach(parent, lower_runs + count_ones(lower_starts & so_far), parent[parent[upper_run]])
            contacts &= contacts - 1
    runs.word = stop
    if stop < runs.words:
        return Status.PAUSED
    for pair in range(runs.seam_pairs):
        _unite(parent, runs.seam[2 * pair], runs.seam[2 * pair + 1])
    return Status.DONE


@inline
def _attach(parent: Indexes, run: int, earlier: int) -> None:
    """Most often the run is a root, or hangs there already. One test covers both, and so is predictable."""
    if (parent[run] - run) * (parent[run] - earlier) == 0:
        parent[run] = earlier
    else:
        _unite(parent, run, earlier)


@inline
def _unite(parent: Indexes, first: int, second: int) -> None:
    """Rem's algorithm: climb from whichever run has the later parent, and hang it on the other's parent."""
    while parent[first] != parent[second]:
        if parent[first] < parent[second]:
            first, second = second, first
        above = parent[first]
        parent[first] = parent[second]
        if above == first:
            return
        first = above


@kernel
def _paint_runs(runs: _Runs) -> Status:
    stop = min(runs.word + runs.budget, runs.words)
    _number_regions(runs, runs.before[runs.word] + 1, runs.before[stop] + 1)
    row, place = divmod(runs.word, runs.stride)
    for word in range(runs.word, stop):
        at, left = row * runs.width + place * _WORD, runs.width - place * _WORD
        if left >= _WORD:
            _paint(runs, word, at, _WORD)  # a loop of constant length is unrolled
        else:
            _paint(runs, word, at, left)
        row, place = (row, place + 1) if left > _WORD else (row + 1, 0)
    runs.word = stop
    return Status.PAUSED if stop < runs.words else Status.DONE


@inline
def _number_regions(runs: _Runs, start: int, stop: int) -> None:
    """A root begins a new region. Any other run's parent is earlier, and so has its label already."""
    parent, regions = runs.parent, runs.regions
    for run in range(start, stop):
        above = parent[run]
        parent[run] = regions + 1  # a root reads this back in the next line, which saves a branch
        parent[run] = parent[above]
        regions += above == run
    runs.regions = regions


@inline
def _paint(runs: _Runs, word: int, at: int, length: int) -> None:
    labels, label_of = runs.labels, runs.parent
    cells, starts, run = runs.cells[word], runs.starts[word], runs.before[word]
    for bit in range(length):
        run += starts >> bit & 1
        labels[at + bit] = label_of[run * (cells >> bit & 1)]  # run 0 is the background
