import threading

import pytest

pytest.importorskip("PySide6")

from app.user import LEFT, PLAIN
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

import lifelab
from lifelab.app.model.player import USUAL_SPEED
from lifelab.geometry.rectangles import Rectangle
from lifelab.jit.machine import Compiled


def test_keys_step_go_and_reset(start_app):
    user, start = start_app("r-pentomino"), lifelab.load("r-pentomino")
    user.press("Space", "Space", "Tab", "Backspace")
    user.reach(11)
    assert user.cells() == set(start.advance(11).cells())
    user.press("Ctrl+G")
    user.enter(1103)
    user.reach(1103)
    assert user.window.playback.population.text() == "116"
    user.press("Ctrl+R")
    user.reach(0)
    assert user.cells() == set(start.cells())


def test_the_timeline_scrubs(start_app):
    user = start_app("acorn")
    user.press(*["Tab"] * 10)
    user.reach(100)
    timeline = user.window.playback.timeline
    end, middle = QPoint(timeline.width() - 5, timeline.height() // 2), timeline.rect().center()
    QTest.mousePress(timeline, LEFT, PLAIN, end)
    QTest.mouseMove(timeline, middle)
    QTest.mouseRelease(timeline, LEFT, PLAIN, middle)
    assert 45 <= timeline.value() <= 55
    user.reach(timeline.value())
    assert user.cells() == set(lifelab.load("acorn").advance(timeline.value()).cells())


@pytest.mark.parametrize(
    ("source", "options", "generation", "message"),
    [
        ("diehard", {}, 130, "everything died at generation 130"),
        ("r-pentomino", {}, 1107, "since generation 1,103, with period 4, as ships fly off"),
        ("pi-heptomino", {}, 175, "cycling since generation 173, with period 2."),
        ("b-heptomino", {"board": "12x12", "edges": "dead"}, None, "nothing has changed since generation"),
    ],
)
def test_a_run_stops_by_itself_and_says_why(start_app, source, options, generation, message):
    user = start_app(source, **options)
    user.window.commands["cycles"].trigger()
    user.press(*"+" * 12, "Return")
    user.wait(lambda: message in user.window.banner.text)
    generation = generation or lifelab.Simulation.open(source, **options).advance_until_stable().lifespan
    user.reach(generation)
    user.press("Return")
    user.wait(lambda: user.game.frame.generation > generation + 5000)


def test_a_hand_drawn_glider_flies_on_and_its_period_is_told(user):
    for cell in (1, 0), (2, 1), (0, 2), (1, 2), (2, 2):
        user.drag(cell)
    user.press(*"+" * 4, "Return")
    user.wait(lambda: "repeating since generation 0, with period 4" in user.window.banner.text)
    told_at = user.game.frame.generation
    user.wait(lambda: user.game.frame.generation > told_at + 20)
    assert user.game.is_running


@pytest.mark.parametrize(("presses", "kept"), [(2, 5), (20, USUAL_SPEED)])
def test_a_slow_speed_carries_over_to_the_next_game_but_jumps_do_not(user, presses, kept):
    user.press(*"+" * presses)
    user.window.files.open("diehard")
    user.settle()
    assert user.game.speed == kept


def test_stopping_can_be_switched_off(start_app):
    user = start_app("diehard")
    auto_stop = user.window.status.auto_stop
    user.click(auto_stop, QPoint(8, auto_stop.height() // 2))
    user.press(*"+" * 12, "Return")
    user.wait(lambda: user.game.frame.generation > 5000)
    assert not user.model.preferences.now.stops_by_itself


def test_an_endless_jump_can_be_stopped_and_the_view_follows(start_app):
    user = start_app("gosper-glider-gun")
    user.press("T", *"+" * 20)
    user.click(user.window.playback.run_button)
    user.wait(lambda: user.game.frame.generation > 5000)
    user.click(user.window.playback.run_button)
    user.reach(user.read(lambda world: world.generation))
    assert user.game.camera.view.area.holds(Rectangle(*user.read(lambda world: world.simulation.box)))


def test_pointing_names_an_object_and_the_panel_marks_its_copies(start_app):
    user = start_app("block", add=["block@10,0", "toad@0,8"])
    objects, overlays = user.window.panel.objects, user.window.canvas.overlays
    user.point_at((1, 8))
    user.wait(lambda: overlays.pointed_at() == ("toad\noscillator, period 2", (0, 8, 4, 2)))
    user.open_tab(objects)
    assert [(entry.code, entry.copies) for entry in objects.table.entries] == [("xs4_33", 2), ("xp2_7e", 1)]
    user.click_item(objects.table, objects.table.topLevelItem(0))
    assert sorted(overlays.marked()) == [(0, 0, 2, 2), (10, 0, 2, 2)]


def test_plots_follow_the_game(start_app):
    user = start_app("pulsar")
    plots, pulsar = user.window.panel.plots, lifelab.load("pulsar")
    user.open_tab(plots)
    for generation in 1, 2:
        user.press("Space")
        user.reach(generation)
    expected = [(generation, pulsar.advance(generation).population) for generation in range(3)]
    user.wait(lambda: plots.population.curves and plots.population.curves[0].points == expected)
    user.wait(lambda: all((2, 100) in curve.points for curve in plots.symmetry.curves))


def test_a_find_of_a_census_opens_its_soup_and_no_kernel_runs_on_the_interface_thread(monkeypatch, start_app):
    threads, call = set(), Compiled.__call__
    monkeypatch.setattr(Compiled, "__call__", lambda *given: threads.add(threading.current_thread()) or call(*given))
    user = start_app("acorn")
    census = user.window.panel.census
    user.press("Tab")
    user.open_tab(census)
    user.type(census.soups, "40")
    user.click(census.start_button)
    user.wait(lambda: census.table.entries and not user.model.laboratory.census.is_running)
    user.click_item(census.table, census.table.topLevelItem(4))
    opened, found = user.cells(), user.model.laboratory.census.result.objects[4]
    user.game.go_to(100_000)
    user.wait(lambda: (inventory := user.model.analysis.inventory) and inventory.generation == 100_000)
    assert found.code in {species.code for species in user.model.analysis.inventory.boxes}
    assert threads and threading.main_thread() not in threads
    assert opened == set(lifelab.soup(found.sample_seed).cells())
