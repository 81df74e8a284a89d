"""The library of colonies, and searching it."""

from lifelab.app.model.events import Event, OnError, Post, TaskQueue
from lifelab.base.language import catalogue_of, languages
from lifelab.patterns.languages import translated
from lifelab.patterns.library import Colony, library


class Library:
    """The library is empty at first, because the reader of patterns may have to be compiled."""

    def __init__(self, post: Post, on_error: OnError) -> None:
        self.filled: Event[[]] = Event()
        self.colonies: tuple[Colony, ...] = ()
        self._tasks = TaskQueue(post, on_error)
        self._tasks.submit(_read, self._fill)

    def search(self, text: str, group: str | None) -> list[int]:
        """The numbers of the colonies that have all the words, in any language. Exact titles come first."""
        wanted = _folded(text).split()
        found = [
            number
            for number, colony in enumerate(self.colonies)
            if group in (None, colony.group) and all(word in _words_of(colony) for word in wanted)
        ]
        return sorted(found, key=lambda number: wanted not in _titles_of(self.colonies[number]))

    def close(self) -> None:
        self._tasks.close()

    def _fill(self, colonies: tuple[Colony, ...]) -> None:
        self.colonies = colonies
        self.filled.emit()


def _read() -> tuple[Colony, ...]:
    """A search needs every catalogue, and must not read them on the interface thread."""
    for language in languages():
        catalogue_of(language)
    return library()


def _spellings(*names: str) -> list[str]:
    return [_folded(translated(name, language) or "") for name in names for language in languages()]


def _titles_of(colony: Colony) -> list[list[str]]:
    return [title.split() for title in _spellings(colony.title, *colony.aliases)]


def _words_of(colony: Colony) -> str:
    return " ".join(_spellings(colony.title, colony.group, colony.discoverer or "", *colony.aliases))


def _folded(text: str) -> str:
    return text.casefold().replace("-", " ").replace("\N{CYRILLIC SMALL LETTER IO}", "\N{CYRILLIC SMALL LETTER IE}")
