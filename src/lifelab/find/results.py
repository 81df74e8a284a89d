"""What searches return."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from lifelab.analysis.species import upright_species
from lifelab.analysis.usual_names import usual_name
from lifelab.formats.apgcode import Cells
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule


class Outcome(StrEnum):
    FOUND = "found"
    NONE = "none"  # It is proven that there is none.
    NOT_DECIDED = "not decided"  # The time ran out.


@dataclass(frozen=True, slots=True)
class Finding:
    """The answer of a search for one pattern. What does not apply, or was not found, is None."""

    outcome: Outcome
    rule: Rule
    box: tuple[int, int] | None
    pattern: Pattern | Board | None = None
    period: int | None = None
    displacement: tuple[int, int] | None = None
    code: str | None = None

    @property
    def name(self) -> str | None:
        return usual_name(self.code or "", self.rule)

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcome": str(self.outcome),
            "rule": str(self.rule),
            "box": self.box and list(self.box),
            "period": self.period,
            "displacement": self.displacement and list(self.displacement),
            "code": self.code,
            "name": self.name,
            "population": None if self.pattern is None else self.pattern.population,
            "rle": None if self.pattern is None else self.pattern.to_rle(),
        }


@dataclass(frozen=True, slots=True)
class StillLifes:
    """Every strict still life of one population, by code. If the outcome is not decided, only those found in time."""

    outcome: Outcome
    rule: Rule
    population: int
    patterns: tuple[Pattern, ...]
    codes: tuple[str, ...]

    @property
    def count(self) -> int | None:
        return None if self.outcome is Outcome.NOT_DECIDED else len(self.patterns)

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcome": str(self.outcome),
            "rule": str(self.rule),
            "population": self.population,
            "count": self.count,
            "still_lifes": [
                {"code": code, "name": usual_name(code, self.rule), "rle": pattern.to_rle()}
                for code, pattern in zip(self.codes, self.patterns, strict=True)
            ],
        }


def code_of(phases: Sequence[Cells], rule: Rule, *, moves: bool = False) -> str:
    return upright_species(phases, moves, rule).code


def confirm(holds: bool, found: Pattern | Board) -> None:
    """Every find is run, and must do what it was sought for."""
    if not holds:
        raise RuntimeError(f"a fault in lifelab: this find does not behave as its search said\n{found.to_rle()}")
