"""lifelab beside its peers, in one run.

    python benchmarks/run.py --apgsearch PATH/TO/apgluxe...

An apgsearch binary is built for one rule and symmetry: b3s23/C1, b3s23/D8_1 and b3s2-i34q/C1 are used. bgolly,
from Golly, is taken from PATH. `--bare-kernel` is a script that only steps boards, and prints lines such as
`50x20: 90 G cell updates/s`. A peer that is missing is left out. The programs take turns, and each figure is
the median of the rounds.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from math import prod
from pathlib import Path
from statistics import median
from typing import Any

from rich.console import Console
from rich.table import Table

import lifelab

LIFELAB = [sys.executable, "-m", "lifelab"]
Measure = Callable[[int], float]


def timed(command: list[str], **options: Any) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True, **options)
    return time.perf_counter() - start, done.stdout


def census_rate(soups: int, options: str) -> Measure:
    def measure(round_number: int) -> float:
        arguments = f"census --json --soups {soups} --seed bench{round_number}_ {options}".split()
        return json.loads(timed([*LIFELAB, *arguments])[1])["soups_per_second"]

    return measure


def whole_process_rate(soups: int) -> Measure:
    def measure(round_number: int) -> float:
        return soups / timed([*LIFELAB, *f"census --threads 1 --soups {soups} --seed bench{round_number}_".split()])[0]

    return measure


def useful_board_rate(size: str, boards: int) -> Measure:
    """Of a whole census, counting only the generations up to each board's stable phase."""

    def measure(round_number: int) -> float:
        arguments = f"census --json --threads 1 --board {size} --soups {boards} --seed bench{round_number}_".split()
        result = json.loads(timed([*LIFELAB, *arguments])[1])
        return result["soups_per_second"] * result["lifespan"]["mean"] * prod(result["board"]) / 1e9

    return measure


@cache
def bare_rates(script: Path, round_number: int) -> dict[str, str]:
    return dict(re.findall(r"^(\d+x\d+): ([\d.]+) G", timed([sys.executable, "-B", str(script)])[1], re.MULTILINE))


def board_rows(size: str, boards: int, script: Path | None) -> list[tuple[str, str, Measure | None, str | None]]:
    bare = f"{size}: bare kernel"
    return [
        (bare, "G cells/s", script and (lambda round_number: float(bare_rates(script, round_number)[size])), None),
        (f"{size}: census, until stable", "G cells/s", useful_board_rate(size, boards), bare),
    ]


def thin_row(size: str, boards: int, other: str | None) -> tuple[str, str, Measure, str | None]:
    """Many thin boards never repeat within the limit, and they count too."""
    measure = census_rate(max(1, boards), f"--threads 1 --board {size} --keep-going")
    return f"{size}: census, 1 thread", "boards/s", measure, other


def run_apgsearch(binary: Path, soups: int, seed: str) -> tuple[float, str]:
    # With -t 1 and -v 0 it uploads and verifies nothing.
    return timed([str(binary.resolve()), *f"-n {soups} -s {seed} -i 1 -t 1 -v 0".split()])


def apgsearch_rate(binaries: list[Path], job: str, soups: int) -> Measure | None:
    binary = next((binary for binary in binaries if f"{job}:" in run_apgsearch(binary, 10, "which")[1]), None)
    return binary and (lambda round_number: soups / run_apgsearch(binary, soups, f"bench{round_number}_")[0])


def bgolly_seconds(bgolly: str, board: lifelab.Board, generations: int) -> float:
    """Start-up and loading apart. The two programs must agree on the population."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "board.rle"))
        board.save(path)
        loading, _ = timed([bgolly, "-m", "0", path])
        seconds, output = timed([bgolly, "-m", str(generations), "-i", str(generations), path])
    population = int(re.findall(r": ([\d,]+)$", output, re.MULTILINE)[-1].replace(",", ""))
    if population != board.advance(generations).population:
        sys.exit(f"bgolly and lifelab disagree on {board}")
    return seconds - loading


def bgolly_board_rate(bgolly: str) -> Measure:
    """bgolly has no census. Every 400 generations, the mean lifespan, count as a board, even once it is only ash."""
    board = lifelab.Board.random(50, 20, seed="bench")
    return lambda _: 100 / bgolly_seconds(bgolly, board, 100 * 400)


def torus_rate(seconds_for: Callable[[lifelab.Board, int], float]) -> Measure:
    def measure(round_number: int) -> float:
        side, generations = 2048, 500
        return (
            side
            * side
            * generations
            / seconds_for(lifelab.Board.random(side, side, seed=round_number), generations)
            / 1e9
        )

    return measure


def lifelab_seconds(board: lifelab.Board, generations: int) -> float:
    board.advance(1)
    start = time.perf_counter()
    lifelab.Simulation(board, threads=1).advance(generations)
    return time.perf_counter() - start


def peak_megabytes(soups: int) -> float:
    """Through a small go-between, because a child's peak starts from its parent's."""
    script = (
        "import os, subprocess, sys;"
        "print(os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)[2].ru_maxrss)"
    )
    _, peak = timed([sys.executable, "-c", script, *LIFELAB, "census", "--json", "--soups", str(soups)])
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def first_runs() -> dict[str, float]:
    """The seconds of each, one after another, from an empty cache."""
    jobs = {"First run": "", "Then a new rule": "--rule B3-cnqy/S234k", "Then boards": "--board 50x20"}
    with tempfile.TemporaryDirectory() as folder:
        command, variables = [*LIFELAB, "census", "--soups", "100"], os.environ | {"LIFELAB_CACHE": folder}
        return {name: timed([*command, *options.split()], env=variables)[0] for name, options in jobs.items()}


def comparisons(options: argparse.Namespace) -> list[tuple[str, str, Measure, str | None]]:
    """Each row's name, unit and measure, and the row that it is compared with."""
    soups, few, bgolly = options.soups, max(1, options.soups // 50), shutil.which("bgolly")
    peer, one_core, boards, torus = (
        "Plane: apgsearch",
        "Plane: 1 thread",
        "50x20: bgolly, stepping only",
        "2048x2048: bgolly",
    )
    rows = [
        (peer, "soups/s", apgsearch_rate(options.apgsearch, "b3s23/C1", soups), None),
        (f"Plane: whole process of {4 * soups:,}", "soups/s", whole_process_rate(4 * soups), peer),
        (one_core, "soups/s", census_rate(soups, "--threads 1"), peer),
        ("Plane: 2 threads", "soups/s", census_rate(2 * soups, "--threads 2"), one_core),
        ("Plane: 1 thread, lifespans", "soups/s", census_rate(soups, "--threads 1 --lifespans"), one_core),
        ("B36/S23: 1 thread", "soups/s", census_rate(soups, "--threads 1 --rule B36/S23"), one_core),
        ("D8_1: apgsearch", "soups/s", apgsearch_rate(options.apgsearch, "b3s23/D8_1", soups // 2), None),
        ("D8_1: 1 thread", "soups/s", census_rate(soups // 2, "--threads 1 --symmetry D8_1"), "D8_1: apgsearch"),
        ("tlife: apgsearch", "soups/s", apgsearch_rate(options.apgsearch, "b3s2-i34q/C1", few), None),
        ("tlife: 1 thread", "soups/s", census_rate(few, "--threads 1 --rule tlife"), "tlife: apgsearch"),
        ("Guns: B2-ak3ain/S1", "soups/s", census_rate(few, "--threads 1 --rule B2-ak3ain/S1"), None),
        *(thin_row(size, few // 2, None) for size in ("100x2", "100x3", "100x5")),
        thin_row("1000x3", few // 10, None),
        thin_row("3x1000", few // 10, "1000x3: census, 1 thread"),
        (boards, "boards/s", bgolly and bgolly_board_rate(bgolly), None),
        ("50x20: census, 1 thread", "boards/s", census_rate(soups, "--threads 1 --board 50x20"), boards),
        *board_rows("50x20", soups, options.bare_kernel),
        *board_rows("100x100", max(1, soups // 12), options.bare_kernel),
        (torus, "G cells/s", bgolly and torus_rate(lambda *job: bgolly_seconds(bgolly, *job)), None),
        ("2048x2048: 1 thread", "G cells/s", torus_rate(lifelab_seconds), torus),
        ("Start-up: 100 soups", "s", lambda _: timed([*LIFELAB, "census", "--soups", "100"])[0], None),
        ("Start-up: --help", "s", lambda _: timed([*LIFELAB, "--help"])[0], None),
    ]
    return [row for row in rows if row[2]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--apgsearch", type=Path, nargs="+", default=[], help="apgluxe binaries")
    parser.add_argument("--bare-kernel", type=Path, help="a Python script that times the stepping of boards")
    parser.add_argument("--soups", type=int, default=100_000, help="for each thread in each round")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--memory-soups", type=int, default=1_000_000, help="the larger of two runs for peak memory")
    options = parser.parse_args()
    for peer_file in *options.apgsearch, options.bare_kernel:
        if peer_file and not peer_file.is_file():
            parser.error(f"no such file: {peer_file}")
    for rule, board in ("Life", None), ("Life", "50x20"), ("tlife", None), ("B36/S23", None), ("B2-ak3ain/S1", None):
        lifelab.census(2000, seed="fill the cache", rule=rule, board=board)
    lifelab.census(64, seed="fill the cache", board="100x3")
    rows, figures = comparisons(options), defaultdict(list)
    for round_number in range(options.rounds):
        print(f"Round {round_number + 1} of {options.rounds}", file=sys.stderr)
        for name, _, measure, _ in rows:
            figures[name].append(measure(round_number))
    table = Table("", "Median", "Range", "", "Ratio", "to", box=None)
    for name, unit, _, other in rows:
        own = figures[name]
        ratio = (
            [f"{median(a / b for a, b in zip(own, figures[other], strict=True)):.2f}", other]
            if other in figures
            else []
        )
        table.add_row(name, shown(median(own)), f"{shown(min(own))}-{shown(max(own))}", unit, *ratio)
    for name, seconds in first_runs().items():
        table.add_row(name, shown(seconds), "", "s")
    for soups in (10_000, options.memory_soups) if hasattr(os, "wait4") else ():
        table.add_row(f"Memory: {soups:,} soups", shown(peak_megabytes(soups)), "", "MB")
    Console(width=120).print(table)


def shown(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    main()
