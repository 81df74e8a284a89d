"""The first pass over a batch of plane soups: each is run in the arena, and either finished or passed to the tiles."""

from lifelab.analysis.objects.clusters import Ash, add_ships, has_room_for_cells
from lifelab.censuses.arena.cells import BLOCK, strip_of, west_of, word_at
from lifelab.censuses.arena.clusters import ArenaClustering, add_clusters_of_arena
from lifelab.censuses.arena.lifespan import UNKNOWN, lifespan_by_rewinding
from lifelab.censuses.arena.run import SOUP_SIDE, SoupRun, begin, run_soup
from lifelab.censuses.plane.batch import Pieces
from lifelab.engines.window.step import STEP
from lifelab.geometry.points import point
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import cells_of_ships, trace_ship

NEEDS_TILES = Status.TOO_LARGE


class ArenaSoups(Struct):
    run: SoupRun
    clustering: ArenaClustering
    stop: Flag
    count: int
    rows: Words
    current: int
    for_tiles: Pieces  # the cells of the soups that the arena cannot finish
    # For each soup:
    outcome: Integers  # DONE, TIME_UP or NEEDS_TILES
    ends: Integers  # where its clusters end in `ash.found`
    lifespan: Integers  # or, if that is not measured, the generation at which it settled or passed to the tiles
    final_population: Integers

    def __init__(self, rule: Rule, ash: Ash, stop: Flag) -> None:
        super().__init__()
        self.run = SoupRun(rule)
        self.stop = stop
        self.for_tiles = Pieces()
        self.clustering = ArenaClustering(self.run.arena, ash)
        self._kernel = compiled(census_in_arena)

    def settle(self, rows: Words, until: int, *, with_lifespans: bool) -> Integers:
        """Run the soups, each given as 32 rows, and return their outcomes."""
        self.run.escaping.shapes.empty_if_crowded()
        self.run.until = until
        self.run.arena.journal.is_kept = with_lifespans
        self.rows = rows
        self.count = len(rows)
        self.current = self.for_tiles.count = self.clustering.ash.found_count = 0
        self.reserve(outcome=self.count, ends=self.count, lifespan=self.count, final_population=self.count)
        self.for_tiles.reserve(starts=self.count + 1)
        while (status := self._kernel(self)) == Status.NO_ROOM:
            self.run.escaping.make_room()
            self.clustering.ash.make_room()
            self.for_tiles.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        return self.outcome[: self.count].copy()


@kernel
def census_in_arena(soups: ArenaSoups) -> Status:
    """A soup that finds no room is begun again at the next call."""
    ash = soups.clustering.ash
    while soups.current < soups.count:
        if is_raised(soups.stop):
            return Status.STOPPED
        found_before = ash.found_count = soups.ends[soups.current - 1] if soups.current else 0
        outcome = _outcome_of_current(soups)
        if outcome == Status.NO_ROOM:
            return Status.NO_ROOM
        if outcome != Status.DONE:
            ash.found_count = found_before
        soups.outcome[soups.current] = outcome
        soups.ends[soups.current] = ash.found_count
        soups.current += 1
    return Status.DONE


@kernel
def _outcome_of_current(soups: ArenaSoups) -> Status:
    run = soups.run
    wants_lifespan = soups.run.arena.journal.is_kept
    begin(run, soups.rows, SOUP_SIDE * soups.current)
    outcome = run_soup(run)
    may_have_ended = outcome in (Status.DONE, Status.REPEATS)
    if outcome == Status.DONE:
        outcome = _record_ash(soups)
    if outcome in (Status.DONE, Status.TIME_UP, Status.NO_ROOM):
        return outcome
    if wants_lifespan and may_have_ended:
        # The tiles must see how the soup ended, so they get it from its start.
        begin(run, soups.rows, SOUP_SIDE * soups.current)
    return _export_cells(soups)


@kernel
def _record_ash(soups: ArenaSoups) -> Status:
    """Add the clusters of a soup that has settled, and find its lifespan if that is wanted."""
    run = soups.run
    escaping = soups.run.escaping
    ash = soups.clustering.ash
    outcome = add_clusters_of_arena(soups.clustering)
    if outcome != Status.DONE:
        return outcome
    if not has_room_for_cells(ash, cells_of_ships(escaping)):
        return Status.NO_ROOM
    add_ships(ash, escaping)
    soups.lifespan[soups.current] = STEP * run.arena.steps
    if run.arena.journal.is_kept:
        lifespan = lifespan_by_rewinding(run.arena)
        if lifespan == UNKNOWN:
            return Status.TOO_LARGE
        population = soups.clustering.populations[lifespan % STEP]
        for ship in range(escaping.count):
            start, stop, _ = trace_ship(escaping, ship, STEP * run.arena.steps + lifespan % STEP)
            population += stop - start
        soups.lifespan[soups.current] = lifespan
        soups.final_population[soups.current] = population
    return Status.DONE


@kernel
def _export_cells(soups: ArenaSoups) -> Status:
    """Write out the arena's cells, and those of the escaping ships where they now are."""
    arena = soups.run.arena
    escaping = soups.run.escaping
    pieces = soups.for_tiles
    generation = STEP * arena.steps
    at = pieces.starts[pieces.count]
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
    pieces.count += 1
    pieces.starts[pieces.count] = at
    soups.lifespan[soups.current] = generation
    return NEEDS_TILES


@inline
def _add_piece(pieces: Pieces, at: int, place: int, bits: int) -> int:
    pieces.places[at] = place
    pieces.bits[at] = bits
    return at + (bits != 0)
