"""The user's starts in order, from an iterable, a file, a pipe or a folder. Only the batches in flight are held."""

import io
import os
import re
import time
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lifelab.base import limits
from lifelab.base.errors import InputError, blaming, notify, quoted
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, mark_as_input
from lifelab.base.language import Message
from lifelab.cells.strips import Strips
from lifelab.censuses.starts.chunks import CHUNK, chunks_of_file, chunks_of_path
from lifelab.censuses.starts.given import Given, Start, start_of, start_of_document
from lifelab.censuses.starts.rle_text import holds_rles, starts_in
from lifelab.formats.pastes import unwrapped
from lifelab.formats.reading import read_documents
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.sources import label_of
from lifelab.rules.rule import LIFE, Rule

Starts = FilePath | Iterable[Pattern | Board | str | os.PathLike[str]]
# In a stream, None stands for a moment in which nothing came.
_Items = Iterator[Start | None]

_BATCH_SECONDS = 0.25  # A slow generator's starts are run as they come.
_BATCH_SIZE = 1 << 19  # in characters, so that a batch of large starts is short
_CHARACTERS_A_STRIP = 16
_SKIPPED_AT_ONCE = 1 << 12
# The marks of formats whose text could be taken for runs.
_OTHER_FORMAT = re.compile(r"(?m)^\s*(?:\[M2\]|#MCell|#Life)|\A\s*(?:!.*\n[!.O*]|[\[{<])")


class Stream:
    def __init__(self, starts: Starts, chosen_rule: Rule | None) -> None:
        """With no rule chosen, the census takes that of the first start."""
        self._is_chosen = chosen_rule is not None
        self._items = _items_of(starts, chosen_rule)
        self.rule = chosen_rule or self._rule_of_first()
        self._suitable: set[Rule | str | None] = {None, self.rule}
        self._has_told = False
        self._expected: tuple[int, int, InputError] | None = None  # the digest is what is still lacking
        self.has_ended = False
        self.failure: Exception | None = None  # what ended it early

    def take(self, numbers: range) -> Given:
        """The next starts, which get these numbers. There may be fewer, or none, though the stream goes on."""
        starts: list[Start] = []
        size = 0
        deadline = time.monotonic() + _BATCH_SECONDS
        try:
            for start in self._items:
                if start is None:
                    break
                starts.append(start if start.rule in self._suitable else self._in_another_rule(start))
                size += _size_of(start)
                if len(starts) == len(numbers) or size > _BATCH_SIZE or time.monotonic() > deadline:
                    break
            else:
                self.has_ended = True
        except Exception as error:  # The starts before it are still counted and stored.
            self.failure = error
            self.has_ended = True
        batch = Given(numbers.start, starts)
        if self._expected:
            self._check(batch, *self._expected)
        return batch

    def expect(self, count: int, digest: int, refusal: InputError) -> None:
        """Have `take` raise the refusal unless the first starts have this digest."""
        self._expected = count, digest, refusal

    def _check(self, batch: Given, count: int, digest: int, refusal: InputError) -> None:
        digest = (digest - batch[: count - batch.start].stack(self.rule)[0].digest()) % 2**64
        self._expected = (count, digest, refusal) if batch.stop < count else None
        if (self.has_ended and not self.failure) if self._expected else digest:
            raise refusal

    def skip(self, count: int) -> int | None:
        """Pass over the first starts, and return their digest. None if there are not so many."""
        done = 0
        digest = 0
        while done < count and not self.has_ended:
            batch = self.take(range(done, count)[:_SKIPPED_AT_ONCE])
            digest += batch.stack(self.rule)[0].digest()
            done = batch.stop
        if self.failure:
            raise self.failure
        return digest % 2**64 if done == count else None

    def _rule_of_first(self) -> Rule:
        seen = []
        for start in filter(None, self._items):
            seen.append(start)
            if not isinstance(start.cells, InputError) or len(seen) == _SKIPPED_AT_ONCE:
                break
        self._items = chain(seen, self._items)
        with blaming(Message("start {seen}", seen=len(seen))):
            return Rule.parse(seen[-1].rule or LIFE) if seen else LIFE

    def _in_another_rule(self, start: Start) -> Start:
        """Or in another spelling of the census's own."""
        try:
            is_same = Rule.parse(start.rule or LIFE) == self.rule
        except InputError:
            is_same = False
        if not (is_same or self._is_chosen):
            fault = Message(
                "it is for the rule {rule}, not {other_rule}. To run all in one rule, give --rule",
                rule=quoted(start.rule),
                other_rule=self.rule,
            )
            return start._replace(cells=InputError(fault))
        if not (is_same or self._has_told or start.rule == LIFE):
            notify(
                "A start is for the rule {rule}. It is given {other_rule}, as all the starts are.",
                rule=quoted(start.rule),
                other_rule=self.rule,
            )
            self._has_told = True
        if len(self._suitable) < _SKIPPED_AT_ONCE:
            self._suitable.add(start.rule)
        return start


def _size_of(start: Start) -> int:
    cells = start.cells
    return (
        len(cells) if isinstance(cells, str) else _CHARACTERS_A_STRIP * len(cells) if isinstance(cells, Strips) else 0
    )


def _items_of(starts: Starts, rule: Rule | None) -> _Items:
    if isinstance(starts, str | os.PathLike):
        return _in_path(starts, rule)
    if isinstance(starts, io.IOBase):
        return _in_text(chunks_of_file(starts), str(getattr(starts, "name", Message("the stream"))), rule)
    if isinstance(starts, Pattern | Board | bytes) or not isinstance(starts, Iterable):
        raise InputError("starts must be a path or an iterable of patterns, not {type}", type=type(starts).__name__)
    return _in_iterable(starts, rule)


def _in_iterable(items: Iterable[object], rule: Rule | None) -> _Items:
    for item in items:
        try:
            if isinstance(item, Pattern | Board):
                yield start_of(item.configuration, rule)
            elif isinstance(item, os.PathLike):
                yield from _in_file_of_folder(Path(item), rule)
            elif isinstance(item, str):
                yield from list(starts_in([item], "", rule)) or _in_other_format(item, "", rule)
            else:
                raise InputError("expected a Pattern, the text of one or a Path, not {type}", type=type(item).__name__)
        except InputError as error:
            yield Start(error)


def mark_as_inputs(path: FilePath) -> None:
    """So that no output can replace a file of starts."""
    for file in _files_in(Path(path)) if _is_folder(path) else [path]:
        mark_as_input(file, Content.COLLECTION)


def _in_path(path: FilePath, rule: Rule | None) -> _Items:
    mark_as_inputs(path)
    if _is_folder(path):
        return chain.from_iterable(_in_file_of_folder(file, rule) for file in _files_in(Path(path)))
    if path != STANDARD_STREAM and not os.path.exists(path):  # noqa: PTH110
        raise InputError("cannot read {path}: there is no such file or folder", path=path)
    return _in_text(chunks_of_path(path), label_of(path), rule)


def _is_folder(path: FilePath) -> bool:
    return path != STANDARD_STREAM and os.path.isdir(path)  # noqa: PTH112 - pathlib raises for too long a name


def _files_in(folder: Path) -> list[Path]:
    """At any depth, without the hidden ones. `2.rle` comes before `10.rle`, as a generator wrote them."""

    def in_natural_order(file: Path) -> list[object]:
        words = re.split(r"([0-9]{1,100})", file.relative_to(folder).as_posix())
        return [[int(word) if index % 2 else word for index, word in enumerate(words)], file]

    files = (file for file in folder.rglob("*") if file.is_file())
    shown = (file for file in files if not any(part.startswith(".") for part in file.relative_to(folder).parts))
    return sorted(shown, key=in_natural_order)


def _in_file_of_folder(file: Path, rule: Rule | None) -> _Items:
    """A file that cannot be read is one faulty start."""
    try:
        yield from _in_text(chunks_of_path(file), str(file), rule)
    except InputError as error:
        yield Start(error)


def _in_text(chunks: Iterator[str | None], source: str, rule: Rule | None) -> _Items:
    """RLEs are taken as they come. A text in any other format is read whole."""
    head = ""
    for chunk in chunks:
        if chunk is None:
            yield None
            continue
        head += chunk
        if len(head) > limits.FILE_BYTES:
            raise InputError(
                "{source}: its text is larger than the limit of {file_bytes:,} bytes",
                source=source,
                file_bytes=limits.FILE_BYTES,
            )
        if len(head) <= 4 * CHUNK and _begins_rles(head):
            yield from starts_in(chain([head], chunks), source, rule)
            return
    if holds_rles(plain := unwrapped(head)) and not _OTHER_FORMAT.search(plain):
        yield from starts_in([plain], source, rule)
    elif head.strip():
        yield from _in_other_format(head, source, rule)


def _begins_rles(text: str) -> bool:
    """What was pasted from a forum or an e-mail must be unwrapped as a whole."""
    return holds_rles(text) and not _OTHER_FORMAT.search(text) and unwrapped(text).split() == text.split()


def _in_other_format(text: str, source: str, rule: Rule | None) -> list[Start]:
    try:
        documents = read_documents(text, None, rule)
        return [start_of_document(document, rule)._replace(source=source) for document in documents]
    except InputError as error:
        return [Start(error, None, source)]
