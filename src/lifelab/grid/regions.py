"""Connected regions of an array, found from its runs: the unbroken stretches of cells in a row.

Rows are packed 32 cells to a word, with bit 0 on the left. Runs are numbered from 1 in reading order,
so a cell's run is the number of starts up to it. Two runs in neighbouring rows that touch have exactly
one contact, where the later of them starts:

    above      . # # # . . # # .
    row        # # . # # # # . #
    contacts   . ^ . ^ . . ^ . .      and the last cell too, if corners join

So the work is one union for each contact, and no branch depends on a single cell. A scan cell by cell
is several times slower on random grids, because the processor cannot predict it.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.grid.arguments import as_array, cell_numbers, moves_of
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones
from lifelab.jit.slices import finish
from lifelab.jit.status import Status
from lifelab.jit.structs import Indexes, Struct, Words

_WORD = 32


def label_regions(cells: ArrayLike, *, connectivity: int = 4, wrap: bool = False) -> NDArray[np.int32]:
    """Number the regions of nonzero cells from 1, in reading order. Other cells get 0.

    Cells are joined through their 4 or 8 neighbours, and with `wrap` across opposite edges too.
    """
    array = as_array(cells)
    corners = (1, 1) in moves_of(connectivity)
    if array.size == 0:
        return np.zeros(array.shape, np.int32)
    return _label_runs(array.astype(np.bool_, copy=False), corners=corners, wrap=wrap)


def region_sizes(cells: ArrayLike, *, connectivity: int = 4, wrap: bool = False) -> NDArray[np.intp]:
    """The number of cells in each region, in the order of their labels."""
    return np.bincount(label_regions(cells, connectivity=connectivity, wrap=wrap).ravel())[1:]


def flood_fill(
    cells: ArrayLike, start: tuple[int, int], value: object, *, connectivity: int = 4, wrap: bool = False
) -> NDArray[Any]:
    """A copy in which `value` replaces the cell at `start`, and all the equal cells that are joined to it."""
    array = as_array(cells)
    places = cell_numbers(Message("the start"), start, array.shape)
    if len(places) != 1:
        raise InputError("a flood fill starts from one cell, not {places:,}", places=len(places))
    alike = array == array.flat[places[0]]
    alike.flat[places[0]] = True  # NaN is not equal to itself.
    labels = label_regions(alike, connectivity=connectivity, wrap=wrap)
    filled = array.copy()
    try:
        filled[labels == labels.flat[places[0]]] = value
    except (OverflowError, TypeError, ValueError):
        raise InputError("an array of {dtype} cannot hold {value}", dtype=array.dtype, value=repr(value)) from None
    return filled


class _Runs(Struct):
    budget: int
    word: int  # This word is the next to be handled.
    words: int
    stride: int  # A row has so many words.
    width: int
    cells: Words
    starts: Words
    contacts: Words
    before: Indexes  # So many runs start before each word.
    seam: Indexes  # These pairs of runs touch across the left and right edges.
    seam_pairs: int
    parent: Indexes  # This is a union-find forest over the runs. Labelling replaces each parent with the label.
    regions: int
    labels: Indexes


def _label_runs(cells: NDArray[np.bool_], *, corners: bool, wrap: bool) -> NDArray[np.int32]:
    runs = _Runs()
    rows = _packed(cells)
    runs.words = rows.size
    runs.stride = rows.shape[1]
    runs.width = cells.shape[1]
    after_a_cell = _moved_right(rows)
    starts = rows & ~after_a_cell
    reach = (rows | after_a_cell) if corners else rows
    contacts = (starts & np.roll(reach, 1, axis=0)) | (np.roll(starts, 1, axis=0) & reach)
    if not wrap:
        contacts[0] = 0
    runs.cells = rows
    runs.starts = starts
    runs.contacts = contacts
    runs.before = np.zeros(rows.size + 1, np.int32)
    np.cumsum(np.bitwise_count(runs.starts), dtype=np.int32, out=runs.before[1:])
    if wrap:
        runs.seam = _seam(cells, runs.before[:: runs.stride], corners)
        runs.seam_pairs = len(runs.seam) // 2
    runs.parent = np.arange(int(runs.before[-1]) + 1, dtype=np.int32)
    finish(_join_runs, runs, work=cells.size)
    runs.word = 0
    runs.labels = np.empty(cells.size, np.int32)
    finish(_write_labels, runs, work=cells.size)
    return runs.labels.reshape(cells.shape)


def _packed(cells: NDArray[np.bool_]) -> Words:
    octets = np.packbits(cells, axis=1, bitorder="little")
    words_a_row = (cells.shape[1] + _WORD - 1) // _WORD
    padded = np.zeros((len(cells), 4 * words_a_row), np.uint8)
    padded[:, : octets.shape[1]] = octets
    return padded.view("<u4")


def _moved_right(rows: Words) -> Words:
    moved = rows << np.uint32(1)
    moved[:, 1:] |= rows[:, :-1] >> (_WORD - 1)
    return moved


def _seam(cells: NDArray[np.bool_], before_row: Indexes, corners: bool) -> Indexes:
    first, last = (before_row[:-1] + 1) * cells[:, 0], before_row[1:] * cells[:, -1]
    row_offsets = (-1, 0, 1) if corners else (0,)
    pairs = np.concatenate([np.stack([first, np.roll(last, dy)], axis=1) for dy in row_offsets])
    return pairs[pairs.all(axis=1)]


@kernel
def _join_runs(runs: _Runs) -> Status:
    starts, before, parent, stride = runs.starts, runs.before, runs.parent, runs.stride
    stop = min(runs.word + runs.budget, runs.words)
    for word in range(runs.word, stop):
        # On a torus the top row meets the bottom one, and is the earlier of the two.
        upper, lower = (word - stride, word) if word >= stride else (word, word - stride + runs.words)
        upper_starts = starts[upper]
        upper_runs = before[upper]
        lower_starts = starts[lower]
        lower_runs = before[lower]
        contacts = runs.contacts[word]
        while contacts:
            up_to_contact = contacts ^ (contacts - 1)
            upper_run = upper_runs + count_ones(upper_starts & up_to_contact)
            _attach(parent, lower_runs + count_ones(lower_starts & up_to_contact), parent[parent[upper_run]])
            contacts &= contacts - 1
    runs.word = stop
    if stop < runs.words:
        return Status.PAUSED
    for pair in range(runs.seam_pairs):
        _union(parent, runs.seam[2 * pair], runs.seam[2 * pair + 1])
    return Status.DONE


@inline
def _attach(parent: Indexes, run: int, earlier: int) -> None:
    """Join two runs. Usually `run` is a root or a child of `earlier`, and one predictable test covers both."""
    if (parent[run] - run) * (parent[run] - earlier) == 0:
        parent[run] = earlier
    else:
        _union(parent, run, earlier)


@inline
def _union(parent: Indexes, first: int, second: int) -> None:
    """Rem's algorithm: climb from the run with the later parent, and give it the other run's parent."""
    while parent[first] != parent[second]:
        if parent[first] < parent[second]:
            first, second = second, first
        above = parent[first]
        parent[first] = parent[second]
        if above == first:
            return
        first = above


@kernel
def _write_labels(runs: _Runs) -> Status:
    stop = min(runs.word + runs.budget, runs.words)
    _number_regions(runs, runs.before[runs.word] + 1, runs.before[stop] + 1)
    row, place = divmod(runs.word, runs.stride)
    for word in range(runs.word, stop):
        at = row * runs.width + place * _WORD
        left = runs.width - place * _WORD
        if left >= _WORD:
            _label_word(runs, word, at, _WORD)  # LLVM unrolls a loop of constant length.
        else:
            _label_word(runs, word, at, left)
        row, place = (row, place + 1) if left > _WORD else (row + 1, 0)
    runs.word = stop
    return Status.PAUSED if stop < runs.words else Status.DONE


@inline
def _number_regions(runs: _Runs, start: int, stop: int) -> None:
    """A root begins a new region. Any other run's parent is earlier, and so has its label already."""
    parent, regions = runs.parent, runs.regions
    for run in range(start, stop):
        above = parent[run]
        parent[run] = regions + 1  # A root reads this back in the next line, which saves a branch.
        parent[run] = parent[above]
        regions += above == run
    runs.regions = regions


@inline
def _label_word(runs: _Runs, word: int, at: int, length: int) -> None:
    labels = runs.labels
    label_of = runs.parent
    cells = runs.cells[word]
    starts = runs.starts[word]
    run = runs.before[word]
    for bit in range(length):
        run += (starts >> bit) & 1
        labels[at + bit] = label_of[run * ((cells >> bit) & 1)]  # Run 0 is the background.
