"""What runs on a cluster's workers."""

import pickle
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from lifelab.base.errors import DoesNotSettleError, InputError
from lifelab.base.language import Message, joined
from lifelab.censuses.cluster.versions import make_lifelab_check
from lifelab.censuses.devices import Device, WorkerPool
from lifelab.censuses.plan import Plan
from lifelab.censuses.starts.sources import Batch
from lifelab.censuses.tally import Tally
from lifelab.censuses.worker import run_in_pieces
from lifelab.jit.scalars import Flag

_lock = threading.Lock()


class Done(NamedTuple):
    tally: Tally
    seconds: float
    least_size: int  # of a batch that uses this worker well


# A worker's address, and either why it is refused or a pickle of its `Done` or `DoesNotSettleError`.
Reply = tuple[str, bytes | str]


def make_task(plan: Plan, device: Device, batch: Batch) -> Callable[[], Reply]:
    """A closure travels as code, so it needs no lifelab on the scheduler.

    It returns its faults, because Dask does not say which worker raised an exception.
    """
    order = pickle.dumps((_run, plan, device, batch))
    reason_to_refuse = make_lifelab_check()

    def census_batch() -> Reply:
        import pickle

        from distributed import get_worker

        address = get_worker().address
        try:
            # Another worker may have taken this address since it was checked.
            if reason := reason_to_refuse():
                return address, reason
            run, *arguments = pickle.loads(order)
            return address, run(*arguments)
        except Exception as error:
            cause = str(error).strip().partition("\n")[0]
            failure = Message("it failed with {error}", error=type(error).__name__)
            return address, joined(": ", filter(None, [failure, cause]))

    return census_batch


def _run(plan: Plan, device: Device, batch: Batch) -> bytes | str:
    with _lock:
        workers = _workers(plan, device)
    try:
        worker = workers.worker()
        began = time.perf_counter()
        tally = run_in_pieces(worker.run, batch, worker.batch_size)
    except DoesNotSettleError as error:  # The rule is at fault, and any other worker would say the same.
        return pickle.dumps(error)
    except InputError as error:  # A GPU that is missing or has failed is reported so.
        return str(error)
    return pickle.dumps(Done(tally, time.perf_counter() - began, worker.batch_size))


@lru_cache(2)
def _workers(plan: Plan, device: Device) -> WorkerPool:
    return WorkerPool(plan, device, Flag())
