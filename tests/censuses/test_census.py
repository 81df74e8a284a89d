import signal
from collections import Counter
from statistics import mean, median

import pytest
import reference
from plans import timeless

import lifelab
from lifelab.cells import shapes
from lifelab.censuses import unsettled as board_checks
from lifelab.formats.apgcode import cells_of

PLACES = [{}, {"symmetry": "D8_1"}, {"board": "20x12"}, {"board": (20, 12), "edges": "dead", "density": 0.3}]


def with_records(soups, **options):
    records = []
    return lifelab.census(soups, seed="test", each=records.append, **options), records


@pytest.mark.parametrize("place", PLACES)
def test_a_census_is_the_sum_of_its_soups(place):
    result, records = with_records(2500, **place)
    assert [record.seed for record in records] == [f"test{number}" for number in range(2500)]
    total = sum((Counter(record.census) for record in records), Counter())
    assert list(result.counts().items()) == sorted(total.items(), key=lambda item: (-item[1], item[0]))
    for found in result.objects:
        assert found.sample_seed == next(record.seed for record in records if found.code in record.census)
        assert list(found.sample_seeds) == [record.seed for record in records if found.code in record.census][:10]
    settled = [record for record in records if record.lifespan is not None]
    lifespans, life = [record.lifespan for record in settled], result.lifespan
    assert (life.mean, life.median, life.max) == (mean(lifespans), median(lifespans), max(lifespans))
    assert life.max_seed == settled[lifespans.index(life.max)].seed
    assert result.unresolved.count == 0


@pytest.mark.parametrize("place", PLACES)
def test_neither_threads_nor_measuring_nor_forgetting_shapes_change_a_census(place, monkeypatch):
    alone, records = with_records(2500, threads=1, **place)
    monkeypatch.setattr(shapes, "_CROWDED_ENTRIES", 10)
    together, same_records = with_records(2500, threads=3, **place)
    assert (timeless(alone), records) == (timeless(together), same_records)
    assert lifelab.census(2500, seed="test", **place).objects == alone.objects


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize(("size", "rule"), [((14, 9), "B3/S23"), ((3, 2), "B1357/S02468"), ((9, 7), "B3678/S034678")])
def test_each_board_is_as_the_reference_runs_it(size, rule, edges):
    result, records = with_records(300, board=size, edges=edges, rule=rule)
    periods = {found.code: found.period for found in result.objects}
    for record in records[::4]:
        start = reference.grid_of(reference.cells_of_rle(record.rle), *size)
        assert (start == lifelab.Board.random(*size, seed=record.seed).to_array()).all()
        lifespan, period, end = reference.stable_phase(start, rule, edges, 10_000)
        assert (record.lifespan, record.period, record.final_population) == (lifespan, period, end.sum())
        assert all(period % periods[code] == 0 for code in record.census)
        if period == 1:
            assert sum(len(cells_of(code)) * count for code, count in record.census.items()) == end.sum()


def test_a_large_board_is_as_its_engine_runs_it():
    _, records = with_records(3, board=(300, 200))
    for record in records:
        before = lifelab.Board.random(300, 200, seed=record.seed).advance(record.lifespan - 1)
        assert before.advance(record.period) != before
        assert before.advance(1 + record.period) == before.advance(1)
        assert record.census["xs4_33"] > 50


@pytest.mark.parametrize("limit", [70, 300])
@pytest.mark.parametrize("place", [{}, {"board": "50x20"}])
def test_exactly_the_soups_that_outlast_the_limit_are_unresolved(place, limit):
    _, unlimited = with_records(2000, **place)
    late = [record.seed for record in unlimited if max(record.lifespan, record.period or 0) > limit]
    result = lifelab.census(2000, seed="test", max_generations=limit, **place)
    assert result.unresolved == lifelab.Unresolved(len(late), tuple(late[:1000]))
    assert result.counts() == sum((Counter(r.census) for r in unlimited if r.seed not in set(late)), Counter())


def test_a_soup_that_outgrows_a_limit_is_unresolved():
    with pytest.raises(lifelab.DoesNotSettleError, match=r"explosive.*--keep-going"):
        with_records(12, rule="B3/S023")
    result, records = with_records(12, rule="B3/S023", max_generations=2000)
    assert 0 < result.unresolved.count < 12
    assert result.unresolved.seeds == tuple(record.seed for record in records if record.unresolved)


@pytest.mark.parametrize("board", [None, "50x20", "400x300"])
@pytest.mark.parametrize("rule", ["B2/S", "B3/S12345"])
def test_an_explosive_rule_is_refused(rule, board, monkeypatch):
    monkeypatch.setattr(board_checks, "_TRIAL_CELL_UPDATES", 1 << 32)
    with pytest.raises(lifelab.DoesNotSettleError, match=f"{rule} does not settle"):
        lifelab.census(40 if board else 3, seed="test", rule=rule, board=board)


def test_a_thin_board_is_not_blamed_on_its_rule():
    with pytest.raises(lifelab.DoesNotSettleError, match=r"^a board of 200x2 does not settle.*--keep-going"):
        lifelab.census(4, seed="test", board="200x2")


def test_keep_going_is_the_one_way_on():
    assert lifelab.census(2, seed="test", rule="B2/S", keep_going=True).unresolved.count == 2
    assert lifelab.census(2, seed="test", board="200x2", keep_going=True).unresolved.count == 2
    assert lifelab.census(2, seed="test", rule="B3/S12345", board="50x20", keep_going=True).objects
    (point,) = lifelab.sweep("200x2", [0.5], soups=2, seed="test", keep_going=True).points
    assert (point.refusal, point.unresolved.count) == (None, 2)


def test_a_resume_is_not_refused_over_lifespans_that_were_not_asked_for(tmp_path):
    for name, lifespans in ("with", True), ("without", False):
        lifelab.census(40, seed="test", store=tmp_path / name, lifespans=lifespans)
        records = []
        assert bool(lifelab.census(50, store=tmp_path / name).lifespan) == lifespans
        assert bool(lifelab.census(60, store=tmp_path / name, each=records.append).lifespan) == lifespans
        assert all(record.lifespan is not None for record in records)


def test_a_rule_that_fills_boards_still_has_lifespans():
    result = lifelab.census(40, rule="B3/S12345", board="50x20", lifespans=True, seed="maze")
    assert result.unresolved.count == 0
    assert result.objects[0].code.startswith("ring_ov_p")


def test_a_census_in_which_nothing_settles_in_time_stops():
    with pytest.raises(lifelab.DoesNotSettleError, match="within 2 generations"):
        lifelab.census(max_generations=2)


def test_empty_boards_have_no_objects():
    result = lifelab.census(50, board="10x10", density=0)
    assert (result.objects, result.lifespan.max) == ((), 0)
    assert result.seed.endswith("_")


def test_ctrl_c_gives_the_census_of_the_first_soups(tmp_path):
    def interrupt(done):
        if done > 1000:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(lifelab.CensusInterrupted) as caught:
        lifelab.census(10**9, seed="test", progress=interrupt, each=tmp_path / "each.jsonl")
    partial = caught.value.result
    assert partial.interrupted
    assert partial.objects == lifelab.census(partial.soups, seed="test").objects
    assert len((tmp_path / "each.jsonl").read_text().splitlines()) == partial.soups
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
