"""The fused kernel of a plane census: place a soup, settle it, cut its ash into clusters, and go on to the next."""

import numpy as np

from lifelab.analysis.objects.clusters import Ash, add_clusters_of_plane
from lifelab.engines.tiles.table import FLIP_ROOM, flip, has_room
from lifelab.geometry.points import x_of, y_of
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.plane import Run, begin, settle, watch_everything

_BEGINNING, _PLACING, _SETTLING, _WATCHING, _RESTORING, _CLUSTERING = range(6)


class Pieces(Struct):
    """Some soups, each as pieces of up to 32 cells in a row."""

    count: int
    starts: Integers  # of each soup's pieces
    ends: Integers
    places: Integers
    bits: Words
    capacity: int
    wanted: int

    @classmethod
    def of_one(cls, cells: Integers) -> "Pieces":
        pieces = cls()
        pieces.count = 1
        pieces.starts = np.array([0])
        pieces.ends = np.array([len(cells)])
        pieces.places = cells
        pieces.bits = np.ones(len(cells), np.uint32)
        return pieces

    def make_room(self) -> None:
        if self.wanted > self.capacity:
            self.capacity = 2 * self.wanted
            self.reserve(places=self.capacity, bits=self.capacity)


class Soups(Struct):
    run: Run
    ash: Ash
    pieces: Pieces
    work_after_giving_up: int  # if not 0, the most work for a soup once another has run out of time or room
    # How far the kernel has come:
    current: int
    stage: int
    placed: int
    # For each soup:
    outcome: Integers
    starts: Integers  # of its clusters in `ash.found`
    ends: Integers
    lifespan: Integers  # or, with no history, the generation from which it was proved to repeat
    final_population: Integers

    def __init__(self, rule: Rule, stop: Flag) -> None:
        super().__init__()
        self.run = Run(rule, stop)
        self.ash = Ash(rule)

    def load(self, pieces: Pieces) -> None:
        self.run.escaping.shapes.empty_if_crowded()
        self.pieces = pieces
        self.stage = _BEGINNING
        count = pieces.count
        self.reserve(outcome=count, starts=count, ends=count, lifespan=count, final_population=count)

    def settle(self, until: int, most_work: int, *, with_history: bool) -> Integers:
        """Each soup's outcome. After TIME_UP, a soup that was loaded alone can be settled further."""
        self.run.until = until
        self.run.most_work = most_work
        self.run.escaping.keeps_history = with_history
        return self._go()

    def watch(self, generations: int, *, finds_clusters: bool) -> Integers:
        """Restore the ships of a soup that was loaded alone, and run it on whether or not it settles."""
        self.run.end_watch()
        self.run.until = self.run.plane.generation + generations
        self.stage = _WATCHING if finds_clusters else _RESTORING
        return self._go()

    def _go(self) -> Integers:
        self.current = self.ash.found_count = 0
        while (status := compiled(census_soups)(self)) == Status.NO_ROOM:
            self.run.make_room()
            self.ash.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        self.stage = _SETTLING
        return self.outcome[: self.pieces.count].copy()


@kernel
def census_soups(soups: Soups) -> Status:
    while soups.current < soups.pieces.count:
        outcome = _carry_on(soups)
        if outcome in (Status.NO_ROOM, Status.STOPPED):
            return outcome
        if outcome != Status.DONE and soups.work_after_giving_up:
            soups.run.most_work = soups.work_after_giving_up
        soups.outcome[soups.current] = outcome
        soups.starts[soups.current] = soups.ends[soups.current - 1] if soups.current else 0
        soups.ends[soups.current] = soups.ash.found_count
        soups.current += 1
        soups.stage = _BEGINNING
    return Status.DONE


@kernel
def _carry_on(soups: Soups) -> Status:
    run = soups.run
    tiles = soups.run.plane.tiles
    pieces = soups.pieces
    if soups.stage == _BEGINNING:
        begin(run)
        soups.placed = pieces.starts[soups.current]
        soups.stage = _PLACING
    if soups.stage == _PLACING:
        while soups.placed < pieces.ends[soups.current]:
            if not has_room(tiles, FLIP_ROOM + 1):
                return Status.NO_ROOM
            place = pieces.places[soups.placed]
            flip(tiles, x_of(place), y_of(place), pieces.bits[soups.placed])
            soups.placed += 1
        soups.stage = _SETTLING
    if soups.stage != _CLUSTERING:
        outcome = settle(run) if soups.stage == _SETTLING else watch_everything(run)
        if outcome != Status.DONE or soups.stage == _RESTORING:
            return outcome
        soups.stage = _CLUSTERING
    if not add_clusters_of_plane(soups.ash, tiles, run.escaping):
        return Status.NO_ROOM
    soups.lifespan[soups.current] = run.watched_since
    if run.period and run.escaping.keeps_history:
        soups.lifespan[soups.current] = run.lifespan
        soups.final_population[soups.current] = run.escaping.history[run.lifespan]
    return Status.DONE
