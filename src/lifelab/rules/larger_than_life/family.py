"""A Larger than Life rule. With more than two states, a cell that does not survive decays as in Generations."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Self

import numpy as np

from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.language import Message
from lifelab.geometry.symmetry import Transform
from lifelab.rules.family import BytewiseFamily, Lattice
from lifelab.rules.larger_than_life.notation import Counts, Parts, read_parts, write_parts
from lifelab.rules.larger_than_life.step import Fate, Phase, Recipe, counting_stepper
from lifelab.rules.larger_than_life.sums import Plan, cheapest_plan
from lifelab.rules.steppers import Stepper

_SECONDS_A_TAP = 3e-11  # for one cell


@dataclass(frozen=True)
class LargerThanLife(BytewiseFamily):
    description = Message("a Larger than Life rule")

    parts: Parts

    def __post_init__(self) -> None:
        if self.has_b0 and self.states > 2:
            raise InputError("B0 does not combine with more than two states")

    @classmethod
    def read(cls, spelling: str) -> Self | None:
        with blaming(Message("rule {spelling}", spelling=quoted(spelling))):
            parts = read_parts(spelling)
            return cls(parts) if parts else None

    @property
    def spelling(self) -> str:
        return write_parts(self.parts)

    @property
    def states(self) -> int:
        return self.parts.states

    @property
    def neighbourhood(self) -> frozenset[tuple[int, int]]:
        return self.parts.shape.offsets

    @property
    def reach(self) -> int:
        return self.parts.shape.reach

    @property
    def lattice(self) -> Lattice:
        return self.parts.shape.lattice

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        return self.parts.shape.symmetries

    @property
    def live_states(self) -> tuple[int, ...]:
        return (1,)

    @cached_property
    def has_b0(self) -> bool:
        return _holds(self.parts.birth, self._count_among(0))

    @cached_property
    def strobes(self) -> bool:
        return self.has_b0 and not _holds(self.parts.survival, self._count_among(1))

    @property
    def seconds_a_cell(self) -> float:
        return _SECONDS_A_TAP * (2 + self._plan.cost)

    def stepper(self, side: int) -> Stepper:
        return counting_stepper(self._recipe, side)

    @cached_property
    def speed(self) -> int:
        """It is often far below the range, since a birth needs enough cells in sight."""
        weights = self.parts.shape.weights
        if self.has_b0 or weights.min() < 0 or self.parts.shape.state_weights[0]:
            return self.reach
        needed = self.parts.birth[0][0] if self.parts.birth else inf
        lines = [weights.sum(axis=axis, dtype=np.int64)[::way] for axis in (0, 1) for way in (1, -1)]
        in_sight = max(self._weights) * np.cumsum(lines, axis=1).max(axis=0)[: self.reach]
        return int(np.count_nonzero(in_sight >= needed))

    @cached_property
    def _recipe(self) -> Recipe:
        least, greatest = self._range_of_sums
        backgrounds = self.has_b0 and not self.strobes, self.has_b0
        phases = [Phase(self._fate(False, background), self._fate(True, background)) for background in backgrounds]
        return Recipe(self._plan, self._weights, phases, self.reach, self.speed, self.states, greatest - least)

    @cached_property
    def _plan(self) -> Plan:
        weights = self.parts.shape.weights
        return cheapest_plan(weights, weights[::-1] if self.lattice is Lattice.TRIANGULAR else weights)

    @property
    def _weights(self) -> list[int]:
        """What each state adds to the kernel's sums, in which an empty cell must weigh nothing."""
        weights = self.parts.shape.state_weights
        return [weight - weights[0] for weight in weights]

    @cached_property
    def _range_of_sums(self) -> tuple[int, int]:
        weights = self.parts.shape.weights
        positive = int(weights.clip(0).sum(dtype=np.int64))
        negative = int(weights.sum(dtype=np.int64)) - positive
        lightest = min(self._weights)
        heaviest = max(self._weights)
        return positive * lightest + negative * heaviest, positive * heaviest + negative * lightest

    def _count_among(self, state: int) -> int:
        """The count of a cell when it and all round it are in one state."""
        shape = self.parts.shape
        return (int(shape.weights.sum(dtype=np.int64)) - shape.own_weight) * shape.state_weights[state]

    def _fate(self, is_stored: bool, background: bool) -> Fate:
        """The fate of a stored cell or an empty one. Stored cells are those that differ from the background."""
        counts = self.parts.survival if is_stored != background else self.parts.birth
        # The rule's count is `base + sign * sum`.
        sign = -1 if background else 1
        base = self._count_among(background) - sign * is_stored * self.parts.shape.own_weight
        least, greatest = self._range_of_sums
        spans = [sorted(sign * (end - base) for end in span) for span in counts]
        spans = [[max(low, least), min(high, greatest)] for low, high in spans]
        next_background = self.has_b0 and not (self.strobes and background)
        return Fate([(low, high) for low, high in spans if low <= high], is_inverted=next_background)


def _holds(counts: Counts, count: int) -> bool:
    return any(least <= count <= greatest for least, greatest in counts)
