"""The slow, obvious simulator that every engine is compared with. It shares no code with lifelab."""

import re
from collections import Counter
from itertools import count

import numpy as np

AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
# Life; a replicator; light speed; growth from one cell; lone survivors and eight neighbours; no births.
AWKWARD_RULES = ["B3/S23", "B36/S23", "B2/S", "B1357/S02468", "B3678/S034678", "B/S014"]


def counts_of(rule):
    birth, survival = re.fullmatch(r"B(\d*)/S(\d*)", rule).groups()
    return set(map(int, birth)), set(map(int, survival))


def step_plane(cells, rule):
    birth, survival = counts_of(rule)
    neighbours = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
    return {cell for cell in {*cells, *neighbours} if neighbours[cell] in (survival if cell in cells else birth)}


def plane(cells, rule, generations):
    cells = set(cells)
    for _ in range(generations):
        cells = step_plane(cells, rule)
    return cells


def step_board(grid, rule, edges):
    birth, survival = counts_of(rule)
    height, width = grid.shape
    padded = np.pad(grid.astype(int), 1, "wrap" if edges == "torus" else "constant")
    neighbours = sum(padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] for dx, dy in AROUND)
    return np.where(grid, np.isin(neighbours, list(survival)), np.isin(neighbours, list(birth)))


def board(grid, rule, edges, generations):
    for _ in range(generations):
        grid = step_board(grid, rule, edges)
    return grid


def stable_phase(grid, rule, edges, limit):
    """(lifespan, period, the board at its lifespan), or None if either is over the limit."""
    seen = {}
    for generation in count():
        first = seen.setdefault(grid.tobytes(), generation)
        if first != generation:
            return (first, generation - first, grid) if max(first, generation - first) <= limit else None
        if generation > 2 * limit:
            return None
        grid = step_board(grid, rule, edges)


def cells_of_rle(body):
    cells, x, y = set(), 0, 0
    for digits, symbol in re.findall(r"(\d*)([bo$])", body):
        run = int(digits or 1)
        if symbol == "$":
            x, y = 0, y + run
            continue
        if symbol == "o":
            cells |= {(x + dx, y) for dx in range(run)}
        x += run
    return cells


def at_origin(cells):
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return {(x - left, y - top) for x, y in cells}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def turned(cells, orientation):
    """One of the eight orientations."""
    flipped = {(-x if orientation & 1 else x, -y if orientation & 2 else y) for x, y in cells}
    return at_origin({(y, x) for x, y in flipped} if orientation & 4 else flipped)


def grid_of(cells, width, height):
    grid = np.zeros((height, width), bool)
    for x, y in cells:
        grid[y % height, x % width] = True
    return grid
