"""Running and loading patterns, beside bgolly in the same run, and two threads beside one.

    python benchmarks/patterns.py [--only bgolly|threads]

bgolly, from Golly, must be on PATH. The programs take turns, on one core, and must agree on every
population. Each figure is the median of the rounds. Start-up is left out of both programs' times and
given apart, and so is loading when the job is to run.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.table import Table
from run import LIFELAB, shown, timed

import lifelab

# Side and generations. The two copies of the larger torus take 256 MiB, far more than any cache.
THREADED_TORI = (4096, 1000), (32768, 128)

Figures = dict[str, list[tuple[float, float]]]


class Job(NamedTuple):
    """With no generations, the job is to load the file."""

    name: str
    path: Path
    generations: int = 0
    algorithm: str = "QuickLife"


def make_jobs(folder: Path) -> list[Job]:
    def soup(side: int) -> lifelab.Pattern:
        return lifelab.Pattern.from_array(np.random.default_rng(1).random((side, side)) < 0.5)

    def saved(field: lifelab.Pattern | lifelab.Board, name: str) -> Path:
        field.save(folder / name)
        return folder / name

    large, klein = soup(4472), lifelab.Board.random(512, 512, seed=1, edges="klein")
    star_wars = lifelab.Board.random(256, 256, seed=1, rule="345/2/4")
    return [
        Job("4096x4096 torus", saved(lifelab.Board.random(4096, 4096, seed=1), "torus.rle"), 1000),
        Job("512x512 Klein bottle", saved(klein, "klein.rle"), 1000),
        Job("256x256 torus in 345/2/4", saved(star_wars, "star-wars.rle"), 1000, "Generations"),
        Job("Rabbits", saved(lifelab.load("rabbits"), "rabbits.rle"), 2**14),
        Job("512x512 soup", saved(soup(512), "soup.rle"), 2**14),
        *(Job(f"Load 10M cells, .{kind}", saved(large, f"large.{kind}")) for kind in ("rle", "cells", "lif", "106")),
    ]


def bgolly(path: Path, generations: int, algorithm: str = "QuickLife") -> tuple[float, int]:
    """The seconds of the whole process, and the last population."""
    seconds, output = timed(["bgolly", "-a", algorithm, "-m", str(generations), "-i", str(generations or 1), str(path)])
    return seconds, int(re.findall(r": ([\d,]+)$", output, re.MULTILINE)[-1].replace(",", ""))


def lifelab_run(job: Job) -> Callable[[], int]:
    if not job.generations:
        return lambda: lifelab.load(job.path).population
    simulation = lifelab.Simulation.open(job.path, threads=1)

    def run() -> int:
        simulation.advance(job.generations)
        return simulation.population

    return run


def compare(job: Job, empty: Path) -> tuple[float, float]:
    """lifelab's seconds and bgolly's."""
    peer_seconds, population = bgolly(job.path, job.generations, job.algorithm)
    peer_seconds -= bgolly(job.path if job.generations else empty, 0, job.algorithm)[0]
    run, start = lifelab_run(job), time.perf_counter()
    if run() != population:
        sys.exit(f"bgolly and lifelab disagree on {job.name}")
    return time.perf_counter() - start, peer_seconds


def beside_bgolly(rounds: int) -> Figures:
    figures = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        jobs, empty = make_jobs(Path(folder)), Path(folder, "empty.rle")
        lifelab.Pattern.from_cells([]).save(empty)
        for job in jobs:
            lifelab.load(job.path).advance()  # fills the cache
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            for job in jobs:
                name = job.name + f", {job.generations:,} generations" * bool(job.generations)
                figures[name].append(compare(job, empty))
            figures["Start-up"].append(
                (timed([*LIFELAB, "run", str(empty), "-g", "1", "--json"])[0], bgolly(empty, 1)[0])
            )
    return figures


def threaded_run(board: lifelab.Board, generations: int, threads: int) -> tuple[float, int]:
    """The seconds, and the last population."""
    simulation = lifelab.Simulation(board, threads=threads)
    simulation.advance(0)
    start = time.perf_counter()
    simulation.advance(generations)
    return time.perf_counter() - start, simulation.population


def beside_one_thread(rounds: int) -> Figures:
    figures = defaultdict(list)
    for side, generations in THREADED_TORI:
        board = lifelab.Board.random(side, side, seed=1)
        for _ in range(rounds):
            (two, population), (one, expected) = (threaded_run(board, generations, threads) for threads in (2, 1))
            if population != expected:
                sys.exit(f"one thread and two disagree on a torus of side {side}")
            figures[f"{side}x{side} torus, {generations:,} generations"].append((two, one))
    return figures


def show(figures: Figures, *headings: str) -> None:
    table = Table("", *headings, "Times as fast", "Range", box=None)
    for name, pairs in figures.items():
        ratios = [peer / own for own, peer in pairs]
        seconds = (shown(median(column)) for column in zip(*pairs, strict=True))
        table.add_row(name, *seconds, shown(median(ratios)), f"{shown(min(ratios))}-{shown(max(ratios))}")
    Console(width=120).print(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=["bgolly", "threads"])
    options = parser.parse_args()
    if options.only != "threads":
        if not shutil.which("bgolly"):
            parser.error("bgolly is not on PATH")
        show(beside_bgolly(options.rounds), "lifelab, s", "bgolly, s")
    if options.only != "bgolly":
        show(beside_one_thread(options.rounds), "Two threads, s", "One thread, s")


if __name__ == "__main__":
    main()
