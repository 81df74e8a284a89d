"""The slow, obvious simulator that every engine is compared with. It shares no code with lifelab."""

import base64
import re
from functools import cache
from itertools import count, product

import numpy as np

AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
# Life; a replicator; light speed; growth from one cell; lone survivors and eight neighbours; no births.
AWKWARD_RULES = ["B3/S23", "B36/S23", "B2/S", "B1357/S02468", "B3678/S034678", "B/S014"]
# Life, but a cell with just its north, east and south-east neighbours is not born. So it has no symmetry.
LOPSIDED = "MAPARYXfhZofugWaH7oaIDogBYofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
TLIFE, HEXAGONAL, STROBING = "B3/S2-i34q", "B2/S34H", "B013568/S01"

NINE = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"]
CLOCKWISE = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
COUNTED = {"": CLOCKWISE, "V": ["n", "e", "s", "w"], "H": ["n", "e", "se", "s", "w", "nw"]}
MAP_ORDERS = {86: NINE, 22: ["s", "se", "w", "c", "e", "nw", "n"], 6: ["n", "w", "c", "e", "s"]}
HENSEL = {
    count: {shape[0]: shape[1:] for shape in shapes.split()}
    for count, shapes in [
        (1, "c1 e0"),
        (2, "a01 c13 e02 i04 k03 n15"),
        (3, "a012 c135 e024 i017 j016 k025 n013 q015 r014 y035"),
        (4, "a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145"),
    ]
}


def counts_of(rule):
    birth, survival = re.fullmatch(r"B(\d*)/S(\d*)", rule).groups()
    return set(map(int, birth)), set(map(int, survival))


def letter_of(alive):
    steps = {step for step, name in enumerate(CLOCKWISE) if alive[name]}
    steps = steps if len(steps) <= 4 else set(range(8)) - steps
    images = [{(way * step + turn) % 8 for step in steps} for way in (1, -1) for turn in (0, 2, 4, 6)]
    return next((letter for letter, shape in HENSEL.get(len(steps), {}).items() if set(map(int, shape)) in images), "")


def lives(rule, states, alive):
    """For a rule without its number of states, from whether each of the nine cells is alive."""
    if rule.startswith("MAP"):
        bits = "".join(f"{byte:08b}" for byte in base64.b64decode(rule[3:] + "=="))
        order = MAP_ORDERS[len(rule) - 3]
        order = order if states == 2 else sorted(order, key=NINE.index)
        return bits[int("".join(str(alive[name]) for name in order), 2)] == "1"
    birth, survival, suffix = re.fullmatch(r"B(.*)/S(.*?)([VH]?)", rule).groups()
    listed = re.search(
        rf"{sum(alive[name] for name in COUNTED[suffix])}(-?)([a-z]*)", survival if alive["c"] else birth
    )
    return bool(listed) and (not listed[2] or (letter_of(alive) in listed[2]) != bool(listed[1]))


@cache
def table_and_states(rule):
    """For a rule as Golly writes it. The table has an axis for each of the nine cells."""
    states = 2
    if match := re.fullmatch(r"(MAP(?:.{86}|.{22}|.{6}))/(\d+)", rule):
        rule, states = match[1], int(match[2])
    elif match := re.fullmatch(r"([^BM/]*)/(.*)/(\d+)([VH]?)", rule):
        rule, states = f"B{match[2]}/S{match[1]}{match[4]}", int(match[3])
    outcomes = [lives(rule, states, dict(zip(NINE, cells, strict=True))) for cells in product((0, 1), repeat=9)]
    return np.reshape(outcomes, (2,) * 9), states


def background(rule, generation):
    """Whether empty space is alive."""
    table, _ = table_and_states(rule)
    return bool(table[(0,) * 9] and (table[(1,) * 9] or generation % 2))


def next_states(padded, rule, generation=0):
    """All but the rim, a generation later. With B0, a cell is set where it differs from the background."""
    table, states = table_and_states(rule)
    height, width = padded.shape[0] - 2, padded.shape[1] - 2
    alive = ((padded == 1) != background(rule, generation)).astype(int)
    lives = table[tuple(alive[y : y + height, x : x + width] for y in range(3) for x in range(3))]
    if states == 2:
        return lives != background(rule, generation + 1)
    own = padded[1:-1, 1:-1].astype(int)
    return np.where(lives & (own <= 1), 1, np.where(own, (own + 1) % states, 0)).astype(np.uint8)


def step_plane(cells, rule, generation=0):
    """A set of cells or, in a Generations rule, a dict of their states."""
    table, states = table_and_states(rule)
    before, after = background(rule, generation), background(rule, generation + 1)
    state_of = cells if isinstance(cells, dict) else dict.fromkeys(cells, 1)
    # What each cell sees, as nine binary digits in the order of the table's axes.
    empty = 0b111_111_111 * before
    views, live = dict.fromkeys(state_of, empty), [cell for cell, state in state_of.items() if state == 1]
    for digit, (dy, dx) in enumerate(product((1, 0, -1), repeat=2)):
        for x, y in live:
            cell = x - dx, y - dy
            views[cell] = views.get(cell, empty) ^ 1 << digit
    outcomes = table.ravel().tolist()
    living = {cell for cell, view in views.items() if outcomes[view] != after and state_of.get(cell, 0) <= 1}
    if states == 2:
        return living
    return {cell: state + 1 for cell, state in state_of.items() if state + 1 < states} | dict.fromkeys(living, 1)


def plane(cells, rule, generations, start=0):
    cells = dict(cells) if isinstance(cells, dict) else set(cells)
    for generation in range(start, start + generations):
        cells = step_plane(cells, rule, generation)
    return cells


def step_board(grid, rule, edges, generation=0):
    return next_states(np.pad(grid, 1, "wrap" if edges == "torus" else "constant"), rule, generation)


def board(grid, rule, edges, generations, start=0):
    for generation in range(start, start + generations):
        grid = step_board(grid, rule, edges, generation)
    return grid


def stable_phase(grid, rule, edges, limit):
    """(lifespan, period, the board at its lifespan), or None if either is over the limit."""
    seen = {}
    for generation in count():
        first = seen.setdefault((grid.tobytes(), background(rule, generation)), generation)
        if first != generation:
            return (first, generation - first, grid) if max(first, generation - first) <= limit else None
        if generation > 2 * limit:
            return None
        grid = step_board(grid, rule, edges, generation)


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
