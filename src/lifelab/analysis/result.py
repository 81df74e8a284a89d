"""What an analysis returns."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from lifelab.analysis.eaters import Meal
from lifelab.analysis.field import Place
from lifelab.analysis.species import Kind
from lifelab.base.notebooks import Displayed
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.speeds import speed_of


@dataclass(frozen=True, slots=True)
class FoundObject:
    """All the copies of one object, each at the top left of its bounding box. `cells` counts them all.

    The groups that do not repeat have the kind `unknown` and no code.
    """

    code: str | None
    name: str | None
    kind: Kind
    period: int | None
    speed: str | None
    symmetry: str | None
    count: int
    cells: int
    positions: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class TemplateMatch:
    name: str
    count: int
    positions: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Analysis(Displayed):
    """A figure that does not apply is None. `reason` names any limit that left something undecided."""

    subject: Pattern | Board
    generation: int
    kind: Kind
    code: str | None
    name: str | None
    period: int | None
    displacement: Place | None
    clusters: int
    symmetry: str | None
    objects: tuple[FoundObject, ...]
    templates: tuple[TemplateMatch, ...]
    emits: tuple[str, ...] | None
    leaves: tuple[str, ...] | None
    meals: tuple[Meal, ...] | None
    lifespan: int | None
    final_census: Mapping[str, int] | None
    names: Mapping[str, str]  # of the codes in `emits`, `leaves`, `eats` and `final_census`
    reason: str | None
    language: str

    @property
    def population(self) -> int:
        return self.subject.population

    @property
    def speed(self) -> str | None:
        return speed_of(self.period, self.displacement)

    @property
    def eats(self) -> tuple[str, ...] | None:
        return None if self.meals is None else tuple(dict.fromkeys(meal.ship for meal in self.meals))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        board = self.subject if isinstance(self.subject, Board) else None
        universe = {"board": board and [board.width, board.height], "edges": board and board.edges}
        stored = [field.name for field in fields(self) if field.name not in ("subject", "language")]
        figures = {key: getattr(self, key) for key in ("population", "speed", "eats", *stored)}
        return _plain({"rule": str(self.subject.rule), **universe, **figures})

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each copy of each object, as pandas takes them."""
        keys = "code", "name", "kind", "period", "speed", "symmetry"
        entries = [(_plain({key: getattr(found, key) for key in keys}), found.positions) for found in self.objects]
        return [entry | {"x": x, "y": y} for entry, positions in entries for x, y in positions]

    def __repr__(self) -> str:
        return f"<Analysis: {self.kind}{f', {self.name}' if self.name else ''}, {self.population:,} cells>"


def _plain(value: Any) -> Any:
    """As it would come back from JSON."""
    if isinstance(value, FoundObject | TemplateMatch | Meal):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, str) else value
