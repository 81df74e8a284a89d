"""The command line, run in this process: a new one takes half a second to start."""

import io
import json
import os
import shlex
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from lifelab.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def outcome_of(*arguments, stdin=""):
    """Of the words of one line, or of several arguments."""
    # A shell would take the backslashes of a Windows path for escapes.
    words = shlex.split(arguments[0].replace(os.sep, "/")) if len(arguments) == 1 else list(map(str, arguments))
    given, out = (io.TextIOWrapper(io.BytesIO(data), "utf-8", write_through=True) for data in (stdin.encode(), b""))
    with (
        patch.multiple(sys, argv=["lifelab", *words], stdin=given),
        patch.object(main, "_leave", sys.exit),
        redirect_stdout(out),
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as leaving,
    ):
        sys.exit(main.main())
    printed = out.buffer.getvalue().decode(errors="replace").replace(os.linesep, "\n")
    return Outcome(leaving.value.code or 0, printed, err.getvalue())


def printed_by(*arguments, stdin=""):
    status, out, err = outcome_of(*arguments, stdin=stdin)
    assert status == 0, err
    return out


def json_of(line, stdin=""):
    return json.loads(printed_by(f"{line} --json", stdin=stdin))
