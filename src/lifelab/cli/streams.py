"""Standard streams that may be full, closed or gone with their terminal."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from lifelab.base.errors import InputError, cause_of
from lifelab.base.language import Message


class OutputError(InputError):
    """Standard output failed. It is no OSError, as Typer and Rich would end the program over one in silence."""


class ClosedPipeError(OutputError):
    """The program that read standard output has stopped reading."""


def guard_standard_streams() -> None:
    """Make a failure of standard output raise `OutputError`, and let one of standard error pass."""
    # Each takes the lowest free descriptor, which a file that is opened later would otherwise get.
    if sys.stdin is None:
        os.open(os.devnull, os.O_RDONLY)
    if sys.stdout is None:
        sys.stdout = _unwritable_stream()
    if sys.stderr is None:
        sys.stderr = _unwritable_stream()
    sys.stdout = _guarded(sys.stdout, raises=True)
    sys.stderr = _guarded(sys.stderr, raises=False)


def write_output_as_a_file() -> None:
    """Windows would give a pipe its own code page and line ends."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _unwritable_stream() -> TextIO:
    return os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8")


def _guarded(stream: TextIO, *, raises: bool) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    return io.TextIOWrapper(
        _GuardedBuffer(stream, raises=raises),
        _encoding_for(stream),
        errors="backslashreplace",  # a seed that the console cannot show must not lose a census
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


def _encoding_for(stream: TextIO) -> str:
    """Windows gives a file or a pipe a code page, which may have no Russian letters. Its console takes UTF-8 anyway."""
    return "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else stream.encoding


class _GuardedBuffer(io.BufferedIOBase):
    """The bytes of a stream. After its first failure they are discarded, so that clean-up does not fail too."""

    def __init__(self, stream: TextIO, *, raises: bool) -> None:
        self._stream = stream
        self._raises = raises

    @property
    def name(self) -> Any:
        return self._stream.name

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        # Under `python -u` the buffer is a raw file, which may take only a part.
        left = memoryview(data).cast("B")
        size = len(left)
        try:
            while left:
                left = left[self._stream.buffer.write(left) :]
        except OSError as error:
            self._fail(error)
        return size

    def flush(self) -> None:
        try:
            self._stream.buffer.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        null = os.open(os.devnull, os.O_WRONLY)
        os.dup2(null, self.fileno())
        os.close(null)
        if not self._raises:
            return
        if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise ClosedPipeError("cannot write standard output: its reader has closed the pipe") from None
        reason = Message("it is closed") if error.errno == errno.EBADF else cause_of(error)
        raise OutputError("cannot write standard output: {cause}", cause=reason) from None
