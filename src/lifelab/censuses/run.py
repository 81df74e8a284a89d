"""`lifelab.census`."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import timedelta
from functools import partial

from lifelab.analysis.naming import Names, Templates
from lifelab.base import defaults, limits
from lifelab.base.errors import notify, quoted
from lifelab.base.files import Content, FilePath, atomic_writer, check_distinct
from lifelab.censuses.cluster.runner import Cluster
from lifelab.censuses.devices import choose_device
from lifelab.censuses.duration import parse_duration
from lifelab.censuses.plan import Plan, make_plan
from lifelab.censuses.result import CensusInterrupted, CensusResult, SoupRecord, named
from lifelab.censuses.schedule import FIRST_BATCH, Schedule
from lifelab.censuses.store.tables import Stored
from lifelab.censuses.store.writer import StoreWriter, store_writer
from lifelab.censuses.tally import Tally
from lifelab.censuses.threads import Threads
from lifelab.censuses.unsettled import refuse_if_nothing_settles
from lifelab.engines.choice import check_threads
from lifelab.rules.rule import Rule

OnRecord = Callable[[SoupRecord], object]
OnProgress = Callable[[int], object]


def census(
    soups: int | None = None,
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
    progress: OnProgress | None = None,
    store: FilePath | None = None,
    duration: str | float | timedelta | None = None,
    device: str = "cpu",
    cluster: str | None = None,
    stable_window: int | None = None,
    templates: Templates | None = None,
    language: str = "en",
) -> CensusResult:
    """Run random starts until they settle, and count the objects that are left.

    The starts are 16x16 soups on the unbounded plane, or random boards if `board` gives a size.
    `each` is a file for one JSON line a soup, or a function to call with each `SoupRecord` in order.
    `progress` is called with the number of soups done. Ctrl-C raises `CensusInterrupted`, which
    holds the census so far.

    There are 10,000 soups unless `soups` or `duration` says otherwise. `store` is a file that keeps the
    census as it runs, and from which the same call resumes. `device` is `cpu` or `gpu`, and `cluster`
    is `local` or the address of a Dask scheduler. None of these changes what a soup counts as.

    With `stable_window`, a board's lifespan is when its population first stays the same for so long.
    `templates` and `language` choose the names of the objects.
    """
    seconds = None if duration is None else parse_duration(duration)
    plan = make_plan(
        soups=soups if soups is not None else limits.SOUPS if seconds else defaults.SOUPS,
        seed=seed,
        rule=rule,
        symmetry=symmetry,
        board=board,
        density=density,
        edges=edges,
        max_generations=max_generations,
        lifespans=lifespans,
        records=each is not None,
        stable_window=stable_window,
    )
    cores = check_threads(threads)
    chosen = choose_device(device, plan)
    names = census_names(plan, templates, language)
    if store is not None and isinstance(each, str | os.PathLike):
        check_distinct({"--store": store, "--each": each})
    with nullcontext() if store is None else store_writer(store) as writer:
        if writer and writer.earlier and seed is None:
            plan = replace(plan, seed=writer.earlier.plan.seed)
        start = _starting_point(plan, writer)
        runner = Threads(start.plan, chosen, cores) if cluster is None else Cluster(start.plan, chosen, cores, cluster)
        schedule = Schedule(runner, range(start.tally.soups, start.plan.soups), seconds)
        result = named(_run(start, schedule, writer, each, progress or (lambda _: None)), names)
    if result.interrupted:
        raise CensusInterrupted(result)
    return result


def census_names(plan: Plan, templates: Templates | None, language: str) -> Names:
    names = Names(plan.rule, templates, language)
    for name in names.figures:
        notify(f"The template {quoted(name)} is not one object that repeats, so a census cannot count it.")
    return names


def _starting_point(plan: Plan, writer: StoreWriter | None) -> Stored:
    if writer is None or writer.earlier is None:
        return Stored(plan, Tally(), 0.0)
    writer.refuse_another(plan)
    _, tally, seconds = writer.earlier
    holds = f"{writer.path} holds {tally.soups:,} soups"
    if plan.records:
        notify(f"{holds}, but not one by one. They are run again for --each.")
    elif tally.soups >= plan.soups:
        notify(f"{holds} already. To go on, give a larger --soups or a --duration.")
    else:
        notify(f"{holds}. Going on from there.")
    # Only a whole first batch shows whether the rule settles.
    if plan.records or tally.soups < min(FIRST_BATCH, plan.soups):
        return Stored(replace(plan, soups=max(plan.soups, tally.soups)), Tally(), 0.0)
    return Stored(plan, tally, seconds)


def _run(
    start: Stored,
    schedule: Schedule,
    writer: StoreWriter | None,
    each: FilePath | OnRecord | None,
    progress: OnProgress,
) -> CensusResult:
    (plan, total, _) = start
    so_far = start

    def save() -> None:
        if writer:
            writer.save(so_far)

    with schedule.tallies(on_ready=partial(progress, total.soups)) as tallies, _recorder(each) as keep:
        for tally in _saving_at_the_end(tallies, save):
            records = tally.records
            tally.records = {}
            total.add(tally)
            so_far = start._replace(seconds=start.seconds + schedule.seconds)
            refuse_if_nothing_settles(plan, total)
            if writer:
                writer.note(tally)
                if writer.is_due:
                    save()
            for number in sorted(records):
                keep(replace(records[number], soup=plan.soup_of(records[number].seed)))
            progress(total.soups)
        result = total.result(plan, so_far.seconds, plan.seed_of, schedule.interrupted and total.soups < plan.soups)
        if result.soups == 0:
            raise CensusInterrupted(result)  # which leaves an earlier `each` file as it was
    return result


def _saving_at_the_end(tallies: Iterator[Tally], save: Callable[[], None]) -> Iterator[Tally]:
    """A batch that fails ends the census too, and the batches before it are kept."""
    try:
        yield from tallies
    except Exception:
        save()
        raise
    save()


@contextmanager
def _recorder(each: FilePath | OnRecord | None) -> Iterator[OnRecord]:
    if isinstance(each, str | os.PathLike):
        with atomic_writer(each, Content.RESULT) as stream:
            yield lambda record: stream.write(json.dumps(record.to_dict()) + "\n")
    else:
        yield each or (lambda _: None)
