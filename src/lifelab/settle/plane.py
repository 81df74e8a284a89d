"""Running a pattern on the plane until it is proved to have settled.

The proof has two parts. The field, less its removed ships, comes back cell for cell; and those ships
can never be reached (see `escaping_ships`). The field comes back at once if every tile sleeps. Otherwise a
recurring hash starts a watch: the field is saved, and compared with that copy at each inspection.
A watch also marks each cell that is alive at some time, which tells the objects apart afterwards.
"""

from math import gcd

from lifelab.base.limits import GENERATIONS, SOUP_CHANGING_TILES, SOUP_TILES
from lifelab.engines.tiles.plane import Plane, drop_tiles_if_many, has_room_to_step, restart, take_step
from lifelab.engines.tiles.table import Tiles, front_window, has_room, wake_all
from lifelab.engines.window.cells import WINDOW, differences, digest_of, is_empty, load_window, store_window
from lifelab.engines.window.step import STEP
from lifelab.geometry.boxes import FAR, TOUCHING, Box
from lifelab.geometry.points import point
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import GOLDEN, Flag, is_raised, mix, multiply_add
from lifelab.jit.status import Status
from lifelab.jit.structs import Struct
from lifelab.rules.rule import Rule
from lifelab.settle.escaping_ships import EscapingShips, add_to_history, review
from lifelab.settle.seen_hashes import SeenHashes, forget, time_since_first_seen
from lifelab.settle.ship_detection import ShipDetector, detect_ships, has_room_to_detect

INSPECTION_GAP = 32
_NOT_WATCHING = -1


class Run(Struct):
    plane: Plane
    escaping: EscapingShips
    detector: ShipDetector
    stop: Flag
    until: int
    most_work: int
    most_awake: int  # tiles at the start. The limit rises steadily, so a gun stays within it and an explosion not
    next_inspection: int
    watched_since: int
    watch_ends: int
    period: int  # of the field, or a multiple of it; 0 until it has settled
    lifespan: int
    history_capacity: int
    history_wanted: int

    def __init__(self, rule: Rule, stop: Flag) -> None:
        super().__init__()
        self.plane = Plane(rule)
        self.escaping = EscapingShips(rule)
        self.detector = ShipDetector()
        self.stop = stop
        self.detector.tiles = self.plane.tiles
        self.detector.escaping = self.escaping
        self.detector.seen = SeenHashes()
        self.most_awake = SOUP_CHANGING_TILES
        self.history_wanted = 2 * INSPECTION_GAP
        self.make_room()

    def end_watch(self) -> None:
        self.watched_since = _NOT_WATCHING

    def make_room(self) -> None:
        self.plane.tiles.make_room()
        self.escaping.make_room()
        self.detector.reserve(state=self.plane.tiles.capacity)
        if self.history_wanted > self.history_capacity:
            self.history_capacity = 2 * self.history_wanted
            self.escaping.reserve(history=self.history_capacity)


@kernel
def begin(run: Run) -> None:
    """Empty the plane, for the caller to fill."""
    forget(run.detector.seen, run.plane.generation)
    restart(run.plane)
    run.escaping.count = 0
    run.escaping.removed = 0
    run.escaping.tiles_to_restore = 0
    run.period = 0
    run.next_inspection = INSPECTION_GAP
    run.watched_since = _NOT_WATCHING


@kernel
def settle(run: Run) -> Status:
    """Go on until DONE, or until `run.until`. The lifespan is found if `run.escaping` keeps a history."""
    plane = run.plane
    while run.period == 0:
        if not has_room_to_step(plane):
            return Status.NO_ROOM
        if plane.tiles.awake_count == 0:
            _start_watch(run, STEP)
            _step(run)
            run.period = STEP
        elif plane.generation < run.next_inspection:
            _step(run)
        else:
            status = _reason_to_pause(run)
            if status != Status.DONE:
                return status
            _inspect(run)
    return _measure_lifespan(run) if run.escaping.keeps_history else Status.DONE


@kernel
def watch_everything(run: Run) -> Status:
    """Restore every ship, and mark the field until `run.until`. Call `end_watch` first. `settle` may follow."""
    if run.watched_since == _NOT_WATCHING:
        if not has_room(run.plane.tiles, run.escaping.tiles_to_restore + 1):
            return Status.NO_ROOM
        review(run.escaping, run.plane.tiles, Box(-FAR, -FAR, FAR, FAR), 0, run.plane.generation)
        _start_watch(run, run.until - run.plane.generation)
    while run.plane.generation < run.until:
        if is_raised(run.stop):
            return Status.STOPPED
        if run.plane.tiles.count > 4 * SOUP_TILES:
            return Status.TOO_LARGE
        if not (has_room_to_step(run.plane) and _has_room_for_history(run, run.until + 2 * INSPECTION_GAP)):
            return Status.NO_ROOM
        _step(run)
    return Status.DONE


@kernel
def _step(run: Run) -> None:
    plane = run.plane
    escaping = run.escaping
    take_step(plane, escaping.keeps_history != 0, run.watched_since != _NOT_WATCHING)
    if escaping.keeps_history:
        for index in range(STEP):
            escaping.history[plane.generation - STEP + index] = plane.step.populations[index]


@inline
def _has_room_for_history(run: Run, generations: int) -> bool:
    run.history_wanted = generations if run.escaping.keeps_history else 0
    return run.history_wanted <= run.history_capacity


@kernel
def _reason_to_pause(run: Run) -> Status:
    plane = run.plane
    tiles = run.plane.tiles
    if is_raised(run.stop):
        return Status.STOPPED
    if tiles.awake_count > run.most_awake + plane.generation // 4 or tiles.count > SOUP_TILES:
        return Status.TOO_LARGE
    if plane.generation >= run.until or plane.work >= run.most_work:
        return Status.TIME_UP
    ready = (
        has_room(tiles, run.escaping.tiles_to_restore + 1)
        and has_room_to_detect(run.detector, plane.generation)
        and _has_room_for_history(run, plane.generation + 2 * INSPECTION_GAP)
    )
    return Status.DONE if ready else Status.NO_ROOM


@kernel
def _inspect(run: Run) -> None:
    tiles = run.plane.tiles
    generation = run.plane.generation
    run.next_inspection = generation + INSPECTION_GAP
    field = detect_ships(run.detector, generation)
    # Nothing spreads faster than one cell a generation.
    if review(run.escaping, tiles, field, INSPECTION_GAP + TOUCHING, generation):
        run.watched_since = _NOT_WATCHING
    elif run.watched_since == _NOT_WATCHING:
        drop_tiles_if_many(run.plane)
        guess = time_since_first_seen(run.detector.seen, _digest_of_awake(tiles), generation)
        if guess:
            # Tiles that sleep now may wake later, so the period can be longer than the guess.
            _start_watch(run, max(2 * guess, generation // 4))
    elif _is_as_saved(tiles):
        run.period = generation - run.watched_since
    elif generation >= run.watch_ends:
        run.watched_since = _NOT_WATCHING


@kernel
def _digest_of_awake(tiles: Tiles) -> int:
    total = 0
    for index in range(tiles.awake_count):
        tile = tiles.awake[index]
        cells = digest_of(front_window(tiles, tile))
        total ^= mix(multiply_add(point(tiles.column[tile], tiles.row[tile]), GOLDEN, cells))
    return total


@kernel
def _start_watch(run: Run, generations: int) -> None:
    tiles = run.plane.tiles
    for tile in range(1, tiles.count):
        store_window(tiles.saved, tile * WINDOW, front_window(tiles, tile))
        store_window(tiles.marks, tile * WINDOW, front_window(tiles, tile))
    wake_all(tiles)  # a sleeping tile has phases to mark too
    run.watched_since = run.plane.generation
    run.watch_ends = run.plane.generation + generations


@kernel
def _is_as_saved(tiles: Tiles) -> bool:
    for tile in range(1, tiles.count):
        if not is_empty(differences(front_window(tiles, tile), load_window(tiles.saved, tile * WINDOW))):
            return False
    return True


@kernel
def _measure_lifespan(run: Run) -> Status:
    """Extend the history by one period of everything, then go back for as long as it repeats."""
    escaping = run.escaping
    period = run.period
    lifespan = run.watched_since
    for ship in range(escaping.count):
        ship_period = escaping.motions.period[escaping.shape[ship]]
        period *= ship_period // gcd(period, ship_period)
        if period > GENERATIONS:
            return Status.TOO_LARGE
    if not _has_room_for_history(run, lifespan + period):
        return Status.NO_ROOM
    history = escaping.history
    for generation in range(run.plane.generation, lifespan + period):
        history[generation] = history[generation - run.period]
    for ship in range(escaping.count):
        add_to_history(escaping, ship, lifespan + period)
    while lifespan and history[lifespan - 1] == history[lifespan - 1 + period]:
        lifespan -= 1
    run.lifespan = lifespan
    return Status.DONE
