"""TSPLIB files, with the distances and rounding of G. Reinelt's TSPLIB 95."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite

import numpy as np
from numpy.typing import NDArray

from lifelab.base.errors import FormatError, InputError, quoted
from lifelab.base.language import Message
from lifelab.jit.structs import Indexes
from lifelab.puzzles import limits
from lifelab.puzzles.reading.grids import plain

Floats = NDArray[np.float64]

_KEYWORD = re.compile(r"([A-Za-z_]\w*) *:? *(.*)")
_END = Message("the end of the input")


@dataclass(frozen=True, slots=True, eq=False)
class Cities:
    distances: Indexes
    positions: Floats | None  # (x, y) for drawing, with y upwards


@dataclass(frozen=True, slots=True)
class _Entry:
    """A keyword's line and value, and the numbered lines of data that follow it."""

    line: int
    value: str
    data: list[tuple[int, str]]


def read_tsplib(text: str) -> Cities:
    """A TSP or ATSP whose distances are EUC_2D, CEIL_2D, ATT, GEO or EXPLICIT."""
    entries = _entries(text)
    if "TYPE" in entries:
        _choice(entries, "TYPE", ["TSP", "ATSP"])
    if "FIXED_EDGES_SECTION" in entries:
        raise InputError("line {line}: fixed edges are not supported", line=entries["FIXED_EDGES_SECTION"].line)
    dimension = _entry(entries, "DIMENSION")
    if not re.fullmatch("[0-9]{1,9}", dimension.value) or not 1 <= (count := int(dimension.value)) <= limits.CITIES:
        raise FormatError(
            dimension.line, Message("a DIMENSION from 1 to {cities:,}", cities=limits.CITIES), quoted(dimension.value)
        )
    kind = _choice(entries, "EDGE_WEIGHT_TYPE", [*_METRICS, "EXPLICIT"])
    if kind == "EXPLICIT":
        drawing = entries.get("DISPLAY_DATA_SECTION")
        return Cities(_explicit(entries, count), _coordinates(drawing, count)[0] if drawing else None)
    points, lines = _coordinates(_entry(entries, "NODE_COORD_SECTION"), count)
    with np.errstate(over="ignore", invalid="ignore"):
        distances = _METRICS[kind](points)
    np.fill_diagonal(distances, 0)
    for near, far in np.argwhere(~(distances <= limits.DISTANCE))[:1]:
        raise InputError(
            "line {lines}: city {far} is more than {distance:,} from city {near}",
            lines=lines[far],
            far=far + 1,
            distance=limits.DISTANCE,
            near=near + 1,
        )
    return Cities(distances.astype(np.int32), points[:, ::-1] if kind == "GEO" else points)


def _entries(text: str) -> dict[str, _Entry]:
    """By keyword. `EOF` is always there."""
    entries, section, last = {}, None, 0
    for number, line in enumerate(map(str.strip, plain(text).split("\n")), start=1):
        if not line:
            continue
        if "EOF" in entries and line.upper() != "EOF":
            raise FormatError(number, _END, quoted(line))
        if keyword := _KEYWORD.fullmatch(line):
            name, entry = keyword[1].upper(), _Entry(number, keyword[2], [])
            if name in entries and name not in ("COMMENT", "EOF"):
                raise FormatError(number, Message("only one {name}", name=name), Message("another"))
            entries[name], section = entry, entry.data if name.endswith("_SECTION") else None
            line = keyword[2]
        elif section is None:
            raise FormatError(number, Message("a TSPLIB keyword, such as NODE_COORD_SECTION"), quoted(line))
        if section is not None and line:
            section.append((number, line))
        last = number
    entries.setdefault("EOF", _Entry(last + 1, "", []))
    return entries


def _entry(entries: dict[str, _Entry], name: str) -> _Entry:
    if name not in entries:
        raise FormatError(entries["EOF"].line, Message("TSPLIB's keyword {name}", name=name), _END)
    return entries[name]


def _choice(entries: dict[str, _Entry], name: str, choices: list[str]) -> str:
    entry = _entry(entries, name)
    choice = entry.value.upper().partition(" ")[0]  # some of TSPLIB's own files add a remark
    if choice not in choices:
        raise FormatError(
            entry.line,
            Message(
                "{name} {choices} or {other_choices}",
                name=name,
                choices=", ".join(choices[:-1]),
                other_choices=choices[-1],
            ),
            quoted(entry.value),
        )
    return choice


def _numbers(number: int, line: str) -> list[float]:
    numbers = []
    for word in line.split():
        try:
            numbers.append(float(word))
        except ValueError:
            raise FormatError(number, Message("a number"), quoted(word)) from None
    return numbers


def _coordinates(section: _Entry, count: int) -> tuple[Floats, list[int]]:
    """Each city's point, and its line."""
    points, lines = np.zeros((count, 2)), [0] * count
    for number, line in section.data:
        numbers = _numbers(number, line)
        if len(numbers) != 3 or not all(map(isfinite, numbers)):
            raise FormatError(
                number, Message("a city's number and two coordinates, with '.' for a decimal point"), quoted(line)
            )
        if not numbers[0].is_integer() or not 1 <= numbers[0] <= count or lines[int(numbers[0]) - 1]:
            raise FormatError(number, Message("each city from 1 to {count} once", count=count), quoted(line.split()[0]))
        points[int(numbers[0]) - 1], lines[int(numbers[0]) - 1] = numbers[1:], number
    if 0 in lines:
        raise FormatError(
            max(section.line, *lines) + 1,
            Message("city {value} of {count}", value=lines.index(0) + 1, count=count),
            Message("no more cities"),
        )
    return points, lines


def _explicit(entries: dict[str, _Entry], count: int) -> Indexes:
    layout = _choice(entries, "EDGE_WEIGHT_FORMAT", list(_LAYOUTS))
    rows, columns = np.nonzero(_LAYOUTS[layout](*np.indices((count, count))))
    section = _entry(entries, "EDGE_WEIGHT_SECTION")
    by_line = [_numbers(number, line) for number, line in section.data]
    weights = np.array([weight for numbers in by_line for weight in numbers])
    lines = np.repeat([number for number, _ in section.data], [len(numbers) for numbers in by_line])
    if len(weights) != len(rows):
        line = lines[len(rows)] if len(weights) > len(rows) else lines.max(initial=section.line) + 1
        raise FormatError(
            int(line),
            Message("the {rows:,} distances of a {layout} of {count}", rows=len(rows), layout=layout, count=count),
            f"{len(weights):,}",
        )
    weights[rows == columns] = 0
    for wrong in np.flatnonzero((weights < 0) | (weights > limits.DISTANCE) | (weights != np.floor(weights)))[:1]:
        raise FormatError(
            int(lines[wrong]),
            Message("a whole number from 0 to {distance:,}", distance=limits.DISTANCE),
            f"{weights[wrong]:.15g}",
        )
    distances = np.zeros((count, count), np.int32)
    distances[columns, rows] = weights  # the half that a triangle leaves out
    distances[rows, columns] = weights
    return distances


def _squared_distances(points: Floats) -> Floats:
    return ((points[:, np.newaxis] - points) ** 2).sum(axis=2)


def _over_the_globe(points: Floats) -> Floats:
    """Coordinates are degrees.minutes. The value of pi and the Earth's radius are TSPLIB's."""
    degrees = np.trunc(points)
    latitude, longitude = (3.141592 * (degrees + 5 * (points - degrees) / 3) / 180).T
    across = np.cos(longitude[:, np.newaxis] - longitude)
    apart, together = np.cos(latitude[:, np.newaxis] - latitude), np.cos(latitude[:, np.newaxis] + latitude)
    return np.floor(6378.388 * np.arccos(np.clip(((1 + across) * apart - (1 - across) * together) / 2, -1, 1)) + 1)


_METRICS: dict[str, Callable[[Floats], Floats]] = {
    "EUC_2D": lambda points: np.floor(np.sqrt(_squared_distances(points)) + 0.5),
    "CEIL_2D": lambda points: np.ceil(np.sqrt(_squared_distances(points))),
    "ATT": lambda points: np.ceil(np.sqrt(_squared_distances(points) / 10)),
    "GEO": _over_the_globe,
}
# Which (row, column) a layout lists. A triangle by columns is the opposite triangle by rows.
_LAYOUTS: dict[str, Callable[[Indexes, Indexes], NDArray[np.bool_]]] = {
    "FULL_MATRIX": lambda row, column: row >= 0,
    "UPPER_ROW": np.less,
    "LOWER_ROW": np.greater,
    "UPPER_DIAG_ROW": np.less_equal,
    "LOWER_DIAG_ROW": np.greater_equal,
    "UPPER_COL": np.greater,
    "LOWER_COL": np.less,
    "UPPER_DIAG_COL": np.greater_equal,
    "LOWER_DIAG_COL": np.less_equal,
}
