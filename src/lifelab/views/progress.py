"""A progress bar with the rate and the time left, and a spinner. They show only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TimeElapsedColumn, TimeRemainingColumn
from rich.status import Status
from rich.text import Text

from lifelab.base.language import number, say


class _RateColumn(ProgressColumn):
    def render(self, task: Task) -> Text:
        rate = number(task.speed or 0, ",.0f" if (task.speed or 0) >= 10 else ".2f")
        return Text(say("{rate}/s", rate=rate) if task.speed else "", "progress.data.speed")


class _CountColumn(ProgressColumn):
    def render(self, task: Task) -> Text:
        if task.total:
            return Text(say("{done:,} of {total:,}", done=task.completed, total=task.total))
        return Text(number(task.completed))


class _ClockColumn(TimeRemainingColumn):
    def render(self, task: Task) -> Text:
        if task.total:
            return Text(say("{time} left", time=super().render(task).plain), "progress.remaining")
        return TimeElapsedColumn().render(task)


@contextmanager
def progress_bar(total: int | None, unit: str) -> Iterator[Callable[..., None]]:
    """Gives a function to call with the number done, and perhaps the total. The bar appears at the first call.

    With no total, it shows the time spent.
    """
    console = Console(stderr=True)
    columns = BarColumn(24), _CountColumn(), unit, _RateColumn(), _ClockColumn()
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=5)
    task = bar.add_task("", total=total)

    def show(done: int, total: int | None = total) -> None:
        if console.is_interactive and not bar.live.is_started:
            bar.reset(task, completed=done)  # what an earlier run did is no part of the rate
            bar.start()
        bar.update(task, completed=done, total=total)

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


def spinner(text: str) -> AbstractContextManager[object]:
    """For work whose length is not known."""
    console = Console(stderr=True)
    return console.status(Text(text, "dim")) if console.is_interactive else nullcontext()


@contextmanager
def status_line(text: str) -> Iterator[Callable[[str], None]]:
    """A spinner, and a function that changes its text."""
    with spinner(text) as status:
        yield lambda news: status.update(Text(news, "dim")) if isinstance(status, Status) else None
