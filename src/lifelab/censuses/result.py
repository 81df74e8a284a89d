"""What a census returns.

Beside each seed is its soup: a word that `load` opens as that very start. It follows from the seed and the
census's options, so comparisons leave it out.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from lifelab.analysis.naming import Names
from lifelab.analysis.species import Kind
from lifelab.base.language import in_plain_text
from lifelab.base.notebooks import Displayed
from lifelab.formats.object_names import name_key
from lifelab.geometry.surfaces import Edges
from lifelab.rules.rule import Rule
from lifelab.settle.stable_window import definition_of_stable


@dataclass(frozen=True, slots=True)
class ObjectCount:
    code: str
    name: str | None
    kind: Kind
    period: int | None
    symmetry: str
    count: int
    sample_seed: str
    sample_seeds: tuple[str, ...] = field(default=(), repr=False)  # the first ten starts that have it
    sample_soup: str = field(default="", compare=False)
    sample_soups: tuple[str, ...] = field(default=(), repr=False, compare=False)
    sample_rle: str | None = field(default=None, repr=False)  # in a census of the user's own starts

    def to_dict(self) -> dict[str, Any]:
        """An entry of `objects` in `--json`."""
        keys = "code", "name", "kind", "period", "symmetry", "count", "sample_seed", "sample_soup"
        entry = {key: getattr(self, key) for key in keys} | {"kind": self.kind.value}
        return _with_rle(entry, "sample_rle", self.sample_rle)


@dataclass(frozen=True, slots=True)
class LongLife:
    """One of the longest-lived starts. It has an `rle` if it is one of the user's own."""

    seed: str
    lifespan: int
    soup: str = field(default="", compare=False)
    rle: str | None = field(default=None, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return _with_rle({"seed": self.seed, "lifespan": self.lifespan, "soup": self.soup}, "rle", self.rle)


@dataclass(frozen=True, slots=True)
class Faulty:
    """The user's starts that could not be run."""

    count: int = 0
    messages: tuple[str, ...] = ()  # the first 1,000

    def to_dict(self) -> dict[str, Any]:
        return {"count": self.count, "messages": list(map(in_plain_text, self.messages))}


def _with_rle(entry: dict[str, Any], key: str, rle: str | None) -> dict[str, Any]:
    return entry if rle is None else entry | {key: rle}


@dataclass(frozen=True, slots=True)
class Lifespans:
    """Over the soups that settled."""

    mean: float
    median: float
    max: int
    max_seed: str
    histogram: tuple[tuple[int, int], ...]  # (lifespan, soups), shortest first
    max_soup: str = field(default="", compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("mean", "median", "max", "max_seed", "max_soup")}


@dataclass(frozen=True, slots=True)
class Unresolved:
    count: int
    seeds: tuple[str, ...]  # the first 1,000
    soups: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {"count": self.count, "seeds": list(self.seeds), "soups": list(self.soups)}


@dataclass(frozen=True, slots=True)
class SoupRecord:
    """One soup. `period` and `rle` are for boards."""

    seed: str
    census: Mapping[str, int]
    lifespan: int | None
    final_population: int | None
    unresolved: bool = False
    period: int | None = None
    rle: str | None = None
    soup: str = field(default="", compare=False)

    def to_dict(self) -> dict[str, Any]:
        """A line of `--each`."""
        line = {
            "seed": self.seed,
            "soup": self.soup,
            "census": dict(self.census),
            "lifespan": self.lifespan,
            "final_population": self.final_population,
            "unresolved": self.unresolved,
        }
        return line if self.rle is None else line | {"period": self.period, "rle": self.rle}


@dataclass(frozen=True, slots=True)
class CensusResult(Displayed):
    rule: Rule
    seed: str
    soups: int
    soups_per_second: float
    symmetry: str
    board: tuple[int, int] | None
    density: float | None
    edges: Edges | None
    max_generations: int
    interrupted: bool
    objects: tuple[ObjectCount, ...]  # commonest first
    unresolved: Unresolved
    lifespan: Lifespans | None
    stable_window: int | None = None
    language: str = "en"
    finds: tuple[str, ...] = ()  # codes, the most remarkable first
    longest: tuple[LongLife, ...] = field(default=(), compare=False)  # A store of release 1.0 knows only one.
    soup_size: tuple[int, int] | None = None  # if the soups are not Catagolue's
    has_old_soups: bool = False  # whether they are laid out as in release 1.0, where that is not as in apgsearch
    faulty: Faulty | None = None  # None unless the starts are the user's own
    keeps_going: bool = field(default=False, compare=False)

    @property
    def has_own_starts(self) -> bool:
        return self.faulty is not None

    @property
    def definition(self) -> str:
        """What a lifespan is here."""
        return definition_of_stable(self.stable_window, on_board=self.board is not None)

    @property
    def never_stable(self) -> int:
        """The boards that settled, but whose population never stays the same for the stable window."""
        met = sum(boards for _, boards in self.lifespan.histogram) if self.lifespan else 0
        return self.soups - self.unresolved.count - met if self.stable_window else 0

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each object, as pandas takes them."""
        return [found.to_dict() for found in self.objects]

    def counts(self) -> dict[str, int]:
        """From code to count, commonest first."""
        return {found.code: found.count for found in self.objects}

    def find(self, code_or_name: str) -> ObjectCount | None:
        """The object with this code or name, if any was counted. Case, spaces and punctuation do not matter."""
        code = code_or_name.strip().lower()
        name = name_key(code_or_name)
        matches = (
            found for found in self.objects if code == found.code or (found.name and name == name_key(found.name))
        )
        return next(matches, None)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        summary = {
            "rule": str(self.rule),
            "seed": self.seed,
            "soups": self.soups,
            "soups_per_second": round(self.soups_per_second, 3),
            "symmetry": self.symmetry,
            "board": self.board and list(self.board),
            "density": self.density,
            "edges": self.edges and self.edges.value,
            "max_generations": self.max_generations,
            "interrupted": self.interrupted,
            "objects": self.to_records(),
            "unresolved": self.unresolved.to_dict(),
            "finds": list(self.finds),
            "longest": [life.to_dict() for life in self.longest],
        }
        if self.soup_size:
            summary["soup_size"] = list(self.soup_size)
        if self.faulty is not None:
            summary["faulty"] = self.faulty.to_dict()
        if self.lifespan:
            summary |= {"lifespan": self.lifespan.to_dict(), "definition": in_plain_text(self.definition)}
        if self.stable_window:
            summary |= {"stable_window": self.stable_window, "never_stable": self.never_stable}
        return summary

    def __repr__(self) -> str:
        total = sum(found.count for found in self.objects)
        return (
            f"<CensusResult: {total:,} objects with {len(self.objects):,} codes in {self.soups:,} soups, {self.rule}>"
        )


def named(result: CensusResult, names: Names) -> CensusResult:
    """The same result, with each object's name filled in."""
    objects = tuple(replace(found, name=names.of_code(found.code)) for found in result.objects)
    return replace(result, objects=objects, language=names.language)


class CensusInterrupted(KeyboardInterrupt):
    """Ctrl-C ended a census. `result` is that of soups 0 to `result.soups - 1`."""

    def __init__(self, result: CensusResult) -> None:
        super().__init__(result)
        self.result = result
