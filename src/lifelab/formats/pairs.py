"""Lines of `x y`, as Life 1.06, older Life files and Xlife list their cells."""

import numpy as np

from lifelab.base.errors import FormatError, quoted
from lifelab.base.language import Message
from lifelab.base.limits import COORDINATE
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.structs import Bytes, Integers, Struct

_NEW_LINE, _COMMENT, _MINUS, _PLUS, _ZERO, _SPACE, _TAB, _COMMA, _SEMICOLON = b"\n#-+0 \t,;"


class _Pairs(Struct):
    text: Bytes  # whole lines
    length: int
    at: int
    count: int
    values: Integers


def pairs_in(piece: str, text: str, start: int) -> Integers:
    """A row (x, y) for each pair in a piece of the text, which begins at `start`."""
    pairs = _Pairs()
    pairs.text = np.frombuffer(f"{piece}\n".replace("\xa0", " ").encode("ascii", "replace"), np.uint8)
    pairs.length = len(piece)
    pairs.values = np.empty(len(piece) // 2 + 2, np.int64)
    if not compiled(read_pairs)(pairs):
        line = piece[piece.rfind("\n", 0, pairs.at) + 1 :].partition("\n")[0]
        expected = (
            Message("two whole numbers within ±{coordinate:,}", coordinate=COORDINATE)
            if len(line) > 19
            else Message("two whole numbers")
        )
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
    text = pairs.text
    sign = pairs.text[pairs.at]
    first = at = pairs.at + ((sign == _MINUS) | (sign == _PLUS))
    value = 0
    while 0 <= text[at] - _ZERO < 10 and value <= COORDINATE // 10:
        value = 10 * value + text[at] - _ZERO
        at = at + 1
    pairs.values[pairs.count] = -value if sign == _MINUS else value
    pairs.count = pairs.count + 1
    pairs.at = at
    _skip_separators(pairs)
    return first < at and value <= COORDINATE and (at < pairs.at or _is_at_end_of_data(pairs))
