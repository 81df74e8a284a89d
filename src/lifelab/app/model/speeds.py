"""The paces at which a game can run."""

from typing import NamedTuple


class Speed(NamedTuple):
    rate: int  # frames a second
    step: int  # generations a frame

    @property
    def big_step(self) -> int:
        return max(10, self.step)


SPEEDS = (
    *(Speed(rate, 1) for rate in (1, 2, 5, 10, 20, 30, 60)),
    *(Speed(60, 2**exponent) for exponent in (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24)),
)
USUAL_SPEED = SPEEDS.index(Speed(10, 1))
