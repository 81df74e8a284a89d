"""Which symbol of a grid is alive."""

from lifelab.base.errors import InputError, quoted
from lifelab.cells.strips import Strips
from lifelab.formats.scanning import Alphabet, scan

_DEAD_SYMBOLS = " ._-0"  # the first of these that occurs is dead
_ZEROS_AND_ONES = Alphabet("0 or 1", dead="0", live="1")
_ENOUGH_SYMBOLS = 8


def check_symbols(symbols: str) -> str:
    if not (isinstance(symbols, str) and len(symbols) == len(set(symbols)) == 2 and symbols.isprintable()):
        raise InputError(
            f'symbols must be two different characters, live then dead, such as "*.", not {quoted(symbols)}'
        )
    return symbols


def symbols_in(lines: list[str]) -> set[str]:
    """Only the first few, which is enough to tell a grid from anything else."""
    text = "".join(lines)
    symbols = set[str]()
    while text and len(symbols) < _ENOUGH_SYMBOLS:
        symbols.add(text[0])
        text = text.translate({ord(text[0]): None})
    return symbols


def can_be_cells(symbols: set[str]) -> bool:
    return 0 < len(symbols) <= 2 and all(symbol.isprintable() and symbol not in "23456789" for symbol in symbols)


def usual_dead_symbol(symbols: set[str]) -> str:
    return next((symbol for symbol in _DEAD_SYMBOLS if symbol in symbols), "")


def live_and_dead(rows: list[str], chosen: str | None = None) -> tuple[str, str]:
    """One that does not occur is empty. The chosen pair counts only if there is no usual dead symbol."""
    symbols = symbols_in(rows)
    if not can_be_cells(symbols):
        raise InputError(f"expected two symbols, for live and dead cells, found {quoted(''.join(sorted(symbols)))}")
    dead = usual_dead_symbol(symbols) or (chosen[1] if chosen and symbols <= set(chosen) else "")
    live = "".join(sorted(symbols - {dead}))
    if len(live) > 1:
        raise InputError(f"cannot tell which of {live[0]!r} and {live[1]!r} is alive. Give --symbols, live then dead")
    return live, dead


def cells_of_rows(rows: list[str], live: str, dead: str) -> Strips:
    digits = {ord(symbol): digit for symbol, digit in ((live, "1"), (dead, "0")) if symbol}
    return scan("\n".join(rows).translate(digits), _ZEROS_AND_ONES).cells()
