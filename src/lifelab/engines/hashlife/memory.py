"""The memory of a store: it grows up to a cap, and then its garbage is collected.

Long work is a generator that yields every few hundredths of a second. It must be run to its end before the
store is added to again.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.cells.quadtree.squares import LEAF, LEAF_LEVEL, Squares
from lifelab.cells.quadtree.tree import Tree
from lifelab.engines.hashlife.maintenance import ADD_LEAVES, ADD_SQUARES, INDEX, MARK, PACK, MaintenanceTask, run_task
from lifelab.engines.hashlife.store import LEAF_PLANE, MOST_RECORDS, RECORD, Store
from lifelab.jit.cache import compiled
from lifelab.jit.structs import Words, aligned_zeros
from lifelab.jit.vectors import LANES

_MEGABYTE = 1 << 20
NOTICE = Message("Compiling HashLife. This is done once, and takes a few seconds.")

_RECORDS_A_BUCKET = 5
_BYTES_A_RECORD = 4 * RECORD + 2 + 4 * LANES / _RECORDS_A_BUCKET  # with its kind, its mark and its share of the index
_FIRST_RECORDS = 1 << 14
_FEW_RECORDS = 1 << 16
_STRETCH = 1 << 19
_DEEPEST_MARKING = 1 << 16  # six links for each level
# Ever harsher ways to collect: whether results are kept, whether squares met again since the last collection are,
# and the share of the room that may then be in use. Keeping the squares used most lately proved slower.
_COLLECTIONS = (True, True, 0.7), (True, False, 0.7), (False, False, 0.9)


class CapError(InputError):
    """The cap is too small for the pattern itself."""


class StoreMemory:
    leaf_level = LEAF_LEVEL

    def __init__(self, planes: int, megabytes: float) -> None:
        self.store = Store()
        self._task = MaintenanceTask()
        self._do = compiled(run_task, notice=NOTICE)
        self._task.store = self.store
        self._most = min(int(megabytes * _MEGABYTE / _BYTES_A_RECORD), MOST_RECORDS - 1)
        self.store.planes = self.store.count = planes
        self.room = self.collections = 0
        self.is_readable = True
        self._grow(_FIRST_RECORDS)
        self.store.kinds[1:planes] = LEAF_PLANE
        finish(self._work(INDEX, 1))

    def tree(self, root: int, level: int) -> Tree:
        """A view, which is good until the store is next given work."""
        records = self.store.records
        count = self.store.count
        planes = self.store.planes
        rows = records.view(np.uint16)
        leaves = as_strided(rows, (count - planes + 1, planes, LEAF), (2 * LEAF, 2 * LEAF, 2))
        return Tree(leaves, (records.view(np.int32).reshape(-1, RECORD)[:count, :4],) * (level - LEAF_LEVEL), root)

    def add(self, tree: Tree) -> int:
        """The number of the tree's root. What the store held is kept if there is room."""
        tree = tree.with_planes(self.store.planes)
        return self.add_levels(tree.leaves, tree.levels, tree.root)

    def add_levels(self, leaves: NDArray[Any], levels: Sequence[Squares], root: int) -> int:
        wanted = len(leaves) * self.store.planes + sum(map(len, levels))
        finish(self.make_room(wanted, np.zeros(0, np.uint32)))
        numbers = self._add(ADD_LEAVES, leaves)
        for squares in levels:
            numbers = self._add(ADD_SQUARES, numbers[squares])
        return int(numbers[root])

    def make_room(self, wanted: int, roots: Words) -> Iterator[None]:
        """Make room for so many more records. The squares in `roots` are kept, and may get new numbers."""
        needed = self.store.count + wanted
        if needed > self.room and self.room < self._most:
            # In small steps once it is large, since the whole index costs memory at once.
            self._grow(max(needed, 4 * self.room if self.room < _STRETCH // 2 else 4 * self.room // 3))
            yield from self._work(INDEX, self.store.count)
        if needed > self.room:
            yield from self._collect(wanted, roots)

    def _grow(self, room: int) -> None:
        """Enlarge the store. The index is left blank, and must be filled again."""
        store = self.store
        store.index = np.zeros(0, np.uint32)
        if min(room, self._most) > len(store.kinds):
            self._move_records(_FEW_RECORDS if room <= _FEW_RECORDS else self._most)
        self.room = min(room, self._most)
        store.buckets = -(-self.room // _RECORDS_A_BUCKET)
        store.number_mask = (1 << self.room.bit_length()) - 1
        store.index = aligned_zeros(store.buckets * LANES, np.uint32)

    def _move_records(self, capacity: int) -> None:
        """Memory costs nothing until it is used, so a store that is not small takes its whole cap at once."""
        try:
            self.store.reserve(records=capacity * RECORD, kinds=capacity)
        except MemoryError:
            if capacity <= _FEW_RECORDS:
                raise
            self._most = max(capacity // 3, _FEW_RECORDS)  # the system has a lower cap
            self._move_records(self._most)

    def _collect(self, wanted: int, roots: Words) -> Iterator[None]:
        store = self.store
        task = self._task
        task.reserve(pending=_DEEPEST_MARKING, marks=self.room)
        marks = task.marks[: store.count]
        for task.keeps_results, task.keeps_met_again, share in _COLLECTIONS:
            marks[:] = 0
            marks[: store.planes] = marks[roots] = 1
            yield from self._work(MARK, store.count)
            if (kept := int(np.count_nonzero(marks))) + wanted <= share * self.room:
                break
        else:
            raise self._too_small(kept + wanted)
        for start in range(0, store.count, _STRETCH):
            ranks = np.cumsum(marks[start : start + _STRETCH], dtype=np.uint32)
            store.index[start : start + len(ranks)] = ranks + (store.index[start - 1] if start else 0)
            yield
        self.is_readable = False
        yield from self._work(PACK, store.count)
        roots[:] = store.index[roots] - 1
        store.count = kept
        self.is_readable = True
        self.collections += 1
        for start in range(0, len(store.index), 16 * _STRETCH):
            store.index[start : start + 16 * _STRETCH] = 0
            yield
        yield from self._work(INDEX, kept)

    def _too_small(self, records: int) -> CapError:
        cap = round(self._most * _BYTES_A_RECORD / _MEGABYTE)
        needed = int(2 * records * _BYTES_A_RECORD / _MEGABYTE) + 1
        return CapError(
            "the pattern does not fit in HashLife's memory cap of {cap:,} MB. Give it {needed:,} MB or more, with"
            " --memory",
            cap=cap,
            needed=needed,
        )

    def _add(self, kind: int, items: NDArray[Any]) -> NDArray[np.int32]:
        self._task.items = items.view(np.uint32)
        self._task.numbers = np.zeros(len(items), np.int32)
        finish(self._work(kind, len(items)))
        return self._task.numbers

    def _work(self, kind: int, count: int) -> Iterator[None]:
        task = self._task
        starts = range(0, count, _STRETCH)
        for start in reversed(starts) if kind == MARK else starts:
            task.kind = kind
            task.start = start
            task.stop = min(start + _STRETCH, count)
            self._do(task)
            if count > _STRETCH:
                yield


def finish(work: Iterator[None]) -> None:
    for _ in work:
        pass
