"""The first pass over a batch of plane soups: each is run in the arena, and either finished or passed to the tiles."""

import numpy as np

from lifelab.analysis.objects.clusters import Ash, add_ships, has_room_for_cells
from lifelab.censuses.arena.cells import BLOCK, strip_of, west_of, word_at
from lifelab.censuses.arena.clusters import ArenaClustering, add_clusters_of_arena
from lifelab.censuses.arena.lifespan import UNKNOWN, lifespan_by_rewinding
from lifelab.censuses.arena.run import SOUP_SIDE, SoupRun, begin, run_until_one_ends
from lifelab.censuses.arena.step import Step
from lifelab.censuses.plane.batch import Pieces
from lifelab.engines.window.step import STEP, Stepper
from lifelab.geometry.points import point
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import EscapingShips, cells_of_ships, trace_ship

NEEDS_TILES = Status.TOO_LARGE
_NO_SOUP = -1
_AT_ONCE = 5  # Many more soups than this would not fit in the nearest cache.


class ArenaSoups(Struct):
    runs: list[SoupRun]
    running: list[SoupRun]
    step: Step
    clustering: ArenaClustering
    ash: Ash
    stop: Flag
    count: int
    rows: Words
    begun: int
    for_tiles: Pieces  # the cells of the soups that the arena cannot finish
    # How much of `for_tiles` and of `ash.found` belongs to soups that have been recorded:
    pieces_used: int
    found_used: int
    # For each soup:
    outcome: Integers  # DONE, TIME_UP or NEEDS_TILES
    starts: Integers  # of its clusters in `ash.found`. While the kernel runs, it may be of its pieces in `for_tiles`
    ends: Integers
    lifespan: Integers  # or, if that is not measured, the generation at which it settled or passed to the tiles
    final_population: Integers

    def __init__(self, rule: Rule, ash: Ash, stop: Flag) -> None:
        super().__init__()
        self.step = Step(Stepper(rule), _AT_ONCE)
        self._ships = EscapingShips(rule)
        self.runs = self.running = [SoupRun(arena, EscapingShips(rule, self._ships)) for arena in self.step.arenas]
        self.clustering = ArenaClustering(ash)
        self.ash = ash
        self.stop = stop
        self.for_tiles = Pieces()
        self._kernel = compiled(census_in_arena)

    def settle(self, rows: Words, until: int, *, with_lifespans: bool) -> Integers:
        """Run the soups, each given as 32 rows, and return their outcomes."""
        self._ships.shapes.empty_if_crowded()
        for run in self.runs:
            run.soup = _NO_SOUP
            run.status = Status.DONE
            run.until = until
            run.arena.journal.is_kept = with_lifespans
        self.rows = rows
        count = self.count = len(rows)
        self.begun = self.pieces_used = self.found_used = self.ash.found_count = 0
        self.reserve(outcome=count, starts=count, ends=count, lifespan=count, final_population=count)
        while (status := self._kernel(self)) == Status.NO_ROOM:
            self._ships.make_room()
            self.ash.make_room()
            self.for_tiles.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        handed_on = np.flatnonzero(self.outcome[:count] == NEEDS_TILES)
        self.for_tiles.count = len(handed_on)
        self.for_tiles.starts = self.starts[handed_on]
        self.for_tiles.ends = self.ends[handed_on]
        self.starts[handed_on] = self.ends[handed_on] = 0
        return self.outcome[:count].copy()


@kernel
def census_in_arena(soups: ArenaSoups) -> Status:
    while not is_raised(soups.stop):
        step = soups.step
        step.count = 0
        for index in range(_AT_ONCE):
            run = soups.runs[index]
            if run.status != Status.PAUSED and not _take_next_soup(soups, run):
                return Status.NO_ROOM
            soups.running[step.count] = run
            step.arenas[step.count] = run.arena
            step.count += run.status == Status.PAUSED
        if step.count == 0:
            return Status.DONE
        run_until_one_ends(soups.running, step)
    return Status.STOPPED


@kernel
def _take_next_soup(soups: ArenaSoups, run: SoupRun) -> bool:
    """Record the run's soup, and begin the next. One that finds no room is begun again, and the answer is False."""
    ash = soups.ash
    if run.soup != _NO_SOUP:
        found_before = ash.found_count = soups.found_used
        pieces_before = soups.pieces_used
        outcome = _recorded_outcome(soups, run)
        if outcome == Status.NO_ROOM:
            begin(run, soups.rows, SOUP_SIDE * run.soup)
            return False
        ash.found_count = soups.found_used = ash.found_count if outcome == Status.DONE else found_before
        soups.outcome[run.soup] = outcome
        soups.starts[run.soup] = pieces_before if outcome == NEEDS_TILES else found_before
        soups.ends[run.soup] = soups.pieces_used if outcome == NEEDS_TILES else ash.found_count
        run.soup = _NO_SOUP
    if soups.begun < soups.count:
        run.soup = soups.begun
        soups.begun += 1
        begin(run, soups.rows, SOUP_SIDE * run.soup)
    return True


@kernel
def _recorded_outcome(soups: ArenaSoups, run: SoupRun) -> Status:
    if run.status == Status.TIME_UP:
        return Status.TIME_UP
    if run.status == Status.NO_ROOM:
        return Status.NO_ROOM
    if run.status == Status.DONE:
        outcome = _record_ash(soups, run)
        if outcome != NEEDS_TILES:
            return outcome
    if run.arena.journal.is_kept and run.status != Status.TOO_LARGE:
        # The tiles must see how the soup ended, so they get it from its start.
        begin(run, soups.rows, SOUP_SIDE * run.soup)
        run.status = NEEDS_TILES
    return _export_cells(soups, run)


@kernel
def _record_ash(soups: ArenaSoups, run: SoupRun) -> Status:
    """Add the clusters of a soup that has settled, and find its lifespan if that is wanted."""
    escaping = run.escaping
    ash = soups.ash
    outcome = add_clusters_of_arena(soups.clustering, run.arena)
    if outcome != Status.DONE:
        return outcome
    if not has_room_for_cells(ash, cells_of_ships(escaping)):
        return Status.NO_ROOM
    add_ships(ash, escaping)
    soups.lifespan[run.soup] = STEP * run.arena.steps
    if run.arena.journal.is_kept:
        lifespan = lifespan_by_rewinding(run.arena)
        if lifespan == UNKNOWN:
            return Status.TOO_LARGE
        population = soups.clustering.populations[lifespan % STEP]
        for ship in range(escaping.count):
            start, stop, _ = trace_ship(escaping, ship, STEP * run.arena.steps + lifespan % STEP)
            population += stop - start
        soups.lifespan[run.soup] = lifespan
        soups.final_population[run.soup] = population
    return Status.DONE


@kernel
def _export_cells(soups: ArenaSoups, run: SoupRun) -> Status:
    """Write out the arena's cells, and those of the escaping ships where they now are."""
    arena = run.arena
    escaping = run.escaping
    pieces = soups.for_tiles
    generation = STEP * arena.steps
    at = soups.pieces_used
    strips = range(strip_of(arena.left), strip_of(arena.right + 1) + 1)
    ys = range(BLOCK * arena.top, BLOCK * (arena.bottom + 1))
    pieces.wanted = at + len(strips) * len(ys) + 1
    if pieces.wanted > pieces.capacity:
        return Status.NO_ROOM
    for strip in strips:
        for y in ys:
            at = _add_piece(pieces, at, point(west_of(strip), y), arena.cells[word_at(strip, y)])
    for ship in range(escaping.count):
        start, stop, origin = trace_ship(escaping, ship, generation)
        pieces.wanted = at + stop - start + 1
        if pieces.wanted > pieces.capacity:
            return Status.NO_ROOM
        for index in range(start, stop):
            at = _add_piece(pieces, at, origin + escaping.trace.cells[index], 1)
    soups.pieces_used = at
    soups.lifespan[run.soup] = generation
    return NEEDS_TILES


@inline
def _add_piece(pieces: Pieces, at: int, place: int, bits: int) -> int:
    pieces.places[at] = place
    pieces.bits[at] = bits
    return at + (bits != 0)
