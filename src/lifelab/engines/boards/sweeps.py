"""Stepping the bands of a board, and in them only the blocks that can change.

A band is 16 rows, and is cut into at most 62 blocks, so that one integer has a bit for each. The board
has two copies, which take turns. So a block is written over its own state of two generations before,
and if nothing round it differs from two generations before, it can be left as it is. Still lifes and
blinkers then cost nothing.
"""

from lifelab.engines.boards.board import BAND, PackedBoard, copy_number, join_seams, step_part, wrap_rows
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Integers, Struct
from lifelab.jit.vectors import LANES

MOST_BLOCKS = 62
# Until this age the spare copy holds no earlier generation, and every block is stepped.
FIRST_SLEEP = 2
_WORK_PER_CALL = 1 << 18


class Sweep(Struct):
    """One thread's view of the board."""

    board: PackedBoard
    changes: Integers  # for each copy and band, the blocks that differed from two generations before
    bands: int
    blocks: int
    block_words: int
    odd: int  # 1 if age 0 is an odd generation
    age: int
    generations: int
    work: int  # in columns of one vector


@kernel
def sweep_board(sweep: Sweep) -> int:
    """The whole board, one generation after another. It may stop early, and returns how many it did."""
    sweep.work = 0
    for age in range(sweep.age, sweep.age + sweep.generations):
        if sweep.work > _WORK_PER_CALL:
            return age - sweep.age
        sweep.work += 1 + (sweep.bands + sweep.board.seam_cells) // 32
        for band in range(sweep.bands):
            step_band(sweep, band, age)
        if sweep.board.seam_cells:
            join_seams(sweep.board, copy_number(sweep.board, ~age & 1))
            _wake_border(sweep, (~age & 1) * sweep.bands)
    return sweep.generations


@inline
def step_band(sweep: Sweep, band: int, age: int) -> None:
    awake = _awake_blocks(sweep, band, age)
    sweep.changes[(~age & 1) * sweep.bands + band] = _step_blocks(sweep, band, age, awake) if awake else 0


@kernel
def _step_blocks(sweep: Sweep, band: int, age: int, awake: int) -> int:
    """Return the blocks that changed."""
    board = sweep.board
    changed = 0
    board.source = copy_number(board, age & 1)
    board.target = copy_number(board, ~age & 1)
    board.top = band * BAND
    board.bottom = min(band * BAND + BAND, board.height)
    board.odd = (age ^ sweep.odd) & 1
    while awake:
        block = lowest_one(awake)
        awake &= awake - 1
        board.left = block * sweep.block_words
        board.right = min(board.left + sweep.block_words, board.stride - LANES)
        step_part(board)
        sweep.work += sweep.block_words // LANES * (1 + board.state_planes)
        changed |= (board.changed != 0) << block
    wrap_rows(board, board.target)
    return changed


@inline
def _awake_blocks(sweep: Sweep, band: int, age: int) -> int:
    """The blocks that changed, and their neighbours. Opposite edges count as neighbours on any board."""
    every = (1 << sweep.blocks) - 1
    last = sweep.blocks - 1
    if age < FIRST_SLEEP:
        return every
    changes = sweep.changes
    at = (age & 1) * sweep.bands
    above = (band or sweep.bands) - 1
    below = band + 1 if band + 1 < sweep.bands else 0
    near = changes[at + above] | changes[at + band] | changes[at + below]
    return (near | (near << 1) | (near >> 1) | (near >> last) | ((near & 1) << last)) & every


@inline
def _wake_border(sweep: Sweep, at: int) -> None:
    """Across a twisted or shifted seam, any block of the border may be the neighbour of any other."""
    changed = 0
    for band in range(sweep.bands):
        changed |= sweep.changes[at + band] & _border_blocks(sweep, band)
    if changed:
        for band in range(sweep.bands):
            sweep.changes[at + band] |= _border_blocks(sweep, band)


@inline
def _border_blocks(sweep: Sweep, band: int) -> int:
    return 1 | (1 << (sweep.blocks - 1)) if 0 < band < sweep.bands - 1 else (1 << sweep.blocks) - 1
