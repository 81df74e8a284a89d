"""One game's cells through time and through edits. Only the player's thread touches it."""

from time import perf_counter

from lifelab.app.model.editing import Edit
from lifelab.app.model.history import Snapshot, Timeline, UndoStack, Version
from lifelab.patterns.simulation import Simulation

# In seconds of the engine's work.
_SHORT_STRIDE, _LONG_STRIDE = 0.008, 0.025
_BETWEEN_SNAPSHOTS = 0.1
_FAR = 100_000  # generations


class World:
    def __init__(self, start: Snapshot) -> None:
        self.start, self.timeline, self.edits = start, Timeline(start), UndoStack()
        self._gesture: object = None
        self._stride, self._work_since_snapshot = 1, 0.0
        self._resume(start)

    @property
    def generation(self) -> int:
        return self.simulation.generation

    def now(self) -> Snapshot:
        origin = self.timeline.origin
        return origin if self.generation == origin.generation else Snapshot(self.simulation.snapshot(), self.generation)

    def approach(self, target: int) -> None:
        """Go towards a generation for some hundredths of a second, so that the caller is soon free to stop."""
        kept = self.timeline.last_up_to(target)
        if target < self.generation or kept.generation > self.generation + self._stride:
            self._resume(kept)
        if generations := target - self.generation:
            self._advance(generations)

    def edit(self, change: Edit, gesture: object = None) -> None:
        """Edits of one gesture are undone together. The timeline begins anew at an edit."""
        before = self._version()
        after = Snapshot(change(before.now.field), self.generation)
        if gesture is None or gesture is not self._gesture:
            self.edits.record(before)
        self._restore(Version(after if after.generation == self.start.generation else self.start, after, after))
        self._gesture = gesture

    def reset(self) -> None:
        """Edits that were made after the start are lost, but can be had back by an undo."""
        if self.timeline.origin is not self.start:
            self.edits.record(self._version())
        self._restore(Version(self.start, self.start, self.start))

    def undo(self) -> None:
        if self.edits.past:
            self._restore(self.edits.undo(self._version()))

    def redo(self) -> None:
        if self.edits.future:
            self._restore(self.edits.redo(self._version()))

    def _advance(self, distance: int) -> None:
        began, before = perf_counter(), self.generation
        if distance > _FAR:
            self.simulation._work_towards(distance)  # which may call HashLife in
        else:
            self.simulation.advance(min(self._stride, distance))
        seconds = perf_counter() - began
        if seconds > _LONG_STRIDE or distance > _FAR:
            self._stride = max(1, self._stride // 2)
        elif seconds < _SHORT_STRIDE and self.generation - before >= self._stride:
            self._stride *= 2
        self.timeline.furthest = max(self.timeline.furthest, self.generation)
        self._work_since_snapshot += seconds
        if self._work_since_snapshot > _BETWEEN_SNAPSHOTS:
            self._work_since_snapshot = 0.0
            self.timeline.keep(self.now())

    def _version(self) -> Version:
        return Version(self.start, self.timeline.origin, self.now())

    def _restore(self, version: Version) -> None:
        self.start, self._gesture = version.start, None
        if version.origin is not self.timeline.origin:
            self.timeline = Timeline(version.origin)
        self.timeline.furthest = max(self.timeline.furthest, version.now.generation)
        self._resume(version.now)

    def _resume(self, snapshot: Snapshot) -> None:
        self.simulation = Simulation(snapshot.field, generation=snapshot.generation)
        self._stride, self._work_since_snapshot = 1, 0.0
