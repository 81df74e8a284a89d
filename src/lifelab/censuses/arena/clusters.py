"""Cutting an arena that has settled into clusters: mark every cell of the cycle, then flood each group of marks."""

from lifelab.analysis.objects.clusters import Ash, add_found, has_room_for_cells
from lifelab.censuses.arena.cells import erase, flip_window, four_rows, strip_of, window_at
from lifelab.censuses.arena.dirty import BAND, MOST_WINDOWS
from lifelab.censuses.arena.flood import DOES_NOT_FIT, MOST_CELLS, Flood, take_cluster
from lifelab.censuses.arena.state import Arena
from lifelab.engines.window.cells import empty_window, is_empty, merged, population_of
from lifelab.engines.window.step import STEP, advance, inside_at, put_in_ribbon
from lifelab.jit.decorators import kernel
from lifelab.jit.status import Status
from lifelab.jit.structs import Integers, Struct
from lifelab.jit.vectors import LANES


class ArenaClustering(Struct):
    ash: Ash
    flood: Flood  # Its envelope is empty between soups.
    columns: Integers  # of the windows of one band
    populations: Integers  # at each generation of a step, if the journal is kept

    def __init__(self, ash: Ash) -> None:
        super().__init__()
        self.ash = ash
        self.flood = Flood(ash)
        self.reserve(columns=MOST_WINDOWS, populations=STEP)


@kernel
def add_clusters_of_arena(clustering: ArenaClustering, arena: Arena) -> Status:
    """Add the clusters to `ash.found`. The status is TOO_LARGE if one does not fit in a window."""
    envelope = clustering.flood.envelope
    # The cells of the other phases lie within a block of the arena's box.
    left, top, right, bottom = arena.left - 1, arena.top - 1, arena.right + 1, arena.bottom + 1
    _mark_envelope(clustering, arena, left, top, right, bottom)
    for row in range(top, bottom + 1):
        for strip in range(strip_of(left), strip_of(right + 1) + 1):
            while four_rows(envelope, strip, row):
                status = _add_first_cluster(clustering, arena, strip, row)
                if status != Status.DONE:
                    erase(envelope, left, top, right, bottom)
                    return status
    return Status.DONE


@kernel
def _mark_envelope(clustering: ArenaClustering, arena: Arena, left: int, top: int, right: int, bottom: int) -> None:
    stepper = arena.stepper
    for generation in range(STEP):
        clustering.populations[generation] = 0
    for row in range(top - 1, bottom, BAND):
        count = 0
        for column in range(left - 1, right, BAND):
            window = window_at(arena.cells, column, row)
            put_in_ribbon(stepper.cells, LANES * count, window)
            clustering.columns[count] = column
            count += not is_empty(window)
        advance(stepper, LANES * count, STEP - 1)
        for index in range(count):
            envelope = empty_window()
            for generation in range(STEP):
                envelope = merged(envelope, inside_at(stepper, generation, index))
            flip_window(clustering.flood.envelope, clustering.columns[index], row, envelope)
            for generation in range(STEP if arena.journal.is_kept else 0):
                clustering.populations[generation] += population_of(inside_at(stepper, generation, index))


@kernel
def _add_first_cluster(clustering: ArenaClustering, arena: Arena, strip: int, row: int) -> Status:
    """The envelope is empty above this row of blocks, so the window need reach only one block above it."""
    ash = clustering.ash
    if not has_room_for_cells(ash, MOST_CELLS):
        return Status.NO_ROOM
    shape, origin = take_cluster(clustering.flood, arena.cells, strip, row, -1, 1)
    if shape >= 0:
        add_found(ash, shape, origin)
    return Status.TOO_LARGE if shape == DOES_NOT_FIT else Status.DONE
