"""Isotropic rules in which ships and oscillators are common, and a brute-force search of a small box."""

import random
from functools import cache
from itertools import product

import numpy as np
import reference


def random_rule(seed):
    chance = random.Random(seed)

    def counts(shares):
        for count, share in enumerate(shares):
            letters = reference.HENSEL.get(min(count, 8 - count), {"": ""})
            chosen = [letter for letter in letters if chance.random() < share]
            yield f"{count}{''.join(chosen)}" if chosen else ""

    birth = [0, 0.3 * (seed % 5 == 0), 0.2 + 0.4 * (seed % 2), 0.6, 0.3, 0.3, 0.3, 0.3, 0.3]
    return f"B{''.join(counts(birth))}/S{''.join(counts([0.3, 0.3, 0.6, 0.6, 0.3, 0.3, 0.3, 0.3, 0.3]))}"


@cache
def cycles_in(rule, width, height, longest):
    """(period, shift upwards, phases) of each start in the box that comes back, and never leaves the box's columns."""
    table, _ = reference.table_and_states(rule)
    starts = (np.arange(1, 2 ** (width * height))[:, None] >> np.arange(width * height)) & 1
    first = np.pad(starts.reshape(-1, height, width).astype(np.uint8), [(0, 0), (longest, longest), (1, 1)])
    history = [first]
    for _ in range(longest):
        padded = np.pad(history[-1], [(0, 0), (1, 1), (1, 1)]).astype(np.uint16)
        rows, columns = first.shape[1:]
        views = sum(padded[:, y : y + rows, x : x + columns] << 8 - 3 * y - x for y, x in product(range(3), repeat=2))
        following = table.ravel()[views].astype(np.uint8)
        is_inside = ~following[:, :, [0, -1]].any(axis=(1, 2))
        history = [phases[is_inside] for phases in (*history, following)]
    found, is_new = [], np.ones(len(history[0]), bool)
    for period in range(1, longest + 1):
        for shift in range(-period, period + 1):
            is_back = is_new & (np.roll(history[period], shift, axis=1) == history[0]).all(axis=(1, 2))
            is_new &= ~is_back
            for start in is_back.nonzero()[0]:
                phases = [np.argwhere(phases[start].T) - (1, longest) for phases in history[:period]]
                found.append((period, shift, [set(map(tuple, phase.tolist())) for phase in phases]))
    return found


def identity(phases):
    """It is the same for every phase, place and orientation."""
    return min(tuple(sorted(reference.turned(phase, way))) for phase in phases for way in range(8))


def phases_of(find, rule):
    phases = [set(find.pattern.cells())]
    for _ in range(find.period):
        phases.append(reference.step_plane(phases[-1], rule))
    assert phases.pop() == reference.moved(phases[0], *find.displacement)
    return phases
