"""What lifelab promises to programs: Python names and parameters, commands and flags, and JSON keys.

`released/surface.json` pins them. Before a release, `python tests/surface.py` adds to it whatever is new.
"""

import enum
import inspect
import json
import re
import sys
import tempfile
import typing
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import typer
from commands import printed_by

from lifelab.cli.main import app

PIN = Path(__file__).parent / "released" / "surface.json"
MODULES = "lifelab", "lifelab.find", "lifelab.grid", "lifelab.puzzles"
MANUAL = Path(__file__).parents[1] / "docs"
OPERATORS = {"__and__", "__or__", "__sub__", "__xor__", "__bool__", "__contains__", "__getitem__", "__iter__"}
OPERATORS |= {"__len__", "_repr_html_"}
JSON_TYPES = {bool: "bool", int: "number", float: "number", str: "str"}
NEEDED = "!"  # ends a parameter that must be given

# Each has its input after a `<`. Between them they print every key. `FILE` is a file of JSON lines.
EXAMPLES = [
    "census --soups 5 --seed a --store a.db --lifespans",
    "census --soups 5 --seed a --board 12x9 --stable-window 5",
    "census --soups 1 --seed a --each FILE",
    "census --soups 1 --seed a --board 12x9 --each FILE",
    "census --soups 1 --seed a --soup-size 8x8",
    "census --starts - < x = 2, y = 2\n2o$2o!",
    "report a.db",
    "report a.db --object block",
    "run glider -g 1",
    "run wireworld-clock -g 1",
    "run --board 12x9 --seed a --until-stable",
    "run acorn -g 5 --until-stable",
    "convert glider figures/glider.rle",
    "analyze eater-1",
    "analyze glider --templates figures",
    "analyze gosper-glider-gun --max-generations 300",
    "analyze acorn --board 20x20 --max-generations 1",
    "sweep --board 12x9 --densities 0.5 --soups 5 --seed a --stable-window 5",
    "symmetry -g 1 --soups 1 --board 9x9 --seed a",
    "symmetry block -g 0",
    "explore B36/S23 --soups 20 --seed a",
    "patterns",
    "patterns glider",
    "find predecessor blinker",
    "find oscillator --box 3x3",
    "find ship --speed c/4d --box 4x4",
    "find ship --speed c/2 --width 7",
    "find oscillator --box 3x3 --all",
    "find collisions --gliders 2",
    "find still-lifes 4",
    "solve maze < 1 1\n1",
    "solve regions < 1 1\n0",
    "solve largest-region < 1 1\n1",
    "solve minesweeper < 1 2\n0 -1\n0 0",
    "solve safe-path < 1 1\n1",
    "solve colour-path < 1 1\n1",
    "solve falling-ball < 1 1\n0",
    "solve sudoku < " + "....\n" * 4,
    "solve sudoku --unique < " + "." * 81,
    "solve latin < 1\n0",
    "solve knight < 1 1",
    "solve queens --count < 1",
    "solve tsp < 2\n0 1\n1 0",
]


def python_surface():
    """From each name to its facts. A parameter is `name=default`, after its position if it has one."""
    surface = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            value, title = getattr(module, name), f"{module.__name__}.{name}"
            surface[title] = _parameters(value)
            if isinstance(value, type):
                surface[title] += [f"is {base.__name__}" for base in value.__mro__ if base.__module__ == "builtins"][
                    :-1
                ]
                for member in _members(value):
                    surface[title].append(f".{member}")
                    if parameters := _parameters(getattr(value, member, None)):
                        surface[f"{title}.{member}"] = parameters
    return surface


def _members(kind):
    own = [base for base in kind.__mro__ if base.__module__.startswith("lifelab")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    names |= set(getattr(kind, "__members__", ()))
    return sorted(name for name in names if not name.startswith("_") or name in OPERATORS)


def _parameters(value):
    if isinstance(value, enum.Enum):
        return [f"value {value.value}"]
    if not inspect.isroutine(value.__init__ if isinstance(value, type) else value) or _is_foreign(value):
        return []
    parameters = inspect.signature(value).parameters.values()
    if any(given.name == "configuration" for given in parameters):
        return []  # a value that only lifelab makes
    return [
        f"{number} " * (given.kind is given.POSITIONAL_OR_KEYWORD) + spelling
        for number, given in enumerate(parameters)
        for spelling in _spellings(given)
    ]


def _is_foreign(value):
    return not getattr(value.__init__ if isinstance(value, type) else value, "__module__", "").startswith("lifelab")


def _spellings(parameter):
    if parameter.kind is parameter.VAR_KEYWORD:
        if parameter.annotation is object:  # It takes any keyword, so there is no name to pin.
            return []
        (options,) = typing.get_args(parameter.annotation)
        return [f"{name}=None" for name in options.__annotations__]
    if parameter.name.startswith("_"):
        return []
    return [parameter.name + (NEEDED if parameter.default is parameter.empty else f"={parameter.default}")]


def command_surface(command=None, title="lifelab"):
    command = command or typer.main.get_command(app)
    arguments = [given for given in command.params if given.param_type_name == "argument"]
    facts = [f"argument {number}" + NEEDED * given.required for number, given in enumerate(arguments)]
    for given in command.params:
        if given not in arguments:
            facts += [flag + (NEEDED if given.required else f"={given.default}") for flag in given.opts]
    surface = {f"$ {title}": facts}
    for name, inner in getattr(command, "commands", {}).items():
        surface |= command_surface(inner, f"{title} {name}")
    return surface


def json_surface(examples):
    surface = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("figures").mkdir()
        for example in examples:
            line, _, given = example.partition(" < ")
            printed = printed_by(f"{line} --json", stdin=given)
            surface[f"> {line}"] = sorted(_keys(json.loads(Path("FILE").read_text() if "FILE" in line else printed)))
    return surface


def _keys(value, path=""):
    """Each with the type of its value, unless that is null."""
    if isinstance(value, dict):
        return {path}.union(*(_keys(inner, f"{path}.{key}") for key, inner in value.items())) - {""}
    if isinstance(value, list):
        return {path}.union(*(_keys(inner, f"{path}[]") for inner in value))
    return {path if value is None else f"{path}: {JSON_TYPES[type(value)]}"}


def breaks(pinned, present):
    """What a program could have relied on, and no longer can."""
    found = [f"{name} is gone" for name in pinned if name not in present]
    for name in pinned.keys() & present.keys():
        old, new = pinned[name], present[name]
        found += [f"{name} has lost {fact}" for fact in old if not any(_keeps(other, fact) for other in new)]
        found += [f"{name} now needs {fact}" for fact in new if fact.endswith(NEEDED) and fact not in old]
    return sorted(found)


def _keeps(new, old):
    """A parameter may gain a default or a position, and a null key a value."""
    stem = old.removesuffix(NEEDED)
    return new in (old, stem) or new.startswith((f"{stem}=", f"{stem}: ")) or new.partition(" ")[2] == old


def promised(surface, pinned):
    """A new member of a class is promised only if the manual names it. The others serve lifelab itself."""
    words = {word for page in MANUAL.glob("*.md") for word in re.findall(r"\w+", page.read_text("utf-8"))}
    kept = dict(surface)
    for title, facts in surface.items():
        members = [fact[1:] for fact in facts if fact.startswith(".") and fact not in pinned.get(title, ())]
        for member in members:
            if member not in words | OPERATORS and member.lower() not in words:
                kept[title] = [fact for fact in kept[title] if fact != f".{member}"]
                kept.pop(f"{title}.{member}", None)
    return kept


if __name__ == "__main__":
    pinned = json.loads(PIN.read_text())
    present = promised(python_surface(), pinned) | command_surface() | json_surface(EXAMPLES)
    if broken := breaks(pinned, present):
        sys.exit("\n".join(broken))
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in present.items()]
    PIN.write_text("{\n" + ",\n".join(lines) + "\n}\n")
