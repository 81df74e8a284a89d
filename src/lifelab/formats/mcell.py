"""MCell, the format of Mirek's Cellebration. It is read, and not written."""

import re

from lifelab.base.errors import FormatError, InputError, blaming, quoted
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.rle import scan_runs
from lifelab.formats.stated_rules import bare_rule, stated_rule
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.universes import split_suffix

_PREFIXES = "abcdefghij"


def read_mcell(text: str) -> Document:
    keys: dict[str, str] = {}
    rows = []
    comments = []
    for number, line in enumerate(text.split("\n"), start=1):
        match = re.fullmatch(r"\s*(?:#([A-Za-z]*)(.*))?", line)
        if not match:
            raise FormatError(number, "a line that starts with #", quoted(line))
        key = (match[1] or "").upper()
        value = match[2] or ""
        rows.append(value if key == "L" else "")  # so that lines keep their numbers
        comments += [value] * (key == "D")
        keys[key] = value.strip()
    if keys.get("GAME", "Life").lower() not in ("life", "generations"):
        raise InputError(f"the MCell game {quoted(keys['GAME'])} is not supported")
    rule, bounds = split_suffix(bare_rule(keys.get("GOLLY", "")) or stated_rule(text.split("\n")) or keys.get("RULE"))
    cells = _cells("\n".join(rows), rule, "L" in keys)
    bounds = bounds or _bounds(keys)
    cells = _placed(cells, bounds.area) if bounds else cells
    return Document(cells, rule, notes=Notes.from_comments(comments)).within(bounds)


def _cells(body: str, rule: str | None, has_rows: bool) -> Strips:
    scanned = scan_runs(body, rule, prefixes=_PREFIXES)
    if scanned.run or not has_rows:
        last_line = (body.rstrip() or body).count("\n") + 1
        raise FormatError(last_line, "more cells, on #L lines", "the end; it was cut off")
    return scanned.cells()


def _bounds(keys: dict[str, str]) -> Bounds | None:
    if "BOARD" not in keys:
        return None
    with blaming("#BOARD"):
        return Bounds(Size.parse(keys["BOARD"]), Edges.TORUS if keys.get("WRAP") == "1" else Edges.DEAD)


def _placed(cells: Strips, board: Rectangle) -> Strips:
    """MCell centres a pattern by rounding up, where RLE rounds down. Golly keeps any empty rows before it too."""
    box = cells.box
    left = board.left + (board.width + 1 - box.width) // 2
    top = board.top + (board.height + 1 - box.height) // 2
    return (cells if board.holds(box.moved(left, top)) else cells.at_origin()).moved(left, top)
