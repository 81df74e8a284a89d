"""Fixtures for kernels that run in slices. A test module imports the ones that it uses."""

from math import inf

import pytest

from lifelab.jit import slices


def _keep_to(mode, patch):
    patch.setattr(slices, "_machine_code", {})
    for setting in "_SECONDS_BEFORE_LOADING", "_SECONDS_BEFORE_COMPILING":
        patch.setattr(slices, setting, inf if mode == "interpreted" else -1)


@pytest.fixture(params=["interpreted", "compiled"])
def both_modes(request, monkeypatch):
    _keep_to(request.param, monkeypatch)
    return request.param


@pytest.fixture
def compiled_mode(monkeypatch):
    _keep_to("compiled", monkeypatch)
