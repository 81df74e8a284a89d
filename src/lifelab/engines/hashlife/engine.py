"""One pattern on the plane, advanced by HashLife in a series of jumps."""

from collections.abc import Iterator
from math import ceil
from time import perf_counter

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError, notify
from lifelab.cells.quadtree.tree import Tree
from lifelab.cells.states import count_state_planes
from lifelab.engines.hashlife.byte_leaves import ByteStoreMemory, give_stepper, step_byte_leaves
from lifelab.engines.hashlife.jump import FRAME, ROOM_FOR_A_TURN, ROOT, Jump, continue_jump
from lifelab.engines.hashlife.leaf_step import LeafStep, step_leaves, step_multistate_leaves
from lifelab.engines.hashlife.memory import NOTICE, CapError, StoreMemory, finish
from lifelab.engines.window.cells import WINDOW
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.cache import compiled, is_stored
from lifelab.jit.status import Status
from lifelab.rules.family import BytewiseFamily
from lifelab.rules.paired import paired_circuit_of
from lifelab.rules.rule import Rule

_TURNS = 1 << 17
_CALL = 0.04  # seconds
_CELLS_A_TURN = 100  # that a stepper is given, roughly
_FIRST_JUMP = 1 << 10
_SLOW_JUMP = 1.0  # seconds
_MANY_COLLECTIONS = 20
_LEAST_TOP = 7
_SPARE_LEVELS = 8
_PLAIN_TAGS = 1 << 31


def is_compiled() -> bool:
    return is_stored(continue_jump)


class HashLife:
    """Each jump is as long as all before it, which costs little more than one jump, and shows progress."""

    def __init__(self, cells: Tree, rule: Rule, *, odd: bool, megabytes: float) -> None:
        self._strobes = rule.strobes
        self._continue_jump = compiled(continue_jump, notice=NOTICE)
        jump = self._jump = Jump()
        step = jump.leaf_step = LeafStep()
        if isinstance(family := rule.family, BytewiseFamily):
            self._memory: StoreMemory = ByteStoreMemory(rule.states, megabytes)
            give_stepper(step, family)
            jump.stepper = compiled(step_byte_leaves, notice=NOTICE).address
            jump.turns = min(_TURNS, ceil(_CALL / (_CELLS_A_TURN * family.seconds_a_cell)))
        else:
            self._memory = StoreMemory(1 + count_state_planes(rule.states), megabytes)
            step.states = rule.states
            step.reserve(planes=WINDOW * self._memory.store.planes)
            stepper = step_multistate_leaves if rule.is_multistate else step_leaves
            jump.stepper = compiled(stepper, paired_circuit_of(rule), notice=NOTICE).address
            jump.turns = _TURNS
        jump.store = step.store = self._memory.store
        jump.leaf_level = self._memory.leaf_level
        jump.leaf_generations = 1 << (jump.leaf_level - 1)
        self._maintenance: Iterator[None] = iter(())
        self._long_jumps = self._last_length = 0
        self._has_told = False
        self.restart(cells, odd=odd)

    def restart(self, cells: Tree, *, odd: bool) -> None:
        """Start again from other cells, and keep the results that are known."""
        finish(self._maintenance)
        root = self._memory.add(cells)
        self._reserve_levels(cells.level)
        self._jump.frames[ROOT] = root
        self._jump.top = cells.level
        self._jump.leaf_step.odd = odd
        self._length = self._elapsed = 0  # of the jump under way, and of those that are done
        self._stride = _FIRST_JUMP
        self._seconds = 0.0
        self._view: Tree | None = None

    def advance(self, most: int) -> int:
        began = perf_counter()
        self._view = None
        try:
            for _ in self._maintenance:  # one slice of it, if any is left
                return 0
        except CapError:
            if self._length <= 1:
                raise
            self._stride, self._length = max(1, self._length // 16), 0  # a shorter jump has less to hold on to
        if not 0 < self._length <= most:
            # What is known of a background that strobes is known from even generations.
            self._begin(1 if self._jump.leaf_step.odd else min(most, self._stride))
        jump = self._jump
        wanted = ROOM_FOR_A_TURN * self._memory.store.planes
        jump.room = self._memory.room - wanted
        outcome = self._continue_jump(jump)
        self._seconds += perf_counter() - began
        if outcome == Status.NO_ROOM:
            jump.frames[FRAME : jump.level * FRAME] = 0
            self._maintenance = self._memory.make_room(wanted, jump.frames)
            self._warn_of_thrashing()
        return self._finish_jump() if outcome == Status.DONE else 0

    @property
    def under_way(self) -> int:
        """The generations of the jump that it is in the middle of."""
        return self._length

    @property
    def population(self) -> int:
        return self.cells().population

    def cells(self, area: Rectangle | None = None) -> Tree:
        """A view of the store, which is good until the next advance."""
        while not self._memory.is_readable:
            next(self._maintenance, None)
        self._view = self._view or self._memory.tree(int(self._jump.frames[ROOT]), self._jump.top)
        return self._view

    def _begin(self, length: int) -> None:
        jump = self._jump
        if jump.top > limits.TREE_LEVEL + _SPARE_LEVELS:
            raise InputError(
                "the pattern has grown wider than the limit of 2^{tree_level} cells", tree_level=limits.TREE_LEVEL
            )
        jump.least_top = max(_LEAST_TOP, length.bit_length() + 3)
        levels = self._reserve_levels(max(jump.top, jump.least_top))
        octets = np.frombuffer(length.to_bytes(levels // 8 + 1, "little"), np.uint8)
        jump.digits = np.unpackbits(octets, bitorder="little")
        jump.lowest_digit = (length & -length).bit_length() - 1
        jump.last_digits = length % jump.leaf_generations
        jump.tag = self._tag(length)
        jump.level = 0
        jump.frames[FRAME:] = 0
        self._length = length
        self._seconds = 0.0
        self._earlier_collections = self._memory.collections

    def _warn_of_thrashing(self) -> None:
        """Tell the user, once, if a jump has been slow because garbage collection keeps dropping its results."""
        collections = self._memory.collections - self._earlier_collections
        if collections > _MANY_COLLECTIONS and self._seconds > _SLOW_JUMP and not self._has_told:
            self._has_told = True
            notify("HashLife's memory cap is too small for this run to be quick. Raise it with --memory.")

    def _tag(self, length: int) -> int:
        """A number that tells the short results of this length from those of any other."""
        if 2 * length < _PLAIN_TAGS:
            return 2 * length + self._jump.leaf_step.odd
        self._long_jumps = self._long_jumps + (length != self._last_length)
        self._last_length = length
        return _PLAIN_TAGS + self._long_jumps

    def _finish_jump(self) -> int:
        jump = self._jump
        length = self._length
        jump.frames[ROOT] = jump.frames[(jump.top + 1) * FRAME]
        jump.top = jump.top - 1
        jump.leaf_step.odd ^= self._strobes and length % 2
        self._length = 0
        self._elapsed = self._elapsed + length
        self._stride = self._next_stride()
        return length

    def _next_stride(self) -> int:
        """The length of the next jump, which is a power of 2.

        After a slow jump the length stays the same, down to an eighth of the way so far, so that progress shows.
        That is not done when memory is short, because each short jump needs the results of the one before.
        """
        so_far = 1 << (self._elapsed.bit_length() - 1)
        if self._seconds > _SLOW_JUMP and not self._memory.collections and 8 * self._stride >= so_far:
            return min(self._stride, so_far)
        if so_far > limits.COORDINATE:
            return so_far * so_far  # or a thousand digits would take thousands of jumps
        return min(2 * self._stride, max(so_far, _FIRST_JUMP))

    def _reserve_levels(self, top: int) -> int:
        levels = top + _SPARE_LEVELS
        self._jump.reserve(
            frames=levels * FRAME, waiting=levels, kinds=levels, part_kinds=levels, is_second_stage=levels
        )
        return levels
