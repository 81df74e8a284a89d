"""Reading and writing the user's files."""

import gzip
import io
import os
import secrets
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from lifelab.base import limits
from lifelab.base.errors import InputError

FilePath = str | os.PathLike[str]
STANDARD_STREAM = "-"

_GZIP_MARK = b"\x1f\x8b"
_PIECE = 1 << 24


def read_text(path: FilePath, limit: int = limits.FILE_BYTES) -> str:
    """The text of a file, gunzipped if need be, with plain line ends. The string `-` is standard input."""
    import webencodings

    try:
        if path != STANDARD_STREAM and Path(path).stat().st_size > limit:
            raise _TooLargeError
        with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else Path(path).open("rb") as stream:
            data = _read_whole(stream, limit)
        if data.startswith(_GZIP_MARK):
            data = _gunzipped(data, limit)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path}: the gzip data is cut off or damaged ({error})") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except _TooLargeError:
        raise InputError(f"{path}: its text is larger than the limit of {limit:,} bytes") from None
    return with_plain_line_ends(webencodings.decode(data, "utf-8")[0])


def with_plain_line_ends(text: str) -> str:
    """The first kind is what Windows makes of a CRLF that is written in text mode."""
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


class _TooLargeError(Exception):
    pass


def _read_whole(stream: BinaryIO, limit: int) -> bytes:
    """A pipe has no size to check beforehand."""
    data = io.BytesIO()
    while piece := stream.read(_PIECE):
        if data.tell() + data.write(piece) > limit:
            raise _TooLargeError
    return data.getvalue()


def _gunzipped(data: bytes, limit: int) -> bytes:
    with gzip.open(io.BytesIO(data)) as stream:
        if stream.seek(limit + 1) > limit:  # measures it without holding it
            raise _TooLargeError
        stream.seek(0)
        return stream.read()


def check_writable(path: FilePath) -> None:
    """Refuse now what `atomic_writer` would refuse at the end of a long run."""
    with suppress(_RehearsalOverError):
        if not _is_special(Path(path)) or Path(path).is_dir():
            with atomic_writer(path):
                raise _RehearsalOverError


class _RehearsalOverError(Exception):
    pass


def _is_special(path: Path) -> bool:
    return os.path.exists(path) and not path.is_file()  # noqa: PTH110 - pathlib raises for a name that is too long


@contextmanager
def atomic_writer(path: FilePath) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well."""
    try:
        if _is_special(Path(path)):
            # A pipe or a device must not be replaced, and a folder fails to open.
            with Path(path).open("w", encoding="utf-8", newline="\n") as stream:
                yield stream
        else:
            yield from _write_and_replace(Path(path).resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _write_and_replace(target: Path) -> Iterator[TextIO]:
    draft = target.with_name(f".lifelab-{secrets.token_hex(6)}.part")
    stream = draft.open("x", encoding="utf-8", newline="\n")
    try:
        with stream:
            if target.exists():
                target.open("a").close()  # a read-only file is refused now, not overwritten later
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
