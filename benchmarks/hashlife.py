"""HashLife and the automatic choice of engine, beside bgolly and python-lifelib in the same run.

    python benchmarks/hashlife.py [--rounds N] [--golly FOLDER] [--only peers|choice|cap]

A peer that is missing is skipped: bgolly must be on PATH, and lifelib importable. Each run is a process of its own,
on one core, and all must agree on the population. Times are CPU seconds for the advance alone, the least of the
rounds. Memory is the peak, less that of the same program when it has done next to nothing.
"""

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

MEGABYTES = 2000
PATIENCE = 30  # seconds, for a run under a small cap
# Each is a file of Golly's collection, and the power of 2 that it is advanced by.
REGULAR = {
    "HashLife/gotts-dots.mc": 40,
    "HashLife/linear-propagator-p237228340.mc.gz": 22,
    "Life/Miscellaneous/twinprimes.rle": 18,
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 22,
    "HashLife/metacatacryst.mc": 33,
}
CHAOTIC_POWER = 14


class Job(NamedTuple):
    path: Path
    power: int

    def __str__(self) -> str:
        return f"{self.path.name.partition('.')[0]}, 2^{self.power}"


class Run(NamedTuple):
    seconds: float
    megabytes: float
    population: int

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure_here(program: str, job: Job, cap: int) -> Run:
    """The child's part. `program` is lifelib, or an engine of lifelab."""
    if program == "lifelib":
        import lifelib

        session = lifelib.load_rules("b3s23")
        session.lifetree().pattern("3o")[1]
        idle = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
        pattern = session.lifetree(memory=cap).load(str(job.path))
        began = time.process_time()
        population = pattern[2**job.power].population
    else:
        import lifelab

        for engine in "hashlife", "blocks":
            lifelab.Simulation.open("glider", engine=engine).advance(1)
        idle = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
        simulation = lifelab.Simulation.open(job.path, engine=program, threads=1, memory=cap)
        began = time.process_time()
        simulation.advance(2**job.power)
        population = simulation.population
    return Run(time.process_time() - began, peak_megabytes(resource.getrusage(resource.RUSAGE_SELF)) - idle, population)


def run_bgolly(job: Job) -> Run:
    def up_to(generation: int, path: Path) -> Run:
        command = ["bgolly", "-a", "HashLife", "-M", MEGABYTES, "-m", generation, "-i", generation or 1, path]
        child = subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        printed, (_, _, usage) = child.stdout.read(), os.wait4(child.pid, 0)
        population = re.findall(r"(?m)^[\d,]+: ([\d,]+)$", printed)[-1].replace(",", "")
        return Run(usage.ru_utime + usage.ru_stime, peak_megabytes(usage), int(population))

    with tempfile.NamedTemporaryFile("w", suffix=".rle") as blinker:
        print("x = 3, y = 1\n3o!", file=blinker, flush=True)
        idle, loaded, done = up_to(0, Path(blinker.name)), up_to(0, job.path), up_to(2**job.power, job.path)
    return Run(done.seconds - loaded.seconds, done.megabytes - idle.megabytes, done.population)


def run_once(program: str, job: Job, cap: int, patience: float | None = None) -> Run:
    if program == "bgolly":
        return run_bgolly(job)
    command = [sys.executable, __file__, "--child", program, job.path, job.power, cap]
    quiet = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # whose idle threads would count as CPU time
    printed = subprocess.check_output(
        [*map(str, command)], stderr=subprocess.PIPE, text=True, env=quiet, timeout=patience
    )
    return Run(*json.loads(printed.splitlines()[-1]))


def compare(job: Job, programs: list[str], rounds: int, cap: int = MEGABYTES) -> dict[str, Run]:
    turns = [{program: run_once(program, job, cap) for program in programs} for _ in range(rounds)]
    if len({run.population for turn in turns for run in turn.values()}) > 1:
        sys.exit(f"{job}: the populations differ: {turns}")
    return {program: min(turn[program] for turn in turns) for program in programs}


def chaotic_jobs(folder: Path) -> list[Job]:
    """Made in another process, since a child's peak memory starts at its parent's."""
    script = """import lifelab, numpy
lifelab.load("rabbits").save("rabbits.rle")
for side in 512, 2048:
    lifelab.Pattern.from_array(numpy.random.default_rng(1).random((side, side)) < 0.5).save(f"soup-{side}.rle")"""
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True)
    return [Job(folder / f"{name}.rle", CHAOTIC_POWER) for name in ("rabbits", "soup-512", "soup-2048")]


def show_peers(jobs: list[Job], rounds: int) -> None:
    found = {"bgolly": shutil.which("bgolly"), "lifelib": find_spec("lifelib")}
    for peer in (peer for peer in found if not found[peer]):
        print(f"{peer} is missing, and is skipped")
    for job in jobs:
        runs = compare(job, ["hashlife", *filter(found.get, found)], rounds)
        ours = runs.pop("hashlife")
        peers = [f"{peer} {run} ({run.seconds / ours.seconds:.1f} times as long)" for peer, run in runs.items()]
        print(f"{job}: lifelab {ours}", *peers, sep="; ", flush=True)


def show_choice(regular: list[Job], rounds: int) -> None:
    """Only HashLife ends the regular patterns in any reasonable time."""
    with tempfile.TemporaryDirectory() as folder:
        for job in regular + chaotic_jobs(Path(folder)):
            runs = compare(job, ["auto", "hashlife", *["blocks"] * (job not in regular)], rounds)
            times = {engine: run.seconds for engine, run in runs.items()}
            automatic = times.pop("auto")
            others = ", ".join(f"{engine} {seconds:.3f} s" for engine, seconds in times.items())
            print(f"{job}: auto {automatic:.3f} s, {others}: {automatic / min(times.values()):.2f} times the better")


def show_cap(jobs: list[Job]) -> None:
    for job in jobs:
        free = run_once("hashlife", job, MEGABYTES)
        try:
            capped = run_once("hashlife", job, cap := round(free.megabytes / 4), PATIENCE)
        except subprocess.TimeoutExpired:
            print(f"{job}: {free}; under a cap of {cap} MB it did not end within {PATIENCE} s", flush=True)
            continue
        if capped.population != free.population:
            sys.exit(f"{job}: the cap changed the population")
        print(f"{job}: {free}; under a cap of {cap} MB, {capped}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--golly", type=Path, default=Path("/usr/share/golly/Patterns"), help="Golly's patterns")
    parser.add_argument("--only", choices=["peers", "choice", "cap"])
    parser.add_argument("--child", nargs=4, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        program, path, power, cap = options.child
        print(json.dumps(measure_here(program, Job(Path(path), int(power)), int(cap))))
        return
    jobs = [Job(options.golly / name, power) for name, power in REGULAR.items()]
    if missing := [job for job in jobs if not job.path.exists()]:
        sys.exit(f"{missing[0].path} is missing. Give the folder of Golly's patterns with --golly")
    run_once("auto", jobs[0]._replace(power=0), MEGABYTES)  # which compiles
    if options.only in (None, "peers"):
        show_peers(jobs, options.rounds)
    if options.only in (None, "choice"):
        show_choice(jobs, options.rounds)
    if options.only in (None, "cap"):
        show_cap(jobs)


if __name__ == "__main__":
    main()
