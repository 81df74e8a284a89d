"""What every engine of a simulation offers, and which one to use."""

import os
from enum import StrEnum
from typing import Protocol, TypeVar

from lifelab.base import limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.cells.geometry import Rectangle
from lifelab.cells.rows import Rows
from lifelab.cells.strips import Strips
from lifelab.cells.surfaces import Bounds
from lifelab.engines.board_engine import BoardEngine
from lifelab.engines.growing_board import GrowingBoard
from lifelab.engines.plane_engine import PlaneEngine
from lifelab.rules.rule import Rule

Store_co = TypeVar("Store_co", bound=Rows | Strips, covariant=True)


class Engine(Protocol[Store_co]):
    def advance(self, most: int) -> int:
        """Work for some hundredths of a second at most, and return the generations done, which may be none."""

    @property
    def population(self) -> int: ...

    def cells(self, area: Rectangle | None = None) -> Store_co:
        """Every live cell, or at least those in an area."""


class Method(StrEnum):
    """An engine, as users name it."""

    AUTO = "auto"
    SIMD = "simd"
    BLOCKS = "blocks"

    @classmethod
    def parse(cls, name: str) -> "Method":
        try:
            return cls(str(name).strip().lower())
        except ValueError:
            raise InputError(f"the engine {quoted(name)} is not supported: expected {', '.join(cls)}") from None


def check_threads(threads: int | None) -> int:
    """One for each core if not given."""
    if threads is not None:
        return whole_number("threads", threads, 1, limits.THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def plane_engine(
    cells: Strips,
    rule: Rule,
    method: Method = Method.AUTO,
    threads: int | None = None,
    *,
    odd: bool = False,
    bounds: Bounds | None = None,
) -> Engine[Strips]:
    """`odd` is the parity of the present generation, and `bounds` are those of a tube or a strip."""
    if method is Method.SIMD or bounds or rule.states > 2 or rule.strobes:
        skips = method is not Method.SIMD
        return GrowingBoard(cells, rule, bounds, odd=odd, skips=skips, threads=check_threads(threads))
    return PlaneEngine(cells, rule)


def board_engine(
    rows: Rows,
    rule: Rule,
    bounds: Bounds,
    method: Method = Method.AUTO,
    threads: int | None = None,
    *,
    odd: bool = False,
) -> Engine[Rows]:
    return BoardEngine(rows, rule, bounds, odd=odd, skips=method is not Method.SIMD, threads=check_threads(threads))


def cells_after(engine: Engine[Store_co], generations: int) -> Store_co:
    while generations:
        generations -= engine.advance(generations)
    return engine.cells()
