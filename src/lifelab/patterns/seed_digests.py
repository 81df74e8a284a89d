"""The SHA-256 (FIPS 180-4) of seeds.

A call to `hashlib` takes a sixth as long as the whole census of a small board. So the numbered seeds of a large batch
are hashed by a kernel, one in each lane.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import numpy as np

from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Integers, Struct, Words
from lifelab.jit.vectors import LANES, Vector, and_not, load, store

_FEWEST_FOR_KERNEL = 1000
_BLOCK_BYTES = 64
_BLOCK_WORDS = 16
_DIGEST_WORDS = 8
_ROUNDS = 64


@dataclass(frozen=True, slots=True)
class NumberedSeeds:
    """A census's seed, followed in turn by each of these numbers. A range must rise."""

    prefix: str
    numbers: Sequence[int]

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[str]:
        return (f"{self.prefix}{number}" for number in self.numbers)


Seeds = NumberedSeeds | list[str]


def digests(seeds: Seeds) -> bytes:
    """Those of all the seeds, end to end."""
    if isinstance(seeds, NumberedSeeds) and isinstance(seeds.numbers, range) and len(seeds) >= _FEWEST_FOR_KERNEL:
        digits = len(str(seeds.numbers[0]))
        longer = bisect_left(seeds.numbers, 10**digits)
        first = _hashed(_messages(seeds.prefix, seeds.numbers[:longer], digits))
        return first + digests(NumberedSeeds(seeds.prefix, seeds.numbers[longer:]))
    return b"".join([hashlib.sha256(seed.encode()).digest() for seed in seeds])


@cache
def sha_256_constants() -> tuple[list[int], list[int]]:
    """The first state, and a number for each round: the fractions of the square and cube roots of the first primes."""
    primes = [number for number in range(2, 312) if all(number % divisor for divisor in range(2, number))]

    def fractions(root: int, count: int) -> list[int]:
        return [int(prime ** (Decimal(1) / root) % 1 * 2**32) for prime in primes[:count]]

    return fractions(2, _DIGEST_WORDS), fractions(3, _ROUNDS)


class _Hashing(Struct):
    """The arrays are indexed [word, seed]."""

    count: int  # a multiple of LANES
    block: Words
    digests: Words
    constants: Integers
    schedule: Words  # a vector for each round


def _messages(prefix: str, batch: range, digits: int) -> Words:
    """The padded seeds, indexed [word, seed]."""
    text = prefix.encode() + bytes(digits)
    padded = text + b"\x80" + bytes(-(len(text) + 9) % _BLOCK_BYTES) + (8 * len(text)).to_bytes(8)
    numbers = np.arange(batch.start, batch.stop, batch.step)
    words = np.repeat(np.frombuffer(padded, ">u4").astype(np.uint32)[:, None], len(numbers), axis=1)
    for place in reversed(range(len(text) - digits, len(text))):
        numbers, digit = np.divmod(numbers, 10)
        words[place // 4] |= (digit.astype(np.uint32) + ord("0")) << (24 - 8 * (place % 4))
    return words


def _hashed(messages: Words) -> bytes:
    count = messages.shape[1]
    hashing = _Hashing()
    hashing.count = count + -count % LANES
    first_state, constants = sha_256_constants()
    hashing.constants = np.array(constants)
    hashing.digests = np.repeat(np.array(first_state, np.uint32), hashing.count)
    hashing.reserve(block=_BLOCK_WORDS * hashing.count, schedule=_ROUNDS * LANES)
    for block in messages.reshape(-1, _BLOCK_WORDS, count):
        hashing.block.reshape(_BLOCK_WORDS, -1)[:, :count] = block
        compiled(compress_blocks)(hashing)
    return hashing.digests.reshape(_DIGEST_WORDS, -1)[:, :count].T.astype(">u4").tobytes()


@kernel
def compress_blocks(hashing: _Hashing) -> None:
    """The letters are those of the standard."""
    state = hashing.digests
    count = hashing.count
    for at in range(0, count, LANES):
        _fill_schedule(hashing, at)
        a, b = load(state, at), load(state, at + count)
        c, d = load(state, at + 2 * count), load(state, at + 3 * count)
        e, f = load(state, at + 4 * count), load(state, at + 5 * count)
        g, h = load(state, at + 6 * count), load(state, at + 7 * count)
        for step in range(_ROUNDS):
            choice = (e & f) ^ and_not(g, e)
            majority = (a & b) | ((a | b) & c)
            common = h + load(hashing.schedule, step * LANES) + hashing.constants[step] + choice
            common += _turned(e, 6) ^ _turned(e, 11) ^ _turned(e, 25)
            first = common + majority + (_turned(a, 2) ^ _turned(a, 13) ^ _turned(a, 22))
            a, b, c, d, e, f, g, h = first, a, b, c, d + common, e, f, g
        words = a, b, c, d, e, f, g, h
        for index in range(_DIGEST_WORDS):
            store(state, at + index * count, load(state, at + index * count) + words[index])


@inline
def _fill_schedule(hashing: _Hashing, first: int) -> None:
    schedule = hashing.schedule
    for index in range(_BLOCK_WORDS):
        store(schedule, index * LANES, load(hashing.block, first + index * hashing.count))
    for at in range(_BLOCK_WORDS * LANES, _ROUNDS * LANES, LANES):
        early, late = load(schedule, at - 15 * LANES), load(schedule, at - 2 * LANES)
        word = load(schedule, at - 16 * LANES) + load(schedule, at - 7 * LANES)
        word += _turned(early, 7) ^ _turned(early, 18) ^ (early >> 3)
        store(schedule, at, word + (_turned(late, 17) ^ _turned(late, 19) ^ (late >> 10)))


@inline
def _turned(bits: Vector, distance: int) -> Vector:
    return (bits >> distance) | (bits << (32 - distance))
