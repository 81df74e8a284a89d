"""MCell, the format of Mirek's Cellebration."""

import re
from collections.abc import Iterator

from lifelab.base.errors import FormatError, InputError, blaming, notify, quoted
from lifelab.base.language import Message
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.rle import scan_runs
from lifelab.formats.scanning import state_symbols
from lifelab.formats.spelling import counted_runs
from lifelab.formats.stated_rules import bare_rule, stated_rule
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.universes import split_suffix
from lifelab.rules.rule import Rule

_PREFIXES = "abcdefghij"
_LINE_LENGTH = 66
_GAMES = "life", "generations", "larger than life"


def read_mcell(text: str) -> Document:
    keys: dict[str, str] = {}
    rows = []
    comments = []
    for number, line in enumerate(text.split("\n"), start=1):
        match = re.fullmatch(r"\s*(?:#([A-Za-z]*)(.*))?", line)
        if not match:
            raise FormatError(number, Message("a line that starts with #"), quoted(line))
        key = (match[1] or "").upper()
        value = match[2] or ""
        rows.append(value if key == "L" else "")  # so that lines keep their numbers
        comments += [value] * (key == "D")
        keys[key] = value.strip()
    if keys.get("GAME", "Life").lower() not in _GAMES and "GOLLY" not in keys:
        raise InputError(
            "the MCell game {keys} is not supported, unless a #GOLLY line names the same rule",
            keys=quoted(keys["GAME"]),
        )
    rule, bounds = split_suffix(bare_rule(keys.get("GOLLY", "")) or stated_rule(text.split("\n")) or keys.get("RULE"))
    cells = _cells("\n".join(rows), rule, "L" in keys)
    bounds = bounds or _bounds(keys)
    cells = _placed(cells, bounds.area) if bounds else cells
    return Document(cells, rule, notes=Notes.from_comments(comments)).within(bounds)


def write_mcell(document: Document) -> Iterator[str]:
    """MCell knows three kinds of rule that lifelab does. Any other is named for Golly alone."""
    rule = document.parsed_rule
    bounds = document.bounds
    if bounds and not bounds.edges.is_plain:
        raise InputError("MCell has only plain tori and dead edges, and this is a {bounds}. Write RLE", bounds=bounds)
    lines = ["#MCell 4.20", *_rule_lines(rule, has_board=bounds is not None)]
    if bounds:
        lines += [f"#BOARD {bounds.size}", f"#WRAP {int(bounds.edges is Edges.TORUS)}"]
    lines += [f"#CCOLORS {rule.states}"] * rule.is_multistate
    yield "\n".join([*lines, *document.notes.lines("#D Name: ", "#D Author: ", "#D "), "#L "])
    cells = document.cells.at_origin()
    if bounds and _placed(cells, bounds.area) != document.cells:
        notify("MCell puts a pattern in the middle of its board, so the cells have moved. RLE keeps everything.")
    for piece in counted_runs(cells, _LINE_LENGTH, state_symbols(rule.states, _PREFIXES)):
        yield piece.replace("\n", "\n#L ").replace("!", "$")
    yield "\n"


def _rule_lines(rule: Rule, *, has_board: bool) -> list[str]:
    """Golly would put the game Larger than Life on a tiny board, if the file had none."""
    spelling = rule.family.file_spelling
    if counts := re.fullmatch(r"B(\d*)/S(\d*)", spelling):
        return ["#GAME Life", counts.expand(r"#RULE \2/\1")]
    if re.fullmatch(r"\d*/\d*/\d+", spelling):
        return ["#GAME Generations", f"#RULE {spelling}"]
    spans = re.fullmatch(r"(R\d+,C\d+),S(\d+)(?:-(\d+))?,B(\d+)(?:-(\d+))?(,NN)?", spelling)
    if spans and has_board:
        survival, birth = (f"{spans[at]}..{spans[at + 1] or spans[at]}" for at in (2, 4))
        return ["#GAME Larger than Life", f"#RULE {spans[1]},M0,S{survival},B{birth}{spans[6] or ',NM'}"]
    return ["#GAME Rules table", f"#GOLLY {spelling}"]


def _cells(body: str, rule: str | None, has_rows: bool) -> Strips:
    scanned = scan_runs(body, rule, prefixes=_PREFIXES)
    if scanned.run or not has_rows:
        last_line = (body.rstrip() or body).count("\n") + 1
        raise FormatError(last_line, Message("more cells, on #L lines"), Message("the end; it was cut off"))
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
