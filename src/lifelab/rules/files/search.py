"""Where a rule's file is looked for: in the pattern, beside it, in `LIFELAB_RULES`, among our own, and in Golly."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.files import FilePath, read_text
from lifelab.base.language import Message, joined
from lifelab.rules import limits

if TYPE_CHECKING:
    from lifelab.rules.files.family import RuleFile

EXTENSION = ".rule"
# A name has no separator and no colon, and starts with no dot. So it can lead to no other folder.
NAME = re.compile(r"\w[\w+.()'-]{0,249}")

_BUILT_IN = Path(__file__).with_name("builtin")
# Golly's folder for the user's own rules on each system, and then the folders of the rules that come with it.
_GOLLY_FOLDERS = (
    "~/.golly/Rules",
    "~/Library/Application Support/Golly/Rules",
    "~/AppData/Roaming/Golly/Rules",
    "/usr/share/golly/Rules",
    "/usr/local/share/golly/Rules",
    "/Applications/Golly/Rules",
)


class UnknownNameError(InputError):
    """A rule's name for which no file was found."""


class Inside(NamedTuple):
    """A rule file that is part of a pattern's text."""

    name: str
    text: str
    first_line: int


class Places(NamedTuple):
    """The places that belong to the pattern that is being read."""

    inside: tuple[Inside, ...] = ()
    beside: Path | None = None


_places: ContextVar[Places] = ContextVar("places", default=Places())  # noqa: B039


def present_places() -> Places:
    return _places.get()


@contextmanager
def looking_in(places: Places) -> Iterator[None]:
    """Within this block, `Rule.parse` finds rule files in these places too."""
    token = _places.set(places)
    try:
        yield
    finally:
        _places.reset(token)


def users_file(name: str) -> "RuleFile | None":
    """The rule from a place that the user has chosen. Such a file comes before a well-known name."""
    if not NAME.fullmatch(name):
        return None
    for inside in present_places().inside:
        if inside.name.casefold() == name.casefold():
            from lifelab.rules.files.family import has_body, read_rule_file

            if has_body(inside.text):
                return read_rule_file(*inside)
    return _first_in(_users_folders(), name)


def installed_file(name: str) -> "RuleFile | None":
    return _first_in([_BUILT_IN, *_gollys_folders()], name) if NAME.fullmatch(name) else None


def file_at(path: FilePath) -> "RuleFile":
    """The rule is named as its file is."""
    name = Path(path).name.removesuffix(EXTENSION)
    if not NAME.fullmatch(name):
        raise InputError("a rule file's name must be letters, digits, - and _, not {name}", name=quoted(name))
    return _read(Path(path), name, read_text(path, limits.RULE_FILE_BYTES), [Path(path).parent])


def where_sought(name: str) -> str:
    """The end of the message for a name that was not found."""
    beside = present_places().beside
    chosen = ", ".join(map(str, _chosen_folders())) or Message("not set")
    golly = ", ".join(map(str, filter(os.path.isdir, _gollys_folders()))) or Message("none is installed")
    own = ", ".join(sorted(path.stem for path in _BUILT_IN.glob(f"*{EXTENSION}")))
    places = [
        *([] if beside is None else [Message("in the pattern"), Message("beside it in {folder}", folder=beside)]),
        Message("in the folders of LIFELAB_RULES ({folders})", folders=chosen),
        Message("among lifelab's own ({rules})", rules=own),
    ]
    return Message(
        "{file} was looked for {places}, and in Golly ({golly})",
        file=name + EXTENSION,
        places=joined(", ", places),
        golly=golly,
    )


def _chosen_folders() -> list[Path]:
    return [_expanded(folder) for folder in os.environ.get("LIFELAB_RULES", "").split(os.pathsep) if folder]


def _users_folders() -> list[Path]:
    beside = present_places().beside
    return [*([] if beside is None else [beside]), *_chosen_folders()]


def _gollys_folders() -> list[Path]:
    """Golly is often just unpacked, with its rules beside the program."""
    programs = filter(None, map(shutil.which, ("golly", "bgolly")))
    return [*map(_expanded, _GOLLY_FOLDERS), *(Path(program).resolve().with_name("Rules") for program in programs)]


def _expanded(folder: str) -> Path:
    """Unlike pathlib, this does not fail for a user with no home."""
    return Path(os.path.expanduser(folder))  # noqa: PTH111


def _first_in(folders: list[Path], name: str) -> "RuleFile | None":
    for path in _paths(folders, name):
        from lifelab.rules.files.family import has_body

        if has_body(text := read_text(path, limits.RULE_FILE_BYTES)):
            return _read(path, path.name[: -len(EXTENSION)], text, folders)
    return None


def _paths(folders: list[Path], name: str) -> Iterator[Path]:
    """In each folder the name's own letter case comes first, and then any other, as on Windows."""
    wanted = name + EXTENSION
    for folder in folders:
        matches = []
        with suppress(OSError):
            matches = [entry for entry in os.listdir(folder) if entry.casefold() == wanted.casefold()]  # noqa: PTH208
        for entry in sorted(matches, key=lambda entry: (entry != wanted, entry)):
            if os.path.isfile(folder / entry):  # noqa: PTH113
                yield folder / entry


def _read(path: Path, name: str, text: str, folders: list[Path]) -> "RuleFile":
    """Rules called `Worm-1` and `Worm-2` may share the colours and names of `Worm-shared.rule`."""
    from lifelab.rules.files.family import read_rule_file

    prefix = name.rpartition("-")[0]
    shared = next(_paths(folders, f"{prefix}-shared"), None) if prefix else None
    shared_text = read_text(shared, limits.RULE_FILE_BYTES) if shared else ""
    with blaming(path):
        return read_rule_file(name, text, 1, shared_text, path.parent == _BUILT_IN)
