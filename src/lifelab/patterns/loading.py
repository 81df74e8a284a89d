"""From a source and options to a `Pattern` or a `Board`: which rule, which universe, and where."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypedDict, Unpack

from lifelab.base import defaults
from lifelab.base.errors import InputError, blaming, notify, quoted
from lifelab.base.files import FilePath
from lifelab.base.language import Message
from lifelab.cells.configuration import Configuration
from lifelab.formats.document import Document, Notes
from lifelab.formats.grid import check_symbols
from lifelab.geometry.rectangles import Rectangle, Size
from lifelab.geometry.surfaces import Bounds, Edges
from lifelab.geometry.universes import board_bounds, parse_universe, split_suffix
from lifelab.patterns.arrays import as_coordinates
from lifelab.patterns.board import Board, empty_board, random_board
from lifelab.patterns.pattern import Pattern
from lifelab.patterns.soup_specs import SOUP as SOUP
from lifelab.patterns.soup_specs import SoupSpec, is_soup
from lifelab.patterns.sources import label_of, read_file, read_source, rule_files_beside
from lifelab.rules.files.search import EXTENSION, NAME, UnknownNameError
from lifelab.rules.rule import Rule

_POSITION = re.compile(r"\s*([+-]?\d{1,30})\s*[,; ]\s*([+-]?\d{1,30})\s*")


class LoadOptions(TypedDict, total=False):
    rule: Rule | str | None
    board: str | tuple[int, int] | None
    edges: str | None
    at: str | tuple[int, int] | None
    add: Sequence[str]
    density: float | None
    symmetry: str | None
    symbols: str | None


class Start(NamedTuple):
    field: Pattern | Board
    generation: int = 0
    notes: Notes = Notes()


class _Choices(NamedTuple):
    """What the options ask for. None leaves it to the file."""

    rule: Rule | None
    size: Size | None
    edges: Edges | None
    suffix: Bounds | None  # what the rule's suffix says
    is_plane: bool
    at: tuple[int, int] | None
    is_centred: bool


def load(path: FilePath, **options: Unpack[LoadOptions]) -> Pattern | Board:
    """Open a file in any format, `-`, a colony's name, an apgcode, `soup:SEED` or a census's `sample_soup`.

    `rule`, `board` (a size) and `edges` (such as torus, dead or plane) override the file's own. `at` is
    where to put the figure's corner, and each of `add` is one more figure, as `SOURCE` or `SOURCE@X,Y`.
    `density` and `symmetry` are those of a soup's census, and `symbols` those of an unusual grid.
    """
    return load_start(path, **options).field


def load_templates(path: FilePath) -> dict[str, Pattern]:
    """The figures of a lab's JSON list, or of a folder of pattern files. A name that recurs gets a number."""
    templates: dict[str, Pattern] = {}
    for number, (name, figure) in enumerate(_named_figures(Path(path)), start=1):
        templates[f"{name} ({number})" if name in templates else name] = figure
    if not templates:
        raise InputError("the folder {path} has no pattern files", path=path)
    return templates


def _named_figures(path: Path) -> list[tuple[str, Pattern]]:
    if not path.is_dir():
        documents = read_file(path)
        with blaming(path):
            return [(document.notes.name or path.name.partition(".")[0], _figure(document)) for document in documents]
    figures = []
    for file in sorted(path.glob("[!.]*")):
        try:
            figures += _named_figures(file) if file.is_file() else []
        except InputError as error:
            notify("Not taken as a template: {error}", error=error)
    return figures


def load_start(source: FilePath, **options: Unpack[LoadOptions]) -> Start:
    if unknown := options.keys() - LoadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    with rule_files_beside(source):
        choices = _choices(options, may_be_inside=not is_soup(source))
    symbols = options.get("symbols")
    symbols = None if symbols is None else check_symbols(symbols)
    if is_soup(source):
        start = _soup(SoupSpec.parse(str(source)), choices, options)
    else:
        document = read_source(source, symbols, choices.rule)
        with rule_files_beside(source):
            choices = choices._replace(rule=_rule_for(document, options.get("rule")))
        with blaming(label_of(source)), rule_files_beside(source):
            start = Start(_field(document, choices), document.generation, document.notes)
        _tell_of_overrides(label_of(source), document, start.field, choices)
    more = options.get("add") or ()
    for figure in [more] if isinstance(more, str) else more:
        start = Start(_with_added(start.field, figure, symbols), start.generation)
    return start


def _choices(options: LoadOptions, *, may_be_inside: bool) -> _Choices:
    rule = options.get("rule")
    board = options.get("board")
    edges = options.get("edges")
    at = options.get("at")
    try:
        own_rule, bounds = chosen_rule(rule)
    except UnknownNameError:
        if not may_be_inside:
            raise
        own_rule, bounds = None, split_suffix(str(rule))[1]
    chosen_edges = None if edges is None else parse_universe(edges)
    is_centred = isinstance(at, str) and at.strip().lower() in ("centre", "center")
    has_suffix = ":" in str(rule).rpartition(EXTENSION)[2]
    return _Choices(
        rule=own_rule,
        size=None if board is None else Size.parse(board),
        edges=chosen_edges,
        suffix=bounds,
        is_plane=not chosen_edges if edges is not None else has_suffix and not bounds and board is None,
        at=None if at is None or is_centred else _position(at),
        is_centred=is_centred,
    )


def chosen_rule(rule: Rule | str | None) -> tuple[Rule | None, Bounds | None]:
    """The rule that a user gives, and what its suffix says. Only a user may give the path of a rule file."""
    if rule is None or isinstance(rule, Rule):
        return rule, None
    found = re.fullmatch(rf"(?s)(.+{re.escape(EXTENSION)})(:[^/\\]*)?", str(rule))
    if found and (not NAME.fullmatch(found[1]) or Path(found[1]).exists()):
        return Rule.from_file(found[1]), split_suffix(found[2])[1]
    own_rule, bounds = split_suffix(str(rule))
    return Rule.parse(own_rule) if own_rule else None, bounds


def _rule_for(document: Document, rule: Rule | str | None) -> Rule | None:
    """The chosen rule, once the pattern has been read. A rule file inside the pattern is the first place to look."""
    name = rule.partition(":")[0].strip().casefold() if isinstance(rule, str) else None
    if isinstance(document.rule, Rule) and name == str(document.rule).casefold():
        return document.rule
    return chosen_rule(rule)[0]


def _position(at: str | tuple[int, int]) -> tuple[int, int]:
    if isinstance(at, str):
        if not (match := _POSITION.fullmatch(at)):
            raise InputError("a position must be X,Y, such as 10,5, or the word centre, not {at}", at=quoted(at))
        at = int(match[1]), int(match[2])
    x, y = as_coordinates([at])[0].tolist()
    return x, y


def _soup(spec: SoupSpec, choices: _Choices, options: LoadOptions) -> Start:
    """The options override what the spec says, as they do for a file."""
    seed = spec.seed
    rule = choices.rule or spec.rule
    symmetry = options.get("symmetry") or spec.symmetry
    density = spec.density if options.get("density") is None else options.get("density")
    notes = Notes(str(spec) if spec != SoupSpec(seed) else SOUP + seed)
    own_bounds = board_bounds(spec.size, spec.edges) if spec.size else None
    bounds = _bounds(choices._replace(is_plane=False), own_bounds, None, Message("edges are for boards"))
    if not bounds or bounds.is_endless:
        figure = Pattern(Configuration(spec.cells(rule, options.get("symmetry"), density), rule))
        if bounds and not choices.is_plane:
            return Start(_unbounded(figure, choices._replace(is_centred=not choices.at), bounds), 0, notes)
        return Start(_unbounded(figure, choices), 0, notes)
    if symmetry.upper() != defaults.SYMMETRY:
        raise InputError(
            "symmetry {symmetry} is for soups on the plane; random boards have none", symmetry=quoted(symmetry)
        )
    board = random_board(bounds, rule, defaults.DENSITY if density is None else density, seed)
    return Start(_unbounded(board.to_pattern(), choices) if choices.is_plane else board, 0, notes)


def _figure(document: Document, rule: Rule | None = None) -> Pattern:
    """Another rule takes the cells as they are drawn, and the generation as it is numbered."""
    return Pattern(Configuration.at_generation(document.generation, document.store, rule or document.parsed_rule))


def _bounds(choices: _Choices, own: Bounds | None, frame: Rectangle | None, lack: str) -> Bounds | None:
    """The options come first, then the rule's suffix, then the file's `own` bounds, and last what it draws."""
    like = choices.suffix or own
    if choices.is_plane or not (choices.size or choices.edges or like):
        return None
    if like and like.is_endless and not (choices.size or choices.edges):
        return like
    if size := choices.size or (like.size if like and not like.is_endless else None):
        return board_bounds(size, choices.edges, like)
    if not (frame and frame.width):
        raise InputError("{lack}: give a size, such as --board 50x20", lack=lack)
    return board_bounds(Size.parse((frame.width, frame.height)), choices.edges)


def _field(document: Document, choices: _Choices) -> Pattern | Board:
    figure = _figure(document, choices.rule)
    bounds = _bounds(choices, document.bounds, document.frame, Message("it does not say how large its board is"))
    if not bounds or bounds.is_endless:
        if bounds and bounds != document.bounds and not choices.at:
            stays = document.is_placed and bounds.area.holds(document.store.box)
            choices = choices._replace(is_centred=choices.is_centred or not stays)
        return _unbounded(figure, choices, bounds)
    is_resized = choices.size or (choices.suffix and not choices.suffix.is_endless)
    area = _area_round(document, bounds.size) if is_resized else document.frame
    if choices.at or choices.is_centred or area is None:
        cells = empty_board(bounds, figure.rule).place(figure, choices.at).configuration.cells
    else:
        cells = document.store.moved(-area.left, -area.top)
    return Board(replace(figure.configuration, cells=cells, bounds=bounds))


def _area_round(document: Document, size: Size) -> Rectangle | None:
    """Where a board of a chosen size lies: as in Golly if the file gives a position, or else round what it draws."""
    box = document.store.box
    as_in_golly = Rectangle.about_origin(*size)
    areas = [as_in_golly] if document.is_placed else []
    if frame := document.frame:
        areas.append(as_in_golly.moved(frame.left + frame.width // 2, frame.top + frame.height // 2))
    return next((area for area in areas if area.holds(box)), None)


def _unbounded(figure: Pattern, choices: _Choices, bounds: Bounds | None = None) -> Pattern:
    """The figure in its chosen place on the plane, or on a tube or a strip."""
    corner = Rectangle.about_origin(figure.width, figure.height)[:2] if choices.is_centred else choices.at
    return Pattern(replace(_moved_to(figure, corner).configuration, bounds=bounds))


def _moved_to(figure: Pattern, corner: tuple[int, int] | None) -> Pattern:
    return figure.moved(corner[0] - figure.corner[0], corner[1] - figure.corner[1]) if corner else figure


def _with_added(field: Pattern | Board, addition: str, symbols: str | None) -> Pattern | Board:
    source, mark, place = addition.rpartition("@")
    source, at = (source, _position(place)) if mark and _POSITION.fullmatch(place) else (addition, None)
    if is_soup(source):
        figure = _added_soup(SoupSpec.parse(source), field.rule)
    else:
        figure = _figure(read_source(source, symbols, field.rule), field.rule)
    with blaming(addition):
        return field.place(figure, at) if isinstance(field, Board) else field | _moved_to(figure, at)


def _added_soup(spec: SoupSpec, rule: Rule) -> Pattern:
    if spec.size and spec.density is not None:
        return random_board(board_bounds(spec.size, spec.edges), rule, spec.density, spec.seed).to_pattern()
    return Pattern(Configuration(spec.cells(rule), rule))


def _tell_of_overrides(label: str, document: Document, field: Pattern | Board, choices: _Choices) -> None:
    """Tell the user of a guess, and of anything in the file that the options have overridden."""
    bounds = field.configuration.bounds
    universe = Message("a {board}", board=bounds) if bounds else Message("the plane")
    if document.is_guessed and not (choices.size or choices.edges or choices.suffix or choices.is_plane):
        kind = Message("a saved board, on") if bounds else Message("a figure on")
        notify(
            "{label} is taken for {kind} {universe}. --board and --edges choose otherwise.",
            label=label,
            kind=kind,
            universe=universe,
        )
    elif not document.is_guessed and document.bounds not in (None, bounds):
        notify(
            "{label} is for a {bounds}, and is put on {universe}.",
            label=label,
            bounds=document.bounds,
            universe=universe,
        )
    if document.rule and choices.rule and not _is_spelling_of(document.rule, choices.rule):
        notify(
            "{label} is for the rule {rule}, and is given {other_rule}.",
            label=label,
            rule=quoted(document.rule),
            other_rule=choices.rule,
        )


def _is_spelling_of(text: Rule | str, rule: Rule) -> bool:
    try:
        return Rule.parse(text) == rule
    except InputError:
        return False
