"""Extending a range of nodes on several threads, with the same result as on one."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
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

_CHUNKS_A_THREAD = 48
_WORK_A_CALL = 2**23  # A step costs about as much as there are rows to list, in the worst case.


class Ending(NamedTuple):
    """The rows that complete a ship after a node."""

    node: int
    rows: tuple[int, ...]


@dataclass(slots=True)
class _Chunk:
    """Some nodes that one thread extends, and what it finds."""

    start: int
    stop: int
    children: deque[NDArray[np.int32]] = field(default_factory=deque)
    endings: list[Ending] = field(default_factory=list)
    steps: int = 0
    is_done: bool = False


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
        self._chunks: list[_Chunk] = []
        self._waiting: deque[_Chunk] = deque()
        self._to_hand_over: deque[_Chunk] = deque()
        self.is_cut_short = False
        self.child_count = 0

    @property
    def overflows(self) -> bool:
        return self.child_count > self._room

    @property
    def steps(self) -> int:
        return sum(chunk.steps for chunk in self._chunks)

    @property
    def endings(self) -> list[Ending]:
        return [ending for chunk in self._chunks if chunk.start < self._needed_until for ending in chunk.endings]

    def run(
        self, walks: Sequence[Walk], threads: ThreadPoolExecutor, keep: Callable[[NDArray[np.int32]], None]
    ) -> None:
        """The calling thread takes the first walk, and also gives the children to `keep`, in order."""
        size = -(-len(self._nodes) // (_CHUNKS_A_THREAD * len(walks))) if len(walks) > 1 else len(self._nodes)
        self._chunks = [_Chunk(start, min(start + size, self._nodes.stop)) for start in self._nodes[::size]]
        self._waiting += self._chunks
        self._to_hand_over += self._chunks
        kernel = loaded(extend)
        hand_over = partial(self._hand_over, keep)
        try:
            others = [threads.submit(self._work, kernel, walk, lambda: None) for walk in walks[1:]]
            self._work(kernel, walks[0], hand_over)
            for other in others:
                while not is_done_soon(other):
                    hand_over()
                other.result()
            hand_over()
        except BaseException:
            self.is_cut_short = True
            raise

    def _work(self, kernel: Kernel, walk: Walk, between_calls: Callable[[], None]) -> None:
        walk.budget = max(_WORK_A_CALL >> max(walk.path.layout.columns // 2, 7), 1)
        while chunk := self._next_chunk():
            begin(walk, chunk.start, chunk.stop, self._probe)
            while not chunk.is_done:
                if monotonic() >= self._deadline:
                    self.is_cut_short = True
                if self.is_cut_short or self.overflows or chunk.start >= self._needed_until:
                    return
                status = kernel(walk)
                if status == Status.NO_ROOM:
                    make_room(walk)
                self._collect(walk, chunk)
                chunk.is_done = status == Status.DONE or (bool(chunk.endings) and not self._wants_all)
                between_calls()

    def _next_chunk(self) -> _Chunk | None:
        with self._lock:
            return self._waiting.popleft() if self._waiting else None

    def _collect(self, walk: Walk, chunk: _Chunk) -> None:
        with self._lock:
            self.child_count += walk.child_count
            if walk.ship_end and not self._wants_all:
                self._needed_until = min(self._needed_until, chunk.stop)
        chunk.steps = walk.steps
        if walk.child_count:
            chunk.children.append(walk.children[: walk.child_count * walk.stride].reshape(-1, walk.stride).copy())
        if walk.ship_end:
            rows = walk.path.rows[2 * walk.path.layout.period : walk.ship_end]
            chunk.endings.append(Ending(walk.node, tuple(rows.tolist())))
        walk.child_count = walk.ship_end = 0

    def _hand_over(self, keep: Callable[[NDArray[np.int32]], None]) -> None:
        while self._to_hand_over:
            chunk = self._to_hand_over[0]
            was_done = chunk.is_done  # This is read first, as its thread may add more children at any moment.
            while chunk.children and not self.overflows:
                keep(chunk.children.popleft())
            if not was_done:
                return
            self._to_hand_over.popleft()
