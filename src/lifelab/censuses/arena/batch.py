"""The first pass over a batch of plane soups: each is run in the arena, and either finished or passed to the tiles."""

import numpy as np

from lifelab.analysis.objects.clusters import Ash, add_ships, has_room_for_cells
from lifelab.censuses.arena.cells import BLOCK, strip_of, west_of, word_at
from lifelab.censuses.arena.clusters import ArenaClustering, add_clusters_of_arena
from lifelab.censuses.arena.lifespan import UNKNOWN, lifespan_by_rewinding
from lifelab.censuses.arena.run import SOUP_SIDE, SoupRun, begin, run_until_one_ends
from lifelab.censuses.plane.batch import Pieces
from lifelab.engines.window.step import STEP, Stepper
from lifelab.geometry.points import point
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import Flag, is_raised
from lifelab.jit.status import Status, StoppedError
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import cells_of_ships, trace_ship

NEEDS_TILES = Status.TOO_LARGE
_NO_SOUP = -1


class _Slot(Struct):
    """An arena, and the soup that is in it."""

    run: SoupRun
    clustering: ArenaClustering
    soup: int

    def __init__(self, rule: Rule, stepper: Stepper, ash: Ash) -> None:
        super().__init__()
        self.run = SoupRun(rule, stepper)
        self.clustering = ArenaClustering(self.run.arena, ash)


class ArenaSoups(Struct):
    first: _Slot
    second: _Slot
    stepper: Stepper
    ash: Ash
    stop: Flag
    count: int
    rows: Words
    begun: int
    ended: int
    order: Integers  # the soups as they ended
    for_tiles: Pieces  # the cells of the soups that the arena cannot finish
    # For each soup:
    outcome: Integers  # DONE, TIME_UP or NEEDS_TILES
    ends: Integers  # where its clusters end in `ash.found`
    lifespan: Integers  # or, if that is not measured, the generation at which it settled or passed to the tiles
    final_population: Integers

    def __init__(self, rule: Rule, ash: Ash, stop: Flag) -> None:
        super().__init__()
        self.stepper = Stepper(rule)
        self.slots = [_Slot(rule, self.stepper, ash) for _ in range(2)]
        self.first, self.second = self.slots
        self.ash = ash
        self.stop = stop
        self.for_tiles = Pieces()
        self._kernel = compiled(census_in_arena)

    def settle(self, rows: Words, until: int, *, with_lifespans: bool) -> Integers:
        """Run the soups, each given as 32 rows, and return their outcomes."""
        for slot in self.slots:
            slot.soup = _NO_SOUP
            slot.run.status = Status.DONE
            slot.run.escaping.shapes.empty_if_crowded()
            slot.run.until = until
            slot.run.arena.journal.is_kept = with_lifespans
        self.rows = rows
        count = self.count = len(rows)
        self.begun = self.ended = self.for_tiles.count = self.ash.found_count = 0
        self.reserve(order=count, outcome=count, ends=count, lifespan=count, final_population=count)
        self.for_tiles.reserve(starts=count + 1)
        while (status := self._kernel(self)) == Status.NO_ROOM:
            for slot in self.slots:
                slot.run.escaping.make_room()
            self.ash.make_room()
            self.for_tiles.make_room()
        if status == Status.STOPPED:
            raise StoppedError
        self._put_in_order()
        return self.outcome[:count].copy()

    def _put_in_order(self) -> None:
        """The kernel wrote each soup's clusters or cells when that soup ended."""
        order = self.order[: self.count]
        indexes, self.ends[: self.count] = _sorted_ranges(self.ends[order], order)
        self.ash.found[: len(indexes)] = self.ash.found[indexes]
        pieces = self.for_tiles
        ends = pieces.starts[1 : pieces.count + 1]
        indexes, ends[:] = _sorted_ranges(ends, order[self.outcome[order] == NEEDS_TILES])
        pieces.places[: len(indexes)] = pieces.places[indexes]
        pieces.bits[: len(indexes)] = pieces.bits[indexes]


def _sorted_ranges(ends: Integers, keys: Integers) -> tuple[Integers, Integers]:
    """For ranges that lie end to end: the indexes that put them in the order of their keys, and their new ends."""
    order = np.argsort(keys)
    sizes = np.diff(ends, prepend=0)[order]
    new_ends = np.cumsum(sizes)
    return np.repeat(ends[order] - new_ends, sizes) + np.arange(sizes.sum()), new_ends


@kernel
def census_in_arena(soups: ArenaSoups) -> Status:
    while not is_raised(soups.stop):
        for slot in soups.first, soups.second:
            if slot.run.status != Status.PAUSED and not _take_next_soup(soups, slot):
                return Status.NO_ROOM
        if soups.ended == soups.count:
            return Status.DONE
        run_until_one_ends((soups.first.run, soups.second.run), soups.stepper)
    return Status.STOPPED


@kernel
def _take_next_soup(soups: ArenaSoups, slot: _Slot) -> bool:
    """Record the slot's soup, and begin the next. One that finds no room is begun again, and the answer is False."""
    ash = soups.ash
    if slot.soup != _NO_SOUP:
        found_before = ash.found_count = soups.ends[soups.order[soups.ended - 1]] if soups.ended else 0
        outcome = _recorded_outcome(soups, slot)
        if outcome == Status.NO_ROOM:
            begin(slot.run, soups.rows, SOUP_SIDE * slot.soup)
            return False
        if outcome != Status.DONE:
            ash.found_count = found_before
        soups.outcome[slot.soup] = outcome
        soups.ends[slot.soup] = ash.found_count
        soups.order[soups.ended] = slot.soup
        soups.ended += 1
        slot.soup = _NO_SOUP
    if soups.begun < soups.count:
        slot.soup = soups.begun
        soups.begun += 1
        begin(slot.run, soups.rows, SOUP_SIDE * slot.soup)
    return True


@kernel
def _recorded_outcome(soups: ArenaSoups, slot: _Slot) -> Status:
    run = slot.run
    if run.status == Status.TIME_UP:
        return Status.TIME_UP
    if run.status == Status.NO_ROOM:
        return Status.NO_ROOM
    if run.status == Status.DONE:
        outcome = _record_ash(soups, slot)
        if outcome != NEEDS_TILES:
            return outcome
    if run.arena.journal.is_kept and run.status != Status.TOO_LARGE:
        # The tiles must see how the soup ended, so they get it from its start.
        begin(run, soups.rows, SOUP_SIDE * slot.soup)
        run.status = NEEDS_TILES
    return _export_cells(soups, slot)


@kernel
def _record_ash(soups: ArenaSoups, slot: _Slot) -> Status:
    """Add the clusters of a soup that has settled, and find its lifespan if that is wanted."""
    run = slot.run
    escaping = slot.run.escaping
    ash = slot.clustering.ash
    outcome = add_clusters_of_arena(slot.clustering)
    if outcome != Status.DONE:
        return outcome
    if not has_room_for_cells(ash, cells_of_ships(escaping)):
        return Status.NO_ROOM
    add_ships(ash, escaping)
    soups.lifespan[slot.soup] = STEP * run.arena.steps
    if run.arena.journal.is_kept:
        lifespan = lifespan_by_rewinding(run.arena)
        if lifespan == UNKNOWN:
            return Status.TOO_LARGE
        population = slot.clustering.populations[lifespan % STEP]
        for ship in range(escaping.count):
            start, stop, _ = trace_ship(escaping, ship, STEP * run.arena.steps + lifespan % STEP)
            population += stop - start
        soups.lifespan[slot.soup] = lifespan
        soups.final_population[slot.soup] = population
    return Status.DONE


@kernel
def _export_cells(soups: ArenaSoups, slot: _Slot) -> Status:
    """Write out the arena's cells, and those of the escaping ships where they now are."""
    arena = slot.run.arena
    escaping = slot.run.escaping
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
    soups.lifespan[slot.soup] = generation
    return NEEDS_TILES


@inline
def _add_piece(pieces: Pieces, at: int, place: int, bits: int) -> int:
    pieces.places[at] = place
    pieces.bits[at] = bits
    return at + (bits != 0)
