"""The model needs no window."""

import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lifelab
from lifelab import Board, Pattern
from lifelab.app.model import editing
from lifelab.app.model.analysis import Series
from lifelab.app.model.density import FULL_BRIGHTNESS
from lifelab.app.model.editing import Transform, as_rle, read_clipboard
from lifelab.app.model.history import Snapshot, Source, Timeline, UndoStack, Version, Work
from lifelab.app.model.preferences import PreferenceStore
from lifelab.app.model.shading import Shading
from lifelab.app.model.world import World
from lifelab.geometry.rectangles import Rectangle
from lifelab.views.camera import View, Viewport

SIDE = 70
places = st.lists(st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1)), max_size=200)
areas = st.builds(Rectangle, *[st.integers(17, 35)] * 2, *[st.integers(1, 18)] * 2)
universes = st.sampled_from([Pattern.from_cells([]), Board.empty(SIDE, SIDE, edges="dead")])


def cells_of(field):
    return set((field.to_pattern() if isinstance(field, Board) else field).cells())


def test_the_model_imports_no_qt():
    modules = "lifelab.app.model.app_model, lifelab.app.model.help_examples"
    check = f"import sys, {modules}; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@given(universes, places, places, areas)
def test_edits_do_what_sets_do(empty, drawn, erased, area):
    field = editing.painted(editing.painted(empty, drawn, True), erased, False)
    cells = set(drawn) - set(erased)
    inside = {cell for cell in cells if area.holds(Rectangle(*cell, 1, 1))}
    assert cells_of(field) == cells
    assert cells_of(editing.part_of(field, area)) == inside
    assert cells_of(editing.cleared(field, area)) == cells - inside
    assert cells_of(editing.shifted(field, area, 9, -7)) == (cells - inside) | {(x + 9, y - 7) for x, y in inside}


@given(universes, areas, st.sampled_from(Transform))
def test_a_selection_turns_as_an_array_does(empty, area, turn):
    field, destination = editing.randomised(empty, area, 0.2), turn.of_area(area)
    maps = np.fliplr, np.flipud, lambda grid: np.rot90(grid, -1), np.rot90
    expected = dict(zip(Transform, maps, strict=True))[turn](lifelab.Simulation(field).window(*area))
    turned = editing.turned(field, area, turn, destination)
    assert np.array_equal(lifelab.Simulation(turned).window(*destination), expected)
    assert turn.of_area(destination) == area


def test_both_histories_keep_within_their_caps():
    snapshots = [Snapshot(Board.empty(256, 256), generation) for generation in range(200)]
    cap = 20 * snapshots[0].size
    timeline, edits = Timeline(snapshots[0], cap), UndoStack(cap)
    for snapshot in snapshots:
        timeline.keep(snapshot)
        edits.record(Version(Work(Source(), snapshots[0], snapshot), snapshot))
        assert max(timeline.size, edits.size) <= cap
    assert 190 <= timeline.last_up_to(199).generation <= 199
    assert edits.past[-1].now is snapshots[-1]


def test_any_generation_can_be_returned_to():
    start = lifelab.load("r-pentomino")
    world = World(Snapshot(start))
    world.timeline.keep(Snapshot(start.advance(120), 120))
    for target in 300, 299, 17, 0, 150:
        while world.generation != target:
            world.approach(target)
        assert world.now().field == start.advance(target)


@given(st.integers(-(2**60), 2**60), st.integers(0, 799), st.integers(-6, 6))
def test_zooming_keeps_the_cell_under_the_pointer(far, x, steps):
    camera = Viewport()
    camera.resize(800, 600)
    camera.fit(Rectangle(far, -far, 40, 40))
    cell = camera.cell_at(x, 100)
    camera.zoom_by(steps, (x, 100))
    assert abs(camera.cell_at(x, 100)[0] - cell[0]) <= 1
    assert camera.view.area.holds(Rectangle(*camera.cell_at(799, 599), 1, 1))


@given(st.integers(1, 2**40))
def test_a_view_is_no_larger_than_the_window(side):
    camera, box = Viewport(), Rectangle(-side, 3, side, side)
    camera.resize(800, 600)
    camera.follow(box)
    assert camera.view.area.holds(box)
    assert camera.view.width <= 802 and camera.view.height <= 602


def test_births_fade_in_and_deaths_fade_out_and_survivors_age():
    def take(generation, *cells):
        frame = SimpleNamespace(generation=generation, view=View(0, 0, 3, 1), cells=np.array([cells], bool))
        frame.brightness = frame.origin = None
        shading.take(frame, fades=True, ages=True)

    shading = Shading()
    take(0, 0, 1, 1)
    take(9, 1, 0, 1)
    shading.fade(0.3)
    born, died, survived = shading.shades(ages=False)[0]
    assert 0 < 3 * died < born < survived == FULL_BRIGHTNESS  # the shape is clear all through a fade
    shading.fade(1)
    assert shading.shades(ages=False).tolist() == [[FULL_BRIGHTNESS, 0, FULL_BRIGHTNESS]] and not shading.is_fading
    born, _, survived = shading.shades(ages=True)[0]
    assert born < survived


def test_a_long_series_stays_small_and_even():
    series = Series()
    for generation in range(20_000):
        series.add(generation, -generation)
    assert len(series.values) <= 1000 and max(np.diff(series.generations)) < 20_000 / 100
    assert series.values == [-generation for generation in series.generations]


def test_a_bad_preference_costs_only_itself(file_of, caplog):
    path = file_of(json.dumps({"version": 1, "theme": "light", "speed": 999, "from_the_future": 7}))
    PreferenceStore(path).update(fades=False)
    kept = PreferenceStore(path).now
    assert (kept.theme, kept.fades, kept.speed, kept.from_the_future) == ("light", False, 3, 7)
    assert "speed" in caplog.text


@pytest.mark.parametrize("content", ["", "[1]", b"\xff\x00{"])
def test_a_damaged_file_of_preferences_is_reported(file_of, caplog, content):
    assert PreferenceStore(file_of(content)).now.theme == "dark"
    assert "usual" in caplog.text


@pytest.mark.parametrize("kind", [Board, Pattern])
def test_edits_keep_the_states_of_the_other_cells(kind):
    field, area = kind.from_array([[2, 3, 4], [4, 1, 2]], rule="23/3/5"), Rectangle(0, 0, 2, 2)
    assert editing.painted(field, [(1, 0)], True).to_array().tolist() == [[2, 1, 4], [4, 1, 2]]
    assert editing.painted(field, [(1, 0)], False).to_array().tolist() == [[2, 0, 4], [4, 1, 2]]
    assert editing.turned(field, area, Transform.LEFT_RIGHT, area).to_array().tolist() == [[3, 2, 4], [1, 4, 2]]
    assert read_clipboard(as_rle(editing.part_of(field, area))).figure.to_array().tolist() == [[2, 3], [4, 1]]


def test_two_windows_keep_each_others_choices_and_recent_files(tmp_path):
    first, second = (PreferenceStore(tmp_path / "app.json") for _ in range(2))
    first.update(theme="light")
    first.remember_file(tmp_path / "one.rle")
    second.remember_file(tmp_path / "two.rle")
    kept = PreferenceStore(tmp_path / "app.json").now
    assert kept.theme == "light"
    assert kept.recent_files == (str(tmp_path / "two.rle"), str(tmp_path / "one.rle"))
