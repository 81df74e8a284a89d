"""What every engine offers."""

from typing import Protocol

from lifelab.cells.interface import Cells
from lifelab.geometry.rectangles import Rectangle


class Engine(Protocol):
    def advance(self, most: int) -> int:
        """Work for some hundredths of a second at most, and return the generations done, which may be none."""

    @property
    def population(self) -> int: ...

    def cells(self, area: Rectangle | None = None) -> Cells:
        """Every cell, or at least those in an area. They may be the engine's own, and change when it advances."""


class BoundedEngine(Engine, Protocol):
    @property
    def is_at_rest(self) -> bool:
        """Whether the board is what it was two generations ago, so that any even number more cost nothing."""


def run_for(engine: Engine, generations: int) -> None:
    while generations:
        generations -= engine.advance(generations)


def cells_after(engine: Engine, generations: int) -> Cells:
    run_for(engine, generations)
    return engine.cells()
