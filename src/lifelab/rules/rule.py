"""A rule: what becomes of a cell in each neighbourhood."""

from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Integral

from lifelab.base.errors import InputError
from lifelab.rules.spelling import read_rule, write_rule
from lifelab.rules.symmetries import SQUARE_MAPS, maps_that_keep
from lifelab.rules.tables import CROWDED, MOORE, counts_of, neighbours_of, table_of_counts

MOST_STATES = 256


@dataclass(frozen=True, slots=True)
class Rule:
    """The numbers of live neighbours with which a dead cell is born, and a live cell survives.

    Where it matters which neighbours are alive, as in a Hensel or MAP rule, they are the numbers with which
    that can happen. Such rules come from `parse`. With more than two states it is a Generations rule.
    """

    birth: frozenset[int]
    survival: frozenset[int]
    states: int = 2
    _table: int | None = field(default=None, kw_only=True)  # only if the numbers do not tell it

    def __post_init__(self) -> None:
        object.__setattr__(self, "birth", frozenset(self.birth))
        object.__setattr__(self, "survival", frozenset(self.survival))
        if strange := (self.birth | self.survival) - set(range(9)):
            raise InputError(f"a cell has from 0 to 8 neighbours, not {min(strange, key=str)}")
        if not isinstance(self.states, Integral) or not 2 <= self.states <= MOST_STATES:
            raise InputError(f"a Generations rule has from 2 to {MOST_STATES} states, not {self.states!r}")
        object.__setattr__(self, "states", int(self.states))
        if self.has_b0 and self.states > 2:
            raise InputError(f"rule {self} is not supported: B0 does not combine with Generations")

    @classmethod
    def parse(cls, rule: "Rule | str") -> "Rule":
        """`B3/S23`, `b3s23`, `S23/B3`, `23/3` and `Life` are all one rule."""
        return rule if isinstance(rule, Rule) else _rule_spelt(str(rule))

    @property
    def is_totalistic(self) -> bool:
        """Whether only the number of live cells among all eight neighbours matters."""
        return self._table is None

    @property
    def has_b0(self) -> bool:
        """Whether empty space comes alive. A pattern is then the cells that differ from the background."""
        return 0 in self.birth

    @property
    def strobes(self) -> bool:
        """Whether the background is alive in odd generations and dead in even ones."""
        return self.has_b0 and not table_of(self) >> CROWDED

    @property
    def symmetries(self) -> tuple[int, ...]:
        """The orientations that leave it the same, numbered from 0, which changes nothing, to 7."""
        kept = SQUARE_MAPS if self._table is None else maps_that_keep(self._table, SQUARE_MAPS)
        return tuple(map(SQUARE_MAPS.index, kept))

    def _require_two_states(self, job: str) -> None:
        if self.states > 2:
            raise InputError(f"{job} needs a rule of two states, and {self} is a Generations rule")

    def _require_steady(self, job: str) -> None:
        if self.strobes:
            raise InputError(f"{job} needs a steady background, and {self} is a B0 rule whose background alternates")

    def __str__(self) -> str:
        return write_rule(table_of(self), self.states)

    def __repr__(self) -> str:
        return f"Rule.parse('{self}')"


@lru_cache(64)
def table_of(rule: Rule) -> int:
    """The truth table, as the rule is written: see `neighbourhoods` for what engines make of B0."""
    return table_of_counts(rule.birth, rule.survival) if rule._table is None else rule._table


def rule_of(table: int, states: int = 2) -> Rule:
    counts = counts_of(table, MOORE)
    if table == table_of_counts(*counts):
        return Rule(*counts, states)
    return Rule(*counts_of(table, neighbours_of(table)), states, _table=table)


@lru_cache(64)
def _rule_spelt(text: str) -> Rule:
    return rule_of(*read_rule(text))


LIFE = Rule(frozenset({3}), frozenset({2, 3}))
