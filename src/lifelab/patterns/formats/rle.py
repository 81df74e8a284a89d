"""Run-length encoding, for two-state rules."""

import re
from typing import NamedTuple

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.bits.structs import Integers
from lifelab.rules.rule import Rule

_HEADER = re.compile(
    r"""[^\S\n]* x [^\S\n]*=[^\S\n]* (?P<width>\d{1,30}) (?:[,;]|[^\S\n])* y [^\S\n]*=[^\S\n]* (?P<height>\d{1,30})
    (?: (?:[,;]|[^\S\n])* rule [^\S\n]*= (?P<rule>.*) | (?:[,;]|[^\S\n])*$ )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_HEADER_START = re.compile(r"(?im)^[^\S\n]*x[^\S\n]*=")
_COMMENT = re.compile(r"(?m)^[^\S\n]*#.*")
_RULE_COMMENT = re.compile(r"(?m)^[^\S\n]*#r[^\S\n]+([BbSs]?\d*/[BbSs]?\d*)[^\S\n]*$")
_POSITION = re.compile(r"(?im)^[^\S\n]*#CXRLE.*?Pos[^\S\n]*=[^\S\n]*(-?\d{1,30}),[^\S\n]*(-?\d{1,30})")
_LIVE = b"oAOxy"  # a lone x or y is a live cell in old collections
_LINE_LENGTH = 70


class Rle(NamedTuple):
    cells: Integers  # rows (x, y) in reading order, from the corner (0, 0)
    rule: str | None
    box: tuple[int, int]  # what the header says; only a hint
    position: tuple[int, int] | None


def read_rle(text: str) -> Rle:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    code = _COMMENT.sub("", text)
    if not code.strip():
        raise InputError("there is no pattern: the text is empty, or all comments")
    rule, box, start = _first_group(_RULE_COMMENT, text), None, 0
    if found := _HEADER_START.search(code):
        header = _HEADER.match(code, found.start())
        if not header:
            line = code[found.start() :].partition("\n")[0]
            raise FormatError(_line_at(code, found.start()), "a header such as x = 3, y = 3", quoted(line))
        rule, box = (header["rule"] or "").strip() or rule, (int(header["width"]), int(header["height"]))
        start = header.end()
    body, mark, _ = code[start:].partition("!")
    cells, last_row = _decode(_checked(body, _line_at(code, start), rule))
    if not mark and (box is None or last_row + 1 < box[1] or body.rstrip()[-1:].isdigit()):
        raise FormatError(_line_at(code, len(code.rstrip())), "more rows or a closing !", "the end; it was cut off")
    if box is None and not body.strip():
        raise FormatError(_line_at(code, len(body)), "an RLE header or cells", quoted("!"))
    position = _POSITION.search(text)
    return Rle(cells, rule, box or (0, 0), (int(position[1]), int(position[2])) if position else None)


def _first_group(pattern: re.Pattern[str], text: str) -> str | None:
    match = pattern.search(text)
    return match[1] if match else None


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def _checked(body: str, first_line: int, rule: str | None) -> bytes:
    """The body without white space, which may fall in the middle of a count."""
    # Capital B and O are states of other rules, unless the whole text was put in capitals.
    in_capitals = "O" in body and not re.search(r"[boA.]", body)
    if stray := re.search(r"[^0-9BO$\s]" if in_capitals else r"[^0-9bo.Axy$\s]", body):
        if rule:
            Rule.parse(rule.partition(":")[0])  # a rule with more states is the likelier cause
        line = first_line + _line_at(body, stray.start()) - 1
        raise FormatError(line, "RLE with two states (a count, b, o, $ or !)", quoted(stray[0]))
    tight = "".join(body.split())
    if re.search(r"\d{20}", tight):
        raise InputError(f"a run is longer than the limit of {limits.COORDINATE:,} cells")
    return tight.rstrip("0123456789").encode()


def _decode(body: bytes) -> tuple[Integers, int]:
    """The live cells, and the last row that the body reaches."""
    symbols = np.frombuffer(body, np.uint8)
    ends = np.flatnonzero((symbols < ord("0")) | (symbols > ord("9")))
    digits = np.diff(ends, prepend=-1) - 1
    counts = (digits == 0).astype(np.uint64)
    for place in range(digits.max(initial=0)):
        long = np.flatnonzero(digits > place)
        counts[long] += (symbols[ends[long] - 1 - place] - ord("0")) * np.uint64(10**place)
    is_row_end, is_live = symbols[ends] == ord("$"), np.isin(symbols[ends], list(_LIVE))
    widths = np.bincount(np.cumsum(is_row_end), counts * ~is_row_end)
    if max(widths.max(initial=0), counts[is_row_end].sum(dtype=float)) > limits.COORDINATE:
        raise InputError(f"the pattern is wider or taller than the limit of {limits.COORDINATE:,} cells")
    if (population := counts[is_live].sum(dtype=float)) > limits.LIVE_CELLS:
        raise InputError(f"the pattern has {population:,.0f} live cells, over the limit of {limits.LIVE_CELLS:,}")
    runs = counts.astype(np.int64)
    # The running total may wrap round, but its differences within a row are still right.
    rows, passed = np.cumsum(runs * is_row_end), np.concatenate([[0], np.cumsum(runs)])
    row_starts = np.maximum.accumulate(np.arange(1, len(runs) + 1) * is_row_end)
    lengths, stops = runs[is_live], (passed[1:] - passed[row_starts])[is_live]
    xs = np.repeat(stops - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
    return np.stack([xs, np.repeat(rows[is_live], lengths)], axis=1), int(rows.max(initial=0))


def rle_body(cells: Integers) -> str:
    """On one line, for cells in reading order, measured from the corner (0, 0)."""
    if not len(cells):
        return "!"
    xs, ys = cells.T
    down, across = np.diff(ys, prepend=0), np.diff(xs, prepend=-1)
    gaps = np.where(down > 0, xs, across - 1)
    starts = np.flatnonzero((down > 0) | (gaps > 0) | (np.arange(len(xs)) == 0))
    counts = np.stack([down[starts], gaps[starts], np.diff(starts, append=len(xs))], axis=1).ravel().tolist()
    tokens = zip(counts, "$bo" * len(starts), strict=True)
    return "".join([symbol if count == 1 else f"{count}{symbol}" for count, symbol in tokens if count]) + "!"


def write_rle(rle: Rle) -> str:
    position = ["#CXRLE Pos={},{}".format(*rle.position)] if rle.position else []
    header = "x = {}, y = {}, rule = {}".format(*rle.box, rle.rule)
    lines = re.findall(rf".{{0,{_LINE_LENGTH - 1}}}\D", rle_body(rle.cells))
    return "\n".join([*position, header, *lines, ""])
