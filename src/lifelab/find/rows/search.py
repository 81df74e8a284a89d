"""The breadth-first search. Each level of the tree is one cell longer than the last, so the shortest ship comes first.

When a level does not fit in memory, it is begun again with a horizon: a child is kept only if a depth-first probe gets
that far from it. The horizon is moved out until the level fits. At worst that is a plain depth-first search, which
needs no queue at all.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lifelab.base.interrupts import uninterrupted
from lifelab.base.sat import OutOfTimeError
from lifelab.find.rows.batch import Batch, Ending
from lifelab.find.rows.layout import ShipCase, layout_of
from lifelab.find.rows.tree import Tree
from lifelab.find.rows.walk import Method, best_method, walk_maker

_STEPS_A_BATCH = 2**19  # This is for each thread, and takes about a quarter of a second.
_STEPS_WORTH_THREADS = 2**12
_NODES_WORTH_PRUNING = 2**18
_STEPS_WORTH_DROPPING = 2**13
_NODES_AN_ENDING = 16  # An ending takes about as much memory as so many nodes.


@dataclass(slots=True)
class Position:
    """How far a search has come. With the tree and the merges, this is all that is needed to go on."""

    depth: int = 0  # The nodes of the level that is being extended are so many cells long.
    level_size: int = 1
    done: int = 0  # So many of them have been extended.
    level_end: int = 1  # Their children start here.
    horizon: int = 0
    endings: list[Ending] = field(default_factory=list)
    longest: list[int] = field(default_factory=list)  # These are the rows of the longest partial ship.


class RowSearch:
    def __init__(
        self, case: ShipCase, *, memory: int, threads: int = 1, wants_all: bool = False, method: Method | None = None
    ) -> None:
        """`memory` is in bytes. With `wants_all`, the search goes on after a ship, and keeps every path to one."""
        self.case = case
        self.wants_all = wants_all
        layout = layout_of(case)
        for_tables = memory // 8
        self.tree = Tree(layout, memory - for_tables)
        self.position = Position()
        self.merges: list[NDArray[np.int32]] = []
        self.steps = 0
        self.is_out_of_memory = False
        method = best_method(case, for_tables) if method is None else method
        self._new_walk = walk_maker(case, layout, method)
        self._walks = [self._new_walk()]
        self._threads = threads
        self._steps_a_node = float(_STEPS_A_BATCH)
        self._size_when_pruned = 0
        self._merge_count = 0
        self._can_drop_repeats = layout.primes == 0 and not wants_all
        self._steps_when_dropped = 0

    @property
    def queue(self) -> int:
        """The partial ships that wait to be extended."""
        position = self.position
        return position.level_size - position.done + len(self.tree) - position.level_end

    @property
    def is_over(self) -> bool:
        return self.queue == 0 or self.is_out_of_memory or (bool(self.position.endings) and not self.wants_all)

    def first_ship(self) -> list[int] | None:
        """Its rows."""
        endings = self.position.endings
        return [*self.tree.rows_to(endings[0].node), *endings[0].rows] if endings else None

    def all_merges(self) -> NDArray[np.int32]:
        """Pairs (node, a child of it that is in the tree under another parent)."""
        return np.concatenate([np.zeros((0, 2), np.int32), *self.merges])

    def restore(self, position: Position, nodes: NDArray[np.int32], merges: NDArray[np.int32]) -> None:
        self.position = position
        self.tree.restore(nodes)
        self.merges = [merges]
        self._merge_count = len(merges)

    def batches(self, deadline: float) -> Iterator[None]:
        """Search, and yield after each batch. Whenever this stops, even by Ctrl-C, the search can be saved."""
        with ThreadPoolExecutor(self._threads) as pool:
            while not self.is_over:
                self._run_batch(pool, deadline)
                yield

    def _run_batch(self, pool: ThreadPoolExecutor, deadline: float) -> None:
        position = self.position
        start = position.level_end - position.level_size + position.done
        size = int(_STEPS_A_BATCH * self._threads / self._steps_a_node) + self._threads
        nodes = range(start, min(start + size, position.level_end))
        threads = min(self._threads, len(nodes)) if len(nodes) * self._steps_a_node > _STEPS_WORTH_THREADS else 1
        self._walks += [self._new_walk() for _ in range(len(self._walks), threads)]
        probe = max(position.horizon - position.depth - 1, 0)
        batch = Batch(nodes, probe=probe, room=max(self._room(), 0), wants_all=self.wants_all, deadline=deadline)
        for walk in self._walks:
            walk.nodes = self.tree.nodes.fields
        with self._undone_if_stopped():
            batch.run(self._walks[:threads], pool, self._add)
            if batch.is_cut_short:
                raise OutOfTimeError
        self.steps += batch.steps
        self._steps_a_node = max(batch.steps / len(nodes), self._steps_a_node / 16, 1)
        with uninterrupted():
            if batch.endings and not self.wants_all:
                position.endings = batch.endings
            elif batch.overflows:
                self._deepen(batch, probe)
            else:
                position.endings += batch.endings
                position.done += len(nodes)
                if position.done == position.level_size:
                    self._next_level()

    def _room(self) -> int:
        return self.tree.capacity - len(self.tree) - self._merge_count - _NODES_AN_ENDING * len(self.position.endings)

    def _add(self, children: NDArray[np.int32]) -> None:
        merges = self.tree.add(children)
        if self.wants_all:
            self.merges.append(merges)
            self._merge_count += len(merges)

    @contextmanager
    def _undone_if_stopped(self) -> Iterator[None]:
        nodes = len(self.tree)
        blocks = len(self.merges)
        try:
            yield
        except BaseException:
            self.tree.truncate(nodes)
            del self.merges[blocks:]
            raise

    def _next_level(self) -> None:
        position = self.position
        position.depth += 1
        position.level_size = len(self.tree) - position.level_end
        position.done = 0
        if position.level_size:
            position.longest = self.tree.rows_to(position.level_end)
        position.level_end = len(self.tree)
        if len(self.tree) > min(max(2 * self._size_when_pruned, _NODES_WORTH_PRUNING), self.tree.capacity // 2):
            self.prune()
        if self._can_drop_repeats and self.steps >= self._steps_when_dropped + _STEPS_WORTH_DROPPING:
            self._steps_when_dropped = self.steps
            self.tree.drop_shifted_repeats(position.level_end - position.level_size)

    def _deepen(self, batch: Batch, probe: int) -> None:
        """Drop the level's children, and begin it again with a longer probe."""
        position = self.position
        level_start = position.level_end - position.level_size
        # If every child leads to a ship, no horizon can make them fewer.
        self.is_out_of_memory = probe > 0 and batch.child_count <= len(batch.endings)
        self.tree.truncate(position.level_end)
        merges = self.all_merges()
        self.merges = [merges[merges[:, 0] < level_start]]
        self._merge_count = len(self.merges[0])
        position.endings = list(dict.fromkeys(position.endings + batch.endings))
        position.done = 0
        position.horizon = position.depth + 1 + probe + max(probe // 2, 2)
        self._steps_a_node = float(_STEPS_A_BATCH)
        self.prune()

    def prune(self) -> None:
        """Forget the nodes that lead nowhere."""
        position = self.position
        level_start = position.level_end - position.level_size
        merges = self.all_merges()
        needed = np.append(merges, np.array([ending.node for ending in position.endings], np.int32))
        before = len(self.tree)
        with uninterrupted():
            needed = self.tree.prune(level_start, needed)
            self.merges = [needed[: merges.size].reshape(-1, 2)]
            moved = needed[merges.size :].tolist()
            position.endings = [Ending(node, old.rows) for node, old in zip(moved, position.endings, strict=True)]
            position.level_end -= before - len(self.tree)
        self._size_when_pruned = len(self.tree)
