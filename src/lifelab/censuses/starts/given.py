"""The user's own starts, as they travel in a batch.

A plain RLE travels as its runs. The worker reads a whole batch of those in one scan, which costs far less than
running them.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, overload

import numpy as np

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration, no_such_state
from lifelab.cells.states import highest_state
from lifelab.cells.strips import EMPTY, Strips
from lifelab.censuses.starts.stack import PITCH, Stack
from lifelab.engines.choice import advanced
from lifelab.formats.document import Document
from lifelab.formats.rle import scan_runs
from lifelab.rules.rule import LIFE, Rule

LONGEST_SIDE = 1 << 20
MOST_CELLS = 1 << 24
_TOO_LARGE = Message(
    "it is over a start's limit of {longest_side:,} cells a side, or {most_cells:,} live cells",
    longest_side=LONGEST_SIDE,
    most_cells=MOST_CELLS,
)
_NEXT_START = f"${1 << PITCH}$"

Cells = str | Strips  # the runs of an RLE, or the cells themselves


class Start(NamedTuple):
    cells: Cells | InputError
    rule: Rule | str | None = None  # if it states one
    source: str = ""  # the name of its file
    line: int = 0  # on which its runs begin


@dataclass(frozen=True, slots=True)
class Given(Sequence[int]):
    """A batch of numbers, like a `range`, that also holds their starts."""

    start: int
    starts: list[Start]

    @property
    def stop(self) -> int:
        return self.start + len(self.starts)

    def __len__(self) -> int:
        return len(self.starts)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "Given": ...
    def __getitem__(self, index: int | slice) -> "int | Given":
        numbers = range(self.start, self.stop)
        return Given(numbers[index].start, self.starts[index]) if isinstance(index, slice) else numbers[index]

    def cells_of(self, number: int) -> Cells:
        cells = self.starts[number - self.start].cells
        assert not isinstance(cells, InputError), "a faulty start is no sample"
        return cells

    def stack(self, rule: Rule) -> tuple[Stack, dict[int, str]]:
        """The sound starts, and by number what is wrong with each of the others."""
        with suppress(InputError):
            return _stack_of(range(self.start, self.stop), self.starts, rule), {}
        faults = {}
        sound = {}
        for number, start in enumerate(self.starts, self.start):
            try:
                sound[number] = start._replace(cells=_read_alone(start, rule))
            except InputError as error:
                faults[number] = _described(number, start, error)
        return _stack_of(list(sound), list(sound.values()), rule), faults


def start_of(configuration: Configuration, chosen_rule: Rule | None) -> Start:
    """A rule that the user chose takes the cells as they are drawn, and puts them on the plane."""
    configuration = configuration.without_marks()
    if chosen_rule is None and configuration.bounds:
        raise InputError(
            "it is for a {bounds}. To run its cells on the plane, give --rule", bounds=configuration.bounds
        )
    if not isinstance(configuration.cells, Strips) and configuration.cells.population > MOST_CELLS:
        raise InputError(_TOO_LARGE)
    if configuration.odd and chosen_rule in (None, configuration.rule):
        configuration = advanced(configuration, 1)  # Every start begins on a dead background.
    return Start(configuration.cells.strips(), configuration.rule)


def start_of_document(document: Document, chosen_rule: Rule | None) -> Start:
    rule = chosen_rule or Rule.parse(document.rule or LIFE)
    if document.bounds and not document.is_guessed and chosen_rule is None:
        raise InputError("it is for a {bounds}. To run its cells on the plane, give --rule", bounds=document.bounds)
    start = start_of(Configuration.at_generation(document.generation, document.store, rule), rule)
    return start if rule.family.has_marks else start._replace(rule=document.rule)


def strips_of(cells: Cells, rule: Rule) -> Strips:
    return scan_runs(cells, str(rule)).cells() if isinstance(cells, str) else cells


def _stack_of(numbers: Sequence[int], starts: list[Start], rule: Rule) -> Stack:
    """Raises `InputError` if any start is faulty, without saying which."""
    if any(isinstance(start.cells, InputError) for start in starts):
        raise InputError
    parts = []
    if ready := {index: start.cells for index, start in enumerate(starts) if isinstance(start.cells, Strips)}:
        parts.append(_stacked(ready))
    if len(ready) < len(starts):
        runs = _NEXT_START.join([start.cells if isinstance(start.cells, str) else "" for start in starts])
        scan = scan_runs(runs, str(rule))
        if scan.y >> PITCH != len(starts) - 1:
            raise InputError
        parts.append(scan.cells())
    stacked = Strips.union(parts) if len(parts) > 1 else parts[0] if parts else EMPTY
    stack = Stack.of(numbers, stacked)
    for cells in stack.others.values():
        _check(cells, rule)
    return stack


def _stacked(starts: dict[int, Strips]) -> Strips:
    planes = max(len(cells.state_planes) for cells in starts.values())
    *bits, xs, ys = map(np.concatenate, zip(*(cells.arrays(planes) for cells in starts.values()), strict=True))
    lengths = np.array([len(cells.bits) for cells in starts.values()])
    firsts = np.repeat(np.cumsum(lengths) - lengths, lengths)
    xs = xs - xs[firsts]
    ys = ys - ys[firsts]
    # A difference that overflows is far outside too.
    if len(xs) and not (-2 * LONGEST_SIDE < min(xs.min(), ys.min()) <= max(xs.max(), ys.max()) < 2 * LONGEST_SIDE):
        raise InputError
    return Strips(xs, ys + np.repeat(np.array(list(starts)) << PITCH, lengths), bits[0], tuple(bits[1:]))


def _read_alone(start: Start, rule: Rule) -> Strips:
    if isinstance(start.cells, InputError):
        raise start.cells
    cells = scan_runs(start.cells, str(rule), start.line).cells() if isinstance(start.cells, str) else start.cells
    _check(cells, rule)
    return cells


def _check(cells: Strips, rule: Rule) -> None:
    if (state := highest_state(cells.state_planes)) >= rule.states:
        raise no_such_state(state, rule)
    box = cells.box
    if max(box.width, box.height) > LONGEST_SIDE or cells.population > MOST_CELLS:
        raise InputError(_TOO_LARGE)


def _described(number: int, start: Start, error: InputError) -> str:
    """People count starts from 1."""
    cause = str(error)
    line = Message(", line {line}", line=start.line) if start.line and not cause.startswith("line ") else ""
    where = Message(" ({source}{line})", source=start.source, line=line) if start.source else ""
    return Message("start {number}{where}: {cause}", number=number + 1, where=where, cause=cause)
