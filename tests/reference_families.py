"""The slow, obvious reading of each family that has no 3x3 table. It shares no code with lifelab.

A reading is a function from `see(dx, dy)`, the cell's place and the generation to the cell's next state.
"""

import re
from itertools import product


def is_near(kind, x, y, r):
    """Whether a place other than the middle is in a named neighbourhood of Larger than Life."""
    return {
        "M": True,
        "N": abs(x) + abs(y) <= r,
        "C": (x * x + y * y) ** 0.5 < r + 0.5,
        "2": x * x + y * y <= r * r,
        "B": x % 2 != y % 2,
        "D": x % 2 == y % 2,
        "+": x == 0 or y == 0,
        "X": x in (y, -y),
        "*": x in (0, y, -y) or y == 0,
        "#": x in (-1, 1) or y in (-1, 1),
        "H": x <= r + y if y < 0 else x >= y - r,
        "A": x in (0, y) or y == 0,
        "3": (x == 0 and y < 0) or (y == 0 and x < 0) or x == y > 0,
    }[kind]


def weights_of(r, shape):
    """The weight of each place round a cell whose x + y is even."""
    square = [(x, y) for y, x in product(range(-r, r + 1), repeat=2)]
    others = [place for place in square if place != (0, 0)]
    kind, digits = shape[0], shape[1:].rstrip("HL").partition(",")[0]
    if kind == "G":
        return {(x, y): (r + 1 - abs(x)) * (r + 1 - abs(y)) for x, y in square}
    if kind == "L":
        widths = {y: 2 * r + 1 + y if y < 0 else 2 * r - y for y in range(-r, r + 1)}
        return {(x, y): 1 for y, width in widths.items() for x in range(-width, width + 1) if x or y}
    if kind == "@":
        return dict(zip(others, map(int, "".join(f"{int(digit, 16):04b}" for digit in digits)), strict=True))
    if kind == "W":
        size = len(digits) // len(square)
        sign = 16**size // 2
        values = [int(digits[at : at + size], 16) for at in range(0, len(digits), size)]
        return {place: sign - value if value >= sign else value for place, value in zip(square, values, strict=True)}
    return {(x, y): 1 for x, y in others if is_near(kind, x, y, r)}


def larger_than_life(rule):
    """For the HROT spelling. With B0, a cell is set where it differs from the background."""
    r, states, survival, birth, shape = re.fullmatch(r"R(\d+),C(\d+),S(.*),B([-\d,]*?)(?:,N(.*))?", rule).groups("M")
    weights, states = weights_of(int(r), shape), int(states)
    of_states = [int(digit, 16) for digit in shape.rstrip("HL").partition(",")[2]] or [0, 1] + [0] * states

    def lists(side, count):
        spans = [span.split("-") for span in side.split(",") if span]
        return any(int(span[0]) <= count <= int(span[-1]) for span in spans)

    def background(generation):
        has_b0 = lists(birth, of_states[0] * sum(weights.values()))
        return has_b0 and (lists(survival, of_states[1] * sum(weights.values())) or generation % 2 == 1)

    def next_state(see, x, y, generation):
        flip = background(generation)
        way = -1 if shape.endswith("L") and (x + y) % 2 else 1
        count = sum(weight * of_states[see(dx, way * dy) ^ flip] for (dx, dy), weight in weights.items())
        own = see(0, 0) ^ flip
        if own <= 1 and lists(survival if own else birth, count):
            return 1 ^ background(generation + 1)
        return (own and (own + 1) % states) ^ background(generation + 1)

    return next_state


def run_plane(cells, reading, reach, generations, start=0):
    """From a dict of states to another."""
    around = list(product(range(-reach, reach + 1), repeat=2))
    for generation in range(start, start + generations):
        near = {(x + dx, y + dy) for x, y in cells for dx, dy in around}
        cells = _stepped(near, lambda x, y, cells=cells: cells.get((x, y), 0), reading, generation)
    return cells


def run_board(cells, reading, width, height, wraps, generations):
    for generation in range(generations):

        def state_at(x, y, cells=cells):
            return cells.get((x % width, y % height) if wraps else (x, y), 0)

        cells = _stepped(product(range(width), range(height)), state_at, reading, generation)
    return cells


def _stepped(places, state_at, reading, generation):
    states = {(x, y): reading(lambda dx, dy, x=x, y=y: state_at(x + dx, y + dy), x, y, generation) for x, y in places}
    return {place: int(state) for place, state in states.items() if state}
