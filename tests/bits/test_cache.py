import os
import shutil
import subprocess
import sys
from pathlib import Path

import lifelab

SCRIPT = """
import sys
from lifelab.bits.cache import compiled
from lifelab.grid.labelling import Labelling, label
labelling = Labelling(1)
labelling.points, labelling.count = [0, 1, 3], 3
labelling.hold(3)
compiled(label)(labelling)
print(len(set(labelling.regions.parent)), "numba" in sys.modules)
"""


def run(cache, script=SCRIPT, **environment):
    environment = os.environ | {"LIFELAB_CACHE": str(cache)} | environment
    return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)


def compiles(cache, **environment):
    done = run(cache, **environment)
    assert done.stdout == f"2 {'Compiling' in done.stderr}\n"
    return "Compiling" in done.stderr


def test_code_is_compiled_once_and_again_only_if_it_is_damaged_or_stale(tmp_path):
    cache, copy = tmp_path / "cache", tmp_path / "src"
    shutil.copytree(Path(lifelab.__file__).parent, copy / "lifelab")
    assert [compiles(cache, PYTHONPATH=str(copy)) for _ in range(2)] == [True, False]
    (stored,) = cache.glob("kernels/*/*")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert [compiles(cache, PYTHONPATH=str(copy)) for _ in range(2)] == [True, False]
    with (copy / "lifelab/grid/forest.py").open("a") as called_by_the_kernel:
        called_by_the_kernel.write("# edited\n")
    assert compiles(cache, PYTHONPATH=str(copy))


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    done = run(tmp_path / "file" / "cache")
    assert done.stdout == "2 True\n"
    assert "LIFELAB_CACHE" in done.stderr


def test_a_processor_without_wide_vectors_gets_its_own_code_and_the_same_census(tmp_path):
    script = "import lifelab\nfor board in None, (50, 20): print(lifelab.census(300, seed='a', board=board).objects)"
    here = "".join(f"{lifelab.census(300, seed='a', board=board).objects}\n" for board in (None, (50, 20)))
    assert compiles(tmp_path)
    assert run(tmp_path, script, NUMBA_CPU_NAME="generic").stdout == here
    assert len(list(tmp_path.glob("kernels/*"))) == 2
