"""History, Super and Investigator: a rule of two states, with more states that mark its cells.

In History and Super the odd states are alive. The marks change nothing in how the live cells go on, except for
state 6, a wall, which kills its neighbours. Investigator's states from 2 on are fixed parts that act on state 1.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import Self

import numpy as np

from lifelab.base.colours import Rgb
from lifelab.base.errors import InputError, quoted
from lifelab.base.language import Message
from lifelab.geometry.symmetry import Transform
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones, lowest_one
from lifelab.jit.structs import Bytes, Struct
from lifelab.rules.family import Family
from lifelab.rules.lookup import Around, Definition, LookupFamily
from lifelab.rules.names import spelling_of
from lifelab.rules.tables import CENTRE
from lifelab.rules.two_state import TwoState


class Marking(Enum):
    """Its value is the name and the colour of each state. The colours are those that Golly shows."""

    History = (
        "off 303030, on 00ff00, was on 000080, marked on d8ffd8, marked off ff0000, on since the start ffff00, "
        "wall 606060"
    )
    Super = (
        "off 303030, on 00ff00, was on 0000a0, marked on ffd8ff, marked off ff0000, on since the start ffff00, "
        "wall 606060, on at the end of trails ff69b4, end of trails 800080, on with trail 2 00bfff, trail 2 004080, "
        "on with trail 3 40e0d0, trail 3 008040, on in colour 1 ffffff, vanishing label ff6347, "
        "on in colour 2 fa8072, removable label db7093, on in colour 3 ffa500, label 1 f5deb3, on in colour 4 00ffff, "
        "label 2 c0c0c0, on in colour 5 c0ff80, label 3 ffb6c1, on in colour 6 00ff7f, hidden label 010101, "
        "on in colour 7 ff007f"
    )
    Investigator = (
        "off 000000, on 00ec5b, killer on 00c0fe, killer off fe0000, always on fefefe, always off 4b4b4b, "
        "blinking killer on ef29fe, blinking killer off 400080, egg on fee600, egg off 968000, blinking on 82c800, "
        "blinking off 007828, blinking egg on fe8c00, blinking egg off 8c4600, inverter 0000fe, catalyst c0c0c0, "
        "killer catalyst 808080, on for births fe708c, on for survival ae00a8, blinking on for births 00987f, "
        "blinking on for survival 00493b"
    )

    @property
    def looks(self) -> list[list[str]]:
        return [look.rsplit(" ", 1) for look in self.value.split(", ")]


def _set_of(*states: int) -> int:
    return sum(1 << state for state in states)


_WALL = 6
_ODD = _set_of(*range(1, 26, 2))
# Super.
_MARKED_ON, _MARKED_OFF, _ON_SINCE_START = 3, 4, 5
_TRAIL_END_ON, _TRAIL_END_OFF = 7, 8
_FIRST_COLOUR = 13
_VANISHING, _REMOVABLE, _LABEL_1, _LABEL_2, _LABEL_3, _HIDDEN = range(14, 26, 2)
_WITH_OWN_TRAIL = _set_of(9, 11)
_COLOURED = _set_of(*range(_FIRST_COLOUR, 26, 2))
# Investigator.
_KILLER_OFF = 3
_KILLERS = _set_of(2, 3, 6, 7, 14, 16)
_EGGS = _set_of(8, 9, 12, 13, 14)
_CATALYSTS = _set_of(15, 16)
_ALWAYS_COUNTED = _set_of(1, 2, 4, 6, 8, 10, 12, 15, 16)
_COUNTED_FOR_BIRTH = _ALWAYS_COUNTED | _set_of(17, 19)
_COUNTED_FOR_SURVIVAL = _ALWAYS_COUNTED | _set_of(18, 20)
_BLINKS_UP = _set_of(6, 10, 12, 19)  # Each takes turns with the state after it.

_SPELLING = re.compile(r"(?is)(.+?)[\s_-]*(history|super|investigator)\s*")
_LONGEST_SPELLING = 400
_LIFE = "B3/S23"


@dataclass(frozen=True, slots=True)
class Marked(LookupFamily):
    description = Message("a rule with marks")
    has_marks = True

    plain: TwoState
    marking: Marking

    @classmethod
    def read(cls, spelling: str) -> Self | None:
        found = _SPELLING.fullmatch(spelling) if len(spelling) <= _LONGEST_SPELLING else None
        if not found:
            return None
        marking = Marking[found[2].title()]
        # StateInvestigator is the name under which LifeInvestigator was first published.
        base = "Life" if spelling.lower() == "stateinvestigator" else found[1]
        if not (plain := TwoState.read(spelling_of(base) or base)):
            return None
        if plain.strobes:
            raise InputError(
                "rule {spelling}: marks do not combine with a background that alternates", spelling=quoted(spelling)
            )
        return cls(plain, marking)

    @property
    def spelling(self) -> str:
        return self._with_suffix(self.plain.spelling)

    @property
    def file_spelling(self) -> str:
        return self._with_suffix(self.plain.file_spelling)

    @property
    def states(self) -> int:
        return len(self.marking.looks)

    @property
    def neighbours(self) -> int:
        return self.plain.table.neighbours

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        return self.plain.symmetries

    @property
    def has_b0(self) -> bool:
        return self.plain.has_b0

    @property
    def live_states(self) -> range | tuple[int, ...]:
        return (1,) if self.marking is Marking.Investigator else range(1, self.states, 2)

    @property
    def colours(self) -> dict[int, Rgb]:
        parts = (bytes.fromhex(colour) for _, colour in self.marking.looks)
        return {state: (red, green, blue) for state, (red, green, blue) in enumerate(parts)}

    @property
    def state_names(self) -> dict[int, str]:
        return {state: name for state, (name, _) in enumerate(self.marking.looks)}

    def without_marks(self, present: Collection[int]) -> tuple[Family, dict[int, int]]:
        """Walls act on the live cells, so they are kept, as the state of Investigator that does the same."""
        if self.marking is Marking.Investigator:
            return (self if max(present, default=0) > 1 else self.plain), {state: state for state in present}
        live = dict.fromkeys(self.live_states, 1)
        if _WALL in present:
            return Marked(self.plain, Marking.Investigator), live | {_WALL: _KILLER_OFF}
        return self.plain, live

    def definition(self, around: Around) -> Definition:
        job = _Marks()
        job.around = around
        job.table = np.array(self.plain.table.transitions(), np.uint8)
        job.neighbours = self.neighbours
        job.is_investigator = self.marking is Marking.Investigator
        return Definition(follow_marks, job)

    def _with_suffix(self, plain: str) -> str:
        return ("Life" if plain == _LIFE else plain) + self.marking.name


class _Marks(Struct):
    around: Around
    table: Bytes  # of the plain rule
    neighbours: int
    is_investigator: int


@kernel
def follow_marks(job: _Marks) -> None:
    """History is the first seven states of Super."""
    cells = job.around.cells
    near = 0  # a bit for each state that some neighbour has
    for place in range(9):
        near |= ((job.neighbours >> place) & 1) << cells[place]
    own = cells[CENTRE]
    job.around.next_state = _investigated(job, own, near) if job.is_investigator else _recorded(job, own, near)


@inline
def _lives(job: _Marks, counted: int) -> int:
    """What the plain rule makes of the cell, if the states in this set are alive."""
    neighbourhood = 0
    for place in range(9):
        neighbourhood |= ((counted >> job.around.cells[place]) & 1) << place
    return job.table[neighbourhood]


@inline
def _recorded(job: _Marks, own: int, near: int) -> int:
    is_by_wall = near & (1 << _WALL)
    if is_by_wall and (own in (_TRAIL_END_ON, _TRAIL_END_OFF) or own >= _FIRST_COLOUR):
        return 0
    if own & 1:
        if _lives(job, _ODD) and not is_by_wall:
            return own
        return 0 if own >= _FIRST_COLOUR else _MARKED_OFF if own == _ON_SINCE_START else own + 1
    if own == _WALL:
        return own
    if _lives(job, _ODD):
        return own - 1 if own in (_MARKED_OFF, _TRAIL_END_OFF) else _inherited(near & _ODD)
    return _next_label(own, near)


@inline
def _inherited(parents: int) -> int:
    """A newborn cell's state. A marked cell lets one colour through, and the end of trails lets one trail through."""
    colours = parents & ~(1 << _MARKED_ON)
    if count_ones(colours) == 1 and colours & _COLOURED:
        return lowest_one(colours)
    trails = parents & ~(1 << _TRAIL_END_ON)
    if count_ones(trails) == 1 and trails & _WITH_OWN_TRAIL:
        return lowest_one(trails)
    return _FIRST_COLOUR if parents and not trails & ~_COLOURED else 1


@inline
def _next_label(own: int, near: int) -> int:
    if own == _VANISHING:
        return 0
    if own == _REMOVABLE and near & (_ODD | (1 << _VANISHING)):
        return _VANISHING
    if own == _HIDDEN and near & (_ODD | (1 << _VANISHING) | (1 << _LABEL_1)):
        return _LABEL_1
    before = _LABEL_3 if own == _LABEL_1 else own - 2
    return before if _LABEL_1 <= own <= _LABEL_3 and near & (1 << before) else own


@inline
def _investigated(job: _Marks, own: int, near: int) -> int:
    if own > 1:
        return own + ((_BLINKS_UP >> own) & 1) - ((_BLINKS_UP >> (own - 1)) & 1)
    if own:
        return 0 if near & _KILLERS else _lives(job, _COUNTED_FOR_SURVIVAL)
    if near & _EGGS:
        return 1
    return 0 if near & _CATALYSTS and not near & (1 << 1) else _lives(job, _COUNTED_FOR_BIRTH)
