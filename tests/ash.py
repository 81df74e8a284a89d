"""Taking the census of a start that a test has built, through the same workers as random starts."""

from collections import Counter
from unittest.mock import patch

import numpy as np
import reference

import lifelab
from lifelab.analysis.objects.separation import Separator
from lifelab.cells.packed import pack
from lifelab.censuses.plane.long_soups import LongSoups
from lifelab.geometry.points import point
from lifelab.jit.scalars import Flag


def fate_on_plane(cells, rule="B3/S23", max_generations=100_000):
    rule = lifelab.Rule.parse(rule)
    soups = LongSoups(rule, max_generations, Separator(rule), Flag())
    return soups.fate(np.array(sorted(point(x, y) for x, y in cells)))


def codes(fate):
    return Counter(species.code for species in fate.objects.elements())


def census_of_board(cells, width, height, edges, rule="B3/S23"):
    """The record and the objects of one board."""

    def fill(rows, *_):
        board = pack(reference.grid_of(cells, width, height)).ravel()
        rows[: len(board)] = board

    records = []
    with patch("lifelab.censuses.boards.worker.fill_at_random", fill):
        result = lifelab.census(1, board=(width, height), edges=edges, rule=rule, each=records.append, keep_going=True)
    return records[0], result.objects


def record_of(seed, **options):
    """The plane soup with this whole seed."""
    records = []
    lifelab.census(int(seed[-1]) + 1, seed=seed[:-1], each=records.append, threads=1, **options)
    return records[-1]
