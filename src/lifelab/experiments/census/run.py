"""`lifelab.census`."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from lifelab.base import defaults, limits
from lifelab.base.errors import DoesNotSettleError, whole_number
from lifelab.base.files import FilePath, atomic_writer
from lifelab.bits.scalars import Flag
from lifelab.experiments.census.boards import BoardWorker
from lifelab.experiments.census.plan import Plan, make_plan
from lifelab.experiments.census.plane import PlaneWorker
from lifelab.experiments.census.result import CensusInterrupted, CensusResult, SoupRecord
from lifelab.experiments.census.tally import Tally
from lifelab.experiments.census.threads import Threads, Worker
from lifelab.rules.rule import Rule

OnRecord = Callable[[SoupRecord], object]


def census(
    soups: int = defaults.SOUPS,
    *,
    seed: str | int | None = None,
    rule: Rule | str = defaults.RULE,
    symmetry: str = defaults.SYMMETRY,
    lifespans: bool = False,
    board: str | tuple[int, int] | None = None,
    density: float | None = None,
    edges: str | None = None,
    max_generations: int = defaults.MAX_GENERATIONS,
    threads: int | None = None,
    each: FilePath | OnRecord | None = None,
    progress: Callable[[int], object] | None = None,
) -> CensusResult:
    """Run random starts until they settle, and count the objects that are left.

    The starts are 16x16 soups on the unbounded plane, or random boards if `board` gives a size.
    `each` is a file for one JSON line a soup, or a function to call with each `SoupRecord` in order.
    `progress` is called with the number of soups done. Ctrl-C raises `CensusInterrupted`, which
    holds the census so far.
    """
    plan = make_plan(
        soups=soups,
        seed=seed,
        rule=rule,
        symmetry=symmetry,
        board=board,
        density=density,
        edges=edges,
        max_generations=max_generations,
        lifespans=lifespans,
        records=each is not None,
    )
    count = _usable_cores() if threads is None else whole_number("threads", threads, 1, limits.THREADS)
    total, runner, report = Tally(), Threads(plan, count, partial(_make_worker, plan)), progress or (lambda _: None)
    with runner.tallies(on_ready=partial(report, 0)) as tallies, _recorder(each) as keep:
        for tally in tallies:
            total.add(tally)
            _refuse_if_nothing_settles(plan, total)
            for record in tally.records:
                keep(record)
            report(total.soups)
        result = total.result(plan, runner.seconds)
        if result.soups == 0:
            raise CensusInterrupted(result)  # which leaves an earlier `each` file as it was
    if result.interrupted:
        raise CensusInterrupted(result)
    return result


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _make_worker(plan: Plan, stop: Flag) -> Worker:
    return BoardWorker(plan, plan.board, stop) if plan.board else PlaneWorker(plan, stop)


@contextmanager
def _recorder(each: FilePath | OnRecord | None) -> Iterator[OnRecord]:
    if isinstance(each, str | os.PathLike):
        with atomic_writer(each) as stream:
            yield lambda record: stream.write(json.dumps(record.to_dict()) + "\n")
    else:
        yield each or (lambda _: None)


def _refuse_if_nothing_settles(plan: Plan, total: Tally) -> None:
    # Under a low limit few soups settle in any rule, and trying many costs little.
    enough = min(plan.soups, 1000 if plan.max_generations < 2**14 else 1)
    if total.unresolved_count == total.soups >= enough:
        raise DoesNotSettleError(
            f"the rule {plan.rule} does not settle within {plan.max_generations:,} generations: "
            f"none of the first {total.soups:,} starts did. Raise --max-generations to wait longer"
        )
