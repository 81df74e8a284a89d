"""`lifelab app`."""

import os
import subprocess
import sys
from importlib.util import find_spec
from typing import Annotated

from typer import Argument, Context

from lifelab.base.errors import InputError
from lifelab.base.interrupts import terminate_at_once
from lifelab.cli import options
from lifelab.cli.opening import load_options
from lifelab.cli.parsing import chosen_language

_TRIAL = "from PySide6.QtWidgets import QApplication; QApplication([])"
_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0"
)


def open_app(
    context: Context,
    pattern: Annotated[str | None, Argument(metavar="PATTERN", help=options.PATTERN_HELP)] = None,
    rule: options.RuleText = None,
    board: options.BoardSize = None,
    edges: options.EdgesName = None,
    at: options.Position = None,
    add: options.Additions = None,
    density: options.Density = None,
    symmetry: options.Symmetry = None,
    symbols: options.Symbols = None,
    settings: options.SettingsFile = None,
    language: options.Language = "en",
) -> None:
    """Open the desktop window."""
    if pattern is not None:
        opening = load_options(
            context,
            pattern,
            rule=rule,
            board=board,
            edges=edges,
            at=at,
            add=add or (),
            density=density,
            symmetry=symmetry,
            symbols=symbols,
        )
    elif add or any(value is not None for value in (rule, board, edges, at, density, symmetry, symbols)):
        raise InputError("the options say how to open a PATTERN: give one, or choose New game in the window")
    else:
        opening = {}
    _check_for_qt()
    if sys.platform == "linux":
        _check_for_display()
    from lifelab.app.launch import launch

    terminate_at_once()  # the window ends at once on Ctrl-C too, and offers unsaved work at its next start
    launch(pattern, opening, chosen_language(context))


def _check_for_qt() -> None:
    if not find_spec("PySide6"):
        raise InputError('the window needs Qt: in lifelab\'s folder, run pip install ".[app]", or python lab.py app')


def _check_for_display() -> None:
    """Qt aborts the process if it cannot start, so a child tries first."""
    if not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            "there is no display for the window. Run this on a desktop or through ssh -X, "
            "or watch in the terminal with lifelab run PATTERN --watch"
        )
    if subprocess.run([sys.executable, "-c", _TRIAL], stdin=subprocess.DEVNULL, capture_output=True).returncode:
        raise InputError(
            "Qt cannot open a window. Check that DISPLAY names a running display, and that Qt has its libraries. "
            "On Debian or Ubuntu: sudo apt install {debian_packages}",
            debian_packages=_DEBIAN_PACKAGES,
        )
