"""A whole terminal: single keys in, and frames out without flicker."""

import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.control import Control
from rich.text import Text

from lifelab.base.errors import InputError

# Waits up to so many seconds, and gives the keys pressed: characters, or names such as "left".
KeyReader = Callable[[float], list[str]]

_KEY = re.compile(r"\x1b[\[O][\d;]*[@-~]|.", re.DOTALL)
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_WINDOWS_ARROWS = {"H": "up", "P": "down", "M": "right", "K": "left"}


def terminal_console() -> Console:
    """Standard error will do, so that a result can still be piped."""
    if sys.platform == "win32":
        import colorama

        # Windows' classic console obeys escape codes only when asked to. Without them, Rich misplaces the cursor.
        colorama.just_fix_windows_console()
    for console in Console(legacy_windows=False), Console(legacy_windows=False, stderr=True):
        if console.is_terminal and not console.is_dumb_terminal:
            return console
    raise InputError("--watch needs a terminal. To see the run elsewhere, write an animation with -o FILE.gif")


class Screen:
    """Nothing is ever cleared. The rows that changed are written over the old ones, in one write."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._shown: list[Text] = []
        self._size = console.size

    def show(self, rows: list[Text]) -> None:
        console = self._console
        if self._size != console.size:
            self._shown = []
            self._size = console.size
        with console:
            for y, row in enumerate(rows[: console.height]):
                # The very last place is left alone, as some terminals would scroll.
                row.truncate(console.width - (y == console.height - 1), overflow="crop", pad=True)
                if y >= len(self._shown) or (row, row.style) != (self._shown[y], self._shown[y].style):
                    console.control(Control.move_to(0, y))
                    console.print(row, end="", soft_wrap=True)
        self._shown = rows


def keys_in(text: str) -> list[str]:
    return [_ARROWS.get(key[-1], "") if len(key) > 1 else key for key in _KEY.findall(text)]


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[KeyReader]:
        def read(seconds: float) -> list[str]:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return []
                time.sleep(0.005)
            key = msvcrt.getwch()
            return [_WINDOWS_ARROWS.get(msvcrt.getwch(), "") if key in "\0\xe0" else key]

        yield read

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[KeyReader]:
        """Standard input may hold the pattern. The keys then come from the terminal itself."""
        try:
            terminal = os.dup(0) if os.isatty(0) else os.open("/dev/tty", os.O_RDONLY)
        except OSError:
            raise InputError("--watch needs a keyboard, and this process has no terminal to read it from") from None

        def read(seconds: float) -> list[str]:
            if not select.select([terminal], [], [], seconds)[0]:
                return []
            with suppress(OSError):
                if pressed := os.read(terminal, 1024):
                    return keys_in(pressed.decode(errors="ignore"))
            return ["q"]  # the terminal has hung up

        usual = termios.tcgetattr(terminal)
        # Ctrl-Z must not hand the terminal back in this state.
        on_stop = signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield read
        finally:
            signal.signal(signal.SIGTSTP, on_stop)
            with suppress(termios.error):  # it may have hung up
                termios.tcsetattr(terminal, termios.TCSAFLUSH, usual)
            os.close(terminal)
