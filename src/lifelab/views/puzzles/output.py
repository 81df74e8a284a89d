"""A report on its way out. Rich and Pillow are imported only to draw, as a small puzzle is mostly start-up."""

from collections.abc import Iterator

from lifelab.base.files import Content, FilePath, atomic_writer
from lifelab.views.puzzles.reports import Report


def printout(report: Report, *, show: bool) -> Iterator[bytes]:
    """The answers as a judge expects them, and with `show` a drawing after each."""
    if not show:
        yield from report.as_text()
        return
    from rich.console import Console

    from lifelab.views.puzzles.terminal import drawn

    console = Console()
    for index, (text, picture) in enumerate(report.as_pictures()):
        drawing = drawn(picture, console).encode(console.encoding)
        yield (b"\n" if index else b"") + text.rstrip(b"\n") + b"\n\n" + drawing


def save_film(report: Report, path: FilePath) -> None:
    from lifelab.views.puzzles.gif import write_gif

    with atomic_writer(path, Content.PICTURE) as stream:
        write_gif(report.as_film(), stream.buffer)
