"""Many generations of a large board in one pass over its memory, shared out among threads.

The bands are cut into pieces. A piece is stepped as a trapezoid, which narrows by one band at both ends
in each generation, and so needs nothing from its neighbours. The wedge left between two trapezoids is
filled in once both are done, and the next pass's trapezoid once the wedges on both its sides are:

    generation 3    ww TT wwww TT wwww TT ww
    generation 2    w TTTT ww TTTT ww TTTT w        T: a trapezoid    w: a wedge
    generation 1     TTTTTT  TTTTTT  TTTTTT

Threads take these tasks in order from one counter. There are more pieces than threads, so what a task
needs is nearly always done already, and no thread waits for the slowest. Within a task the generations
follow each other down the board, one band apart, so that a band stays in the cache from first to last.
"""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lifelab.engines.boards.sweeps import Sweep, step_band
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import publish, published, take_next
from lifelab.jit.structs import Integers, Struct, aligned_zeros

_NO_TASK = -1
_SPINS = 1 << 15  # some hundredths of a millisecond
_NAP = 1e-4  # seconds


class _Worker(Struct):
    sweep: Sweep
    pieces: int
    depth: int  # generations in a pass
    tasks: int
    counter: Integers
    stages_done: Integers  # at each place: wedge 0, trapezoid 0, wedge 1, ... A pass is two stages
    task: int


def make_passes(sweeps: list[Sweep], age: int, passes: int, depth: int, pieces: int) -> None:
    """Each sweep gets a thread. A piece must have at least twice as many bands as the depth."""
    work = compiled(work_on_tasks)
    counter = aligned_zeros(1, np.int64)
    stages_done = aligned_zeros(2 * pieces, np.int64)
    is_abandoned = False

    def take_part(sweep: Sweep) -> None:
        worker = _Worker()
        worker.sweep = sweep
        worker.counter = counter
        worker.stages_done = stages_done
        sweep.age = age
        worker.pieces = pieces
        worker.depth = depth
        worker.tasks = 2 * pieces * passes
        worker.task = _NO_TASK
        while not (work(worker) or is_abandoned):
            time.sleep(_NAP)  # the thread that it waits for may need this core

    with ThreadPoolExecutor(len(sweeps), "lifelab") as pool:
        try:
            jobs = [pool.submit(take_part, sweep) for sweep in sweeps[1:]]
            take_part(sweeps[0])
            for job in jobs:
                job.result()
        finally:
            is_abandoned = True  # after Ctrl-C, the task that this thread held would be waited for without end


@kernel
def work_on_tasks(worker: _Worker) -> int:
    """Return whether no task is left. If some are, this thread holds one that cannot begin yet."""
    while True:
        if worker.task == _NO_TASK:
            worker.task = take_next(worker.counter, 0)
        if worker.task >= worker.tasks:
            return True
        # Each stage starts one place further on, next to the first two tasks of the stage before.
        stage = worker.task // worker.pieces
        place = (1 + stage + 2 * (worker.task % worker.pieces)) % (2 * worker.pieces)
        if not _are_neighbours_done(worker, place, stage):
            return False
        _step_task(worker, place, worker.sweep.age + stage // 2 * worker.depth)
        publish(worker.stages_done, place, stage + 1)
        worker.task = _NO_TASK


@inline
def _are_neighbours_done(worker: _Worker, place: int, stage: int) -> bool:
    done = worker.stages_done
    places = 2 * worker.pieces
    spins = 0
    before = (place + places - 1) % places
    after = (place + 1) % places
    while spins < _SPINS and min(published(done, before), published(done, after)) < stage:
        spins += 1
    return spins < _SPINS


@inline
def _step_task(worker: _Worker, place: int, age: int) -> None:
    sweep = worker.sweep
    depth = worker.depth
    first = sweep.bands * (place // 2) // worker.pieces
    stop = sweep.bands * ((place + 1) // 2) // worker.pieces
    spread = -1 if place & 1 else 1
    for lead in range(first - 1, stop + 2 * depth):
        for step in range(depth):
            band = lead - step
            reach = spread * (step + 1)
            if first - reach <= band < stop + reach:
                step_band(sweep, band + sweep.bands if band < 0 else band, age + step)
