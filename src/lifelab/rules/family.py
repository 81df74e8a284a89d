"""What every rule family tells the rest of lifelab."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from enum import Enum, auto
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from lifelab.base.colours import Rgb
from lifelab.geometry.symmetry import Transform
from lifelab.rules.steppers import Stepper
from lifelab.rules.tables import HEXAGONAL, Table

MOST_STATES = 256
States = NDArray[np.uint8]


class Lattice(Enum):
    """The shape of the cells. All are stored on a square grid."""

    SQUARE = auto()
    HEXAGONAL = auto()  # A cell does not touch those to its north-east and south-west.
    TRIANGULAR = auto()  # A cell points down if its x + y is even, and else up.


class Family(ABC):
    """A subclass is a family of rules, and an instance is one rule of it.

    A subclass must be a frozen dataclass, so that equal rules are equal values. To add one, list it in
    `rule.FAMILIES`. With only the abstract members written, its rules can be loaded, run, settled and saved.
    """

    description: ClassVar[str]  # for messages, such as "a Generations rule"
    is_named_by_file: ClassVar[bool] = False
    has_marks: ClassVar[bool] = False  # whether the states that are not alive only mark places, and are not counted

    @classmethod
    @abstractmethod
    def read(cls, spelling: str) -> Self | None:
        """The rule, or None if the text is no spelling of this family. A faulty one raises `InputError`."""

    @property
    @abstractmethod
    def spelling(self) -> str:
        """The one way in which the rule is written."""

    @property
    @abstractmethod
    def states(self) -> int:
        """The number of states. State 0 is the empty cell."""

    @property
    @abstractmethod
    def neighbourhood(self) -> frozenset[tuple[int, int]]:
        """The (dx, dy) of each other cell that a cell's next state may depend on."""

    @property
    @abstractmethod
    def symmetries(self) -> tuple[Transform, ...]:
        """The turns and mirrors that leave the rule the same, with the identity first."""

    @abstractmethod
    def step(self, states: States, odd: bool) -> States:
        """The next generation of an array, without a border of `reach` cells, whose neighbours are not all given.

        `odd` is the parity of the given generation, which matters only if the rule strobes.
        """

    @property
    def file_spelling(self) -> str:
        """A spelling that Golly reads, for a file."""
        return self.spelling

    @property
    def file_text(self) -> str | None:
        """The rule file that must go with a pattern, if the spelling is not enough."""
        return None

    @property
    def colours(self) -> dict[int, Rgb] | None:
        """The colours that the rule gives to some of its states. None if its states are just alive or dying."""
        return None

    @property
    def state_names(self) -> dict[int, str]:
        return {}

    def without_marks(self, present: Collection[int]) -> tuple["Family", dict[int, int]]:
        """The plainest rule in which cells of these states do the same, and the state that each has there."""
        return self, {state: state for state in present}

    @property
    def lattice(self) -> Lattice:
        return Lattice.HEXAGONAL if self.table and self.table.neighbours == HEXAGONAL else Lattice.SQUARE

    def is_kept_by_move(self, dx: int, dy: int) -> bool:
        """Whether cells that are moved so far behave as they did. An odd move turns triangles over."""
        return self.lattice is not Lattice.TRIANGULAR or (dx + dy) % 2 == 0

    @property
    def reach(self) -> int:
        """How far a change can spread in one generation."""
        return max(max(abs(dx), abs(dy)) for dx, dy in self.neighbourhood)

    @property
    def live_states(self) -> range | tuple[int, ...]:
        """The states that count as alive."""
        return range(1, self.states)

    @property
    def has_b0(self) -> bool:
        """Whether empty space comes alive. The cells that are stored are then those that differ from it."""
        return False

    @property
    def strobes(self) -> bool:
        """Whether the background is alive in odd generations and dead in even ones."""
        return False

    @property
    def table(self) -> Table | None:
        """The truth table that the bit-sliced engines run. They are hundreds of times as fast as `step`.

        A family that gives a table promises that the cells of state 1 follow it, and that any higher states
        decay as `generations.decay` has them do.
        """
        return None


class BytewiseFamily(Family):
    """A family with a kernel of its own, which opens the bytewise engine to it. See `steppers`."""

    @abstractmethod
    def stepper(self, side: int) -> Stepper:
        """A new stepper, for patches of at most this width and height."""

    @property
    @abstractmethod
    def seconds_a_cell(self) -> float:
        """A rough cost of stepping one cell, by which an engine sizes its pieces of work."""

    @property
    def speed(self) -> int:
        """The furthest that a birth can be from the box round the cells."""
        return self.reach

    def step(self, states: States, odd: bool) -> States:
        return self.stepper(max(states.shape)).step(states, self.reach, odd)
