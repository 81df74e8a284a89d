import csv
import gc
import json
import os
import random
import re
import shutil
import signal
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from lifelab.base.language import ENGLISH, set_language

# The first example of a test may have to wait for a compile.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Numba leaves millions of objects for each full collection to visit, and NumPy's idle threads spin in each new process.
gc.set_threshold(50_000, 20, 100)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A background job ignores Ctrl-C and `nohup` a hangup, as would each process of the tests that send those signals.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def _back_to_english():
    """A command or a window sets the language of the whole process."""
    yield
    set_language(ENGLISH)


@pytest.fixture(autouse=True)
def _repeatable_seeds(monkeypatch):
    """The seeds that lifelab makes up are the same in every run, so that no test meets a rare soup by chance."""
    chance = random.Random(0)
    made_up = SimpleNamespace(token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr("lifelab.patterns.soups.secrets", made_up)


@pytest.fixture
def answers():
    """Reads a file of reference answers, which are kept beside the checkout and may be absent."""

    def read(name):
        path = SHARED / "reference" / name
        if not path.exists():
            pytest.skip(f"no reference answers: {name}")
        lines = path.read_text().splitlines()
        return list(csv.DictReader(lines)) if path.suffix == ".csv" else [json.loads(line) for line in lines]

    return read


@pytest.fixture
def samples():
    """Gives each file of a folder of sample inputs, which may be absent too, with what is expected of it."""

    def read(name):
        folder = SHARED / "inputs" / name
        if not folder.exists():
            pytest.skip(f"no sample inputs: {name}")
        return {
            folder / file: expected for file, expected in json.loads((folder / "expected.json").read_text()).items()
        }

    return read


@pytest.fixture
def file_of(tmp_path):
    """Writes text or bytes to a file whose name says nothing of its format."""

    def write(content, name="given"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def bgolly(tmp_path):
    """Runs a file up to a generation in Golly, and gives the first generation, the last rule and the last RLE body."""
    if not shutil.which("bgolly"):
        pytest.skip("Golly is not installed")

    def run(path, generation=0, algorithm="QuickLife"):
        result = tmp_path / "golly.rle"
        command = ["bgolly", "-a", algorithm, "-m", str(generation), "-o", result, path]
        done = subprocess.run(command, capture_output=True, text=True)
        header, _, body = result.read_text().partition("\n")
        first = re.search(r"(?m)^([\d,]+): ", done.stdout)[1].replace(",", "")
        return int(first), header.partition("rule = ")[2], "".join(body.split())

    return run
