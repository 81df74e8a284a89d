"""A cluster on this machine that no other user of it can reach. Importing this needs Dask.

Every port asks for a TLS certificate that is made for this cluster alone. Dask's HTTP servers ask for nothing,
and no setting turns them off, so the classes here do not start them.
"""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any

from distributed import Nanny, Scheduler, Security, SpecCluster, Worker

from lifelab.censuses.cluster import tasks
from lifelab.censuses.devices import Device
from lifelab.censuses.threads import threads_for


class _WithoutHttp:
    def start_http_server(self, *arguments: object, **options: object) -> None:
        pass


class _Scheduler(_WithoutHttp, Scheduler):  # type: ignore[misc]
    pass


class _Worker(_WithoutHttp, Worker):  # type: ignore[misc]
    pass


@contextmanager
def _quiet_children() -> Iterator[None]:
    """A terminal sends Ctrl-C and SIGHUP to the workers too. It is for the census to end them, with no tracebacks."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        # This process frees what the workers leave behind, and would warn of each thing.
        sys.warnoptions.append("ignore:resource_tracker")
        resource_tracker.ensure_running()
        sys.warnoptions.pop()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})  # Starting that process unblocks this signal.
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@_quiet_children()
def local_cluster(device: Device, cores: int) -> Any:
    # Processes would take turns on a GPU, where the threads of one run side by side.
    processes, threads = (1, threads_for(device, cores)) if device is Device.GPU else (cores, 1)
    security = Security.temporary()
    listening = {"host": "127.0.0.1", "protocol": "tls://", "security": security}
    scheduler = listening | {"port": 0, "dashboard": False}
    worker = listening | {
        "worker_class": _Worker,
        "nthreads": threads,
        "memory_limit": 0,
        "preload": [tasks.__name__],
        "silence_logs": logging.CRITICAL,
    }
    return SpecCluster(
        scheduler={"cls": _Scheduler, "options": scheduler},
        workers={number: {"cls": Nanny, "options": worker} for number in range(processes)},
        security=security,
        silence_logs=logging.CRITICAL,
    )
