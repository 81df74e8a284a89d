"""What an analysis returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar, cast

from lifelab.analysis.behaviour import Growth
from lifelab.analysis.eaters import Meal
from lifelab.analysis.field import Place
from lifelab.analysis.figures import Figures
from lifelab.analysis.general.figures import StateFigures
from lifelab.analysis.species import Kind
from lifelab.base.language import in_plain_text
from lifelab.base.notebooks import Displayed
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.speeds import speed_of

Value = TypeVar("Value")

_FIGURES = "heat", "volatility", "mod", "min_population", "max_population", "box", "rotor", "stator", "rule_range"


class _Deferred(NamedTuple):
    work: Callable[[], object]


def deferred(work: Callable[[], Value]) -> Value:
    """Stands for the value of a lazy field, until that is first read."""
    return cast(Value, _Deferred(work))


class _LazyField:
    def __init__(self, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: object) -> None:
        vars(instance)[self._name] = value

    def __get__(self, instance: object, owner: type) -> object:
        if instance is None:
            return self
        if isinstance(value := vars(instance)[self._name], _Deferred):
            value = vars(instance)[self._name] = value.work()
        return value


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
class FoundEngine:
    """The parts of a growing pattern that have one velocity."""

    period: int
    displacement: Place
    speed: str | None


@dataclass(frozen=True)
class Analysis(Displayed):
    """A figure that does not apply is None. `reason` names any limit that left something undecided.

    What it eats, and figures such as the heat, are worked out when they are first read.
    """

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
    settles_at: int | None = None
    growth: Growth | None = None
    engines: tuple[FoundEngine, ...] | None = None
    measure: Callable[[], Figures | StateFigures | None] | None = field(
        default=None, compare=False
    )  # for lifelab's own use

    @property
    def population(self) -> int:
        return self.subject.population

    @property
    def speed(self) -> str | None:
        return speed_of(self.period, self.displacement)

    @property
    def eats(self) -> tuple[str, ...] | None:
        return None if self.meals is None else tuple(dict.fromkeys(meal.ship for meal in self.meals))

    @property
    def heat(self) -> float | None:
        """The mean number of cells that change in a generation."""
        return self._figures and self._figures.heat

    @property
    def volatility(self) -> float | None:
        """The share of the cells ever alive that are not always alive."""
        return self._figures and self._figures.volatility

    @property
    def mod(self) -> int | None:
        """The fewest generations after which it is back in any orientation."""
        return self._figures and self._figures.mod

    @property
    def min_population(self) -> int | None:
        return self._figures and self._figures.min_population

    @property
    def max_population(self) -> int | None:
        return self._figures and self._figures.max_population

    @property
    def box(self) -> tuple[int, int] | None:
        """The width and the height that hold every phase."""
        return self._figures and self._figures.box

    @property
    def rotor(self) -> int | None:
        """The number of cells that change, in a pattern that stays in place."""
        return self._figures_at_rest and self._figures_at_rest.rotor

    @property
    def stator(self) -> int | None:
        """The number of cells that are always alive, in a pattern that stays in place."""
        return self._figures_at_rest and self._figures_at_rest.stator

    @property
    def cell_periods(self) -> Mapping[Place, int] | None:
        """The period of each cell that is ever alive, in a pattern that stays in place."""
        return self._figures_at_rest and self._figures_at_rest.cell_periods

    @property
    def rule_range(self) -> tuple[str, str] | None:
        """The least and the greatest isotropic rule in which it does the same."""
        return self._figures and self._figures.rule_range

    @property
    def _figures(self) -> Figures | StateFigures | None:
        return self.measure() if self.measure else None

    @property
    def _figures_at_rest(self) -> Figures | StateFigures | None:
        return None if self.kind is Kind.SPACESHIP else self._figures

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        board = self.subject if isinstance(self.subject, Board) else None
        universe = {"board": board and [board.width, board.height], "edges": board and board.edges}
        stored = [own.name for own in fields(self) if own.name not in ("subject", "language", "measure")]
        figures = {key: getattr(self, key) for key in ("population", "speed", "eats", *_FIGURES, *stored)}
        return _plain({"rule": str(self.subject.rule), **universe, **figures})

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each copy of each object, as pandas takes them."""
        keys = "code", "name", "kind", "period", "speed", "symmetry"
        entries = [(_plain({key: getattr(found, key) for key in keys}), found.positions) for found in self.objects]
        return [entry | {"x": x, "y": y} for entry, positions in entries for x, y in positions]

    def __repr__(self) -> str:
        return f"<Analysis: {self.kind}{f', {self.name}' if self.name else ''}, {self.population:,} cells>"


# In the body of the class, `dataclass` would take these for the fields' defaults.
for _name in "meals", "names", "reason":
    setattr(Analysis, _name, _LazyField(_name))


def _plain(value: Any) -> Any:
    """As it would come back from JSON."""
    if isinstance(value, FoundObject | FoundEngine | TemplateMatch | Meal):
        value = {own.name: getattr(value, own.name) for own in fields(value)}
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return in_plain_text(value) if isinstance(value, str) else value
