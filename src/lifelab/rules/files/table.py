"""`@TABLE`: a list of transitions, of which the first that matches a cell is taken. With none, the cell stays.

Bound variables and symmetries are written out, so that a transition is a set of states for each of its cells. For each
cell and state, a row of bits then tells which transitions allow it, and the first bit that all rows share is the match.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby, permutations
from math import prod
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.language import Message
from lifelab.geometry.symmetry import HEXAGON, SQUARE, Transform
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Bytes, Integers, Struct, Words
from lifelab.jit.vectors import LANES, VECTOR_BITS, broadcast, load, nonzero_lanes
from lifelab.rules import limits
from lifelab.rules.family import MOST_STATES
from lifelab.rules.files.sections import Section
from lifelab.rules.lookup import Around, Definition
from lifelab.rules.tables import CENTRE, offsets_of, transformed

Orders = NDArray[np.intp]  # [arrangement, neighbour]


class _Ring(NamedTuple):
    name: str
    places: tuple[int, ...]  # of the neighbours, in the order that a transition lists them
    symmetries: str


_RINGS = {
    ring.name.lower(): ring
    for ring in (
        _Ring("vonNeumann", (1, 5, 7, 3), "none rotate4 rotate4reflect reflect_horizontal permute"),
        _Ring(
            "Moore",
            (1, 2, 5, 8, 7, 6, 3, 0),
            "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute",
        ),
        _Ring("hexagonal", (1, 5, 8, 7, 3, 0), "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        _Ring("oneDimensional", (3, 5), "none reflect permute"),
    )
}
_SETTING = re.compile(r"(?i)(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(.*)")
_VARIABLE = re.compile(r"(?i)var\s+([^\s=,{}]+)[\s=]*(.*)")
_ENTRY = re.compile(r"\{[^{}]*\}|[^\s,]+")
_STATE = re.compile(r"\d{1,9}", re.ASCII)
_SETTINGS = Message("n_states, neighborhood and symmetries")


class _Line(NamedTuple):
    """A transition as it is written. An entry is a set's number, or -1 less the number of a bound variable."""

    number: int
    entries: list[int]  # the centre, the neighbours, and the new state
    bound: list[list[int]]  # the states of each bound variable


@dataclass(frozen=True, eq=False)
class TransitionTable:
    states: int
    ring: _Ring
    symmetry: str
    sets: NDArray[np.bool_]  # [state, set]. The first sets are the single states
    transitions: NDArray[np.int32]  # [transition, entry]

    @property
    def neighbours(self) -> int:
        return sum(1 << place for place in self.ring.places)

    @property
    def after_emptiness(self) -> int:
        """What becomes of an empty cell in empty space."""
        matches = np.flatnonzero(self.sets[0, self.transitions[:, :-1]].all(axis=1))
        return int(self.transitions[matches[0], -1]) if len(matches) else 0

    @cached_property
    def symmetries(self) -> tuple[Transform, ...]:
        """Those that the table declares. It may happen to have more."""
        places = self.ring.places
        orders = {(*order,) for order in _orders(self.symmetry, (*range(len(places)),)).tolist()}

        def is_declared(transform: Transform) -> bool:
            if {transform(*offset) for offset in offsets_of(self.neighbours)} != {*offsets_of(self.neighbours)}:
                return False
            return (*(places.index(transformed(1 << place, transform).bit_length() - 1) for place in places),) in orders

        return tuple(filter(is_declared, HEXAGON if self.ring.name == "hexagonal" else SQUARE))

    @property
    def seconds_a_miss(self) -> float:
        return 2e-9 * len(self.transitions) / VECTOR_BITS

    def definition(self, around: Around) -> Definition:
        job = _Matching()
        job.around = around
        job.places = np.array([CENTRE, *self.ring.places])
        job.inputs = len(job.places)
        job.states = self.states
        job.rows = self._rows
        job.row_length = self._rows.shape[-1]
        job.outputs = self._outputs
        return Definition(match_transition, job)

    @cached_property
    def _outputs(self) -> Bytes:
        return self.transitions[:, -1].astype(np.uint8)

    @cached_property
    def _rows(self) -> Words:
        count, entries = self.transitions.shape
        rows = np.zeros((entries - 1, self.states, -(-count // VECTOR_BITS) * VECTOR_BITS // 8), np.uint8)
        for of_entry, sets in zip(rows, self.transitions.T, strict=False):
            sets = sets.astype(np.intp)
            for row, allows in zip(of_entry, self.sets, strict=True):
                row[: -(-count // 8)] = np.packbits(allows.take(sets), bitorder="little")
        return rows.view("<u4")


class _Matching(Struct):
    around: Around
    places: Integers
    inputs: int
    states: int
    rows: Words  # [input, state, word]
    row_length: int
    outputs: Bytes


@kernel
def match_transition(job: _Matching) -> None:
    cells = job.around.cells
    job.around.next_state = cells[CENTRE]
    for at in range(0, job.row_length, LANES):
        shared = broadcast(-1)
        for entry in range(job.inputs):
            shared &= load(job.rows, (entry * job.states + cells[job.places[entry]]) * job.row_length + at)
        lanes = nonzero_lanes(shared)
        if lanes:
            word = at + lowest_one(lanes)
            bits = -1
            for entry in range(job.inputs):
                bits &= job.rows[(entry * job.states + cells[job.places[entry]]) * job.row_length + word]
            job.around.next_state = job.outputs[32 * word + lowest_one(bits)]
            return


def read_table(section: Section) -> TransitionTable:
    if section.text.count("\n") > limits.TABLE_LINES:
        raise InputError(
            "line {first_line}: the table is over the limit of {table_lines:,} lines",
            first_line=section.first_line,
            table_lines=limits.TABLE_LINES,
        )
    reader = _Reader()
    for number, line in section.lines():
        reader.take(number, line)
    return reader.table(section.first_line)


class _Reader:
    def __init__(self) -> None:
        self._states = 0
        self._ring: _Ring | None = None
        self._symmetry: tuple[int, str] | None = None  # with its line
        self._variables: dict[str, list[int]] = {}
        self._set_numbers: dict[str, int] = {}  # of the entries that have been met
        self._sets: dict[frozenset[int], int] = {}
        self._lines: list[_Line] = []
        self._has_changed_symmetry = False
        self._count = 0  # of the transitions that the lines stand for

    def take(self, number: int, line: str) -> None:
        if setting := _SETTING.fullmatch(line):
            self._set(number, setting[1].lower(), setting[2])
        elif not (self._states and self._ring and self._symmetry):
            raise FormatError(number, Message("{settings} before anything else", settings=_SETTINGS), quoted(line))
        elif variable := _VARIABLE.fullmatch(line):
            self._variables[variable[1]] = self._listed(number, variable[2])
            self._set_numbers.clear()
        else:
            self._lines.append(self._transition(number, line, len(self._ring.places) + 2))
            self._add_to_count(self._lines[-1], self._checked_symmetry())

    def table(self, heading: int) -> TransitionTable:
        if not (self._states and self._ring and self._symmetry):
            raise FormatError(heading, Message("{settings} in the table", settings=_SETTINGS), Message("its end"))
        symmetry = self._checked_symmetry()
        if self._has_changed_symmetry:  # As in Golly, the last one holds for every line.
            self._count = 0
            for line in self._lines:
                self._add_to_count(line, symmetry)
        sets = np.eye(self._states, self._states + len(self._sets), dtype=np.bool_)
        for members, set_number in self._sets.items():
            sets[[*members], set_number] = True
        none = np.zeros((0, len(self._ring.places) + 2), np.int32)
        transitions = np.concatenate([none, *_written_out(self._lines, symmetry)])
        return TransitionTable(self._states, self._ring, symmetry, sets, transitions)

    def _set(self, number: int, name: str, value: str) -> None:
        before = self._states, self._ring
        if name == "symmetries":
            self._symmetry = number, value.lower()
            self._has_changed_symmetry = bool(self._lines)
        elif name == "n_states":
            if not (_STATE.fullmatch(value) and 2 <= int(value) <= MOST_STATES):
                raise FormatError(
                    number, Message("from 2 to {most_states} states", most_states=MOST_STATES), quoted(value)
                )
            self._states = int(value)
        elif value.lower() in _RINGS:
            self._ring = _RINGS[value.lower()]
        else:
            names = ", ".join(ring.name for ring in _RINGS.values())
            raise FormatError(number, Message("one of the neighborhoods {names}", names=names), quoted(value))
        if (self._lines or self._variables) and before != (self._states, self._ring):
            raise FormatError(
                number,
                Message("{name} to stay the same after the first variable or transition", name=name),
                quoted(value),
            )

    def _listed(self, number: int, text: str) -> list[int]:
        """The states of a list such as `{0,1,a}`, in order, each once."""
        words = re.findall(r"[^\s,{}=]+", text)
        if not words:
            raise FormatError(number, Message("a list of states, such as {0,1}"), quoted(text) if text else "none")
        return list(dict.fromkeys(state for word in dict.fromkeys(words) for state in self._states_of(number, word)))

    def _states_of(self, number: int, word: str) -> list[int]:
        if word in self._variables:
            return self._variables[word]
        if word.startswith("{"):
            return self._listed(number, word)
        if not _STATE.fullmatch(word):
            raise FormatError(number, Message("a state, or a variable that is defined above"), quoted(word))
        if int(word) >= self._states:
            raise FormatError(number, Message("a state from 0 to {states}", states=self._states - 1), word)
        return [int(word)]

    def _set_number(self, number: int, word: str) -> int:
        if word not in self._set_numbers:
            states = self._states_of(number, word)
            fresh = self._states + len(self._sets)
            self._set_numbers[word] = self._sets.setdefault(frozenset(states), fresh) if states[1:] else states[0]
        return self._set_numbers[word]

    def _transition(self, number: int, line: str, length: int) -> _Line:
        words = _ENTRY.findall(line)
        if self._states <= 10 and "," not in line and len(words[0]) >= length and words[0].isdecimal():
            words = [*words[0]]
        if len(words) < length:
            raise FormatError(
                number, Message("a transition of {length} states with commas between", length=length), quoted(line)
            )
        words = words[:length]  # Golly passes over the rest, and published tables have remarks there.
        names = sorted({word for word in words if word in self._variables and words.count(word) > 1})
        entries = [-1 - names.index(word) if word in names else self._set_number(number, word) for word in words]
        if entries[-1] >= self._states:
            raise FormatError(
                number, Message("a new state, or a variable that is also among the inputs"), quoted(words[-1])
            )
        return _Line(number, entries, [self._variables[name] for name in names])

    def _checked_symmetry(self) -> str:
        assert self._symmetry and self._ring, "the settings come first"
        number, symmetry = self._symmetry
        if symmetry not in self._ring.symmetries.split():
            choices = self._ring.symmetries.replace(" ", ", ")
            raise FormatError(
                number,
                Message("a symmetry of {name} ({choices})", name=self._ring.name, choices=choices),
                quoted(symmetry),
            )
        return symmetry

    def _add_to_count(self, line: _Line, symmetry: str) -> None:
        most = min(limits.TRANSITIONS, limits.TRANSITIONS_BY_STATES // self._states)
        self._count += prod(map(len, line.bound)) * len(_orders(symmetry, _arranged(line, symmetry)[1]))
        if self._count > most:
            raise InputError(
                "line {number}: with its bound variables and symmetries written out, the table passes the limit "
                "of {most:,} transitions for {states} states",
                number=line.number,
                most=most,
                states=self._states,
            )


def _arranged(line: _Line, symmetry: str) -> tuple[list[int], tuple[int, ...]]:
    """The line's entries, and the pattern of its neighbours for `_orders`.

    Neighbours that may be permuted are sorted, so that few patterns arise. Any others count as all different.
    """
    centre, *ring, new_state = line.entries
    if symmetry != "permute":
        return line.entries, (*range(len(ring)),)
    ring = sorted(ring, key=lambda entry: (ring.count(entry), entry))
    return [centre, *ring, new_state], (*map(ring.index, ring),)


def _written_out(lines: list[_Line], symmetry: str) -> Iterator[NDArray[np.int32]]:
    """Lines that follow each other and have one pattern are taken together."""
    arranged = ((line, *_arranged(line, symmetry)) for line in lines)
    for pattern, alike in groupby(arranged, key=itemgetter(2)):
        rows = np.concatenate([_with_values(entries, line.bound) for line, entries, _ in alike])
        yield rows[:, _whole_orders(symmetry, pattern)].reshape(-1, rows.shape[1])


def _with_values(entries: list[int], bound: list[list[int]]) -> NDArray[np.int32]:
    """The order is Golly's, since the first match counts: the first variable by name changes fastest."""
    rows = np.array([entries], np.int32)
    if not bound:
        return rows
    values = np.stack(np.meshgrid(*bound[::-1], indexing="ij")[::-1], axis=-1).reshape(-1, len(bound))
    return np.where(rows < 0, values[:, np.maximum(-1 - rows[0], 0)], rows).astype(np.int32)


@cache
def _whole_orders(symmetry: str, pattern: tuple[int, ...]) -> Orders:
    """`_orders`, with the centre before each and the new state after it."""
    return np.pad(1 + _orders(symmetry, pattern), [(0, 0), (1, 1)], constant_values=(0, len(pattern) + 1))


@cache
def _orders(symmetry: str, pattern: tuple[int, ...]) -> Orders:
    """The distinct arrangements of neighbours. In the pattern, each is numbered as the first that is equal to it."""
    count = len(pattern)
    if symmetry in ("permute", "reflect"):
        return np.array(sorted(set(permutations(pattern))))
    turns = int(symmetry[6]) if symmetry.startswith("rotate") else 1
    ways = (1, -1) if "reflect" in symmetry else (1,)
    images = {
        (*(pattern[(way * place + turn) % count] for place in range(count)),)
        for way in ways
        for turn in range(0, count, count // turns)
    }
    return np.array(sorted(images))
