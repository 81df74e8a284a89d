"""The plain grids that lab programs and spreadsheets save: a line for each row, in any two symbols."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from lifelab.base.errors import FormatError, InputError, notify, quoted
from lifelab.cells.geometry import Edges, Rectangle
from lifelab.cells.strips import Strips
from lifelab.patterns.formats.document import Document, Notes
from lifelab.patterns.formats.grid_margins import Margins, is_keys, is_numbers, is_title
from lifelab.patterns.formats.scanning import Alphabet, scan
from lifelab.patterns.formats.spelling import whole_rows

_DEAD_SYMBOLS = " ._-0"  # the first of these that occurs is dead
_ZEROS_AND_ONES = Alphabet("0 or 1", dead="0", live="1")
_MOST_MARGIN_LINES = 12
_LEAST_ROWS_TO_TRUST = 5
_LEAST_BOARD_SIDE, _LEAST_BOARD_AREA = 15, 400


def read_grid(text: str, symbols: str | None = None) -> Document:
    """`symbols`, live and dead, are needed only where the grid has none of the usual dead symbols."""
    lines = _without_separators(text.replace("\xa0", " ").split("\n"))
    span = _span_of_grid(lines)
    if span is None:  # perhaps it was indented, or its lines padded
        tidied = textwrap.dedent("\n".join(map(str.rstrip, lines))).split("\n")
        if (span := _span_of_grid(tidied)) is None:
            raise _why_it_is_no_grid(lines)
        lines = tidied
    margins, rows = Margins.read(lines[: span.start], lines[span.stop :]), lines[span]
    live, dead = _live_and_dead(_symbols_in(rows), symbols)
    if margins.titles and not live:
        raise _why_it_is_no_grid(lines)
    rows, width = margins.fitted(rows, is_trimmed=dead == " " or len(set(map(len, rows))) > 1)
    if len(rows) == 1 and dead and rows[0][0] == rows[0][-1] == dead and not margins.sizes():
        raise InputError(f"line {span.start + 1}: this looks like a flattened grid. Put its width and height above it")
    if dead == "0" and not live:
        notify("The grid has only the symbol 0, which is taken to be dead.")
    cells = cells_of_rows(rows, live, dead)
    is_rectangle = all(len(row) == width for row in rows)
    document = grid_document(cells, width, len(rows), is_rectangle=is_rectangle, is_marked=margins.are_of_a_board)
    notes = Notes(comments=tuple(margins.titles))
    return replace(document, rule=margins.keys.get("rule"), generation=margins.generation, notes=notes)


def write_grid(document: Document, symbols: str) -> Iterator[str]:
    live, dead = symbols[0], symbols[1]
    box = document.box if document.box.width else Rectangle(0, 0, 1, 1)
    if _live_and_dead({live, dead}, None, strict=False) != (live, dead):
        notify(f"lifelab will not read {live!r} as live and {dead!r} as dead by itself.")
    if box.height == 1 and (document.edges or not document.cells):
        yield f"width={box.width}\nheight=1\n"  # or it would look like a flattened grid
    yield from whole_rows(document.cells, box, live, dead)


def write_csv(document: Document) -> Iterator[str]:
    box = document.box if document.box.width else Rectangle(0, 0, 2, 2)
    return (piece.replace(",\n", "\n") for piece in whole_rows(document.cells, box, "1,", "0,"))


def cells_of_rows(rows: list[str], live: str, dead: str) -> Strips:
    digits = {ord(symbol): digit for symbol, digit in ((live, "1"), (dead, "0")) if symbol}
    return scan("\n".join(rows).translate(digits), _ZEROS_AND_ONES).cells()


def grid_document(cells: Strips, width: int, height: int, *, is_rectangle: bool, is_marked: bool = False) -> Document:
    """A grid does not say whether it is a saved board or a figure, so that is guessed."""
    is_large = is_rectangle and min(width, height) >= _LEAST_BOARD_SIDE and width * height >= _LEAST_BOARD_AREA
    frame = Rectangle(0, 0, width, height)
    return Document(cells, frame=frame, edges=Edges.TORUS if is_marked or is_large else None, is_guessed=True)


def guess_symbols(rows: list[str]) -> tuple[str, str]:
    """Live and dead. One that does not occur is empty."""
    symbols = _symbols_in(rows)
    if not _can_be_cells(symbols):
        raise InputError(f"expected two symbols, for live and dead cells, found {quoted(''.join(sorted(symbols)))}")
    return _live_and_dead(symbols, None)


def _symbols_in(lines: list[str]) -> set[str]:
    """Up to a few, which is enough to tell a grid from anything else."""
    text, symbols = "".join(lines), set[str]()
    while text and len(symbols) < 8:
        symbols.add(text[0])
        text = text.translate({ord(text[0]): None})
    return symbols


def _can_be_cells(symbols: set[str]) -> bool:
    return 0 < len(symbols) <= 2 and all(symbol.isprintable() and symbol not in "23456789" for symbol in symbols)


def _live_and_dead(symbols: set[str], chosen: str | None, *, strict: bool = True) -> tuple[str, str]:
    dead = next((symbol for symbol in _DEAD_SYMBOLS if symbol in symbols), "")
    if not dead and chosen and symbols <= set(chosen):
        dead = chosen[1]
    live = "".join(sorted(symbols - {dead}))
    if len(live) > 1 and strict:
        raise InputError(
            f"cannot tell which of {live[0]!r} and {live[1]!r} is alive. Give --symbols, the live one first"
        )
    return live, dead


def _span_of_grid(lines: list[str]) -> slice | None:
    """The most lines in the middle that can be cells, with only margins round them."""
    tops, bottoms = _margin_ends(lines), [len(lines) - count for count in _margin_ends(lines[::-1])]
    core = range(tops[-1], max(tops[-1], bottoms[-1]))
    core_symbols = _symbols_in(lines[core.start : core.stop])
    for top, bottom in sorted(product(tops, bottoms), key=lambda ends: ends[0] - ends[1]):
        rest = lines[top : min(core.start, bottom)] + lines[max(core.stop, top) : bottom]
        if top < bottom and _is_grid(core_symbols | _symbols_in(rest), lines, top, bottom):
            return _without_numbers_like_cells(lines, top, bottom)
    return None


def _is_grid(symbols: set[str], lines: list[str], top: int, bottom: int) -> bool:
    """Empty lines at either end are not rows."""
    return bool(lines[top] and lines[bottom - 1]) and _can_be_cells(symbols)


def _margin_ends(lines: list[str]) -> list[int]:
    """Each number of lines from the start that could all be margin."""
    ends, count = [], 0
    for number, line in enumerate(lines):
        if line:
            ends.append(number)
            count += 1
            if count > _MOST_MARGIN_LINES or not (is_numbers(line) or is_keys(line) or is_title(line)):
                break
    return ends or [0]


def _without_numbers_like_cells(lines: list[str], top: int, bottom: int) -> slice:
    """A line such as `10` is a number only beside a clear rectangle of longer rows."""
    width, first, last = max(map(len, lines[top:bottom])), top, bottom - 1
    while len(lines[first]) < width and (is_numbers(lines[first]) or not lines[first]):
        first += 1
    while len(lines[last]) < width and (is_numbers(lines[last]) or not lines[last]):
        last -= 1
    rows = lines[first : last + 1]
    is_trusted = len(rows) >= _LEAST_ROWS_TO_TRUST or any(map(is_numbers, lines[:top]))
    return slice(first, last + 1) if is_trusted and all(len(row) == width for row in rows) else slice(top, bottom)


def _without_separators(lines: list[str]) -> list[str]:
    """Rows such as `0,1,1` or `0.0 1.0 1.0` become `011`. Any other grid is left as it is."""
    written = [line for line in lines if line.strip(" \t,;")]
    middle = _as_digits(written[len(written) // 2]) if written else ""
    found = re.fullmatch(r"[01]( |\t|[,;] ?)[01](?:\1[01])*+\1?", middle)
    if not found:
        return lines
    separator, spaced = found[1], re.compile(rf"[01](?:{found[1]}[01])*+(?:{found[1]})*+")
    rows = {number: row for number, line in enumerate(lines) if spaced.fullmatch(row := _as_digits(line))}
    is_regular = len(rows) == len(written) and len(set(map(len, rows.values()))) == 1
    if len(_symbols_in(written) - {" "}) == 1 and not (is_regular and written[0][0] != " "):
        return lines  # one digit drawn on spaces
    return [
        rows[number].replace(separator, "") if number in rows else line if line.strip(" \t,;") else ""
        for number, line in enumerate(lines)
    ]


def _as_digits(line: str) -> str:
    """Cells as NumPy and spreadsheets spell them, made plain."""
    if any(mark in line for mark in '."eE'):
        line = re.sub(r"(?<=\b[01])\.0*(?:e\+?0+)?(?!\d)", "", line.lower().replace('"', ""))
        line = line.replace("true", "1").replace("false", "0")
    return line.strip()


def _why_it_is_no_grid(lines: list[str]) -> InputError:
    written = {number: line for number, line in enumerate(lines, start=1) if line.strip()}
    if not written:
        return InputError("there is no pattern: the text is empty")
    middle = list(written.values())[len(written) // 2]
    symbols = set(middle)
    for line in list(written.values())[len(written) // 2 :]:
        if _can_be_cells(symbols | set(line)):
            symbols |= set(line)
    if _can_be_cells(symbols):
        for number, line in written.items():
            is_margin = len(line) != len(middle) and (is_numbers(line) or is_keys(line) or is_title(line))
            if not is_margin and (stray := next((symbol for symbol in line if symbol not in symbols), None)):
                return FormatError(number, f"only the symbols {quoted(''.join(sorted(symbols)))}", quoted(stray))
    number, line = next(iter(written.items()))
    if re.fullmatch(r"[\d\s.,;eE+-]+", middle):
        return InputError(f"line {number}: this is a table of numbers, not a grid of cells: {quoted(line)}")
    return InputError(f"line {number}: this is not a pattern in any format that lifelab knows: {quoted(line)}")
