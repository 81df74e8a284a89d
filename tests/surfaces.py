"""Golly's bounded grids for the reference simulator, one place of the rim at a time."""

import re

import numpy as np
import reference
from hypothesis import strategies as st

# Generations rules on the circuits of Life and Seeds, with one, two and eight planes of ages.
GENERATIONS = ["/2/3", "23/3/5", "/2/256"]
FAMILIES = ["B3/S23", reference.LOPSIDED, reference.STROBING, *GENERATIONS]
FINITE = [
    *["T{w},{h}", "P{w},{h}", "T{w}{s:+},{h}", "T{w},{h}{s:+}"],
    *["K{w}*,{h}", "K{w},{h}*", "K{w}*+1,{h}", "K{w},{h}*+1", "C{w},{h}", "S{w}"],
]


def grids(widths, heights):
    return st.builds(str.format, st.sampled_from(FINITE), w=widths, h=heights, s=st.integers(-40, 40))


def parts_of(grid):
    kind, w, star, s, h, _, t = re.fullmatch(r"(.)(\d+)(\*?)([+-]\d+)?,?(\d*)(\*?)([+-]\d+)?", grid).groups()
    return kind, int(w), int(h or w), bool(star), int(s or 0), int(t or 0)


def shape_of(grid):
    return parts_of(grid)[2:0:-1]


def seen_at(grid, x, y):
    kind, w, h, is_top_twisted, s, t = parts_of(grid)
    is_beside, is_over = not 0 <= x < w, not 0 <= y < h
    if kind in "CS" and is_beside and is_over:
        return min(max(x, 0), w - 1), min(max(y, 0), h - 1)
    if kind == "S":
        return (0 if y < 0 else w - 1, x) if is_over else (y, 0 if x < 0 else h - 1)
    if kind == "T":
        x, y = x + s * (y // h), y + t * (x // w)
    elif is_over and (kind == "C" or is_top_twisted):
        x = w - 1 - x - (s and w % 2 == 0)
    elif is_beside and (kind == "C" or not is_top_twisted):
        y = h - 1 - y - (t and h % 2 == 0)
    return x % w, y % h


def step(cells, rule, grid, generation):
    padded, (h, w) = np.pad(cells, 1), cells.shape
    rim = [(x, y) for x in range(-1, w + 1) for y in (-1, h)] + [(x, y) for x in (-1, w) for y in range(h)]
    for x, y in rim if grid[0] != "P" else ():
        padded[y + 1, x + 1] = cells[seen_at(grid, x, y)[::-1]]
    return reference.next_states(padded, rule, generation)


def advanced(cells, rule, grid, generations, start=0):
    for generation in range(start, start + generations):
        cells = step(cells, rule, grid, generation)
    return cells


def random_states(seed, shape, rule):
    """Half are dead. Many are alive or about to expire, however many states there are."""
    states, random = reference.table_and_states(rule)[1], np.random.default_rng(seed)
    choices = [0, 0, 0, 0, 0, 1, 1, 1, states - 1, *random.integers(0, states, 2)]
    return random.choice(choices, shape).astype(np.uint8)


def rle_of(cells, rule, grid, generation=0):
    """With the array's middle at the origin."""
    names = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")]
    (h, w), body = cells.shape, "$\n".join("".join(names[state] for state in row) for row in cells)
    header = f"x = {w}, y = {h}, rule = {rule}{grid and ':'}{grid}"
    return f"#CXRLE Pos={-(w // 2)},{-(h // 2)} Gen={generation}\n{header}\n{body}!\n"
