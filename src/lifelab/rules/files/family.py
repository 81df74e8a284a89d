"""A rule that is defined by a rule file."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from lifelab.base.colours import Rgb
from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.geometry.symmetry import Transform
from lifelab.rules.family import Lattice
from lifelab.rules.files.sections import Section, colours_in, names_in, sections_of
from lifelab.rules.files.table import TransitionTable, read_table
from lifelab.rules.files.tree import DecisionTree, read_tree
from lifelab.rules.lookup import Around, Definition, LookupFamily


@dataclass(frozen=True, repr=False)
class RuleFile(LookupFamily):
    description = Message("a rule table")
    is_named_by_file = True

    name: str
    text: str
    body: TransitionTable | DecisionTree = field(compare=False)
    sections: dict[str, Section] = field(compare=False)
    is_built_in: bool = field(compare=False, default=False)

    @classmethod
    def read(cls, spelling: str) -> Self | None:
        """A name alone defines nothing. `search` finds its file."""
        return None

    @property
    def spelling(self) -> str:
        return self.name

    @property
    def file_text(self) -> str | None:
        return None if self.is_built_in else f"@RULE {self.name}\n{self.text}\n"

    @property
    def states(self) -> int:
        return self.body.states

    @property
    def neighbours(self) -> int:
        return self.body.neighbours

    @property
    def symmetries(self) -> tuple[Transform, ...]:
        return self.body.symmetries

    @property
    def lattice(self) -> Lattice:
        """A tree has no hexagonal neighbourhood, so a hexagonal one says so by its icons."""
        icons = [line for _, line in self.sections.get("ICONS", Section()).lines()]
        return Lattice.HEXAGONAL if "hexagons" in icons else super().lattice

    @property
    def colours(self) -> dict[int, Rgb]:
        return colours_in(self.sections.get("COLORS", Section()), self.states)

    @property
    def state_names(self) -> dict[int, str]:
        return names_in(self.sections.get("NAMES", Section()), self.states)

    @property
    def seconds_a_cell(self) -> float:
        return super().seconds_a_cell + self.body.seconds_a_miss

    def definition(self, around: Around) -> Definition:
        return self.body.definition(around)


def has_body(text: str) -> bool:
    """A file may hold nothing but colours, for a rule that is defined elsewhere."""
    return bool(sections_of(text).keys() & {"TABLE", "TREE"})


@lru_cache(8)
def read_rule_file(name: str, text: str, first_line: int = 1, shared: str = "", is_built_in: bool = False) -> RuleFile:
    """`shared` is the text of a file that related rules take their looks from."""
    sections = sections_of(text, first_line)
    kind = next((kind for kind in sections if kind in ("TABLE", "TREE")), None)
    if kind is None:
        raise InputError("it has neither a @TABLE nor a @TREE")
    body = read_table(sections[kind]) if kind == "TABLE" else read_tree(sections[kind])
    if state := body.after_emptiness:
        raise InputError(
            "line {first_line}: the rule turns empty space into state {state}, and it must stay empty",
            first_line=sections[kind].first_line,
            state=state,
        )
    looks = {kind: section for kind, section in sections_of(shared).items() if kind in ("COLORS", "NAMES", "ICONS")}
    own_text = re.sub(r"(?s)\A.*?@RULE\b[^\n]*", "", text, count=1) if "RULE" in sections else text
    return RuleFile(name, own_text.strip(), body, looks | sections, is_built_in)
