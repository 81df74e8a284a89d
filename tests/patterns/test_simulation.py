import signal
import threading

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab import Board, InputError, Pattern, Simulation, Stability
from lifelab.engines.boards import engine as board_engine
from lifelab.engines.tiles import engine as plane_engine

seeds = st.integers(0, 2**32)
steps = st.lists(st.integers(0, 9), min_size=1, max_size=5)
engines = st.sampled_from(["simd", "blocks"])
edges = st.sampled_from(["torus", "dead"])


@pytest.mark.parametrize("rule", reference.AWKWARD_RULES)
@settings(max_examples=15)
@given(seeds, st.integers(1, 20), steps, engines)
def test_the_plane_may_be_advanced_in_any_steps(rule, seed, side, steps, engine):
    cells = reference.moved(np.argwhere(np.random.default_rng(seed).random((side, side)) < 0.4).tolist(), -9, 17)
    simulation = Simulation(Pattern.from_cells(cells, rule=rule), engine=engine)
    for step in steps:
        simulation.advance(step)
        cells = reference.plane(cells, rule, step)
        assert (simulation.population, set(simulation.snapshot().cells())) == (len(cells), cells)
    assert simulation.generation == sum(steps)


@pytest.mark.parametrize(("name", "step"), [("pulsar", 3), ("blinker", 2), ("pentadecathlon", 15)])
def test_a_step_of_one_period_puts_nothing_to_sleep(name, step):
    simulation, cells = Simulation.open(name), set(lifelab.load(name).cells())
    for generations in step, 4, step, 5:
        simulation.advance(generations)
    assert set(simulation.snapshot().cells()) == reference.plane(cells, "B3/S23", 2 * step + 9)


def test_the_growing_board_keeps_ahead_of_light():
    spark = Pattern.from_rle("2o!", rule="B2/S")
    simulation = Simulation(spark, engine="simd")
    simulation.advance(300)
    assert simulation.snapshot() == spark.advance(300)


@pytest.mark.parametrize("rule", reference.AWKWARD_RULES)
@settings(max_examples=10)
@given(seeds, st.sampled_from([1, 33, 256, 520]), st.integers(60, 200), edges, steps, engines, st.integers(1, 5))
def test_threads_and_sleeping_blocks_change_nothing(rule, seed, width, height, edges, steps, engine, threads):
    """A patch lies across a corner, and most of the board is empty."""
    cells = np.zeros((height, width), bool)
    cells[:50, :20] = np.random.default_rng(seed).random(cells[:50, :20].shape) < 0.4
    cells = np.roll(cells, (-(seed % 50), -(seed % 19)), (0, 1))
    simulation = Simulation(Board.from_array(cells, rule=rule, edges=edges), engine=engine, threads=threads)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board_engine, "_LEAST_SHARE", 0)
        patch.setattr(board_engine, "_WORTH_A_THREAD", 0)
        patch.setattr(board_engine, "_PIECES_A_THREAD", 1 + seed % 2)
        for step in steps:
            simulation.advance(step)
    np.testing.assert_array_equal(simulation.snapshot().to_array(), reference.board(cells, rule, edges, sum(steps)))


@pytest.mark.parametrize(("width", "height"), [(530, 50), (257, 33), (16_200, 17)])
@pytest.mark.parametrize("turns", range(4))
def test_a_glider_wakes_each_block_that_it_enters(width, height, turns):
    glider, board = lifelab.load("glider").rotated(turns), Board.empty(width, height)
    x, y = glider.advance(2400).corner
    assert board.place(glider, (0, 0)).advance(2400) == board.place(glider, (x, y))


def test_a_settled_board_skips_any_number_of_generations():
    board = Board.empty(600, 40).place(lifelab.load("blinker"))
    assert board.advance(10**18 + 1) == board.advance(1) != board


def test_a_vast_thin_pattern_is_refused_before_its_tiles_are_made(monkeypatch):
    monkeypatch.setattr(plane_engine.limits, "PLANE_TILES", 1000)
    monkeypatch.setattr("lifelab.engines.tiles.transfer.compiled", None)
    with pytest.raises(InputError, match="limit of 1,000 tiles"):
        Simulation(Pattern.from_rle("24001o!"), engine="blocks").advance()


@pytest.mark.parametrize("options", [{}, {"board": "70x50"}, {"engine": "simd"}])
def test_a_window_is_a_part_of_the_snapshot(options):
    simulation = Simulation.open("acorn", **options)
    simulation.advance(150)
    window, (left, top, width, height) = simulation.window(-3, 5, 60, 40), simulation.box
    now = simulation.snapshot()
    now = now.to_pattern() if isinstance(now, Board) else now
    assert window.tolist() == [[now[x, y].alive for x in range(-3, 57)] for y in range(5, 45)]
    assert (left, top, width, height) == (*now.corner, now.width, now.height)
    assert simulation.window(-256, -256, 1, 1, scale=512).tolist() == [[True]]


@pytest.mark.parametrize("options", [{"at": "-7,900"}, {"board": "31x24"}, {"rule": "B36/S23:P40,21", "at": "1,2"}])
@pytest.mark.parametrize("name", ["state.rle", "state.txt.gz"])
def test_a_saved_state_goes_on_as_an_unbroken_run(options, name, tmp_path):
    unbroken, first = (Simulation.open("r-pentomino", **options) for _ in range(2))
    first.advance(37)
    first.save(tmp_path / name)
    second = Simulation.open(tmp_path / name)
    second.advance(64)
    unbroken.advance(101)
    assert (second.generation, second.snapshot(), second.name) == (101, unbroken.snapshot(), "R-pentomino")


def test_a_state_of_version_1_opens_whole(file_of):
    text = f"#CXRLE Pos=-3,-1 Gen={2**70}\n#N a\n#O b\n#C c\n#C lifelab saved state, version 1\n"
    text += "x = 7, y = 3, rule = B36/S23:P7,3\n$b3o!\n"
    path = file_of(text)
    simulation = Simulation.open(path)
    assert simulation.generation == 2**70
    assert simulation.snapshot() == Board.from_array(
        [[0] * 7, [0, 1, 1, 1, 0, 0, 0], [0] * 7], edges="dead", rule="HighLife"
    )
    simulation.save(path)
    assert path.read_text() == text


def test_another_thread_may_read_and_cancel():
    simulation = Simulation.open("glider", board="64x64")
    runner = threading.Thread(target=simulation.advance, args=[10**15], daemon=True)
    runner.start()
    while simulation.generation == 0:
        assert simulation.population == 5
    simulation.cancel()
    runner.join()
    stopped = simulation.generation
    simulation.advance(-stopped % 256)
    assert simulation.snapshot() == lifelab.load("glider", board="64x64")


def test_ctrl_c_leaves_a_whole_generation(monkeypatch):
    simulation, advance = Simulation.open("glider"), plane_engine.PlaneEngine.advance

    def interrupted(engine, _):
        done = advance(engine, 8)
        signal.raise_signal(signal.SIGINT)
        return done

    monkeypatch.setattr(plane_engine.PlaneEngine, "advance", interrupted)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with pytest.raises(KeyboardInterrupt):
        simulation.advance(100)
    signal.signal(signal.SIGINT, usual)
    assert (simulation.generation, simulation.snapshot()) == (8, lifelab.load("glider").moved(2, 2))


@pytest.mark.parametrize(
    ("name", "add", "lifespan", "period", "population"),
    [
        ("r-pentomino", [], 1103, 4, 116),
        ("diehard", [], 130, 1, 0),
        ("block", [], 0, 1, 4),
        ("glider", [], 0, 4, 5),
        ("pulsar", ["pentadecathlon@40,0", "loafer@-50,0"], 0, 105, 80),
    ],
)
def test_the_plane_stops_where_it_settles(name, add, lifespan, period, population):
    simulation = Simulation.open(name, add=add)
    assert simulation.advance_until_stable() == Stability(lifespan, period)
    assert (simulation.generation, simulation.population) == (lifespan, population)


def test_a_lifespan_counts_from_generation_0_wherever_the_pattern_is():
    simulation = Simulation(lifelab.load("r-pentomino").advance(501).moved(2**50, -(2**40)), generation=501)
    assert simulation.advance_until_stable().lifespan == simulation.generation == 1103


def test_a_fleet_too_large_for_the_proof_is_seen_to_come_back():
    escaping = Pattern.from_array(np.tile(np.pad(lifelab.load("glider").to_array(), 2), (15, 15)))
    assert Simulation(escaping).advance_until_stable(100) == Stability(0, 4)


def test_ships_that_will_collide_have_not_settled():
    simulation = Simulation.open("glider", add=["block@3000,3001"])
    assert simulation.advance_until_stable().lifespan > 11_000


@settings(max_examples=15)
@given(seeds, edges)
def test_a_board_stops_where_the_reference_does(seed, edges):
    board = Board.random(11, 9, seed=seed, edges=edges)
    lifespan, period, cells = reference.stable_phase(board.to_array(), "B3/S23", edges, 10_000)
    simulation = Simulation(board)
    assert simulation.advance_until_stable() == Stability(lifespan, period)
    np.testing.assert_array_equal(simulation.snapshot().to_array(), cells)


@pytest.mark.parametrize("options", [{}, {"board": "200x200"}])
def test_what_does_not_settle_in_time_stops_at_the_limit(options):
    simulation = Simulation.open("acorn", **options)
    stability = simulation.advance_until_stable(300)
    assert (stability.lifespan, stability.period, simulation.generation) == (None, None, 300)
    assert "300 generations" in stability.reason


def test_the_search_gives_up_on_a_gun(monkeypatch):
    monkeypatch.setattr("lifelab.base.limits.SOUP_TILE_STEPS", 0)
    assert "grow for ever" in Simulation.open("gosper-glider-gun").advance_until_stable().reason


def test_the_reference_lifespans(answers):
    for row in answers("soups-b3s23-C1.jsonl")[:60]:
        simulation = Simulation.open(f"soup:{row['seed']}")
        assert simulation.advance_until_stable().lifespan == row["lifespan"]
        assert simulation.population == row["final_population"]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Simulation("glider"),
        lambda: Simulation.open("glider", engine="quicklife"),
        lambda: Simulation.open("glider", engine="hashlife", board="9x9"),
        lambda: Simulation.open("glider", memory=0),
        lambda: Simulation.open("glider", threads=0),
        lambda: Simulation(lifelab.load("glider"), generation=-1),
        lambda: Simulation.open("glider").advance(-1),
        lambda: Simulation.open("glider").window(0, 0, 5, 5, scale=3),
        lambda: Simulation.open("glider").window(0, 0, 10**6, 10**6),
        lambda: Simulation.open("glider", add=["glider@9000000,0"], engine="simd").advance(),
        lambda: lifelab.load("glider").moved(2**62 - 5, 0).advance(100).to_rle(),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(InputError):
        misuse()
