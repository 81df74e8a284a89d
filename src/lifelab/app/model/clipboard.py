"""Figures as the text on a clipboard."""

from lifelab.base.errors import blaming
from lifelab.base.files import with_plain_line_ends
from lifelab.patterns.formats.reading import read_documents
from lifelab.patterns.pattern import Pattern
from lifelab.rules.rule import LIFE, Rule


def as_rle(part: Pattern) -> str:
    return part._with(part._cells.at_origin()).to_rle()


def figure_in(text: str) -> Pattern:
    """In any format. It takes the rule of the field that it is put on."""
    with blaming("the clipboard"):
        document = read_documents(with_plain_line_ends(text))[0]
        return Pattern(document.cells, Rule.parse(document.rule or LIFE) if document.cells.ages else LIFE)
