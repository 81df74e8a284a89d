"""Spaceships. Orthogonal ones are sought row by row in a width, and others by SAT in a box."""

from collections.abc import Callable
from contextlib import closing
from itertools import islice

from lifelab.base import defaults
from lifelab.base.errors import InputError, whole_number
from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.base.sat import OutOfTimeError
from lifelab.find import limits
from lifelab.find.boxes import Box, BoxSearch, Motion
from lifelab.find.results import Finding, Findings, Outcome
from lifelab.find.rows.layout import Mirror
from lifelab.find.solving import deadline_after
from lifelab.find.speeds import Speed, every_displacement
from lifelab.find.symmetries import groups_named
from lifelab.find.widths import Resources, ShipProgress, WidthSearch
from lifelab.geometry.symmetry import SQUARE
from lifelab.rules.rule import Rule

_USUAL_PERIOD = 4  # The glider has this period, as have the other ships that turn up in soups.


def ship(
    period: int | None = None,
    *,
    speed: str | None = None,
    box: Box | None = None,
    width: int | None = None,
    symmetry: str = "C1",
    gutter: bool = False,
    rule: Rule | str = defaults.RULE,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    store: FilePath | None = None,
    progress: Callable[[ShipProgress], None] | None = None,
) -> Finding:
    """A spaceship of exactly this period, whose phases fit in the box, or in the width at any length.

    With no speed, any will do. With no period, those that `ship_periods` gives are tried. With no box or width, ever
    larger ones are tried. `threads`, `memory` in megabytes, `store` and `progress` are for the search by width.
    """
    deadline = deadline_after(timeout)
    request = ShipRequest(period, speed, box, width, symmetry, gutter, rule)
    by_box = request.by_box() if request.uses_boxes else None
    by_width = request.by_width(Resources(threads, memory, store, progress)) if request.uses_widths else None
    if by_box and by_width:
        return _in_turns(by_box, by_width, request.rule, deadline)
    search = by_box or by_width
    assert search, "a request uses boxes or widths"
    return search.first(deadline)


def all_ships(
    period: int | None = None,
    *,
    speed: str | None = None,
    box: Box | None = None,
    width: int | None = None,
    symmetry: str = "C1",
    gutter: bool = False,
    rule: Rule | str = defaults.RULE,
    limit: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    store: FilePath | None = None,
    progress: Callable[[ShipProgress], None] | None = None,
) -> Findings:
    """Every ship in a box or a width, once whatever its phase, place and orientation.

    A width often holds infinitely many. So the shortest come first, and the list stops at `limit`.
    """
    deadline = deadline_after(timeout)
    request = ShipRequest(period, speed, box, width, symmetry, gutter, rule)
    if box is None and width is None:
        raise InputError("to list every ship, give a width or a box")
    usual = limits.LISTED if width is None else limits.USUAL_SHIPS_LISTED
    limit = whole_number(Message("the limit"), usual if limit is None else limit, 1, limits.LISTED)
    search = request.by_box() if width is None else request.by_width(Resources(threads, memory, store, progress))
    return search.all(limit, deadline)


def ship_periods(speed: str | None) -> list[int]:
    """The speed's denominator, and its multiples up to 4. So `c/2` finds the lightweight spaceship."""
    shortest = 1 if speed is None else Speed.parse(speed).generations
    return list(range(shortest, max(shortest, _USUAL_PERIOD) + 1, shortest))


class ShipRequest:
    """The checked options of a search, and which of the two searches can answer them."""

    def __init__(
        self,
        period: int | None,
        speed: str | None,
        box: Box | None,
        width: int | None,
        symmetry: str,
        gutter: bool,
        rule: Rule | str,
    ) -> None:
        self.rule = Rule.parse(rule)
        self.rule.require_steady_binary(Message("a search"))
        self._box = box
        self._width = width
        self._symmetry = symmetry
        self._motions = _motions(period, speed)
        self._straight = [(each, (dx, dy)) for each, (dx, dy) in self._motions if dx == 0 or dy == 0]
        self._mirrors = _mirrors(symmetry, gutter)
        obstacle = self._obstacle_to_widths()
        needs_widths = width is not None or gutter
        if needs_widths and obstacle:
            raise InputError(
                "a search with {option} {obstacle}",
                option=Message("a gutter") if width is None else Message("a width"),
                obstacle=obstacle,
            )
        self.uses_widths = not obstacle
        self.uses_boxes = not needs_widths and (bool(obstacle) or self._straight != self._motions)

    def by_box(self) -> BoxSearch:
        return BoxSearch(self._motions, self._box, self._symmetry, self.rule)

    def by_width(self, resources: Resources) -> WidthSearch:
        return WidthSearch(self._straight, self._width, self._mirrors, self.rule, resources)

    def _obstacle_to_widths(self) -> str | None:
        if self._box is not None:
            return Message("is for ships of any length, so it takes no box")
        if not self._straight:
            return Message("is for orthogonal ships. Give a diagonal or oblique one a box")
        if not self._mirrors:
            return Message("has symmetry C1 or D2_+, not {symmetry}", symmetry=self._symmetry)
        if len(self.rule.symmetries) < len(SQUARE):
            return Message("needs an isotropic rule, and {rule} is not one. Give a box", rule=self.rule)
        return None


def _motions(period: int | None, speed: str | None) -> list[Motion]:
    periods = ship_periods(speed) if period is None else [period]
    return [
        (each, displacement)
        for each in (whole_number(Message("the period"), each, 1, limits.PERIOD) for each in periods)
        for displacement in (
            every_displacement(each) if speed is None else Speed.parse(speed).all_directions_over(each)
        )
    ]


def _mirrors(symmetry: str, gutter: bool) -> list[Mirror]:
    """The kinds of row search that a symmetry allows. The last is the most general."""
    groups = groups_named(symmetry)
    if groups not in (groups_named("C1"), groups_named("D2_+")):
        return []
    if gutter:
        return [Mirror.GUTTER]
    symmetric = [Mirror.ODD, Mirror.EVEN, Mirror.GUTTER]
    return [*symmetric, Mirror.NONE] if groups == groups_named("C1") else symmetric


def _in_turns(by_box: BoxSearch, by_width: WidthSearch, rule: Rule, deadline: float) -> Finding:
    """For a ship that may be orthogonal or not. Boxes come first, so a small ship is found as it would be in one."""
    with closing(by_width.turns(deadline)) as rows:
        boxes = by_box.turns(deadline)
        try:
            for from_boxes in boxes:
                if from_boxes and from_boxes.outcome is Outcome.FOUND:
                    return from_boxes
                # Once the boxes are exhausted, the rows have all the time.
                for from_rows in rows if from_boxes else islice(rows, 1):
                    if from_rows and from_rows.outcome is Outcome.FOUND:
                        return from_rows
        except OutOfTimeError:
            return Finding(Outcome.NOT_DECIDED, rule, None)
    assert from_boxes, "the last turn of a search is its answer"
    return from_boxes
