"""Where the result of a command goes: a pattern file or a picture, checked before the work begins."""

from dataclasses import dataclass

from lifelab.base import limits
from lifelab.base.errors import whole_number
from lifelab.base.files import STANDARD_STREAM, Content, check_writable
from lifelab.base.language import Message
from lifelab.formats.grid import check_symbols
from lifelab.formats.writing import PICTURES
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.views.images import check_picture_options, draw


@dataclass(frozen=True, slots=True)
class Style:
    """How cells are to look, in a file or in the terminal."""

    symbols: str | None
    colours: str | None
    cell_size: int | None
    delay: int

    def __post_init__(self) -> None:
        whole_number(Message("delay"), self.delay, 0, limits.DELAY)
        if self.symbols is not None:
            check_symbols(self.symbols)


@dataclass(frozen=True, slots=True)
class Destination:
    path: str
    format: str
    style: Style

    def __post_init__(self) -> None:
        if self.is_picture:
            check_picture_options(self.style.cell_size, self.style.colours)
        if self.path != STANDARD_STREAM:
            check_writable(self.path, Content.PICTURE if self.is_picture else Content.PATTERN)

    @property
    def is_picture(self) -> bool:
        return self.format in PICTURES

    @property
    def is_animation(self) -> bool:
        return self.format == "gif"

    def write(self, simulation: Simulation) -> None:
        if self.is_picture:
            self.draw(simulation, None)
        else:
            simulation.save(self.path, format=self.format, symbols=self.style.symbols)

    def draw(self, subject: Simulation | Pattern | Board, generations: int | None) -> None:
        draw(
            subject,
            self.path,
            format=self.format,
            cell_size=self.style.cell_size,
            colours=self.style.colours,
            generations=generations,
            delay=self.style.delay,
        )
