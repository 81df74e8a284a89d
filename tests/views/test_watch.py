import io

import pytest
from rich.console import Console

import lifelab
from lifelab import InputError, Simulation
from lifelab.geometry.rectangles import Rectangle
from lifelab.views.camera import Camera
from lifelab.views.terminal import keys_in
from lifelab.views.watch import Pace, Watch


def watched(simulation, presses, until=None, delay=60_000, save=None):
    """What is written between one reading of the keys and the next."""
    console, frames, presses = Console(file=io.StringIO(), force_terminal=True, width=90, height=12), [], iter(presses)

    def read_keys(_):
        frames.append(console.file.getvalue()[sum(map(len, frames)) :])
        return keys_in(next(presses, ""))

    Watch(simulation, console, delay=delay, symbols=None, colours=None, save=save).follow(read_keys, until)
    return frames


def camera_on(simulation, columns, rows, symbols="O."):
    camera = Camera(simulation, symbols)
    camera.columns, camera.rows = columns, rows
    camera.fit()
    return camera


def test_keys_step_and_save_and_only_changes_are_drawn():
    simulation, saved = Simulation.open("glider"), []
    frames = watched(simulation, ["nnn", "", "s", "q"], save=lambda: saved.append(simulation.generation) or "here")
    assert ("Generation 0" in frames[0], "Population 5" in frames[0], "Generation 3" in frames[1]) == (True,) * 3
    assert (frames[2], saved) == ("", [3])
    assert "Saved generation 3 to here" in frames[3]
    assert "Generation" not in frames[3]
    assert "\x1b[2J" not in "".join(frames)


def test_it_ends_exactly_on_time_at_any_speed():
    simulation = Simulation.open("acorn")
    watched(simulation, ["+" * 9], until=1001, delay=0)
    assert (simulation.generation, simulation.snapshot()) == (1001, lifelab.load("acorn").advance(1001))


def test_pause_cuts_a_long_step_short():
    frames = watched(Simulation.open("glider"), ["+" * 40, *[""] * 3, " ", "q"], delay=0)
    assert "Paused" in frames[-1]


def test_a_failed_save_and_a_name_are_shown_as_text(file_of):
    def refuse():
        raise InputError("cannot write [/x]")

    frames = watched(Simulation.open(file_of("#N [/b]\x1b]0;\nx = 1, y = 1\no!")), ["s", "q"], save=refuse)
    assert "[/b]\\x1b]0;" in frames[0]
    assert "Not saved: cannot write [/x]" in frames[1]


def test_the_pace_runs_from_slow_to_many_generations_a_frame():
    pace = Pace(100)
    assert str(pace) == "10/s"
    pace.change(2**6)
    assert pace.step == 11
    pace.change(2**-7)
    assert (pace.step, str(pace)) == (1, "5/s")


def test_a_board_is_centred_and_pans():
    camera = camera_on(Simulation.open("blinker", board="5x3"), 9, 5)
    assert camera.picture() == [(0, ""), (2, "....."), (2, ".OOO."), (2, "....."), (0, "")]
    camera.pan(1, 1)
    assert camera.picture()[:3] == [(0, "....."), (0, ".OOO."), (0, ".....")]


@pytest.mark.parametrize("symbols", [None, "O."])
def test_the_camera_fits_any_pattern_and_catches_up_with_a_ship(symbols):
    simulation = Simulation.open("block", add=[f"block@{10**15},-{10**14}"])
    assert camera_on(simulation, 80, 22, symbols).area.holds(Rectangle(*simulation.box))
    camera = camera_on(ship := Simulation.open("glider"), 80, 22, symbols)
    ship.advance(4000)
    assert any(line.strip(" .") for _, line in camera.picture())


@pytest.mark.parametrize(("source", "scale"), [("soup:1", 1), ("gosper-glider-gun", 8)])
def test_a_large_board_is_first_shown_whole_unless_it_is_dense(source, scale):
    camera = camera_on(Simulation.open(source, board="600x600"), 80, 22, None)
    camera.take_first_view()
    assert camera.scale == scale


def test_escape_sequences_are_single_keys():
    assert keys_in("a\x1b[D\x1bOA\x1b[1;5C\x1b[5~\x1b") == ["a", "left", "up", "right", "", "\x1b"]


def test_a_half_block_shows_a_live_cell_over_a_dying_one():
    camera = camera_on(Simulation(lifelab.Board.from_array([[1, 2, 2, 0], [2, 2, 0, 1]], rule="/2/3")), 4, 1, None)
    ((_, line),) = camera.picture(["black", "white", "blue"])
    assert (line.plain, [span.style for span in line.spans]) == ("▀█▀▄", ["white on blue", "blue", "white"])


def test_zooming_far_out_and_back_returns_to_the_same_view():
    camera = camera_on(Simulation.open("glider", at="1003,-77"), 80, 22, None)
    before = camera.area
    camera.zoom(30)
    assert camera.scale == 2**28
    camera.zoom(-40)
    assert camera.area == before
