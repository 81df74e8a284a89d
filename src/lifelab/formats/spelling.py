"""From cells to symbols: as counted runs, or as whole rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import lowest_one
from lifelab.jit.structs import Bytes, Integers, Struct, Words

_PIECE = 1 << 22  # characters
_LONGEST_STRIP = 256  # characters, with the gap before it and the end of the pattern
_ROW_END, _END, _NEW_LINE, _ZERO = b"$!\n0"


class _Speller(Struct):
    xs: Integers
    ys: Integers
    bits: Words
    state_bits: Words  # plane after plane
    planes: int
    symbols: Integers  # for each state, one character or two
    count: int
    done: int
    x: int
    y: int
    live: int  # the cells just before (x, y) that are not spelled yet
    state: int  # theirs
    text: Bytes
    length: int
    column: int
    line_length: int


def counted_runs(cells: Strips, line_length: int, symbols: Sequence[str] = "bo") -> Iterator[str]:
    """The body of an RLE, in pieces, for cells measured from (0, 0). There is a symbol for each state."""
    speller = _Speller()
    speller.symbols = np.array([int.from_bytes(symbol.encode()) for symbol in symbols])
    speller.state_bits = np.array(cells.state_planes, np.uint32)
    speller.planes = len(cells.state_planes)
    speller.xs = cells.xs
    speller.ys = cells.ys
    speller.bits = cells.bits
    speller.count = len(cells)
    speller.text = np.empty(min(_PIECE, len(cells) * _LONGEST_STRIP) + _LONGEST_STRIP, np.uint8)
    speller.line_length = line_length
    finished = 0
    while not finished:
        finished = compiled(spell_runs)(speller)
        yield speller.text[: speller.length].tobytes().decode()


def whole_rows(cells: Strips, box: Rectangle, live: str, dead: str) -> Iterator[str]:
    """A line for each row of the box, some at a time. A symbol may be several characters."""
    if box.width * box.height > limits.ARRAY_CELLS:
        raise InputError(
            "a box of {width}x{height} is over the limit of {array_cells:,} cells in full",
            width=box.width,
            height=box.height,
            array_cells=limits.ARRAY_CELLS,
        )
    band = max(1, _PIECE // box.width)
    for top in range(box.top, box.bottom, band):
        grid = cells.raster(Rectangle(box.left, top, box.width, min(band, box.bottom - top)))
        lines = np.pad(grid.view(np.uint8), [(0, 0), (0, 1)], constant_values=_NEW_LINE)
        yield lines.tobytes().decode().translate({0: dead, 1: live})


@kernel
def spell_runs(speller: _Speller) -> int:
    """Fill `text`, and say whether that is the end."""
    speller.length = 0
    while speller.done < speller.count:
        if speller.length > _PIECE:
            return False
        bits = speller.bits[speller.done]
        while bits:
            start = lowest_one(bits)
            state, alike = _state_at(speller, start)
            run = lowest_one(~((bits & alike) >> start))
            bits &= -1 << (start + run)
            _move_to(speller, speller.xs[speller.done] + start, speller.ys[speller.done], state)
            speller.live = speller.live + run
            speller.x = speller.x + run
        speller.done += 1
    _put(speller, speller.live, speller.symbols[speller.state])
    _put(speller, 1, _END)
    return True


@inline
def _state_at(speller: _Speller, offset: int) -> tuple[int, int]:
    """The state of one cell of the present strip, and a mask of the cells with the same state."""
    state = 1
    alike = -1
    for plane in range(speller.planes):
        state_bits = speller.state_bits[plane * speller.count + speller.done]
        bit = (state_bits >> offset) & 1
        state = state + (bit << plane)
        alike = alike & (state_bits if bit else ~state_bits)
    return state, alike


@inline
def _move_to(speller: _Speller, x: int, y: int, state: int) -> None:
    if x != speller.x or y != speller.y or state != speller.state:
        _put(speller, speller.live, speller.symbols[speller.state])
        _put(speller, y - speller.y, _ROW_END)
        _put(speller, x - speller.x if y == speller.y else x, speller.symbols[0])
        speller.x = x
        speller.y = y
        speller.live = 0
        speller.state = state


@kernel
def _put(speller: _Speller, count: int, symbol: int) -> None:
    """One token, on a new line if it would not fit on this one."""
    if count == 0:
        return
    digits = 0
    rest = count if count > 1 else 0
    while rest:
        digits = digits + 1
        rest = rest // 10
    length = digits + (2 if symbol >> 8 else 1)
    if speller.column + length > speller.line_length:
        speller.text[speller.length] = _NEW_LINE
        speller.length = speller.length + 1
        speller.column = 0
    for place in range(digits):
        speller.text[speller.length + digits - 1 - place] = _ZERO + count % 10
        count //= 10
    speller.text[speller.length + digits] = symbol >> 8  # the prefix, which is written over if there is none
    speller.text[speller.length + length - 1] = symbol & 255
    speller.length = speller.length + length
    speller.column = speller.column + length
