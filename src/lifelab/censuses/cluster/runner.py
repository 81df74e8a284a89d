"""Running batches on a cluster whose workers come and go. One thread sends every task and takes every reply."""

import atexit
import pickle
import time
from concurrent.futures import CancelledError, Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from lifelab.base.errors import DoesNotSettleError, InputError
from lifelab.censuses.boards.worker import boards_in_batch
from lifelab.censuses.cluster.connection import LOCAL, Client, connect
from lifelab.censuses.cluster.roster import Roster
from lifelab.censuses.cluster.tasks import Done, make_task
from lifelab.censuses.devices import Device, WorkerPool
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.worker import soups_in_batch
from lifelab.censuses.schedule import FIRST_BATCH
from lifelab.censuses.starts.sources import Batch
from lifelab.censuses.tally import Tally
from lifelab.jit.scalars import Flag

_TASK_SECONDS = 2.0
_TASKS_AHEAD = 3  # for each thread
_ROLL_CALL_SECONDS = 1.0
_CHECKING_SECONDS = 0.05  # between roll calls, while the versions of new workers are awaited
_FETCH_SECONDS = 30
_MOST_FAILURES = 5  # each after Dask's own tries, so that a batch that kills every worker cannot go on for ever
_HURRIED_CLOSE_SECONDS = 0.4
_CLOSE_SECONDS = 10


@dataclass(eq=False)
class _Job:
    batch: Batch
    outcome: Future[Tally] = field(default_factory=Future)
    task: Any = None
    allowed: frozenset[str] = frozenset()  # the workers that may run the task
    failures: int = 0


class Cluster:
    def __init__(self, plan: Plan, device: Device, cores: int, address: str) -> None:
        self._plan = plan
        self._device = device
        self._cores = cores
        self._address = LOCAL if str(address).strip().lower() == LOCAL else str(address).strip()
        self._ready: Future[None] = Future()
        self._news: SimpleQueue[_Job | None] = SimpleQueue()  # jobs that are new or have ended; None to close
        self._jobs: set[_Job] = set()
        self._roster = Roster()
        self._thread = Thread(target=self._supervise, name="lifelab-cluster", daemon=True)
        self._submitted = 0
        self._has_results = False
        self._failure: Exception | None = None
        first_size = min(FIRST_BATCH, boards_in_batch(plan.board) if plan.board else soups_in_batch(plan))
        self._full_size = self._least_size = first_size

    @property
    def capacity(self) -> int:
        return max(1, _TASKS_AHEAD * sum(self._roster.threads.values()))

    @property
    def batch_size(self) -> int:
        """Smaller towards the end, so that the workers finish together."""
        return max(self._least_size, min(self._full_size, (self._plan.soups - self._submitted) // self.capacity))

    def start(self) -> Future[None]:
        self._thread.start()
        return self._ready

    def submit(self, batch: Batch) -> Future[Tally]:
        job = _Job(batch)
        self._submitted = batch.stop
        self._jobs.add(job)
        self._news.put(job)
        if self._failure:
            self._fail_jobs()
        return job.outcome

    def close(self) -> None:
        self._news.put(None)
        if self._thread.is_alive():
            self._thread.join(_HURRIED_CLOSE_SECONDS if self._jobs or not self._ready.done() else _CLOSE_SECONDS)
        if self._thread.is_alive():
            # Dask closes its clusters at exit, and prints a traceback if one is already being closed.
            atexit.register(self._thread.join, _CLOSE_SECONDS)

    def _supervise(self) -> None:
        try:
            if self._address == LOCAL and self._device is Device.CPU:
                WorkerPool(self._plan, self._device, Flag()).worker()  # compiles once for all the processes
            with connect(self._address, self._device, self._cores) as client:
                self._serve(client)
        except Exception as error:
            is_lost = isinstance(error, OSError | CancelledError)
            self._failure = (
                InputError("lost the connection to the scheduler at {address}", address=self._address)
                if is_lost
                else error
            )
            self._fail_jobs()

    def _fail_jobs(self) -> None:
        outcomes: list[Future[Any]] = [self._ready, *(job.outcome for job in list(self._jobs))]
        for outcome in outcomes:
            with suppress(InvalidStateError):
                outcome.set_exception(self._failure)

    def _serve(self, client: Client) -> None:
        last_roll_call = -inf
        while True:
            pause = _CHECKING_SECONDS if self._roster.is_checking else _ROLL_CALL_SECONDS
            with suppress(Empty):
                job = self._news.get(timeout=max(0, last_roll_call + pause - time.monotonic()))
                if job is None:
                    return
                if job in self._jobs and job.task and job.task.done():
                    self._receive(client, job)
                if job in self._jobs and job.task is None:
                    self._send(client, job)
            if time.monotonic() >= last_roll_call + pause:
                self._call_roll(client)
                last_roll_call = time.monotonic()

    def _call_roll(self, client: Client) -> None:
        if client.status != "running":
            raise ConnectionError
        roster = self._roster
        roster.update(client)
        if not self._has_results:
            roster.stop_if_all_are_refused()
        roster.tell_of_a_wait()
        if roster.threads and not self._ready.done():
            self._ready.set_result(None)
        for job in list(self._jobs):
            if job.allowed.isdisjoint(roster.threads):
                self._send(client, job)

    def _send(self, client: Client, job: _Job) -> None:
        """Dask forgets the job's earlier task, so only one result is ever taken."""
        job.allowed = frozenset(self._roster.threads)  # A worker that joins later has not been checked.
        job.task = None
        if job.allowed:
            task = make_task(self._plan, self._device, job.batch)
            job.task = client.submit(task, pure=False, workers=sorted(job.allowed), priority=-job.batch.start)
            job.task.add_done_callback(lambda _: self._news.put(job))

    def _receive(self, client: Client, job: _Job) -> None:
        from distributed import KilledWorker

        task = job.task
        job.task = None
        try:
            worker, reply = task.result(_FETCH_SECONDS)
        except (KilledWorker, TimeoutError):
            job.failures += 1
            if job.failures == _MOST_FAILURES:
                raise InputError(
                    "workers keep dying on the starts from {start}", start=self._plan.seed_of(job.batch.start)
                ) from None
            return
        if self._roster.is_refused(worker):
            return  # Nothing is trusted from a worker that has failed, so the job is sent again.
        if isinstance(reply, str):
            self._roster.update(client)
            self._roster.refuse(worker, reply)
            self._roster.stop_if_all_are_refused(blamed=worker)
        elif isinstance(outcome := pickle.loads(reply), DoesNotSettleError):
            self._jobs.remove(job)
            job.outcome.set_exception(outcome)
        else:
            self._finish(job, outcome)

    def _finish(self, job: _Job, done: Done) -> None:
        fitting = int(len(job.batch) * _TASK_SECONDS / max(done.seconds, 1e-3))
        self._least_size = done.least_size
        self._has_results = True
        self._full_size = min(fitting, 4 * len(job.batch))
        self._jobs.remove(job)
        job.outcome.set_result(done.tally)
