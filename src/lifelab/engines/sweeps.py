"""Stepping some bands of a board, and in them only the blocks that can change.

A band is 16 rows, and is cut into at most 62 blocks, so that one integer has a bit for each. The board
has two copies, which take turns. So a block is written over its own state of two generations before,
and if nothing round it differs from two generations before, it can be left as it is. Still lifes and
blinkers then cost nothing.
"""

from lifelab.bits.jit import inline, kernel
from lifelab.bits.scalars import call, lowest_one
from lifelab.bits.structs import Integers, Struct
from lifelab.bits.vectors import LANES
from lifelab.engines.board import BAND, PackedBoard, copy_number, fill_rim

MOST_BLOCKS = 62
# Until this age the spare copy holds no earlier generation, and every block is stepped.
FIRST_SLEEP = 2
_BLOCKS_PER_CALL = 1 << 18


class Sweep(Struct):
    """One thread's share: bands `first` to `stop`, widened at both ends by `spread` before each generation."""

    board: PackedBoard
    changes: Integers  # for each copy and band, the blocks that differed from two generations before
    bands: int
    blocks: int
    block_words: int
    age: int
    generations: int
    first: int
    stop: int
    spread: int


@kernel
def sweep_bands(sweep: Sweep) -> int:
    """Returns the generations done. A sweep of the whole board, with no spread, may stop early."""
    work, board = 0, sweep.board
    for step in range(sweep.generations):
        if sweep.spread == 0 and work > _BLOCKS_PER_CALL:
            return step
        age, reach = sweep.age + step, sweep.spread * (step + 1)
        board.source, board.target = copy_number(board, age & 1), copy_number(board, ~age & 1)
        for band in range(sweep.first - reach, sweep.stop + reach):
            work += _step_band(sweep, band + sweep.bands if band < 0 else band, age)
        work += 1 + sweep.bands // 32
    return sweep.generations


@inline
def _step_band(sweep: Sweep, band: int, age: int) -> int:
    """Returns the work done, in columns of one vector."""
    board, awake, changed, work = sweep.board, _awake_blocks(sweep, band, age), 0, 0
    if awake:
        board.top, board.bottom = band * BAND, min(band * BAND + BAND, board.height)
        while awake:
            block = lowest_one(awake)
            awake &= awake - 1
            board.left = block * sweep.block_words
            board.right = min(board.left + sweep.block_words, board.stride - LANES)
            call(board.step, board)
            changed |= (board.changed != 0) << block
            work += sweep.block_words // LANES
        fill_rim(board, board.target)
    sweep.changes[(~age & 1) * sweep.bands + band] = changed
    return work


@inline
def _awake_blocks(sweep: Sweep, band: int, age: int) -> int:
    """Those that changed, and their neighbours. Opposite edges count as neighbours on any board."""
    every, last = (1 << sweep.blocks) - 1, sweep.blocks - 1
    if age < FIRST_SLEEP:
        return every
    changes, at = sweep.changes, (age & 1) * sweep.bands
    above, below = (band or sweep.bands) - 1, band + 1 if band + 1 < sweep.bands else 0
    near = changes[at + above] | changes[at + band] | changes[at + below]
    return (near | near << 1 | near >> 1 | near >> last | (near & 1) << last) & every
