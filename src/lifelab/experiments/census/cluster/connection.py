"""Reaching a Dask scheduler, or starting one."""

import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from typing import Any

from lifelab.base.errors import InputError, quoted
from lifelab.experiments.census.cluster import tasks
from lifelab.experiments.census.devices import Device
from lifelab.experiments.census.threads import threads_for

LOCAL = "local"
_LOOPBACK = "127.0.0.1"
_CONNECT_SECONDS = 10
# Dask watches itself many times a second, on the cores that the census wants.
_LITTLE_MONITORING = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "10s",
    "distributed.admin.system-monitor.gil.enabled": False,
}

Client = Any


@contextmanager
def connect(address: str, device: Device, cores: int) -> Iterator[Client]:
    try:
        import dask
        import distributed
    except ImportError:
        raise InputError('a cluster needs Dask: in lifelab\'s folder, run pip install ".[cluster]"') from None
    with ExitStack() as stack:
        # Dask logs a traceback for each lost connection, which the census reports in a line.
        stack.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        stack.enter_context(dask.config.set(_LITTLE_MONITORING if address == LOCAL else {}))
        scheduler = stack.enter_context(_local_cluster(device, cores)) if address == LOCAL else address
        try:
            client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"cannot reach a Dask scheduler at {quoted(address)}: {error}. "
                "Give an address such as tcp://host:8786, or local"
            ) from None
        yield stack.enter_context(client)


@contextmanager
def _quiet_children() -> Iterator[None]:
    """A terminal sends Ctrl-C to the workers too. It is for the census to end them, with no tracebacks."""
    if sys.platform == "win32":
        yield
        return
    # This helper process frees what the workers leave behind, and would warn of each thing.
    sys.warnoptions.append("ignore:resource_tracker")
    resource_tracker.ensure_running()
    sys.warnoptions.pop()
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


@_quiet_children()
def _local_cluster(device: Device, cores: int) -> Any:
    from distributed import LocalCluster

    # Processes would take turns on a GPU, where the threads of one run side by side.
    processes, threads = (1, threads_for(device, cores)) if device is Device.GPU else (cores, 1)
    return LocalCluster(
        n_workers=processes,
        threads_per_worker=threads,
        host=_LOOPBACK,
        dashboard_address=f"{_LOOPBACK}:0",
        worker_dashboard_address=f"{_LOOPBACK}:0",
        memory_limit=0,
        preload=[tasks.__name__],
        silence_logs=logging.CRITICAL,
    )
