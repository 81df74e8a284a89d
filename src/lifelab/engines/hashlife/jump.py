"""One jump of any length: the recursion of HashLife, on a stack of its own so that it can pause anywhere.

The result of a square of level k is its middle, 2**(k-2) generations later. It is made in two stages of half as long:

    the square's 4x4 pieces  ->  3x3 overlapping parts  ->  their results  ->  2x2 parts  ->  their results, joined

A short result is for the jump's length modulo 2**(k-2). Its first stage is taken in full if that length has the
binary digit for it, and else takes no time. Its second stage is short in turn. So any length needs one descent.

The time goes in waiting for memory. So the parts of a stage are all asked for before any is looked at.
"""

from lifelab.engines.hashlife.leaf_step import LeafStep
from lifelab.engines.hashlife.store import (
    NE,
    NW,
    RECORD,
    RESULT,
    SE,
    SHORT_RESULT,
    SHORT_TAG,
    SW,
    UNKNOWN,
    Store,
    fetch_bucket,
    fetch_likely_square,
    hash_of_square,
    intern_leaf,
    join,
    join_hashed,
)
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import call, lowest_one, prefetch
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Indexes, Struct, Words

# A frame holds squares alone, so that the garbage collector can read it: nine parts, and the square itself.
FRAME, OWNER, ROOT = 16, 9, 0
# What a frame is for, and which stage it is at.
FULL, SHORT, STILL = range(3)
ROOM_FOR_A_TURN = 32  # squares or leaves


class Jump(Struct):
    """There is a frame for each level. The one above `top` has the root as its only part, and gets its result.

    `frames[ROOT]` is the root, of level `top`. A jump begins with `level` 0.
    """

    store: Store
    leaf_step: LeafStep
    stepper: int  # the address of the rule's kernel
    leaf_level: int
    leaf_generations: int  # half the side of a leaf
    # The length.
    digits: Bytes
    lowest_digit: int
    last_digits: int  # the length modulo `leaf_generations`
    tag: int
    # The stack.
    frames: Words
    waiting: Indexes  # for each level, a bit for each part that has yet to be replaced by its result
    kinds: Bytes  # the kind of result that its square is to get
    part_kinds: Bytes
    is_second_stage: Bytes
    level: int
    top: int
    least_top: int
    room: int
    turns: int


@kernel
def continue_jump(jump: Jump) -> Status:
    squares = jump.store
    frames = jump.frames
    level = jump.level
    outcome = Status.PAUSED
    for _ in range(jump.turns):
        if squares.count > jump.room:
            outcome = Status.NO_ROOM
            break
        if not level:
            level = _prepare(jump)
            continue
        waiting = _without_known(jump, level)
        if waiting:
            _open(jump, level - 1, frames[level * FRAME + lowest_one(waiting)], jump.part_kinds[level])
            level -= 1
        elif level > jump.top:
            outcome = Status.DONE
            break
        elif not jump.is_second_stage[level]:
            _regroup(jump, level)
        else:
            _close(jump, level)
            level += 1
    jump.level = level
    return outcome


@kernel
def _prepare(jump: Jump) -> int:
    """Return the level of the first frame if nothing can leave the root's middle. Or else widen it, and return 0."""
    squares = jump.store
    root = jump.frames[ROOT]
    if jump.top >= jump.least_top and _is_centred(squares.records, root):
        above = jump.top + 1
        jump.frames[above * FRAME] = root
        jump.waiting[above] = 1
        jump.part_kinds[above] = SHORT
        return above
    nw, ne, sw, se = _quarters(squares.records, root)
    nw = _join(squares, 0, 0, 0, nw)
    ne = _join(squares, 0, 0, ne, 0)
    sw = _join(squares, 0, sw, 0, 0)
    se = _join(squares, se, 0, 0, 0)
    jump.frames[ROOT] = _join(squares, nw, ne, sw, se)
    jump.top += 1
    return 0


@inline
def _is_centred(records: Words, root: int) -> bool:
    """Whether every cell lies in the middle of its middle."""
    for quarter in range(4):
        square = records[root * RECORD + quarter]
        inward = SE - quarter
        for _ in range(2):
            for other in range(4):
                if other != inward and records[square * RECORD + other]:
                    return False
            square = records[square * RECORD + inward]
    return True


@kernel
def _join(squares: Store, nw: int, ne: int, sw: int, se: int) -> int:
    return join(squares, nw, ne, sw, se)


@inline
def _known(jump: Jump, square: int, kind: int) -> int:
    records = jump.store.records
    at = square * RECORD
    if kind == FULL:
        return records[at + RESULT]
    return records[at + SHORT_RESULT] if records[at + SHORT_TAG] == jump.tag or square == 0 else UNKNOWN


@inline
def _remember(jump: Jump, square: int, kind: int, result: int) -> None:
    records = jump.store.records
    at = square * RECORD
    if kind == FULL:
        records[at + RESULT] = result
    elif kind == SHORT:
        records[at + SHORT_RESULT] = result
        records[at + SHORT_TAG] = jump.tag


@inline
def _without_known(jump: Jump, level: int) -> int:
    """Replace waiting parts by their results, up to the first that needs a frame of its own."""
    frames = jump.frames
    waiting = jump.waiting[level]
    kind = jump.part_kinds[level]
    while waiting:
        part = level * FRAME + lowest_one(waiting)
        square = frames[part]
        result = UNKNOWN if kind == STILL else _known(jump, square, kind)
        if result == UNKNOWN:
            if level - 2 == jump.leaf_level:
                result = _step_leaves(jump, square, kind)
            elif kind == STILL:
                result = _middle(jump.store, square)
            else:
                break
        frames[part] = result
        waiting = waiting & (waiting - 1)
    jump.waiting[level] = waiting
    return waiting


@inline
def _step_leaves(jump: Jump, square: int, kind: int) -> int:
    step = jump.leaf_step
    step.square = square
    step.generations = jump.leaf_generations if kind == FULL else 0 if kind == STILL else jump.last_digits
    call(jump.stepper, step)
    leaf = intern_leaf(jump.store)
    _remember(jump, square, kind, leaf)
    return leaf


@inline
def _quarters(records: Words, square: int) -> tuple[int, int, int, int]:
    at = square * RECORD
    return records[at + NW], records[at + NE], records[at + SW], records[at + SE]


@inline
def _middle(squares: Store, square: int) -> int:
    records = squares.records
    nw, ne, sw, se = _quarters(records, square)
    return _join(
        squares, records[nw * RECORD + SE], records[ne * RECORD + SW], records[sw * RECORD + NE], records[se * RECORD]
    )


@inline
def _prefetch(squares: Store, quarters: tuple[int, int, int, int]) -> int:
    """Start to fetch the bucket of a square, and return its hash."""
    hashed = hash_of_square(quarters[0], quarters[1], quarters[2], quarters[3])
    fetch_bucket(squares, hashed)
    return hashed


@inline
def _look_up(squares: Store, hashed: int, quarters: tuple[int, int, int, int]) -> int:
    return join_hashed(squares, hashed, quarters[0], quarters[1], quarters[2], quarters[3])


@inline
def _open(jump: Jump, level: int, square: int, kind: int) -> None:
    squares = jump.store
    frames = jump.frames
    frame = level * FRAME
    records = squares.records
    nw, ne, sw, se = _quarters(records, square)
    a = _quarters(records, nw)
    b = _quarters(records, ne)
    c = _quarters(records, sw)
    d = _quarters(records, se)
    north = (a[NE], b[NW], a[SE], b[SW])
    west = (a[SW], a[SE], c[NW], c[NE])
    middle = (a[SE], b[SW], c[NE], d[NW])
    east = (b[SW], b[SE], d[NW], d[NE])
    south = (c[NE], d[NW], c[SE], d[SW])
    hashes = (
        _prefetch(squares, north),
        _prefetch(squares, west),
        _prefetch(squares, middle),
        _prefetch(squares, east),
        _prefetch(squares, south),
    )
    for hashed in hashes:
        fetch_likely_square(squares, hashed)
    frames[frame] = nw
    frames[frame + 2] = ne
    frames[frame + 6] = sw
    frames[frame + 8] = se
    frames[frame + OWNER] = square
    frames[frame + 1] = _look_up(squares, hashes[0], north)
    frames[frame + 3] = _look_up(squares, hashes[1], west)
    frames[frame + 4] = _look_up(squares, hashes[2], middle)
    frames[frame + 5] = _look_up(squares, hashes[3], east)
    frames[frame + 7] = _look_up(squares, hashes[4], south)
    jump.kinds[level] = kind
    jump.is_second_stage[level] = False
    _begin_stage(jump, level, 9, FULL if kind == FULL or jump.digits[level - 3] else STILL)


@inline
def _regroup(jump: Jump, level: int) -> None:
    squares = jump.store
    frames = jump.frames
    frame = level * FRAME
    nw = _four_of_nine(frames, frame)
    ne = _four_of_nine(frames, frame + 1)
    sw = _four_of_nine(frames, frame + 3)
    se = _four_of_nine(frames, frame + 4)
    hashes = (
        _prefetch(squares, nw),
        _prefetch(squares, ne),
        _prefetch(squares, sw),
        _prefetch(squares, se),
    )
    for hashed in hashes:
        fetch_likely_square(squares, hashed)
    frames[frame] = _look_up(squares, hashes[0], nw)
    frames[frame + 1] = _look_up(squares, hashes[1], ne)
    frames[frame + 2] = _look_up(squares, hashes[2], sw)
    frames[frame + 3] = _look_up(squares, hashes[3], se)
    jump.is_second_stage[level] = True
    kind = jump.kinds[level]
    _begin_stage(jump, level, 4, STILL if kind == SHORT and jump.lowest_digit >= level - 3 else kind)


@inline
def _four_of_nine(frames: Words, at: int) -> tuple[int, int, int, int]:
    return frames[at], frames[at + 1], frames[at + 3], frames[at + 4]


@inline
def _begin_stage(jump: Jump, level: int, parts: int, kind: int) -> None:
    frames = jump.frames
    frame = level * FRAME
    waiting = (1 << parts) - 1
    if kind == FULL:
        records = jump.store.records
        waiting = 0
        for part in range(parts):
            square = frames[frame + part]
            result = records[square * RECORD + RESULT]
            prefetch(records, (0 if result == UNKNOWN else result) * RECORD)
            waiting |= (result == UNKNOWN) << part
            frames[frame + part] = square if result == UNKNOWN else result
    jump.waiting[level] = waiting
    jump.part_kinds[level] = kind


@inline
def _close(jump: Jump, level: int) -> None:
    frames = jump.frames
    frame = level * FRAME
    result = join(jump.store, frames[frame], frames[frame + 1], frames[frame + 2], frames[frame + 3])
    _remember(jump, frames[frame + OWNER], jump.kinds[level], result)
    waiting = jump.waiting[level + 1]
    frames[frame + FRAME + lowest_one(waiting)] = result
    jump.waiting[level + 1] = waiting & (waiting - 1)
