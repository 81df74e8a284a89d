"""What the plane and the board census share on a GPU: hashing seeds, and running a kernel that finds shapes."""

import numpy as np

from lifelab.censuses.gpu.device import LANES, Gpu, Memory
from lifelab.censuses.gpu.finds import COUNTERS, LISTED, SLOT, SLOTS, Finds, Namer
from lifelab.censuses.plan import Plan

_DIGEST_BYTES = 32


class Program:
    """One for each process. Its threads call it inside `gpu.stream()`."""

    def __init__(self, plan: Plan, gpu: Gpu, namer: Namer) -> None:
        self.plan = plan
        self.gpu = gpu
        self.namer = namer
        seed = plan.seed.encode()
        with gpu.stream():
            self._seed = gpu.upload(np.frombuffer(seed + b"\0", np.uint8)), len(seed)

    def digests(self, batch: range) -> Memory:
        digests = self.gpu.zeros(len(batch) * _DIGEST_BYTES)
        self.gpu.launch("hash_seeds", -(-len(batch) // LANES), *self._seed, batch.start, len(batch), digests)
        return digests

    def warps_for(self, batch: range) -> int:
        return min(len(batch), self.gpu.warps)

    def find_shapes(self, kernel: str, batch: range, *arguments: Memory | int) -> Finds:
        # A start whose shapes do not fit the list is handed to the CPU.
        gpu = self.gpu
        capacity = 1024 + len(batch) * (128 if self.plan.records else 1)
        counters = gpu.zeros(COUNTERS.itemsize)
        table = gpu.zeros(SLOTS * SLOT.itemsize)
        listed = gpu.zeros(capacity * LISTED.itemsize)
        digests = self.digests(batch)
        common = digests, len(batch), counters, table, listed, capacity, gpu.launch_cycles
        taken = wanted = exported = 0
        while taken < len(batch):  # Under a display's watchdog, one launch may not have time for them all.
            gpu.launch(kernel, self.warps_for(batch), *common, *arguments)
            taken, wanted, exported = gpu.download(counters, COUNTERS, 1).item()
        return Finds(gpu.download(table, SLOT, SLOTS), gpu.download(listed, LISTED, min(wanted, capacity)), exported)
