"""What runs on a cluster's workers."""

import pickle
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import lifelab
from lifelab.base.errors import InputError
from lifelab.bits.scalars import Flag
from lifelab.experiments.census.devices import Device, Workshop
from lifelab.experiments.census.plan import Plan
from lifelab.experiments.census.tally import Tally
from lifelab.experiments.census.worker import run_in_pieces

_lock = threading.Lock()


class Done(NamedTuple):
    tally: Tally
    seconds: float
    least_size: int  # of a batch that uses this worker well


# A worker's address, and its `Done` as a pickle or else why it is refused.
Reply = tuple[str, bytes | str]


def make_task(plan: Plan, device: Device, batch: range) -> Callable[[], Reply]:
    """A closure travels as code, so it needs no lifelab on the scheduler, and can turn any other version away."""
    order, wanted = pickle.dumps((_run, plan, device, batch)), lifelab.__version__

    def census_batch() -> Reply:
        import pickle

        from distributed import get_worker

        try:
            from lifelab import __version__ as version
        except ImportError:
            return get_worker().address, "it has no lifelab"
        if version != wanted:
            return get_worker().address, f"it has lifelab {version}, and this census has {wanted}"
        run, *arguments = pickle.loads(order)
        return get_worker().address, run(*arguments)

    return census_batch


def _run(plan: Plan, device: Device, batch: range) -> bytes | str:
    with _lock:
        workshop = _workshop(plan, device)
    try:
        worker = workshop.worker()
    except InputError as error:
        return str(error)
    began = time.perf_counter()
    tally = run_in_pieces(worker.run, batch, worker.batch_size)
    return pickle.dumps(Done(tally, time.perf_counter() - began, worker.batch_size))


@lru_cache(2)
def _workshop(plan: Plan, device: Device) -> Workshop:
    return Workshop(plan, device, Flag())
