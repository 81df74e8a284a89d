"""`lifelab solve`."""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Annotated, Any

from typer import Argument, Context, Option

from lifelab.base.errors import InputError, blaming, quoted
from lifelab.base.files import STANDARD_STREAM, Content, check_writable, read_text
from lifelab.base.language import say
from lifelab.cli import parsing
from lifelab.cli.options import Language
from lifelab.cli.outputs import write_all
from lifelab.cli.parsing import warn_unused
from lifelab.cli.streams import ClosedPipeError

_REGIONS = ["regions", "largest-region"]
_WALKS = ["maze", *_REGIONS, "minesweeper", "colour-path", "falling-ball"]
_ENUMERATIONS = ["latin", "knight", "queens"]
_TASKS = [*_WALKS, "safe-path", "sudoku", *_ENUMERATIONS, "tsp"]
_TASKS_OF_OPTION = {
    "method": _WALKS,
    "value": _REGIONS,
    "limit": _ENUMERATIONS,
    "count": _ENUMERATIONS,
    "unique": ["sudoku"],
    "any": ["sudoku"],
    "timeout": ["tsp"],
}


def solve(
    context: Context,
    task: Annotated[str, Argument(metavar="TASK", help=f"One of {', '.join(_TASKS)}.")],
    file: Annotated[str, Argument(metavar="FILE", help="Standard input if not given.", show_default=False)] = "-",
    show: Annotated[bool, Option("--show", help="Draw the solution too.")] = False,
    animate: Annotated[str | None, Option(metavar="FILE.gif", help="Also write a film of the search.")] = None,
    method: Annotated[
        str | None, Option(metavar="dfs|bfs", help="Walk a grid depth first, or breadth first if not given.")
    ] = None,
    value: Annotated[
        int | None, Option(metavar="0|1", parser=parsing.count, help="Regions: those of the cells with this value.")
    ] = None,
    limit: Annotated[
        int | None, Option(metavar="K", parser=parsing.count, help="Enumerations: stop after K solutions.")
    ] = None,
    count: Annotated[bool, Option("--count", help="Enumerations: print only the number of solutions.")] = False,
    unique: Annotated[bool, Option("--unique", help="Sudoku: print unique, multiple or none.")] = False,
    any_solution: Annotated[bool, Option("--any", help="Sudoku: the first solution found, not the smallest.")] = False,
    timeout: Annotated[
        float | None,
        Option(
            metavar="SECONDS", parser=parsing.seconds, help="TSP past 20 cities: how long to search; 10 if not given."
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the answer as JSON.")] = False,
    language: Language = "en",
) -> None:
    """Solve a grid puzzle: a maze, a Sudoku, a knight's tour and more."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread on each core, for nothing
    from lifelab.views.puzzles.options import Options
    from lifelab.views.puzzles.output import printout, save_film
    from lifelab.views.puzzles.tasks import report

    task = _known(task)
    chosen = _for_task(task, method=method, value=value, limit=limit, timeout=timeout)
    chosen |= _for_task(task, count=count, unique=unique, any=any_solution)
    if count and (show or animate):
        raise InputError("--count gives only a number, so it cannot go with --show or --animate")
    if show and as_json:
        raise InputError("--show cannot go with --json")
    if animate is not None and not animate.lower().endswith(".gif"):
        raise InputError(
            "--animate writes a GIF, so its file's name must end in .gif, not be {animate}", animate=quoted(animate)
        )
    if unique:
        warn_unused(context, "any_solution", purpose=say("choosing a solution, not for --unique"))
    if task in _REGIONS and not animate:
        warn_unused(context, "method", purpose=say("the film of {task}", task=task))
    options = Options(is_drawn=bool(show or animate), **chosen)
    text = read_text(file, content=Content.PUZZLE)
    if animate:
        check_writable(animate, Content.PICTURE)
    with nullcontext() if file == STANDARD_STREAM else blaming(file):
        solved = report(task, text, options)
    film = [partial(save_film, solved, animate)] if animate else []
    write_all(*film, partial(_write, solved.as_json(task) if as_json else printout(solved, show=show)))


def _known(task: str) -> str:
    name = task.lower().replace("_", "-").replace("color", "colour")
    if name not in _TASKS:
        raise InputError("unknown task {task}: expected one of {tasks}", task=quoted(task), tasks=", ".join(_TASKS))
    return name


def _for_task(task: str, **options: Any) -> dict[str, Any]:
    """The options that were given."""
    given = {name: choice for name, choice in options.items() if choice is not None and choice is not False}
    for name in given:
        if task not in _TASKS_OF_OPTION[name]:
            raise InputError(
                "--{name} is not for {task}, but for {tasks_of_option}",
                name=name,
                task=task,
                tasks_of_option=", ".join(_TASKS_OF_OPTION[name]),
            )
    return given


def _write(chunks: Iterable[bytes]) -> None:
    """Write bytes, so that lines end alike on every system. Closing the pipe is the way to end an endless list."""
    with suppress(ClosedPipeError):
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
