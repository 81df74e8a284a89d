"""Reading and writing the user's files."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from lifelab.base import limits
from lifelab.base.errors import InputError

FilePath = str | os.PathLike[str]


def read_text(path: FilePath) -> str:
    import webencodings

    try:
        if Path(path).stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path}: larger than the limit of {limits.FILE_BYTES:,} bytes")
        return webencodings.decode(Path(path).read_bytes(), "utf-8")[0]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


@contextmanager
def atomic_writer(path: FilePath) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well."""
    try:
        if Path(path).exists() and not Path(path).is_file():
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
