"""A plane census on a GPU."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.species import Species
from lifelab.censuses.counting import by_code
from lifelab.censuses.gpu.device import Gpu
from lifelab.censuses.gpu.finds import Finds, Namer, listed_shapes
from lifelab.censuses.gpu.program import Program
from lifelab.censuses.gpu.source import cuda_source
from lifelab.censuses.plan import Plan
from lifelab.censuses.plane.growth import FIRST_LOOK
from lifelab.censuses.plane.long_soups import horizon
from lifelab.censuses.plane.worker import PlaneWorker, needs_lifespans
from lifelab.censuses.result import SoupRecord
from lifelab.censuses.tally import Tally
from lifelab.censuses.worker import run_in_pieces
from lifelab.jit.scalars import Flag
from lifelab.patterns.soups import digest_images
from lifelab.rules.rule import LIFE

_FATE = np.dtype([("lifespan", "<i4"), ("final_population", "<i4")])
_HANDED_OVER = -1
_WORKSPACE_BYTES = 512 << 10


def plane_source(plan: Plan) -> str:
    constants = {
        "MEASURES_LIFESPANS": needs_lifespans(plan),
        # Well short of where the CPU gives up, so that it would prove whatever the GPU proves.
        "MOST_GENERATIONS": min(FIRST_LOOK, horizon(plan.max_generations) // 2),
        # Looking for longer periods takes time, and Life's common ships all repeat in four generations.
        "MOST_SHIP_PERIOD": 4 if plan.rule == LIFE else 8,
        "WORKSPACE_BYTES": _WORKSPACE_BYTES,
    }
    return cuda_source(plan, constants, "tiles.cuh", "escaping_ships.cuh", "plane.cu")


class PlaneProgram(Program):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, gpu := Gpu(plane_source(plan)), Namer())
        with gpu.stream():
            self._images = gpu.upload(digest_images(plan.symmetry, plan.seed, plan.rule))
            self._workspaces = gpu.zeros(gpu.warps * _WORKSPACE_BYTES), gpu.zeros(4 * gpu.warps), gpu.warps

    def run(self, batch: range) -> tuple[Finds, NDArray[Any]]:
        with self.gpu.stream():
            fates = self.gpu.zeros(len(batch) * _FATE.itemsize)
            finds = self.find_shapes("census_soups", batch, self._images, *self._workspaces, fates)
            return finds, self.gpu.download(fates, _FATE, len(batch))


class GpuPlaneWorker:
    """While one thread finishes the soups that the GPU handed over, the GPU runs another thread's batch."""

    def __init__(self, program: PlaneProgram, stop: Flag) -> None:
        self._plan = program.plan
        self._program = program
        self._cpu = PlaneWorker(program.plan, stop)
        self.batch_size = 1 << (12 if self._plan.records else 17)

    def run(self, batch: range) -> Tally:
        if batch.start == 0:
            return self._cpu.run(batch)  # which finds out whether the rule settles
        finds, fates = self._program.run(batch)
        soups = np.arange(batch.start, batch.stop)
        lifespans = fates["lifespan"]
        is_hard = lifespans == _HANDED_OVER
        is_late = (lifespans > self._plan.max_generations) & needs_lifespans(self._plan)
        counted = ~is_hard & ~is_late
        tally = self._program.namer.tally(batch, finds, counted, self._cpu.identify)
        tally.soups = len(batch) - int(is_hard.sum())
        tally.add_unresolved(soups[is_late].tolist())
        if self._plan.lifespans:
            tally.add_lifespans(lifespans[counted], soups[counted])
        else:
            self._cpu.add_longest(tally, soups[counted], lifespans[counted])
        if self._plan.records:
            tally.records = dict(zip(batch, self._records(batch, finds, fates, counted), strict=True))
        tally.add(run_in_pieces(self._cpu.run, soups[is_hard].tolist(), self._cpu.batch_size))
        return tally

    def _records(self, batch: range, finds: Finds, fates: NDArray[Any], counted: NDArray[np.bool_]) -> list[SoupRecord]:
        objects: list[list[Species]] = [[] for _ in batch]
        for shape, start in listed_shapes(finds, counted):
            objects[start] += self._program.namer.objects(shape, self._cpu.identify)
        soups = zip(self._plan.seeds_of(batch), objects, fates.tolist(), counted.tolist(), strict=True)
        return [
            SoupRecord(seed, by_code(found), *fate) if is_counted else SoupRecord(seed, {}, None, None, unresolved=True)
            for seed, found, fate, is_counted in soups
        ]
