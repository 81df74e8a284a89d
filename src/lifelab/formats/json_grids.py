"""The JSON that lab programs save: a grid as arrays, or a list of named templates."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lifelab.base.errors import InputError, blaming, quoted, whole_number
from lifelab.base.json_text import parse_json
from lifelab.base.language import Message
from lifelab.base.limits import COORDINATE
from lifelab.cells.strips import Strips
from lifelab.formats.document import Document, Notes
from lifelab.formats.grid import cells_of_rows, grid_document, live_and_dead
from lifelab.formats.spelling import whole_rows
from lifelab.geometry.rectangles import Rectangle

_NAME_KEYS = "name", "label", "identifier"
_WIDTH_KEYS = ("width", "columns", "cols", "w")
_HEIGHT_KEYS = ("height", "rows", "h")
_CELL_KEYS = "cells", "pattern"
_RULE_KEYS = "rule", "rules", "rulestring", "ruleset"
_DIGITS = {0: "0", 1: "1", "0": "0", "1": "1"}  # False and True are 0 and 1


def read_json(text: str) -> list[Document]:
    """One grid, or templates with their names."""
    value = parse_json(text)
    rule = _rule(_fields(value)) if isinstance(value, dict) else None
    if isinstance(value, dict):
        lists = [item for item in value.values() if _is_list_of(item, dict)]
        if len(lists) == 1:
            value = lists[0]
        elif (
            not any(_is_list_of(item, list | str) for item in value.values()) and not _fields(value).keys() & _CELL_KEYS
        ):
            raise InputError("this JSON holds no cells. If it is a settings file, give it with --settings")
    if _is_list_of(value, dict):
        return [_template(_fields(item), number, rule) for number, item in enumerate(value, start=1)]
    fields = _fields(value) if isinstance(value, dict) else {"cells": value}
    rows = _rows(fields)
    document = grid_document(_cells(rows), rows, max(map(len, rows)))
    generation = next((item for key, item in fields.items() if key.startswith("gen")), 0)
    generation = whole_number(Message("the generation"), generation, 0, COORDINATE)
    return [replace(document, rule=rule, generation=generation, notes=Notes(_name(fields)))]


def write_json(document: Document) -> Iterator[str]:
    opening = "[\n"
    for piece in whole_rows(document.cells, document.drawn_box, "1,", "0,"):
        yield opening + ",\n".join(f"  [{row[:-1]}]" for row in piece.splitlines())
        opening = ",\n"
    yield "\n]\n"


def _template(fields: dict[str, Any], number: int, rule: str | None) -> Document:
    name = _name(fields) or str(number)
    with blaming(Message("template {name}", name=quoted(name))):
        rows = _rows(fields)
        frame = Rectangle(0, 0, max(map(len, rows)), len(rows))
        return Document(_cells(rows), _rule(fields) or rule, frame=frame, notes=Notes(name))


def _rule(fields: dict[str, Any]) -> str | None:
    """The rule may be text, or the counts for birth and survival."""
    stated = next((fields[key] for key in _RULE_KEYS if fields.get(key)), None)
    if stated is not None and not isinstance(stated, dict):
        return str(stated)
    parts = _fields(stated) if stated else fields
    birth = next((parts[key] for key in ("birth", "born", "b") if key in parts), None)
    survival = next((parts[key] for key in ("survival", "survive", "s") if key in parts), None)
    if isinstance(birth, list | str) and isinstance(survival, list | str):
        return "B{}/S{}".format(*("".join(map(str, counts)) for counts in (birth, survival)))
    return json.dumps(stated) if stated else None


def _fields(item: dict[str, Any]) -> dict[str, Any]:
    return {key.lower().replace("_", ""): value for key, value in item.items()}


def _is_list_of(value: object, kind: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _name(fields: dict[str, Any]) -> str:
    return next((str(fields[key]) for key in _NAME_KEYS if fields.get(key) is not None), "")


def _rows(fields: dict[str, Any]) -> list[str]:
    drawing = _drawing(fields)
    if isinstance(drawing, str):
        rows = drawing.splitlines()
    else:
        rows = list(map(_row, drawing)) if _is_list_of(drawing, list | str) else [_row(drawing)]
    if not any(rows):
        raise InputError("expected rows of cells, found none")
    is_flat = len(rows) == 1 and not _is_list_of(drawing, list | str)
    return _folded(rows[0], _side(fields, _WIDTH_KEYS), _side(fields, _HEIGHT_KEYS)) if is_flat else rows


def _drawing(fields: dict[str, Any]) -> str | list[Any]:
    """The cells may be under any key. A description beside them is told apart by its many symbols."""
    other_keys = *_NAME_KEYS, *_RULE_KEYS
    found = {key: value for key, value in fields.items() if isinstance(value, str | list) and key not in other_keys}
    if not found:
        raise InputError("expected the cells, as a string or an array")
    return max(
        found.items(),
        key=lambda item: (item[0] in _CELL_KEYS, isinstance(item[1], list) or len(set(item[1])) <= 4, len(item[1])),
    )[1]


def _row(cells: str | list[Any]) -> str:
    if isinstance(cells, str):
        return cells
    try:
        return "".join(map(_DIGITS.__getitem__, cells))
    except (KeyError, TypeError):
        if _is_list_of(cells, str) and set(map(len, cells)) == {1}:
            return "".join(cells)
        stray = next(cell for cell in cells if cell not in (0, 1, "0", "1"))
        raise InputError(
            "expected cells that are 0, 1, true or false, found {stray}", stray=quoted(json.dumps(stray))
        ) from None


def _side(fields: dict[str, Any], keys: tuple[str, ...]) -> int | None:
    numbers = (re.fullmatch(r"\s*(\d{1,18})(\.0*)?\s*", str(fields.get(key))) for key in (*keys, "size"))
    return next((int(number[1]) for number in numbers if number), None)


def _folded(cells: str, width: int | None, height: int | None) -> list[str]:
    if not (width or height):
        raise InputError("the cells are in one line, and no width is given")
    width = width or max(1, len(cells) // (height or 1))
    if len(cells) != width * (height or len(cells) // width):
        raise InputError(
            "{cells:,} cells do not fill {width}x{height}",
            cells=len(cells),
            width=width,
            height=height or Message("any height"),
        )
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def _cells(rows: list[str]) -> Strips:
    return cells_of_rows(rows, *live_and_dead(rows))
