"""For each task of `lifelab solve`: from its input to its report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import isqrt
from typing import Any

import numpy as np

from lifelab import puzzles
from lifelab.base.errors import whole_number
from lifelab.bits.structs import Indexes
from lifelab.grid import Exploration
from lifelab.grid.arguments import most_solutions, seconds
from lifelab.grid.paths import walk_of
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import Reader
from lifelab.puzzles.reading.sudokus import read_with_layout
from lifelab.puzzles.tasks import colour_path, falling_ball, maze, minesweeper, regions, sudoku, tsp
from lifelab.views.puzzles import scenes
from lifelab.views.puzzles.pictures import Cells, check_drawable, lines_along
from lifelab.views.puzzles.reports import Answer, Batch, Listing, Report, aligned, spaced, unspaced

_SUDOKUS_A_BATCH = 2048


@dataclass(frozen=True, slots=True)
class Options:
    is_drawn: bool = False
    method: str = "bfs"
    value: int | None = None
    limit: int | None = None
    count: bool = False
    unique: bool = False
    any: bool = False
    timeout: float = tsp.SECONDS

    def __post_init__(self) -> None:
        """They are checked before the input is read, and so before a user has typed it."""
        walk_of(self.method)
        whole_number("the value", self.value or 0, 0, 1)
        most_solutions(self.limit)
        seconds("the timeout", self.timeout)


def report(task: str, text: str, options: Options) -> Report:
    """Any fault in the input is raised here, before anything is printed."""
    if task == "sudoku":
        return _sudoku(text, options)
    if task == "tsp" and text.lstrip()[:1].isalpha():
        return _round_trip(puzzles.read_tsplib(text), options)
    reader = Reader(text)
    with reader.locating():
        return _TASKS[task](reader, options)


def _grid(reader: Reader, options: Options) -> Indexes:
    grid = reader.rows(*_size(reader, options), may_omit_spaces=True)
    reader.end()
    return grid


def _size(reader: Reader, options: Options) -> tuple[int, int]:
    size = reader.size()
    if options.is_drawn:
        check_drawable(size)
    return size


def _yes_or_no(
    explore: Callable[[Indexes, str], Exploration], ground: Callable[[Indexes], Cells], reader: Reader, options: Options
) -> Answer:
    grid = _grid(reader, options)
    walk = explore(grid, options.method)
    return Answer(
        b"da\n" if walk.found else b"ne\n",
        lambda: {"answer": walk.found, "path": walk.path()},
        lambda: scenes.walked(ground(grid), walk),
        lambda: scenes.walking(ground(grid), walk),
    )


def _regions(
    measure: Callable[..., int], usual: int, picture: Callable[[scenes.Mask], Cells], reader: Reader, options: Options
) -> Answer:
    grid, value = _grid(reader, options), usual if options.value is None else options.value
    number = measure(grid, value=value)
    return Answer(
        b"%d\n" % number,
        lambda: {"answer": number},
        lambda: picture(grid == value),
        lambda: scenes.filling_regions(grid == value, options.method),
    )


def _minesweeper(reader: Reader, options: Options) -> Answer:
    rows, columns = _size(reader, options)
    numbers = minesweeper.numbered(reader.rows(rows, columns, may_omit_spaces=False))
    row, column = reader.numbers({"the row to open": range(rows), "the column to open": range(columns)})
    reader.end()
    walk = minesweeper.explore_field(numbers, row, column, options.method)
    seen = minesweeper.view_of(numbers, walk)
    return Answer(
        b"boom\n" if seen is None else unspaced(seen, b".12345678x"),
        lambda: {"answer": seen},
        lambda: scenes.minefield(numbers, walk.reached()),
        lambda: scenes.revealing(walk.order(), numbers.shape, partial(scenes.minefield, numbers)),
    )


def _safe_path(reader: Reader, options: Options) -> Answer:
    grid = reader.rows(*reader.size(limits.SAFE_PATH_SIDE), may_omit_spaces=False)
    reader.end()
    route = puzzles.safe_path(grid)
    return Answer(
        b"%d\n" % (route.total if route else -1),
        lambda: {"answer": route and route.total, "path": route and route.cells},
        lambda: scenes.route(grid, lines_along(route.cells if route else [])),
        lambda: scenes.sweeping(grid),
    )


def _sudoku(text: str, options: Options) -> Report:
    grids, is_one_a_line = read_with_layout(text)
    box, grid_type = isqrt(grids.shape[1]), (np.uint8, grids.shape[1:])

    def batches() -> Iterator[Batch]:
        for givens in np.split(grids, range(_SUDOKUS_A_BATCH, len(grids), _SUDOKUS_A_BATCH)):
            batch = np.zeros(len(givens), [("givens", grid_type), ("solution", grid_type), ("count", np.uint8)])
            batch["givens"] = givens
            if options.unique:
                batch["solution"], batch["count"] = sudoku.solve_and_count(givens, wanted=2)
            else:
                batch["solution"] = puzzles.sudokus(givens, smallest=not options.any)
            yield batch

    def values(batch: Batch) -> list[Any]:
        if options.unique:
            return [sudoku.BY_COUNT[count] for count in batch["count"].tolist()]
        return [solution if solution[0][0] else None for solution in batch["solution"].tolist()]

    def written(batch: Batch) -> bytes:
        if options.unique:
            return "\n".join([*values(batch), ""]).encode()
        if is_one_a_line:
            return unspaced(batch["solution"], b"0123456789").replace(b"0" * 81, b"-")
        return spaced(batch["solution"]) if batch["solution"].any() else b"-\n"

    def picture(puzzle: Any) -> Cells:
        return scenes.square(puzzle["givens"], puzzle["solution"], box)

    search = partial(scenes.filling_square, grids[0], box)
    if is_one_a_line:
        return Listing(batches, written, picture, search, values)
    (batch,) = batches()
    return Answer(written(batch), lambda: {"answer": values(batch)[0]}, lambda: picture(batch[0]), search)


def _latin(reader: Reader, options: Options) -> Report:
    side = reader.number("the order of the square", limits.LATIN_SIDE)
    grid = reader.rows(side, side, may_omit_spaces=side <= 9)
    reader.end()
    squares, givens = puzzles.latin(grid), grid.astype(np.uint8)
    written, picture = partial(spaced, after_grid=b"\n"), partial(scenes.square, givens)
    return _enumeration(squares, options, written, picture, partial(scenes.filling_square, givens))


def _knight(reader: Reader, options: Options) -> Report:
    size = reader.size(limits.KNIGHT_SIDE)
    reader.end()
    return _enumeration(puzzles.knight(*size), options, aligned, scenes.tour, partial(scenes.touring, *size))


def _queens(reader: Reader, options: Options) -> Report:
    size = reader.number("the number of queens", limits.QUEENS)
    reader.end()
    picture, search = partial(scenes.placement, size), partial(scenes.placing, size)
    return _enumeration(puzzles.queens(size), options, spaced, picture, search)


def _enumeration(
    solutions: puzzles.Solutions,
    options: Options,
    written: Callable[[Batch], bytes],
    picture: Callable[[Any], Cells],
    search: Callable[[], Iterator[Cells]],
) -> Report:
    if options.count:
        count = solutions.count(options.limit)
        return Answer(b"%d\n" % count, lambda: {"answer": count}, lambda: picture(solutions.first()), search)
    return Listing(partial(solutions.batches, options.limit), written, picture, search)


def _distance_table(reader: Reader, options: Options) -> Answer:
    cities = reader.number("the number of cities", limits.CITIES)
    distances = reader.rows(cities, cities, may_omit_spaces=False)
    reader.end()
    return _round_trip(puzzles.Cities(distances, None), options)


def _round_trip(cities: puzzles.Cities, options: Options) -> Answer:
    tour = puzzles.tsp(cities.distances, timeout=options.timeout)
    numbers, picture = [city + 1 for city in tour.cities], partial(scenes.round_trip, cities.positions)
    return Answer(
        f"{tour.length}\n{' '.join(map(str, numbers))}\n{'optimal' if tour.optimal else 'not proven'}\n".encode(),
        lambda: {"answer": tour.length, "cities": numbers, "optimal": tour.optimal},
        lambda: picture(np.array(tour.cities)),
        lambda: map(picture, tsp.improvements(cities.distances)),
    )


_TASKS: dict[str, Callable[[Reader, Options], Report]] = {
    "maze": partial(_yes_or_no, maze.explore_maze, lambda grid: scenes.walls(grid == 0)),
    "regions": partial(_regions, puzzles.regions, regions.WHITE, scenes.all_regions),
    "largest-region": partial(_regions, puzzles.largest_region, regions.INFECTED, scenes.largest_region),
    "minesweeper": _minesweeper,
    "safe-path": _safe_path,
    "colour-path": partial(_yes_or_no, colour_path.explore_colours, scenes.colours),
    "falling-ball": partial(_yes_or_no, falling_ball.explore_fall, lambda grid: scenes.walls(grid == 1)),
    "latin": _latin,
    "knight": _knight,
    "queens": _queens,
    "tsp": _distance_table,
}
