import numpy as np
import pytest

from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Struct, aligned_zeros


class Item(Struct):
    number: int


class Row(Struct):
    count: int
    items: list[Item]


@kernel
def swap_ends_and_number(row: Row):
    last = row.count - 1
    row.items[0], row.items[last] = row.items[last], row.items[0]
    for place in range(row.count):
        row.items[place].number = place


def test_a_kernel_reorders_a_list_of_structs_and_writes_to_them():
    row = Row()
    row.count, row.items = 3, [Item(), Item(), Item()]
    compiled(swap_ends_and_number)(row)
    assert [item.number for item in row.items] == [2, 1, 0]


@pytest.mark.parametrize("size", [1, 1000, 100_001, 2_000_000])
def test_arrays_of_any_size_are_blank_writable_and_aligned(size):
    array = aligned_zeros(size, np.uint32)
    assert (len(array), array.any(), array.ctypes.data % 64) == (size, False, 0)
    array[-1] = 7
    assert array.sum() == 7
