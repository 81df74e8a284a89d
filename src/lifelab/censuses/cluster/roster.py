"""Which of a cluster's workers may be given batches. A worker gets none until its versions have been checked."""

from concurrent.futures import Future
from functools import partial

from lifelab.base.errors import InputError, notify
from lifelab.base.interrupts import in_background, is_done_soon
from lifelab.censuses.cluster.connection import Client
from lifelab.censuses.cluster.versions import check_workers


class Roster:
    def __init__(self) -> None:
        self.threads: dict[str, int] = {}  # by worker, of those that may work
        self._present: dict[str, int] = {}
        self._reasons: dict[str, str | None] = {}  # why each checked worker is refused; None if it is not
        self._check: Future[dict[str, str | None]] | None = None
        self._is_waiting = False

    @property
    def is_checking(self) -> bool:
        return self._check is not None

    def is_refused(self, worker: str) -> bool:
        return self._reasons.get(worker) is not None

    def update(self, client: Client) -> None:
        """Take note of the workers that have joined or left."""
        self._present = client.nthreads()
        # A worker that is mended may come back at the same address.
        self._reasons = {worker: reason for worker, reason in self._reasons.items() if worker in self._present}
        self._check_newcomers(client)
        self._count_threads()

    def refuse(self, worker: str, reason: str) -> None:
        if not self.is_refused(worker):
            self._reasons[worker] = reason
            self._count_threads()
            notify("Refused worker {worker}: {reason}.", worker=worker, reason=reason)

    def stop_if_all_are_refused(self, blamed: str | None = None) -> None:
        if self._present and all(map(self.is_refused, self._present)):
            worker = blamed if blamed in self._present else min(self._present)
            raise InputError(
                "no worker can run this census. Worker {worker} is refused: {reasons}",
                worker=worker,
                reasons=self._reasons[worker],
            )

    def tell_of_a_wait(self) -> None:
        is_waiting = not self.threads and not self.is_checking
        if is_waiting and not self._is_waiting:
            notify("Waiting for a worker to join the cluster.")
        self._is_waiting = is_waiting

    def _check_newcomers(self, client: Client) -> None:
        """The check has a thread of its own, since a worker that is slow to answer must not hold up the others."""
        newcomers = self._present.keys() - self._reasons.keys()
        if newcomers and self._check is None:
            self._check = in_background(partial(check_workers, client, newcomers))
        if self._check and is_done_soon(self._check):
            reasons = self._check.result()
            self._check = None
            for worker, reason in reasons.items():
                if reason is None:
                    self._reasons[worker] = None
                else:
                    self.refuse(worker, reason)

    def _count_threads(self) -> None:
        accepted = {worker for worker, reason in self._reasons.items() if reason is None}
        self.threads = {worker: threads for worker, threads in self._present.items() if worker in accepted}
