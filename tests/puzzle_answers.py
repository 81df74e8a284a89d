"""The slow, obvious answers that the puzzles are compared with, and the reference files. No code is lifelab's."""

from itertools import pairwise, permutations, product
from math import isqrt
from pathlib import Path

import numpy as np
import pytest

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
AROUND = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
LEAPS = [(-1, -2), (-1, 2), (1, -2), (1, 2), (-2, -1), (-2, 1), (2, -1), (2, 1)]


def shared_text(name):
    path = Path(__file__).parents[2] / "shared" / "puzzles" / name
    if not path.exists():
        pytest.skip(f"no reference puzzles: {name}")
    return path.read_text(encoding="utf-8")


def random_grids(values, count, longest_side=6, seed=0):
    random = np.random.default_rng(seed)
    return [random.choice(values, random.integers(1, longest_side + 1, 2)) for _ in range(count)]


def near(grid, cell, moves=SIDES):
    cells = [(cell[0] + down, cell[1] + right) for down, right in moves]
    return [(row, column) for row, column in cells if 0 <= row < len(grid) and 0 <= column < len(grid[0])]


def closure(starts, onward):
    reached = set(starts)
    while more := {other for cell in reached for other in onward(cell)} - reached:
        reached |= more
    return reached


def cells_where(mask):
    return [tuple(cell) for cell in np.argwhere(mask).tolist()]


def regions(grid, value):
    def onward(cell):
        return [other for other in near(grid, cell) if grid[other] == value]

    return {frozenset(closure([cell], onward)) for cell in cells_where(grid == value)}


def maze(grid):
    return any({(0, 0), (len(grid) - 1, len(grid[0]) - 1)} <= region for region in regions(grid, 1))


def colour_path(grid):
    starts = [cell for cell in cells_where(grid == 1) if cell[0] == len(grid) - 1]
    reached = closure(starts, lambda cell: [other for other in near(grid, cell) if grid[other] == grid[cell] % 4 + 1])
    return any(row == 0 for row, _ in reached)


def falling_ball(grid):
    def onward(cell):
        falls = [other for other in near(grid, cell, [(1, 0)]) if not grid[other]]
        return falls or [other for other in near(grid, cell, [(0, 1), (0, -1)]) if not grid[other]]

    reached = closure([cell for cell in cells_where(grid == 0) if cell[0] == 0], onward)
    return any(row == len(grid) - 1 for row, _ in reached)


def minesweeper(mines, start):
    def count(cell):
        return sum(mines[other] for other in near(mines, cell, AROUND))

    if mines[start]:
        return None
    opened = closure([start], lambda cell: [] if count(cell) else near(mines, cell, AROUND))
    return [[count((r, c)) if (r, c) in opened else -1 for c in range(len(mines[0]))] for r in range(len(mines))]


def safe_cells(grid):
    return {cell for cell in cells_where(grid) if all(grid[other] for other in near(grid, cell))}


def safe_path(grid):
    safe = safe_cells(grid)

    def best(path):
        here = sum(grid[cell] for cell in path) if path[-1][1] == len(grid[0]) - 1 else -1
        return max([here, *(best([*path, cell]) for cell in near(grid, path[-1]) if cell in safe and cell not in path)])

    return max((best([cell]) for cell in safe if cell[1] == 0), default=-1)


def squares(grid, boxes):
    """Every completion, ascending."""
    side, box = len(grid), isqrt(len(grid))

    def units(row, column):
        top, left = row - row % box, column - column % box
        return [grid[row], grid[:, column], *([grid[top : top + box, left : left + box]] if boxes else [])]

    def completions(empty):
        if not empty:
            yield grid.tolist()
        for number in range(1, side + 1) if empty else ():
            if not any(number in unit for unit in units(*empty[0])):
                grid[empty[0]] = number
                yield from completions(empty[1:])
                grid[empty[0]] = 0

    grid = np.array(grid)
    if all((unit == grid[cell]).sum() == 1 for cell in cells_where(grid) for unit in units(*cell)):
        yield from completions(cells_where(grid == 0))


def is_solved(solution, givens, boxes=True):
    return solution.all() and ((givens == 0) | (givens == solution)).all() and any(squares(solution, boxes))


def knight(rows, columns):
    grid = np.zeros((rows, columns), int)

    def tours(cell, place):
        grid[cell] = place
        if place == grid.size:
            yield grid.tolist()
        for other in near(grid, cell, LEAPS):
            if not grid[other]:
                yield from tours(other, place + 1)
        grid[cell] = 0

    return tours((0, 0), 1)


def is_tour(places):
    cells = np.column_stack(np.divmod(places.argsort(axis=None), places.shape[1]))
    is_numbered = np.array_equal(np.sort(places, axis=None), np.arange(places.size) + 1)
    return is_numbered and places[0, 0] == 1 and (abs(np.diff(cells, axis=0).prod(axis=1)) == 2).all()


def queens(size):
    pairs = [(one, other) for one, other in product(range(size), repeat=2) if one < other]
    return [list(row) for row in permutations(range(size)) if all(abs(row[a] - row[b]) != b - a for a, b in pairs)]


def tour_length(distances, tour):
    return sum(int(distances[leg]) for leg in pairwise([*tour, tour[0]])) if len(tour) > 1 else 0


def tsp(distances):
    return min((tour_length(distances, (0, *rest)), (0, *rest)) for rest in permutations(range(1, len(distances))))
