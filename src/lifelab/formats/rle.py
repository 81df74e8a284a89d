"""Run-length encoding, with Golly's extensions: many states, a position, and a rule file after the cells."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, overload

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError, notify, quoted
from lifelab.base.files import with_plain_line_ends
from lifelab.base.language import Message
from lifelab.cells.configuration import counted
from lifelab.cells.interface import Cells
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.pastes import unwrapped
from lifelab.formats.rule_sections import lasting, own_rule_files
from lifelab.formats.scanning import Alphabet, Scan, StraySymbolError, scan, state_symbols
from lifelab.formats.spelling import counted_runs
from lifelab.formats.stated_rules import bare_rule, is_same_rule, stated_rule
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.universes import split_suffix
from lifelab.jit.structs import Integers
from lifelab.rules.files.search import looking_in, present_places
from lifelab.rules.rule import LIFE, Rule

STATE_VERSION = 1

HEADER = re.compile(
    r"""^[^\S\n]* x [^\S\n]*=[^\S\n]* (?P<width>\d{1,30}) (?:[,;]|[^\S\n])* y [^\S\n]*=[^\S\n]* (?P<height>\d{1,30})
    (?: (?:[,;]|\s)* rule [^\S\n]*[=:] [^\S\n]*+ (?P<rule>\S*+.{0,2000}?) | (?:[,;]|[^\S\n])* )
    (?= $ | [^\S\n] (?-i:[\dbo-z.A-X\ ]{0,200}[$!]) )  # a chat may have joined the lines""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
HEADER_START = re.compile(r"(?im)^[^\S\n]*x[^\S\n]*=")
_COMMENTS = re.compile(r"(?:\s*+#.*+)*+")
_COMMENT = re.compile(r"(?m)^[^\S\n]*#.*")
_NOTE = re.compile(r"(?m)^[^\S\n]*#(?!(?i:CXRLE))([NOCcD]|(?![^ \n])) ?(.*)")
_BARE_RUNS = r"^[^\S\n]*+(?P<runs>[\dbo$][\dbo$\s]*+)"
_HEADER_OR_RUNS = re.compile(f"{HEADER.pattern}\n| (?-i:{_BARE_RUNS})", HEADER.flags)
_POSITION = re.compile(r"(?im)^[^\S\n]*#CXRLE.*?Pos[^\S\n]*=[^\S\n]*(-?\d{1,30}),[^\S\n]*(-?\d{1,30})")
_GENERATION = re.compile(r"(?im)^[^\S\n]*#CXRLE.*?Gen[^\S\n]*=[^\S\n]*(\S*)")
_STATE_MARK = "lifelab saved state, version "
_LINE_LENGTH = 70

_BLANKS = " \t\n\f\v"
STATE_PREFIXES = "pqrstuvwxy"
_EXPECTED = Message("RLE with two states (a count, b, o, $ or !)")
# A lone x, y or z is a live cell in old collections.
_TWO_STATES = Alphabet(_EXPECTED, dead="b.", live="oAxyz", row_end="$", blank=_BLANKS)
_CAPITALS = Alphabet(_EXPECTED, dead="B", live="O", row_end="$", blank=_BLANKS)


class Rle(NamedTuple):
    cells: Strips  # from the corner (0, 0)
    rule: str | None
    box: tuple[int, int]  # what the header says; only a hint
    position: tuple[int, int] | None
    preamble: str
    own_rule: Rule | str | None  # without its suffix, and as a `Document` has it

    @property
    def generation(self) -> int:
        return _generation(self.preamble)

    def corner_on(self, size: Size) -> tuple[int, int]:
        """Where Golly puts the pattern on a board, whose middle is (0, 0). A side of 0 is endless."""
        fits = all(0 < side <= (room or side) for side, room in zip(self.box, size, strict=True))
        return self.position or Rectangle.about_origin(*(self.box if fits else size))[:2]


class SeveralRles(Sequence[Document]):
    """The RLEs of one text. Each is read only when asked for, so that a fault in one does not spoil the others."""

    def __init__(self, text: str, ends: list[int], chosen_rule: Rule | None) -> None:
        self._text = text
        self._spans = list(zip([0, *ends], ends, strict=False))
        self._chosen_rule = chosen_rule
        self._places = present_places()

    def __len__(self) -> int:
        return len(self._spans)

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> list[Document]: ...
    def __getitem__(self, index: int | slice) -> Document | list[Document]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        start, end = self._spans[index]
        try:
            with looking_in(self._places):
                return read_rle(self._text[start:end], self._chosen_rule)
        except FormatError as error:
            raise FormatError(error.line + self._text.count("\n", 0, start), error.expected, error.found) from None


def read_rles(text: str, chosen_rule: Rule | None = None) -> Sequence[Document]:
    """A text may hold several, one after another. Comments belong to the one that follows them."""
    with own_rule_files(text) as text:
        ends = list(_ends_of_rles(text))
        return SeveralRles(text, ends, chosen_rule) if len(ends) > 1 else [read_rle(text, chosen_rule)]


def _ends_of_rles(text: str) -> Iterator[int]:
    """An RLE starts with a header, or with a line of nothing but runs, and ends with `!`."""
    at = 0
    while found := _next_rle(text, at):
        at = _end_of_body(text, found.end())
        yield at


def _next_rle(text: str, start: int) -> re.Match[str] | None:
    """The next RLE's header, or all its runs if it has none. A word such as `boo!` or `2024!` is no RLE."""
    for found in _HEADER_OR_RUNS.finditer(text, start):
        runs = found["runs"]
        if runs is None:
            return found
        if text.startswith("!", found.end()) and re.search("[bo]", runs) and re.search(r"[\d$]", runs):
            return found
    return None


def _end_of_body(text: str, start: int) -> int:
    """The index just after the first `!` that is not in a comment, or else the end of the text."""
    while (mark := text.find("!", start)) >= 0:
        line_start = text.rfind("\n", start, mark) + 1
        if not (line_start and _COMMENT.match(text, line_start)):
            return mark + 1
        start = text.find("\n", mark)
        if start < 0:
            break
    return len(text)


def read_rle(text: str, chosen_rule: Rule | None = None) -> Document:
    rle = parse_rle(text, chosen_rule)
    bounds = split_suffix(rle.rule)[1]
    corner = rle.corner_on(bounds.size) if bounds else rle.position or (0, 0)
    return Document(
        rle.cells.moved(*corner),
        rle.own_rule,
        frame=Rectangle(0, 0, *rle.box).union(rle.cells.box).moved(*corner),
        is_placed=rle.position is not None,
        generation=rle.generation,
        notes=_notes(rle.preamble),
    ).within(bounds)


def parse_rle(text: str, chosen_rule: Rule | str | None = None) -> Rle:
    """The chosen rule tells what the letters mean, if the text's own does not."""
    with own_rule_files(unwrapped(with_plain_line_ends(text.removeprefix("\ufeff")))) as pattern:
        return _parsed(pattern, chosen_rule)


def _parsed(text: str, chosen_rule: Rule | str | None) -> Rle:
    start = end_of_comments(text, 0)
    if not text[start:].strip():
        raise InputError("there is no pattern: the text is empty, or all comments")
    rule = None
    box = None
    if found := HEADER_START.search(text, start):
        header = HEADER.match(text, found.start())
        if not header:
            line = text[found.start() :].partition("\n")[0]
            raise FormatError(_line_at(text, found.start()), Message("a header such as x = 3, y = 3"), quoted(line))
        rule = bare_rule(header["rule"] or "")
        box = (int(header["width"]), int(header["height"]))
        start = end_of_comments(text, header.end())
    elif (found := _next_rle(text, start)) and _is_title(text[start : found.start()]):
        start = found.start()
    preamble = text[:start]
    first_line = _line_at(text, start)
    rule = _own_rule(rule, preamble, text[start : _end_of_body(text, start)])
    body, is_closed = _body(text[start:])
    try:
        scanned = _scan_body(body, first_line, rule)
    except InputError:
        if states_of(chosen_rule) <= states_of(rule):
            raise
        scanned = scan_runs(body, chosen_rule, first_line)
    rows = scanned.y + 1 if scanned.x or scanned.y else 0
    if not is_closed and (box is None or rows < box[1] or scanned.run):
        raise FormatError(
            _line_at(text, len(text.rstrip())), Message("more rows or a closing !"), Message("the end; it was cut off")
        )
    if box is None and not body.strip():
        raise FormatError(first_line + body.count("\n"), Message("an RLE header or cells"), quoted("!"))
    position = _POSITION.search(preamble)
    corner = position and (int(position[1]), int(position[2]))
    own_rule = lasting(_without_suffix(rule), is_replaced=chosen_rule is not None)
    cells = cells_under(_without_suffix(chosen_rule), scanned.cells(), own_rule)
    return Rle(cells.strips(), rule, box or (0, 0), corner, preamble, own_rule)


def write_rle(document: Document, *, as_state: bool = False) -> Iterator[str]:
    """A board's header gives the whole board, so that Golly needs no position to place it."""
    box = document.box
    if max(box.width, box.height) > limits.COORDINATE:
        raise InputError(
            "the pattern is wider or taller than RLE's limit of {coordinate:,} cells", coordinate=limits.COORDINATE
        )
    lines = document.notes.lines("#N ", "#O ", "#C ")
    if as_state:
        lines.append(f"#C {_STATE_MARK}{STATE_VERSION}")
    if document.generation or (not document.is_board and (box.left or box.top or document.bounds)):
        generation = f" Gen={document.generation}" if document.generation else ""
        lines.insert(0, f"#CXRLE Pos={box.left},{box.top}{generation}")  # Golly looks for it only at the top
    yield "\n".join([*lines, f"x = {box.width}, y = {box.height}, rule = {document.written_rule}", ""])
    states = states_of(document.rule)
    symbols = state_symbols(states, STATE_PREFIXES) if states > 2 else "bo"
    yield from counted_runs(document.cells_from_corner(), _LINE_LENGTH, symbols)
    yield "\n"
    if rule_file := document.parsed_rule.family.file_text:
        yield f"\n{rule_file}"


def rle_body(cells: Integers) -> str:
    """The runs on one line. The cells are rows (x, y), measured from the corner (0, 0)."""
    return "".join(counted_runs(Strips.from_points(cells[:, 0], cells[:, 1]), limits.COORDINATE))


def states_of(rule: Rule | str | None) -> int:
    """The rule's number of states, or 2 if the rule is unknown, since an option may yet replace it."""
    with suppress(InputError):
        return Rule.parse(_without_suffix(rule) or LIFE).states
    return 2


def cells_under(chosen_rule: Rule | str | None, cells: Cells, own_rule: Rule | str | None) -> Cells:
    """Of a pattern with marks, a chosen rule that has none takes the live cells."""
    with suppress(InputError):
        if chosen_rule and own_rule and not Rule.parse(chosen_rule).family.has_marks:
            return counted(cells, Rule.parse(own_rule))
    return cells


def scan_runs(body: str, rule: Rule | str | None, first_line: int = 1, prefixes: str = STATE_PREFIXES) -> Scan:
    states = states_of(rule)
    try:
        return scan(body, Alphabet.of_states(states, prefixes, _BLANKS) if states > 2 else _TWO_STATES, first_line)
    except StraySymbolError:
        Rule.parse(_without_suffix(rule) or LIFE)  # an unknown rule with more states is the likelier cause
        raise


def end_of_comments(text: str, start: int) -> int:
    comments = _COMMENTS.match(text, start)
    return comments.end() if comments else start


def _without_suffix(rule: Rule | str | None) -> Rule | str | None:
    return (rule.partition(":")[0] or None) if isinstance(rule, str) else rule


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _is_title(text: str) -> bool:
    """Whether the text before some runs is words, and not the start of the cells."""
    return "$" not in text and bool(re.search(r"[ac-n]|[^\0-\x7f]", text))


def _own_rule(in_header: str | None, preamble: str, body: str) -> str | None:
    """The header's rule comes before that of any other line, as in Golly 3."""
    comments = _COMMENT.findall(body) if "#" in body else []
    stated = stated_rule([*preamble.split("\n"), *comments])
    if in_header and stated and not is_same_rule(in_header, stated):
        notify(
            "The header's rule {in_header} is taken, though another line says {stated}.",
            in_header=quoted(in_header),
            stated=quoted(stated),
        )
    return in_header or stated


def _body(text: str) -> tuple[str, bool]:
    """What comes before `!`, with comments blanked and ASCII spaces, and whether there is a `!`."""
    body, mark, _ = text.partition("!")
    if "#" in body:
        body, mark, _ = _COMMENT.sub("", text).partition("!")
    return body if body.isascii() else re.sub(r"[^\S\0-\x7f]|\u200b", " ", body), bool(mark)


def _scan_body(body: str, first_line: int, rule: str | None) -> Scan:
    # Capital B and O are states of other rules, unless the whole text was put in capitals.
    if "O" in body and re.fullmatch(r"[BO\d$\s]*+", body) and states_of(rule) == 2:
        return scan(body, _CAPITALS, first_line)
    return scan_runs(body, rule, first_line)


def _generation(preamble: str) -> int:
    found = _GENERATION.search(preamble)
    if found and not re.fullmatch(r"\d{1,4000}", found[1]):
        raise FormatError(_line_at(preamble, found.start()), Message("a whole number after Gen="), quoted(found[1]))
    return int(found[1]) if found else 0


def _notes(preamble: str) -> Notes:
    named = {"N": "", "O": ""}
    comments = []
    for letter, text in _NOTE.findall(preamble):
        if text.startswith(_STATE_MARK):
            _check_version(text.removeprefix(_STATE_MARK).strip())
        elif named.get(letter) == "":
            named[letter] = text.strip()
        else:
            comments.append(text.rstrip())
    return Notes(named["N"], named["O"], tuple(comments))


def _check_version(version: str) -> None:
    if version != str(STATE_VERSION):
        raise InputError("a saved state of version {version} needs a later release of lifelab", version=quoted(version))
