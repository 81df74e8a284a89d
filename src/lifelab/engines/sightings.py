"""A short memory for hashes. It only prompts a guess: whatever it suggests is then proved cell by cell."""

from lifelab.bits.jit import inline
from lifelab.bits.structs import Integers, Struct

_SLOTS = 1 << 10


class Sightings(Struct):
    slots: Integers  # hash, time, hash, time, ...
    epoch: int  # the time of this run's generation 0; earlier entries are void

    def __init__(self) -> None:
        super().__init__()
        self.reserve(slots=2 * _SLOTS)


@inline
def forget(sightings: Sightings, generations_run: int) -> None:
    sightings.epoch += generations_run + 1


@inline
def time_since_first_seen(sightings: Sightings, digest: int, generation: int) -> int:
    """0 for a hash that is new, and is now remembered."""
    slots, at, now = sightings.slots, 2 * (digest & _SLOTS - 1), sightings.epoch + generation
    if slots[at] != digest or slots[at + 1] < sightings.epoch:
        slots[at], slots[at + 1] = digest, now
    return now - slots[at + 1]
