"""Speeds as the Life community writes them."""

import re
from dataclasses import dataclass

from lifelab.base.errors import InputError, quoted

Displacement = tuple[int, int]

_SPEED = re.compile(
    r"(?:\((?P<x>-?\d{1,9}),(?P<y>-?\d{1,9})\)|(?P<cells>\d{1,9}))?c?(?:/(?P<period>\d{1,9})c?)?"
    r"(?P<direction>o|orthogonal|d|diagonal)?"
)


@dataclass(frozen=True, slots=True)
class Speed:
    """A ship has this speed if it makes any of the displacements in so many generations."""

    displacements: tuple[Displacement, ...]
    generations: int
    is_exact: bool = False  # If it is not exact, the mirror images of the displacements count too.

    @classmethod
    def parse(cls, speed: str) -> "Speed":
        """`c/4` and `2c/5` go either straight or diagonally, unless `o` or `d` follows. `(2,1)c/6` is exact."""
        match = _SPEED.fullmatch(text := "".join(str(speed).lower().split()))
        if not match or not {"c", "/"} & set(text) or (match["x"] and match["direction"]):
            raise InputError(
                "a speed must be such as c/4, 2c/5, 'c/4 diagonal' or '(2,1)c/6', not {speed}", speed=quoted(speed)
            )
        cells = int(match["cells"] or 1)
        direction = (match["direction"] or "")[:1]
        straight = ((cells, 0), (0, cells))
        diagonal = ((cells, cells),)
        displacements = {"o": straight, "d": diagonal, "": diagonal + straight}[direction]
        if match["x"]:
            displacements = ((int(match["x"]), int(match["y"])),)
        generations = int(match["period"] or 1)
        if not 0 < max(map(abs, displacements[0])) <= generations:
            raise InputError(
                "a ship's speed is above 0 and at most c, a cell a generation, not {speed}", speed=quoted(speed)
            )
        return cls(displacements, generations, bool(match["x"]))

    def over(self, period: int) -> list[Displacement]:
        if any(part * period % self.generations for part in self.displacements[0]):
            raise InputError(
                "at that speed, a ship would not move a whole number of cells in a period of {period}", period=period
            )
        return [(x * period // self.generations, y * period // self.generations) for x, y in self.displacements]

    def all_directions_over(self, period: int) -> list[Displacement]:
        return self.over(period) if self.is_exact else _with_mirror_images(self.over(period))


def every_displacement(period: int) -> list[Displacement]:
    """Every displacement that a ship of this period can have, with the slowest first."""
    steps = [(dx, dy) for dy in range(period + 1) for dx in range(period + 1) if dx or dy]
    return _with_mirror_images(sorted(steps, key=max))


def _with_mirror_images(steps: list[Displacement]) -> list[Displacement]:
    """Each step is followed by its mirror images, as a rule may have ships that go one way only."""
    return list(dict.fromkeys((x * dx, y * dy) for dx, dy in steps for y in (1, -1) for x in (1, -1)))


def prime_factors(number: int) -> list[int]:
    return [p for p in range(2, number + 1) if number % p == 0 and all(p % smaller for smaller in range(2, p))]
