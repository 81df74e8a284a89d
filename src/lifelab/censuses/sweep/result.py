"""What a sweep returns."""

from dataclasses import dataclass
from typing import Any

from lifelab.base.language import in_plain_text
from lifelab.base.notebooks import Displayed
from lifelab.censuses.result import Lifespans, Unresolved
from lifelab.censuses.statistics import quantile, standard_error, student_95
from lifelab.geometry.surfaces import Edges
from lifelab.rules.rule import Rule
from lifelab.settle.stable_window import definition_of_stable

PERCENTILES = 5, 25, 75, 95


@dataclass(frozen=True, slots=True)
class SweepPoint:
    """`lifespan` and `final_density` are over the boards that became stable. `refusal` says why none was run."""

    rule: Rule
    board: tuple[int, int]
    density: float
    boards: int
    lifespan: Lifespans | None
    final_density: float | None
    died_share: float | None
    unresolved: Unresolved
    refusal: str | None = None

    @property
    def standard_error(self) -> float | None:
        """Of the mean lifespan."""
        return standard_error(self.lifespan.histogram) if self.lifespan else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% confidence interval of the mean lifespan."""
        if self.lifespan is None or (error := self.standard_error) is None:
            return None
        reach = student_95(self.boards - self.unresolved.count - 1) * error
        return self.lifespan.mean - reach, self.lifespan.mean + reach

    @property
    def quantiles(self) -> dict[int, float]:
        """Of the lifespan, by percentage."""
        histogram = self.lifespan.histogram if self.lifespan else ()
        return {percent: quantile(histogram, percent / 100) for percent in PERCENTILES if histogram}

    def to_dict(self) -> dict[str, Any]:
        spread = {
            "standard_error": self.standard_error,
            "interval": self.interval and list(self.interval),
            "quantiles": {str(percent): value for percent, value in self.quantiles.items()},
        }
        return {
            "rule": str(self.rule),
            "board": list(self.board),
            "density": self.density,
            "boards": self.boards,
            "lifespan": self.lifespan and self.lifespan.to_dict() | spread,
            "died_share": self.died_share,
            "final_density": self.final_density,
            "unresolved": self.unresolved.to_dict(),
            "refusal": in_plain_text(self.refusal),
        }


@dataclass(frozen=True, slots=True)
class SweepResult(Displayed):
    seed: str
    edges: Edges
    max_generations: int
    stable_window: int | None
    points: tuple[SweepPoint, ...]

    @property
    def definition(self) -> str:
        """What a lifespan is here."""
        return definition_of_stable(self.stable_window, on_board=True)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "seed": self.seed,
            "edges": self.edges.value,
            "max_generations": self.max_generations,
            "stable_window": self.stable_window,
            "definition": in_plain_text(self.definition),
            "points": [point.to_dict() for point in self.points],
        }

    def to_records(self) -> list[dict[str, Any]]:
        """A flat row for each point, as pandas takes them."""
        return [self._record(point) for point in self.points]

    def _record(self, point: SweepPoint) -> dict[str, Any]:
        (low, high) = point.interval or (None, None)
        life = point.lifespan
        quantiles = point.quantiles
        return {
            "rule": str(point.rule),
            "width": point.board[0],
            "height": point.board[1],
            "density": point.density,
            "boards": point.boards,
            "mean": life and life.mean,
            "mean_low": low,
            "mean_high": high,
            "median": life and life.median,
            **{f"q{percent}": quantiles.get(percent) for percent in PERCENTILES},
            "max": life and life.max,
            "final_density": point.final_density,
            "died_share": point.died_share,
            "unresolved": point.unresolved.count,
            "definition": in_plain_text(self.definition),
        }

    def __repr__(self) -> str:
        return f"<SweepResult: {len(self.points):,} points, {sum(point.boards for point in self.points):,} boards>"
