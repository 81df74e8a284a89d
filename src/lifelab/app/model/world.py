"""One game's cells through time and through edits. Only the player's thread touches it."""

from contextlib import suppress
from time import perf_counter

from lifelab.app.model.editing import Edit, PatternOrBoard
from lifelab.app.model.history import Snapshot, Source, Timeline, UndoStack, Version, Work
from lifelab.app.model.warm_up import WarmUp, plainly_stepped
from lifelab.base.errors import InputError
from lifelab.patterns.simulation import Simulation

# These three are in seconds of the engine's work. A stride is the generations that are computed in one call.
_SHORT_STRIDE = 0.008
_LONG_STRIDE = 0.025
_BETWEEN_SNAPSHOTS = 0.1

_FAR = 100_000  # generations


class World:
    simulation: Simulation

    def __init__(self, start: Snapshot, source: Source | None = None) -> None:
        self.work = Work(source or Source(), start, start)
        self.timeline = Timeline(start)
        self.edits = UndoStack()
        self._gesture: object = None
        self._warm_up = WarmUp()
        self._has_engine = False
        self._stride = 1
        self._work_since_snapshot = 0.0
        self._resume(start)

    @property
    def generation(self) -> int:
        return self.simulation.generation

    def now(self) -> Snapshot:
        origin = self.timeline.origin
        return origin if self.generation == origin.generation else Snapshot(self.simulation.snapshot(), self.generation)

    def approach(self, target: int) -> None:
        """Advance towards a generation for some hundredths of a second, so that the caller is soon free to stop."""
        kept = self.timeline.last_up_to(target)
        if target < self.generation or kept.generation > self.generation + self._stride:
            self._resume(kept)
        if generations := target - self.generation:
            self._advance(generations)

    def replace(self, work: Work) -> None:
        """Begin another game. An undo brings this one back, unless it is blank."""
        before = Version(self.work, self.work.last_edit)
        with suppress(InputError, MemoryError):  # a field that is too large to copy comes back at its last edit
            before = self._version()
        is_blank = not (self.edits.past or self.work.last_edit.field.population)
        self._restore(Version(work, work.last_edit))
        if is_blank:
            self.edits.future.clear()
        else:
            self.edits.record(before)

    def edit(self, change: Edit, gesture: object = None) -> None:
        """Edits of one gesture are undone together. The timeline begins anew at an edit."""
        before = self._version()
        after = Snapshot(change(before.now.field), self.generation)
        if _is_same(after.field, before.now.field):
            return
        source, start, _ = self.work
        if after.generation == start.generation or not start.field.population:
            start = after
        is_new_gesture = gesture is None or gesture is not self._gesture
        self._restore(Version(Work(source, start, after), after))
        self._gesture = gesture
        if is_new_gesture:
            self.edits.record(before)

    def reset(self) -> None:
        """Go back to the start. An undo brings back the edits that were made after it."""
        source, start, last_edit = self.work
        if last_edit is not start:
            self.edits.record(self._version())
        self._restore(Version(Work(source, start, start), start))

    def undo(self) -> None:
        if self.edits.past:
            self._restore(self.edits.undo(self._version()))

    def redo(self) -> None:
        if self.edits.future:
            self._restore(self.edits.redo(self._version()))

    def _advance(self, distance: int) -> None:
        began = perf_counter()
        before = self.generation
        if not self._has_engine and self._warm_up.is_under_way(field := self.simulation.snapshot()):
            following = plainly_stepped(field)
            if self.timeline.still_since is None:
                if following == field:
                    self.timeline.still_since = before
                elif _is_dead(following):
                    self.timeline.still_since = before + 1
            self.simulation = Simulation(following, generation=before + 1)
            self.timeline.furthest = max(self.timeline.furthest, self.generation)
            return
        self._has_engine = True
        # A board has no HashLife to gain, and its engine's own slices of work are too long for a quick Pause.
        is_far = distance > _FAR and not self.simulation.bounds
        if is_far:
            self.simulation.work_towards(distance)  # this may switch to HashLife
        else:
            self.simulation.advance(min(self._stride, distance))
        seconds = perf_counter() - began
        if seconds > _LONG_STRIDE or is_far:
            self._stride = max(1, self._stride // 2)
        elif seconds < _SHORT_STRIDE and self.generation - before >= self._stride:
            self._stride *= 2
        self.timeline.furthest = max(self.timeline.furthest, self.generation)
        self._work_since_snapshot += seconds
        if self._work_since_snapshot > _BETWEEN_SNAPSHOTS:
            self._work_since_snapshot = 0.0
            self.timeline.keep(self.now())

    def _version(self) -> Version:
        return Version(self.work, self.now())

    def _restore(self, version: Version) -> None:
        self._resume(version.now)
        self.work = version.work
        self._gesture = None
        if self.work.last_edit is not self.timeline.origin:
            self.timeline = Timeline(self.work.last_edit)
        self.timeline.furthest = max(self.timeline.furthest, version.now.generation)

    def _resume(self, snapshot: Snapshot) -> None:
        self.simulation = Simulation(snapshot.field, generation=snapshot.generation)
        self._has_engine = False
        self._stride = 1
        self._work_since_snapshot = 0.0


def _is_dead(field: PatternOrBoard) -> bool:
    return not (field.population or field.rule.has_b0)


def _is_same(first: PatternOrBoard, second: PatternOrBoard) -> bool:
    return first is second or (first.population == second.population and first == second)
