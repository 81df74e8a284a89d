"""From what a user names to what it says: a file, `-`, one of several patterns in a file, a colony or an apgcode."""

import os
import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from lifelab.base.errors import InputError, blaming, notify, quoted
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, mark_as_input, read_text
from lifelab.base.language import Message
from lifelab.formats.codes import CODE, read_apgcode
from lifelab.formats.document import Document
from lifelab.formats.reading import read_documents
from lifelab.formats.rle import SeveralRles
from lifelab.patterns.library import named_document, suggestion
from lifelab.rules.files.search import Places, looking_in
from lifelab.rules.rule import Rule


def read_source(source: FilePath, symbols: str | None = None, rule: Rule | None = None) -> Document:
    """A file comes before a colony of the same name."""
    if not isinstance(source, str) or source == STANDARD_STREAM or _is_file(source):
        return _chosen(source, None, symbols, rule)
    path, _, choice = source.rpartition("#")
    if path == STANDARD_STREAM or _is_file(path):
        return _chosen(path, choice, symbols, rule)
    if CODE.fullmatch(source.strip()):
        return read_apgcode(source, rule)
    if document := named_document(source):
        return document
    if os.path.isdir(source) or any(mark in source for mark in "./\\"):  # noqa: PTH112
        return _chosen(source, None, symbols)  # which says why it cannot be read
    raise InputError(
        "there is no file or named pattern {source}. {other_source}",
        source=quoted(source),
        other_source=suggestion(source),
    )


def read_file(path: FilePath) -> list[Document]:
    """Every pattern in a file."""
    documents = _documents_in(path)
    with blaming(label_of(path)):
        return list(documents)


def label_of(source: FilePath) -> str:
    return Message("standard input") if source == STANDARD_STREAM else str(source)


def rule_files_beside(source: FilePath) -> AbstractContextManager[None]:
    """Within this block, a rule's name is also looked for in the folder of the source, if that is a file."""
    path = str(source) if _is_file(str(source)) else str(source).rpartition("#")[0]
    return looking_in(Places(beside=Path(path).absolute().parent if _is_file(path) else None))


def _is_file(path: str) -> bool:
    """Whether the path is a file or a pipe. pathlib is not used, because it fails on a long apgcode."""
    return os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112


def _documents_in(path: FilePath, symbols: str | None = None, rule: Rule | None = None) -> Sequence[Document]:
    text = read_text(path)
    with blaming(label_of(path)), rule_files_beside(path):
        documents = read_documents(text, symbols, rule)
    # Saving one pattern over a collection would lose the others.
    mark_as_input(path, Content.COLLECTION if len(documents) > 1 else Content.PATTERN)
    return documents


def _chosen(path: FilePath, choice: str | None, symbols: str | None, rule: Rule | None = None) -> Document:
    documents = _documents_in(path, symbols, rule)
    if choice is not None:
        mark_as_input(path, Content.COLLECTION)
    with blaming(label_of(path)):
        if isinstance(documents, SeveralRles):
            return _chosen_rle(documents, path, choice)
        if choice is None and len(documents) == 1:
            return documents[0]
        if choice is not None and (document := _named(documents, choice) or _numbered(documents, choice)):
            return document
        if choice is not None and choice.isdecimal() and len(documents) == 1:
            raise InputError("it holds one pattern, so there is no number {choice}", choice=quoted(choice))
        names = ", ".join(quoted(document.notes.name) for document in documents[:20])
        raise InputError("choose one of its templates, as in {path}#NAME. It has {names}", path=path, names=names)


def _chosen_rle(documents: SeveralRles, path: FilePath, choice: str | None) -> Document:
    count = Message("{count:,} pattern", "{count:,} patterns", count=len(documents))
    if choice is None:
        second = "-- -#2" if path == STANDARD_STREAM else f"{path}#2"  # or it would be taken for an option
        notify(
            "{path} holds {count}, and the first is taken. For the second, give {second}",
            path=label_of(path),
            count=count,
            second=second,
        )
        return documents[0]
    document = _numbered(documents, choice) if choice.isdecimal() else _named(documents, choice)
    if document is None:
        raise InputError(
            "it holds {count}: choose from #1 to #{documents} or by name, not {choice}",
            count=count,
            documents=len(documents),
            choice=quoted(choice),
        )
    return document


def _named(documents: Sequence[Document], name: str) -> Document | None:
    return next((document for document in documents if document.notes.name.casefold() == name.casefold()), None)


def _numbered(documents: Sequence[Document], number: str) -> Document | None:
    """The document with this number, counted from 1, if there is one."""
    is_there = re.fullmatch(r"\d{1,18}", number) and 1 <= int(number) <= len(documents)
    return documents[int(number) - 1] if is_there else None
