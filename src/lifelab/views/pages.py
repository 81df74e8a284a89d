"""A result as HTML that needs no other file: for a section of a report, or for a notebook."""

from base64 import b64encode
from functools import cache
from typing import TYPE_CHECKING, Any

from lifelab.analysis.result import Analysis
from lifelab.base.errors import printable
from lifelab.base.language import say, speaking
from lifelab.censuses.explore.result import ExploreResult
from lifelab.censuses.result import CensusResult
from lifelab.patterns.board import Board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.simulation import Simulation
from lifelab.rules.rule import LIFE, Rule
from lifelab.views import look
from lifelab.views.animations import picture_of_code, svg_of
from lifelab.views.outlines.analysis import analysis_outline_for_page
from lifelab.views.outlines.census import census_outline_for_page
from lifelab.views.outlines.outline import Exhibit, Outline
from lifelab.views.plots import plot_for_page
from lifelab.views.results import Result, language_of, outline_of
from lifelab.views.rotors import Swatch, rotor_picture

if TYPE_CHECKING:
    from jinja2 import Environment

_EXHIBITS_IN_PAGE = 120
_EXHIBITS_IN_NOTEBOOK = 12
_ROWS_IN_NOTEBOOK = 20
_UNFOLDED = 12  # rows of a list, or exhibits. The rest open on a click, and only then are printed.
_EXHIBIT_PIXELS = 96
_SUBJECT_PIXELS = 720


def page_outline(result: Result) -> Outline:
    if isinstance(result, CensusResult):
        return census_outline_for_page(result)
    return analysis_outline_for_page(result) if isinstance(result, Analysis) else outline_of(result)


def body_of(result: Result, outline: Outline) -> str:
    """All of a result but its title and its definitions, which a report places."""
    return _body(result, outline, _EXHIBITS_IN_PAGE, has_plot=True)


def fragment_of(value: Result | Pattern | Board | Simulation) -> str:
    """What a notebook shows."""
    if isinstance(value, Pattern | Board | Simulation):
        picture = svg_of(value.snapshot() if isinstance(value, Simulation) else value, None, _SUBJECT_PIXELS)
        return rendered("field.html", picture=picture, value=value)
    with speaking(language_of(value)):
        outline = page_outline(value)
        cut = say("The first {rows} rows. to_records() has them all.", rows=_ROWS_IN_NOTEBOOK)
        sheets = [
            sheet._replace(rows=sheet.rows[:_ROWS_IN_NOTEBOOK], note=cut)
            if len(sheet.rows) > _ROWS_IN_NOTEBOOK
            else sheet
            for sheet in outline.sheets
        ]
        has_plot = not isinstance(value, CensusResult | Analysis)
        body = _body(value, outline._replace(sheets=sheets), _EXHIBITS_IN_NOTEBOOK, has_plot=has_plot)
    return rendered("fragment.html", title=outline.title, body=body)


def rendered(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values, look=look)


def _body(result: Result, outline: Outline, most_exhibits: int, *, has_plot: bool) -> str:
    svg = plot_for_page(result) if has_plot else None
    words = {
        "gallery": say("Gallery"),
        "rotor": say("Rotor and stator"),
        "no_picture": say("no picture"),
        "plot": say("A plot of: {title}", title=outline.title),
    }
    return rendered(
        "result.html",
        outline=outline,
        plot=svg and "data:image/svg+xml;base64," + b64encode(svg).decode(),
        words=words,
        unfolded=_UNFOLDED,
        and_more=lambda others: say("and {others} more", others=others),
        **_gallery(result, outline, most_exhibits),
        **(_portraits(result) if isinstance(result, Analysis) else {}),
    )


def _gallery(result: Result, outline: Outline, most: int) -> dict[str, Any]:
    shown = outline.gallery
    note = ""
    if isinstance(result, ExploreResult):
        shown = shown[: 3 * most]
    elif len(shown) > most:
        # The rarest are as much worth seeing as the commonest.
        note = say("The commonest and the rarest of {all:,}.", all=len(shown))
        shown = [*shown[: most * 3 // 4], *shown[-most // 4 :]]
    rule = result.subject.rule if isinstance(result, Analysis) else getattr(result, "rule", LIFE)
    return {"gallery": [(exhibit, _picture_of(exhibit, rule)) for exhibit in shown], "gallery_note": note}


def _picture_of(exhibit: Exhibit, rule: Rule) -> str:
    return picture_of_code(exhibit.code, exhibit.period, exhibit.rule or rule, _EXHIBIT_PIXELS)


def _portraits(result: Analysis) -> dict[str, Any]:
    periods = result.cell_periods if result.rotor else None
    rotor = rotor_picture(periods, _SUBJECT_PIXELS) if periods else None
    legend = [(swatch.colour, _label_of(swatch)) for swatch in rotor.legend] if rotor else []
    return {"subject": svg_of(result.subject, result.period, _SUBJECT_PIXELS), "rotor": rotor, "legend": legend}


def _label_of(swatch: Swatch) -> str:
    part = say("stator") if swatch.period == 1 else say("period {period}", period=swatch.period)
    return f"{part}: " + say("{count} cell", "{count} cells", count=swatch.cells)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader
    from markupsafe import Markup

    def as_text(value: object) -> object:
        return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    return Environment(loader=PackageLoader(__package__, "html"), autoescape=True, finalize=as_text, trim_blocks=True)
