"""A progress bar with the rate and the time left. It shows only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TextColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.text import Text


class _RateColumn(ProgressColumn):
    def render(self, task: Task) -> Text:
        return Text(f"{task.speed:,.{0 if task.speed >= 10 else 2}f}/s" if task.speed else "", "progress.data.speed")


@contextmanager
def progress_bar(total: int | None, unit: str) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number done. The bar appears at the first call.

    With no total, it shows the time spent.
    """
    console = Console(stderr=True)
    counter = TextColumn("{task.completed:,} " + (f"of {total:,} {unit}" if total else unit))
    clock = (TimeRemainingColumn(), "left") if total else (TimeElapsedColumn(),)
    columns = BarColumn(24), counter, _RateColumn(), *clock
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=5)
    task = bar.add_task("", total=total)

    def show(done: int) -> None:
        if console.is_interactive and not bar.live.is_started:
            bar.reset(task, completed=done)  # what an earlier run did is no part of the rate
            bar.start()
        bar.update(task, completed=done)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
