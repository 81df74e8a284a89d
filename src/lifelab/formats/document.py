"""What a pattern file says, whatever its format."""

import re
import textwrap
from dataclasses import dataclass, field, replace

from lifelab.base import limits
from lifelab.base.errors import InputError
from lifelab.cells.configuration import Configuration
from lifelab.cells.interface import Cells
from lifelab.cells.strips import Strips
from lifelab.geometry.rectangles import Rectangle
from lifelab.geometry.surfaces import Bounds
from lifelab.geometry.universes import with_suffix
from lifelab.rules.rule import LIFE, Rule

_LONGEST_COMMENT = 1000  # Golly would read the end of a very long one as cells


@dataclass(frozen=True, slots=True)
class Notes:
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    def lines(self, name_mark: str, author_mark: str, comment_mark: str) -> list[str]:
        """The notes as lines, each after its mark. Characters that could end a line become spaces."""
        marked = [(mark, text) for mark, text in ((name_mark, self.name), (author_mark, self.author)) if text]
        marked += [(comment_mark, text) for text in self.comments]
        return [
            (mark + piece).rstrip()
            for mark, text in marked
            for piece in textwrap.wrap(re.sub(r"[\0-\x1f\x7f-\x9f\u2028\u2029]", " ", text), _LONGEST_COMMENT) or [""]
        ]

    @classmethod
    def from_comments(cls, lines: list[str]) -> "Notes":
        """The notes of a format with one kind of comment, where `Name:` and `Author:` are a custom."""
        named: dict[str, str] = {}
        comments = []
        for line in lines:
            key, colon, value = line.partition(":")
            if colon and (key := key.strip().lower()) in {"name", "author"} - named.keys():
                named[key] = value.strip()
            else:
                comments.append(line.removeprefix(" ").rstrip())
        return cls(**named, comments=tuple(comments))


@dataclass(frozen=True, slots=True)
class Document:
    store: Cells
    rule: Rule | str | None = None  # as written, less any grid suffix. One from a rule file is given itself
    frame: Rectangle | None = None  # what the file draws, dead margins included
    bounds: Bounds | None = None  # unless they are endless, the frame is this board
    is_placed: bool = False  # whether the file gives the cells' position
    generation: int = 0
    notes: Notes = field(default_factory=Notes)
    is_guessed: bool = False  # whether the bounds are a guess

    @classmethod
    def of(cls, configuration: Configuration) -> "Document":
        cells = configuration.cells
        bounds = configuration.bounds
        if bounds and configuration.is_board:
            if cells.population > limits.LIVE_CELLS:
                raise InputError(
                    "the board has more live cells than a file's limit of {live_cells:,}", live_cells=limits.LIVE_CELLS
                )
            cells = cells.moved(bounds.area.left, bounds.area.top)
        rule = configuration.rule
        return cls(cells, rule if rule.is_named_by_file else str(rule), generation=int(configuration.odd)).within(
            bounds
        )

    def within(self, bounds: Bounds | None) -> "Document":
        """The document with these bounds, if there are any. A board's middle is (0, 0), as in Golly."""
        if not bounds:
            return self
        return replace(self, frame=self.frame if bounds.is_endless else bounds.area, bounds=bounds)

    def expanded(self) -> "Document":
        """The document with its cells as strips, for a format that lists every cell."""
        return replace(self, store=self.cells)

    @property
    def cells(self) -> Strips:
        """The cells as strips. A tree that is too large to list is refused."""
        return self.store.strips()

    @property
    def is_board(self) -> bool:
        return self.bounds is not None and not self.bounds.is_endless

    @property
    def box(self) -> Rectangle:
        """The whole board, or else the live cells' box."""
        return self.frame if self.frame and self.is_board else self.store.box

    @property
    def drawn_box(self) -> Rectangle:
        """The box for a format that writes every cell. Such a format needs a few cells even if none is alive."""
        return self.box if self.box.width else Rectangle(0, 0, 2, 2)

    def cells_from_corner(self) -> Strips:
        box = self.box
        return self.cells.moved(-box.left, -box.top)

    @property
    def parsed_rule(self) -> Rule:
        return Rule.parse(self.rule or LIFE)

    @property
    def written_rule(self) -> str:
        return with_suffix(self.parsed_rule.family.file_spelling, self.bounds)
