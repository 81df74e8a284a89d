"""John von Neumann's automaton of 29 states, and Renato Nobili's and Tim Hutton's variants of it.

The states are numbered as in Golly. An arrow, or transmission state, points east, north, west or south, in that order.

    0        ground                       9 to 16    ordinary arrows: four quiet, and four excited
    1 to 8   sensitized, being written    17 to 24   special arrows, likewise
    25 to 28 confluent: excited never, next, now, or both    29 to 31 crossings: excited across, down, or both

A confluent cell is excited two steps after all the ordinary arrows into it are. Each kind of arrow destroys the other,
and special ones destroy confluent cells. A signal into the ground is a word of bits, which names the state to build.
Nobili lets signals cross in a confluent cell. Hutton lets a single line of arrows write a cell and draw back.
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

from lifelab.base.colours import Rgb
from lifelab.base.language import Message
from lifelab.geometry.symmetry import IDENTITY, Transform
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import count_ones
from lifelab.jit.structs import Struct
from lifelab.rules.colours import blend
from lifelab.rules.lookup import Around, Definition, LookupFamily
from lifelab.rules.tables import CENTRE, VON_NEUMANN

_GROUND, _SENSITIZED, _ORDINARY, _SPECIAL, _CONFLUENT, _CROSSING = 0, 1, 9, 17, 25, 29
_EXCITED = 4  # added to a quiet arrow
_EXCITED_NEXT, _EXCITED_NOW = 1, 2  # added to a quiet confluent cell
_PLACES = 5, 1, 3, 7  # of the neighbour on each side, from the east
_ACROSS, _UP_AND_DOWN = 0b0101, 0b1010  # sets of sides
# A sensitized state is the word so far, as a number. These are the states for the whole words 1001 to 10001.
_FIRST_WORD = 0b1001
_BUILT = 11, 12, 17, 18, 19, 20, 25, 9, 10
# Hutton builds each arrow at so many left turns from the one that writes it.
_TURNS = 2, 3, 0, 1, 2, 3, 0, 0, 1
# His rule does not say what comes of a word that no arrow is writing. These are what Golly makes of one.
_UNGUIDED = 0, 7, 0, 17, 0, 15, 0, 8, 0

_HEADINGS = "east", "north", "west", "south"
_WHITE = 255, 255, 255


class Variant(IntEnum):
    JvN29 = 0
    Nobili32 = 1
    Hutton32 = 2


_VARIANTS = {variant.name.lower(): variant for variant in Variant}
_VARIANTS |= {"jvn32": Variant.Nobili32, "modjvn32": Variant.Hutton32}  # as old files have them


@dataclass(frozen=True, slots=True)
class VonNeumann(LookupFamily):
    description = Message("one of von Neumann's automata")

    variant: Variant

    @classmethod
    def read(cls, spelling: str) -> Self | None:
        variant = _VARIANTS.get(re.sub(r"[\s-]", "", spelling.lower()))
        return None if variant is None else cls(variant)

    @property
    def spelling(self) -> str:
        return self.variant.name

    @property
    def states(self) -> int:
        return 29 if self.variant is Variant.JvN29 else 32

    @property
    def neighbours(self) -> int:
        return VON_NEUMANN

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        """Turning a pattern does not turn its arrows."""
        return (IDENTITY,)

    @property
    def colours(self) -> dict[int, Rgb]:
        """Each kind of state has a hue, near to Golly's, and grows paler from its first state to its last."""
        sensitized = [blend((255, 255, 0), (255, 0, 0), step / 7) for step in range(8)]
        kinds = (80, 80, 255), (27, 176, 27), (235, 36, 36), (185, 56, 255)
        arrows = [blend(_WHITE, colour, heading / 12) for colour in kinds for heading in range(4)]
        confluent = [(0, 255, 128), (255, 128, 64), (255, 255, 128), (33, 215, 215), *[(24, 156, 156)] * 3]
        return dict(zip(range(1, self.states), sensitized + arrows + confluent, strict=False))

    @property
    def state_names(self) -> dict[int, str]:
        kinds = "ordinary", "excited ordinary", "special", "excited special"
        names = [
            "ground",
            *(f"sensitized {word:b}" for word in range(_SENSITIZED, _ORDINARY)),
            *(f"{kind} arrow {heading}" for kind in kinds for heading in _HEADINGS),
            *(f"confluent{when}" for when in ("", ", excited next", ", excited now", ", excited now and next")),
            *(f"crossing, excited {way}" for way in ("across", "up and down", "both ways")),
        ]
        return dict(enumerate(names[: self.states]))

    def definition(self, around: Around) -> Definition:
        job = _Automaton()
        job.around = around
        job.variant = self.variant
        return Definition(follow_von_neumann, job)


class _Automaton(Struct):
    around: Around
    variant: int


class _Sides(NamedTuple):
    """What a cell sees. Each is a set of sides, with a bit for each."""

    inputs: int  # arrows that point at it
    outputs: int  # any other arrows
    ordinary_inputs: int
    ordinary_signals: int  # excited inputs
    special_signals: int
    confluent_signals: int


@kernel
def follow_von_neumann(job: _Automaton) -> None:
    around = job.around
    own = around.cells[CENTRE]
    sides = _sides_of(around)
    is_huttons = job.variant == Variant.Hutton32.value
    if own >= _CONFLUENT:
        around.next_state = _next_confluent(job.variant, own, sides)
    elif own >= _ORDINARY:
        around.next_state = _huttons_arrow(around, own, sides) if is_huttons else _next_arrow(own, sides)
    elif is_huttons:
        around.next_state = _huttons_writing(around, own, sides)
    else:
        word = 2 * own + ((sides.ordinary_signals | sides.special_signals) != 0)
        around.next_state = word if word < _FIRST_WORD else _BUILT[word - _FIRST_WORD]


@inline
def _heading(arrow: int) -> int:
    return (arrow - _ORDINARY) & 3


@inline
def _is_excited(arrow: int) -> bool:
    return (arrow - _ORDINARY) & _EXCITED != 0


@inline
def _quiet(arrow: int) -> int:
    return arrow - _EXCITED * _is_excited(arrow)


@inline
def _sides_of(around: Around) -> _Sides:
    arrows = inputs = ordinary = excited = confluent_signals = 0
    for side in range(4):
        state = around.cells[_PLACES[side]]
        if state >= _CROSSING:
            confluent_signals |= (((state - _CROSSING + 1) >> (side & 1)) & 1) << side
        elif state >= _CONFLUENT:
            confluent_signals |= (state >= _CONFLUENT + _EXCITED_NOW) << side
        elif state >= _ORDINARY:
            arrows |= 1 << side
            inputs |= (_heading(state) == side ^ 2) << side
            ordinary |= (state < _SPECIAL) << side
            excited |= _is_excited(state) << side
    signals = inputs & excited
    return _Sides(
        inputs, arrows & ~inputs, inputs & ordinary, signals & ordinary, signals & ~ordinary, confluent_signals
    )


@inline
def _is_fed(arrow: int, signals: int) -> bool:
    """An arrow takes nothing from the side that it points to."""
    return signals & ~(1 << _heading(arrow)) != 0


@inline
def _next_arrow(own: int, sides: _Sides) -> int:
    is_ordinary = own < _SPECIAL
    if sides.special_signals if is_ordinary else sides.ordinary_signals:
        return _GROUND
    alike = sides.ordinary_signals if is_ordinary else sides.special_signals
    return _quiet(own) + _EXCITED * _is_fed(own, alike | sides.confluent_signals)


@inline
def _next_confluent(variant: int, own: int, sides: _Sides) -> int:
    signals = sides.ordinary_signals
    if sides.special_signals:
        return _GROUND
    if _is_crossing(variant, own, sides):
        ways = (signals & _ACROSS != 0) + 2 * (signals & _UP_AND_DOWN != 0)
        return _CROSSING - 1 + ways if ways else _CONFLUENT
    own = _CONFLUENT if own >= _CROSSING else own
    is_fired = signals != 0 and signals == sides.ordinary_inputs
    if variant == Variant.Nobili32.value and not (is_fired or sides.outputs):
        return own  # With nowhere to send its signal, the cell stores it.
    return _CONFLUENT + _EXCITED_NOW * ((own - _CONFLUENT) & _EXCITED_NEXT) + _EXCITED_NEXT * is_fired


@inline
def _is_crossing(variant: int, own: int, sides: _Sides) -> bool:
    if variant == Variant.Hutton32.value:
        return own >= _CROSSING or (own == _CONFLUENT and count_ones(sides.inputs) == count_ones(sides.outputs) == 2)
    return variant == Variant.Nobili32.value and _has_both_ways(sides.ordinary_inputs) and _has_both_ways(sides.outputs)


@inline
def _has_both_ways(sides: int) -> bool:
    return sides & _ACROSS != 0 and sides & _UP_AND_DOWN != 0


@inline
def _huttons_arrow(around: Around, own: int, sides: _Sides) -> int:
    """While it writes, the tip of a line is excited for a 1, and is an excited special arrow for a 0."""
    ahead = around.cells[_PLACES[_heading(own)]]
    if own < _SPECIAL:
        return _GROUND if sides.special_signals else _huttons_ordinary_arrow(own, ahead, sides)
    if _is_excited(own) and _SENSITIZED <= ahead < _ORDINARY and sides.ordinary_inputs:
        ordinary = _ORDINARY + _heading(own)
        if ahead <= 0b100:  # The word goes on.
            return ordinary + _EXCITED if sides.ordinary_signals else own
        return _GROUND if sides.ordinary_signals else ordinary
    if _is_excited(own) and ahead == _GROUND:
        return _quiet(own) + _EXCITED * _is_fed(own, sides.special_signals)
    return _next_arrow(own, sides)


@inline
def _huttons_ordinary_arrow(own: int, ahead: int, sides: _Sides) -> int:
    """A 1 that follows a whole word makes the tip draw back."""
    word = 2 * ahead + _is_excited(own) if ahead < _ORDINARY else 0
    built = _BUILT[word - _FIRST_WORD] if word >= _FIRST_WORD else _GROUND
    if _is_fed(own, sides.ordinary_signals | sides.confluent_signals):
        if _ORDINARY <= built < _SPECIAL or _SPECIAL <= ahead < _SPECIAL + _EXCITED:
            return _GROUND
        return _SENSITIZED if built == _CONFLUENT else _quiet(own) + _EXCITED
    if built == _CONFLUENT:
        return _GROUND
    return _SPECIAL + _EXCITED + _heading(own) if _is_excited(own) and ahead < 0b100 else _quiet(own)


@inline
def _huttons_writing(around: Around, own: int, sides: _Sides) -> int:
    writer = _GROUND
    for side in (1, 0, 3, 2):  # Of several, the last is taken.
        if (sides.ordinary_signals | sides.special_signals) & (1 << side):
            writer = around.cells[_PLACES[side]]
    word = 2 * own + (sides.ordinary_signals != 0)
    if not word and writer:
        return _ORDINARY + _heading(writer)  # A special arrow can only lengthen a line.
    if word < _FIRST_WORD:
        return word
    built = _BUILT[word - _FIRST_WORD]
    if built == _CONFLUENT:
        return built
    if not writer:
        return _UNGUIDED[word - _FIRST_WORD]
    turns = _TURNS[word - _FIRST_WORD]
    if built >= _SPECIAL and not turns:
        return _quiet(writer) + _SPECIAL - _ORDINARY
    return built - _heading(built) + ((_heading(writer) + turns) & 3)
