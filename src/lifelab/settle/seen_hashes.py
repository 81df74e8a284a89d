"""A small table of recent hashes. A repeated hash is only a hint, which is then proved cell by cell."""

from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Integers, Struct

# With one slot to a bucket, two hashes could push each other out for ever.
_SLOTS = 4
_BUCKETS = 1 << 10


class SeenHashes(Struct):
    slots: Integers  # hash, time, hash, time, ...
    epoch: int  # the time of this run's generation 0; entries no later than it count as empty

    def __init__(self) -> None:
        super().__init__()
        self.reserve(slots=2 * _SLOTS * _BUCKETS)


@inline
def forget(seen: SeenHashes, generations_run: int) -> None:
    seen.epoch += generations_run + 1


@kernel
def time_since_first_seen(seen: SeenHashes, digest: int, generation: int) -> int:
    """The generations since the hash was first seen. A new hash is stored, and gives 0."""
    slots = seen.slots
    now = seen.epoch + generation
    oldest = bucket = 2 * _SLOTS * (digest & (_BUCKETS - 1))
    for at in range(bucket, bucket + 2 * _SLOTS, 2):
        if slots[at + 1] <= seen.epoch:
            oldest = at  # empty slots fill in order, so that earlier runs have no effect on this one
            break
        if slots[at] == digest:
            return now - slots[at + 1]
        oldest = at if slots[at + 1] < slots[oldest + 1] else oldest
    slots[oldest] = digest
    slots[oldest + 1] = now
    return 0
