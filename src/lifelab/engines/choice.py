"""Which engine runs a configuration."""

import os
from enum import StrEnum
from functools import partial

from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, quoted, whole_number
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.cells.quadtree.tree import Tree
from lifelab.engines.automatic import Automatic
from lifelab.engines.boards.engine import BoardEngine
from lifelab.engines.boards.growing import GrowingBoard
from lifelab.engines.general import GeneralEngine
from lifelab.engines.interface import BoundedEngine, Engine, cells_after
from lifelab.engines.tiles.engine import PlaneEngine
from lifelab.geometry.surfaces import Bounds
from lifelab.rules.family import BytewiseFamily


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
            raise InputError(
                "the engine {name} is not supported: expected {cls}", name=quoted(name), cls=", ".join(cls)
            ) from None


def check_threads(threads: int | None) -> int:
    """The number of threads, which by default is the number of cores."""
    if threads is not None:
        return whole_number(Message("threads"), threads, 1, limits.THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_memory(megabytes: int | None) -> int:
    return (
        defaults.MEMORY
        if megabytes is None
        else whole_number(Message("the memory cap in MB"), megabytes, 1, limits.MEMORY)
    )


def check_generations(generations: int, method: Method, bounds: Bounds | None) -> int:
    """Only HashLife goes beyond 64 bits."""
    if isinstance(generations, int) and generations > limits.COORDINATE:
        if bounds or method not in (Method.AUTO, Method.HASHLIFE):
            raise InputError(
                "generations beyond the limit of {coordinate:,} need HashLife, on the plane",
                coordinate=limits.COORDINATE,
            )
        if generations > limits.LEAP:
            raise InputError(
                "generations must be within the limit of 2^{bit_length:,}", bit_length=limits.LEAP.bit_length() - 1
            )
        return generations
    return whole_number(Message("generations"), generations, 0, limits.COORDINATE)


def check_method(method: Method, start: Configuration) -> None:
    if method is Method.HASHLIFE and start.bounds:
        raise InputError(
            "the engine hashlife runs only on the plane, not on a {bounds}. Leave the engine out", bounds=start.bounds
        )
    if method is Method.HASHLIFE and not start.rule.can_be_hashed:
        rule = Message("{rule} is {description}", rule=start.rule, description=start.rule.family.description)
        raise InputError(
            "the engine hashlife needs a rule that sees 3x3 cells, and {rule}. Leave the engine out", rule=rule
        )


def engine_for(
    start: Configuration, method: Method = Method.AUTO, threads: int | None = None, memory: int = defaults.MEMORY
) -> Engine:
    """An engine for a run of any length. HashLife is not even imported until it is wanted."""
    if method is Method.HASHLIFE:
        from lifelab.engines.hashlife.engine import HashLife

        return HashLife(Tree.of(start.cells), start.rule, odd=start.odd, megabytes=memory)
    make_direct = partial(direct_engine, method=method, threads=threads)
    if method is Method.AUTO and not start.bounds and start.rule.can_be_hashed:
        return Automatic(start, make_direct, megabytes=memory)
    return make_direct(start)


def direct_engine(start: Configuration, method: Method = Method.AUTO, threads: int | None = None) -> Engine:
    """An engine that takes every generation."""
    if isinstance(family := start.rule.family, BytewiseFamily):
        from lifelab.engines.bytewise.engine import BytewiseEngine

        return BytewiseEngine(start, family, threads=check_threads(threads))
    make_board = partial(_board_engine, method=method, threads=threads)
    if start.is_board:
        return make_board(start)
    if method is Method.SIMD or start.bounds or not start.rule.is_binary:
        return GrowingBoard(start, make_board, sleeps=method is not Method.SIMD and start.rule.has_table)
    return PlaneEngine(start.cells.strips(), start.rule, odd=start.odd)


def _board_engine(start: Configuration, method: Method, threads: int | None) -> BoundedEngine:
    assert start.bounds, "a board has bounds"
    if not start.rule.has_table:
        return GeneralEngine(start, start.bounds)
    return BoardEngine(start, start.bounds, skips=method is not Method.SIMD, threads=check_threads(threads))


def advanced(start: Configuration, generations: int, memory: int = defaults.MEMORY) -> Configuration:
    if not generations:
        return start
    return start.after(generations, cells_after(engine_for(start, memory=memory), generations))
