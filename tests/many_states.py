"""Cells as a dict from (x, y) to state, which is how the slow readings take them."""

import numpy as np

import lifelab
from lifelab.cells.configuration import Configuration
from lifelab.cells.strips import Strips


def random_cells(seed, width, height, states, density=0.5):
    """`states` is a list to choose from."""
    chance = np.random.default_rng(seed)
    grid = chance.choice(states, (height, width)) * (chance.random((height, width)) < density)
    return {(int(x), int(y)): int(grid[y, x]) for y, x in np.argwhere(grid)}


def value_of(cells, rule, bounds=None):
    xs, ys = np.array([*cells], np.int64).reshape(-1, 2).T
    strips = Strips.from_points(xs, ys, np.array([*cells.values()], np.uint8))
    configuration = Configuration(strips, lifelab.Rule.parse(rule), bounds)
    return (lifelab.Board if configuration.is_board else lifelab.Pattern)(configuration)


def cells_of(value):
    strips = value.configuration.cells.strips()
    return dict(zip(map(tuple, strips.points().tolist()), strips.states().tolist(), strict=True))
