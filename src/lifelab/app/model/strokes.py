"""Freehand drawing."""

from lifelab.app.model.editing import Cells, Place, painted

_LONGEST_LINE = 1 << 14  # cells between two places of the pointer, which may be a world apart when zoomed out


class Stroke:
    """Unless told, it draws if it begins on a dead cell, and erases if it begins on a live one."""

    def __init__(self, alive: bool | None) -> None:
        self._alive = alive

    def paint(self, field: Cells, places: list[Place]) -> Cells:
        if self._alive is None:
            self._alive = not field[places[0]].alive
        return painted(field, places, self._alive)


def line_between(start: Place, end: Place) -> list[Place]:
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    steps = min(max(abs(dx), abs(dy), 1), _LONGEST_LINE)
    return [(x + round(dx * step / steps), y + round(dy * step / steps)) for step in range(steps + 1)]
