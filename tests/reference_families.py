"""The slow, obvious reading of each family that has no 3x3 table. It shares no code with lifelab.

A reading is a function from `see(dx, dy)`, the cell's place and the generation to the cell's next state.
"""

import re
from functools import cache
from itertools import permutations, product
from operator import contains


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


RINGS = {
    "vonNeumann": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "Moore": [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
    "hexagonal": [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
    "oneDimensional": [(-1, 0), (1, 0)],
}


def views_of(ring, symmetry):
    """Every order in which a transition may meet the neighbours."""
    if symmetry in ("permute", "reflect"):
        return set(permutations(ring))
    turns = int(re.search(r"\d|$", symmetry)[0] or 1)
    turned = [ring[step:] + ring[:step] for step in range(0, len(ring), len(ring) // turns)]
    return turned + [view[:1] + view[:0:-1] for view in turned if "reflect" in symmetry]


def rule_table(neighbourhood, symmetry, variables, transitions):
    """A transition is a list of states and variables' names. Only names that it repeats are bound."""

    @cache
    def outcome(own, ring):
        views = views_of(ring, symmetry)
        for *inputs, output in transitions:
            bound = sorted((name for name in variables if [*inputs, output].count(name) > 1), reverse=True)
            for values in product(*(variables[name] for name in bound)):
                meanings = variables | {name: [value] for name, value in zip(bound, values, strict=True)}
                allowed = [meanings.get(entry, [entry]) for entry in inputs]
                if own in allowed[0] and any(all(map(contains, allowed[1:], view)) for view in views):
                    return meanings.get(output, [output])[0]
        return own

    return lambda see, *_: outcome(see(0, 0), tuple(see(*offset) for offset in RINGS[neighbourhood]))


def wireworld(see, *_):
    heads = [see(*offset) for offset in RINGS["Moore"]].count(1)
    return {0: 0, 1: 2, 2: 3, 3: 1 if heads in (1, 2) else 3}[see(0, 0)]


def life_history(see, *_):
    """LifeSuper too, as long as its states are those of LifeHistory."""
    own, ring = see(0, 0), [see(*offset) for offset in RINGS["Moore"]]
    count = sum(state % 2 for state in ring)
    if own % 2:
        return own if count in (2, 3) and 6 not in ring else {1: 2, 3: 4, 5: 4}[own]
    return {0: 1, 2: 1, 4: 3, 6: 6}[own] if count == 3 else own


def life_super(see, *_):
    own, ring = see(0, 0), [see(*offset) for offset in RINGS["Moore"]]
    parents = [state for state in ring if state % 2]
    kinds, colours = set(parents), set(range(13, 26, 2))
    if 6 in ring and own not in (0, 2, 4, 6, 10, 12):
        return {1: 2, 3: 4, 5: 4, 9: 10, 11: 12}.get(own, 0)
    if own % 2:
        return own if len(parents) in (2, 3) else {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}.get(own, 0)
    if len(parents) != 3:
        triggers = {16: {14, *kinds}, 18: {22}, 20: {18}, 22: {20}, 24: {14, 18, *kinds}}.get(own, set())
        return {16: 14, 18: 22, 20: 18, 22: 20, 24: 18}[own] if triggers & set(ring) else 0 if own == 14 else own
    if own in (4, 6, 8):
        return {4: 3, 6: 6, 8: 7}[own]
    for state in range(9, 26, 2):
        if kinds in ({state}, {state, 3 if state in colours else 7}):
            return state
    return 13 if kinds <= colours | {7} else 1


def life_investigator(see, *_):
    own, ring = see(0, 0), [see(*offset) for offset in RINGS["Moore"]]
    if own > 1:
        return {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}.get(own, own)
    if set(ring) & ({2, 3, 6, 7, 14, 16} if own else {8, 9, 12, 13, 14}):
        return 1 - own
    count = sum(state in (1, 2, 4, 6, 8, 10, 12, 15, 16, *((18, 20) if own else (17, 19))) for state in ring)
    return count in (2, 3) if own else count == 3 and (1 in ring or not set(ring) & {15, 16})


def von_neumann(see, *_):
    """The 29 states, as Burks gives them."""
    ways = [(1, 0), (0, -1), (-1, 0), (0, 1)]
    own = see(0, 0)
    around = {way: see(*way) for way in ways}
    aimed = {way: state for way, state in around.items() if 9 <= state <= 24 and ways[(state - 7) % 4] == way}
    ordinary = {way for way, state in aimed.items() if 13 <= state <= 16}
    special = {way for way, state in aimed.items() if state >= 21}
    if own < 9:
        word = ["", "1", "10", "11", "100", "101", "110", "111", "1000"][own] + ("1" if ordinary | special else "0")
        built = {"10000": 9, "10001": 10, "1001": 11, "1010": 12, "1011": 17, "1100": 18, "1101": 19, "1110": 20}
        return (built | {"1111": 25}).get(word, int(word, 2))
    if ordinary if 17 <= own <= 24 else special:
        return 0
    if own >= 25:
        is_fired = bool(ordinary) and not any(state <= 12 for state in aimed.values())
        return 25 + 2 * (own in (26, 28)) + is_fired
    feeding = (ordinary | special | {way for way, state in around.items() if state >= 27}) - {ways[(own - 9) % 4]}
    return (9 if own < 17 else 17) + (own - 9) % 4 + 4 * bool(feeding)
