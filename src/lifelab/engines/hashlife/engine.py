"""One pattern on the plane, advanced by HashLife."""

from collections.abc import Iterator

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.bits.cache import compiled
from lifelab.cells.geometry import Rectangle
from lifelab.cells.quadtree.keeper import NOTICE, Keeper
from lifelab.cells.quadtree.tree import Tree, planes_for
from lifelab.engines.hashlife.jump import FRAME, ROOM_FOR_A_TURN, SHORT, Jump, pursue
from lifelab.engines.hashlife.leaf_step import PLANE, LeafStep, step_ageing_leaves, step_leaves
from lifelab.engines.outcome import DONE, NO_ROOM
from lifelab.rules.circuit import circuit_of
from lifelab.rules.rule import Rule
import os
SPLIT=int(os.environ.get("SPLIT",0))

_TURNS = 1 << 17
_FRAMES = 4096 + 8


class HashLife:
    def __init__(self, cells: Tree, rule: Rule, cap_bytes: int, odd: bool = False) -> None:
        states = getattr(rule, "states", 2)
        self._keeper = keeper = Keeper(planes_for(states), cap_bytes)
        self._pursue, self._jump = compiled(pursue, notice=NOTICE), Jump()
        jump, step = self._jump, LeafStep()
        jump.store = step.store = keeper.store
        jump.stepper = compiled(step_ageing_leaves if states > 2 else step_leaves, circuit_of(rule), notice=NOTICE).address
        jump.leaf_step, jump.turns = step, _TURNS
        jump.reserve(frames=_FRAMES * FRAME, waiting=_FRAMES, kinds=_FRAMES, part_kinds=_FRAMES, is_second_stage=_FRAMES)
        step.last_age = states - 2
        step.reserve(planes=PLANE * keeper.store.planes)
        g = keeper.add(cells)
        try:
            while True: next(g)
        except StopIteration as e:
            self._root, self._level = e.value, cells.level
        self._work = None
        self._done = 0
        self._n = 0

    def advance(self, most):
        if self._work is None:
            self._length = most if not SPLIT else min(most, 1<<max(0,self._done.bit_length()-SPLIT))
            self._work = self._leap(self._length)
        try:
            next(self._work); return 0
        except StopIteration:
            self._work = None; self._done += self._length
            return self._length

    def _leap(self, length):
        import itertools
        from lifelab.cells.quadtree.tree import level_round
        jump, keeper = self._jump, self._keeper
        t = keeper.tree(self._root, self._level)
        level = max(level_round(t.box.grown(length)) + 1, length.bit_length() + 2, 6)
        self._root = yield from keeper.add(t.at_level(level))
        self._level = level
        jump.digits = np.unpackbits(np.frombuffer(length.to_bytes(level // 8 + 1, "little"), np.uint8), bitorder="little")
        jump.lowest_digit, jump.last_digits, jump.tag = (length & -length).bit_length() - 1, length % 8, hash(length) % 2**31
        jump.top, jump.level = level, level + 1
        jump.frames[:] = 0
        jump.frames[(level + 1) * FRAME] = self._root
        jump.waiting[level + 1], jump.part_kinds[level + 1] = 1, SHORT
        while True:
            jump.room = keeper.room - ROOM_FOR_A_TURN * keeper.store.planes
            outcome = self._pursue(jump)
            if outcome == DONE:
                break
            if outcome == NO_ROOM:
                jump.frames[: jump.level * FRAME] = 0
                yield from keeper.make_room(ROOM_FOR_A_TURN * keeper.store.planes, jump.frames)
            yield
        self._root, self._level = int(jump.frames[(level + 1) * FRAME]), level - 1

    def cells(self, area=None):
        return self._keeper.tree(self._root, self._level)
