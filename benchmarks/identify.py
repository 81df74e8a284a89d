"""What a pattern is, and building and advancing a small one, beside python-lifelib in the same run.

    python benchmarks/identify.py LIFEWIKI_FOLDER [--lifelib PYTHON] [--golly FOLDER] [--every N]

LIFEWIKI_FOLDER holds the RLE files of LifeWiki's archive. Those that repeat within 400 generations are timed.
PYTHON is an interpreter that has python-lifelib, and the two programs must agree on every code.
FOLDER is `Patterns/Life` in Golly, whose guns, puffers, rakes, ships, oscillators and breeders are then analysed.
Times are from Python, when warm and without loading. They are CPU seconds, except with `to_dict()`, which uses threads.
"""

import argparse
import json
import logging
import random
import subprocess
import sys
import timeit
from collections import Counter
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time
from typing import Any

LONGEST_PERIOD = 400
MOST_CELLS = 20_000
SMALL_PATTERNS = 5000
R_PENTOMINO = "b2o$2o$bo!"
GOLLY_FOLDERS = "Guns", "Puffers", "Rakes", "Spaceships", "Oscillators", "Breeders"


def timed(job: Callable[[Any], Any], pattern: Any) -> tuple[float, Any]:
    began = process_time()
    result = job(pattern)
    return process_time() - began, result


def small_patterns(population_after: Callable[[str], int]) -> dict[str, float]:
    """Seconds to build and advance one. HashLife remembers a pattern that comes again, so both cases are timed."""
    chance = random.Random(1)
    soups = ["$".join("".join(chance.choices("bo", k=5)) for _ in range(5)) + "!" for _ in range(SMALL_PATTERNS)]
    again = timeit.repeat(lambda: population_after(R_PENTOMINO), timer=process_time, number=1000, repeat=7)
    seconds, total = timed(lambda texts: sum(map(population_after, texts)), soups)
    return {"again": min(again) / 1000, "new": seconds / SMALL_PATTERNS, "total": total}


def measure_lifelib(bodies: list[str]) -> dict[str, Any]:
    """This runs in lifelib's interpreter. It is given bare RLE, as it misreads some of the archive's rules."""
    import lifelib

    tree = lifelib.load_rules("b3s23").lifetree(memory=2000)
    tree.pattern("3o").oscar(verbose=False)
    patterns = map(tree.pattern, bodies)
    return {
        "codes": [timed(attrgetter("apgcode"), pattern) for pattern in patterns],
        "small": small_patterns(lambda text: tree.pattern(text)[100].population),
    }


def repeating_files(folder: Path, every: int) -> dict[Path, Any]:
    import lifelab
    from lifelab.settle.recurrence import period_of

    patterns = {}
    for path in sorted(folder.glob("*.rle"))[::every]:
        pattern = lifelab.load(path)
        is_plain = isinstance(pattern, lifelab.Pattern) and not pattern.configuration.bounds
        if is_plain and 0 < pattern.population <= MOST_CELLS and period_of(pattern.configuration, LONGEST_PERIOD):
            patterns[path] = pattern
    return patterns


def compare_with_lifelib(folder: Path, every: int, python: str | None) -> None:
    import lifelab

    patterns = repeating_files(folder, every)
    lifelab.analyze("eater-1").to_dict()
    codes = [timed(attrgetter("code"), pattern) for pattern in patterns.values()]
    quick = []
    whole = []
    counts: Counter[str] = Counter()
    for pattern in patterns.values():
        began = perf_counter()
        seconds, result = timed(lifelab.analyze, pattern)
        summary = result.to_dict()
        quick.append(seconds)
        whole.append(perf_counter() - began)
        counts.update(named=result.name is not None, undecided=summary["reason"] is not None)
    small = small_patterns(lambda text: lifelab.Pattern.from_rle(text).advance(100).population)
    print(f"{len(patterns):,} patterns repeat, of which {counts['named']:,} have a name")
    print(f"analyze: median {median(quick) * 1000:.1f} ms, slowest {max(quick):.2f} s")
    within = sum(seconds <= 3 for seconds in whole) / len(whole)
    print(
        f"With to_dict(): median {median(whole) * 1000:.0f} ms, 98% within {quantiles(whole, n=50)[-1]:.2f} s,", end=" "
    )
    print(f"{within:.1%} within 3 s. For {counts['undecided']:,} a limit left a figure null")
    print(f"Pattern.code: {spread(codes)}")
    print(f"Building a small pattern and advancing it 100 generations: {both_cases(small)}")
    if python:
        command = [python, __file__, "--as-lifelib"]
        output = subprocess.run(
            command,
            input=json.dumps(list(map(body_of, patterns.values()))),
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        peer = json.loads(output.stdout.splitlines()[-1])
        print(f"lifelib's apgcode: {spread(peer['codes'])}")
        print(f"lifelib's small patterns: {both_cases(peer['small'])}")
        if small["total"] != peer["small"]["total"]:
            sys.exit("lifelib and lifelab disagree on the small patterns")
        for path, (_, ours), (_, theirs) in zip(patterns, codes, peer["codes"], strict=True):
            if ours != theirs and not (ours.startswith("ov_") or theirs.startswith("ov_")):
                sys.exit(f"lifelib and lifelab disagree on {path.name}")


def body_of(pattern: Any) -> str:
    return "".join(line for line in pattern.to_rle().splitlines() if line[0] not in "#x")


def both_cases(small: dict[str, float]) -> str:
    return f"{small['new'] * 1e6:.0f} µs for a new one of 5x5, {small['again'] * 1e6:.0f} µs for the R-pentomino again"


def spread(runs: list[tuple[float, Any]]) -> str:
    seconds = [own for own, _ in runs]
    return f"median {median(seconds) * 1000:.2f} ms, {sum(seconds):.2f} s in all"


def analyse_golly(folder: Path) -> None:
    import lifelab

    lifelab.analyze("gosper-glider-gun")
    for name in GOLLY_FOLDERS:
        for path in sorted(path for path in (folder / name).iterdir() if path.suffix != ".lua"):
            pattern = lifelab.load(path)
            seconds, result = timed(lambda own: lifelab.analyze(own).to_dict(), pattern)
            print(
                f"{seconds:5.1f} s  {name}/{path.name}: {result['kind']}, period {str(result['period'])[:20]}",
                flush=True,
            )


def main() -> None:
    if sys.argv[1:] == ["--as-lifelib"]:
        print("\n" + json.dumps(measure_lifelib(json.load(sys.stdin))))
        return
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lifewiki", type=Path)
    parser.add_argument("--lifelib", metavar="PYTHON")
    parser.add_argument("--golly", type=Path, metavar="FOLDER")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth file of the archive")
    arguments = parser.parse_args()
    logging.getLogger("lifelab").setLevel(logging.ERROR)
    compare_with_lifelib(arguments.lifewiki, arguments.every, arguments.lifelib)
    if arguments.golly:
        analyse_golly(arguments.golly)


if __name__ == "__main__":
    main()
