"""The plain grids that lab programs and spreadsheets save: a line for each row, in any two symbols.

A grid is read in four steps. Separators between cells are removed, the rows are found among the other lines,
those other lines (the margins) are read for a title, a size and a generation, and the live symbol is chosen.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from lifelab.base.errors import FormatError, InputError, notify, quoted
from lifelab.base.language import Message
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.scanning import Alphabet, scan
from lifelab.formats.spelling import whole_rows
from lifelab.formats.stated_rules import stated_rule
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges

_LEAST_BOARD_SIDE = 15
_LEAST_BOARD_AREA = 400
_PICTURE_SYMBOLS = "O.", "*."  # live, then dead
_PICTURE_ROW = re.compile(r"(\s*+)([.O*]++)\s*+")
_INDENTED_ROW = re.compile(r"\n[^\S\n]++[.O*]")
# A spreadsheet may leave its dead cells empty.
_ROWS = {mark: re.compile(rf"[01]?(?:{mark}[01]?)++") for mark in ",;\t"} | {" ": re.compile(r"[01](?: [01])++")}
_SEPARATORS = "".join(_ROWS)
_MOST_MARGIN_LINES = 12
_CLEAR_SIDE = 5  # with fewer rows or columns, a grid's own lines look too much like numbers to tell them apart
_NUMBER = r"(?:0|[1-9]\d{0,11})(?:[.,]\d{1,30})?"
_NUMBERS = re.compile(rf"\s*{_NUMBER}(?:(?:\s*[;,x×]\s*|\s+){_NUMBER}){{0,5}}\s*")
_PAIR = re.compile(r"(?i)([^\W\d]\w*(?: [^\W\d]+)?)(?:\s*[=:]\s*|\s+)(\d{1,30}(?:[.,x]\d{1,30})?|[bs]\d*/[bs]\d*\S*)")
# A rule among other words runs to the end of the line, or to the next key.
_RULE = re.compile(r"(?i)(?:^#[ru]|\brule(?:s|string|set)?\b).*?(?=[\s,;]+[^\W\d]{2,}\s*[=:]\s*\d|$)")
_LONGEST_LINE = 200
_WIDTH = re.compile(r"(board|grid)?(width|columns|cols|w|x)")
_HEIGHT = re.compile(r"(board|grid)?(height|rows|h|y)")
_DEAD_SYMBOLS = " ._-0"  # the first of these that occurs is dead
_ZEROS_AND_ONES = Alphabet(Message("0 or 1"), dead="0", live="1")
_ENOUGH_SYMBOLS = 8


def read_grid(text: str, symbols: str | None = None) -> Document:
    unindented = _unindented_picture(text)
    above, rows, below = split_grid(unindented or text)
    margins = Margins.read(above, below)
    live, dead = live_and_dead(rows, symbols)
    if margins.titles and not (live and dead):
        raise why_it_is_no_grid(text.split("\n"))  # words, and a line ruled under them
    rows, width = margins.fitted(rows, is_trimmed=dead == " " or len(set(map(len, rows))) > 1)
    if len(rows) == 1 and rows[0][0] == rows[0][-1] == dead and not margins.sizes():
        raise InputError(
            "line {above}: this looks like a flattened grid. Put its width and height above it", above=len(above) + 1
        )
    if dead == "0" and not live:
        notify("The grid has only the symbol 0, which is taken to be dead.")
    cells = cells_of_rows(rows, live, dead)
    document = grid_document(cells, rows, width, is_marked=margins.are_of_a_board)
    is_picture = unindented is not None or _is_cropped_picture(cells, Rectangle(0, 0, width, len(rows)), live + dead)
    if is_picture and not margins.are_of_a_board:
        document = replace(document, bounds=None)
    notes = Notes(comments=tuple(margins.titles))
    return replace(document, rule=margins.keys.get("rule"), generation=margins.generation, notes=notes)


def _unindented_picture(text: str) -> str | None:
    """None unless the text has indented rows of `.` with `O` or `*`, as the Life Lexicon prints them."""
    if "." not in text or not _INDENTED_ROW.search("\n" + text):
        return None
    lines = text.split("\n")
    rows = {index: row for index, line in enumerate(lines) if (row := _PICTURE_ROW.fullmatch(line))}
    indents = [row[1] for row in rows.values()]
    indents = indents[1:] or indents  # a selection often starts at the first cell, after its indentation
    if len(set(indents)) != 1 or not indents[0]:
        return None
    if symbols_in([row[2] for row in rows.values()]) not in map(set, _PICTURE_SYMBOLS):
        return None
    return "\n".join(rows[index][2] if index in rows else line.strip() for index, line in enumerate(lines))


def _is_cropped_picture(cells: Strips, frame: Rectangle, symbols: str) -> bool:
    """Whether a grid looks like a figure of the Life Lexicon: cropped to its live cells, with under a third alive."""
    return symbols in _PICTURE_SYMBOLS and cells.box == frame and 3 * cells.population < frame.width * frame.height


def grid_document(cells: Strips, rows: list[str], width: int, *, is_marked: bool = False) -> Document:
    """A grid does not say whether it is a saved board or a figure, so that is guessed."""
    is_large = min(width, len(rows)) >= _LEAST_BOARD_SIDE and width * len(rows) >= _LEAST_BOARD_AREA
    is_board = is_marked or (is_large and all(len(row) == width for row in rows))
    frame = Rectangle(0, 0, width, len(rows))
    bounds = Bounds(Size(width, len(rows)), Edges.TORUS) if is_board else None
    return Document(cells, frame=frame, bounds=bounds, is_guessed=True)


def write_grid(document: Document, symbols: str) -> Iterator[str]:
    live = symbols[0]
    dead = symbols[1]
    box = document.drawn_box
    if usual_dead_symbol({live, dead}) == live:
        notify(
            "lifelab takes {live} for a dead cell, and would read this grid with live and dead exchanged.",
            live=repr(live),
        )
    # Without its size, such a board would be read as a flattened grid or as a figure.
    if document.is_board and (box.height == 1 or _is_cropped_picture(document.cells, box, symbols)):
        yield f"width={box.width}\nheight={box.height}\n"
    yield from whole_rows(document.cells, box, live, dead)


def write_csv(document: Document) -> Iterator[str]:
    return (piece.replace(",\n", "\n") for piece in whole_rows(document.cells, document.drawn_box, "1,", "0,"))


def without_separators(lines: list[str]) -> list[str]:
    """Rows such as `0,1,1` or `0.0 1.0 1.0` become `011`. Any other grid is left as it is."""
    written = [line for line in lines if line.strip(_SEPARATORS)]
    middle = written[len(written) // 2] if written else ""
    separator = next((mark for mark, row in _ROWS.items() if row.fullmatch(_plain(middle, mark))), None)
    if separator is None:
        return lines
    plain = [_plain(line, separator) for line in lines]
    rows = {index: line for index, line in enumerate(plain) if _ROWS[separator].fullmatch(line)}
    has_zeros, has_ones = (any(digit in row for row in rows.values()) for digit in "01")
    if separator == " " and not (has_zeros and has_ones) and set(written) != {middle.strip()}:
        return lines  # one digit, drawn on spaces
    for index, line in enumerate(plain):
        if index not in rows:
            _refuse_damaged_row(line.split(separator), index + 1, len(_plain(middle, separator).split(separator)))
    # Where dead cells are written out, an empty line is no row, and an empty end is no part of one.
    return [
        _joined(line.rstrip(separator) if has_zeros else line, separator)
        if index in rows
        else lines[index].strip(_SEPARATORS)
        for index, line in enumerate(plain)
        if line.strip(separator) or (index in rows and not has_zeros)
    ]


def _plain(line: str, separator: str) -> str:
    """The line with each cell as one digit."""
    if any(mark in line for mark in '."eE'):
        line = re.sub(r"(?<=\b[01])(?:\.0*)?(?:e[+-]?0+)?(?![\d.])", "", line.lower().replace('"', ""))
        line = line.replace("true", "1").replace("false", "0")
    return line.strip() if separator == " " else line.replace(" ", "")


def _refuse_damaged_row(fields: list[str], number: int, width: int) -> None:
    """Refuse a row with a bad cell, which would otherwise be taken for a title or a size."""
    strays = [field for field in fields if field not in ("0", "1", "")]
    if len(fields) >= width and fields.count("0") + fields.count("1") > len(strays) > 0:
        raise FormatError(number, Message("cells that are 0 or 1"), quoted(strays[0]))


def _joined(row: str, separator: str) -> str:
    is_full = len(row) == 2 * row.count(separator) + 1
    return row[::2] if is_full else "".join(cell or "0" for cell in row.split(separator))


def split_grid(text: str) -> tuple[list[str], list[str], list[str]]:
    """The lines above the grid, its rows with one symbol to a cell, and the lines below."""
    lines = without_separators(text.replace("\xa0", " ").split("\n"))
    span = _span_of_rows(lines)
    # A space is a dead cell, unless more rows can be read by taking it for indentation or padding.
    if len(span) < len(lines) - lines.count(""):
        tidied = textwrap.dedent("\n".join(map(str.rstrip, lines))).split("\n")
        if tidied != lines and len(longer := _span_of_rows(tidied)) > len(span):
            lines = tidied
            span = longer
    if not span or _borders_on_damaged_row(lines, span):
        raise why_it_is_no_grid(lines)
    return lines[: span.start], lines[span.start : span.stop], lines[span.stop :]


def why_it_is_no_grid(lines: list[str]) -> InputError:
    written = {number: line for number, line in enumerate(lines, start=1) if line.strip()}
    if not written:
        return InputError("there is no pattern: the text is empty")
    middle, *later = list(written.values())[len(written) // 2 :]
    symbols = set(middle)
    for line in later[:_MOST_MARGIN_LINES]:
        symbols |= set(line) if can_be_cells(symbols | set(line)) else set()
    for number, line in written.items() if can_be_cells(symbols) else ():
        if (strays := set(line) - symbols) and (len(line) == len(middle) or not is_margin(line)):
            found = quoted(min(strays, key=line.index))
            return FormatError(
                number, Message("only the symbols {symbols}", symbols=quoted("".join(sorted(symbols)))), found
            )
    number, line = next(iter(written.items()))
    if re.fullmatch(r"[\s+-]*\d[\d\s.,;eE+-]*", middle):
        return InputError(
            "line {number}: this is a table of numbers, not a grid of cells: {line}", number=number, line=quoted(line)
        )
    return InputError(
        "line {number}: this is not a pattern in any format that lifelab knows: {line}",
        number=number,
        line=quoted(line),
    )


def _span_of_rows(lines: list[str]) -> range:
    """The most lines in the middle that can be cells, with only margins and empty lines round them."""
    tops = _margin_ends(lines)
    bottoms = [len(lines) - count for count in _margin_ends(lines[::-1])]
    if not tops:
        return range(0)
    core = range(tops[-1], max(tops[-1], bottoms[-1]))
    core_symbols = symbols_in(lines[core.start : core.stop])
    for top, bottom in sorted(product(tops, bottoms), key=lambda ends: ends[0] - ends[1]):
        rest = lines[top : min(core.start, bottom)] + lines[max(core.stop, top) : bottom]
        if top < bottom and can_be_cells(core_symbols | symbols_in(rest)):
            return _without_numbers_like_cells(lines, range(top, bottom))
    return range(0)


def _margin_ends(lines: list[str]) -> list[int]:
    """The index of each line that is not empty and has only margins before it."""
    ends = []
    for index, line in enumerate(lines):
        if line:
            ends.append(index)
            if len(ends) > _MOST_MARGIN_LINES or not is_margin(line):
                break
    return ends


def _without_numbers_like_cells(lines: list[str], span: range) -> range:
    """A line such as `10` is a number only beside a clear rectangle of longer rows, or after other numbers."""
    width = max(len(lines[index]) for index in span)
    rows = [index for index in span if len(lines[index]) == width]
    others = [lines[index] for index in span if len(lines[index]) < width]
    is_rectangle = rows[-1] - rows[0] + 1 == len(rows) and all(is_numbers(line) or not line for line in others)
    is_clear = len(rows) >= _CLEAR_SIDE or any(map(is_numbers, lines[: span.start]))
    return range(rows[0], rows[-1] + 1) if is_rectangle and is_clear else span


def _borders_on_damaged_row(lines: list[str], span: range) -> bool:
    """Whether a line such as `100200` lies beside rows of six digits. That line is a bad row, not a generation."""
    row = lines[span.start]
    beside = lines[max(0, span.start - 1) : span.start] + lines[span.stop : span.stop + 1]
    return row.isdecimal() and any(line.isdecimal() and len(line) == len(row) >= _CLEAR_SIDE for line in beside)


def is_numbers(line: str) -> bool:
    """Whether a line is a few numbers. Digits that start with 0, or a very long run of them, are a row instead."""
    return len(line) <= _LONGEST_LINE and bool(_NUMBERS.fullmatch(line))


def _is_keys(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and bool(_PAIR.search(line)) and not _PAIR.sub("", line).strip(" \t,;#")


def is_margin(line: str) -> bool:
    return is_numbers(line) or _is_keys(line) or _is_title(line) or bool(stated_rule([line]))


def _is_title(line: str) -> bool:
    """Whether a line has too many different letters to be a row with a typing error."""
    return len(line) <= _LONGEST_LINE and len({letter for letter in line.lower() if letter.isalpha()}) >= 3


@dataclass(slots=True)
class Margins:
    keys: dict[str, str] = field(default_factory=dict)
    above: list[int] = field(default_factory=list)
    below: list[int] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, above: list[str], below: list[str]) -> "Margins":
        margins = cls()
        for lines, numbers in (above, margins.above), (below, margins.below):
            for line in filter(str.strip, lines):
                line = margins._without_rule(line)
                if not line.strip(" \t,;#/"):
                    continue
                if is_numbers(line):
                    numbers += _whole_numbers(line)
                elif _is_keys(line):
                    margins.keys |= {re.sub(r"[ _]", "", key).lower(): value for key, value in _PAIR.findall(line)}
                else:
                    margins.titles.append(line.strip(" \t#/"))
        return margins

    def _without_rule(self, line: str) -> str:
        """The line without its rule, which is moved to `keys`."""
        found = _RULE.search(line)
        if not (found and (rule := stated_rule([found[0]]))):
            return line
        self.keys["rule"] = rule
        return (line[: found.start()] + line[found.end() :]).strip(" \t,;")

    @property
    def are_of_a_board(self) -> bool:
        return bool(self.keys.keys() - {"rule"} or self.above or self.below)

    @property
    def generation(self) -> int:
        named = [int(value) for key, value in self.keys.items() if key.startswith("gen") and value.isdecimal()]
        return named[0] if named else self.below[0] if len(self.below) == 1 else 0

    def sizes(self) -> list[tuple[int, int]]:
        """What the stated size may mean, likeliest first. Sides may be swapped, or in pixels."""
        width = self._named(_WIDTH)
        height = self._named(_HEIGHT)
        cell_size = self._named(re.compile("cellsize"))
        numbers = max(
            self.above, self.below, _whole_numbers(self.keys.get("size", "")), key=lambda found: len(found[:2])
        )
        if width is None or height is None:
            if len(numbers) < 2:
                return []
            width = numbers[0]
            height = numbers[1]
            cell_size = cell_size or next(iter(numbers[2:]), None)
        sizes = [(width // scale, height // scale) for scale in (1, cell_size or 1)]
        return sizes + [(height, width) for width, height in sizes]

    def fitted(self, rows: list[str], is_trimmed: bool) -> tuple[list[str], int]:
        """The rows and their width, once they agree with the stated size. `is_trimmed` lets every row be short."""
        sizes = self.sizes()
        longest = max(map(len, rows))
        for width, height in sizes:
            if len(rows) == height and (longest == width or (is_trimmed and longest < width)):
                return rows, width
            if len(rows) == 1 and longest == width * height:
                return [rows[0][start : start + width] for start in range(0, longest, width)], width
        if sizes:
            raise InputError(
                "the file says {stated}, but its grid is {found}",
                stated="{}x{}".format(*sizes[0]),
                found=f"{longest}x{len(rows)}",
            )
        return rows, longest

    def _named(self, spelling: re.Pattern[str]) -> int | None:
        return next(
            (int(value) for key, value in self.keys.items() if spelling.fullmatch(key) and value.isdecimal()), None
        )


def _whole_numbers(line: str) -> list[int]:
    """A comma is a decimal mark only after a lone 0, as in a density, which is left out."""
    return [int(number) for number in re.findall(r"\d+", re.sub(r"\b0,\d+|\d+\.\d+", "", line))]


def check_symbols(symbols: str) -> str:
    if not (isinstance(symbols, str) and len(symbols) == len(set(symbols)) == 2 and symbols.isprintable()):
        raise InputError(
            'symbols must be two different characters, live then dead, such as "*.", not {symbols}',
            symbols=quoted(symbols),
        )
    return symbols


def symbols_in(lines: list[str]) -> set[str]:
    """The first few distinct symbols, which are enough to tell a grid from anything else."""
    text = "".join(lines)
    symbols = set[str]()
    while text and len(symbols) < _ENOUGH_SYMBOLS:
        symbols.add(text[0])
        text = text.translate({ord(text[0]): None})
    return symbols


def can_be_cells(symbols: set[str]) -> bool:
    return 0 < len(symbols) <= 2 and all(symbol.isprintable() and symbol not in "23456789" for symbol in symbols)


def usual_dead_symbol(symbols: set[str]) -> str:
    return next((symbol for symbol in _DEAD_SYMBOLS if symbol in symbols), "")


def live_and_dead(rows: list[str], chosen: str | None = None) -> tuple[str, str]:
    """The two symbols, with "" for one that is absent. `chosen` is used only if no usual dead symbol occurs."""
    symbols = symbols_in(rows)
    if not can_be_cells(symbols):
        raise InputError(
            "expected two symbols, for live and dead cells, found {symbols}", symbols=quoted("".join(sorted(symbols)))
        )
    dead = usual_dead_symbol(symbols) or (chosen[1] if chosen and symbols <= set(chosen) else "")
    live = "".join(sorted(symbols - {dead}))
    if len(live) > 1:
        raise InputError(
            "cannot tell which of {live} and {other_live} is alive. Give --symbols, live then dead",
            live=repr(live[0]),
            other_live=repr(live[1]),
        )
    return live, dead


def cells_of_rows(rows: list[str], live: str, dead: str) -> Strips:
    digits = {ord(symbol): digit for symbol, digit in ((live, "1"), (dead, "0")) if symbol}
    return scan("\n".join(rows).translate(digits), _ZEROS_AND_ONES).cells()
