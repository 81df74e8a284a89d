"""Larger than Life, rule tables and von Neumann's automata, beside bgolly 5.1 in the same run.

    python benchmarks/families.py --golly FOLDER --bgolly PROGRAM [--rounds N] [--only TEXT]

FOLDER is Golly's, with its Patterns and Rules. Each run is a process of its own, on one core, and both programs must
end with the same number of cells. Times are CPU seconds, the least of the rounds. The first figures are for loading
and running the pattern, less those of the same program when it has done next to nothing. The last are whole.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MEGABYTES = 2000


class Job(NamedTuple):
    path: str
    generations: int
    algorithm: str = "RuleLoader"


LARGER = "Larger than Life"
JOBS = [
    Job("Larger-than-Life/bug-gun.rle", 5000, LARGER),
    Job("Larger-than-Life/majority.rle", 5000, LARGER),
    Job("Larger-than-Life/r100-alien-bug.rle", 5000, LARGER),
    Job("Larger-than-Life/r100-neumann-bug.rle", 1000, LARGER),
    Job("Larger-than-Life/modern-art.rle", 300, LARGER),
    Job("Larger-than-Life/jitterbug.rle", 1_000_000, LARGER),
    Job("WireWorld/primes.mc", 1_000_000),
    Job("Loops/Evoloop.rle", 8192),
    Job("Margolus/HPP_large.rle", 1000),
    Job("Self-Rep/JvN/NP-replicator.rle.gz", 10_000_000, "JvN"),
]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    cells: int
    own_seconds: float  # without the start of the program
    own_megabytes: float

    def __str__(self) -> str:
        return f"{self.own_seconds:.3f} s, {self.own_megabytes:.0f} MB"


def peak_megabytes(kilobytes_or_bytes: int) -> float:
    return kilobytes_or_bytes / (2**20 if sys.platform == "darwin" else 2**10)


def measure_here(path: str, generations: int) -> tuple[int, float, float]:
    """The child's part. Its kernels are loaded before the clock starts."""
    import resource
    import time

    import lifelab

    for name, engine in ("wireworld", "hashlife"), ("wireworld", "blocks"):
        lifelab.Simulation.open(name, engine=engine).advance(1)
    lifelab.Pattern.from_cells([(0, 0)], rule="Bosco").advance(1)
    idle = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    began = time.process_time()
    simulation = lifelab.Simulation.open(path, threads=1, memory=MEGABYTES)
    simulation.advance(generations)
    cells = simulation.population
    seconds = time.process_time() - began
    return cells, seconds, peak_megabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - idle)


def whole_process(command: list[object], golly: Path) -> tuple[str, float, float]:
    # NumPy's idle threads would count as CPU time.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "LIFELAB_RULES": str(golly / "Rules")}
    child = subprocess.Popen([*map(str, command)], stdout=subprocess.PIPE, text=True, env=environment)
    printed = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{command} failed: {printed}")
    return printed, usage.ru_utime + usage.ru_stime, peak_megabytes(usage.ru_maxrss)


def run_lifelab(job: Job, golly: Path) -> Run:
    command = [sys.executable, __file__, "--child", golly / "Patterns" / job.path, job.generations]
    printed, seconds, megabytes = whole_process(command, golly)
    return Run(seconds, megabytes, *json.loads(printed))


def run_bgolly(job: Job, golly: Path, program: Path) -> Run:
    def up_to(path: str, algorithm: str, generations: int) -> tuple[str, float, float]:
        options = ["-a", algorithm, "-s", f"{golly / 'Rules'}/", "-M", MEGABYTES, "-m", generations]
        return whole_process([program, *options, "-i", generations, golly / "Patterns" / path], golly)

    _, idle_seconds, idle_megabytes = up_to("WireWorld/gate-OR.mcl", "RuleLoader", 1)
    printed, seconds, megabytes = up_to(job.path, job.algorithm, job.generations)
    cells = int(re.findall(r"(?m)^[\d,]+: ([\d,]+)$", printed)[-1].replace(",", ""))
    return Run(seconds, megabytes, cells, seconds - idle_seconds, megabytes - idle_megabytes)


def compare(job: Job, golly: Path, program: Path, rounds: int) -> None:
    turns = [(run_lifelab(job, golly), run_bgolly(job, golly, program)) for _ in range(rounds)]
    if len({run.cells for turn in turns for run in turn}) > 1:
        sys.exit(f"{job.path}: the populations differ: {turns}")
    ours, theirs = (min(runs, key=lambda run: run.own_seconds) for runs in zip(*turns, strict=True))
    print(
        f"{Path(job.path).name}, {job.generations:,}: lifelab {ours}; bgolly {theirs} "
        f"({theirs.own_seconds / ours.own_seconds:.1f} times as long). Whole: lifelab {ours.seconds:.2f} s, "
        f"{ours.megabytes:.0f} MB; bgolly {theirs.seconds:.2f} s, {theirs.megabytes:.0f} MB",
        flush=True,
    )


def main() -> None:
    if sys.argv[1:2] == ["--child"]:
        print(json.dumps(measure_here(sys.argv[2], int(sys.argv[3]))))
        return
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--golly", type=Path, required=True)
    parser.add_argument("--bgolly", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="Take only the patterns whose path has this text")
    options = parser.parse_args()
    for job in JOBS:
        if options.only in job.path:
            run_lifelab(job._replace(generations=1), options.golly)  # which compiles
            compare(job, options.golly, options.bgolly, options.rounds)


if __name__ == "__main__":
    main()
