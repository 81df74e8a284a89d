"""Life 1.06: one live cell a line, as `x y`, in any order."""

from collections.abc import Iterator

import numpy as np

from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.limits import COORDINATE, LIVE_CELLS
from lifelab.bits.cache import compiled
from lifelab.bits.jit import inline, kernel
from lifelab.bits.structs import Integers, Struct
from lifelab.cells.strips import EMPTY, Strips
from lifelab.patterns.formats.document import Document
from lifelab.patterns.formats.life105 import rule_line, with_directives
from lifelab.patterns.formats.scanning import Octets

_PIECE = 1 << 22  # characters
_STRIPS_PER_PIECE = 1 << 14
_NEW_LINE, _COMMENT, _MINUS, _PLUS, _ZERO, _SPACE, _TAB, _COMMA, _SEMICOLON = b"\n#-+0 \t,;"


class _Pairs(Struct):
    text: Octets  # whole lines
    length: int
    at: int
    count: int
    values: Integers


def read_life_106(text: str) -> Document:
    pieces, directives, start, count = [EMPTY], [], 0, 0
    while start < len(text):
        stop = text.find("\n", start + _PIECE) + 1 or len(text)
        piece = text[start:stop]
        if "#" in piece:
            directives += [line.strip() for line in piece[: piece.find("\n", piece.rfind("#")) + 1 or None].split("\n")]
        pairs = _pairs_in(piece, text, start)
        count += len(pairs)
        if count > LIVE_CELLS:
            raise InputError(f"the pattern has more live cells than the limit of {LIVE_CELLS:,}")
        pieces.append(Strips.from_points(pairs[:, 0], pairs[:, 1]))
        start = stop
    return with_directives(Strips.union(pieces), directives)


def write_life_106(document: Document) -> Iterator[str]:
    """It has no rule, but Golly reads the `#R` line of Life 1.05 here too."""
    yield "\n".join(filter(None, ["#Life 1.06", rule_line(document)])) + "\n"
    for start in range(0, len(document.cells), _STRIPS_PER_PIECE):
        points = document.cells[start : start + _STRIPS_PER_PIECE].points()
        yield "%d %d\n" * len(points) % tuple(points.ravel().tolist())


def _pairs_in(piece: str, text: str, start: int) -> Integers:
    pairs = _Pairs()
    pairs.text = np.frombuffer(f"{piece}\n".replace("\xa0", " ").encode("ascii", "replace"), np.uint8)
    pairs.length, pairs.values = len(piece), np.empty(len(piece) // 2 + 2, np.int64)
    if not compiled(read_pairs)(pairs):
        line = piece[piece.rfind("\n", 0, pairs.at) + 1 :].partition("\n")[0]
        expected = f"two whole numbers within ±{COORDINATE:,}" if len(line) > 19 else "two whole numbers"
        raise FormatError(text.count("\n", 0, start + pairs.at) + 1, expected, quoted(line))
    return pairs.values[: pairs.count].reshape(-1, 2)


@kernel
def read_pairs(pairs: _Pairs) -> int:
    """Whether every line is a pair, a comment or empty. If not, `pairs.at` is in the one that is not."""
    while pairs.at < pairs.length:
        _skip_separators(pairs)
        if not _is_at_end_of_data(pairs) and not (_read_number(pairs) and _read_number(pairs)):
            return False
        if not _is_at_end_of_data(pairs):
            return False
        while pairs.text[pairs.at] != _NEW_LINE:
            pairs.at += 1
        pairs.at += 1
    return True


@inline
def _is_at_end_of_data(pairs: _Pairs) -> bool:
    return pairs.text[pairs.at] == _NEW_LINE or pairs.text[pairs.at] == _COMMENT


@inline
def _skip_separators(pairs: _Pairs) -> None:
    symbol = pairs.text[pairs.at]
    while (symbol == _SPACE) | (symbol == _TAB) | (symbol == _COMMA) | (symbol == _SEMICOLON):
        pairs.at += 1
        symbol = pairs.text[pairs.at]


@inline
def _read_number(pairs: _Pairs) -> bool:
    text, sign = pairs.text, pairs.text[pairs.at]
    first = at = pairs.at + ((sign == _MINUS) | (sign == _PLUS))
    value = 0
    while 0 <= text[at] - _ZERO < 10 and value <= COORDINATE // 10:
        value, at = 10 * value + text[at] - _ZERO, at + 1
    pairs.values[pairs.count] = -value if sign == _MINUS else value
    pairs.count, pairs.at = pairs.count + 1, at
    _skip_separators(pairs)
    return first < at and value <= COORDINATE and (at < pairs.at or _is_at_end_of_data(pairs))
