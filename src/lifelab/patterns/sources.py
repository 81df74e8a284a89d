"""From what a user names to what it says: a file, `-`, a template in a file, a colony or an apgcode."""

import os

from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.files import STANDARD_STREAM, FilePath, read_text
from lifelab.patterns.formats.codes import CODE, read_apgcode
from lifelab.patterns.formats.document import Document
from lifelab.patterns.formats.reading import read_documents
from lifelab.patterns.library import named_document, suggestion
from lifelab.rules.rule import Rule


def read_source(source: FilePath, symbols: str | None = None, rule: Rule | None = None) -> Document:
    """A file comes before a colony of the same name."""
    if not isinstance(source, str) or source == STANDARD_STREAM or _is_file(source):
        return _chosen(source, None, symbols, rule)
    path, _, template = source.rpartition("#")
    if _is_file(path):
        return _chosen(path, template, symbols)
    if CODE.fullmatch(source.strip()):
        return read_apgcode(source)
    if document := named_document(source):
        return document
    if os.path.isdir(source) or any(mark in source for mark in "./\\"):  # noqa: PTH112
        return _chosen(source, None, symbols)  # which says why it cannot be read
    raise InputError(f"there is no file or named pattern {quoted(source)}. {suggestion(source)}")


def read_file(path: FilePath, symbols: str | None = None, rule: Rule | None = None) -> list[Document]:
    text = read_text(path)
    with blaming(label_of(path)):
        return read_documents(text, symbols, rule)


def label_of(source: FilePath) -> str:
    return "standard input" if source == STANDARD_STREAM else str(source)


def _is_file(path: str) -> bool:
    """A pipe counts. Unlike pathlib, these do not fail on a long apgcode."""
    return os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112


def _chosen(path: FilePath, name: str | None, symbols: str | None, rule: Rule | None = None) -> Document:
    documents = read_file(path, symbols, rule)
    if name is None and len(documents) == 1:
        return documents[0]
    for document in documents:
        if name is not None and document.notes.name.casefold() == name.casefold():
            return document
    names = ", ".join(quoted(document.notes.name) for document in documents[:20])
    raise InputError(f"{label_of(path)}: choose one of its templates, as in {path}#NAME. It has {names}")
