"""The examples in the help, worked out by the same engines as any game."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lifelab.patterns.board import Board
from lifelab.patterns.loading import load
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import phases_of

Frames = list[NDArray[np.bool_]]

_NEIGHBOURHOODS = {"birth": "obo2$bo!", "survival": "o$bo$2bo!", "loneliness": "o$bo!", "crowding": "obo$bo$obo!"}
_COLONIES = {"beehive": (6, 1), "blinker": (5, 2), "glider": (6, 24), "pulsar": (17, 3)}  # a torus's side, and period


def example_frames() -> dict[str, Frames]:
    return {name: _before_and_after(rle) for name, rle in _NEIGHBOURHOODS.items()} | {
        name: _cycle(name, *sizes) for name, sizes in _COLONIES.items()
    }


def _before_and_after(rle: str) -> Frames:
    """Only the middle cell changes, as it is the one that the example is about."""
    board = Board.empty(3, 3, edges="dead").place(Pattern.from_rle(rle), (0, 0))
    after = board.to_array()
    after[1, 1] = board.advance(1)[1, 1].alive
    return [board.to_array(), after]


def _cycle(name: str, side: int, period: int) -> Frames:
    return [phase.to_array() for phase in islice(phases_of(load(name, board=(side, side))), period)]
