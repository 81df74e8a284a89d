"""The looser sense of "stable": the first generation from which the population stays the same for a while."""

from lifelab.base import limits
from lifelab.base.errors import whole_number
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.engines.boards.board import PackedBoard, copy_number, population_of_copy, read_rows
from lifelab.engines.choice import engine_for
from lifelab.engines.interface import run_for
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Struct
from lifelab.settle.boards import Boards, step_from
from lifelab.settle.finding import Finding

NEVER = -1


def check_window(window: int | None) -> int | None:
    return None if window is None else whole_number(Message("the stable window"), window, 1, limits.GENERATIONS)


def definition_of_stable(window: int | None, *, on_board: bool) -> str:
    """The sentence that says what a lifespan measures."""
    if window:
        return Message("the first generation from which the population is unchanged for {window:,} more", window=window)
    if on_board:
        return Message("the first generation whose whole state comes back later")
    return Message("the first generation from which the population repeats for ever")


class Plateau(Struct):
    """The latest run of generations with one population, in the search for the first that is long enough."""

    generation: int
    since: int
    population: int
    length: int  # the length that is enough
    latest: int  # the last generation at which it may begin


@inline
def begin_plateaus(plateau: Plateau, population: int, window: int, limit: int, cycle_end: int) -> None:
    """`cycle_end` is the generation at which the cycle has gone round once, or 0 if that is not known.

    After it nothing new can happen to the population, so a plateau that lasts so long lasts for ever.
    """
    plateau.generation = 0
    plateau.since = 0
    plateau.population = population
    plateau.length = min(window, cycle_end) if cycle_end else window
    plateau.latest = min(limit, cycle_end) if cycle_end else limit


@inline
def is_undecided(plateau: Plateau) -> bool:
    return plateau.generation - plateau.since < plateau.length and plateau.since <= plateau.latest


@inline
def add_generation(plateau: Plateau, population: int) -> None:
    plateau.generation += 1
    if population != plateau.population:
        plateau.since = plateau.generation
        plateau.population = population


def window_of(start: Configuration, window: int, exact: Finding, most: int, stop: Flag) -> Finding:
    """The stable window of one pattern or board in any rule. `exact` is its exact stable phase."""
    cycle_end = exact.generations + exact.period if exact.period else 0
    engine = engine_for(start)
    plateau = Plateau()
    begin_plateaus(plateau, start.cells.population, window, most, cycle_end)
    while is_undecided(plateau):
        if stop.raised:
            raise StoppedError
        run_for(engine, 1)
        add_generation(plateau, engine.population)
    if plateau.since <= plateau.latest:
        return exact._replace(generations=plateau.since, period=None, reason=None)
    ever = Message("ever") if 0 < cycle_end <= most else Message("within {latest:,} generations", latest=plateau.latest)
    return exact._replace(
        period=None,
        reason=Message(
            "the population does not stay the same for {window:,} generations, {ever}", window=window, ever=ever
        ),
    )


class WindowSearch(Struct):
    """The search for the stable window of each board in a batch."""

    boards: Boards  # Their cycles are known already, which bounds each search.
    engine: PackedBoard
    plateau: Plateau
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
    now = copy_number(board, 0)
    spare = copy_number(board, 1)
    read_rows(board, now, boards.starts, number * boards.length)
    plateau = search.plateau
    cycle_end = boards.lifespan[number] + boards.period[number] if boards.period[number] > 0 else 0
    begin_plateaus(plateau, population_of_copy(board, now), search.window, boards.limit, cycle_end)
    while is_undecided(plateau) and not is_raised(boards.stop):
        step_from(plateau.generation, board, now, spare)
        now, spare = spare, now
        add_generation(plateau, population_of_copy(board, now))
    search.since[number] = plateau.since if plateau.since <= plateau.latest else NEVER
    search.population[number] = plateau.population
