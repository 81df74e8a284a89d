"""The squares that HashLife has met, each kept once, with what is known of its future.

A square's number is its place among the records, of 32 bytes each, which stand in the order in which they were
made. So quarters come before their square, and squares that are used together lie together.

    square:  nw  ne  sw  se  |  result  |  short result  its tag  |  whether it was met again
    leaf:    16 rows of 16 cells, in one record for each plane

The index finds a record by its content. It is a row of buckets, each one vector of eight slots. A slot has a number
in its low bits and some of the hash in the rest, so that a search seldom reads a record other than the right one.
"""

from lifelab.jit.decorators import inline
from lifelab.jit.scalars import GOLDEN, lowest_one, mix, multiply_add, prefetch
from lifelab.jit.structs import Bytes, Struct, Words
from lifelab.jit.vectors import LANES, Vector, broadcast, load, nonzero_lanes, store

RECORD = LANES
NW, NE, SW, SE, RESULT, SHORT_RESULT, SHORT_TAG, MET_AGAIN = range(RECORD)
UNKNOWN = 0xFFFFFFFF
SQUARE, LEAF_START, LEAF_PLANE = range(3)  # kinds of record

MOST_RECORDS = 1 << 30
_SQUARE_MARK, _LEAF_MARK = 1 << 31, 1 << 30  # so no slot in use is 0, and no leaf is taken for a square
_ALL_LANES = (1 << LANES) - 1
_FACTORS = tuple(pow(GOLDEN, power, 2**63) for power in range(1, 5))


class Store(Struct):
    """The first `planes` records are blank: the empty leaf, and the empty square, whose results are itself."""

    records: Words
    kinds: Bytes
    count: int
    planes: int
    index: Words
    buckets: int
    number_mask: int


@inline
def hash_of_square(nw: int, ne: int, sw: int, se: int) -> int:
    north = multiply_add(nw, _FACTORS[0], multiply_add(ne, _FACTORS[1], 0))
    return multiply_add(sw, _FACTORS[2], multiply_add(se, _FACTORS[3], north))


@inline
def hash_of_leaf(records: Words, leaf: int, planes: int) -> int:
    hashed = 0
    for at in range(leaf * RECORD, (leaf + planes) * RECORD, RECORD):
        north = hash_of_square(records[at], records[at + 1], records[at + 2], records[at + 3])
        south = hash_of_square(records[at + 4], records[at + 5], records[at + 6], records[at + 7])
        hashed = mix(multiply_add(north ^ (north >> 32), GOLDEN, south ^ hashed))
    return hashed


@inline
def bucket_of(squares: Store, hashed: int) -> int:
    return ((((hashed >> 32) & 0xFFFFFFFF) * squares.buckets) >> 32) * LANES


@inline
def _next_bucket(squares: Store, bucket: int) -> int:
    return (bucket if bucket else squares.buckets * LANES) - LANES


@inline
def _label(squares: Store, hashed: int, kind: int) -> int:
    """The high bits of a slot."""
    return (hashed & (MOST_RECORDS - 1) & ~squares.number_mask) | (_SQUARE_MARK if kind == SQUARE else _LEAF_MARK)


@inline
def _labelled(squares: Store, slots: Vector, label: int) -> int:
    return nonzero_lanes((slots ^ label) & ~squares.number_mask) ^ _ALL_LANES


@inline
def _vacant(slots: Vector) -> int:
    return nonzero_lanes(slots) ^ _ALL_LANES


@inline
def fetch_bucket(squares: Store, hashed: int) -> None:
    prefetch(squares.index, bucket_of(squares, hashed))


@inline
def fetch_likely_square(squares: Store, hashed: int) -> None:
    """Prefetch the record that probably matches. A branch here would be mispredicted half of the time."""
    bucket = bucket_of(squares, hashed)
    matches = _labelled(squares, load(squares.index, bucket), _label(squares, hashed, SQUARE))
    likely = squares.index[bucket + lowest_one(matches | (1 << (LANES - 1)))] & squares.number_mask
    prefetch(squares.records, (likely if matches else 0) * RECORD)


@inline
def join(squares: Store, nw: int, ne: int, sw: int, se: int) -> int:
    """The square with these quarters. There must be room for one more record."""
    return join_hashed(squares, hash_of_square(nw, ne, sw, se), nw, ne, sw, se)


@inline
def join_hashed(squares: Store, hashed: int, nw: int, ne: int, sw: int, se: int) -> int:
    records = squares.records
    index = squares.index
    bucket = bucket_of(squares, hashed)
    label = _label(squares, hashed, SQUARE)
    while True:
        slots = load(index, bucket)
        matches = _labelled(squares, slots, label)
        while matches:
            number = index[bucket + lowest_one(matches)] ^ label
            at = number * RECORD
            if not ((records[at] ^ nw) | (records[at + NE] ^ ne) | (records[at + SW] ^ sw) | (records[at + SE] ^ se)):
                records[at + MET_AGAIN] = number  # which leaves the empty square blank
                return number
            matches &= matches - 1
        vacant = _vacant(slots)
        if vacant:
            break
        bucket = _next_bucket(squares, bucket)
    number = squares.count
    at = number * RECORD
    store(records, at, broadcast(UNKNOWN))
    records[at] = nw
    records[at + NE] = ne
    records[at + SW] = sw
    records[at + SE] = se
    records[at + MET_AGAIN] = 0
    index[bucket + lowest_one(vacant)] = label | number
    squares.kinds[number] = SQUARE
    squares.count = number + 1
    return number


@inline
def intern_leaf(squares: Store) -> int:
    """The number of the leaf whose planes have been written after the last record."""
    records = squares.records
    index = squares.index
    new = squares.count
    if _are_equal_leaves(squares, new, 0):
        return 0
    hashed = hash_of_leaf(records, new, squares.planes)
    bucket = bucket_of(squares, hashed)
    label = _label(squares, hashed, LEAF_START)
    while True:
        slots = load(index, bucket)
        matches = _labelled(squares, slots, label)
        while matches:
            number = index[bucket + lowest_one(matches)] ^ label
            if _are_equal_leaves(squares, new, number):
                return number
            matches &= matches - 1
        vacant = _vacant(slots)
        if vacant:
            break
        bucket = _next_bucket(squares, bucket)
    for plane in range(squares.planes):
        squares.kinds[new + plane] = LEAF_PLANE if plane else LEAF_START
    index[bucket + lowest_one(vacant)] = label | new
    squares.count = new + squares.planes
    return new


@inline
def _are_equal_leaves(squares: Store, first: int, second: int) -> bool:
    records = squares.records
    differences = load(records, first * RECORD) ^ load(records, second * RECORD)
    for plane in range(1, squares.planes):
        differences |= load(records, (first + plane) * RECORD) ^ load(records, (second + plane) * RECORD)
    return nonzero_lanes(differences) == 0


@inline
def hash_of_record(squares: Store, number: int) -> int:
    records = squares.records
    at = number * RECORD
    if squares.kinds[number] == LEAF_START:
        return hash_of_leaf(records, number, squares.planes)
    return hash_of_square(records[at], records[at + NE], records[at + SW], records[at + SE])


@inline
def enter(squares: Store, number: int, hashed: int) -> None:
    """Put a record into the index, which has nothing equal to it."""
    bucket = bucket_of(squares, hashed)
    while not _vacant(load(squares.index, bucket)):
        bucket = _next_bucket(squares, bucket)
    slot = bucket + lowest_one(_vacant(load(squares.index, bucket)))
    squares.index[slot] = _label(squares, hashed, squares.kinds[number]) | number
