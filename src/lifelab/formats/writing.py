"""Choosing a format by a file's name, and saying what that format does not keep."""

import gzip
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lifelab.base import defaults
from lifelab.base.errors import InputError, notify, quoted
from lifelab.base.files import STANDARD_STREAM, Content, FilePath, atomic_writer
from lifelab.base.language import Message, either
from lifelab.cells.configuration import Configuration
from lifelab.formats.codes import write_apgcode
from lifelab.formats.document import Document
from lifelab.formats.grid import check_symbols, write_csv, write_grid
from lifelab.formats.json_grids import write_json
from lifelab.formats.life105 import write_life_105
from lifelab.formats.life106 import write_life_106
from lifelab.formats.macrocell import write_macrocell
from lifelab.formats.mcell import write_mcell
from lifelab.formats.plaintext import write_plaintext
from lifelab.formats.rle import write_rle
from lifelab.geometry.rectangles import Rectangle
from lifelab.rules.rule import LIFE

PICTURES = "png", "svg", "gif"

_GOLLYS_REACH = Rectangle.about_origin(4 * 10**9, 4 * 10**9)


class _Format(NamedTuple):
    write: Callable[..., Iterator[str]]
    extensions: str = ""
    keeps: str = ""
    opens_in_golly: bool = False


_FORMATS = {
    "rle": _Format(write_rle, ".rle", "rule edges generation states", opens_in_golly=True),
    "macrocell": _Format(write_macrocell, ".mc", "rule edges generation states"),
    "mcell": _Format(write_mcell, ".mcl", "rule edges states", opens_in_golly=True),
    "cells": _Format(write_plaintext, ".cells"),
    "life105": _Format(write_life_105, ".lif .life .105", "rule edges", opens_in_golly=True),
    "life106": _Format(write_life_106, ".106", "rule edges", opens_in_golly=True),
    "apgcode": _Format(write_apgcode, ".apg .apgcode"),
    "grid": _Format(write_grid, ".grid"),
    "csv": _Format(write_csv, ".csv"),
    "json": _Format(write_json, ".json"),
}
_UNWRITTEN = {
    ".npy": Message("NumPy files are not written. In Python, use to_array"),
    **dict.fromkeys(
        [".jpg", ".jpeg", ".bmp", ".webp", ".pdf", ".mp4", ".avi"], Message("pictures are PNG, SVG or GIF")
    ),
}


def format_for(path: FilePath, chosen: str | None = None, symbols: str | None = None) -> str:
    """The chosen format or that of the extension, which `.gz` may follow. Failing those, symbols mean a grid."""
    known = {name: format.extensions.split() for name, format in _FORMATS.items()}
    known |= {name: [f".{name}"] for name in PICTURES}
    if chosen is not None:
        name = str(chosen).strip().lower()
        if (name := {"mc": "macrocell", "mcl": "mcell"}.get(name, name)) not in known:
            raise InputError(
                "the format {chosen} cannot be written: expected {known}", chosen=quoted(chosen), known=", ".join(known)
            )
        return name
    extension = Path(Path(path).name.lower().removesuffix(".gz")).suffix
    if extension[1:] in PICTURES and Path(path).suffix.lower() == ".gz":
        raise InputError("cannot write {path}: pictures are not gzipped", path=path)
    if extension in _UNWRITTEN:
        raise InputError("cannot write {path}: {unwritten}", path=path, unwritten=_UNWRITTEN[extension])
    return next((name for name, extensions in known.items() if extension in extensions), "grid" if symbols else "rle")


def write_document(
    document: Document, path: FilePath, chosen: str | None, symbols: str | None, *, as_state: bool = False
) -> None:
    name = format_for(path, chosen, symbols)
    if name in PICTURES:
        raise InputError("cannot save {path}: a picture is no pattern file. Make one with lifelab.draw", path=path)
    if document.parsed_rule.family.has_marks and "states" not in _FORMATS[name].keeps:
        document = _without_marks(document, name)
    _check_it_can_hold(document, name)
    document = document if name == "macrocell" else document.expanded()
    symbols = check_symbols(symbols or defaults.SYMBOLS)
    options: dict[str, dict[str, object]] = {"rle": {"as_state": as_state}, "grid": {"symbols": symbols}}
    pieces = _FORMATS[name].write(document, **options.get(name, {}))
    if path == STANDARD_STREAM:
        sys.stdout.writelines(pieces)
    else:
        _write_file(path, pieces)
    _tell_of_losses(document, name)


def _without_marks(document: Document, name: str) -> Document:
    plain = Configuration(document.store, document.parsed_rule).without_marks()
    if plain.rule.is_multistate:
        return document
    if document.store.state_planes:
        notify(
            "The format {name} keeps the live cells, and not the marks of {rule}. RLE keeps everything.",
            name=name,
            rule=document.rule,
        )
    return replace(document, store=plain.cells, rule=str(plain.rule))


def _check_it_can_hold(document: Document, name: str) -> None:
    """A loss gets a notice, but a file that would be read as other cells is refused."""
    keeps = _FORMATS[name].keeps
    if document.store.state_planes and "states" not in keeps:
        raise InputError(
            "the format {name} has two states, and cannot hold dying cells or other states. Write RLE", name=name
        )
    if document.generation % 2 and "rule" in keeps and "generation" not in keeps and document.parsed_rule.strobes:
        raise InputError(
            "the format {name} cannot say that the generation is odd, when the background of {rule} is alive. "
            "Write RLE",
            name=name,
            rule=document.rule,
        )


def _write_file(path: FilePath, pieces: Iterator[str]) -> None:
    with atomic_writer(path, Content.PATTERN) as stream:
        if Path(path).suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream.buffer, mtime=0) as packed:
                packed.writelines(piece.encode() for piece in pieces)
        else:
            stream.writelines(pieces)


def _tell_of_losses(document: Document, name: str) -> None:
    has = {"rule": document.rule != str(LIFE), "edges": document.bounds, "generation": document.generation}
    words = {"rule": Message("the rule"), "edges": Message("the edges"), "generation": Message("the generation")}
    if lost := [words[part] for part, is_there in has.items() if is_there and part not in _FORMATS[name].keeps]:
        notify("The format {name} does not keep {lost}. RLE keeps everything.", name=name, lost=either(lost))
    if name != "rle" and "rule" in _FORMATS[name].keeps and document.parsed_rule.family.file_text:
        notify(
            "The format {name} keeps only the rule's name, so it needs {rule}.rule. RLE keeps everything.",
            name=name,
            rule=document.rule,
        )
    if name == "macrocell" and not document.parsed_rule.can_be_hashed:
        notify("lifelab reads this file, but Golly needs a Larger than Life pattern as RLE.")
    if _FORMATS[name].opens_in_golly and not _GOLLYS_REACH.holds(document.cells.box):
        notify("The pattern reaches beyond ±2,000,000,000. lifelab reads this file exactly, but Golly needs it as .mc.")
