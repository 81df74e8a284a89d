"""Running batches on the threads of this process."""

from concurrent.futures import Future, ThreadPoolExecutor

from lifelab.censuses.devices import Device, WorkerPool
from lifelab.censuses.plan import Plan
from lifelab.censuses.starts.sources import Batch
from lifelab.censuses.tally import Tally
from lifelab.censuses.worker import Worker
from lifelab.jit.scalars import Flag

# For each thread, so that one slow soup keeps no other thread waiting. A GPU's batches are longer.
_BATCHES_AHEAD = {Device.CPU: 8, Device.GPU: 2}


def threads_for(device: Device, cores: int) -> int:
    """Two more are asleep while the GPU runs their batches."""
    return cores + 2 if device is Device.GPU else cores


class Threads:
    def __init__(self, plan: Plan, device: Device, cores: int) -> None:
        self._stop = Flag()
        count = threads_for(device, cores)
        self._workers = WorkerPool(plan, device, self._stop)
        self._pool = ThreadPoolExecutor(count, "lifelab")
        self._first_worker: Worker | None = None
        self.capacity = count * _BATCHES_AHEAD[device]

    @property
    def batch_size(self) -> int:
        return self._first_worker.batch_size if self._first_worker else 0

    def start(self) -> Future[None]:
        # Compiling cannot be interrupted, so it too is left to a thread.
        return self._pool.submit(self._prepare)

    def submit(self, batch: Batch) -> Future[Tally]:
        return self._pool.submit(lambda: self._workers.worker().run(batch))

    def close(self) -> None:
        self._stop.raised = 1
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _prepare(self) -> None:
        self._first_worker = self._workers.worker()
