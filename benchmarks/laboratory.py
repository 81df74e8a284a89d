"""A sweep beside a plain NumPy loop, and an analysis beside smaller ones. Times are of the whole command.

python benchmarks/laboratory.py
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
from run import LIFELAB, timed

import lifelab

ROUNDS = 3
DENSITIES = np.arange(1, 20) / 20


def command_seconds(*arguments: object) -> float:
    command = [*LIFELAB, *map(str, arguments), "--json"]
    timed(command)  # fills the cache
    return median(timed(command)[0] for _ in range(ROUNDS))


def numpy_lifespan(cells: np.ndarray) -> int:
    seen: dict[bytes, int] = {}
    while (state := cells.tobytes()) not in seen:
        seen[state] = len(seen)
        rows = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
        total = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
        cells = ((total == 3) | (total == 4) & (cells == 1)).view(np.uint8)
    return seen[state]


def compare_sweeps(boards: int = 10_000, few: int = 10) -> None:
    seconds = command_seconds("sweep", "--densities", "0.05:0.95:0.05", "--soups", boards, "--seed", "bench_")
    starts = [
        lifelab.Board.random(50, 20, density=d, seed=f"bench_{n}").to_array() for d in DENSITIES for n in range(few)
    ]
    began = time.perf_counter()
    total = sum(numpy_lifespan(start.astype(np.uint8)) for start in starts)
    ratio = (time.perf_counter() - began) * boards / few / seconds
    points = lifelab.sweep(densities=DENSITIES.tolist(), soups=few, seed="bench_").points
    if total != round(sum(point.lifespan.mean for point in points) * few):
        sys.exit("NumPy and lifelab disagree")
    print(f"Sweep of 19 x {boards:,} boards of 50x20: {seconds:.1f} s, {ratio:,.0f} times a NumPy loop")


def compare_analyses() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for side in 1024, 2048, 4096:
            simulation, path = (
                lifelab.Simulation(lifelab.Board.random(side, side, seed="bench")),
                Path(folder, "ash.rle"),
            )
            simulation.advance_until_stable()
            simulation.save(path)
            seconds, began = command_seconds("analyze", path), time.perf_counter()
            lifelab.analyze(simulation)
            inside = time.perf_counter() - began
            print(f"Analysis of settled {side}x{side}: {seconds:.2f} s, or {inside:.2f} s from Python")


def print_ash_densities() -> None:
    arguments = "sweep --board 512x512 --densities 0.2:0.5:0.1 --soups 100 --seed bench_ --json"
    seconds, output = timed([*LIFELAB, *arguments.split()])
    densities = ", ".join(f"{point['final_density']:.5f}" for point in json.loads(output)["points"])
    print(f"Ash of 100 tori of 512x512 from densities 0.2 to 0.5: {densities} ({seconds:.1f} s)")


if __name__ == "__main__":
    compare_sweeps()
    compare_analyses()
    print_ash_densities()
