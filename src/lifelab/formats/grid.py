"""The plain grids that lab programs and spreadsheets save: a line for each row, in any two symbols."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lifelab.base.errors import InputError, notify
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.grid_margins import Margins
from lifelab.formats.grid_rows import split_grid, why_it_is_no_grid
from lifelab.formats.grid_symbols import cells_of_rows, live_and_dead, symbols_in, usual_dead_symbol
from lifelab.formats.spelling import whole_rows
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges

_LEAST_BOARD_SIDE = 15
_LEAST_BOARD_AREA = 400
_PICTURE_SYMBOLS = "O.", "*."  # live, then dead
_PICTURE_ROW = re.compile(r"(\s*+)([.O*]++)\s*+")
_INDENTED_ROW = re.compile(r"\n[^\S\n]++[.O*]")


def read_grid(text: str, symbols: str | None = None) -> Document:
    unindented = _unindented_picture(text)
    above, rows, below = split_grid(unindented or text)
    margins = Margins.read(above, below)
    (live, dead) = live_and_dead(rows, symbols)
    if margins.titles and not (live and dead):
        raise why_it_is_no_grid(text.split("\n"))  # words, and a line ruled under them
    rows, width = margins.fitted(rows, is_trimmed=dead == " " or len(set(map(len, rows))) > 1)
    if len(rows) == 1 and rows[0][0] == rows[0][-1] == dead and not margins.sizes():
        raise InputError(f"line {len(above) + 1}: this looks like a flattened grid. Put its width and height above it")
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
        notify(f"lifelab takes {live!r} for a dead cell, and would read this grid with live and dead exchanged.")
    # Without its size, such a board would be read as a flattened grid or as a figure.
    if document.is_board and (box.height == 1 or _is_cropped_picture(document.cells, box, symbols)):
        yield f"width={box.width}\nheight={box.height}\n"
    yield from whole_rows(document.cells, box, live, dead)


def write_csv(document: Document) -> Iterator[str]:
    return (piece.replace(",\n", "\n") for piece in whole_rows(document.cells, document.drawn_box, "1,", "0,"))
