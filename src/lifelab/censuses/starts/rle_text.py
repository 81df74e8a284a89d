"""Cutting a stream of text into RLEs, while holding little more than one.

An RLE ends at its `!`. One that has lost its `!` ends at the next header, so that it spoils no other.
"""

import re
from collections.abc import Iterable, Iterator

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError
from lifelab.censuses.starts.given import Start, start_of_document
from lifelab.formats.rle import HEADER_START, read_rle, states_of
from lifelab.formats.stated_rules import stated_rule
from lifelab.rules.rule import Rule

# What generators write. Anything else goes to the full reader, which takes fifty times as long.
_PLAIN = re.compile(
    r"""(?P<comments> (?: \s*+ \#(?!CXRLE[^\n]*Gen) [^\n]*+ \n )*+ ) \s*+
    (?: x\ *=\ *\d++ ,\ * y\ *=\ *\d++ (?: ,\ * rule\ *=\ * (?P<rule> [\w/,+-]++ ) )? \ *+ \n )?
    (?P<runs> [\d$]*+ [bo.A-X] [\dbo$.A-X\s]*+ ) !""",
    re.VERBOSE | re.ASCII,
)
_MARKED = re.compile(r"(?i)(history|super|investigator)$")
_LANDMARK = re.compile(r"(?im)^[^\S\n]*+(?:(?P<comment>#.*)|(?P<header>x[^\S\n]*=))|(?P<end>!)")
_COMMENT = re.compile(r"(?m)^[^\S\n]*#.*")
# A line that is, or once was, the runs of an RLE with no header.
_RUNS = re.compile(r"(?m)^[^\S\n]*+(?:[\d$]*+[bo.A-X]\S*\$|\d+[bo]\S*!|[bo]+\d\S*!)")


def holds_rles(text: str) -> bool:
    return bool(HEADER_START.search(text) or _RUNS.search(_COMMENT.sub("", text)))


def starts_in(chunks: Iterable[str | None], source: str, rule: Rule | None) -> Iterator[Start | None]:
    """Each None, which stands for a wait, is passed on. `rule` is the one that the user chose, if any."""
    cutter = _Cutter(source, rule)
    for chunk in chunks:
        if chunk is None:
            yield None
        else:
            yield from cutter.feed(chunk)
    yield from cutter.finish()


class _Cutter:
    def __init__(self, source: str, rule: Rule | None) -> None:
        self._source = source
        self._rule = rule
        self._line = 1
        self._waiting: list[str] = []  # the text since the last RLE
        self._length = 0

    def feed(self, chunk: str) -> Iterator[Start]:
        self._waiting.append(chunk)
        self._length += len(chunk)
        if self._length > limits.FILE_BYTES:
            raise InputError(
                "{source}, line {line}: a start is over {file_bytes:,} characters long",
                source=self._source,
                line=self._line,
                file_bytes=limits.FILE_BYTES,
            )
        if "!" in chunk or "=" in chunk:
            yield from self._cut()

    def finish(self) -> Iterator[Start]:
        yield from self._cut()
        yield from self._read_in_full("".join(self._waiting))

    def _cut(self) -> Iterator[Start]:
        text = "".join(self._waiting)
        at = 0
        while True:
            if (plain := _PLAIN.match(text, at)) and (start := self._as_plain(plain)):
                end = plain.end()
                yield start
            elif (found := _end_of_rle(text, at)) is not None:
                end = found
                yield from self._read_in_full(text[at:end])
            else:
                break
            self._line += text.count("\n", at, end)
            at = end
        self._waiting = [text[at:]]
        self._length = len(text) - at

    def _as_plain(self, plain: re.Match[str]) -> Start | None:
        comments, rule, runs = plain.groups()
        if rule is None and comments:
            rule = stated_rule(comments.split("\n"))
        # Capitals are states only if the rule has many. The full reader leaves out the marks of a rule that has them.
        if _MARKED.search(rule or "") or not (runs.islower() or _has_many_states(rule or self._rule)):
            return None
        line = self._line + plain.string.count("\n", plain.start(), plain.start("runs"))
        return Start(runs, rule, self._source, line)

    def _read_in_full(self, text: str) -> Iterator[Start]:
        """Prose between the RLEs is no start."""
        if not holds_rles(text):
            return
        header = HEADER_START.search(text)
        line = self._line + text.count("\n", 0, header.start() if header else len(text) - len(text.lstrip()))
        try:
            yield start_of_document(read_rle(text, self._rule), self._rule)._replace(source=self._source, line=line)
        except FormatError as error:
            moved = FormatError(error.line + self._line - 1, error.expected, error.found)
            yield Start(moved, None, self._source, line)
        except InputError as error:
            cause, removed = re.subn(r"^line \d+: ", "", str(error))
            yield Start(InputError(cause) if removed else error, None, self._source, line)


def _end_of_rle(text: str, start: int) -> int | None:
    has_begun = False
    for landmark in _LANDMARK.finditer(text, start):
        if landmark["end"]:
            return landmark.end()
        if landmark["header"]:
            if has_begun or _RUNS.search(_COMMENT.sub("", text[start : landmark.start()])):
                return landmark.start()
            has_begun = True
    return None


def _has_many_states(rule: Rule | str | None) -> bool:
    return rule is not None and states_of(rule) > 2
