"""Two states in a neighbourhood of 3x3 cells: outer-totalistic, hexagonal, von Neumann, isotropic, MAP and Wolfram."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lifelab.base.language import Message
from lifelab.geometry.symmetry import Transform
from lifelab.rules.family import Family, Lattice, States
from lifelab.rules.spelling import read_table, write_table
from lifelab.rules.tables import HEXAGONAL, Table


@dataclass(frozen=True, slots=True)
class TwoState(Family):
    description = Message("a rule of two states")

    live_table: Table

    @classmethod
    def read(cls, spelling: str) -> Self | None:
        table, states = read_table(spelling) or (None, 0)
        return cls(table) if table and states == 2 else None

    @property
    def spelling(self) -> str:
        return write_table(self.table, self.states)

    @property
    def file_spelling(self) -> str:
        return write_table(self.table, self.states, for_golly=True)

    @property
    def states(self) -> int:
        return 2

    @property
    def neighbourhood(self) -> frozenset[tuple[int, int]]:
        return self.table.offsets

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        return self.table.symmetries

    @property
    def lattice(self) -> Lattice:
        """A Wolfram rule that happens not to look north-east is no hexagonal rule."""
        is_hexagonal = self.table.neighbours == HEXAGONAL and not self.spelling.startswith("W")
        return Lattice.HEXAGONAL if is_hexagonal else Lattice.SQUARE

    def step(self, states: States, odd: bool) -> States:
        return self.table.step(states != 0, odd).view(np.uint8)

    @property
    def has_b0(self) -> bool:
        return self.table.has_b0

    @property
    def strobes(self) -> bool:
        return self.table.strobes

    @property
    def table(self) -> Table:
        return self.live_table
