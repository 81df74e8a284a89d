"""From symbols to cells. Every format that draws its cells is read by this one kernel, with its own alphabet."""

import numpy as np

from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.language import Message
from lifelab.base.limits import COORDINATE, LIVE_CELLS
from lifelab.cells.states import count_state_planes
from lifelab.cells.strips import STRIP, Strips
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Integers, Struct, Words

_STRAY, _BLANK, _DIGIT, _DEAD, _LIVE, _ROW_END, _PREFIX = range(7)
_SYMBOLS_PER_CALL = 1 << 24
_ZERO = ord("0")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"  # states 1 to 24. Each further 24 have a prefix


class StraySymbolError(FormatError):
    """A symbol that is not in the alphabet."""


class Alphabet:
    """What each ASCII symbol means. If rows end with `$`, digits are counts. Blanks may fall inside a count."""

    def __init__(self, description: str, *, dead: str, live: str, row_end: str = "\n", blank: str = "") -> None:
        self.description = description
        self.meanings = np.full(256, _STRAY, np.uint8)
        digits = "0123456789" if row_end == "$" else ""
        for meaning, symbols in {_BLANK: blank, _DIGIT: digits, _DEAD: dead, _LIVE: live, _ROW_END: row_end}.items():
            self.meanings[list(symbols.encode())] = meaning
        self.offsets = np.zeros(256, np.uint8)  # what each letter and prefix adds to state 1
        self.states = 2

    @classmethod
    def of_states(cls, states: int, prefixes: str, blank: str) -> "Alphabet":
        """Runs of more than two states. `b` and `o` mean what they do for two states, unless they are prefixes."""
        highest = _spelt_state(states - 1, prefixes)
        description = Message(
            "a count, $, or one of the rule's {states} states (. and A to {highest})", states=states, highest=highest
        )
        alphabet = cls(description, dead="b.", live="o" + LETTERS, row_end="$", blank=blank)
        alphabet.states = states
        alphabet.offsets[list(LETTERS.encode())] = range(len(LETTERS))
        for number, prefix in enumerate(prefixes[: (states - 2) // len(LETTERS)].encode(), start=1):
            alphabet.meanings[prefix] = _PREFIX
            alphabet.offsets[prefix] = number * len(LETTERS)
        return alphabet


def state_symbols(states: int, prefixes: str) -> list[str]:
    return [".", *(_spelt_state(state, prefixes) for state in range(1, states))]


def _spelt_state(state: int, prefixes: str) -> str:
    prefix, letter = divmod(state - 1, len(LETTERS))
    return ["", *prefixes][prefix] + LETTERS[letter]


class Scan(Struct):
    text: Bytes
    meanings: Bytes
    symbol_offsets: Bytes
    states: int
    planes: int
    at: int
    stop: int
    x: int
    y: int
    run: int  # the count that has been read, and not yet used
    prefix: int  # the offset of a prefix that has been read, and not yet used
    population: int
    has_too_many_cells: int
    count: int
    capacity: int
    wanted: int
    xs: Integers
    ys: Integers
    bits: Words
    state_bits: Words  # all the planes of one strip, and then of the next

    def cells(self) -> Strips:
        """The cells, measured from the start of the first row."""
        state_bits = tuple(self.state_bits[plane :: self.planes] for plane in range(self.planes))
        return Strips(self.xs, self.ys, self.bits, state_bits)[: self.count]


def scan(text: str, alphabet: Alphabet, first_line: int = 1) -> Scan:
    state = Scan()
    state.text = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
    state.meanings = alphabet.meanings
    state.symbol_offsets = alphabet.offsets
    state.states = alphabet.states
    state.planes = count_state_planes(alphabet.states)
    while state.at < len(text):
        state.stop = min(len(text), state.at + _SYMBOLS_PER_CALL)
        outcome = compiled(scan_symbols)(state)
        if outcome == Status.NO_ROOM:
            size = state.capacity = max(state.wanted, 2 * state.capacity, len(text) // 16)
            state.reserve(xs=size, ys=size, bits=size, state_bits=size * state.planes)
        elif outcome != Status.DONE:
            line = first_line + text.count("\n", 0, state.at)
            if outcome == Status.BAD_INPUT:
                raise StraySymbolError(line, alphabet.description, quoted(text[state.at]))
            raise InputError("line {line}: {state}", line=line, state=_limit_passed(state))
    if state.prefix:
        raise FormatError(
            first_line + text.rstrip().count("\n"),
            Message("a capital letter after a state's prefix"),
            Message("the end"),
        )
    return state


def _limit_passed(state: Scan) -> str:
    if state.has_too_many_cells:
        return Message("the pattern has more live cells than the limit of {live_cells:,}", live_cells=LIVE_CELLS)
    return Message("the pattern is wider or taller than the limit of {coordinate:,} cells", coordinate=COORDINATE)


@kernel
def scan_symbols(state: Scan) -> Status:
    """When it stops early, `state.at` is the symbol that stopped it, which has had no effect."""
    while state.at < state.stop:
        symbol = state.text[state.at]
        meaning = state.meanings[symbol]
        run = max(state.run, 1)
        if state.planes and not _is_in_place(state, symbol, meaning):
            return Status.BAD_INPUT
        if meaning == _DIGIT:
            if state.run > COORDINATE // 10:
                return Status.TOO_LARGE
            state.run = 10 * state.run + symbol - _ZERO
        elif meaning == _STRAY:
            return Status.BAD_INPUT
        elif meaning == _ROW_END:
            if run > COORDINATE - state.y:
                return Status.TOO_LARGE
            state.x = 0
            state.y = state.y + run
            state.run = 0
        elif meaning == _PREFIX:
            state.prefix = state.symbol_offsets[symbol]
        elif meaning != _BLANK:
            obstacle = Status.TOO_LARGE if run > COORDINATE - state.x else Status.DONE
            if meaning == _LIVE and obstacle == Status.DONE:
                obstacle = _add_live_run(state, run, symbol)
            if obstacle != Status.DONE:
                return obstacle
            state.x = state.x + run
            state.run = 0
            state.prefix = 0
        state.at += 1
    return Status.DONE


@inline
def _is_in_place(state: Scan, symbol: int, meaning: int) -> bool:
    """A letter must name one of the rule's states, and nothing else may follow a prefix."""
    if meaning == _LIVE:
        return state.prefix + state.symbol_offsets[symbol] + 1 < state.states
    return meaning == _BLANK or state.prefix == 0


@inline
def _add_live_run(state: Scan, run: int, symbol: int) -> Status:
    if run > LIVE_CELLS - state.population:
        state.has_too_many_cells = True
        return Status.TOO_LARGE
    state.wanted = state.count + run // STRIP + 2
    if state.wanted > state.capacity:
        return Status.NO_ROOM
    state.population += run
    x = state.x
    end = state.x + run
    last = state.count - 1
    while x < end:
        start = x & -STRIP
        if last < 0 or state.xs[last] != start or state.ys[last] != state.y:
            last += 1
            state.xs[last] = start
            state.ys[last] = state.y
        stop = min(end, start + STRIP)
        cells = (1 << (stop - start)) - (1 << (x - start))
        state.bits[last] |= cells
        for plane in range(state.planes):
            state.state_bits[last * state.planes + plane] |= cells * (
                ((state.prefix + state.symbol_offsets[symbol]) >> plane) & 1
            )
        x = stop
    state.count = last + 1
    return Status.DONE
