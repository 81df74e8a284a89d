"""What `print` shows of a pattern or a board."""

from lifelab.cells.configuration import Configuration
from lifelab.geometry.rectangles import Rectangle

_MOST_COLUMNS = 120
_MOST_ROWS = 60
_LETTERS = ".ABCDEFGHIJKLMNOPQRSTUVWX"  # as in RLE


def drawn(configuration: Configuration, area: Rectangle, summary: str) -> str:
    """The rows of an area, or the summary if there are none or they would not fit a screen."""
    if not (0 < area.width <= _MOST_COLUMNS and area.height <= _MOST_ROWS):
        return summary
    symbols = _LETTERS.ljust(256, "*") if configuration.rule.is_multistate else ".O"
    rows = configuration.cells.state_raster(area).tolist()
    return "\n".join("".join(symbols[state] for state in row) for row in rows)
