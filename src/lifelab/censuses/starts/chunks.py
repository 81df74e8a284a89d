"""The text of a file or a pipe, a piece at a time."""

import io
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any

from lifelab.base.errors import InputError, cause_of
from lifelab.base.files import STANDARD_STREAM, FilePath
from lifelab.base.interrupts import in_background, is_done_soon
from lifelab.base.language import Message
from lifelab.patterns.sources import label_of

CHUNK = 1 << 16
_GZIP_MARK = b"\x1f\x8b"


def chunks_of_path(path: FilePath) -> Iterator[str | None]:
    """A pipe is read by another thread, so that a census can end or save while nothing comes."""
    chunks = _read_chunks(path)
    if path != STANDARD_STREAM and Path(path).is_file():
        yield from chunks
        return
    while True:
        reading = in_background(lambda: next(chunks, None))
        while not is_done_soon(reading):
            yield None
        if (chunk := reading.result()) is None:
            return
        yield chunk


def _read_chunks(path: FilePath) -> Iterator[str]:
    if path == STANDARD_STREAM and sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    try:
        # Python cannot exit while a thread waits in the buffered standard input.
        piped = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer) if path == STANDARD_STREAM else None
        with nullcontext(piped) if piped else Path(path).open("rb", buffering=0) as stream:
            yield from chunks_of_file(stream)
    except (EOFError, zlib.error) as error:
        raise InputError(
            "{path}: the gzip data is cut off or damaged ({error})", path=label_of(path), error=error
        ) from None
    except OSError as error:
        raise InputError("cannot read {path}: {cause}", path=label_of(path), cause=cause_of(error)) from None


def chunks_of_file(stream: Any) -> Iterator[str]:
    """The text, gunzipped if need be, with plain line ends."""
    import webencodings

    first = stream.read(CHUNK)
    pieces: Iterator[Any] = chain([first], iter(lambda: stream.read(CHUNK), first[:0]))
    if isinstance(first, bytes):
        pieces, _ = webencodings.iter_decode(_gunzipped(pieces) if first.startswith(_GZIP_MARK) else pieces, "utf-8")
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    yield from (line_ends.decode(piece.replace("\r\r\n", "\n")) for piece in pieces)
    yield line_ends.decode("", final=True)


def _gunzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """`gzip` wants a buffered file. A file that was appended to has several members."""
    member = None
    for piece in pieces:
        while piece:
            member = member or zlib.decompressobj(16 + zlib.MAX_WBITS)
            yield member.decompress(piece, CHUNK)
            piece = member.unused_data if member.eof else member.unconsumed_tail
            member = None if member.eof else member
    if member:
        raise EOFError(Message("it ends too soon"))
