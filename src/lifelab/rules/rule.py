"""A rule, of any family."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from lifelab.base.errors import InputError
from lifelab.geometry.symmetry import SQUARE
from lifelab.rules.family import Family
from lifelab.rules.generations import Generations
from lifelab.rules.larger_than_life.family import LargerThanLife
from lifelab.rules.names import spelling_of
from lifelab.rules.spelling import refusal
from lifelab.rules.tables import Table, table_of_counts
from lifelab.rules.two_state import TwoState

# A spelling belongs to the first of these that reads it.
FAMILIES: list[type[Family]] = [
    TwoState,
    Generations,
    LargerThanLife,
]


@dataclass(frozen=True, slots=True, init=False)
class Rule:
    """A rule is made with `parse`, or from the numbers of live neighbours that give birth and survival.

    With more than two states, those numbers make a Generations rule.
    """

    family: Family

    def __init__(self, birth: Iterable[int], survival: Iterable[int], states: int = 2) -> None:
        birth, survival = frozenset(birth), frozenset(survival)
        if strange := (birth | survival) - set(range(9)):
            raise InputError(f"a cell has from 0 to 8 neighbours, not {min(strange, key=str)}")
        table = Table(table_of_counts(birth, survival))
        object.__setattr__(self, "family", TwoState(table) if states == 2 else Generations(table, states))

    @classmethod
    def of(cls, family: Family) -> "Rule":
        rule = object.__new__(cls)
        object.__setattr__(rule, "family", family)
        return rule

    @classmethod
    def parse(cls, rule: "Rule | str") -> "Rule":
        """`B3/S23`, `b3s23`, `S23/B3`, `23/3` and `Life` are all one rule."""
        return rule if isinstance(rule, Rule) else _read(str(rule))

    @property
    def birth(self) -> frozenset[int]:
        """The numbers of live neighbours with which a dead cell can be born. It is empty if there is no table."""
        return self.table.counts[0] if self.has_table else frozenset()

    @property
    def survival(self) -> frozenset[int]:
        """The numbers of live neighbours with which a live cell can survive. It is empty if there is no table."""
        return self.table.counts[1] if self.has_table else frozenset()

    @property
    def states(self) -> int:
        return self.family.states

    @property
    def is_totalistic(self) -> bool:
        """Whether only the number of live cells among all eight neighbours matters."""
        return self.has_table and self.table.is_totalistic

    @property
    def has_b0(self) -> bool:
        """Whether empty space comes alive. A pattern is then the cells that differ from the background."""
        return self.family.has_b0

    @property
    def strobes(self) -> bool:
        """Whether the background is alive in odd generations and dead in even ones."""
        return self.family.strobes

    @property
    def symmetries(self) -> tuple[int, ...]:
        """The orientations that leave the rule the same, numbered from 0, which changes nothing, to 7."""
        kept = self.family.symmetries
        return tuple(number for number, transform in enumerate(SQUARE) if transform in kept)

    @property
    def is_multistate(self) -> bool:
        """Whether a cell needs more than one bit, in an array or a file."""
        return self.states > 2

    @property
    def has_table(self) -> bool:
        """Whether the bit-sliced engines can run the rule."""
        return self.family.table is not None

    @property
    def table(self) -> Table:
        if (table := self.family.table) is None:
            raise InputError(f"this needs eight neighbours or fewer, and {self} is {self.family.description}")
        return table

    @property
    def is_binary(self) -> bool:
        """Whether the rule has two states and sees 3x3 cells at most, as the fused kernels need."""
        return self.has_table and not self.is_multistate

    def require_binary(self, job: str) -> None:
        if not self.is_binary:
            need = "two states" if self.is_multistate else "eight neighbours or fewer"
            raise InputError(f"{job} needs a rule of {need}, and {self} is {self.family.description}")

    def require_steady(self, job: str) -> None:
        if self.strobes:
            raise InputError(f"{job} needs a steady background, and {self} is a B0 rule whose background alternates")

    def __str__(self) -> str:
        return self.family.spelling

    def __repr__(self) -> str:
        return f"Rule.parse('{self}')"


@lru_cache(64)
def _read(text: str) -> Rule:
    spelling = spelling_of(text) or text
    for family in FAMILIES:
        if found := family.read(spelling):
            return Rule.of(found)
    raise InputError(refusal(text))


LIFE = Rule({3}, {2, 3})
