import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import lifelab
from lifelab.geometry.labelling import label
from lifelab.jit.cache import _lock, _toolchain_digest, compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.scalars import Flag

SCRIPT = """
import sys
from lifelab.jit.cache import compiled
from lifelab.geometry.labelling import Labelling, label
labelling = Labelling(1)
labelling.points, labelling.count = [0, 1, 3], 3
labelling.hold(3)
compiled(label)(labelling)
print(len(set(labelling.regions.parent)), "numba" in sys.modules)
"""


@kernel
def seven(flag: Flag):
    return 7


@pytest.fixture(autouse=True)
def nothing_in_memory(monkeypatch):
    monkeypatch.setattr("lifelab.jit.cache._loaded", {})


def run(cache, script=SCRIPT, **environment):
    environment = os.environ | {"LIFELAB_CACHE": str(cache)} | environment
    return subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)


def compiles(cache, **environment):
    done = run(cache, **environment)
    assert done.stdout == f"2 {'Compiling' in done.stderr}\n"
    return "Compiling" in done.stderr


def test_code_is_compiled_once_and_again_only_if_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    compiled(label)
    assert not compiles(tmp_path)
    (stored,) = tmp_path.glob("kernels/*/*")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert [compiles(tmp_path) for _ in range(2)] == [True, False]


def test_code_that_has_not_been_used_for_a_month_is_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    old, recent, foreign = (tmp_path / "kernels" / folder / "code" for folder in ("0" * 16, "1" * 16, "mine"))
    for path in old, recent, foreign:
        path.parent.mkdir(parents=True)
        path.touch()
    for path in old, old.parent, recent.parent, foreign, foreign.parent:
        os.utime(path, (0, 0))
    compiled(seven)
    assert [path.exists() for path in (old.parent, recent, foreign)] == [False, True, True]


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path / "file" / "cache"))
    assert compiled(seven)(Flag()) == 7
    assert "LIFELAB_CACHE" in caplog.text


def test_a_processor_without_wide_vectors_gets_its_own_code_and_the_same_cells(tmp_path):
    script = "import lifelab; print(lifelab.Board.from_rle('b2o$2o$bo!', size='300x40').advance(99).to_rle())"
    here = lifelab.Board.from_rle("b2o$2o$bo!", size="300x40").advance(99).to_rle()
    assert run(tmp_path, script, NUMBA_CPU_NAME="generic").stdout == here + "\n"
    (generic,) = tmp_path.glob("kernels/*")
    assert (generic.name != _toolchain_digest()) == (os.environ.get("NUMBA_CPU_NAME") != "generic")


def test_a_kernel_that_is_compiled_ahead_costs_this_process_no_compiler(tmp_path):
    script = SCRIPT.replace("import compiled", "import compile_ahead, compiled").replace(
        "labelling = Labelling(1)", "compile_ahead(label)\nlabelling = Labelling(1)"
    )
    assert run(tmp_path, script).stdout == "2 False\n"
    (tmp_path / "file").touch()
    assert run(tmp_path / "file" / "cache", script).stdout == "2 True\n"


def test_stored_code_loads_while_another_thread_compiles(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    compiled(seven)
    monkeypatch.setattr("lifelab.jit.cache._loaded", {})
    with ThreadPoolExecutor(1) as pool, _lock:
        assert pool.submit(compiled, seven).result(timeout=30)(Flag()) == 7
