"""`lifelab.census`."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import timedelta
from functools import partial
from time import monotonic
from typing import NamedTuple

from lifelab.analysis.naming import Names, Templates
from lifelab.base import defaults, limits
from lifelab.base.errors import InputError, notify, quoted
from lifelab.base.files import Content, FilePath, atomic_writer, check_distinct
from lifelab.base.language import Message
from lifelab.censuses.cluster.runner import Cluster
from lifelab.censuses.devices import choose_device
from lifelab.censuses.duration import parse_duration
from lifelab.censuses.finds import Announcer
from lifelab.censuses.plan import Plan, make_plan
from lifelab.censuses.result import CensusInterrupted, CensusResult, ObjectCount, SoupRecord, named
from lifelab.censuses.schedule import FIRST_BATCH, Schedule
from lifelab.censuses.starts.stream import Starts, Stream
from lifelab.censuses.store.tables import Stored
from lifelab.censuses.store.writer import StoreWriter, store_writer
from lifelab.censuses.summary import object_of, result_of, samples_of
from lifelab.censuses.tally import Tally
from lifelab.censuses.threads import Threads
from lifelab.censuses.unsettled import refuse_if_nothing_settles
from lifelab.engines.choice import check_threads
from lifelab.rules.rule import Rule

OnRecord = Callable[[SoupRecord], object]
OnProgress = Callable[[int], object]
OnFind = Callable[[ObjectCount], object]
OnResult = Callable[[CensusResult], object]

_FAULTS_TOLD = 100
_BETWEEN_RESULTS = 0.5  # seconds


class _UsualRule(str):
    """The default rule, which gives way to that of the user's own starts."""

    __slots__ = ()


USUAL_RULE = _UsualRule(defaults.RULE)


class _Listeners(NamedTuple):
    each: FilePath | OnRecord | None
    progress: OnProgress
    on_find: OnFind | None
    on_result: OnResult | None
    names: Names


def census(
    soups: int | None = None,
    *,
    seed: str | int | None = None,
    rule: Rule | str = USUAL_RULE,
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
    starts: Starts | None = None,
    soup_size: str | tuple[int, int] | None = None,
    keep_going: bool = False,
    on_find: OnFind | None = None,
    on_result: OnResult | None = None,
) -> CensusResult:
    """Run random starts until they settle, and count the objects that are left.

    The starts are soups on the unbounded plane, 16x16 unless `soup_size` says otherwise, or random boards if
    `board` gives a size. Or they are your own `starts`: an iterable of patterns or of RLE texts, or the path of a
    file of RLEs or of a folder. Those are all run unless `soups` is given, in their own rule unless `rule` is.

    `each` is a file for one JSON line a soup, or a function to call with each `SoupRecord` in order.
    `progress` is called with the number of soups done. Ctrl-C raises `CensusInterrupted`, which
    holds the census so far.

    There are 10,000 soups unless `soups` or `duration` says otherwise. `store` is a file that keeps the
    census as it runs, and from which the same call resumes. `device` is `cpu` or `gpu`, and `cluster`
    is `local` or the address of a Dask scheduler. None of these changes what a soup counts as.

    With `stable_window`, a board's lifespan is when its population first stays the same for so long.
    `templates` and `language` choose the names of the objects. `on_find` is called with each remarkable object
    as it first appears. A rule that seems not to settle raises `DoesNotSettleError`, unless you `keep_going`.
    `on_result` is called with the census so far, at most twice a second.
    """
    seconds = None if duration is None else parse_duration(duration)
    stream = (
        None if starts is None else Stream(starts, None if rule is USUAL_RULE else Rule.parse(rule).without_marks())
    )
    plan = make_plan(
        soups=soups if soups is not None else limits.SOUPS if seconds or stream else defaults.SOUPS,
        seed=seed,
        rule=stream.rule if stream else rule,
        symmetry=symmetry,
        board=board,
        density=density,
        edges=edges,
        max_generations=max_generations,
        lifespans=lifespans,
        records=each is not None,
        stable_window=stable_window,
        soup_size=soup_size,
        starts=stream is not None,
        keep_going=keep_going,
    )
    cores = check_threads(threads)
    chosen = choose_device(device, plan)
    names = census_names(plan, templates, language)
    listeners = _Listeners(each, progress or (lambda _: None), on_find, on_result, names)
    if store is not None and isinstance(each, str | os.PathLike):
        check_distinct({"--store": store, "--each": each})
    with nullcontext() if store is None else store_writer(store) as writer:
        if writer and writer.earlier:
            plan = _as_it_began(plan, writer.earlier.plan, has_seed=seed is not None, asks_lifespans=lifespans)
        plan.shape.check(plan.rule)
        start = _starting_point(plan, writer, stream)
        runner = Threads(start.plan, chosen, cores) if cluster is None else Cluster(start.plan, chosen, cores, cluster)
        schedule = Schedule(runner, range(start.tally.soups, start.plan.soups), seconds, stream)
        result = named(_run(start, schedule, writer, listeners), listeners.names)
    if result.interrupted:
        raise CensusInterrupted(result)
    return result


def census_names(plan: Plan, templates: Templates | None, language: str) -> Names:
    names = Names(plan.rule, templates, language)
    for name in names.figures:
        notify("The template {name} is not one object that repeats, so a census cannot count it.", name=quoted(name))
    return names


def _as_it_began(plan: Plan, earlier: Plan, *, has_seed: bool, asks_lifespans: bool) -> Plan:
    """A stored census keeps whatever the user has not asked to be otherwise."""
    if not has_seed and not plan.stream:
        plan = replace(plan, seed=earlier.seed)
    if not asks_lifespans and not plan.board:
        plan = replace(plan, lifespans=earlier.lifespans)
    if earlier.shape == plan.shape.as_in_release_1(plan.rule):
        plan = replace(plan, shape=earlier.shape)
    return plan


def _starting_point(plan: Plan, writer: StoreWriter | None, stream: Stream | None) -> Stored:
    if writer is None or writer.earlier is None:
        return Stored(plan, Tally(), 0.0)
    writer.refuse_another(plan)
    _, tally, seconds = writer.earlier
    if stream:
        holds = Message("{path} holds {count:,} starts", path=writer.path, count=tally.soups)
    else:
        holds = Message("{path} holds {count:,} soups", path=writer.path, count=tally.soups)
    if plan.records:
        notify("{holds}, but not one by one. They are run again for --each.", holds=holds)
    elif tally.soups >= plan.soups:
        notify("{holds} already. To go on, give a larger --soups or a --duration.", holds=holds)
    elif stream and stream.skip(tally.soups) != tally.digest:
        raise writer.refusal_of_other_starts()
    else:
        notify("{holds}. Going on from there.", holds=holds)
    if plan.records and stream:
        stream.expect(tally.soups, tally.digest, writer.refusal_of_other_starts())
    # Only a whole first batch shows whether boards settle.
    if plan.records or (plan.board and tally.soups < min(FIRST_BATCH, plan.soups)):
        return Stored(replace(plan, soups=max(plan.soups, tally.soups)), Tally(), 0.0)
    return Stored(plan, tally, seconds)


def _run(start: Stored, schedule: Schedule, writer: StoreWriter | None, listeners: _Listeners) -> CensusResult:
    (plan, total, _) = start
    so_far = start
    next_result = 0.0
    announcer = Announcer(plan.rule, partial(_announce, plan, total, listeners))

    def save() -> None:
        if writer:
            writer.save(so_far)

    on_ready = partial(listeners.progress, total.soups)
    with schedule.tallies(on_ready) as tallies, _recorder(listeners.each) as keep:
        for tally in _saving_at_the_end(tallies, save):
            records = tally.records
            tally.records = {}
            new_codes = [code for code in tally.objects if code not in total.objects]
            _tell_of_faults(tally, total.fault_count)
            total.add(tally)
            so_far = start._replace(seconds=start.seconds + schedule.seconds)
            refuse_if_nothing_settles(plan, total)
            if writer:
                writer.note(tally)
                if writer.is_due:
                    save()
            for number in sorted(records):
                keep(replace(records[number], soup=plan.source.sample(number, tally.kept).soup))
            if listeners.on_find:
                entries = (total.objects[code] for code in new_codes)
                announcer.consider(((entry.species, entry.count) for entry in entries), total.sound_soups)
            if listeners.on_result and total.sound_soups and monotonic() >= next_result:
                part = result_of(plan, total, so_far.seconds, samples_of(plan, total), total.soups < plan.soups)
                listeners.on_result(named(part, listeners.names))
                next_result = monotonic() + _BETWEEN_RESULTS
            listeners.progress(total.soups)
        is_cut_short = schedule.interrupted and total.soups < plan.soups
        result = result_of(plan, total, so_far.seconds, samples_of(plan, total), is_cut_short)
        # Either error leaves an earlier `each` file as it was.
        if result.soups == 0 and is_cut_short:
            raise CensusInterrupted(result)
        if result.soups == 0:
            raise InputError(
                Message("every start is faulty")
                if total.fault_count
                else Message("there are no starts: the input is empty")
            )
    return result


def _announce(plan: Plan, total: Tally, listeners: _Listeners, code: str) -> None:
    assert listeners.on_find, "nothing is considered otherwise"
    found = object_of(total.objects[code], samples_of(plan, total))
    listeners.on_find(replace(found, name=listeners.names.of_code(code)))


def _tell_of_faults(batch: Tally, told: int) -> None:
    for fault in list(batch.faults.values())[: max(0, _FAULTS_TOLD - told)]:
        notify("Left out {fault}", fault=fault)
    if told <= _FAULTS_TOLD < told + batch.fault_count:
        notify("More starts are faulty. They are counted, and the result lists the first 1,000.")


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
