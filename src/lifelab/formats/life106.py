"""Life 1.06: one live cell a line, as `x y`, in any order."""

from collections.abc import Iterator

from lifelab.base.errors import InputError
from lifelab.base.limits import LIVE_CELLS
from lifelab.cells.strips import EMPTY, Strips
from lifelab.formats.document import Document
from lifelab.formats.life105 import LIST_CORNER, read_life_105, rule_line, with_directives
from lifelab.formats.pairs import pairs_in

_PIECE = 1 << 22  # characters
_STRIPS_PER_PIECE = 1 << 14


def read_life_106(text: str) -> Document:
    pieces = [EMPTY]
    directives = []
    start = 0
    count = 0
    while start < len(text):
        stop = text.find("\n", start + _PIECE) + 1 or len(text)
        piece = text[start:stop]
        if "#" in piece:
            directives += [line.strip() for line in piece[: piece.find("\n", piece.rfind("#")) + 1 or None].split("\n")]
        pairs = pairs_in(piece, text, start)
        count += len(pairs)
        if count > LIVE_CELLS:
            raise InputError("the pattern has more live cells than the limit of {live_cells:,}", live_cells=LIVE_CELLS)
        pieces.append(Strips.from_points(pairs[:, 0], pairs[:, 1]))
        start = stop
    if any(map(LIST_CORNER.fullmatch, directives)):
        return read_life_105(text)
    return with_directives(Strips.union(pieces), directives)


def write_life_106(document: Document) -> Iterator[str]:
    """The format has no rule, but Golly reads the `#R` line of Life 1.05 here too."""
    yield "\n".join(filter(None, ["#Life 1.06", rule_line(document)])) + "\n"
    for start in range(0, len(document.cells), _STRIPS_PER_PIECE):
        points = document.cells[start : start + _STRIPS_PER_PIECE].points()
        yield "%d %d\n" * len(points) % tuple(points.ravel().tolist())
