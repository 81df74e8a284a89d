"""Reaching a Dask scheduler, or starting one."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from typing import Any

from lifelab.base.errors import InputError, quoted
from lifelab.base.language import Message
from lifelab.censuses.devices import Device

LOCAL = "local"
_CONNECT_SECONDS = 10
_INSTALL = Message('in lifelab\'s folder, run pip install ".[cluster]"')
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
        raise InputError("a cluster needs Dask: {install}", install=_INSTALL) from None
    with ExitStack() as stack:
        # Dask logs a traceback for each lost connection, which the census reports in a line.
        stack.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        stack.enter_context(dask.config.set(_LITTLE_MONITORING if address == LOCAL else {}))
        scheduler = stack.enter_context(_local_cluster(device, cores)) if address == LOCAL else address
        try:
            # Dask warns of any difference in versions. The census names those that matter, and refuses them.
            with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
                client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                "cannot reach a Dask scheduler at {address}: {error}. Give an address such as tcp://host:8786, or"
                " local",
                address=quoted(address),
                error=error,
            ) from None
        yield stack.enter_context(client)


def _local_cluster(device: Device, cores: int) -> Any:
    if find_spec("cryptography") is None:
        raise InputError(
            "a local cluster needs the package cryptography, to keep other users out: {install}", install=_INSTALL
        )
    from lifelab.censuses.cluster.local import local_cluster

    return local_cluster(device, cores)
