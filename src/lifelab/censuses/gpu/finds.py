"""From the shapes that a GPU found to counts of objects. `cuda/finds.cuh` gives the layouts."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.objects.separation import Objects
from lifelab.cells.shapes import PLANE, Shape, Space
from lifelab.censuses.tally import SAMPLES, Tally
from lifelab.geometry.points import point
from lifelab.jit.structs import Words

SLOTS = 1 << 14
SLOT = np.dtype([("key", "<u8"), ("count", "<u4"), ("samples", "<u4", SAMPLES)], align=True)
LISTED = np.dtype([("shape", "V124"), ("start", "<u4")])
COUNTERS = np.dtype([("next_start", "<u4"), ("listed", "<u4"), ("exported", "<u4")])

_KEY_ROWS = 7
_ON_TORUS = 0, 1
_REMEMBERED_SHAPES = 1 << 17

Key = int | bytes
Identify = Callable[[Shape], Objects | None]


class Finds(NamedTuple):
    """Of one batch. Starts are numbered from the beginning of the batch."""

    table: NDArray[Any]
    listed: NDArray[Any]
    exported: int


class Namer:
    """Remembers the objects in each shape, for all threads."""

    def __init__(self, torus: Space = PLANE) -> None:
        self._torus = torus
        self._known: dict[Key, Objects] = {}

    def tally(self, batch: range, finds: Finds, counted: NDArray[np.bool_], identify: Identify) -> Tally:
        """The objects of the starts that the GPU counted."""
        tally = Tally()
        for key, count, starts in _distinct_shapes(finds, counted):
            samples = [batch.start + start for start in starts]
            for species in self.objects(key, identify):
                tally.add_objects(species, count, samples)
        return tally

    def objects(self, key: Key, identify: Identify) -> Objects:
        found = self._known.get(key)
        if found is None:
            found = identify(self._shape_of(key))
            assert found, "a shape that fits a window is within every limit"
            if len(self._known) > _REMEMBERED_SHAPES:
                self._known.clear()
            self._known[key] = found
        return found

    def _shape_of(self, key: Key) -> Shape:
        if isinstance(key, int):
            *rows, packed_frame = key.to_bytes(_KEY_ROWS + 1, "little")
            frame = divmod(packed_frame, 1 << 4)
        else:
            *rows, packed_frame = np.frombuffer(key, "<u4").tolist()
            frame = divmod(packed_frame, 1 << 16)
        cells = [point(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if (row >> x) & 1]
        return Shape.of(cells, self._torus if frame == _ON_TORUS else Space(*frame))


def listed_shapes(finds: Finds, counted: NDArray[np.bool_]) -> Iterator[tuple[bytes, int]]:
    """Each large shape, and the start that has it, in the order of the starts."""
    listed = finds.listed[counted[finds.listed["start"]]]
    listed = listed[np.argsort(listed["start"])]
    return zip(listed["shape"].tolist(), listed["start"].tolist(), strict=True)


def _distinct_shapes(finds: Finds, counted: NDArray[np.bool_]) -> Iterator[tuple[Key, int, list[int]]]:
    """Each with its count and its first starts."""
    slots = finds.table[finds.table["count"] > 0]
    samples: Words = slots["samples"]
    columns = slots["key"], slots["count"], ~samples, np.count_nonzero(samples, axis=1)
    for key, count, starts, length in zip(*(column.tolist() for column in columns), strict=True):
        yield key, count, starts[:length]
    starts_with: dict[bytes, list[int]] = {}
    for shape, start in listed_shapes(finds, counted):
        starts_with.setdefault(shape, []).append(start)
    for shape, starts in starts_with.items():
        yield shape, len(starts), list(dict.fromkeys(starts))[:SAMPLES]
