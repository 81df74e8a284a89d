"""Results as HTML: a whole page that needs no other file, or a fragment for a notebook."""

from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING, Any

import lifelab
from lifelab.analysis.result import Analysis
from lifelab.base.errors import printable
from lifelab.base.files import Content, FilePath, atomic_writer, check_writable
from lifelab.censuses.explore.result import ExploreResult
from lifelab.censuses.result import CensusResult
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.rules.rule import LIFE, Rule
from lifelab.views.animations import picture_of_code, svg_of
from lifelab.views.commands import command_for
from lifelab.views.outlines.outline import Exhibit
from lifelab.views.plots import picture_of_plot
from lifelab.views.results import Result, outline_of
from lifelab.views.rotors import rotor_picture

if TYPE_CHECKING:
    from jinja2 import Environment

_EXHIBITS_IN_PAGE = 120
_EXHIBITS_IN_NOTEBOOK = 12
_ROWS_IN_NOTEBOOK = 20
_EXHIBIT_PIXELS = 104
_SUBJECT_PIXELS = 720


def write_report(result: Result, path: FilePath, *, command: str | None = None) -> None:
    """One page with the result's pictures, plots, tables and definitions, and the command that reproduces it."""
    check_writable(path, Content.RESULT)
    parts = _parts(result, _EXHIBITS_IN_PAGE) | {"plot": _plot(result), "version": lifelab.__version__}
    page = _environment().get_template("page.html").render(parts, command=command or command_for(result))
    with atomic_writer(path, Content.RESULT) as stream:
        stream.write(page)


def fragment_of(value: Result | Pattern | Board | Simulation) -> str:
    if isinstance(value, Pattern | Board | Simulation):
        picture = svg_of(value.snapshot() if isinstance(value, Simulation) else value, None, _SUBJECT_PIXELS)
        return _environment().get_template("field.html").render(picture=picture, value=value)
    parts = _parts(value, _EXHIBITS_IN_NOTEBOOK) | {
        "plot": None if isinstance(value, CensusResult | Analysis) else _plot(value)
    }
    return _environment().get_template("result.html").render(parts, most_rows=_ROWS_IN_NOTEBOOK)


def _parts(result: Result, most: int) -> dict[str, Any]:
    outline = outline_of(result)
    if isinstance(result, ExploreResult):
        shown = outline.gallery[: 3 * most]
        gallery = [(exhibit, _picture_of(exhibit, exhibit.rule or LIFE)) for exhibit in shown]
        return {"outline": outline._replace(gallery=shown), "gallery": gallery, "subject": None}
    if not isinstance(result, CensusResult | Analysis):
        return {"outline": outline, "gallery": [], "subject": None}
    rule = result.subject.rule if isinstance(result, Analysis) else result.rule
    # The rarest are as much worth seeing as the commonest.
    shown = (
        outline.gallery
        if len(outline.gallery) <= most
        else [*outline.gallery[: most * 3 // 4], *outline.gallery[-most // 4 :]]
    )
    gallery = [(exhibit, _picture_of(exhibit, rule)) for exhibit in shown]
    subject = svg_of(result.subject, result.period, _SUBJECT_PIXELS) if isinstance(result, Analysis) else None
    periods = result.cell_periods if isinstance(result, Analysis) and result.rotor else None
    rotor = rotor_picture(periods, _SUBJECT_PIXELS) if periods else None
    return {"outline": outline, "gallery": gallery, "subject": subject, "rotor": rotor}


def _picture_of(exhibit: Exhibit, rule: Rule) -> str:
    return picture_of_code(exhibit.code, exhibit.period, rule, _EXHIBIT_PIXELS)


def _plot(result: Result) -> str | None:
    if isinstance(result, ExploreResult):
        return None
    return "data:image/svg+xml;base64," + b64encode(picture_of_plot(result, "svg")).decode()


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader
    from markupsafe import Markup

    def as_text(value: object) -> object:
        return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    return Environment(loader=PackageLoader(__package__, "html"), autoescape=True, finalize=as_text, trim_blocks=True)
