"""What a census is of."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, whole_number
from lifelab.base.language import Message
from lifelab.censuses.starts.sources import GivenStarts, PlaneSource, RandomBoards, RandomSoups, Source
from lifelab.geometry.rectangles import Size
from lifelab.geometry.surfaces import Edges
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soup_shapes import SoupShape
from lifelab.patterns.soups import check_census_seed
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
    shape: SoupShape
    board: BoardPlan | None
    max_generations: int
    lifespans: bool
    records: bool
    stable_window: int | None = None
    counts_objects: bool = True  # A sweep wants only times and populations.
    keeps_going: bool = False
    is_hurried: bool = False  # whether a soup is left unresolved as soon as it would fail the rule's trial
    # For the user's own starts, a made-up name. A cluster's workers tell one census from the next by its plan.
    stream: str | None = None

    @property
    def has_own_limit(self) -> bool:
        """A start that never settles costs as much as thousands that do. Setting the limit says to wait for them."""
        return self.max_generations != defaults.MAX_GENERATIONS

    @property
    def symmetry(self) -> str:
        return self.shape.symmetry

    @property
    def source(self) -> Source:
        if board := self.board:
            return RandomBoards(self.seed, board.size, board.density, board.edges, self.rule)
        return self.plane_source

    @property
    def plane_source(self) -> PlaneSource:
        return GivenStarts(self.rule) if self.stream else RandomSoups(self.seed, self.shape, self.rule)

    def seed_of(self, number: int) -> str:
        return str(number + 1) if self.stream else f"{self.seed}{number}"

    def seeds_of(self, batch: Iterable[int]) -> list[str]:
        """Of random starts."""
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
    soup_size: str | tuple[int, int] | None = None,
    starts: bool = False,
    keep_going: bool = False,
) -> Plan:
    """It does not check that the rule has the symmetry, as a store from release 1.0 need not."""
    rule = Rule.parse(rule).without_marks()
    density = None if density is None else check_density(density)
    shape = SoupShape.of(symmetry, soup_size, density if board is None else None)
    board_plan = None
    if board is not None:
        _refuse_plane_options(shape, soup_size is not None, starts)
        edges = Edges.TORUS if edges is None else Edges.parse(edges)
        board_plan = BoardPlan(Size.parse(board), defaults.DENSITY if density is None else density, edges)
    elif edges is not None or stable_window is not None:
        option = Message("a stable window is") if edges is None else Message("edges are")
        raise InputError("{option} for boards: give a board size too, such as --board 50x20", option=option)
    if starts and (shape != SoupShape() or seed not in (None, "") or soup_size is not None or density is not None):
        raise InputError("a seed, a symmetry, a soup's size and a density are for random starts, not for your own")
    return Plan(
        soups=whole_number(Message("the number of soups"), soups, 1, limits.SOUPS),
        seed="" if starts else check_census_seed(seed),
        rule=rule,
        shape=shape,
        board=board_plan,
        max_generations=whole_number(Message("max generations"), max_generations, 1, limits.GENERATIONS),
        lifespans=lifespans or records,
        records=records,
        stable_window=check_window(stable_window),
        keeps_going=keep_going,
        stream=secrets.token_hex(8) if starts else None,
    )


def _refuse_plane_options(shape: SoupShape, has_soup_size: bool, has_starts: bool) -> None:
    if has_starts:
        raise InputError("your own starts are run on the plane, so they cannot have --board")
    if has_soup_size:
        raise InputError("a soup's size is for the plane, and a random board is filled whole: give one or the other")
    if shape.symmetry != defaults.SYMMETRY:
        raise InputError(
            "symmetry {symmetry} is for soups on the plane; random boards have none", symmetry=shape.symmetry
        )
