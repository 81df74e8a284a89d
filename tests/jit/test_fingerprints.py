import os
import subprocess
import sys

import pytest

from lifelab.base import limits
from lifelab.jit.fingerprints import fingerprint

SOURCE = """
from enum import IntEnum
import numpy as np
from llvmlite import ir
from lifelab.base import limits
from lifelab.jit.decorators import inline, kernel, primitive
from lifelab.jit.structs import Bytes, Struct, Words

STRIDE, STEPS, TABLE, WIDE, UNUSED = 8, (1, 2), np.arange(3000), ir.IntType(64), 0

class Mode(IntEnum):
    ON = 1

class Inner(Struct):
    cells: Bytes

class Outer(Struct):
    first: int
    inner: Inner

def emitted(builder, bits):
    return builder.add(bits, WIDE(1))

@primitive(int, interpreted=lambda bits: bits + 1)
def add(builder, bits):
    return emitted(builder, bits)

def scaled_by(factor):
    @kernel
    def scaled(bits):
        return bits * factor
    return scaled

double, triple = scaled_by(2), scaled_by(3)

@inline
def called(bits):
    return add(bits) + STRIDE + STEPS[0] + TABLE[bits] + Mode.ON + limits.SOUPS + double(bits) - triple(bits)

@kernel
def unrelated(bits):
    return 5

@kernel
def entry(outer: Outer):
    return called(outer.first)
"""


def fingerprint_of(source):
    namespace = {"__name__": "sample"}
    exec(source, namespace)
    return fingerprint(namespace["entry"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("outer.first)", "outer.first + 1)"),
        ("+ STRIDE", "- STRIDE"),
        ("= 8,", "= 9,"),
        ("(1, 2)", "(2, 2)"),
        ("np.arange(3000)", "np.arange(3000) * (np.arange(3000) != 1500)"),
        ("ON = 1", "ON = 2"),
        ("cells: Bytes", "cells: Words"),
        ("    first: int", "    before: int\n    first: int"),
        ("builder.add", "builder.sub"),
        ("IntType(64)", "IntType(32)"),
        ("@inline", "@kernel"),
        ("@primitive(int", "@primitive(bool"),
        ("double, triple =", "triple, double ="),
    ],
)
def test_an_edit_that_reaches_a_kernel_changes_its_fingerprint(old, new):
    assert fingerprint_of(SOURCE.replace(old, new)) != fingerprint_of(SOURCE)


def test_only_the_limits_that_a_kernel_names_count(monkeypatch):
    before = fingerprint_of(SOURCE)
    monkeypatch.setattr(limits, "THREADS", 1)
    assert fingerprint_of(SOURCE) == before
    monkeypatch.setattr(limits, "SOUPS", 1)
    assert fingerprint_of(SOURCE) != before


@pytest.mark.parametrize(("old", "new"), [("return 5", "return 6"), ("), 0\n", "), 1\n"), ("@inline", "# a\n@inline")])
def test_other_edits_do_not(old, new):
    assert old in SOURCE
    assert fingerprint_of(SOURCE.replace(old, new)) == fingerprint_of(SOURCE)


def test_every_kernel_has_the_same_fingerprint_in_every_process():
    """One that did not would be compiled at every start."""
    script = """
import importlib, inspect, pkgutil, lifelab
from lifelab.jit import fingerprints
from lifelab.jit import decorators as jit
for module in pkgutil.walk_packages(lifelab.__path__, "lifelab."):
    if module.name.split(".")[1] in ("engines", "settle", "formats", "analysis", "patterns", "grid", "puzzles"):
        importlib.import_module(module.name)
lifelab.census
print([fingerprints.fingerprint(kernel) for kernel in jit.KERNELS])
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert len(first) > 1000
