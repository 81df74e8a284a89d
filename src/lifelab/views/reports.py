"""A report: one page with a title, an author, and a section for each result of a study.

The page is its own record. Comments mark off each section's body, and a last comment holds the rest as JSON, so a
later command can add a section without running the earlier ones again.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import lifelab
from lifelab.base.errors import InputError, check_language
from lifelab.base.files import Content, FilePath, atomic_writer, check_writable, read_text
from lifelab.base.language import ENGLISH, languages, said, say, speaking
from lifelab.views.commands import command_for
from lifelab.views.pages import body_of, page_outline, rendered
from lifelab.views.results import Result, language_of

_FORMAT = 1
_BODY = re.compile(r"<!--result-->(.*?)<!--/result-->", re.DOTALL)
_RECORD = re.compile(r"<!--lifelab (\{[^\n]*\})-->\s*\Z")


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    command: str
    definitions: list[list[str]]  # Each is a term and its meaning.
    body: str  # HTML


@dataclass(frozen=True, slots=True)
class Report:
    title: str = ""
    author: str = ""
    language: str = ENGLISH
    sections: tuple[Section, ...] = ()


def write_report(
    result: Result | Iterable[Result],
    path: FilePath,
    *,
    title: str | None = None,
    author: str | None = None,
    language: str | None = None,
    append: bool = False,
    command: str | None = None,
) -> None:
    """Write one page with the pictures, plots and tables of a result, or of several, and the commands that give them.

    With `append`, they are added to the report at `path`, which keeps its title, author and language unless these
    are given. `command` is shown for a single result, in place of the one that lifelab works out.
    """
    results = list(result) if isinstance(result, Iterable) else [result]
    if not results:
        raise InputError("a report needs at least one result")
    if command is not None and len(results) > 1:
        raise InputError("a command is for a report of one result. Add the others with append=True")
    check_writable(path, Content.RESULT)
    if language is None:
        earlier = read_report(path) if append else None
        language = earlier.language if earlier else language_of(results[0])
    language = check_language(language)
    with speaking(language):
        added = [_section_of(each, command) for each in results]
        # Drawing takes a while, so the file is read only now, with whatever another command has added meanwhile.
        report = (read_report(path) if append else None) or Report()
        sections = list(report.sections)
        for section in added:
            if section not in sections:
                sections.append(section)
        report = Report(
            report.title if title is None else title.strip(),
            report.author if author is None else author.strip(),
            language,
            tuple(sections),
        )
        page = _page_of(report)
    with atomic_writer(path, Content.RESULT) as stream:
        stream.write(page + _record_of(report, page))


def read_report(path: FilePath) -> Report | None:
    """None if there is no file yet, or an empty one. Anything that adding to it would lose is refused."""
    if not Path(path).is_file() or not (text := read_text(Path(path))).strip():
        return None
    found = _RECORD.search(text)
    page = text[: found.start()] if found else ""
    try:
        record = json.loads(found[1] if found else "")
        if record["format"] > _FORMAT:
            raise InputError("cannot add to {path}: a newer lifelab made it", path=path)
        if record["checksum"] != _checksum(page):
            raise InputError(
                "cannot add to {path}: it has been edited, and the changes would be lost. Name another file", path=path
            )
        bodies = zip(record["sections"], _BODY.findall(page), strict=True)
        sections = tuple(Section(**section, body=body) for section, body in bodies)
        language = record["language"] if record["language"] in languages() else ENGLISH
        return Report(record["title"], record["author"], language, sections)
    except InputError:
        raise
    except (ValueError, LookupError, TypeError):
        raise InputError(
            "cannot add to {path}: it is not a report of lifelab 2 or later. Name another file", path=path
        ) from None


def _section_of(result: Result, command: str | None) -> Section:
    outline = page_outline(result)
    definitions = [[said(term), said(meaning)] for term, meaning in outline.definitions]
    return Section(outline.title, command or command_for(result), definitions, body_of(result, outline))


def _page_of(report: Report) -> str:
    """A lone result with no title lends the page its own, and does not repeat it."""
    is_titled = bool(report.title) or len(report.sections) > 1
    meanings: dict[str, dict[str, None]] = {}
    for section in report.sections:
        for term, meaning in section.definitions:
            meanings.setdefault(term, {})[meaning] = None
    words = {
        "contents": say("Contents"),
        "command": say("To reproduce this"),
        "definitions": say("Definitions"),
        "made_by": say("Made by lifelab {version}.", version=lifelab.__version__),
    }
    title = report.title or (say("Laboratory report") if is_titled else report.sections[0].heading)
    return rendered(
        "page.html", report=replace(report, title=title), has_headings=is_titled, meanings=meanings, words=words
    )


def _record_of(report: Report, page: str) -> str:
    record: dict[str, Any] = asdict(report) | {"format": _FORMAT, "checksum": _checksum(page)}
    for section in record["sections"]:
        del section["body"]
    # With no angle brackets in it, a title cannot end the comment.
    escaped = json.dumps(record).replace("<", "\\u003c").replace(">", "\\u003e")
    return f"<!--lifelab {escaped}-->\n"


def _checksum(page: str) -> str:
    """The bodies are left out, since they are copied as they stand, with any edits."""
    return sha256(_BODY.sub("", page).encode()).hexdigest()
