"""`lifelab.explore`. Each thread takes one rule at a time, and runs it as data, with no compile."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import inf

from lifelab.analysis.naming import Names
from lifelab.base import defaults
from lifelab.base.errors import DoesNotSettleError, InputError, check_language
from lifelab.base.interrupts import is_done_soon
from lifelab.censuses.devices import Device, WorkerPool
from lifelab.censuses.explore.result import ExploredRule, ExploreResult, Verdict
from lifelab.censuses.explore.rules import neighbours_of, rules_in
from lifelab.censuses.plan import Plan, make_plan
from lifelab.censuses.result import named
from lifelab.censuses.summary import result_of, samples_of
from lifelab.censuses.tally import Tally
from lifelab.censuses.unsettled import refuse_if_nothing_settles
from lifelab.engines.choice import check_threads
from lifelab.jit.scalars import Flag
from lifelab.patterns.soups import check_census_seed
from lifelab.rules.diagram import RULES_ARE_DATA
from lifelab.rules.rule import Rule

SOUPS = 1000
MOST_RULES = 100_000
# With no number of soups given, a rule gets this much of a core's time, or its share of the second figure.
_LEAST_SECONDS = 0.4
_SHARED_SECONDS = 4.0
_FIRST_BATCH = 16
_LARGEST_BATCH = 128


def explore(
    rules: Rule | str | Iterable[Rule | str] = (),
    *,
    near: Rule | str | None = None,
    soups: int | None = None,
    seed: str | int | None = None,
    symmetry: str = defaults.SYMMETRY,
    threads: int | None = None,
    language: str = "en",
    progress: Callable[[int, int], object] | None = None,
) -> ExploreResult:
    """Say what each rule is like: whether it explodes, dies, grows or settles, and what its soups leave.

    `near` adds the rules that are one birth or survival away from a rule. Each rule gets the first `soups` soups
    of the census with this seed. If that is not given, it gets 1,000, or as many as take a moment, and a soup
    that keeps spreading is soon left unresolved. `progress` is called with the rules done, and in all.
    """
    given = rules_in(rules) if isinstance(rules, str) else [rules] if isinstance(rules, Rule) else rules
    chosen = [*map(Rule.parse, given), *([] if near is None else neighbours_of(Rule.parse(near).without_marks()))]
    if not 1 <= len(chosen) <= MOST_RULES:
        raise InputError(
            "there must be from 1 to {most_rules:,} rules to explore, not {chosen:,}",
            most_rules=MOST_RULES,
            chosen=len(chosen),
        )
    seed = check_census_seed(seed)
    language = check_language(language)
    plans = [_plan_of(rule, soups, seed, symmetry) for rule in chosen]
    seconds = max(_LEAST_SECONDS, _SHARED_SECONDS / len(plans)) if soups is None else inf
    stop = Flag()
    pool = ThreadPoolExecutor(check_threads(threads), "lifelab", initializer=lambda: RULES_ARE_DATA.set(True))
    try:
        jobs = {plan: pool.submit(_explored, plan, seconds, language, stop) for plan in dict.fromkeys(plans)}
        for done, job in enumerate(jobs.values(), start=1):
            while not is_done_soon(job):
                pass
            job.result()
            if progress:
                progress(done, len(jobs))
    finally:
        stop.raised = 1
        pool.shutdown(wait=False, cancel_futures=True)
    return ExploreResult(seed, plans[0].symmetry, tuple(jobs[plan].result() for plan in plans), language)


def _plan_of(rule: Rule, soups: int | None, seed: str, symmetry: str) -> Plan:
    plan = make_plan(
        soups=SOUPS if soups is None else soups,
        seed=seed,
        rule=rule,
        symmetry=symmetry,
        board=None,
        density=None,
        edges=None,
        max_generations=defaults.MAX_GENERATIONS,
        lifespans=False,
        records=False,
    )
    plan.shape.check(plan.rule)
    return replace(plan, is_hurried=soups is None)


def _explored(plan: Plan, seconds: float, language: str, stop: Flag) -> ExploredRule:
    worker = WorkerPool(plan, Device.CPU, stop).worker()
    began = time.thread_time()
    total = Tally()
    try:
        while total.soups < plan.soups and (not total.soups or time.thread_time() - began < seconds):
            size = min(max(_FIRST_BATCH, total.soups), _LARGEST_BATCH, worker.batch_size)
            total.add(worker.run(range(total.soups, plan.soups)[:size]))
            refuse_if_nothing_settles(plan, total)
    except DoesNotSettleError as refusal:
        return ExploredRule(plan.rule, Verdict.EXPLODES, None, refusal.finding)
    total.longest = []  # A hurried census does not look for them.
    census = result_of(plan, total, time.thread_time() - began, samples_of(plan, total))
    explored = ExploredRule(plan.rule, Verdict.SETTLES, named(census, Names(plan.rule, None, language)))
    if explored.growing or census.unresolved.count:
        return replace(explored, verdict=Verdict.GROWS)
    return explored if census.objects else replace(explored, verdict=Verdict.DIES)
