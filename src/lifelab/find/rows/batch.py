"""Extending a range of nodes on several threads, with the same result as on one."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.base.interrupts import is_done_soon
from lifelab.find.kernels import loaded
from lifelab.find.rows.walk import Walk, begin, extend, make_room
from lifelab.jit.slices import Kernel
from lifelab.jit.status import Status

_CHUNKS_A_THREAD = 32
_WORK_A_CALL = 2**23  # A step costs about as much as there are rows to list, in the worst case.


class Ending(NamedTuple):
    """The rows that complete a ship after a node."""

    node: int
    rows: tuple[int, ...]


@dataclass(slots=True)
class Chunk:
    """Some nodes that one thread extends, and what it finds."""

    start: int
    stop: int
    children: list[NDArray[np.int32]] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    steps: int = 0


class Batch:
    def __init__(self, nodes: range, *, probe: int, room: int, wants_all: bool, deadline: float) -> None:
        """`room` is the most children that there may be."""
        self._nodes = nodes
        self._probe = probe
        self._room = room
        self._wants_all = wants_all
        self._deadline = deadline
        self._lock = Lock()
        self._needed_until = nodes.stop  # A ship in one chunk makes the later chunks needless.
        self.is_cut_short = False
        self.child_count = 0
        self.chunks: list[Chunk] = []
        self._waiting: list[Chunk] = []

    @property
    def overflows(self) -> bool:
        return self.child_count > self._room

    def run(self, walks: Sequence[Walk], threads: ThreadPoolExecutor) -> None:
        """The calling thread takes the first walk."""
        size = -(-len(self._nodes) // (_CHUNKS_A_THREAD * len(walks))) if len(walks) > 1 else len(self._nodes)
        self.chunks = [Chunk(start, min(start + size, self._nodes.stop)) for start in self._nodes[::size]]
        self._waiting = self.chunks[::-1]
        kernel = loaded(extend)
        others = []
        try:
            others = [threads.submit(self._work, kernel, walk) for walk in walks[1:]]
            self._work(kernel, walks[0])
            for other in others:
                while not is_done_soon(other):
                    pass
                other.result()
        except BaseException:
            self.is_cut_short = True
            raise
        self.chunks = [chunk for chunk in self.chunks if chunk.start < self._needed_until]

    def _work(self, kernel: Kernel, walk: Walk) -> None:
        walk.budget = max(_WORK_A_CALL >> max(walk.path.layout.columns // 2, 7), 1)
        while chunk := self._next_chunk():
            begin(walk, chunk.start, chunk.stop, self._probe)
            status: int = Status.PAUSED
            while status != Status.DONE:
                if monotonic() >= self._deadline:
                    self.is_cut_short = True
                if self.is_cut_short or self.overflows or chunk.start >= self._needed_until:
                    return
                status = kernel(walk)
                if status == Status.NO_ROOM:
                    make_room(walk)
                self._collect(walk, chunk)
                if chunk.endings and not self._wants_all:
                    break

    def _next_chunk(self) -> Chunk | None:
        with self._lock:
            return self._waiting.pop() if self._waiting else None

    def _collect(self, walk: Walk, chunk: Chunk) -> None:
        stride = walk.nodes.stride
        chunk.steps = walk.steps
        if walk.child_count:
            chunk.children.append(walk.children[: walk.child_count * stride].reshape(-1, stride).copy())
        if walk.ship_end:
            rows = walk.path.rows[2 * walk.path.layout.period : walk.ship_end]
            chunk.endings.append(Ending(walk.node, tuple(rows.tolist())))
        with self._lock:
            self.child_count += walk.child_count
            if walk.ship_end and not self._wants_all:
                self._needed_until = min(self._needed_until, chunk.stop)
        walk.child_count = walk.ship_end = 0
