from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab.analysis.objects.clusters import Ash
from lifelab.cells.packed import pack
from lifelab.cells.shapes import Space
from lifelab.censuses.boards.clusters import TorusClustering
from lifelab.censuses.boards.worker import _BatchAsh, add_clusters_of_boards
from lifelab.geometry.rectangles import Size
from lifelab.jit.cache import compiled
from lifelab.jit.scalars import Flag
from lifelab.jit.status import Status
from lifelab.rules.rule import LIFE
from lifelab.settle.boards import Boards


def clusters_of(grids, by_windows):
    """For each board, and whether the windows took them all, so that nothing was labelled."""
    count, height, width = grids.shape
    batch_ash, boards, ash = _BatchAsh(), Boards(Size(width, height), Flag()), Ash(LIFE, Space(width, height, True))
    boards.hold(count)
    boards.settled = boards.envelope = np.array([pack(grid) for grid in grids])
    boards.period[:] = 1
    batch_ash.boards, batch_ash.ash, batch_ash.clustering = boards, ash, TorusClustering(ash)
    batch_ash.clustering.suits &= by_windows
    batch_ash.reserve(ends=count)
    while compiled(add_clusters_of_boards)(batch_ash) == Status.NO_ROOM:
        ash.make_room()
    found = np.split(ash.found[: ash.found_count], batch_ash.ends[: count - 1])
    return [Counter(ash.shapes[number] for number in own) for own in found], ash.envelope.count == 0


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.integers(32, 130) | st.sampled_from([32, 56, 64]), st.integers(1, 45))
def test_windows_find_the_clusters_that_labelling_does(seed, width, height):
    grids = np.random.default_rng(seed).random((12, height, width)) < np.linspace(0.08, 0, 12)[:, None, None]
    grids[-1, 0, 0] = grids[-1, 0, -1] = True
    found, took_the_last = clusters_of(grids, by_windows=True)[0], clusters_of(grids[-1:], by_windows=True)[1]
    assert found == clusters_of(grids, by_windows=False)[0]
    assert took_the_last or height < 3
