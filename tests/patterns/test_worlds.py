"""Generations, B0 and Golly's other grids, from a file's text to the values and back."""

import numpy as np
import pytest
import reference
import surfaces
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from reference import STROBING
from surfaces import FAMILIES, GENERATIONS, random_states, rle_of

import lifelab
from lifelab import Board, InputError, Pattern, Simulation, Stability
from lifelab.engines.boards import engine as board_engine
from lifelab.settle import general as parting

seeds, starts = st.integers(0, 2**32), st.integers(0, 1)
steps = st.lists(st.integers(0, 7), min_size=1, max_size=3)
engines = st.sampled_from(["simd", "blocks"])
small_grids = surfaces.grids(st.integers(1, 9), st.integers(1, 9))


def states_of(pattern):
    (left, top), states = pattern.corner, pattern.to_array()
    return {(x, y): int(states[y - top, x - left]) for x, y in pattern.cells()}


@pytest.mark.parametrize("rule", FAMILIES)
@settings(max_examples=25)
@given(seeds, surfaces.grids(st.integers(1, 12) | st.sampled_from([31, 32, 33]), st.integers(1, 20)), starts, steps)
def test_every_grid_advances_as_the_reference_does(rule, seed, grid, start, steps):
    cells = random_states(seed, surfaces.shape_of(grid), rule)
    board = Board.from_rle(rle_of(cells, rule, grid, start))
    for step in steps:
        board = Board.from_rle(board.advance(step).to_rle())
    assert_array_equal(board.to_array(), surfaces.advanced(cells, rule, grid, sum(steps), start))


@pytest.mark.parametrize("grid", ["K512*,70", "K530,64*+1", "C530,70", "T530+200,70", "T530,70-30", "S270"])
@pytest.mark.parametrize("turns", range(4))
def test_a_glider_wakes_the_blocks_beyond_a_seam(grid, turns):
    (height, width), glider = surfaces.shape_of(grid), lifelab.load("glider").rotated(turns)
    dx, dy = np.sign(glider.advance(40).corner)
    corner = (4 if dx < 0 else width - 7, 40) if turns % 2 else (40, 4 if dy < 0 else height - 7)
    board = Board.from_rle(f"x = 0, y = 0, rule = B3/S23:{grid}\n!").place(glider, corner)
    assert_array_equal(board.advance(32).to_array(), surfaces.advanced(board.to_array(), "B3/S23", grid, 32))


@pytest.mark.parametrize("rule", [STROBING, *GENERATIONS[:2]])
@settings(max_examples=10)
@given(seeds, st.sampled_from(["T300,200", "P33,230"]), starts, steps, engines, st.integers(1, 3))
def test_threads_keep_the_states_and_the_parity(rule, seed, grid, start, steps, engine, threads):
    cells = np.zeros(surfaces.shape_of(grid), np.uint8)
    cells[:60, :20] = random_states(seed, (60, 20), rule)
    cells, edges = np.roll(cells, (-(seed % 60), -(seed % 19)), (0, 1)), {"T": "torus", "P": "dead"}[grid[0]]
    simulation = Simulation(Board.from_rle(rle_of(cells, rule, grid, start)), engine=engine, threads=threads)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"_LEAST_SHARE": 0, "_WORTH_A_THREAD": 0, "_PIECES_A_THREAD": 1}.items():
            patch.setattr(board_engine, name, value)
        for step in steps:
            simulation.advance(step)
    assert_array_equal(simulation.snapshot().to_array(), reference.board(cells, rule, edges, sum(steps), start))


def test_deep_passes_on_several_threads_agree_with_single_steps():
    board = Board.random(700, 6200, seed="passes")
    stepped, threaded = Simulation(board, threads=1), Simulation(board, threads=3)
    for _ in range(101):
        stepped.advance(1)
    threaded.advance(101)
    assert threaded.snapshot() == stepped.snapshot()


@pytest.mark.parametrize("rule", [STROBING, "B0123478/S01234678", *GENERATIONS])
@settings(max_examples=12)
@given(seeds, st.integers(1, 9), starts, steps, engines)
def test_the_plane_keeps_the_states_and_the_parity(rule, seed, side, start, steps, engine):
    first = Pattern.from_rle(rle_of(random_states(seed, (side, side), rule), rule, "", start))
    simulation = Simulation(first, engine=engine)
    for step in steps:
        simulation.advance(step)
    expected = reference.plane(states_of(first), rule, sum(steps), start)
    assert states_of(simulation.snapshot()) == (expected if isinstance(expected, dict) else dict.fromkeys(expected, 1))
    assert simulation.snapshot() == first.advance(steps[0]).advance(sum(steps[1:]))


@pytest.mark.parametrize("rule", FAMILIES[1:4])
@settings(max_examples=12)
@given(seeds, st.sampled_from("TP"), st.integers(1, 12), st.booleans(), starts, st.sampled_from([1, 9, 80]))
def test_a_tube_or_a_strip_is_a_board_without_end(rule, seed, kind, side, is_upright, start, generations):
    cells, grid = np.pad(random_states(seed, (side, 8), rule), [(0, 0), (90, 90)]), f"{kind}0,{side}"
    cells, grid = (cells.T, f"{kind}{side},0") if is_upright else (cells, grid)
    expected = reference.board(cells, rule, {"T": "torus", "P": "dead"}[kind], generations, start)
    advanced = Pattern.from_rle(Pattern.from_rle(rle_of(cells, rule, grid, start)).advance(generations).to_rle())
    assert advanced == Pattern.from_rle(rle_of(expected.astype(int), rule, grid, start + generations))


@pytest.mark.parametrize("rule", ["B3/S23", STROBING, "23/3/5"])
@settings(max_examples=25)
@given(seeds, small_grids, starts)
def test_the_stable_phase_is_exact_on_every_grid(rule, seed, grid, start):
    cells, seen = random_states(seed, surfaces.shape_of(grid), rule), {}
    simulation = Simulation(Board.from_rle(rle_of(cells, rule, grid, start)))
    for time in range(200):
        first = seen.setdefault((cells.astype(np.uint8).tobytes(), reference.background(rule, start + time)), time)
        if first < time:
            assert simulation.advance_until_stable(200) == Stability(first, time - first)
            return
        cells = surfaces.step(cells, rule, grid, start + time)
    assert simulation.advance_until_stable(99).lifespan is None


def test_parting_finds_what_the_census_finds():
    for name in "diehard", "r-pentomino", "soup:3", "soup:4":
        start, stop = lifelab.load(name), parting.Flag()
        finding = parting.GeneralSearch(start.configuration, stop).search(10**5, has_own_limit=False)
        assert Stability(finding.generations, finding.period) == Simulation(start).advance_until_stable()


def test_ships_that_will_meet_have_not_settled():
    ship = Pattern.from_rle("2A$2B!", rule="/2/3")
    simulation = Simulation(ship | ship.rotated(2).moved(0, -101))
    populations = [ship.population * 2, *(simulation.snapshot().advance(time).population for time in range(45, 60))]
    assert populations[1] == 8 and populations[-1] == 0
    assert simulation.advance_until_stable() == Stability(44 + populations.index(0), 1)
    assert Simulation(ship | ship.rotated(2).moved(0, 101)).advance_until_stable() == Stability(0, 1)


def test_a_glider_has_the_period_of_its_way_round_a_tube():
    assert Simulation.open("glider", rule="B3/S23:T0,7").advance_until_stable() == Stability(0, 28)


def test_the_search_gives_up_on_a_generations_pattern_that_grows(monkeypatch):
    monkeypatch.setattr(parting, "_MOST_CELLS", 1 << 25)
    stability = Simulation(Pattern.from_rle("2A$2A!", rule="/2/3")).advance_until_stable()
    assert stability.lifespan is None and "grow for ever" in stability.reason


@pytest.mark.parametrize("rule", [reference.LOPSIDED, STROBING, *GENERATIONS[1:]])
@pytest.mark.parametrize("grid", ["", "T0,8", "P12,0", "T12-5,8", "T12,8+3", "K12*+1,8", "K12,8*", "C12,8", "S12"])
def test_golly_goes_on_from_a_saved_state(rule, grid, file_of, tmp_path, bgolly):
    simulation = Simulation.open(file_of(rle_of(random_states(1, (8, 12), rule), rule, grid)))
    simulation.advance(3)
    simulation.save(tmp_path / "state.rle")
    simulation.advance(4)
    generation, golly_rule, body = bgolly(
        tmp_path / "state.rle", 7, "Generations" if rule in GENERATIONS else "QuickLife"
    )
    now = simulation.snapshot()
    assert (generation, golly_rule.partition(":")[2]) == (3, grid)
    assert_array_equal(
        Pattern.from_rle(body, rule=rule).to_array(), (now.to_pattern() if simulation.board else now).to_array()
    )


@given(seeds, st.sampled_from(GENERATIONS), st.integers(-40, 40))
def test_moves_turns_and_unions_keep_the_states(seed, rule, shift):
    cells = np.pad(random_states(seed, (5, 40), rule), 1, constant_values=1)
    pattern, states = Pattern.from_array(cells, rule=rule), states_of(Pattern.from_array(cells, rule=rule))
    assert_array_equal(pattern.moved(shift, 1).rotated().flipped().to_array(), cells.T)
    both = states | {(x + shift, y + 1): state for (x, y), state in states.items()}
    assert states_of(pattern | pattern.moved(shift, 1)) == both
    board = Board.empty(130, 9, rule=rule).place(pattern, (40, 0)).place(pattern, (40 + shift, 1))
    assert states_of(board.to_pattern().moved(-40, 0)) == both
    assert [board[40 + x, y].state for x, y in both] == [*both.values()]
    assert pattern[7, 3].state == cells[3, 7]


@settings(max_examples=120)
@given(seeds, st.integers(1, 150), st.integers(1, 70), st.integers(0, 8), *[st.integers(-300, 160)] * 2, st.booleans())
def test_a_window_shows_the_states_at_any_scale(seed, width, height, halvings, left, top, is_board):
    scale, random = 1 << halvings, np.random.default_rng(seed)
    cells = random.integers(1, 5, (height, width)) * (random.random((height, width)) < 0.5 / scale**2)
    simulation = Simulation((Board if is_board else Pattern).from_array(cells, rule="23/3/5"))
    expected = np.zeros((500 // scale, 400 // scale), int)
    for y, x in np.argwhere(cells):
        if 0 <= (y - top) // scale < expected.shape[0] and 0 <= (x - left) // scale < expected.shape[1]:
            square = (y - top) // scale, (x - left) // scale
            expected[square] = cells[y, x] if scale == 1 else min(expected[square] or 2, cells[y, x])
    assert_array_equal(simulation.state_window(left, top, *expected.shape[::-1], scale=scale), expected)
    assert_array_equal(simulation.window(left, top, *expected.shape[::-1], scale=scale), expected != 0)


def test_mcell_has_prefixes_of_its_own(file_of):
    pattern = lifelab.load(file_of("#MCell 4\n#GAME Generations\n#RULE /2/256\n#L AX.2aA\n#L $bAjO"))
    assert pattern.to_array().tolist() == [[1, 24, 0, 25, 25], [49, 255, 0, 0, 0]]
    assert pattern.to_rle().endswith("AX.2pA$qAyO!\n")


def test_a_saved_state_has_the_parity_of_its_cells(tmp_path, caplog):
    odd = lifelab.load("glider", rule=STROBING).advance(1)
    assert odd != Pattern.from_cells(odd.cells(), rule=STROBING)
    Simulation(odd, generation=6).save(tmp_path / "state.rle")
    assert lifelab.load(tmp_path / "state.rle") == odd and "generation 7" in caplog.text


@pytest.mark.parametrize(
    ("rule", "name", "cause"),
    [("/2/3", f"a.{kind}", "dying cells") for kind in ("cells", "lif", "106", "grid", "csv", "json", "apg")]
    + [(STROBING, f"a.{kind}", "generation is odd") for kind in ("lif", "106")]
    + [("B3/S23:K8,8", "a.apg", "Klein bottle")],
)
def test_a_format_refuses_what_it_would_get_wrong(rule, name, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        lifelab.load("glider", rule=rule).advance(1).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("rule", ["/2/3", reference.LOPSIDED, STROBING, "B3/S23:K8*+1,8", "B3/S23:T0,8"])
@pytest.mark.parametrize("name", ["a.lif", "a.106"])
def test_the_older_formats_keep_every_rule_and_grid(rule, name, tmp_path):
    (field := lifelab.load("glider", rule=rule)).save(tmp_path / name)
    assert lifelab.load(tmp_path / name) == field


@pytest.mark.parametrize("header", ["x = 3, y = 1", "x = 3, y = 1, rule = BriansBrainTable"])
def test_a_chosen_rule_gives_the_letters_their_meaning(header, file_of):
    assert lifelab.load(file_of(f"{header}\nA.B!"), rule="/2/3").to_array().tolist() == [[1, 0, 2]]


def test_a_state_that_the_rule_lacks_is_refused(file_of):
    with pytest.raises(InputError, match="state 3, and the rule /2/3 has only the states 0 to 2"):
        lifelab.load(file_of("x = 3, y = 1, rule = 23/3/5\nABC!"), rule="/2/3")
    with pytest.raises(InputError, match="state -1"):
        Board.from_array([[0, -1]], rule="/2/3")


@pytest.mark.parametrize(
    ("grid", "name"), [("K8,8", "Klein bottle"), ("T8+1,8", "shift"), ("S8", "sphere"), ("T0,4", "tube")]
)
@pytest.mark.parametrize("study", [lifelab.analyze, lifelab.symmetry, lambda field: lifelab.find.predecessor(field)])
def test_no_study_takes_another_grid_for_a_torus(grid, name, study):
    with pytest.raises(InputError, match=name):
        study(lifelab.load("glider", rule=f"B3/S23:{grid}"))


def test_a_census_refuses_another_grid():
    with pytest.raises(InputError, match="Klein bottle"):
        lifelab.census(soups=1, board="8x8", edges="klein")
