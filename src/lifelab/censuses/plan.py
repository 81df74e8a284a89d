"""What a census is of, and how it is cut into batches."""

from collections.abc import Iterable
from dataclasses import dataclass

from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, whole_number
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soup_specs import SoupSpec
from lifelab.patterns.soups import check_census_seed, parse_symmetry
from lifelab.rules.rule import Rule
from lifelab.settle.stable_window import check_window


@dataclass(frozen=True, slots=True)
class BoardPlan:
    size: Size
    density: float
    edges: Edges


@dataclass(frozen=True, slots=True)
class Plan:
    soups: int
    seed: str
    rule: Rule
    symmetry: str
    board: BoardPlan | None
    max_generations: int
    lifespans: bool
    records: bool
    stable_window: int | None = None
    counts_objects: bool = True  # a sweep wants only times and populations

    @property
    def has_own_limit(self) -> bool:
        """A start that never settles costs as much as thousands that do. Setting the limit says to wait for them."""
        return self.max_generations != defaults.MAX_GENERATIONS

    def seed_of(self, number: int) -> str:
        return f"{self.seed}{number}"

    def soup_of(self, seed: str) -> str:
        """The word with which `load` opens the start that has this whole seed."""
        if board := self.board:
            return str(SoupSpec(seed, self.rule, size=board.size, edges=board.edges, density=board.density))
        return str(SoupSpec(seed, self.rule, self.symmetry))

    def seeds_of(self, batch: Iterable[int]) -> list[str]:
        return [f"{self.seed}{number}" for number in batch]


def make_plan(
    *,
    soups: int,
    seed: str | int | None,
    rule: Rule | str,
    symmetry: str,
    board: str | tuple[int, int] | None,
    density: float | None,
    edges: str | None,
    max_generations: int,
    lifespans: bool,
    records: bool,
    stable_window: int | None = None,
) -> Plan:
    symmetry = parse_symmetry(symmetry)
    rule = Rule.parse(rule)
    rule.require_binary("a census")
    if board is None and rule.has_b0:
        raise InputError(f"{rule} is a B0 rule, whose census is taken on boards: give a size, such as --board 50x20")
    if board is None and (density is not None or edges is not None):
        raise InputError("density and edges are for boards: give a board size too, such as --board 50x20")
    if board is not None and symmetry != defaults.SYMMETRY:
        raise InputError(f"symmetry {symmetry} is for soups on the plane; random boards have none")
    if board is None and stable_window is not None:
        raise InputError("a stable window is for boards: give a board size too, such as --board 50x20")
    board_plan = None
    if board is not None:
        density = check_density(defaults.DENSITY if density is None else density)
        board_plan = BoardPlan(Size.parse(board), density, Edges.TORUS if edges is None else Edges.parse(edges))
    return Plan(
        soups=whole_number("the number of soups", soups, 1, limits.SOUPS),
        seed=check_census_seed(seed),
        rule=rule,
        symmetry=symmetry,
        board=board_plan,
        max_generations=whole_number("max generations", max_generations, 1, limits.GENERATIONS),
        lifespans=lifespans or records,
        records=records,
        stable_window=check_window(stable_window),
    )
