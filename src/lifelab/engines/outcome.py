"""Why a long kernel came back."""

DONE = 0
NO_ROOM = 1  # call `make_room`, then the kernel again: it has lost nothing
STOPPED = 2
TIME_UP = 3
OUTGREW = 4


class StoppedError(Exception):
    """The work was cancelled through its flag."""
