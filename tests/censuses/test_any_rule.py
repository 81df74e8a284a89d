"""The general path agrees with the fused kernels, with the reference, and with apgsearch."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import reference
from plans import plan_of, timeless

import lifelab
from lifelab.censuses.boards.worker import BoardWorker
from lifelab.censuses.general.boards import GeneralBoardWorker
from lifelab.censuses.general.plane import GeneralWorker
from lifelab.censuses.plane import worker as plane_worker
from lifelab.censuses.plane.worker import PlaneWorker
from lifelab.jit.scalars import Flag

BOSCO = "R5,C2,S33-57,B34-45"


def with_records(soups, **options):
    records = []
    return lifelab.census(soups, seed="test", each=records.append, **options), records


@pytest.mark.parametrize("options", [{}, {"symmetry": "D8_1"}, {"rule": "B3/S2-i34q"}, {"symmetry": "2x128"}])
def test_the_general_path_counts_soups_as_the_fused_kernels_do(options):
    plan = plan_of(records=True, keep_going=True, **options)
    assert GeneralWorker(plan, Flag()).run(range(120)) == PlaneWorker(plan, Flag()).run(range(120))


@pytest.mark.parametrize(
    "options",
    [{}, {"edges": "dead"}, {"stable_window": 5}, {"max_generations": 150}, {"rule": "B01245/S0125", "edges": "dead"}],
)
def test_the_general_path_counts_boards_as_the_fused_kernels_do(options):
    plan = plan_of(records=True, keep_going=True, board="30x20", **options)
    for own in plan, replace(plan, counts_objects=False, records=False):
        general, fused = (kind(own, own.board, Flag()).run(range(100)) for kind in (GeneralBoardWorker, BoardWorker))
        assert (general.records, general.lifespans) == (fused.records, fused.lifespans)
        assert (general.unresolved, general.final_populations) == (fused.unresolved, fused.final_populations)


def test_a_start_too_large_for_the_fused_kernels_is_counted_alike(monkeypatch):
    options = {"seed": "large", "soup_size": "150x90", "lifespans": True}
    fused = lifelab.census(2, **options)
    monkeypatch.setattr(plane_worker, "_MOST_STRIPS", 10)
    assert timeless(lifelab.census(2, **options)) == timeless(fused)


@pytest.mark.parametrize("rule", ["23/3/3", "235/36/4", "2-i34q/3/5", "34/2/3H", "B01245/S0125", BOSCO, "WireWorld"])
def test_each_soup_ends_as_its_engine_runs_it(rule):
    result, records = with_records(25, rule=rule, keep_going=True, max_generations=3000)
    settled = [record for record in records if record.lifespan is not None]
    assert len(settled) > 15
    assert timeless(with_records(25, rule=rule, keep_going=True, max_generations=3000, threads=1)[0]) == timeless(
        result
    )
    periods = {found.code: found.period for found in result.objects}
    for record in settled:
        start = lifelab.load(record.soup)
        period = int(np.lcm.reduce([2, *(periods[code] for code in record.census)]))
        end = start.advance(record.lifespan)
        assert end.population == record.final_population == end.advance(period).population
        if record.lifespan:
            assert start.advance(record.lifespan - 1).population != end.advance(period - 1).population
    for found in result.objects:
        if found.code.startswith("x"):
            alone = lifelab.load(found.code, rule=rule)
            assert alone.advance(1).code == found.code
            assert lifelab.census(starts=[alone.advance(1)]).counts() == {found.code: 1}


@pytest.mark.parametrize(("rule", "size"), [("23/3/3", (14, 9)), ("345/2/4", (9, 7))])
@pytest.mark.parametrize("edges", ["torus", "dead"])
def test_each_board_is_as_the_reference_runs_it(rule, size, edges):
    _, records = with_records(30, rule=rule, board=size, edges=edges)
    for record in records:
        start = lifelab.load(record.soup).to_array()
        lifespan, period, end = reference.stable_phase(start, rule, edges, 10_000)
        assert (record.lifespan, record.period, record.final_population) == (lifespan, period, np.count_nonzero(end))
        assert bool(record.census) == end.any()


def test_a_sweep_takes_any_rule():
    points = lifelab.sweep("20x20", [0.4], rules=["23/3/3", BOSCO], soups=20, seed="test").points
    for point in points:
        assert point.lifespan == lifelab.census(20, seed="test", board="20x20", density=0.4, rule=point.rule).lifespan


APGSEARCH = {
    ("23/3/3", 400): {
        "xs4_33": 483,
        "xs6_696": 284,
        "xs5_253": 236,
        "xs7_2596": 74,
        "xs8_6996": 60,
        "xp3_318c": 8,
        "xs6_356": 5,
        "xs12_g8o653z11": 4,
        "xs8_69ic": 2,
        "xs4_252": 2,
        "xs16_g88m996z1221": 2,
        "xs6_bd": 1,
        "xs7_25ac": 1,
        "xq14_4ehrr4": 1,
        "xs6_25a4": 1,
        "xq4_46bqs8_08": 1,
        "xs7_178c": 1,
    },
    (BOSCO, 25): {
        "xq6_gsvvvvvvsgz37foggof73": 9,
        "xs36_vvvvvvz111111": 7,
        "xq16_gc6217uussz17vuuuvf73": 3,
        "xq42_guvfffvusoz37cogofff71": 3,
        "xq12_gsvvfvvsgz37doood73": 2,
        "xp166_gsuvvvuuoz7ffvggpc7": 1,
        "xp2_vvvvvvv": 1,
        "xs46_su33vvusz13777731": 1,
        "xs49_su37vvusz37677771": 1,
    },
}


@pytest.mark.parametrize(("rule", "soups"), APGSEARCH)
def test_the_objects_are_those_that_apgsearch_counts(rule, soups):
    assert lifelab.census(soups, seed="cmp_", rule=rule).counts() == APGSEARCH[rule, soups]


def test_growth_has_the_code_that_the_fused_kernels_give():
    starts = [lifelab.load(name) for name in ("gosper-glider-gun", "space-rake", "blinker-puffer-1")]
    in_life = lifelab.census(starts=starts)
    general = lifelab.census(starts=starts, rule="R1,C2,S2-3,B3,NM")
    growing = [
        {(found.code, found.kind) for found in own.objects if found.code[0] == "y"} for own in (in_life, general)
    ]
    assert growing[0] == growing[1]
    assert Counter(kind for _, kind in growing[1]) == {"gun": 1, "rake": 1, "puffer": 1}


@pytest.mark.parametrize("board", [None, "80x60"])
def test_an_explosive_rule_of_many_states_is_refused(board):
    with pytest.raises(lifelab.DoesNotSettleError, match=r"the rule .* does not settle.*--keep-going"):
        lifelab.census(5, rule="2345/234/3" if board else "/2/3", board=board)
