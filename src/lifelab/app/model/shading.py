"""From frames to shades: how far each square in view has faded in, how old it is, and the trail that it left.

A shade is one byte, an index into a table of colours:  band (4 bits) | brightness (4 bits)
The band is a cell's age or, where the brightness is 0, the strength of a trail.
"""

import numpy as np

from lifelab.app.model.density import FULL_BRIGHTNESS, Bytes
from lifelab.app.model.player import Frame
from lifelab.views.camera import View

OLDEST_BAND = 15
# A fade takes only these last steps, so that the living are always far brighter than the dead, and shapes stay clear.
_FADE_STEPS = 4
_OLDEST = 255
_BAND_OF_AGE = (np.log2(np.arange(_OLDEST + 1).clip(1)) * 2).astype(np.uint8) << 4


class Shading:
    """It keeps only what is in view, so its cost follows the window and not the pattern."""

    def __init__(self) -> None:
        self.view = View()
        self._generation = 0
        self._alive: Bytes = np.zeros((0, 0), np.uint8)
        self._brightness = self._alive
        self._age = self._alive
        self._trail: Bytes | None = None
        self._origin: object = None
        self.states = self._alive  # the frame as it came, which is what a rule of many states shows
        self._steps_left = 0.0

    @property
    def is_fading(self) -> bool:
        return self._steps_left > 0

    def take(self, frame: Frame, *, fades: bool, ages: bool, trails: bool = False) -> None:
        """Take a new frame. Births and deaths fade, but an edit shows at once. Zoomed out, nothing fades."""
        alive = (frame.cells == 1).view(np.uint8)
        elapsed = frame.generation - self._generation
        lit = alive * np.uint8(FULL_BRIGHTNESS) if frame.brightness is None else frame.brightness
        self.states = frame.cells
        self._trail = self._trail_after(frame, alive, elapsed) if trails else None
        if frame.view != self.view:
            self._brightness = _copy_overlap(self._brightness, self.view, frame.view, lit.copy())
            self._age = _copy_overlap(self._age, self.view, frame.view, alive.copy())
            self._alive = _copy_overlap(self._alive, self.view, frame.view, alive.copy())
        if not fades or frame.brightness is not None:
            self._brightness = lit
            self._steps_left = 0
        elif elapsed:
            dimmest = alive * np.uint8(FULL_BRIGHTNESS - _FADE_STEPS)
            brightest = lit if trails else lit | np.uint8(_FADE_STEPS)  # a trail takes the place of a dying cell
            self._brightness = self._brightness.clip(dimmest, brightest)
            self._steps_left = _FADE_STEPS
        else:
            np.copyto(self._brightness, lit, where=alive != self._alive)
        if ages:
            self._update_ages(alive, elapsed)
        self.view = frame.view
        self._generation = frame.generation
        self._origin = frame.origin
        self._alive = alive

    def fade(self, share: float) -> None:
        """Go this share of the way between dead and alive."""
        before = self._steps_left
        self._steps_left = self._steps_left - min(1.0, share) * _FADE_STEPS
        if steps := np.uint8(round(before) - round(self._steps_left)):
            # Every square loses `steps`, and live ones first gain twice that. Clipping keeps the bytes from wrapping.
            raised = self._brightness + self._alive * (2 * steps)
            self._brightness = raised.clip(steps, steps + FULL_BRIGHTNESS) - steps

    def shades(self, *, ages: bool) -> Bytes:
        if not ages and self._trail is None:
            return self._brightness
        is_lit = self._brightness != 0
        shades = self._brightness | (_BAND_OF_AGE.take(self._age) * is_lit) if ages else self._brightness
        return shades if self._trail is None else shades | (self._trail * np.uint8(16) * ~is_lit)

    def _trail_after(self, frame: Frame, alive: Bytes, elapsed: int) -> Bytes:
        """A trail weakens with each frame of a new generation. An edit, or a step back, wipes it."""
        fresh = alive * np.uint8(OLDEST_BAND)
        if self._trail is None or elapsed < 0 or frame.origin is not self._origin:
            return fresh
        old = _copy_overlap(self._trail, self.view, frame.view, np.zeros_like(alive))
        return np.maximum(fresh, old - (old != 0) if elapsed else old)

    def _update_ages(self, alive: Bytes, elapsed: int) -> None:
        """A dead cell keeps its age, so that it fades out in the colour that it had."""
        generations = np.uint8(max(0, min(_OLDEST, elapsed)))
        older = self._age.clip(np.uint8(0), _OLDEST - generations) + generations
        survives = alive & self._alive if elapsed >= 0 else np.zeros_like(alive)
        self._age = older * survives + (alive ^ survives) + self._age * (alive ^ 1)


def _copy_overlap(old: Bytes, before: View, after: View, fresh: Bytes) -> Bytes:
    """`fresh`, with the old values wherever the two views overlap."""
    left, top = max(before.left, after.left), max(before.top, after.top)
    width = min(before.left + before.width, after.left + after.width) - left
    height = min(before.top + before.height, after.top + after.height) - top
    if before.scale == after.scale and width > 0 and height > 0:
        kept = old[top - before.top :, left - before.left :][:height, :width]
        fresh[top - after.top :, left - after.left :][:height, :width] = kept
    return fresh
