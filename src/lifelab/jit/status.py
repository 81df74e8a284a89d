"""Why a kernel came back."""

from enum import IntEnum, auto


class Status(IntEnum):
    """No status is 0, so an element of a new array is never taken for one."""

    DONE = auto()
    PAUSED = auto()  # It has done its share of work for one call. Call it again.
    NO_ROOM = auto()  # Enlarge its arrays with `make_room`, and call it again. It has lost nothing.
    STOPPED = auto()  # Another thread raised its flag.
    TIME_UP = auto()  # It reached its limit on generations or on work.
    TOO_LARGE = auto()  # The pattern passed a limit on size.
    REPEATS = auto()  # The pattern seems to repeat, with a period that this kernel cannot prove.
    BAD_INPUT = auto()  # The text that it reads has a fault, which its struct describes.


class StoppedError(Exception):
    """The work was cancelled through its flag."""
