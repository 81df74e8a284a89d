"""Generations rules: a cell that does not survive passes through the dying states, and nothing is born on it."""

from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.geometry.symmetry import Transform
from lifelab.jit.decorators import inline
from lifelab.jit.structs import Words
from lifelab.jit.vectors import Vector, and_not, broadcast, load, store
from lifelab.rules.family import MOST_STATES, Family, States
from lifelab.rules.spelling import read_table, write_table
from lifelab.rules.tables import Table


@dataclass(frozen=True, slots=True)
class Generations(Family):
    description = Message("a Generations rule")

    live_table: Table
    state_count: int

    def __post_init__(self) -> None:
        if not isinstance(self.state_count, Integral) or not 2 < self.state_count <= MOST_STATES:
            raise InputError(
                "a Generations rule has from 2 to {most_states} states, not {state_count}",
                most_states=MOST_STATES,
                state_count=repr(self.state_count),
            )
        if self.table.has_b0:
            raise InputError(
                "rule {spelling} is not supported: B0 does not combine with Generations", spelling=self.spelling
            )

    @classmethod
    def read(cls, spelling: str) -> Self | None:
        table, states = read_table(spelling) or (None, 0)
        return cls(table, states) if table and states != 2 else None

    @property
    def spelling(self) -> str:
        return write_table(self.table, self.states)

    @property
    def file_spelling(self) -> str:
        return write_table(self.table, self.states, for_golly=True)

    @property
    def states(self) -> int:
        return int(self.state_count)

    @property
    def neighbourhood(self) -> frozenset[tuple[int, int]]:
        return self.table.offsets

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        return self.table.symmetries

    def step(self, states: States, odd: bool) -> States:
        own = states[1:-1, 1:-1]
        is_alive = self.table.step(states == 1, odd) & (own <= 1)
        is_decaying = (own > 0) & (own < self.states - 1)
        return np.where(is_alive, np.uint8(1), (own + np.uint8(1)) * is_decaying)

    @property
    def live_states(self) -> tuple[int, ...]:
        return (1,)

    @property
    def table(self) -> Table:
        return self.live_table


@inline
def decay(
    words: Words, source: int, target: int, plane_length: int, planes: int, states: int, live: Vector, wanted: Vector
) -> tuple[Vector, Vector]:
    """One generation of the dying states of 256 cells, for the bit-sliced engines.

    A cell's age is its state less 1. The `planes` bits of the ages are read from `source` and written at `target`,
    `plane_length` words apart. `live` is the cells of state 1, and `wanted` is what the table makes of them.
    Returns the next live cells, and the cells that are dying or whose age differs from what the target held.
    """
    last_age = states - 2
    dying = broadcast(0)
    expiring = broadcast(-1)
    for plane in range(planes):
        bits = load(words, source + plane * plane_length)
        dying |= bits
        # No age is above the last, so one that has all the last one's bits is the last.
        expiring &= bits | (((last_age >> plane) & 1) - 1)
    next_live = and_not(wanted, dying)
    carry = dying | and_not(live, next_live)
    changes = dying
    for plane in range(planes):
        bits = load(words, source + plane * plane_length)
        aged = and_not(bits ^ carry, expiring)
        carry &= bits
        changes |= aged ^ load(words, target + plane * plane_length)
        store(words, target + plane * plane_length, aged)
    return next_live, changes
