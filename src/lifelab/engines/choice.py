"""What every engine of a simulation offers, and which one to use."""

import os
from enum import StrEnum
from typing import Protocol, TypeVar

from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.cells.plane_cells import PlaneCells, as_strips, as_tree
from lifelab.cells.rows import Rows
from lifelab.cells.strips import Strips
from lifelab.engines.automatic import Automatic
from lifelab.engines.boards.engine import BoardEngine
from lifelab.engines.boards.growing import GrowingBoard
from lifelab.engines.tiles.engine import PlaneEngine
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds
from lifelab.rules.rule import Rule

Store_co = TypeVar("Store_co", bound=Rows | PlaneCells, covariant=True)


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
    HASHLIFE = "hashlife"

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


def check_memory(megabytes: int | None) -> int:
    return defaults.MEMORY if megabytes is None else whole_number("the memory cap in MB", megabytes, 1, limits.MEMORY)


def check_generations(generations: int, method: Method, bounds: Bounds | None) -> int:
    """Only HashLife goes beyond 64 bits."""
    if isinstance(generations, int) and generations > limits.COORDINATE:
        if bounds or method not in (Method.AUTO, Method.HASHLIFE):
            raise InputError(f"generations beyond the limit of {limits.COORDINATE:,} need HashLife, on the plane")
        if generations > limits.LEAP:
            raise InputError(f"generations must be within the limit of 2^{limits.LEAP.bit_length() - 1:,}")
        return generations
    return whole_number("generations", generations, 0, limits.COORDINATE)


def check_method(method: Method, bounds: Bounds | None) -> None:
    if method is Method.HASHLIFE and bounds:
        raise InputError(f"the engine hashlife runs only on the plane, not on a {bounds}. Leave the engine out")


def pattern_engine(
    cells: PlaneCells, rule: Rule, method: Method, threads: int | None, memory: int, *, odd: bool, bounds: Bounds | None
) -> Engine[PlaneCells]:
    """For a run of any length. HashLife is not even imported until it is wanted."""

    def direct(strips: Strips, odd: bool) -> Engine[Strips]:
        return plane_engine(strips, rule, method, threads, odd=odd, bounds=bounds)

    if method is Method.HASHLIFE:
        from lifelab.engines.hashlife.engine import HashLife

        return HashLife(as_tree(cells), rule, odd=odd, megabytes=memory)
    if method is Method.AUTO and not bounds:
        return Automatic(cells, rule, direct, odd=odd, megabytes=memory)
    return direct(as_strips(cells), odd)


def plane_engine(
    cells: Strips,
    rule: Rule,
    method: Method = Method.AUTO,
    threads: int | None = None,
    *,
    odd: bool = False,
    bounds: Bounds | None = None,
) -> Engine[Strips]:
    """One that takes every generation. `odd` is the present one's parity, and `bounds` are a tube's or a strip's."""
    if method is Method.SIMD or bounds or rule.states > 2:
        skips = method is not Method.SIMD
        return GrowingBoard(cells, rule, bounds, odd=odd, skips=skips, threads=check_threads(threads))
    return PlaneEngine(cells, rule, odd=odd)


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
