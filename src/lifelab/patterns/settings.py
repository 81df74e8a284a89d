"""The JSON settings file, in lifelab's own spelling and in those of the course lab's programs."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from lifelab.base import limits
from lifelab.base.colours import check_colours, parse_colour
from lifelab.base.errors import InputError, blaming, notify, quoted, whole_number
from lifelab.base.files import Content, FilePath, atomic_writer, read_text
from lifelab.base.json_text import parse_json
from lifelab.base.language import Message
from lifelab.base.numerals import parse_count
from lifelab.formats.grid import check_symbols
from lifelab.formats.pastes import unwrapped
from lifelab.geometry.rectangles import Size
from lifelab.geometry.universes import PLANE, parse_universe, split_suffix, with_suffix
from lifelab.patterns.random_boards import check_density
from lifelab.patterns.soups import check_seed
from lifelab.rules.rule import Rule

VERSION = 1

_DEEPEST = 20
_SPELLINGS = {
    "livedensity lifedensity": "density",
    "sleeptime simulationdelay delayms": "delay",
    "randomseed": "seed",
    "cols": "columns",
    "colors": "colours",
    "alivesymbol symbolslive symbolsalive livechar alivechar": "livesymbol",
    "symbolsdead deadchar": "deadsymbol",
    "livecolor alivecolor alivecolour colourslive coloursalive colorslive colorsalive": "livecolour",
    "deadcolor coloursdead colorsdead": "deadcolour",
}
_MEANINGS = {spelling: key for spellings, key in _SPELLINGS.items() for spelling in spellings.split()}
# By the first word of the type of pydantic's error. Its own messages are only in English.
_WANTED = {"int": Message("a valid integer"), "float": Message("a valid number"), "string": Message("a valid string")}


@dataclass(frozen=True, slots=True)
class Settings:
    """None is a setting not given. Sides count cells, `delay` is in milliseconds, and live comes before dead."""

    rule: str | None = None
    width: int | None = None
    height: int | None = None
    edges: str | None = None
    density: float | None = None
    seed: str | None = None
    delay: int | None = None
    symbols: str | None = None
    colours: tuple[str, str] | None = None
    memory: int | None = None  # HashLife's cap, in megabytes

    def __post_init__(self) -> None:
        for key, value in asdict(self).items():
            if value is not None:
                object.__setattr__(self, key, _checked(key, value))
        if (self.width is None) != (self.height is None):
            raise InputError("width and height must be given together, and only one of them is")
        if self.width and self.height:
            with blaming(Message("width and height")):
                Size.parse((self.width, self.height))

    def to_json(self) -> str:
        values = asdict(self)
        for key in "symbols", "colours":
            values[key] = values[key] and dict(zip(("live", "dead"), values[key], strict=True))
        if self.memory is None:
            del values["memory"]
        return json.dumps({"version": VERSION, **values}, indent=2, ensure_ascii=False) + "\n"

    def save(self, path: FilePath) -> None:
        with atomic_writer(path, Content.SETTINGS) as stream:
            stream.write(self.to_json())


def load_settings(path: FilePath) -> Settings:
    """Case, underscores, nesting and a leading `board` or `grid` are ignored in keys. An unknown key gets a notice."""
    text = read_text(path, limits.SETTINGS_BYTES, content=Content.SETTINGS)
    with blaming(path):
        if not isinstance(top := parse_json(unwrapped(text), tuple), tuple):
            raise InputError('expected settings such as {"width": 50, "height": 20}')
        values: dict[str, Any] = {}
        spelled: dict[str, str] = {}
        for written, key, value in _entries(top):
            if key not in _CHECKS:
                notify("{path}: the key {written} is unknown, and is ignored.", path=path, written=quoted(written))
            elif value is not None:
                with blaming(quoted(written)):
                    value = _checked(key, value)
                if values.setdefault(key, value) != value:
                    raise InputError(
                        "{spelled} and {written} give different values for {key}",
                        spelled=quoted(spelled[key]),
                        written=quoted(written),
                        key=key,
                    )
                spelled[key] = written
        return _settings(values, spelled)


def _entries(pairs: tuple[tuple[str, Any], ...], *parents: str) -> Iterator[tuple[str, str, Any]]:
    """Each value at any depth, with its place as it is written, and its key as it is known here."""
    for written, value in pairs:
        if isinstance(value, tuple) and len(parents) < _DEEPEST:
            yield from _entries(value, *parents, written)
        else:
            key = _plain(written)
            with_parent = _plain(parents[-1]) + key if parents else key
            yield ".".join([*parents[-1:], written]), _MEANINGS.get(with_parent) or _MEANINGS.get(key, key), value


def _plain(key: str) -> str:
    return re.sub(r"^(board|grid)(?=.)", "", re.sub(r"[\s_-]", "", key).lower())


def _settings(values: dict[str, Any], spelled: dict[str, str]) -> Settings:
    cell_size = values.pop("cellsize", 1)
    for side, count in ("width", "columns"), ("height", "rows"):
        if side in values:
            name = spelled[side]
            if cell_size > 1:
                name = Message("{side} divided by {cell}", side=name, cell=spelled["cellsize"])
            values[side] = whole_number(name, values[side] // cell_size, 1, limits.BOARD_SIDE)
            if values.get(count, values[side]) != values[side]:
                raise InputError(
                    "{spelled} is {values}, but {name} is {other_values}",
                    spelled=spelled[count],
                    values=values[count],
                    name=name,
                    other_values=values[side],
                )
        if count in values:
            values[side] = values.pop(count)
    if {"livesymbol", "deadsymbol"} & values.keys():
        values["symbols"] = values.pop("livesymbol", "*") + values.pop("deadsymbol", " ")
    if {"livecolour", "deadcolour"} & values.keys():
        live = values.pop("livecolour", None)
        dead = values.pop("deadcolour", None)
        values["colours"] = check_colours((live, dead))
    values.pop("version", None)
    return Settings(**values)


def _checked(key: str, value: object) -> Any:
    """pydantic takes `"50"` or `50.0` for 50, as a person would."""
    from pydantic import TypeAdapter, ValidationError

    kind, check = _CHECKS[key]
    if isinstance(value, bool):
        raise InputError("{key} cannot be {value}", key=key, value=json.dumps(value))
    if kind is float and isinstance(value, str):
        value = value.replace(",", ".")
    if kind is int and isinstance(value, str) and value.strip()[:1].isdigit():
        value = parse_count(value)  # pydantic would take "1.000" for 1
    try:
        value = TypeAdapter(kind).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].replace("Input", key, 1).partition(",")[0]
        if wanted := _WANTED.get(fault["type"].partition("_")[0]):
            reason = Message("{key} should be {wanted}", key=key, wanted=wanted)
        raise InputError("{reason}, not {value}", reason=reason, value=quoted(value)) from None
    return check(value)


def _rule(text: str) -> str:
    rule, bounds = split_suffix(text)
    return with_suffix(str(Rule.parse(rule or "")), bounds)


def _symbol(text: str) -> str:
    if len(text) != 1 or not text.isprintable():
        raise InputError("a symbol must be one printable character, not {text}", text=quoted(text))
    return text


def _colour(name: str) -> str:
    parse_colour(name)
    return name


def _version(version: object) -> object:
    """Another program's file may have a version of its own, such as `1.0.2`."""
    if isinstance(version, int) and version > VERSION:
        notify(
            "The settings are of version {version}, and this release of lifelab knows version {other_version}.",
            version=version,
            other_version=VERSION,
        )
    return version


def _count(name: str, most: int, least: int = 1) -> tuple[type, Callable[[int], int]]:
    return int, lambda value: whole_number(name, value, least, most)


_CHECKS: dict[str, tuple[Any, Callable[[Any], Any]]] = {
    "version": (Any, _version),
    "rule": (str, _rule),
    "width": _count("width", limits.BOARD_CELLS),
    "height": _count("height", limits.BOARD_CELLS),
    "columns": _count("columns", limits.BOARD_SIDE),
    "rows": _count("rows", limits.BOARD_SIDE),
    "cellsize": _count(Message("the cell size"), limits.BOARD_SIDE),
    "edges": (str, lambda edges: str(parse_universe(edges) or PLANE)),
    "density": (float, check_density),
    "seed": (str | int, check_seed),
    "delay": _count("delay", limits.DELAY, least=0),
    "memory": _count("memory", limits.MEMORY),
    "symbols": (str | tuple[str, str], lambda symbols: check_symbols("".join(symbols))),
    "livesymbol": (str, _symbol),
    "deadsymbol": (str, _symbol),
    "colours": (str | tuple[str, str], check_colours),
    "livecolour": (str, _colour),
    "deadcolour": (str, _colour),
}
