"""Reading and writing the user's files.

Every output is written here, so this is where data is guarded. No output replaces a store. A file that this
process has read is replaced only by the same kind of content: a pattern by a pattern, and settings by settings.
"""

import gzip
import io
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from enum import Enum
from pathlib import Path
from typing import BinaryIO, TextIO

from lifelab.base import limits
from lifelab.base.errors import InputError, cause_of
from lifelab.base.language import Message

FilePath = str | os.PathLike[str]
STANDARD_STREAM = "-"

_GZIP_MARK = b"\x1f\x8b"
_SQLITE_MARK = b"SQLite format 3\0"
# SQLite keeps the first three beside a database, and a running census keeps the lock.
_BESIDE_A_STORE = re.compile(r"(.+)-(?:journal|wal|shm)|\.(.+)\.lock")
_WINDOWS_NAME = re.compile(r'[^<>:"|?*]{1,255}')
_PIECE = 1 << 24


class Content(Enum):
    """What a file holds, in the words of a message."""

    PATTERN = Message("a pattern")
    COLLECTION = Message("a collection of patterns")
    SETTINGS = Message("settings")
    PUZZLE = Message("a puzzle")
    PICTURE = Message("a picture")
    RESULT = Message("a result")


_inputs: dict[tuple[int, ...], Content] = {}  # by fingerprint
_temporary_files: set[Path] = set()


def read_text(path: FilePath, limit: int = limits.FILE_BYTES, *, content: Content | None = None) -> str:
    """The text of a file, gunzipped if need be, with plain line ends. The string `-` is standard input.

    A caller that learns the `content` only by parsing the text calls `mark_as_input` itself.
    """
    import webencodings

    is_standard_input = path == STANDARD_STREAM
    name = Message("standard input") if is_standard_input else path
    if is_standard_input and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    try:
        if not is_standard_input and Path(path).stat().st_size > limit:
            raise _TooLargeError
        with nullcontext(sys.stdin.buffer) if is_standard_input else Path(path).open("rb") as stream:
            data = _read_whole(stream, limit)
        if data.startswith(_GZIP_MARK):
            data = _gunzipped(data, limit)
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError("{name}: the gzip data is cut off or damaged ({error})", name=name, error=error) from None
    except OSError as error:
        raise InputError("cannot read {name}: {cause}", name=name, cause=cause_of(error)) from None
    except _TooLargeError:
        raise InputError(
            "{name}: its text is larger than the limit of {limit:,} bytes", name=name, limit=limit
        ) from None
    if content:
        mark_as_input(path, content)
    return with_plain_line_ends(webencodings.decode(data, "utf-8")[0])


def mark_as_input(path: FilePath, content: Content) -> None:
    """Let only this kind of content replace the file, for as long as it stays as it is."""
    with suppress(OSError):  # standard input need not be a file
        status = os.fstat(sys.stdin.fileno()) if path == STANDARD_STREAM else Path(path).stat()
        _inputs[_fingerprint(status)] = content


def _fingerprint(status: os.stat_result) -> tuple[int, ...]:
    """It is the same through every link to a file, and differs once the file is changed or its inode is reused."""
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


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


@contextmanager
def atomic_writer(path: FilePath, content: Content = Content.PATTERN) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well, and if no store or input is lost by that."""
    with _naming_failures(path):
        if _is_special(path):
            # A pipe or a device must not be replaced, and a folder fails to open.
            with Path(path).open("w", encoding="utf-8", newline="\n") as stream:
                yield stream
            return
        target = _real_path(path)
        _refuse_to_destroy(path, content)
        with _temporary_beside(target) as temporary:
            with temporary.open("x", encoding="utf-8", newline="\n") as stream:
                if target.exists():
                    shutil.copymode(target, temporary)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _refuse_to_destroy(path, content)  # a census may have begun there in the meantime
            temporary.replace(target)


def check_writable(path: FilePath, content: Content = Content.PATTERN) -> None:
    """Refuse now what `atomic_writer` would refuse at the end of a long run."""
    with _naming_failures(path):
        if not _is_special(path):
            # The trial file has another name, so it does not show this fault.
            if sys.platform == "win32" and not _WINDOWS_NAME.fullmatch(Path(path).name):
                raise InputError(
                    'cannot write {path}: on Windows, a name has at most 255 characters, and none of <>:"|?*', path=path
                )
            _refuse_to_destroy(path, content)
            with _temporary_beside(_real_path(path)) as temporary:
                temporary.touch()
        elif Path(path).is_dir():
            raise InputError("cannot write {path}: it is a folder", path=path)


def check_distinct(outputs: Mapping[str, FilePath]) -> None:
    """Refuse outputs that would replace one another. Each key says what asks for its file, such as `--csv`."""
    owners: dict[object, str] = {}
    for label, path in outputs.items():
        with _naming_failures(path):
            if not _is_special(path) and (owner := owners.setdefault(_place(path), label)) != label:
                raise InputError(
                    "{label} would overwrite {path}, which {owner} writes too. Name another file",
                    label=label,
                    path=path,
                    owner=owner,
                )


def remove_temporary_files() -> None:
    """For a process that is about to end without waiting for its other threads."""
    for temporary in list(_temporary_files):
        with suppress(OSError):
            temporary.unlink()


def _refuse_to_destroy(path: FilePath, content: Content) -> None:
    target = _real_path(path)
    if _is_store(target):
        raise InputError("cannot write {path}: it is a store or another database. Name another file", path=path)
    if (store := _store_beside(target)) and _is_store(store):
        raise InputError(
            "cannot write {path}: that file belongs to the store {name}. Name another file", path=path, name=store.name
        )
    if target.exists():
        held = _inputs.get(_fingerprint(target.stat()), content)
        if held is not content:
            raise InputError(
                "cannot write {path}: it was read as {held}, and {content} would overwrite it. Name another file",
                path=path,
                held=held.value,
                content=content.value,
            )
        target.open("a").close()  # a read-only file is refused, although its folder would let it be replaced


def _is_store(path: Path) -> bool:
    """Whether it is an SQLite database, or will be one when a running census first saves."""
    if path.is_file():
        with path.open("rb") as stream:
            if stream.read(len(_SQLITE_MARK)) == _SQLITE_MARK:
                return True
    return _is_locked(path.with_name(f".{path.name}.lock"))


def _is_locked(lock: Path) -> bool:
    """A census that was killed leaves its lock file behind, but SQLite's lock on it has ended."""
    if not os.path.isfile(lock):  # noqa: PTH113 - pathlib raises for a name that is too long
        return False
    import sqlite3

    try:
        with closing(sqlite3.connect(lock, timeout=0)) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _store_beside(path: Path) -> Path | None:
    """The store whose journal or lock would have this name."""
    match = _BESIDE_A_STORE.fullmatch(path.name)
    return path.parent / (match[1] or match[2]) if match else None


def _place(path: FilePath) -> object:
    """A value that is equal for all names of one file, and for a store and its journal, even before they exist."""
    target = _real_path(path)
    target = _store_beside(target) or target
    if target.exists():
        return _fingerprint(target.stat())
    return str(target).casefold() if sys.platform in ("win32", "darwin") else target


def _real_path(path: FilePath) -> Path:
    """Unlike `Path.resolve`, this raises no RuntimeError for a loop of links."""
    return Path(os.path.realpath(path))


def _is_special(path: FilePath) -> bool:
    """Whether it is a pipe, a device or a folder."""
    file = Path(path)
    return os.path.exists(file) and not file.is_file()  # noqa: PTH110 - pathlib raises for a name that is too long


@contextmanager
def _temporary_beside(target: Path) -> Iterator[Path]:
    temporary = target.with_name(f".lifelab-{os.urandom(6).hex()}.part")
    _temporary_files.add(temporary)
    try:
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)
        _temporary_files.discard(temporary)


@contextmanager
def _naming_failures(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("cannot write {path}: {cause}", path=path, cause=cause_of(error)) from None
