"""Each test runs the kernels on the host, and then on a GPU if there is one, with many more starts."""

import hashlib
import shutil
import sys
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pytest
import reference
from host_gpu import HostGpu
from plans import plan_of, timeless

import lifelab
from lifelab.cells.packed import unpack
from lifelab.censuses.gpu import boards, plane
from lifelab.censuses.gpu.device import COMPILER_OPTIONS, cupy_with_a_gpu
from lifelab.censuses.plane.worker import PlaneWorker
from lifelab.jit.scalars import Flag

LONG_SEED = "\N{CYRILLIC SMALL LETTER ZHE}" * 26 + "_"  # with two digits it fills a block, and with three it spills


class Gpu(NamedTuple):
    scale: int
    left_to_cpu: list


@pytest.fixture(params=["host", "device"])
def gpu(request, monkeypatch):
    if request.param == "device":
        try:
            cupy_with_a_gpu()
        except lifelab.InputError as error:
            pytest.skip(str(error))
    elif shutil.which("g++") is None or sys.platform != "linux":
        pytest.skip("the stand-ins need Linux and g++")
    left_to_cpu, run_in_pieces, count_settled = [], plane.run_in_pieces, boards.BoardWorker.count_settled

    def noting(function):
        return lambda first, numbers, *rest: left_to_cpu.extend(numbers) or function(first, numbers, *rest)

    monkeypatch.setattr(boards.BoardWorker, "count_settled", noting(count_settled))
    for module in plane, boards:
        monkeypatch.setattr(module, "run_in_pieces", noting(run_in_pieces))
        if request.param == "host":
            monkeypatch.setattr(module, "Gpu", HostGpu)
    return Gpu(1 if request.param == "host" else 200, left_to_cpu)


def assert_same_as_cpu(soups, *, each=False, **options):
    outcomes = []
    for device in "cpu", "gpu":
        records = []
        result = lifelab.census(soups, device=device, each=records.append if each else None, **options)
        outcomes.append((timeless(result), records))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize(
    "options",
    [
        {"seed": "test", "lifespans": True},
        {"seed": "l_test", "symmetry": "C2_2", "max_generations": 300, "each": True},
        {"seed": LONG_SEED, "rule": "B36/S23"},  # its circuit has no short form
    ],
)
def test_a_plane_census_is_as_on_the_cpu(gpu, options):
    soups = 130 * gpu.scale
    assert_same_as_cpu(soups, **options)
    assert len(gpu.left_to_cpu) < soups / 4


@pytest.mark.parametrize("lifespans", [False, True])
def test_ships_of_period_five_escape_without_help_from_the_cpu(gpu, lifespans):
    soups = 200 * gpu.scale
    assert_same_as_cpu(soups, seed="test", rule=reference.TLIFE, lifespans=lifespans)
    assert len(gpu.left_to_cpu) < soups / 20


@pytest.mark.parametrize(
    ("soup", "code", "is_handed_over"),
    [
        (840, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", False),
        (16369, "xp15_4r4z4r4", False),
        (2280, "xq4_27deee6", False),
        (29142, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac", True),
        (626027, "xs4_33", False),  # two ships must be restored, to collide far from home
    ],
)
def test_a_rare_soup_is_as_on_the_cpu(gpu, soup, code, is_handed_over):
    plan, batch = plan_of(seed="lifelab_ref_", lifespans=True), range(soup, soup + 2)
    tally = plane.GpuPlaneWorker(plane.PlaneProgram(plan), Flag()).run(batch)
    assert tally == PlaneWorker(plan, Flag()).run(batch)
    assert code in tally.objects
    assert gpu.left_to_cpu == [soup] * is_handed_over


@pytest.mark.parametrize(
    ("boards", "most_left_to_cpu", "options"),
    [
        (300, 0.02, {"board": "37x20"}),
        (100, 0.1, {"board": "34x33", "rule": reference.LOPSIDED}),
        (150, 0.1, {"board": "20x35", "edges": "dead", "density": 0.3, "max_generations": 300}),
        (300, 0.9, {"board": "9x7", "rule": "B3678/S034678"}),
        (100, 1, {"board": "12x5", "max_generations": 20, "each": True}),
    ],
)
def test_a_board_census_is_as_on_the_cpu(gpu, boards, most_left_to_cpu, options):
    assert_same_as_cpu(boards * gpu.scale, seed="test", **options)
    assert len(gpu.left_to_cpu) < most_left_to_cpu * boards * gpu.scale


@pytest.mark.parametrize(("options", "cycles"), [({"lifespans": True}, 1500), ({"board": "37x20"}, 70)])
def test_launches_that_a_watchdog_cuts_short_give_the_same_census(gpu, monkeypatch, options, cycles):
    if gpu.scale > 1:
        pytest.skip("the cycles are those of the host's stand-in")
    monkeypatch.setattr(HostGpu, "launch_cycles", cycles)
    with patch.object(HostGpu, "launch", autospec=True, side_effect=HostGpu.launch) as launch:
        assert_same_as_cpu(130, seed="test", **options)
    assert launch.call_count > 5
    assert 3 < len(gpu.left_to_cpu) < 90


def test_a_sweep_and_a_stable_window_are_as_on_the_cpu(gpu):
    options = {"board": "12x9", "edges": "dead", "seed": "w", "stable_window": 5, "max_generations": 60}
    assert_same_as_cpu(200 * gpu.scale, **options)
    sweeps = [
        lifelab.sweep(densities="0.2,0.6", soups=200 * gpu.scale, device=name, **options) for name in ("cpu", "gpu")
    ]
    assert sweeps[0] == sweeps[1]
    assert gpu.left_to_cpu == []


@pytest.mark.parametrize(
    ("size", "edges", "rule"),
    [((64, 64), "torus", "B3/S23"), ((257, 101), "torus", "B1357/S02468"), ((1, 33), "dead", "B2/S0")],
)
def test_boards_advance_as_the_reference_does(gpu, size, edges, rule):
    plan = plan_of(board=size, edges=edges, rule=rule, density=0.37, seed=LONG_SEED)
    batch = range(98, 102)
    for seed, rows in zip(plan.seeds_of(batch), boards.BoardProgram(plan, plan.board).advance(batch, 7), strict=True):
        start = lifelab.Board.random(*size, density=0.37, seed=seed).to_array()
        assert (unpack(rows.reshape(size[1], -1), size[0]) == reference.board(start, rule, edges, 7)).all()


@pytest.mark.parametrize("seed", ["", LONG_SEED, "x" * 1000], ids=len)
@pytest.mark.parametrize("first", [0, 10**15 - 120])
def test_seeds_are_hashed_with_sha_256(gpu, seed, first):
    plan, batch = plan_of(seed=seed, lifespans=True), range(first, first + 120)
    program = plane.PlaneProgram(plan)
    with program.gpu.stream():
        words = program.gpu.download(program.digests(batch), np.uint32, 8 * len(batch))
    expected = [hashlib.sha256(text.encode()).digest() for text in plan.seeds_of(batch)]
    assert words.astype(">u4").tobytes() == b"".join(expected)


@pytest.mark.parametrize(
    ("architecture", "options"),
    [
        ("sm_90", {"lifespans": True}),
        ("sm_75", {"rule": "B36/S23", "lifespans": True}),
        ("sm_90", {"board": "500x500"}),
    ],
)
def test_the_kernels_compile_with_nvrtc(architecture, options):
    nvrtc = pytest.importorskip("cuda.bindings.nvrtc")
    plan = plan_of(**options)
    source = boards.board_source(plan, plan.board) if plan.board else plane.plane_source(plan)
    flags = [flag.encode() for flag in (*COMPILER_OPTIONS, f"-arch={architecture}")]
    _, program = nvrtc.nvrtcCreateProgram(source.encode(), b"census.cu", 0, [], [])
    (status,) = nvrtc.nvrtcCompileProgram(program, len(flags), flags)
    nvrtc.nvrtcGetProgramLog(program, log := bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1]))
    assert (status, log.strip(b"\0").decode()) == (nvrtc.nvrtcResult.NVRTC_SUCCESS, "")


def test_what_a_gpu_cannot_do_is_refused_in_one_line(monkeypatch):
    with pytest.raises(lifelab.InputError, match=r"2048x2048 is over the GPU's limit.*--device cpu"):
        lifelab.census(board="2048x2048", device="GPU")
    monkeypatch.setitem(sys.modules, "cupy", None)
    with pytest.raises(lifelab.InputError, match=r"^a GPU needs CuPy.*pip install.*$"):
        lifelab.census(device="gpu")
