"""A mistake in a kernel must reach Python as an error, and never as a result.

PYTEST_DONT_REWRITE keeps the assertions in these kernels as they are written.
"""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from lifelab.jit import cache
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import inline, kernel
from lifelab.jit.scalars import call
from lifelab.jit.status import Status
from lifelab.jit.structs import Bytes, Integers, Struct
from lifelab.jit.vectors import broadcast, load, store


class Job(Struct):
    number: int
    callee: int
    octets: Bytes
    integers: Integers


def job(number=0, callee=0):
    made = Job()
    made.number, made.callee = number, callee
    return made


@inline
def halved(number):
    assert number % 2 == 0, "only an even number has a half"
    return number // 2


@kernel
def halve(job: Job):
    return halved(job.number)


@kernel
def halve_elsewhere(job: Job):
    call(job.callee, job)
    return Status.DONE


@kernel
def divide(job: Job):
    return 12 // job.number


@kernel
def count_in_steps(job: Job):
    return len(range(0, 12, job.number))


@kernel
def store_in_bytes(job: Job):
    store(job.octets, 0, broadcast(1))


@kernel
def load_from_integers(job: Job):
    load(job.integers, 0)


def test_a_failed_assertion_names_its_kernel():
    assert [compiled(halve)(job(number)) for number in (8, -(2**63))] == [4, -(2**62)]
    with pytest.raises(AssertionError, match="only an even number") as failure:
        compiled(halve)(job(7))
    assert failure.value.__notes__ == ["Raised in the kernel halved."]


def test_an_error_passes_through_a_call_by_address():
    assert compiled(halve_elsewhere)(job(8, compiled(halve).address)) == Status.DONE
    with pytest.raises(AssertionError, match="only an even number"):
        compiled(halve_elsewhere)(job(7, compiled(halve).address))


@pytest.mark.parametrize(("function", "error"), [(divide, ZeroDivisionError), (count_in_steps, ValueError)])
def test_a_kernel_fails_where_python_would(function, error):
    assert compiled(function)(job(3)) == 4
    with pytest.raises(error):
        compiled(function)(job(0))


@pytest.mark.parametrize("function", [store_in_bytes, load_from_integers])
def test_a_vector_and_an_array_of_another_width_do_not_compile(function):
    with pytest.raises(TypeError, match="cannot hold 32-bit lanes"):
        compiled(function)


def test_a_field_cannot_hide_the_address_of_its_struct():
    with pytest.raises(TypeError, match="address"):
        type("Clashing", (Struct,), {"__annotations__": {"address": int}})


def test_a_new_array_holds_no_status():
    assert np.zeros(1, np.int64)[0] not in list(Status)


def test_another_numba_gets_its_own_code(monkeypatch):
    assert numba.__version__ in cache._numba_version()
    before = cache._toolchain_digest.__wrapped__()
    monkeypatch.setattr(cache, "_numba_version", lambda: "0.1.0")
    assert cache._toolchain_digest.__wrapped__() != before


CHECKED = """
from lifelab.jit.cache import compiled
from lifelab.jit.decorators import kernel
from lifelab.jit.structs import Struct, Words
from lifelab.jit.vectors import load, nonzero_lanes

class Probe(Struct):
    kind: int
    at: int
    words: Words

@kernel
def probe(job: Probe):
    if job.kind == 0:
        return job.words[job.at]
    if job.kind == 1:
        job.words[job.at] = 1
        return 1
    return nonzero_lanes(load(job.words, job.at))

job = Probe()
job.reserve(words=10)
for job.kind in range(3):
    allowed = []
    for job.at in range(-3, 13):
        try:
            compiled(probe)(job)
            allowed.append(job.at)
        except IndexError as error:
            assert "probe" in str(error)
    print(min(allowed), max(allowed))
"""


def test_the_checked_build_refuses_each_index_outside_an_array():
    printed = subprocess.check_output([sys.executable, "-c", CHECKED], env=os.environ | {"LIFELAB_CHECKED": "1"})
    assert printed.split() == [b"0", b"9", b"0", b"9", b"0", b"2"]
