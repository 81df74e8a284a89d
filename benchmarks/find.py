"""`lifelab find` beside qfind, gfind, ntzfind, lifesrc and Ekström's still-life counter, in one run.

    python benchmarks/find.py --qfind PATH --gfind PATH --ntzfind PATH --lifesrc PATH --stillcount PATH

Each path is a built program, and a peer that is not given is left out. lifesrc is its `lifesrcdumb`. Figures are CPU
seconds on one thread, and medians of the rounds. A peer's is that of its whole process. lifelab's is that of the call,
once its kernels are loaded, and includes running and naming the find. Every peer must give the same answer.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from lifelab import find

PEERS = "qfind", "gfind", "ntzfind", "lifesrc", "stillcount"


class Task(NamedTuple):
    name: str
    run: Callable[..., object]  # It takes the number of threads.
    answer: object
    # For each peer, its arguments, and a text that it prints just if it has found something.
    peers: dict[str, tuple[list[str], str]]
    is_long: bool = False


def ship_task(rule: str, period: int, shift: int, kind: str, width: int, answer: str, *, is_long: bool = False) -> Task:
    columns = width if kind == "asymmetric" else (width + 1) // 2
    speed = f"{shift if shift > 1 else ''}c/{period}"
    letter = {"asymmetric": "a", "odd": "u", "even": "v"}[kind]
    qfind = f"-r {rule} -v {speed} -w {columns} -s {kind} -t 1 -f 1 --dump-mode disabled --disable-longest"
    peers = {"qfind": (qfind.split(), "\nx = ")}
    # The other two are left out where they would take minutes. At period 2, ntzfind follows a wick and finds nothing.
    if not is_long and period > 2:
        peers["ntzfind"] = f"{rule} p{period} k{shift} w{columns} {letter}".split(), "spaceship found"
    if (period, shift) != (5, 1):
        peers["gfind"] = [f"{rule}/o{period}/n{shift}/{letter}/l{2 * period * columns}/f1"], "\nx = "
    symmetry = "C1" if kind == "asymmetric" else "D2_+"

    def run(threads: int) -> str:
        return find.ship(period, speed=speed, width=width, symmetry=symmetry, rule=rule, threads=threads).outcome

    name = f"{'' if rule == 'B3/S23' else rule + ', '}{speed}, {kind} width {width}"
    return Task(name, run, answer, peers, is_long)


def tasks() -> Iterator[Task]:
    for period, shift, kind, width, answer in [
        (2, 1, "odd", 21, "found"),
        (3, 1, "even", 12, "found"),
        (3, 1, "asymmetric", 9, "none"),
        (4, 1, "odd", 11, "none"),
        (4, 1, "even", 12, "none"),
        (4, 1, "odd", 13, "found"),
        (5, 2, "odd", 15, "found"),
        (5, 1, "odd", 15, "none"),
    ]:
        yield ship_task("B3/S23", period, shift, kind, width, answer)
    yield ship_task("B3/S23", 5, 1, "even", 18, "found", is_long=True)
    yield ship_task("B3678/S34678", 3, 1, "even", 12, "found")
    yield ship_task("B3/S2-i34q", 5, 1, "odd", 7, "found")
    lifesrc = {"lifesrc": (["-r6", "-c7", "-g3", "-b", "-v100"], "Object 1 found")}
    yield Task("Period 3 in 7x6", lambda threads: find.oscillator(3, box="7x6").outcome, "none", lifesrc)
    yield Task("Period 5 in 8x7", lambda threads: find.oscillator(5, box="8x7").outcome, "found", {}, is_long=True)
    for cells, count in (16, 3286), (18, 19044):
        counter = {"stillcount": (["c", str(cells), str(cells)], f" {count}\n")}
        yield Task(f"Count still lifes of {cells} cells", partial(find.count_still_lifes, cells), count, counter)
    recipes = partial(find.collisions, 3, making="pentadecathlon")
    yield Task("A pentadecathlon from 3 gliders", lambda threads: recipes(threads=threads).outcome, "found", {}, True)


def own_seconds(task: Task, threads: int, clock: Callable[[], float]) -> float:
    start = clock()
    answer = task.run(threads=threads)
    seconds = clock() - start
    if answer != task.answer:
        sys.exit(f"{task.name}: lifelab answers {answer}")
    return seconds


def peer_seconds(task: Task, peer: str, program: Path, folder: str) -> float:
    arguments, sign = task.peers[peer]
    with tempfile.TemporaryFile("w+") as output:
        process = subprocess.Popen(
            [program.resolve(), *arguments], stdin=subprocess.DEVNULL, stdout=output, stderr=output, cwd=folder
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output.seek(0)
        if (sign in output.read()) != (task.answer != "none"):
            sys.exit(f"{task.name}: {peer} gives another answer")
    return usage.ru_utime + usage.ru_stime


def measured(task: Task, programs: dict[str, Path], rounds: int, folder: str) -> list[str]:
    """A row of the table. The programs take turns."""
    peers = [peer for peer in task.peers if peer in programs]
    if not task.is_long:
        task.run(threads=1)  # This loads the kernels.
    times: dict[str, list[float]] = {name: [] for name in ("lifelab", "two threads", *peers)}
    for _ in range(1 if task.is_long else rounds):
        start = time.perf_counter()
        times["lifelab"].append(own_seconds(task, 1, time.process_time))
        if (elapsed := time.perf_counter() - start) > 0.25 and "Period" not in task.name:
            times["two threads"].append(elapsed / own_seconds(task, 2, time.perf_counter))
        for peer in peers:
            times[peer].append(peer_seconds(task, peer, programs[peer], folder))
    medians = {name: median(figures) for name, figures in times.items() if figures}
    best = min((medians[peer] for peer in peers), default=0)
    figures = [medians.get(name) for name in ("lifelab", *programs)]
    ratios = [medians.get("qfind", 0) / medians["lifelab"], best / medians["lifelab"], medians.get("two threads")]
    return [task.name, str(task.answer), *(f"{figure:.3g}" if figure else "" for figure in figures + ratios)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for peer in PEERS:
        parser.add_argument(f"--{peer}", type=Path, metavar="PATH")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--long", action="store_true", help="also run, once, the tasks that take up to a minute")
    parser.add_argument("--only", default="", metavar="TEXT", help="run the tasks whose name has this text")
    options = parser.parse_args()
    programs = {peer: path for peer in PEERS if (path := getattr(options, peer))}
    table = Table("", "Answer", "lifelab", *programs, "x qfind", "x best peer", "2 threads", box=None)
    find.ship(speed="c/4", width=13, symmetry="D2_+")  # These load the kernels of the long tasks.
    find.collisions(2)
    with tempfile.TemporaryDirectory() as folder:
        for task in tasks():
            if options.only in task.name and (options.long or not task.is_long):
                print(task.name, file=sys.stderr)
                table.add_row(*measured(task, programs, options.rounds, folder))
    Console(width=150).print(table)


if __name__ == "__main__":
    main()
