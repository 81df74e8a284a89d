"""What every rule family tells the rest of lifelab."""

from abc import ABC, abstractmethod
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from lifelab.geometry.symmetry import Transform
from lifelab.rules.tables import Table

MOST_STATES = 256
States = NDArray[np.uint8]


class Family(ABC):
    """A subclass is a family of rules, and an instance is one rule of it.

    A subclass must be a frozen dataclass, so that equal rules are equal values. To add one, list it in
    `rule.FAMILIES`. With only the abstract members written, its rules can be loaded, run, settled and saved.
    """

    description: ClassVar[str]  # for messages, such as "a Generations rule"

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
