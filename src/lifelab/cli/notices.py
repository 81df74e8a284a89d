"""Messages for standard error."""

import logging
import sys


def tell(message: str) -> None:
    """A path in a message may hold anything, so control characters are spelled out."""
    shown = "".join(character if character.isprintable() else repr(character)[1:-1] for character in message)
    print(shown, file=sys.stderr, flush=True)


class _OnceEach(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._told: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self._told:
            self._told.add(record.getMessage())
            tell(record.getMessage())


def show_notices() -> None:
    """What the library logs, such as that it is compiling."""
    log = logging.getLogger("lifelab")
    log.setLevel(logging.INFO)
    log.handlers = [_OnceEach()]
