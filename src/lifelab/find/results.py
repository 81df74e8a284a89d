"""What searches return."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import isqrt
from typing import Any, Literal

from lifelab.analysis.species import upright_species
from lifelab.analysis.usual_names import usual_name
from lifelab.formats.apgcode import Cells
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import Rule

_GAP = 4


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
    width: int | None = None  # A row search has a width, and no box.
    partial: Pattern | None = None  # This is the longest partial ship of a row search that found none.

    @property
    def name(self) -> str | None:
        return usual_name(self.code or "", self.rule)

    def to_dict(self) -> dict[str, Any]:
        return {
            "outcome": str(self.outcome),
            "rule": str(self.rule),
            "box": self.box and list(self.box),
            "width": self.width,
            "period": self.period,
            "displacement": self.displacement and list(self.displacement),
            "code": self.code,
            "name": self.name,
            "population": None if self.pattern is None else self.pattern.population,
            "rle": None if self.pattern is None else self.pattern.to_rle(),
            "partial_rle": None if self.partial is None else self.partial.to_rle(),
        }


@dataclass(frozen=True, slots=True)
class Findings:
    """The distinct answers of a search for all. They are all that there are, unless `stopped_by` says otherwise."""

    rule: Rule
    finds: tuple[Finding, ...]
    stopped_by: Literal["timeout", "limit", "memory"] | None
    box: tuple[int, int] | None = None
    width: int | None = None

    @property
    def outcome(self) -> Outcome:
        return Outcome.FOUND if self.finds else Outcome.NOT_DECIDED if self.stopped_by else Outcome.NONE

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        return tuple(find.pattern for find in self.finds if isinstance(find.pattern, Pattern))

    def side_by_side(self) -> Pattern:
        """All the finds in one pattern, with room for each to go through its phases."""
        return laid_out(self.patterns, _GAP + 2 * max(find.period or 0 for find in self.finds))

    def to_dict(self) -> dict[str, Any]:
        own_keys = "period", "displacement", "code", "name", "population", "rle"
        return {
            "outcome": str(self.outcome),
            "rule": str(self.rule),
            "box": self.box and list(self.box),
            "width": self.width,
            "complete": not self.stopped_by,
            "stopped_by": self.stopped_by,
            "count": len(self.finds),
            "finds": [{key: find[key] for key in own_keys} for find in map(Finding.to_dict, self.finds)],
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


def laid_out(patterns: Sequence[Pattern], gap: int = _GAP) -> Pattern:
    """The patterns in rows and columns, too far apart to touch. Each must have its corner at (0, 0)."""
    pitch = gap + max(max(each.width, each.height) for each in patterns)
    columns = isqrt(len(patterns) - 1) + 1
    cells = [
        (x + index % columns * pitch, y + index // columns * pitch)
        for index, pattern in enumerate(patterns)
        for x, y in pattern.cells()
    ]
    return Pattern.from_cells(cells, rule=patterns[0].rule)


def code_of(phases: Sequence[Cells], rule: Rule, *, moves: bool = False) -> str:
    return upright_species(phases, moves, rule).code


def confirm(holds: bool, found: Pattern | Board) -> None:
    """Every find is run, and must do what it was sought for."""
    if not holds:
        raise wrong_find(found)


def wrong_find(found: Pattern | Board) -> RuntimeError:
    return RuntimeError(f"a fault in lifelab: this find does not behave as its search said\n{found.to_rle()}")
