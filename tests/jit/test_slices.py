from collections import defaultdict

import numpy as np

from lifelab.jit import cache, slices
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import count_ones
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Struct


class Total(Struct):
    ones: int


class Counting(Struct):
    budget: int
    at: int
    size: int
    octets: Bytes
    total: Total

    def __init__(self, size):
        super().__init__()
        self.size, self.octets, self.total = size, np.full(size, 255), Total()


@kernel
def count_bits(counting: Counting):
    for _ in range(counting.budget):
        if counting.at == counting.size:
            return Status.DONE
        counting.total.ones += count_ones(counting.octets[counting.at] << 8)
        counting.at += 1
    return Status.PAUSED


def test_a_job_starts_interpreted_and_goes_on_compiled(monkeypatch, tmp_path):
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    monkeypatch.setattr(slices, "_seconds_interpreted", defaultdict(float))
    monkeypatch.setattr(slices, "_machine_code", {})
    counting = Counting(1000)
    for _ in slices.slices(count_bits, counting):
        if counting.at == 7:
            assert counting.total.ones == 56
            assert not cache.is_stored(count_bits)
            slices._seconds_interpreted[count_bits] = 60
    assert counting.total.ones == 8000
    assert cache.is_stored(count_bits)


def test_snapshots_are_few_and_evenly_spaced(monkeypatch):
    monkeypatch.setattr(slices, "_machine_code", {})
    counting = Counting(1500)
    *seen, last = slices.snapshots(count_bits, counting, lambda: counting.at, steps=10**6)
    assert (seen, last) == (list(range(0, 1500, 8)), 1500)
    endless = Counting(1500)
    assert slices.snapshots(count_bits, endless, lambda: endless.at, steps=100)[-1] == 100
