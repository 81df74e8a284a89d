"""Opening a pattern file."""

from lifelab.base.errors import InputError
from lifelab.base.files import FilePath, read_text
from lifelab.patterns.board import Board, board_of
from lifelab.patterns.formats.rle import read_rle
from lifelab.patterns.pattern import Pattern, pattern_of


def load(path: FilePath) -> Pattern | Board:
    """Read an RLE file. It is a `Board` if its rule has a grid suffix."""
    text = read_text(path)
    try:
        rle = read_rle(text)
        return board_of(rle) if ":" in (rle.rule or "") else pattern_of(rle)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
