"""State that Python and kernels share.

A `Struct` declares its fields as annotations: integers, flat arrays, other structs and lists of them. Python owns
the memory and sees NumPy arrays. A kernel gets one pointer to a row of 64-bit slots, and sees each
array as a bare pointer whose elements read as int64. Each array's length is kept in a second row, and
the checked build tests every index against it.
"""

import inspect
import mmap
from contextlib import suppress
from typing import Annotated, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Bytes = Annotated[NDArray[np.uint8], np.uint8]
Words = Annotated[NDArray[np.uint32], np.uint32]
Indexes = Annotated[NDArray[np.int32], np.int32]
Integers = Annotated[NDArray[np.int64], np.int64]

_CACHE_LINE = 64
# Most of such an array is never used. The C library would clear it all, where fresh pages cost nothing until then.
# A larger one gets fresh pages anyway, and NumPy asks for huge ones.
_MAPPED_SIZES = range(1 << 17, 1 << 22)


class _Slot:
    """An integer field, as Python sees it."""

    def __init__(self, index: int) -> None:
        self.index = index

    def __get__(self, struct: "Struct", owner: type) -> int:
        return struct.row_of_slots.item(self.index)

    def __set__(self, struct: "Struct", value: int) -> None:
        struct.row_of_slots[self.index] = value


class Struct:
    """Integers start at 0 and arrays empty. A struct that a field points to must be assigned."""

    dtypes: ClassVar[dict[str, Any]]
    _indexes: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        fields = inspect.get_annotations(cls)
        if taken := fields.keys() & {"address", "row_of_slots", *vars(Struct)}:
            raise TypeError(f"a struct cannot have a field called {taken.pop()}")
        cls._indexes = {name: index for index, name in enumerate(fields)}
        cls.dtypes = {name: kind.__metadata__[0] for name, kind in fields.items() if hasattr(kind, "__metadata__")}
        for name, kind in fields.items():
            if kind is int:
                setattr(cls, name, _Slot(cls._indexes[name]))

    def __init__(self) -> None:
        self.row_of_slots = aligned_zeros(2 * len(self._indexes), np.int64)
        self.address: int = self.row_of_slots.ctypes.data
        self._addresses: dict[str, Integers] = {}
        for name, dtype in self.dtypes.items():
            setattr(self, name, np.zeros(0, dtype))

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self.dtypes:
            value = np.ascontiguousarray(value, self.dtypes[name]).reshape(-1)
            self._point_at(name, value)
        elif name in self._indexes and isinstance(value, list):
            # A kernel may put other structs in the list's places. Python does not see that.
            self._addresses[name] = np.array([struct.address for struct in value], np.int64)
            self._point_at(name, self._addresses[name])
        elif name in self._indexes and isinstance(value, Struct):
            self.row_of_slots[self._indexes[name]] = value.address
        super().__setattr__(name, value)

    def _point_at(self, name: str, array: NDArray[Any]) -> None:
        self.row_of_slots[self._indexes[name]] = array.ctypes.data
        self.row_of_slots[len(self._indexes) + self._indexes[name]] = len(array)

    def reserve(self, **sizes: int) -> None:
        """Make the named arrays at least this long. They keep their contents, and new elements are 0."""
        for name, size in sizes.items():
            old = getattr(self, name)
            if len(old) < size:
                new = aligned_zeros(size, old.dtype)
                new[: len(old)] = old
                setattr(self, name, new)


def aligned_zeros(size: int, dtype: Any) -> NDArray[Any]:
    """An array with cache lines to itself: vectors load in one piece, and threads never share a line."""
    length = int(size) * np.dtype(dtype).itemsize
    if length in _MAPPED_SIZES:
        with suppress(OSError):  # NumPy then says that there is no memory.
            return np.frombuffer(mmap.mmap(-1, length, access=mmap.ACCESS_COPY), dtype)
    spare = np.zeros(length + 2 * _CACHE_LINE, np.uint8)
    start = -spare.ctypes.data % _CACHE_LINE
    return spare[start : start + length].view(dtype)
