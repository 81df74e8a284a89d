"""The census of your own starts, in other families of rules, and `explore`.

    python benchmarks/censuses.py --generations PATH/TO/apgluxe --bosco PATH/TO/apgluxe

Each apgsearch binary is built for one rule, with C1: g3b3s23, and r5b34t45s34t58. One that is missing is left out.
Every figure is of whole processes, with the kernels already compiled. The programs take turns, and each figure is
the median of the rounds. A rate is by processor time, on one thread.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from rich.console import Console
from rich.table import Table

import lifelab
from lifelab.censuses.explore.rules import neighbours_of

LIFELAB = [sys.executable, "-m", "lifelab"]
BOSCO = "R5,C2,S33-57,B34-45"
OWN_STARTS = 100_000
ITERABLE = """
import sys, time, lifelab
starts = [lifelab.soup(f"bench_{number}") for number in range(int(sys.argv[1]))]
lifelab.census(starts=starts[:50])
began = time.process_time()
options = {"starts": starts} if sys.argv[2] == "own" else {"seed": "bench_"}
lifelab.census(len(starts), threads=1, **options)
print(len(starts) / (time.process_time() - began))
"""
Measure = Callable[[], float]


def seconds_of(command: list[str]) -> tuple[float, float]:
    """On the processors, and on the clock."""
    before = os.times()
    began = time.perf_counter()
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return used, time.perf_counter() - began


def census_rate(soups: int, *options: str) -> Measure:
    command = [*LIFELAB, "census", "--json", "--threads", "1", "--soups", str(soups), *options]
    return lambda: soups / seconds_of(command)[0]


def apgsearch_rate(binary: Path, soups: int) -> Measure:
    command = [str(binary), "-n", str(soups), "-s", "bench_", "-i", "1", "-t", "1", "-v", "0"]
    return lambda: soups / seconds_of(command)[0]


def rate_in_python(source: str) -> Measure:
    command = [sys.executable, "-c", ITERABLE, str(OWN_STARTS // 4), source]
    return lambda: float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def hensel_rules(count: int) -> list[str]:
    """Each is a random walk of up to 14 changes from Life."""
    chance = random.Random(1)
    rules = []
    for _ in range(count):
        rule = lifelab.Rule.parse("Life")
        for _ in range(chance.randint(2, 14)):
            rule = chance.choice(neighbours_of(rule))
        rules.append(str(rule))
    return rules


def compare(table: Table, title: str, own: Measure, other: Measure, rounds: int) -> None:
    own()  # which compiles
    rates = [(own(), other()) for _ in range(rounds)]
    ours, theirs = map(median, zip(*rates, strict=True))
    table.add_row(title, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.2f}")


def explore_row(title: str, arguments: list[str]) -> list[str]:
    command = [*LIFELAB, "explore", "--json", "--seed", "bench_", "--threads", "2", *arguments]
    used, elapsed = seconds_of(command)
    return [title, f"{elapsed:.1f}", f"{used:.1f}"]


def slowest_explosion(rules: list[str]) -> float:
    def seconds(rule: str) -> float:
        began = time.process_time()
        lifelab.explore(rule, threads=1)
        return time.process_time() - began

    explored = lifelab.explore(rules, soups=1).rules
    return max(seconds(str(own.rule)) for own in explored if own.verdict is lifelab.Verdict.EXPLODES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--generations", type=Path, help="apgsearch, built for g3b3s23")
    parser.add_argument("--bosco", type=Path, help="apgsearch, built for r5b34t45s34t58")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    rates = Table("Starts a second", "lifelab", "Beside", "Ratio")
    seed = "--seed", "bench_"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "starts.rle")
        path.write_text("".join(lifelab.soup(f"bench_{number}").to_rle() for number in range(OWN_STARTS)))
        own = census_rate(OWN_STARTS, "--starts", str(path))
        compare(rates, "A file of RLEs, beside the same soups", own, census_rate(OWN_STARTS, *seed), options.rounds)
    compare(rates, "A list of patterns, likewise", rate_in_python("own"), rate_in_python("seeds"), options.rounds)
    for rule, binary, soups in ("23/3/3", options.generations, 50_000), (BOSCO, options.bosco, 2000):
        if binary:
            own = census_rate(soups, "--rule", rule, *seed)
            compare(rates, f"{rule}, beside apgsearch", own, apgsearch_rate(binary, soups), options.rounds)
    Console().print(rates)

    rules = hensel_rules(100)
    times = Table("explore, on two threads", "Seconds", "Processor seconds")
    explore_row("", ["HighLife"])  # which compiles
    times.add_row(*explore_row("100 Hensel rules", rules))
    times.add_row(*explore_row("The 101 neighbours of Life", ["--near", "Life"]))
    near = [str(rule) for rule in neighbours_of(lifelab.Rule.parse("Life"))]
    times.add_row("The slowest of those that explode", "", f"{slowest_explosion(rules + near):.2f}")
    Console().print(times)


if __name__ == "__main__":
    main()
