"""Running and loading patterns, beside bgolly's QuickLife in the same run.

    python benchmarks/patterns.py

bgolly, from Golly, must be on PATH. The programs take turns, on one core unless a row says otherwise,
and must agree on every population. Each figure is the median of the rounds. Start-up is left out of
both programs' times and given apart, and so is loading when the job is to run.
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


class Job(NamedTuple):
    """With no generations, the job is to load the file."""

    name: str
    path: Path
    generations: int = 0
    threads: tuple[int, ...] = (1,)


def make_jobs(folder: Path) -> list[Job]:
    def soup(side: int) -> lifelab.Pattern:
        return lifelab.Pattern.from_array(np.random.default_rng(1).random((side, side)) < 0.5)

    def saved(field: lifelab.Pattern | lifelab.Board, name: str) -> Path:
        field.save(folder / name)
        return folder / name

    large = soup(4472)
    return [
        Job("4096x4096 torus", saved(lifelab.Board.random(4096, 4096, seed=1), "torus.rle"), 1000, (1, 2)),
        Job("Rabbits", saved(lifelab.load("rabbits"), "rabbits.rle"), 2**14),
        Job("512x512 soup", saved(soup(512), "soup.rle"), 2**14),
        *(Job(f"Load 10M cells, .{kind}", saved(large, f"large.{kind}")) for kind in ("rle", "cells", "lif", "106")),
    ]


def bgolly(path: Path, generations: int) -> tuple[float, int]:
    """The seconds of the whole process, and the last population."""
    seconds, output = timed(
        ["bgolly", "-a", "QuickLife", "-m", str(generations), "-i", str(generations or 1), str(path)]
    )
    return seconds, int(re.findall(r": ([\d,]+)$", output, re.MULTILINE)[-1].replace(",", ""))


def lifelab_run(job: Job, threads: int) -> Callable[[], int]:
    if not job.generations:
        return lambda: lifelab.load(job.path).population
    simulation = lifelab.Simulation.open(job.path, threads=threads)

    def run() -> int:
        simulation.advance(job.generations)
        return simulation.population

    return run


def compare(job: Job, empty: Path) -> dict[str, tuple[float, float]]:
    """For each row of the job, lifelab's seconds and bgolly's."""
    peer_seconds, population = bgolly(job.path, job.generations)
    peer_seconds -= bgolly(job.path if job.generations else empty, 0)[0]
    rows = {}
    for threads in job.threads:
        run, start = lifelab_run(job, threads), time.perf_counter()
        if run() != population:
            sys.exit(f"bgolly and lifelab disagree on {job.name}")
        name = job.name + f", {job.generations:,} generations" * bool(job.generations)
        rows[name + f", {threads} threads" * (threads > 1)] = time.perf_counter() - start, peer_seconds
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, figures = parser.parse_args().rounds, defaultdict(list)
    if not shutil.which("bgolly"):
        parser.error("bgolly is not on PATH")
    with tempfile.TemporaryDirectory() as folder:
        jobs, empty = make_jobs(Path(folder)), Path(folder, "empty.rle")
        lifelab.Pattern.from_cells([]).save(empty)
        for job in jobs:
            lifelab.load(job.path).advance()  # fills the cache
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            for job in jobs:
                for name, pair in compare(job, empty).items():
                    figures[name].append(pair)
            figures["Start-up"].append(
                (timed([*LIFELAB, "run", str(empty), "-g", "1", "--json"])[0], bgolly(empty, 1)[0])
            )
    table = Table("", "lifelab, s", "bgolly, s", "Times as fast", "Range", box=None)
    for name, pairs in figures.items():
        ratios = [peer / own for own, peer in pairs]
        seconds = (shown(median(column)) for column in zip(*pairs, strict=True))
        table.add_row(name, *seconds, shown(median(ratios)), f"{shown(min(ratios))}-{shown(max(ratios))}")
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
