"""Every way in which two or three gliders can come from afar and meet.

A collision is known by its last generation before anything interacts, up to turns, mirrors and moves. It is built by
adding a glider to what is there already: first to one glider, and then to each collision of two. That is run from long
before, so that a glider which would have met something on its way in is left out.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import InputError
from lifelab.base.language import Message
from lifelab.find.cycles import next_generation
from lifelab.formats.apgcode import Cells
from lifelab.geometry.symmetry import oriented
from lifelab.rules.rule import LIFE, Rule

# Gliders are indexed [..., glider, field], and their fields are direction, phase, x and y.
Gliders = NDArray[np.int64]

_PERIOD = 4
_DIRECTIONS = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
_GLIDER = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)]
_REACH = 3  # Every phase of a glider, and the cells beside it, lie this near to its place.
_AROUND = list(product((-1, 0, 1), repeat=2))
_NEVER = np.iinfo(np.int16).max
_CLEAR_DISTANCE = 6


def _phases_in(rule: Rule) -> list[Cells]:
    phases: list[Cells] = [_GLIDER]
    while len(phases) <= _PERIOD and phases[-1]:
        phases.append(next_generation(phases[-1], rule))
    return phases


@cache
def _shapes() -> NDArray[np.int64]:
    """It is indexed [direction, phase, cell, x or y]."""
    return np.array(_phases_in(LIFE)[:_PERIOD]) * _DIRECTIONS[:, None, None]


def require_gliders(rule: Rule) -> None:
    rule.require_steady_binary(Message("a search"))
    if len(rule.symmetries) < 8 or _phases_in(rule) != _phases_in(LIFE):
        raise InputError(
            "collisions need an isotropic rule in which Life's glider flies, and {rule} is not one", rule=rule
        )


def cells_of(gliders: Gliders) -> NDArray[np.int64]:
    """It is indexed [..., cell, x or y]."""
    cells = _shapes()[gliders[..., 0], gliders[..., 1]] + gliders[..., None, 2:]
    return cells.reshape(*gliders.shape[:-2], -1, 2)


def advanced(gliders: Gliders, generations: int | NDArray[np.int64]) -> Gliders:
    """Where they would be if they met nothing. The generations may be negative."""
    laps, phases = np.divmod(gliders[..., 1] + generations, _PERIOD)
    places = gliders[..., 2:] + laps[..., None] * _DIRECTIONS[gliders[..., 0]]
    return np.concatenate([gliders[..., :1], phases[..., None], places], axis=-1)


def pairs(rule: Rule) -> Gliders:
    """The collisions of two gliders."""
    collisions, times = _with_one_more(np.zeros((1, 4), np.int64), rule, _PERIOD - 1)
    return _distinct(advanced(collisions, times[:, None]))


def triples(rule: Rule, within: int) -> Iterator[Gliders]:
    """The collisions in which a third glider joins two at most so many generations after they meet, in batches."""
    seen: set[bytes] = set()
    for pair in pairs(rule):
        yield _distinct(_with_one_more(pair, rule, within)[0], seen)


def drawn_back(collisions: Gliders) -> Gliders:
    """Each collision a little earlier, when the gliders that are not flying side by side are clear of one another."""
    collisions = advanced(collisions, -_PERIOD)
    while True:
        is_close = np.zeros(len(collisions), np.bool_)
        for one, other in combinations(collisions.swapaxes(0, 1), 2):
            is_close |= (one[:, 0] != other[:, 0]) & (abs(one[:, 2:] - other[:, 2:]).max(axis=1) < _CLEAR_DISTANCE)
        if not is_close.any():
            return collisions
        collisions[is_close] = advanced(collisions[is_close], -_PERIOD)


def _with_one_more(gliders: Gliders, rule: Rule, latest: int) -> tuple[Gliders, NDArray[np.int64]]:
    """The gliders with each other one that first meets them, or what they become, by generation `latest`; and when."""
    future: list[Cells] = [list(map(tuple, cells_of(gliders).tolist()))]
    while len(future) <= latest and (following := next_generation(future[-1], rule)):
        future.append(following)
    radius = max(abs(coordinate) for cells in future for cell in cells for coordinate in cell) + 2 * _REACH
    # A glider that met one of these further out than that could not be here in time.
    past = [cells_of(advanced(gliders, generation)) for generation in range(-_PERIOD * radius, 0)]
    history = [*past, *map(np.array, future)]
    times, contacts = _contacts(history, rule)
    times -= len(past)
    contacts = advanced(contacts, -times)
    corner = contacts.min(axis=0)
    first_contact = np.full(contacts.max(axis=0) - corner + 1, _NEVER, np.int16)
    np.minimum.at(first_contact, tuple((contacts - corner).T), times.astype(np.int16))
    is_in_time = (first_contact >= 0) & (first_contact != _NEVER)
    added = np.argwhere(is_in_time) + corner
    together = np.concatenate([np.broadcast_to(gliders, (len(added), *gliders.shape)), added[:, None]], axis=1)
    return together, first_contact[is_in_time].astype(np.int64)


def _contacts(history: list[NDArray[np.int64]], rule: Rule) -> tuple[NDArray[np.int64], Gliders]:
    """Each generation and glider such that the two together would not evolve as they do apart."""
    times = np.repeat(np.arange(len(history)), list(map(len, history)))
    cells = np.concatenate(history)
    corner = cells.min(axis=0) - _REACH - 1
    width, height = cells.max(axis=0) + _REACH + 2 - corner
    xs, ys = (cells - corner).T
    live = (times * height + ys) * width + xs
    neighbourhoods = np.zeros(len(history) * height * width, np.uint16)
    for dy, dx in _AROUND:
        neighbourhoods[live - dy * width - dx] |= 1 << (3 * dy + dx + 4)
    near = np.flatnonzero(neighbourhoods)
    seen_there = neighbourhoods[near]
    shapes = np.zeros_like(neighbourhoods)
    for (dx, dy), disturbed in _disturbances(rule).items():
        shapes[near - dy * width - dx] |= disturbed[seen_there]
    places = np.flatnonzero(shapes)
    which, shape = np.nonzero((shapes[places, None] >> np.arange(16, dtype=np.uint16)) & 1)
    times, ys, xs = np.unravel_index(places[which], (len(history), height, width))
    return times, np.column_stack([*np.divmod(shape, _PERIOD), xs + corner[0], ys + corner[1]])


@cache
def _disturbances(rule: Rule) -> dict[tuple[int, int], NDArray[np.uint16]]:
    """By a cell's offset from a glider and by what else it sees, a bit for each shape of glider that interacts."""
    lives = np.array(rule.table.transitions())
    others = np.arange(len(lives))
    tables = {}
    for x, y in product(range(-_REACH, _REACH + 1), repeat=2):
        table = np.zeros(len(lives), np.uint16)
        for number, shape in enumerate(_shapes().reshape(-1, len(_GLIDER), 2).tolist()):
            if own := sum(1 << (3 * dy + dx + 4) for dy, dx in _AROUND if [x + dx, y + dy] in shape):
                interacts = (lives[own | others] != (lives[own] | lives)) | (own & others != 0)
                table[interacts] |= 1 << number
        if table.any():
            tables[x, y] = table
    return tables


def _distinct(collisions: Gliders, seen: set[bytes] | None = None) -> Gliders:
    """One of each shape. Shapes that are in `seen` are left out, and the others are added to it."""
    seen = set() if seen is None else seen
    xs, ys = np.moveaxis(cells_of(collisions), -1, 0)
    across, down = ((v - v.min(axis=1, keepdims=True), v.max(axis=1, keepdims=True) - v) for v in (xs, ys))
    images = [np.sort((row << 16) | column, axis=1).astype(np.int32) for column, row in oriented(across, down)]
    as_bytes = (np.ascontiguousarray(image).view(f"V{4 * xs.shape[1]}").ravel().tolist() for image in images)
    kept = []
    for number, key in enumerate(map(min, *as_bytes)):
        if key not in seen:
            seen.add(key)
            kept.append(number)
    return collisions[kept]
