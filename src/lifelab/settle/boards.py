"""Finding the first generation of a board's cycle, and its period, for one board at a time."""

from lifelab.cells.packed import words_in_row
from lifelab.engines.boards.board import PackedBoard, are_equal, copy_number, overlay, read_rows, step_into, write_rows
from lifelab.geometry.rectangles import Size
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct, Words

COPIES = 4
UNDECIDED = 0
UNRESOLVED = -1


class Boards(Struct):
    """Boards of one size, as packed rows end to end, and what becomes of each."""

    width: int
    height: int
    length: int  # words a board
    count: int
    limit: int  # a board is unresolved if its lifespan or its period is greater
    strobes: int  # 1 if the rule strobes, so that periods are even. Every board starts in an even generation
    stop: Flag
    starts: Words
    lifespan: Integers
    period: Integers
    # The board at `lifespan` or, if the background is then alive, a generation later.
    # For one that is unresolved, it is the board at generation `limit`.
    settled: Words
    envelope: Words  # the cells that are alive at some time from then on

    def __init__(self, size: Size, stop: Flag) -> None:
        super().__init__()
        self.width, self.height = size
        self.length = size.height * words_in_row(size.width)
        self.stop = stop

    def hold(self, count: int) -> None:
        words = count * self.length
        self.reserve(starts=words, settled=words, envelope=words, lifespan=count, period=count)
        self.count = count
        self.period[:] = UNDECIDED


class CycleSearch(Struct):
    boards: Boards
    engine: PackedBoard


@kernel
def decide_boards(search: CycleSearch) -> Status:
    """Settle each board that is still undecided."""
    for number in range(search.boards.count):
        if search.boards.period[number] == UNDECIDED:
            _decide(search.boards, number, search.engine)
    return Status.STOPPED if is_raised(search.boards.stop) else Status.DONE


@kernel
def _decide(boards: Boards, number: int, board: PackedBoard) -> None:
    """Brent's method: compare each generation with a checkpoint, which moves on ever more rarely.

    Most boards end sooner, because each step tells whether the board is what it was two generations ago.
    """
    now = copy_number(board, 0)
    spare = copy_number(board, 1)
    checkpoint = copy_number(board, 2)
    earlier = copy_number(board, 3)
    read_rows(board, now, boards.starts, number * boards.length)
    overlay(board, now, checkpoint, False)
    checkpoint_time = earlier_time = generation = 0
    boards.period[number] = UNRESOLVED
    while generation <= 2 * boards.limit and not is_raised(boards.stop):
        step_from(generation, board, now, spare)
        now, spare = spare, now
        generation += 1
        if generation >= 2 and not board.changed:
            period = 2 if boards.strobes or not are_equal(board, now, spare) else 1
            _record(boards, number, board, now, spare, generation - 2, period)
            return
        if ((generation - checkpoint_time) & boards.strobes) == 0 and are_equal(board, now, checkpoint):
            period = generation - checkpoint_time
            if period > checkpoint_time - earlier_time:  # the earlier checkpoint may have been in the cycle too
                read_rows(board, earlier, boards.starts, number * boards.length)
                earlier_time = 0
            _find_entry(boards, number, board, earlier, checkpoint, earlier_time, period)
            return
        if generation == _next_checkpoint(checkpoint_time, boards.limit):
            checkpoint, earlier = earlier, checkpoint
            earlier_time = checkpoint_time
            checkpoint_time = generation
            overlay(board, now, checkpoint, False)
            if generation == boards.limit:
                write_rows(board, now, boards.settled, number * boards.length)


@inline
def step_from(generation: int, board: PackedBoard, source: int, target: int) -> None:
    board.odd = generation & 1
    step_into(board, source, target)


@inline
def _next_checkpoint(time: int, limit: int) -> int:
    return min(time + 32 + time // 2, limit)


@kernel
def _find_entry(
    boards: Boards, number: int, board: PackedBoard, behind: int, spare: int, time: int, period: int
) -> None:
    """Run two copies one period apart, from a `time` that is not yet in the cycle, until they agree."""
    ahead = copy_number(board, 0)
    other_spare = copy_number(board, 1)
    overlay(board, behind, ahead, False)
    for generation in range(time, time + period):
        if is_raised(boards.stop):
            return
        step_from(generation, board, ahead, other_spare)
        ahead, other_spare = other_spare, ahead
    while not are_equal(board, behind, ahead):
        if is_raised(boards.stop):
            return
        step_from(time, board, behind, spare)
        step_from(time, board, ahead, other_spare)
        behind, spare = spare, behind
        ahead, other_spare = other_spare, ahead
        time += 1
    _record(boards, number, board, ahead, other_spare, time, period)


@kernel
def _record(boards: Boards, number: int, board: PackedBoard, now: int, spare: int, lifespan: int, period: int) -> None:
    if max(lifespan, period) > boards.limit:
        return
    envelope = copy_number(board, 2)
    time = lifespan
    if time & boards.strobes:
        step_from(time, board, now, spare)
        now, spare = spare, now
        time += 1
    write_rows(board, now, boards.settled, number * boards.length)
    overlay(board, now, envelope, False)
    for generation in range(time, time + period - 1):
        if is_raised(boards.stop):
            return
        step_from(generation, board, now, spare)
        now, spare = spare, now
        overlay(board, now, envelope, True)
    write_rows(board, envelope, boards.envelope, number * boards.length)
    boards.lifespan[number] = lifespan
    boards.period[number] = period
