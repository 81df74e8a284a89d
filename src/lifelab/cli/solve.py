"""`lifelab solve`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from lifelab.base.errors import InputError, quoted
from lifelab.base.files import Content, read_text

_WALKS = ["maze", "regions", "largest-region", "minesweeper", "colour-path", "falling-ball"]
_ENUMERATIONS = ["latin", "knight", "queens"]
_TASKS = [*_WALKS, "safe-path", "sudoku", *_ENUMERATIONS, "tsp"]
_TASKS_OF_OPTION = {
    "method": _WALKS,
    "value": ["regions", "largest-region"],
    "limit": _ENUMERATIONS,
    "count": _ENUMERATIONS,
    "unique": ["sudoku"],
    "any": ["sudoku"],
    "timeout": ["tsp"],
}
_SWITCHES = {"--show": "show", "--count": "count", "--unique": "unique", "--any": "any_solution", "--json": "as_json"}
_VALUES = {"--animate": Path, "--method": str, "--value": int, "--limit": int, "--timeout": float}


def solve(
    task: Annotated[str, Argument(metavar="TASK", help=f"One of {', '.join(_TASKS)}.")],
    file: Annotated[str, Argument(metavar="FILE", help="Standard input if not given.", show_default=False)] = "-",
    show: Annotated[bool, Option("--show", help="Draw the solution too.")] = False,
    animate: Annotated[Path | None, Option(metavar="FILE.gif", help="Also write a film of the search.")] = None,
    method: Annotated[
        str | None, Option(metavar="dfs|bfs", help="Walk a grid depth first, or breadth first if not given.")
    ] = None,
    value: Annotated[int | None, Option(metavar="0|1", help="Regions: those of the cells with this value.")] = None,
    limit: Annotated[int | None, Option(metavar="K", help="Enumerations: stop after K solutions.")] = None,
    count: Annotated[bool, Option("--count", help="Enumerations: print only the number of solutions.")] = False,
    unique: Annotated[bool, Option("--unique", help="Sudoku: print unique, multiple or none.")] = False,
    any_solution: Annotated[bool, Option("--any", help="Sudoku: the first solution found, not the smallest.")] = False,
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="TSP past 20 cities: how long to search; 10 if not given.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the answer as JSON.")] = False,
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
    if animate and animate.suffix.lower() != ".gif":
        raise InputError(f"--animate writes a GIF, so its file's name must end in .gif, not be {quoted(animate)}")
    options, text = Options(is_drawn=bool(show or animate), **chosen), read_text(file, content=Content.PUZZLE)
    try:
        solved = report(task, text, options)
    except InputError as error:
        raise InputError(str(error) if file == "-" else f"{file}: {error}") from None
    if animate:
        save_film(solved, animate)
    _write(solved.as_json(task) if as_json else printout(solved, show=show))


def solve_if_plain(arguments: list[str]) -> bool:
    """Typer's parser takes as long to load as all the rest, so it gets only what is not plainly right."""
    if arguments[:1] != ["solve"]:
        return False
    words, places, options = iter(arguments[1:]), list[Any](), dict[str, Any]()
    try:
        for word in words:
            if word in _SWITCHES:
                options[_SWITCHES[word]] = True
            elif word.startswith("-") and word != "-":
                options[word.removeprefix("--")] = _VALUES[word](next(words))
            else:
                places.append(word)
    except (KeyError, StopIteration, ValueError):
        return False
    if len(places) not in (1, 2):
        return False
    solve(*places, **options)
    return True


def _known(task: str) -> str:
    name = task.lower().replace("_", "-").replace("color", "colour")
    if name not in _TASKS:
        raise InputError(f"unknown task {quoted(task)}: expected one of {', '.join(_TASKS)}")
    return name


def _for_task(task: str, **options: Any) -> dict[str, Any]:
    """The options that were given."""
    given = {name: choice for name, choice in options.items() if choice is not None and choice is not False}
    for name in given:
        if task not in _TASKS_OF_OPTION[name]:
            raise InputError(f"--{name} is not for {task}, but for {', '.join(_TASKS_OF_OPTION[name])}")
    return given


def _write(chunks: Iterable[bytes]) -> None:
    """As bytes, so that lines end alike on every system. A reader that has had enough is no error."""
    try:
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would complain as it exits
    except OSError as error:
        raise InputError(f"cannot write the answer: {error.strerror}") from None
