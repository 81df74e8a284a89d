"""Cutting the ash of a torus into clusters by flooding, which is quicker than labelling while they are all small.

The board is copied into the arena's layout with its opposite edges repeated round it, so no window meets a seam.
"""

from lifelab.analysis.objects.clusters import Ash, add_clusters_of_rows, add_found, has_room_for_cells
from lifelab.cells.packed import words_in_row
from lifelab.censuses.arena.cells import BLOCK, BLOCKS, STRIP_WORDS, WORDS, four_rows, west_of, word_at
from lifelab.censuses.arena.flood import DOES_NOT_FIT, MOST_CELLS, Flood, take_cluster
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import count_ones
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import load, store

# A cluster may reach across the top seam, so its window has room above its first cell.
_BLOCKS_ABOVE = 3
# Where the board's top left cell is copied to, and how many rows are repeated above and below the board in all.
_LEFT, _TOP = west_of(1), 4 * BLOCK
_REPEATED_ROWS = 36
_LONGEST_SIDE = BLOCK * BLOCKS - 96


class TorusClustering(Struct):
    ash: Ash
    flood: Flood
    live: Words
    suits: int

    def __init__(self, ash: Ash) -> None:
        super().__init__()
        self.ash = ash
        self.flood = Flood(ash)
        self.reserve(live=WORDS)
        self.suits = ash.wraps and ash.width >= 32 and max(ash.width, ash.height) <= _LONGEST_SIDE


@kernel
def add_clusters_of_board(clustering: TorusClustering, live: Words, envelope: Words, at: int) -> bool:
    """False if there is no room. Labelling takes over a board that does not suit, or has a large cluster."""
    ash = clustering.ash
    if clustering.suits:
        population = 0
        for word in range(at, at + ash.height * words_in_row(ash.width)):
            population += count_ones(live[word])
        if not has_room_for_cells(ash, population + MOST_CELLS):
            return False
        _copy_with_margins(ash, live, at, clustering.live)
        _copy_with_margins(ash, envelope, at, clustering.flood.envelope)
        found_before = ash.found_count
        if _add_clusters(clustering):
            return True
        ash.found_count = found_before
    return add_clusters_of_rows(ash, live, envelope, at)


@kernel
def _copy_with_margins(ash: Ash, rows: Words, at: int, copy: Words) -> None:
    """Each row gets its last 32 cells again before it, and its first 32 after it."""
    width, height = ash.width, ash.height
    length = words_in_row(width)
    whole_words = width >> 5
    extra_cells = width & 31
    source_y = -_TOP % height
    for y in range(height):
        row = at + source_y * length
        place = word_at(0, y)
        extra = rows[row + length - 1] if extra_cells else 0
        copy[place] = (rows[row + whole_words - 1] | (extra << 32)) >> extra_cells
        for word in range(row, row + whole_words):
            place += STRIP_WORDS
            copy[place] = rows[word]
        after = extra | (rows[row] << extra_cells)
        copy[place + STRIP_WORDS] = after
        copy[place + 2 * STRIP_WORDS] = after >> 32
        source_y = source_y + 1 if source_y + 1 < height else 0
    # Each copy moves every fourth row of 32, and so completes as many more rows as the board has, up to 32.
    for start in range(0, _REPEATED_ROWS, min(height, 32)):
        for y in range(start, start + BLOCK):
            for strip in range(whole_words + 3):
                store(copy, word_at(strip, y + height), load(copy, word_at(strip, y)))


@kernel
def _add_clusters(clustering: TorusClustering) -> bool:
    """False at a cluster that does not fit in a window. No ring does, as its copies go on without end."""
    ash = clustering.ash
    envelope = clustering.flood.envelope
    for strip in range(1, 1 + words_in_row(ash.width)):
        on_board = (1 << min(32, _LEFT + ash.width - west_of(strip))) - 1
        for row in range(_TOP // BLOCK, (_TOP + ash.height + BLOCK - 1) // BLOCK):
            while four_rows(envelope, strip, row) & on_board:
                shape, first = take_cluster(clustering.flood, clustering.live, strip, row, on_board, _BLOCKS_ABOVE)
                if shape == DOES_NOT_FIT:
                    return False
                # A cluster that crosses a seam is met in several copies, of which one begins on the board.
                is_on_board = 0 <= x_of(first) - _LEFT < ash.width and 0 <= y_of(first) - _TOP < ash.height
                if is_on_board and shape >= 0:
                    add_found(ash, shape, first)
    return True
