"""Grid search and the puzzles beside their peers, in one run, on one core.

    python benchmarks/search.py --sudokus FILE...

Each file has one 9x9 Sudoku a line. OpenCV is imported as `cv2`, and qqwing is taken from PATH. A peer that is
missing is left out. The programs take turns. Each figure is the median of the rounds, and each ratio the median
of the rounds' ratios.
"""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from rich.console import Console
from rich.table import Table

from lifelab import find, grid, puzzles

Job = Callable[[], Any]
# A name, a unit, what seconds are multiplied by to give that unit, lifelab's job, and the peer's.
Row = tuple[str, str, float, Job, Job | None]

SOLVE = [sys.executable, "-m", "lifelab", "solve"]
SMALL_SUDOKU = ".24.5.....7.......8..3....7..5..8...26...38.9.8...63.2....95.4.....7.9..9....1..."


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def output(command: list[str], text: str, **environment: str) -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True, env=os.environ | environment)
    return done.stdout


def random_cells(side: int, density: float) -> np.ndarray:
    return np.random.default_rng(0).random((side, side), np.float32) < density


def labelling() -> Iterator[Row]:
    if cv2 := importlib.util.find_spec("cv2") and importlib.import_module("cv2"):
        cv2.setNumThreads(1)
    for density, connectivity in product([0.1, 0.5, 0.9], [4, 8]):
        cells = random_cells(4096, density)
        own = partial(grid.label_regions, cells, connectivity=connectivity)
        peer = cv2 and partial(cv2.connectedComponents, cells.view(np.uint8), connectivity=connectivity)
        if peer:
            labels, (count, theirs) = own(), peer()
            renamed = np.zeros(count, np.int32)
            renamed[theirs] = labels
            if labels.max() != count - 1 or not np.array_equal(renamed[theirs], labels):
                sys.exit("OpenCV and lifelab disagree on the regions")
        yield f"Label 4096x4096, {density:.0%}, {connectivity} neighbours; OpenCV", "ms", 1e3, own, peer
    for side in 1024, 2048, 4096, 8192:
        job = partial(grid.label_regions, random_cells(side, 0.5))
        yield f"Label {side}x{side}, 50%, 4 neighbours", "ns a cell", 1e9 / side**2, job, None


def sudokus(files: list[Path]) -> Iterator[Row]:
    """Both programs read the text and stop at the first solution. qqwing's start-up is a few milliseconds."""
    qqwing = shutil.which("qqwing")
    for path in files:
        text = path.read_text()

        def own(text: str = text, smallest: bool = False) -> np.ndarray:
            return puzzles.sudokus(puzzles.read_sudokus(text), smallest=smallest)

        peer, solutions = qqwing and partial(output, [qqwing, "--solve", "--one-line"], text), own()
        if peer and not np.array_equal(puzzles.read_sudokus(peer()), solutions):
            sys.exit(f"qqwing and lifelab disagree on {path}")
        yield f"{path.stem}, first solution; qqwing", "µs a puzzle", 1e6 / len(solutions), own, peer
        yield f"{path.stem}, proven smallest", "µs a puzzle", 1e6 / len(solutions), partial(own, smallest=True), None


def searches() -> Iterator[Row]:
    slowest = max(range(5, 101), key=lambda side: min(seconds(puzzles.knight(side, side).first) for _ in range(2)))
    jobs = {
        f"First knight's tour, slowest of 5x5 to 100x100 ({slowest})": puzzles.knight(slowest, slowest).first,
        "Count the knight's tours of 6x6": puzzles.knight(6, 6).count,
        "Count the placements of 14 queens": puzzles.queens(14).count,
        "List the Latin squares of order 5": lambda: list(puzzles.latin(np.zeros((5, 5))).batches()),
        "Safe path on an open 10x10": partial(puzzles.safe_path, np.ones((10, 10))),
        "Still lifes of 14 cells": partial(find.still_lifes, 14),
    }
    jobs["Find the lightweight spaceship in 7x6"] = partial(find.ship, speed="2c/4", box="7x6")
    for name, job in jobs.items():
        yield name, "s", 1, job, None


def start_ups(empty_cache: str) -> Iterator[Row]:
    commands = {
        "a 3x3 maze": (["maze"], "3 3\n110\n010\n011\n"),
        "a 9x9 Sudoku": (["sudoku"], SMALL_SUDOKU),
        "8 queens, with --count": (["queens", "--count"], "8"),
    }
    for name, (arguments, text) in commands.items():
        job = partial(output, [*SOLVE, *arguments], text, LIFELAB_CACHE=empty_cache)
        yield f"Whole process, nothing compiled: {name}", "s", 1, job, None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sudokus", type=Path, nargs="*", default=[], metavar="FILE")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    table = Table("", "lifelab", "Range", "Peer", "", "Times as fast", box=None)
    with tempfile.TemporaryDirectory() as cache:
        for rows in labelling(), sudokus(options.sudokus), searches(), start_ups(cache):
            for name, unit, scale, own, peer in rows:
                print(name, file=sys.stderr)
                own()  # fills the cache
                rounds = [[scale * seconds(job) for job in (own, peer) if job] for _ in range(options.rounds)]
                ours, theirs = [times[0] for times in rounds], [times[-1] for times in rounds]
                figures = [shown(median(ours)), f"{shown(min(ours))}-{shown(max(ours))}"]
                ratio = shown(median(other / mine for mine, other in zip(ours, theirs, strict=True)))
                table.add_row(name, *figures, shown(median(theirs)) if peer else "", unit, ratio if peer else "")
    Console(width=130).print(table)


def shown(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    main()
