"""A solved puzzle, ready to be printed as text or JSON, drawn, or animated."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.puzzles.solutions import Solutions
from lifelab.views.puzzles.options import Options
from lifelab.views.puzzles.pictures import Picture

Batch = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Answer:
    """The parts that take work are functions, so that only those asked for are made."""

    text: bytes
    fields: Callable[[], dict[str, Any]]
    picture: Callable[[], Picture]
    search: Callable[[], Iterable[Picture]]

    def as_text(self) -> Iterator[bytes]:
        yield self.text

    def as_json(self, task: str) -> Iterator[bytes]:
        yield json.dumps({"task": task} | self.fields(), default=np.ndarray.tolist).encode() + b"\n"

    def as_pictures(self) -> Iterator[tuple[bytes, Picture]]:
        yield self.text, self.picture()

    def as_film(self) -> Iterator[Picture]:
        yield from self.search()
        yield self.picture()


@dataclass(frozen=True, slots=True)
class Listing:
    """Any number of answers, which are printed as they are found."""

    batches: Callable[[], Iterable[Batch]]
    text: Callable[[Batch], bytes]
    picture: Callable[[Any], Picture]
    search: Callable[[], Iterable[Picture]]
    values: Callable[[Batch], list[Any]] = np.ndarray.tolist

    def as_text(self) -> Iterator[bytes]:
        return map(self.text, self.batches())

    def as_json(self, task: str) -> Iterator[bytes]:
        yield b'{"task": %s, "answers": [' % json.dumps(task).encode()
        for index, batch in enumerate(self.batches()):
            yield (b", " if index else b"") + json.dumps(self.values(batch))[1:-1].encode()
        yield b"]}\n"

    def as_pictures(self) -> Iterator[tuple[bytes, Picture]]:
        for batch in self.batches():
            for index, solution in enumerate(batch):
                yield self.text(batch[index : index + 1]), self.picture(solution)

    def as_film(self) -> Iterator[Picture]:
        """The search for the first answer."""
        yield from self.search()
        for batch in self.batches():
            yield self.picture(batch[0])
            return


Report = Answer | Listing


def enumerated(
    solutions: Solutions,
    options: Options,
    text: Callable[[Batch], bytes],
    picture: Callable[[Any], Picture],
    search: Callable[[], Iterable[Picture]],
) -> Report:
    if options.count:
        count = solutions.count(options.limit)
        return Answer(b"%d\n" % count, lambda: {"answer": count}, lambda: picture(solutions.first()), search)
    return Listing(lambda: solutions.batches(options.limit), text, picture, search)


def spaced(grids: Batch, *, after_grid: bytes = b"") -> bytes:
    """A stack of rows or of grids, of numbers below 100, with one space between those in a row."""
    words = _words("{} ", 99)[grids]
    words[..., -1] = _words("{}\n", 99)[grids[..., -1]]
    return _joined(words, after_grid)


def aligned(grids: Batch) -> bytes:
    """Knight's tours: the numbers are right-aligned, and each is followed by a space."""
    cells = grids[0].size
    words = _words(f"{{:{max(len(str(cells)), 2)}}} ", cells)[grids]
    return _joined(_followed_by(words, b"\n"), b"\n")


def unspaced(rows: Batch, characters: bytes) -> bytes:
    """A line for each row, with a character for each number."""
    return _joined(np.frombuffer(characters, "S1")[rows], b"\n")


@cache
def _words(layout: str, largest: int) -> NDArray[np.bytes_]:
    return np.array([layout.format(number) for number in range(largest + 1)], np.bytes_)


def _joined(words: NDArray[np.bytes_], after_each: bytes) -> bytes:
    """NumPy pads short words with NULs."""
    return _followed_by(words.reshape(len(words), -1), after_each).tobytes().replace(b"\0", b"")


def _followed_by(words: NDArray[np.bytes_], end: bytes) -> NDArray[np.bytes_]:
    return np.concatenate([words, np.full((*words.shape[:-1], 1), end)], axis=-1)
