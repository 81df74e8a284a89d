"""The part of a shell's work that Windows leaves to each program."""

import os
import re
import sys
from glob import glob

_FILE_NAMES = re.compile(r".*[*?].*\.\w+")
_HOME = "~/", "~\\"


def typed_words() -> list[str]:
    """Left to itself, Typer would on Windows turn `--symbols ".*"` into file names, and `$$` in a seed into `$`."""
    words = sys.argv[1:]
    return expanded(words) if sys.platform == "win32" else words


def expanded(words: list[str]) -> list[str]:
    """A word such as `*.db` or `~/a.rle` becomes the files that it names. Any other word stays as it is."""
    result = []
    for word in words:
        path = os.path.expanduser(word) if word.startswith(_HOME) else word  # noqa: PTH111 - pathlib would respell it
        matches = glob(path) if _FILE_NAMES.fullmatch(path) else []  # noqa: PTH207 - pathlib takes no absolute pattern
        result += sorted(matches) or [path]
    return result
