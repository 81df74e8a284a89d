"""What ten times the soups, the area or the generations costs, on one core.

    python benchmarks/growth.py

Each figure is the median of the rounds, with start-up left out.
"""

import argparse
import time
from collections.abc import Callable
from math import isqrt
from statistics import median

from rich.console import Console
from rich.table import Table
from run import shown

import lifelab

# Makes a job of so many times the smaller size ready, and gives the part that is to be timed.
Job = Callable[[int], Callable[[], object]]


def plane_census(times: int) -> Callable[[], object]:
    return lambda: lifelab.census(10_000 * times, threads=1)


def board_census(times: int) -> Callable[[], object]:
    return lambda: lifelab.census(20_000 * times, board="50x20", threads=1)


def stepping(start: lifelab.Board | lifelab.Pattern, generations: int) -> Callable[[], object]:
    simulation = lifelab.Simulation(start, threads=1)
    simulation.advance(0)
    return lambda: simulation.advance(generations)


def square(cells: int) -> lifelab.Board:
    return lifelab.Board.random(isqrt(cells), isqrt(cells))


JOBS: dict[str, Job] = {
    "10,000 soups": plane_census,
    "20,000 boards of 50x20": board_census,
    "The area of a 4096x4096 torus, for 200 generations": lambda times: stepping(square(4096**2 * times), 200),
    "200 generations of that torus": lambda times: stepping(square(4096**2), 200 * times),
    "The area of a 512x512 soup on the plane, for 1,000 generations": lambda times: stepping(
        square(512**2 * times).to_pattern(), 1000
    ),
    "1,000 generations of that soup": lambda times: stepping(square(512**2).to_pattern(), 1000 * times),
}


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, table = parser.parse_args().rounds, Table("Ten times", "Once, s", "Ten times, s", "Ratio", box=None)
    for name, job in JOBS.items():
        job(1)()
        pairs = [(seconds_of(job(1)), seconds_of(job(10))) for _ in range(rounds)]
        once, tenfold = (median(column) for column in zip(*pairs, strict=True))
        table.add_row(name, shown(once), shown(tenfold), shown(median(large / small for small, large in pairs)))
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
