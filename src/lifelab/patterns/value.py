"""What a `Pattern` and a `Board` have in common."""

from dataclasses import dataclass
from typing import Any, Self

from numpy.typing import NDArray

from lifelab.base.files import FilePath
from lifelab.base.notebooks import Displayed
from lifelab.cells.by_state import populations
from lifelab.cells.configuration import Configuration
from lifelab.cells.interface import Cells
from lifelab.formats.document import Document
from lifelab.formats.rle import write_rle
from lifelab.formats.writing import write_document
from lifelab.geometry.rectangles import Rectangle
from lifelab.rules.rule import Rule


@dataclass(frozen=True, slots=True)
class Cell:
    """A view of one place. Any state but 0 counts as alive, a dying one too, unless it is only a mark."""

    x: int
    y: int
    alive: bool
    state: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "state", self.state or int(self.alive))

    def __bool__(self) -> bool:
        return self.alive

    def __repr__(self) -> str:
        return f"Cell(x={self.x}, y={self.y}, alive={self.alive}{f', state={self.state}' if self.state > 1 else ''})"


@dataclass(frozen=True, slots=True, repr=False)
class Value(Displayed):
    """The public wrapper of a `Configuration`. That attribute is for lifelab's own use, and may change."""

    configuration: Configuration

    @property
    def rule(self) -> Rule:
        return self.configuration.rule

    @property
    def population(self) -> int:
        return self.configuration.counted_cells.population

    @property
    def states(self) -> dict[int, int]:
        """The number of cells in each state that occurs, without state 0."""
        return populations(self.configuration.cells)

    def without_marks(self) -> Self:
        """The live cells of a History, Super or Investigator rule, in the rule that it is built on.

        States that act on the live cells cannot be left out, so a pattern that has any is in an Investigator rule.
        """
        return type(self)(self.configuration.without_marks())

    def __getitem__(self, place: tuple[int, int]) -> Cell:
        x, y = map(int, place)
        state = self.configuration.cells.state_at(x, y)
        family = self.rule.family
        return Cell(x, y, state in family.live_states if family.has_marks else state != 0, state)

    def to_rle(self) -> str:
        return "".join(write_rle(Document.of(self.configuration).expanded()))

    def save(self, path: FilePath, *, format: str | None = None, symbols: str | None = None) -> None:
        """In the format that the extension names, or else RLE. `symbols` are those of a grid: live, then dead."""
        write_document(Document.of(self.configuration), path, format, symbols)

    def _with(self, cells: Cells) -> Self:
        return type(self)(self.configuration.with_cells(cells))

    def _array_of(self, area: Rectangle) -> NDArray[Any]:
        cells = self.configuration.cells
        return cells.state_raster(area) if self.rule.is_multistate else cells.raster(area)

    @property
    def _parity_note(self) -> str:
        return ", in an odd generation" if self.configuration.odd else ""
