"""What a store, a cluster and a GPU do to the rate of a census, each beside plain threads in the same run.

    python benchmarks/long_runs.py cpu
    python benchmarks/long_runs.py gpu

The ways of running take turns, and each figure is the median of the rounds.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from run import LIFELAB, timed

import lifelab
from lifelab.censuses.cluster import runner
from lifelab.censuses.gpu.boards import BoardProgram
from lifelab.censuses.plan import make_plan
from lifelab.censuses.store.writer import StoreWriter

Options = dict[str, Any]

GPU_JOBS: dict[str, Options] = {
    "Plane": {},
    "Plane, lifespans": {"lifespans": True},
    "Plane, D8_1": {"symmetry": "D8_1"},
    "50x20 tori": {"board": "50x20"},
    "64x64, dead edges": {"board": "64x64", "edges": "dead"},
    "512x512 tori": {"board": "512x512"},
}


def rate(seconds: float, **options: Any) -> float:
    return lifelab.census(duration=seconds, seed="bench_", **options).soups_per_second


def command_rate(soups: int, *options: str) -> float:
    """In a new process, since this one remembers the shapes that it has named, and a cluster's workers do not."""
    with scratch_folder() as folder:
        _, output = timed([*LIFELAB, "census", "--json", "--seed=bench_", f"--soups={soups}", *options], cwd=folder)
    return json.loads(output)["soups_per_second"]


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(dir=".")  # the usual place for these may not be a disk


def compare(name: str, measure: Callable[[], float], baseline: Callable[[], float], rounds: int) -> None:
    pairs = [(measure(), baseline()) for _ in range(rounds)]
    own, other = map(median, zip(*pairs, strict=True))
    ratios = [one / other for one, other in pairs]
    spread = f"{min(ratios):.2f}-{max(ratios):.2f}"
    print(f"{name:20} {own:12,.0f}/s  threads {other:9,.0f}/s  ratio {median(ratios):.2f} ({spread})", flush=True)


def print_save_cost(seconds: float, **options: Any) -> None:
    spent, processor, save = [], [], StoreWriter.save

    def timed_save(*arguments: Any) -> None:
        start, processor_start = time.perf_counter(), time.thread_time()
        save(*arguments)
        processor.append(time.thread_time() - processor_start)
        spent.append(time.perf_counter() - start)

    with patch.object(StoreWriter, "save", timed_save), scratch_folder() as folder:
        rate(seconds, store=Path(folder, "store"), lifespans=True, **options)
    print(f"One save, with lifespans: {1000 * median(spent):.1f} ms; all saves: {sum(spent) / seconds:.2%} of the time")
    print(f"Without the waits for the disk: {sum(processor) / seconds:.2%} of one core")


def print_task_cost(seconds: float) -> None:
    """Tasks are made as short as they can be, and this process is both the client and the scheduler."""
    marks = []
    with patch.object(runner, "_TASK_SECONDS", 0):
        rate(seconds, cluster="local", lifespans=True, progress=lambda _: marks.append(time.process_time()))
    print(
        f"One task, in the client and scheduler: {1000 * (marks[-1] - marks[1]) / (len(marks) - 2):.1f} ms of processor"
    )


def print_bare_stepping(rounds: int, generations: int = 100_000) -> None:
    absent = {"density": None, "edges": None, "lifespans": False, "records": False}
    plan = make_plan(soups=1, seed="bench_", rule="Life", symmetry="C1", board="64x64", max_generations=1, **absent)
    program, rates = BoardProgram(plan, plan.board), []
    boards = range(4 * program.gpu.warps)
    for _ in range(rounds + 1):
        start = time.perf_counter()
        program.advance(boards, generations)
        rates.append(len(boards) * 64 * 64 * generations / (time.perf_counter() - start))
    print(f"Bare stepping of 64x64 tori: {median(rates[1:]) / 1e12:.1f} T cell updates/s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("device", choices=["cpu", "gpu"])
    parser.add_argument("--seconds", type=float, default=10, help="for each census")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    seconds, rounds = options.seconds, options.rounds
    if options.device == "cpu":
        soups = int(seconds * rate(seconds))
        threads = partial(command_rate, soups)
        compare("Store", partial(command_rate, soups, "--store=store"), threads, rounds)
        compare("Local cluster", partial(command_rate, soups, "--cluster=local"), threads, rounds)
        print_task_cost(seconds)
    else:
        print_bare_stepping(rounds)
        for name, job in GPU_JOBS.items():
            compare(name, lambda job=job: rate(seconds, device="gpu", **job), lambda job=job: rate(2, **job), rounds)
    print_save_cost(seconds, device=options.device)


if __name__ == "__main__":
    main()
