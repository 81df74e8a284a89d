"""The first pass over a batch of plane soups: each is run in the arena, and either counted or handed on."""

from lifelab.analysis.objects.clusters import Ash, add_ships, has_room_for_cells
from lifelab.censuses.arena.cells import BLOCK, strip_of, west_of, word_at
from lifelab.censuses.arena.clusters import Sieve, sift_arena
from lifelab.censuses.arena.lifespan import UNKNOWN, lifespan_by_rewinding
from lifelab.censuses.arena.run import SOUP_SIDE, Trial, begin, run_trial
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

HANDED_ON = Status.TOO_LARGE


class ArenaSoups(Struct):
    trial: Trial
    sieve: Sieve
    stop: Flag
    count: int
    rows: Words
    current: int
    handed_on: Pieces
    # For each soup:
    outcome: Integers  # DONE, TIME_UP or HANDED_ON
    ends: Integers  # of its clusters in `ash.found`
    lifespan: Integers  # or the generation at which it was handed on
    final_population: Integers

    def __init__(self, rule: Rule, ash: Ash, stop: Flag) -> None:
        super().__init__()
        self.trial, self.stop, self.handed_on = Trial(rule), stop, Pieces()
        self.sieve, self._kernel = Sieve(self.trial.arena, ash), compiled(census_in_arena)

    def settle(self, rows: Words, until: int, *, with_lifespans: bool) -> Integers:
        """Each soup's outcome, from its 32 rows."""
        self.trial.fleet.shapes.empty_if_crowded()
        self.trial.until, self.trial.arena.journal.is_kept = until, with_lifespans
        self.rows, self.count = rows, len(rows)
        self.current = self.handed_on.count = self.sieve.ash.found_count = 0
        self.reserve(outcome=self.count, ends=self.count, lifespan=self.count, final_population=self.count)
        self.handed_on.reserve(starts=self.count + 1)
        while (status := self._kernel(self)) == Status.NO_ROOM:
            self.trial.fleet.make_room()
            self.sieve.ash.make_room()
            self.handed_on.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        return self.outcome[: self.count].copy()


@kernel
def census_in_arena(soups: ArenaSoups) -> Status:
    """A soup that finds no room is simply begun again."""
    ash = soups.sieve.ash
    while soups.current < soups.count:
        if is_raised(soups.stop):
            return Status.STOPPED
        found_before = ash.found_count = soups.ends[soups.current - 1] if soups.current else 0
        outcome = _outcome_of_current(soups)
        if outcome == Status.NO_ROOM:
            return Status.NO_ROOM
        if outcome != Status.DONE:
            ash.found_count = found_before
        soups.outcome[soups.current], soups.ends[soups.current] = outcome, ash.found_count
        soups.current += 1
    return Status.DONE


@kernel
def _outcome_of_current(soups: ArenaSoups) -> Status:
    trial, wants_lifespan = soups.trial, soups.trial.arena.journal.is_kept
    begin(trial, soups.rows, SOUP_SIDE * soups.current)
    outcome = run_trial(trial)
    may_have_ended = outcome in (Status.DONE, Status.REPEATS)
    if outcome == Status.DONE:
        outcome = _count(soups)
    if outcome in (Status.DONE, Status.TIME_UP, Status.NO_ROOM):
        return outcome
    if wants_lifespan and may_have_ended:
        begin(trial, soups.rows, SOUP_SIDE * soups.current)  # for the plane to see how it ended
    return _hand_on(soups)


@kernel
def _count(soups: ArenaSoups) -> Status:
    trial, fleet, ash = soups.trial, soups.trial.fleet, soups.sieve.ash
    outcome = sift_arena(soups.sieve)
    if outcome != Status.DONE:
        return outcome
    if not has_room_for_cells(ash, cells_of_ships(fleet)):
        return Status.NO_ROOM
    add_ships(ash, fleet)
    if trial.arena.journal.is_kept:
        lifespan = lifespan_by_rewinding(trial.arena)
        if lifespan == UNKNOWN:
            return Status.TOO_LARGE
        population = soups.sieve.populations[lifespan % STEP]
        for ship in range(fleet.count):
            start, stop, _ = trace_ship(fleet, ship, STEP * trial.arena.steps + lifespan % STEP)
            population += stop - start
        soups.lifespan[soups.current], soups.final_population[soups.current] = lifespan, population
    return Status.DONE


@kernel
def _hand_on(soups: ArenaSoups) -> Status:
    """Write out the arena's cells, and those of the lifted ships where they now are."""
    arena, fleet, pieces = soups.trial.arena, soups.trial.fleet, soups.handed_on
    generation, at = STEP * arena.steps, pieces.starts[pieces.count]
    strips = range(strip_of(arena.left), strip_of(arena.right + 1) + 1)
    ys = range(BLOCK * arena.top, BLOCK * (arena.bottom + 1))
    pieces.wanted = at + len(strips) * len(ys) + 1
    if pieces.wanted > pieces.capacity:
        return Status.NO_ROOM
    for strip in strips:
        for y in ys:
            at = _add_piece(pieces, at, point(west_of(strip), y), arena.cells[word_at(strip, y)])
    for ship in range(fleet.count):
        start, stop, origin = trace_ship(fleet, ship, generation)
        pieces.wanted = at + stop - start + 1
        if pieces.wanted > pieces.capacity:
            return Status.NO_ROOM
        for index in range(start, stop):
            at = _add_piece(pieces, at, origin + fleet.trace.cells[index], 1)
    pieces.count += 1
    pieces.starts[pieces.count], soups.lifespan[soups.current] = at, generation
    return HANDED_ON


@inline
def _add_piece(pieces: Pieces, at: int, place: int, bits: int) -> int:
    pieces.places[at], pieces.bits[at] = place, bits
    return at + (bits != 0)
