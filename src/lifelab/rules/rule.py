"""A rule, of any family."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from lifelab.base.errors import InputError
from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.geometry.symmetry import MIRROR_DIAGONAL, SQUARE
from lifelab.rules.family import BytewiseFamily, Family
from lifelab.rules.files import search
from lifelab.rules.generations import Generations
from lifelab.rules.larger_than_life.family import LargerThanLife
from lifelab.rules.marked import Marked
from lifelab.rules.names import spelling_of
from lifelab.rules.spelling import refusal
from lifelab.rules.tables import Table, table_of_counts, table_where, transformed
from lifelab.rules.two_state import TwoState
from lifelab.rules.von_neumann import VonNeumann

# A spelling belongs to the first of these that reads it. Any other is a well-known name, or that of a rule file.
FAMILIES: list[type[Family]] = [
    Marked,
    TwoState,
    Generations,
    LargerThanLife,
    VonNeumann,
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
            raise InputError("a cell has from 0 to 8 neighbours, not {strange}", strange=min(strange, key=str))
        table = Table(table_of_counts(birth, survival))
        object.__setattr__(self, "family", TwoState(table) if states == 2 else Generations(table, states))

    @classmethod
    def of(cls, family: Family) -> "Rule":
        rule = object.__new__(cls)
        object.__setattr__(rule, "family", family)
        return rule

    @classmethod
    def parse(cls, rule: "Rule | str") -> "Rule":
        """`B3/S23`, `b3s23`, `S23/B3`, `23/3` and `Life` are all one rule. A name may be that of a rule file."""
        return rule if isinstance(rule, Rule) else _spelled(str(rule)) or _named(str(rule))

    @classmethod
    def from_file(cls, path: FilePath) -> "Rule":
        """The rule of a `.rule` file, wherever it lies."""
        return cls.of(search.file_at(path))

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
    def state_names(self) -> dict[int, str]:
        """What the rule calls its states, if it names any."""
        return self.family.state_names

    @property
    def is_named_by_file(self) -> bool:
        """Whether a rule file defines it, so that its name may mean another rule in another place."""
        return self.family.is_named_by_file

    def without_marks(self) -> "Rule":
        """The rule that a History, Super or Investigator rule is built on. Any other rule gives itself."""
        return Rule.of(self.family.without_marks(())[0])

    @property
    def can_be_hashed(self) -> bool:
        """Whether HashLife can run the rule."""
        return self.has_table or (isinstance(self.family, BytewiseFamily) and self.family.reach == 1)

    @property
    def has_table(self) -> bool:
        """Whether the bit-sliced engines can run the rule."""
        return self.family.table is not None

    @property
    def table(self) -> Table:
        if (table := self.family.table) is None:
            raise InputError(
                "this needs eight neighbours or fewer, and {value} is {description}",
                value=self,
                description=self.family.description,
            )
        return table

    @property
    def is_binary(self) -> bool:
        """Whether the rule has two states and sees 3x3 cells at most, as the fused kernels need."""
        return self.has_table and not self.is_multistate

    def require_binary(self, job: str) -> None:
        if not self.is_binary:
            need = (
                Message("two states")
                if self.is_multistate
                else Message("3x3 cells that is spelled with B and S, or as a MAP")
            )
            raise InputError(
                "{job} needs a rule of {need}, and {value} is {description}",
                job=job,
                need=need,
                value=self,
                description=self.family.description,
            )

    def require_steady(self, job: str) -> None:
        if self.strobes:
            raise InputError(
                "{job} needs a steady background, and {value} is a B0 rule whose background alternates",
                job=job,
                value=self,
            )

    def require_steady_binary(self, job: str) -> None:
        self.require_binary(job)
        self.require_steady(job)

    def __str__(self) -> str:
        return self.family.spelling

    def __repr__(self) -> str:
        return f"Rule.parse('{self}')"


@lru_cache(16)
def transposed_rule(rule: Rule) -> Rule:
    """The two-state rule that does the same with x and y exchanged."""
    bits = table_where(lambda cells: (rule.table.bits >> transformed(cells, MIRROR_DIAGONAL)) & 1)
    return Rule.of(TwoState(Table(bits)))


@lru_cache(64)
def _spelled(text: str) -> Rule | None:
    for family in FAMILIES:
        if found := family.read(text):
            return Rule.of(found)
    return None


def _named(text: str) -> Rule:
    """A user's own file comes before a well-known name, so that the name does not run another rule. Life is Life."""
    name = text.strip().removesuffix(search.EXTENSION)
    if name.lower() != "life" and (found := search.users_file(name)):
        return Rule.of(found)
    if known := spelling_of(name):
        return Rule.parse(known)
    if found := search.installed_file(name):
        return Rule.of(found)
    if search.NAME.fullmatch(name):
        raise search.UnknownNameError(
            refusal(text, Message(", or the name of a rule file. {name}", name=search.where_sought(name)))
        )
    raise InputError(refusal(text, ""))


LIFE = Rule({3}, {2, 3})
