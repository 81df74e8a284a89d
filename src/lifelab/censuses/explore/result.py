"""What `explore` returns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from lifelab.analysis.species import Kind
from lifelab.base.language import in_plain_text
from lifelab.base.notebooks import Displayed
from lifelab.censuses.result import CensusResult, ObjectCount
from lifelab.rules.rule import Rule


class Verdict(StrEnum):
    EXPLODES = "explodes"  # A census would refuse it.
    DIES = "dies"  # No soup leaves anything.
    GROWS = "grows"  # Some soup grows for ever.
    SETTLES = "settles"


@dataclass(frozen=True, slots=True)
class ExploredRule:
    """A rule that explodes has no `census`, and `reason` is the census's refusal."""

    rule: Rule
    verdict: Verdict
    census: CensusResult | None
    reason: str | None = None

    @property
    def soups(self) -> int:
        return self.census.soups if self.census else 0

    @property
    def objects(self) -> tuple[ObjectCount, ...]:
        """Commonest first."""
        return self.census.objects if self.census else ()

    @property
    def ships(self) -> tuple[ObjectCount, ...]:
        return tuple(found for found in self.objects if found.kind is Kind.SPACESHIP)

    @property
    def oscillators(self) -> tuple[ObjectCount, ...]:
        return tuple(found for found in self.objects if found.kind is Kind.OSCILLATOR)

    @property
    def growing(self) -> tuple[ObjectCount, ...]:
        periodic = Kind.STILL_LIFE, Kind.OSCILLATOR, Kind.SPACESHIP
        return tuple(found for found in self.objects if found.kind not in periodic)

    def to_dict(self) -> dict[str, Any]:
        return {
            "rule": str(self.rule),
            "verdict": self.verdict.value,
            "reason": in_plain_text(self.reason),
            "soups": self.soups,
            "objects": [found.to_dict() for found in self.objects],
            "finds": list(self.census.finds) if self.census else [],
            "unresolved": self.census.unresolved.to_dict() if self.census else {"count": 0, "seeds": [], "soups": []},
        }


@dataclass(frozen=True, slots=True)
class ExploreResult(Displayed):
    seed: str
    symmetry: str
    rules: tuple[ExploredRule, ...]
    language: str = "en"

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"seed": self.seed, "symmetry": self.symmetry, "rules": [rule.to_dict() for rule in self.rules]}

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each rule, as pandas takes them. The objects are counted by type."""
        return [
            {
                "rule": str(explored.rule),
                "verdict": explored.verdict.value,
                "soups": explored.soups,
                "objects": len(explored.objects),
                "ships": len(explored.ships),
                "oscillators": len(explored.oscillators),
                "growing": len(explored.growing),
                "periods": " ".join(map(str, sorted({found.period or 0 for found in explored.oscillators}))),
            }
            for explored in self.rules
        ]

    def __repr__(self) -> str:
        return f"<ExploreResult: {len(self.rules):,} rules>"
