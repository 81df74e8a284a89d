"""The ribbon's step for a rule that is data. It is several times as slow as a compiled rule, but starts at once."""

from lifelab.engines.window.cells import load_window, store_window
from lifelab.engines.window.step import PART, Stepper, put_in_ribbon
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Words
from lifelab.jit.vectors import LANES, Vector, chosen, load, store
from lifelab.rules.diagram import FIRST_CELL, FIRST_COUNT_BIT, FIRST_EDGE_BIT, INPUTS, SIGNAL_WORDS


@kernel
def advance_by_diagram(stepper: Stepper) -> None:
    cells = stepper.cells
    diagram = stepper.diagram
    signals = diagram.signals
    nodes = diagram.nodes
    for at in range(0, stepper.generations * stepper.length, LANES):
        first = load(cells, at)
        second = load(cells, at + PART)
        third = load(cells, at + 2 * PART)
        fourth = load(cells, at + 3 * PART)
        _store_inputs(signals, 0, load(cells, at - 1 + 3 * PART), first, second)
        _store_inputs(signals, LANES, first, second, third)
        _store_inputs(signals, 2 * LANES, second, third, fourth)
        _store_inputs(signals, 3 * LANES, third, fourth, load(cells, at + 1))
        to = INPUTS * SIGNAL_WORDS
        for node in range(0, 3 * diagram.count, 3):
            choice = load_window(signals, nodes[node])
            low = load_window(signals, nodes[node + 1])
            high = load_window(signals, nodes[node + 2])
            upper = chosen(choice[0], high[0], low[0]), chosen(choice[1], high[1], low[1])
            lower = chosen(choice[2], high[2], low[2]), chosen(choice[3], high[3], low[3])
            store_window(signals, to, upper + lower)
            to += SIGNAL_WORDS
        put_in_ribbon(cells, at + stepper.length, load_window(signals, diagram.output))


@inline
def _store_inputs(signals: Words, at: int, above: Vector, here: Vector, below: Vector) -> None:
    _store_abreast(signals, at + FIRST_CELL * SIGNAL_WORDS, above)
    _store_abreast(signals, at + (FIRST_CELL + 3) * SIGNAL_WORDS, here)
    _store_abreast(signals, at + (FIRST_CELL + 6) * SIGNAL_WORDS, below)
    edge_ones, edge_twos, edge_fours = _count_of(above, below, here << 1, here >> 1)
    corner_ones, corner_twos, corner_fours = _count_of(above << 1, above >> 1, below << 1, below >> 1)
    store(signals, at + FIRST_EDGE_BIT * SIGNAL_WORDS, edge_ones)
    store(signals, at + (FIRST_EDGE_BIT + 1) * SIGNAL_WORDS, edge_twos)
    carry = edge_ones & corner_ones
    twos = edge_twos ^ corner_twos
    fours = (edge_fours ^ corner_fours) | (edge_twos & corner_twos) | (twos & carry)
    at += FIRST_COUNT_BIT * SIGNAL_WORDS
    store(signals, at, edge_ones ^ corner_ones)
    store(signals, at + SIGNAL_WORDS, twos ^ carry)
    store(signals, at + 2 * SIGNAL_WORDS, fours)
    store(signals, at + 3 * SIGNAL_WORDS, edge_fours & corner_fours)


@inline
def _store_abreast(signals: Words, at: int, rows: Vector) -> None:
    """The cell to the west, the cell itself, and the one to the east."""
    store(signals, at, rows << 1)
    store(signals, at + SIGNAL_WORDS, rows)
    store(signals, at + 2 * SIGNAL_WORDS, rows >> 1)


@inline
def _count_of(first: Vector, second: Vector, third: Vector, fourth: Vector) -> tuple[Vector, Vector, Vector]:
    """Its three bits, lowest first."""
    one_pair = first & second
    other_pair = third & fourth
    twos = (one_pair ^ other_pair) | ((first ^ second) & (third ^ fourth))
    return first ^ second ^ third ^ fourth, twos, one_pair & other_pair
