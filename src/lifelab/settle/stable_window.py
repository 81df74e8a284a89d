"""The looser sense of "stable": the first generation from which the population stays the same for a while."""

from lifelab.base import limits
from lifelab.base.errors import whole_number
from lifelab.cells.packed import words_in_row
from lifelab.engines.boards.board import PackedBoard, copy_number, read_rows
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import count_ones, is_raised
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct
from lifelab.settle.boards import Boards, step_from

NEVER = -1


def check_window(window: int | None) -> int | None:
    return None if window is None else whole_number("the stable window", window, 1, limits.GENERATIONS)


def definition_of_stable(window: int | None, *, on_board: bool) -> str:
    """For every figure of time to say what it measures."""
    if window:
        return f"the first generation from which the population is unchanged for {window:,} more"
    if on_board:
        return "the first generation whose whole state comes back later"
    return "the first generation from which the population repeats for ever"


class WindowSearch(Struct):
    boards: Boards  # with their cycles found, which tells how long there is any hope
    engine: PackedBoard
    window: int
    # For each board:
    since: Integers  # or NEVER
    population: Integers


@kernel
def find_windows(search: WindowSearch) -> Status:
    for number in range(search.boards.count):
        _find_window(search, number, search.boards, search.engine)
    return Status.STOPPED if is_raised(search.boards.stop) else Status.DONE


@kernel
def _find_window(search: WindowSearch, number: int, boards: Boards, board: PackedBoard) -> None:
    now, spare = copy_number(board, 0), copy_number(board, 1)
    read_rows(board, now, boards.starts, number * boards.length)
    period, latest = boards.period[number], boards.limit
    # One lap of the cycle after the window's start, the population can never change again.
    enough = min(search.window, boards.lifespan[number] + period) if period > 0 else search.window
    latest = min(latest, boards.lifespan[number] + period) if period > 0 else latest
    generation, since, population = 0, 0, _population(board, now)
    while generation - since < enough and since <= latest and not is_raised(boards.stop):
        step_from(generation, board, now, spare)
        now, spare, generation = spare, now, generation + 1
        count = _population(board, now)
        if count != population:
            since, population = generation, count
    search.since[number], search.population[number] = since if since <= latest else NEVER, population


@kernel
def _population(board: PackedBoard, copy: int) -> int:
    count = 0
    for y in range(board.height):
        for word in range(words_in_row(board.width)):
            count += count_ones(board.words[copy + y * board.stride + word] & board.row_mask[word])
    return count
